package dump

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// hostComment is the line with which mysqldump begins each database's dump.
var hostComment = regexp.MustCompile(`^-- Host: \S+\s+Database: (\S+)`)

// cursor is a parser that stands at the start of a statement of a file.
type cursor struct {
	*sqltext.Parser
	scanner  *sqltext.Scanner
	file     *file
	database string // the one that the file says its statements are for, if it says
}

// position is the file and line being read.
func (c *cursor) position() string { return fmt.Sprintf("%s:%d", c.file.name, c.scanner.Line()) }

// lineError is an error about a line before the one being read.
type lineError struct {
	line int
	error
}

func (e lineError) Unwrap() error { return e.error }

// walk calls visit at each statement of a file, other than USE. visit reads up to the statement's
// end, or fails the parser. If end is not nil, it sees the comments and judges the file's end. The
// error names the file and line.
func walk(ctx context.Context, f *file, m *meter, end *ending, visit func(*cursor)) error {
	raw, err := f.open()
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	defer raw.Close()
	text, err := decode(&meteredReader{ctx, raw, m})
	if err != nil {
		return fmt.Errorf("%s:1: %w", f.name, explainDamage(err))
	}
	scanner := sqltext.NewScanner(text)
	c := &cursor{Parser: sqltext.NewParser(scanner), scanner: scanner, file: f}
	scanner.Comment = func(comment []byte) {
		if match := hostComment.FindSubmatch(comment); match != nil {
			c.database = string(match[1])
		}
		if end != nil {
			end.readComment(comment)
		}
	}
	for c.NextStatement() {
		if c.Accept("USE") {
			c.database = c.Name()
		} else {
			visit(c)
		}
		if c.Token.Kind == sqltext.EOF {
			c.Unexpected(`";"`)
		}
	}
	if end != nil {
		c.Fail(end.check())
	}
	if err := c.Err(); err != nil {
		return locate(f, scanner.Line(), explainDamage(err))
	}
	return nil
}

// locate puts a file and line before an error: its own line, if it has one.
func locate(f *file, line int, err error) error {
	if earlier, ok := errors.AsType[lineError](err); ok {
		line = earlier.line
	}
	return fmt.Errorf("%s:%d: %w", f.name, line, err)
}

// decode undoes gzip and UTF-16. Other bytes pass as they are, since strings may hold binary data.
func decode(raw io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(raw, 64<<10)
	var r io.Reader = buffered
	if start, _ := buffered.Peek(len(gzipMagic)); string(start) == gzipMagic {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

func explainDamage(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the compressed file is cut short: %w", err)
	}
	return err
}

// meteredReader reports progress, and is where a cancelled import stops.
type meteredReader struct {
	ctx    context.Context
	source io.Reader
	meter  *meter
}

func (r *meteredReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.source.Read(p)
	r.meter.advance(n)
	return n, err
}
