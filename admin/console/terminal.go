package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/castellan-server/castellan/admin/command"
)

const (
	prompt   = "mangos> "
	eraseRow = "\r\x1b[K"
	keyCtrlC = 0x03
	// editorLimit is the length, in characters, at which term.Terminal silently stops taking more.
	editorLimit = 4096
)

var errInterrupted = errors.New("interrupted")

// terminal is a terminal in raw mode, with a line editor on it.
type terminal struct {
	editor   *term.Terminal
	in, out  *os.File
	before   *term.State
	registry *command.Registry
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// openTerminal takes over c.In and c.Out, which must be a terminal, until restore.
func openTerminal(ctx context.Context, c Config, registry *command.Registry, history term.History) (*terminal, error) {
	t := &terminal{in: c.In.(*os.File), out: c.Out.(*os.File), registry: registry}
	var err error
	if t.before, err = term.MakeRaw(int(t.in.Fd())); err != nil {
		return nil, err
	}
	t.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{detach(ctx, keyboard{t.in, c.Interrupt}), t.out}, prompt)
	t.editor.History, t.editor.AutoCompleteCallback = history, t.onKey
	t.fit()
	return t, nil
}

// restore wipes the prompt and leaves raw mode. That fails only if the terminal is gone.
func (t *terminal) restore() {
	_, _ = t.out.WriteString(eraseRow)
	_ = term.Restore(int(t.in.Fd()), t.before)
}

func (t *terminal) readLine() (string, error) {
	line, err := t.editor.ReadLine()
	switch {
	case errors.Is(err, term.ErrPasteIndicator):
		err = nil
	case err != nil:
		return "", err
	}
	if utf8.RuneCountInString(line) >= editorLimit {
		_, err = fmt.Fprintf(t.editor, "Not run: a terminal takes fewer than %d characters to a line. Send it over RA or SOAP.\n", editorLimit)
		return "", err
	}
	return line, err
}

// fit tells the editor the window's size, which it needs to wrap a long line.
func (t *terminal) fit() {
	if width, height, err := term.GetSize(int(t.out.Fd())); err == nil && width > 0 {
		_ = t.editor.SetSize(width, height) // a failed repaint shows again at the next write
	}
}

// onKey sees each key that the editor has no use of its own for. Tab completes the word before the
// cursor as far as it is certain, or else lists the choices.
func (t *terminal) onKey(line string, cursor int, key rune) (newLine string, newCursor int, handled bool) {
	t.fit()
	if key != '\t' {
		return "", 0, false
	}
	head := line[:cursor]
	words := t.registry.Complete(head)
	if len(words) == 0 {
		return line, cursor, true
	}
	completed := head[:strings.LastIndexAny(head, " .!")+1] + commonStart(words)
	if len(words) == 1 {
		completed += " "
	}
	if len(completed) <= len(head) {
		fmt.Fprintln(t.editor, strings.Join(words, "  "))
		return line, cursor, true
	}
	return completed + line[cursor:], len(completed), true
}

func commonStart(words []string) string {
	start := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, start) {
			start = start[:len(start)-1]
		}
	}
	return start
}

// keyboard picks Ctrl-C out of the keys, since the editor would not tell it from the end of the input.
type keyboard struct {
	in        io.Reader
	interrupt func()
}

func (k keyboard) Read(keys []byte) (int, error) {
	n, err := k.in.Read(keys)
	if bytes.IndexByte(keys[:n], keyCtrlC) >= 0 {
		k.interrupt()
		return 0, errInterrupted
	}
	return n, err
}
