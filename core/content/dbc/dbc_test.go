package dbc_test

import (
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/content/dbc"
)

// One record of three fields: 7, 1.5 and a string.
const sample = "WDBC\x01\x00\x00\x00\x03\x00\x00\x00\x0c\x00\x00\x00\x05\x00\x00\x00" +
	"\x07\x00\x00\x00\x00\x00\xc0\x3f\x01\x00\x00\x00" + "\x00Orc\x00"

func TestParse(t *testing.T) {
	records, err := dbc.Parse([]byte(sample), 3)
	if err != nil || len(records) != 1 {
		t.Fatal(records, err)
	}
	if r := records[0]; r.Uint(0) != 7 || r.Float(1) != 1.5 || r.Text(2) != "Orc" || r.Text(1) != "" {
		t.Errorf("got %d, %g, %q", r.Uint(0), r.Float(1), r.Text(2))
	}
}

func TestDamagedFilesSayWhy(t *testing.T) {
	for _, c := range []struct {
		data   string
		fields int
		want   string
	}{{"<html>", 3, "not a DBC"}, {sample, 4, "has 3 fields, not the 4"}, {sample[:30], 3, "cut short"}} {
		if _, err := dbc.Parse([]byte(c.data), c.fields); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := dbc.Parse(data, 3)
		for _, r := range records {
			if len(r.Text(2)) > len(data) {
				t.Error("a string is longer than its file")
			}
		}
	})
}
