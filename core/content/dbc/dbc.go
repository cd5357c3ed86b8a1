// Package dbc reads the client's DBC files: tables of 32-bit fields followed by a block of strings.
// A parsed file is immutable, so any goroutine may read it.
package dbc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	magic      = "WDBC"
	headerSize = 20
	fieldSize  = 4
	// locales is the number of fields that a translated string takes. A client fills only its own.
	locales = 8
)

// Record is one row. Fields are numbered from zero.
type Record struct {
	fields, strings []byte
}

// Parse splits a file into records. The 1.12.1 client's version of it has wantFields fields.
func Parse(data []byte, wantFields int) ([]Record, error) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return nil, errors.New("not a DBC file")
	}
	word := func(i int) uint64 { return uint64(binary.LittleEndian.Uint32(data[i*fieldSize:])) }
	count, fields, size, stringBytes := word(1), word(2), word(3), word(4)
	if fields != uint64(wantFields) || size != fields*fieldSize {
		return nil, fmt.Errorf("has %d fields, not the %d of client 1.12.1; extract it from that client", fields, wantFields)
	}
	body := data[headerSize:]
	if need := count*size + stringBytes; uint64(len(body)) < need {
		return nil, fmt.Errorf("is cut short: %d bytes of %d", len(data), need+headerSize)
	}
	strings := body[count*size:][:stringBytes]
	records := make([]Record, count)
	for i := range records {
		records[i] = Record{body[uint64(i)*size:][:size], strings}
	}
	return records, nil
}

// Uint returns a field as an unsigned number.
func (r Record) Uint(field int) uint32 { return binary.LittleEndian.Uint32(r.fields[field*fieldSize:]) }

// Int returns a field as a signed number.
func (r Record) Int(field int) int32 { return int32(r.Uint(field)) }

// Float returns a field as a real number.
func (r Record) Float(field int) float32 { return math.Float32frombits(r.Uint(field)) }

// Text returns the string that a field points to, or nothing if it points outside the file.
func (r Record) Text(field int) string {
	offset := uint64(r.Uint(field))
	if offset >= uint64(len(r.strings)) {
		return ""
	}
	text, _, _ := bytes.Cut(r.strings[offset:], []byte{0})
	return string(text)
}

// Translated returns the string of the first locale that has one, among those starting at field.
func (r Record) Translated(field int) string {
	for locale := range locales {
		if text := r.Text(field + locale); text != "" {
			return text
		}
	}
	return ""
}
