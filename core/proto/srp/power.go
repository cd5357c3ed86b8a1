package srp

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"sync"
)

// residue is a number below the modulus in Montgomery's form, which is times 2^256, with its low word first.
// Powers are most of what a logon or a SOAP call computes, and math/big is slow on numbers as small as these.
type residue [4]uint64

// The constants of the multiplication.
var (
	modulusWords = words(modulus)
	one          = toResidue(big.NewInt(1))
	// cancelling, times a number's low word, is the multiple of the modulus that clears that word.
	cancelling = -new(big.Int).ModInverse(modulus, new(big.Int).Lsh(big.NewInt(1), 64)).Uint64()
)

func words(i *big.Int) (r residue) {
	n := number(i)
	for w := range r {
		r[w] = binary.LittleEndian.Uint64(n[8*w:])
	}
	return r
}

func toResidue(i *big.Int) residue {
	shifted := new(big.Int).Lsh(i, 256)
	return words(shifted.Mod(shifted, modulus))
}

func (r *residue) integer() *big.Int {
	plain := residue{1}
	plain.multiply(r)
	var n Number
	for w, word := range plain {
		binary.LittleEndian.PutUint64(n[8*w:], word)
	}
	return integer(n[:])
}

// multiplyAdd returns a*b + c + d.
func multiplyAdd(a, b, c, d uint64) (high, low uint64) {
	high, low = bits.Mul64(a, b)
	low, carry := bits.Add64(low, c, 0)
	high, _ = bits.Add64(high, 0, carry)
	low, carry = bits.Add64(low, d, 0)
	high, _ = bits.Add64(high, 0, carry)
	return high, low
}

// multiply sets r to its product with other, which may be r.
func (r *residue) multiply(other *residue) {
	var t0, t1, t2, t3, t4, t5, carry uint64
	for _, word := range other {
		carry, t0 = multiplyAdd(r[0], word, t0, 0)
		carry, t1 = multiplyAdd(r[1], word, t1, carry)
		carry, t2 = multiplyAdd(r[2], word, t2, carry)
		carry, t3 = multiplyAdd(r[3], word, t3, carry)
		t4, t5 = bits.Add64(t4, carry, 0)

		m := t0 * cancelling
		carry, _ = multiplyAdd(modulusWords[0], m, t0, 0)
		carry, t0 = multiplyAdd(modulusWords[1], m, t1, carry)
		carry, t1 = multiplyAdd(modulusWords[2], m, t2, carry)
		carry, t2 = multiplyAdd(modulusWords[3], m, t3, carry)
		t3, carry = bits.Add64(t4, carry, 0)
		t4 = t5 + carry
	}
	// The sum is below twice the modulus. That is taken off and, if it was too much, put back, without a branch.
	t0, borrow := bits.Sub64(t0, modulusWords[0], 0)
	t1, borrow = bits.Sub64(t1, modulusWords[1], borrow)
	t2, borrow = bits.Sub64(t2, modulusWords[2], borrow)
	t3, borrow = bits.Sub64(t3, modulusWords[3], borrow)
	mask, _ := bits.Sub64(t4, 0, borrow)
	r[0], carry = bits.Add64(t0, modulusWords[0]&mask, 0)
	r[1], carry = bits.Add64(t1, modulusWords[1]&mask, carry)
	r[2], carry = bits.Add64(t2, modulusWords[2]&mask, carry)
	r[3], _ = bits.Add64(t3, modulusWords[3]&mask, carry)
}

// fillPowers sets each element to base raised to its index, and returns the next power.
func fillPowers(powers []residue, base residue) residue {
	next := one
	for d := range powers {
		powers[d] = next
		next.multiply(&base)
	}
	return next
}

// byteValues is how many values a byte of an exponent can have.
const byteValues = 256

// powersOfGenerator holds, at [i][d], the generator raised to d * 256^i. It is never written after it is made.
var powersOfGenerator = sync.OnceValue(func() *[len(Number{})][byteValues]residue {
	table, step := new([len(Number{})][byteValues]residue), toResidue(big.NewInt(Generator))
	for i := range table {
		step = fillPowers(table[i][:], step)
	}
	return table
})

// generatorPower raises the generator to a little-endian exponent of up to 32 bytes, by one multiplication for each.
func generatorPower(exponent []byte) *big.Int {
	table, result := powersOfGenerator(), one
	for i, d := range exponent {
		result.multiply(&table[i][d])
	}
	return result.integer()
}

// power takes its exponent four bits at a time.
func power(base, exponent *big.Int) *big.Int {
	var powers [16]residue
	fillPowers(powers[:], toResidue(base))
	result := one
	for _, digits := range exponent.Bytes() {
		for _, d := range [...]byte{digits >> 4, digits & 0xf} {
			for range 4 {
				result.multiply(&result)
			}
			result.multiply(&powers[d])
		}
	}
	return result.integer()
}
