package packet

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/wire"
)

const maskBits = 32

// Values are some of an object's fields. The zero Values holds none.
type Values struct {
	Mask  []uint32 // bit i%32 of word i/32 says that field i is present
	Words []uint32 // the present fields, by rising index
}

func (v *Values) marshal(io *wire.IO) {
	length := len(v.Mask)
	if wire.U8(io, &length); io.Reading() {
		v.Mask = make([]uint32, min(length, io.Left()))
	}
	wire.Words(io, v.Mask)
	present := countBits(v.Mask)
	if io.Reading() {
		v.Words = make([]uint32, min(present, io.Left()))
	}
	if wire.Words(io, v.Words); length != len(v.Mask) || present != len(v.Words) {
		io.Failf("%d values for a mask of %d fields", len(v.Words), present)
	}
}

// Reset empties v, keeping its memory, and gives the mask the full length for the type, as VMaNGOS sends it.
func (v *Values) Reset(t field.Type) {
	v.Mask = append(v.Mask[:0], make([]uint32, t.MaskWords())...)
	v.Words = v.Words[:0]
}

// Set adds or replaces a field. It is quickest in rising order of index.
func (v *Values) Set(i field.Index, value uint32) {
	word, bit := int(i/maskBits), uint32(1)<<(i%maskBits)
	for len(v.Mask) <= word {
		v.Mask = append(v.Mask, 0)
	}
	at := v.place(word, bit)
	if v.Mask[word]&bit != 0 {
		v.Words[at] = value
		return
	}
	v.Mask[word] |= bit
	v.Words = slices.Insert(v.Words, at, value)
}

// Get returns a field, if it is present.
func (v *Values) Get(i field.Index) (value uint32, present bool) {
	word, bit := int(i/maskBits), uint32(1)<<(i%maskBits)
	if word >= len(v.Mask) || v.Mask[word]&bit == 0 {
		return 0, false
	}
	return v.Words[v.place(word, bit)], true
}

// All yields the present fields by rising index.
func (v *Values) All() iter.Seq2[field.Index, uint32] {
	return func(yield func(field.Index, uint32) bool) {
		next := 0
		for word, rest := range v.Mask {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(field.Index(word*maskBits+bits.TrailingZeros32(rest)), v.Words[next]) {
					return
				}
				next++
			}
		}
	}
}

// place returns where in Words the field of a mask bit belongs.
func (v *Values) place(word int, bit uint32) int {
	return len(v.Words) - bits.OnesCount32(v.Mask[word]&^(bit-1)) - countBits(v.Mask[word+1:])
}

func countBits(mask []uint32) (count int) {
	for _, word := range mask {
		count += bits.OnesCount32(word)
	}
	return count
}
