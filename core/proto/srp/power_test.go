package srp

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestPowersAreThoseOfMathBig(t *testing.T) {
	var numbers []*big.Int
	for _, edge := range []*big.Int{big.NewInt(1), modulus, new(big.Int).Lsh(big.NewInt(1), 64), new(big.Int).Lsh(big.NewInt(1), 256)} {
		numbers = append(numbers, new(big.Int).Sub(edge, big.NewInt(1)), edge, new(big.Int).Add(edge, big.NewInt(1)))
	}
	dice := rand.NewChaCha8([32]byte{1})
	for size := range 41 {
		digits := make([]byte, size)
		_, _ = dice.Read(digits)
		numbers = append(numbers, integer(digits))
	}
	for _, base := range numbers {
		for _, exponent := range numbers {
			if got, want := power(base, exponent), new(big.Int).Exp(base, exponent, modulus); got.Cmp(want) != 0 {
				t.Fatalf("%x to the power %x is %x, want %x", base, exponent, got, want)
			}
		}
	}
}
