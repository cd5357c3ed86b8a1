package srp

import (
	"encoding/binary"
	"fmt"
)

// SessionKey is the secret K that a logon leaves with both ends.
type SessionKey [40]byte

// Nonce is the random data that each end adds to a reconnect proof or a PIN hash.
type Nonce [16]byte

// NewNonce returns a random nonce.
func NewNonce() Nonce {
	n := random()
	return Nonce(n[:])
}

// NewSeed returns a random seed for the world handshake or the PIN pad.
func NewSeed() uint32 {
	n := random()
	return binary.LittleEndian.Uint32(n[:])
}

// ParseSessionKey reads account.sessionkey: big-endian hex in either case, padded or not.
// An empty or zero value, which an account has before its first logon, is an error.
func ParseSessionKey(text string) (SessionKey, error) {
	var key SessionKey
	if err := parseHex(key[:], text); err != nil {
		return SessionKey{}, fmt.Errorf("account.sessionkey %w", err)
	}
	return key, nil
}

// Hex returns the value for account.sessionkey, 80 upper-case digits.
func (k SessionKey) Hex() string { return formatHex(k[:]) }

// ReconnectProof is what a client shows the logon server to come back without its password.
func (k SessionKey) ReconnectProof(user string, client, server Nonce) Proof {
	return hash([]byte(Upper(user)), client[:], server[:], k[:])
}

// WorldProof is what a client shows the world server in CMSG_AUTH_SESSION.
func (k SessionKey) WorldProof(user string, clientSeed, serverSeed uint32) Proof {
	var seeds [12]byte // the first word is always zero
	binary.LittleEndian.PutUint32(seeds[4:], clientSeed)
	binary.LittleEndian.PutUint32(seeds[8:], serverSeed)
	return hash([]byte(Upper(user)), seeds[:], k[:])
}

// Cipher is the running state of the header cipher for one direction of a world connection.
// It is not safe for concurrent use. A nil Cipher leaves headers clear, as the handshake needs.
type Cipher struct {
	key   SessionKey
	index int
	last  byte // the latest enciphered byte
}

// NewCipher returns the state for the first enciphered header of one direction.
func NewCipher(key SessionKey) *Cipher { return &Cipher{key: key} }

// Encrypt enciphers a header in place.
func (c *Cipher) Encrypt(header []byte) {
	if c == nil {
		return
	}
	for i, b := range header {
		c.last += b ^ c.next()
		header[i] = c.last
	}
}

// Decrypt deciphers a header in place.
func (c *Cipher) Decrypt(header []byte) {
	if c == nil {
		return
	}
	for i, b := range header {
		header[i] = (b - c.last) ^ c.next()
		c.last = b
	}
}

func (c *Cipher) next() byte {
	b := c.key[c.index]
	if c.index++; c.index == len(c.key) {
		c.index = 0
	}
	return b
}
