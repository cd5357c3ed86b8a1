package audit

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Format is a way to export entries.
type Format string

// The formats.
const (
	JSONLines Format = "jsonl"
	CSV       Format = "csv"
)

// Export writes the entries that match, newest first, and says how many they were. Here f.Limit
// bounds the whole, and 0 is no bound.
func (t *Trail) Export(ctx context.Context, w io.Writer, format Format, f Filter) (count int, err error) {
	write, err := newEncoder(w, format)
	if err != nil {
		return 0, err
	}
	if err := t.Flush(ctx); err != nil {
		return 0, err
	}
	for total := f.Limit; ; {
		if f.Limit = MaxLimit; total > 0 {
			f.Limit = total - count
		}
		page, err := t.page(ctx, f)
		if err != nil {
			return count, err
		}
		if err := write(page.Entries); err != nil {
			return count, err
		}
		count, f.Before = count+len(page.Entries), page.Next
		if page.Next == 0 || count == total {
			return count, nil
		}
	}
}

func newEncoder(w io.Writer, format Format) (func([]Entry) error, error) {
	switch format {
	case JSONLines:
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return func(entries []Entry) (err error) {
			for i := 0; i < len(entries) && err == nil; i++ {
				err = encoder.Encode(&entries[i])
			}
			return err
		}, nil
	case CSV:
		table := csv.NewWriter(w)
		write := func(entries []Entry) error {
			records := make([][]string, len(entries))
			for i := range entries {
				records[i] = entries[i].cells()
			}
			return table.WriteAll(records)
		}
		return write, table.Write([]string{"id", "time", "realm_id", "interface", "account", "address", "on_behalf_of",
			"command", "line", "target", "outcome", "message", "duration_us", "key_id", "changes"})
	}
	return nil, fmt.Errorf("%q is not a format; use %s or %s", format, JSONLines, CSV)
}

func (e *Entry) cells() []string {
	cells := []string{strconv.FormatInt(e.ID, 10), e.Time.Format(time.RFC3339Nano), fmt.Sprint(e.RealmID), string(e.Door), e.Account, e.Address,
		e.OnBehalfOf, e.Command, e.Line, e.Target, string(e.Outcome), e.Message, strconv.FormatInt(e.DurationUS, 10), e.KeyID, string(e.Changes)}
	for i, cell := range cells {
		if looksLikeFormula(cell) {
			cells[i] = "'" + cell
		}
	}
	return cells
}

// looksLikeFormula reports whether a spreadsheet might run a cell rather than show it.
func looksLikeFormula(cell string) bool {
	return strings.IndexAny(cell, "\t\r\n") == 0 || strings.IndexAny(strings.TrimLeftFunc(cell, unicode.IsSpace), "=+-@＝＋－＠") == 0
}
