//go:build unix

package console

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// inBackground reports whether in is the terminal of a shell that started us with &. The system
// suspends such a process, and so the whole realm, as soon as it reads there.
func inBackground(in io.Reader) bool {
	if !isTerminal(in) {
		return false
	}
	foreground, err := unix.IoctlGetInt(int(in.(*os.File).Fd()), unix.TIOCGPGRP)
	if err != nil {
		return false
	}
	ours, err := unix.Getpgid(0)
	return err == nil && foreground != ours
}
