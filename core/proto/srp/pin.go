package srp

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// The client's PIN pad takes this many digits.
const (
	minPINDigits = 4
	maxPINDigits = 10
)

const digits = "0123456789"

// PINHash returns what the client sends when pin is typed on its PIN pad. The seed shuffles the
// pad, and the client hashes the positions that were pressed, so leading zeros count.
func PINHash(pin string, seed uint32, server, client Nonce) (Proof, error) {
	if len(pin) < minPINDigits || len(pin) > maxPINDigits || strings.Trim(pin, digits) != "" {
		return Proof{}, fmt.Errorf("a PIN is %d to %d digits", minPINDigits, maxPINDigits)
	}
	pad := shuffledPad(seed)
	pressed := make([]byte, len(pin))
	for i := range pressed {
		pressed[i] = digits[bytes.IndexByte(pad, pin[i])]
	}
	inner := hash(server[:], pressed)
	return hash(client[:], inner[:]), nil
}

// shuffledPad reads the seed as a mixed-radix number whose digits pick each next key from those left.
func shuffledPad(seed uint32) []byte {
	var pad []byte
	for left := []byte(digits); len(left) > 0; {
		pick := int(seed % uint32(len(left)))
		seed /= uint32(len(left))
		pad = append(pad, left[pick])
		left = slices.Delete(left, pick, pick+1)
	}
	return pad
}
