package audit

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// spool holds rows, a JSON object to a line, while the database takes none. The file exists only
// while it has rows to replay. A later line for the same id replaces an earlier one.
type spool struct {
	path     string
	size     int64 // the bytes that are whole lines, and synced
	replayed int64 // the bytes that the database has
}

// openSpool finds what an earlier run left.
func openSpool(path string) (*spool, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &spool{path: path}, nil
	}
	if err != nil {
		return nil, err
	}
	return &spool{path: path, size: info.Size()}, nil
}

func (s *spool) empty() bool { return s.size == 0 }

// add returns once the rows are on disk.
func (s *spool) add(rows []row) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for i := range rows {
		if err := encoder.Encode(&rows[i]); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteAt(lines.Bytes(), s.size)
	if err := errors.Join(err, file.Sync()); err != nil {
		return errors.Join(err, file.Truncate(s.size))
	}
	if s.empty() {
		syncFolderOf(s.path)
	}
	s.size += int64(lines.Len())
	return nil
}

// next reads up to limit rows that are not replayed yet, and says where they end. It passes over what
// is no row, such as the line that a crash cut short; if an entry is lost by that, Verify finds the gap.
func (s *spool) next(limit int) (rows []row, end int64, err error) {
	file, err := os.Open(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, s.size, nil
	}
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	lines := bufio.NewReader(io.NewSectionReader(file, s.replayed, s.size-s.replayed))
	for end = s.replayed; len(rows) < limit; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return rows, s.size, nil
		}
		if err != nil {
			return nil, 0, fmt.Errorf("reading %s: %w", s.path, err)
		}
		end += int64(len(line))
		if r := (row{}); json.Unmarshal(line, &r) == nil {
			rows = append(rows, r)
		}
	}
	return rows, end, nil
}

// advance notes that the database has the rows up to end, and removes the file after the last.
func (s *spool) advance(end int64) error {
	if end < s.size {
		s.replayed = end
		return nil
	}
	if err := os.Remove(s.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	syncFolderOf(s.path) // replayed again after a power cut, it could undo later outcomes
	s.size, s.replayed = 0, 0
	return nil
}
