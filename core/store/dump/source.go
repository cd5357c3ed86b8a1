package dump

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bodgit/sevenzip"
)

// The bytes that begin each kind of container.
const (
	gzipMagic     = "\x1f\x8b"
	zipMagic      = "PK"
	sevenZipMagic = "7z\xbc\xaf\x27\x1c"
)

// file is one SQL file of a dump, plain or gzipped, on disk or in an archive.
type file struct {
	name string // for messages, and the order in which files are applied
	size int64  // of what open gives
	open func() (io.ReadCloser, error)
}

// source is the SQL files found at a path, in name order.
type source struct {
	files    []*file
	archives []io.Closer
}

func openSource(path string) (*source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	s := &source{}
	if info.IsDir() {
		err = s.addFolder(path)
	} else {
		err = s.addFile(path)
	}
	if err == nil && len(s.files) == 0 {
		err = fmt.Errorf("%s holds no .sql or .sql.gz file; of VMaNGOS's release archives, take the one without \"sqlite\" in its name", path)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	slices.SortStableFunc(s.files, func(a, b *file) int { return strings.Compare(a.name, b.name) })
	return s, nil
}

func (s *source) close() {
	for _, archive := range s.archives {
		archive.Close()
	}
}

func (s *source) addFolder(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case entry.IsDir() || !isWanted(name, ".sql", ".sql.gz", ".zip", ".7z"):
			return nil
		}
		return s.addFile(filepath.Join(root, name))
	})
}

// isWanted reports whether a path within a folder or archive has one of the endings, and is neither
// hidden nor in the folder of updates that some of VMaNGOS's releases mark as not for import.
func isWanted(name string, endings ...string) bool {
	name = "/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	name = strings.ReplaceAll(name, "/./", "/")
	return !strings.Contains(name, "/.") && !strings.Contains(name, "do_not_import/") &&
		slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// addFile goes by a file's first bytes, since downloads are often renamed.
func (s *source) addFile(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file; a dump is read twice, so save it to one first", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, int64(len(sevenZipMagic))))
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(start, []byte(zipMagic)):
		err = s.addZip(path)
	case bytes.HasPrefix(start, []byte(sevenZipMagic)):
		err = s.addSevenZip(path)
	default:
		s.files = append(s.files, &file{path, info.Size(), func() (io.ReadCloser, error) { return os.Open(path) }})
	}
	if err != nil {
		return fmt.Errorf("%s: the archive is damaged or cut short: %w", path, err)
	}
	return nil
}

func (s *source) addZip(path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	s.archives = append(s.archives, archive)
	for _, entry := range archive.File {
		s.addEntry(path, entry.Name, entry.UncompressedSize64, entry.Open)
	}
	return nil
}

func (s *source) addSevenZip(path string) error {
	archive, err := sevenzip.OpenReader(path)
	if err != nil {
		return err
	}
	s.archives = append(s.archives, archive)
	for _, entry := range archive.File {
		s.addEntry(path, entry.Name, entry.UncompressedSize, func() (io.ReadCloser, error) {
			r, err := entry.Open()
			return &checkedReader{ReadCloser: r, sum: crc32.NewIEEE(), want: entry.CRC32}, err
		})
	}
	return nil
}

func (s *source) addEntry(archive, name string, size uint64, open func() (io.ReadCloser, error)) {
	if isWanted(name, ".sql", ".sql.gz") {
		s.files = append(s.files, &file{filepath.Join(archive, name), int64(size), open})
	}
}

// checkedReader verifies a 7z entry's checksum, which package sevenzip leaves to its caller.
type checkedReader struct {
	io.ReadCloser
	sum  hash.Hash32
	want uint32 // 0 if the archive has none
}

func (r *checkedReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	r.sum.Write(p[:n])
	if errors.Is(err, io.EOF) && r.want != 0 && r.sum.Sum32() != r.want {
		err = fmt.Errorf("7z: checksum %08x should be %08x", r.sum.Sum32(), r.want)
	}
	return n, err
}
