package srp

import (
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
)

// Credentials are what the server keeps of a password: the columns account.s and account.v.
type Credentials struct {
	Salt     Salt
	Verifier Number
}

// NewCredentials derives credentials with a fresh salt.
func NewCredentials(user, password string) Credentials {
	salt := SaltFrom(random())
	return Credentials{salt, verifier(user, password, salt)}
}

// SaltFrom makes a salt of random bytes. It sets the top bit, as VMaNGOS does: that server drops a
// zero high byte before hashing, and could not use the account.
func SaltFrom(random [32]byte) Salt {
	random[len(random)-1] |= 0x80
	return random
}

// ParseCredentials reads account.s and account.v: big-endian hex in either case, padded or not.
func ParseCredentials(sHex, vHex string) (Credentials, error) {
	var c Credentials
	if err := parseHex(c.Salt[:], sHex); err != nil {
		return Credentials{}, fmt.Errorf("account.s %w", err)
	}
	if err := parseHex(c.Verifier[:], vHex); err != nil {
		return Credentials{}, fmt.Errorf("account.v %w", err)
	}
	if !inGroup(c.Verifier) {
		return Credentials{}, errors.New("account.v is a multiple of the modulus, which no password gives")
	}
	return c, nil
}

// Hex returns the values for account.s and account.v, 64 upper-case digits each.
func (c Credentials) Hex() (s, v string) {
	return formatHex(c.Salt[:]), formatHex(c.Verifier[:])
}

// Matches reports whether the credentials were derived from this name and password. The comparison
// takes the same time wherever the verifiers differ.
func (c Credentials) Matches(user, password string) bool {
	v := verifier(user, password, c.Salt)
	return subtle.ConstantTimeCompare(v[:], c.Verifier[:]) == 1
}

// passwordKey is SRP's x.
func passwordKey(user, password string, salt Salt) Proof {
	identity := hash([]byte(Upper(user + ":" + password)))
	return hash(salt[:], identity[:])
}

func verifier(user, password string, salt Salt) Number {
	x := passwordKey(user, password, salt)
	return number(generatorPower(x[:]))
}

// parseHex fills dst, little-endian, from a big-endian hex number that is not zero.
// Its errors do not quote the text, which is secret.
func parseHex(dst []byte, text string) error {
	digits := strings.TrimLeft(strings.TrimSpace(text), "0")
	width := hex.EncodedLen(len(dst))
	switch {
	case digits == "":
		return errors.New("is empty or zero")
	case len(digits) > width:
		return fmt.Errorf("has %d digits; at most %d fit", len(digits), width)
	}
	raw, err := hex.DecodeString(strings.Repeat("0", width-len(digits)) + digits)
	if err != nil {
		return errors.New("is not a hexadecimal number")
	}
	copy(dst, reversed(raw))
	return nil
}

func formatHex(littleEndian []byte) string {
	return strings.ToUpper(hex.EncodeToString(reversed(littleEndian)))
}
