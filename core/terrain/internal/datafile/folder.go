package datafile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sirupsen/logrus"
)

// maxFileSize is many times the largest file of the game's, and bounds what a stray one can cost.
const maxFileSize = 256 << 20

// Folder is a folder of terrain files. With an empty Path it has none, and says nothing of it.
type Folder struct {
	Path string
	Log  logrus.FieldLogger
	// Without says what is lost with one of the files, to end a warning.
	Without string
}

// Has reports whether the folder holds a file.
func (f Folder) Has(name string) bool {
	_, err := os.Stat(filepath.Join(f.Path, name))
	return f.Path != "" && err == nil
}

// Load parses a file. If that is missing or damaged, it logs a warning and returns nil.
func Load[T any](f Folder, name string, parse func(*Reader) *T) *T {
	if f.Path == "" {
		return nil
	}
	path := filepath.Join(f.Path, name)
	value, err := parseFile(path, parse)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.Log.Warnf("%s is missing, so %s", path, f.Without)
	case err != nil:
		f.Log.WithError(err).Warnf("%s cannot be read, so %s; extract it again", path, f.Without)
	default:
		return value
	}
	return nil
}

func parseFile[T any](path string, parse func(*Reader) *T) (*T, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() > maxFileSize {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", info.Size(), maxFileSize)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := NewReader(data)
	value := parse(r)
	return value, r.Err()
}
