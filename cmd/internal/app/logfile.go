package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// logFile is a log that is renamed when it is full: to its name and ".1", while the older ones move
// up by one. Its user keeps calls apart.
type logFile struct {
	path  string
	limit int64 // in bytes; 0 is none
	keep  int

	file   *os.File // nil if the last try to open it failed
	size   int64
	closed bool
}

func (f *logFile) open() error {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	f.file = file
	f.measure()
	return nil
}

func (f *logFile) measure() {
	if info, err := f.file.Stat(); err == nil {
		f.size = info.Size()
	}
}

func (f *logFile) fullFor(line []byte) bool {
	return f.limit > 0 && f.size > 0 && f.size+int64(len(line)) > f.limit
}

// write adds a line, which is never split between two files. If the file can't be renamed, it grows on.
func (f *logFile) write(line []byte) (err error) {
	if f.closed {
		return nil
	}
	if f.file != nil && f.fullFor(line) {
		if f.measure(); f.fullFor(line) { // logrotate may have emptied it
			err = f.rotate()
		}
	}
	if f.file == nil {
		if err := f.open(); err != nil {
			return err
		}
	}
	n, writeErr := f.file.Write(line)
	f.size += int64(n)
	return errors.Join(err, writeErr)
}

func (f *logFile) rotate() error {
	older := func(n int) string { return fmt.Sprint(f.path, ".", n) }
	f.file.Close() // Windows renames no open file
	f.file = nil
	// Only the files up to the first gap move, so that failing again and again uses none of them up.
	free := 1
	for ; free < f.keep; free++ {
		if _, err := os.Lstat(older(free)); errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	for n := free; n > 1; n-- {
		if err := os.Rename(older(n-1), older(n)); err != nil {
			return err
		}
	}
	for n := f.keep + 1; os.Remove(older(n)) == nil; { // from when more were kept
		n++
	}
	return os.Rename(f.path, older(1))
}

func (f *logFile) close() error {
	if f.closed = true; f.file == nil {
		return nil
	}
	return f.file.Close()
}
