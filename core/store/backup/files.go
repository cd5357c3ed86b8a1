package backup

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// createSynced makes a new private file, and returns once what fill has written is on the disk.
func createSynced(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// syncFolder makes the names in a folder durable, on the systems that can and must do so.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// readSettled reads a file that a server may be overwriting in place, until two readings agree.
func readSettled(path string) ([]byte, error) {
	const tries = 100 // only a file that is appended to keeps changing, and any reading of that will do
	content, err := os.ReadFile(path)
	for try := 0; try < tries && err == nil; try++ {
		before := content
		if content, err = os.ReadFile(path); bytes.Equal(before, content) {
			break
		}
	}
	return content, err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
