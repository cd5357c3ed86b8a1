package dump

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// fit turns a literal into the kind that its column holds, so that both engines store the same.
func fit(value *sqltext.Token, column *sqltext.Column, latin1 bool) error {
	if value.Kind == sqltext.Word { // NULL
		if column.NotNull && !column.AutoIncrement {
			return errors.New("NULL is not allowed")
		}
		return nil
	}
	switch column.Class {
	case sqltext.Integer, sqltext.Real:
		return fitNumber(value, column)
	case sqltext.Binary:
		value.Kind = sqltext.Blob
		return nil
	case sqltext.Time:
		return fitTime(value)
	}
	var err error
	if latin1 && value.Kind == sqltext.String {
		value.Text, err = charmap.Windows1252.NewDecoder().Bytes(value.Text) // which is MySQL's latin1
	} else if !utf8.Valid(value.Text) {
		err = fmt.Errorf("%s is not UTF-8; save the file as UTF-8, or begin it with SET NAMES latin1", value)
	}
	value.Kind = sqltext.String
	return err
}

func fitNumber(value *sqltext.Token, column *sqltext.Column) error {
	const bigintBytes = 8
	switch {
	case value.Kind == sqltext.Number:
	case value.Kind == sqltext.Blob, strings.HasPrefix(column.Type, "bit"):
		if len(value.Text) > bigintBytes {
			return fmt.Errorf("%s is too long for a number", value)
		}
		value.Text = new(big.Int).SetBytes(value.Text).Append(nil, 10)
	default:
		text := bytes.TrimSpace(value.Text)
		if len(text) == 0 {
			text = []byte("0")
		}
		_, err := strconv.ParseFloat(string(text), 64)
		if err != nil || len(bytes.Trim(text, "0123456789+-.eE")) > 0 {
			return fmt.Errorf("%s is not a number", value)
		}
		value.Text = text
	}
	value.Kind = sqltext.Number
	return nil
}

// scriptedZeroDate is how dump tools written in JavaScript print MySQL's zero date.
const scriptedZeroDate = "NaN-NaN-NaN NaN:NaN:NaN"

func fitTime(value *sqltext.Token) error {
	value.Kind = sqltext.String
	if string(value.Text) == scriptedZeroDate {
		value.Text = append(value.Text[:0], "0000-00-00"...)
	}
	if len(value.Text) == len(time.DateOnly) {
		value.Text = append(value.Text, " 00:00:00"...)
	}
	if _, err := time.Parse(time.DateTime, string(value.Text)); err != nil && !sqltext.IsZeroDate(value.Text) {
		return fmt.Errorf("%s is not a date and time such as 2006-01-02 15:04:05", value)
	}
	return nil
}

// sqliteValue returns a fitted literal as SQLite's driver takes it.
func sqliteValue(value *sqltext.Token, class sqltext.Class) (any, error) {
	switch value.Kind {
	case sqltext.Word:
		return nil, nil
	case sqltext.Blob:
		return append([]byte{}, value.Text...), nil
	case sqltext.String:
		if class == sqltext.Time && sqltext.IsZeroDate(value.Text) {
			return sqltext.ZeroTime, nil
		}
		return string(value.Text), nil
	}
	if class == sqltext.Integer {
		if n, err := strconv.ParseInt(string(value.Text), 10, 64); err == nil {
			return n, nil
		}
		if n, err := strconv.ParseUint(string(value.Text), 10, 64); err == nil {
			return int64(n), nil // SQLite has no unsigned type; reading wraps it back
		}
	}
	f, err := strconv.ParseFloat(string(value.Text), 64)
	if err != nil || class == sqltext.Integer && math.Abs(f) >= math.MaxInt64 {
		return nil, fmt.Errorf("%s is out of range", value)
	}
	if class == sqltext.Integer {
		return int64(math.Round(f)), nil
	}
	return f, nil
}
