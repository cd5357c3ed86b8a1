package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

const barWidth = 40

// progressBar redraws one line on a terminal. Anywhere else it prints a line for each tenth.
type progressBar struct {
	out      io.Writer
	terminal bool
	shown    int64 // per cent
}

func newProgressBar(out io.Writer) *progressBar {
	file, ok := out.(*os.File)
	return &progressBar{out: out, terminal: ok && term.IsTerminal(int(file.Fd())), shown: -1}
}

func (b *progressBar) show(done, total int64) {
	percent, end := min(done*100/max(total, 1), 100), "\r"
	if !b.terminal {
		percent, end = percent/10*10, "\n"
	}
	if percent != b.shown {
		b.shown = percent
		fmt.Fprintf(b.out, "[%-*s] %3d%%%s", barWidth, strings.Repeat("#", int(percent)*barWidth/100), percent, end)
	}
}

func (b *progressBar) end() {
	if b.terminal && b.shown >= 0 {
		fmt.Fprintln(b.out)
	}
}
