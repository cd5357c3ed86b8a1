// Package srp holds the cryptography of the 1.12 client: its variant of SRP6, the proofs that reuse
// the session key, the world header cipher and the PIN pad.
//
// Every array is in wire order, which is little-endian, and is hashed at its full width: a number
// with a zero high byte is no shorter than any other. Names and passwords are upper-cased here, as
// the client does. The functions may be called from any goroutine.
package srp

import (
	"crypto/rand"
	"crypto/sha1"
	"crypto/subtle"
	"math/big"
	"slices"
)

// Generator is the group's g.
const Generator = 7

// multiplier is SRP6's k.
const multiplier = 3

// Number is a member of the group, or a private exponent.
type Number [32]byte

// Salt makes the verifiers of equal passwords differ.
type Salt [32]byte

// Proof is a SHA-1 digest that shows knowledge of a secret.
type Proof [sha1.Size]byte

// Equal compares in constant time.
func (p Proof) Equal(other Proof) bool {
	return subtle.ConstantTimeCompare(p[:], other[:]) == 1
}

// The group. These are never written.
var (
	modulus, _ = new(big.Int).SetString("894B645E89E1535BBDAD5B8B290650530801B18EBFBF5E8FAB3C82872A3E9BB7", 16)
	groupHash  = hashGroup()
)

// Modulus returns the group's N.
func Modulus() Number { return number(modulus) }

// hashGroup returns H(N) xor H(g), with which the client's proof starts.
func hashGroup() Proof {
	n := Modulus()
	hn, hg := hash(n[:]), hash([]byte{Generator})
	subtle.XORBytes(hn[:], hn[:], hg[:])
	return hn
}

// Upper raises the ASCII letters of a name or password and leaves all other bytes alone.
func Upper(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'a' <= c && c <= 'z' {
			b[i] = c - 'a' + 'A'
		}
	}
	return string(b)
}

func hash(parts ...[]byte) Proof {
	buf := make([]byte, 0, 256)
	for _, part := range parts {
		buf = append(buf, part...)
	}
	return sha1.Sum(buf)
}

func reversed(b []byte) []byte {
	b = slices.Clone(b)
	slices.Reverse(b)
	return b
}

func integer(littleEndian []byte) *big.Int {
	return new(big.Int).SetBytes(reversed(littleEndian))
}

// number converts an integer that has been reduced by the modulus.
func number(i *big.Int) (n Number) {
	slices.Reverse(i.FillBytes(n[:]))
	return n
}

func random() (n Number) {
	rand.Read(n[:])
	return n
}
