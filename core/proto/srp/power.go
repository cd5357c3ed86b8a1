package srp

import (
	"math/big"
	"sync"
)

// byteValues is how many values a byte of an exponent can have.
const byteValues = 256

// powersOfGenerator holds, at [i][d], the generator raised to d * 256^i. It is never written after it is made.
var powersOfGenerator = sync.OnceValue(func() *[len(Number{})][byteValues]big.Int {
	table, step := new([len(Number{})][byteValues]big.Int), big.NewInt(Generator)
	for i := range table {
		next := big.NewInt(1)
		for d := range table[i] {
			table[i][d].Set(next)
			next.Mul(next, step).Mod(next, modulus)
		}
		step = next
	}
	return table
})

// generatorPower raises the generator to a little-endian exponent of up to 32 bytes. SOAP checks a password
// for every call, and a multiplication for each byte takes a fraction of the time that power does.
func generatorPower(exponent []byte) *big.Int {
	table := powersOfGenerator()
	result, product, quotient := big.NewInt(1), new(big.Int), new(big.Int)
	for i, d := range exponent {
		quotient.QuoRem(product.Mul(result, &table[i][d]), modulus, result)
	}
	return result
}

func power(base, exponent *big.Int) *big.Int {
	return new(big.Int).Exp(base, exponent, modulus)
}
