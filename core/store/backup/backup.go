// Package backup copies a running realm's databases and keys into one zip file, and puts them back.
//
// The file holds manifest.json, each SQLite database as NAME.db, each MariaDB database as NAME.sql,
// and the keys under their names in the data folder. Any goroutine may call Take and Restore.
package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

const (
	manifestName = "manifest.json"
	// format numbers the layout of a backup. Every later program reads the earlier ones.
	format = 1
)

// ErrNothing is wrapped when none of the databases to back up exists.
var ErrNothing = errors.New("there is no database to back up")

// Realm says what to back up or restore.
type Realm struct {
	DataDir   string
	Databases map[store.Kind]store.Options // those that are left out are not touched
	Keys      []Keys
}

// Keys are files in the data folder that belong with one database.
type Keys struct {
	Pattern string // as for path.Match
	Of      store.Kind
	// Trails is set for files that may be older than their database, but never newer. For others it is the other way round.
	Trails bool
}

// Manifest says what a backup holds.
type Manifest struct {
	Format    int                 `json:"format"`
	Program   string              `json:"program"`
	Taken     time.Time           `json:"taken"`
	Databases map[string]Database `json:"databases"` // by kind
	Keys      []string            `json:"keys"`
}

// Database is one database of a backup.
type Database struct {
	Engine     string   `json:"engine"`
	Migrations []int64  `json:"migrations"`
	Triggers   []string `json:"triggers,omitempty"` // the statements that create them
	LeftOut    []string `json:"left_out,omitempty"` // views and stored programs, which a restore leaves as they are
}

func entryName(kind store.Kind, engine store.Engine) string {
	return kind.String() + map[store.Engine]string{store.SQLite: ".db", store.MySQL: ".sql"}[engine]
}

// Take writes a backup to a new file, which only its owner can read. The file appears when it is whole.
// The caller gives the manifest's Program and Taken.
func Take(ctx context.Context, realm Realm, path string, m Manifest) (Manifest, error) {
	if _, err := os.Lstat(path); err == nil {
		return m, fmt.Errorf("%s exists already; name a new file", path)
	}
	sources, err := openSources(ctx, realm)
	defer sources.close()
	if err != nil {
		return m, err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".backup-")
	if err != nil {
		return m, fmt.Errorf("can't write in %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.RemoveAll(scratch)
	w := &writer{realm: realm, scratch: scratch, manifest: m}
	w.manifest.Format, w.manifest.Databases = format, map[string]Database{}
	whole := filepath.Join(scratch, "backup.zip")
	err = createSynced(whole, func(file io.Writer) error {
		w.archive = zip.NewWriter(file)
		return w.write(ctx, sources)
	})
	if err != nil {
		return m, err
	}
	defer syncFolder(filepath.Dir(path))
	return w.manifest, os.Rename(whole, path)
}

// writer fills one backup.
type writer struct {
	realm    Realm
	archive  *zip.Writer
	scratch  string
	manifest Manifest
}

func (w *writer) write(ctx context.Context, all sources) error {
	if err := w.addKeys(true); err != nil {
		return err
	}
	if err := all.freeze(ctx); err != nil {
		return err
	}
	if err := w.addKeys(false); err != nil {
		return err
	}
	for _, s := range all {
		if err := w.addDatabase(ctx, s); err != nil {
			return fmt.Errorf("copying the %s: %w", s.name, err)
		}
	}
	entry, err := w.create(manifestName)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(entry)
	encoder.SetIndent("", "  ")
	return errors.Join(encoder.Encode(w.manifest), w.archive.Close())
}

func (w *writer) create(name string) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.manifest.Taken}
	header.SetMode(0o600)
	return w.archive.CreateHeader(header)
}

func (w *writer) addDatabase(ctx context.Context, s *source) error {
	entry, err := w.create(entryName(s.kind, s.engine))
	if err != nil {
		return err
	}
	d := Database{Engine: s.engine.String()}
	if s.engine == store.SQLite {
		err = copySQLite(ctx, s.conn, filepath.Join(w.scratch, s.kind.String()+".db"), entry, &d)
	} else {
		err = dumpMySQL(ctx, s, entry, &d)
	}
	w.manifest.Databases[s.kind.String()] = d
	return err
}

func (w *writer) addKeys(trailing bool) error {
	for _, keys := range w.realm.Keys {
		if _, wanted := w.realm.Databases[keys.Of]; !wanted || keys.Trails != trailing {
			continue
		}
		names, err := w.realm.find(keys)
		if err != nil {
			return err
		}
		for _, name := range names {
			content, err := readSettled(filepath.Join(w.realm.DataDir, name))
			if errors.Is(err, fs.ErrNotExist) {
				continue // the server has just removed it
			}
			if err == nil {
				err = w.addFile(name, content)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) addFile(name string, content []byte) error {
	entry, err := w.create(name)
	if err == nil {
		_, err = entry.Write(content)
	}
	w.manifest.Keys = append(w.manifest.Keys, name)
	return err
}

// find lists the files that there are of some keys.
func (r Realm) find(keys Keys) ([]string, error) {
	// Glob takes a folder that it may not read for an empty one.
	if _, err := os.ReadDir(filepath.Join(r.DataDir, filepath.Dir(keys.Pattern))); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; run this as the user who runs the server", err)
	}
	return fs.Glob(os.DirFS(r.DataDir), keys.Pattern)
}
