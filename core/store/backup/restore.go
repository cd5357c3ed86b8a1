package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/castellan-server/castellan/core/store"
)

// unfinishedName is that of a file in the data folder while databases are being replaced.
const unfinishedName = "restore-unfinished"

// CheckFinished returns an error if a restore into a data folder was cut off.
func CheckFinished(dataDir string) error {
	from, err := os.ReadFile(filepath.Join(dataDir, unfinishedName))
	if err != nil {
		return nil
	}
	return fmt.Errorf("a restore was cut off, so the databases are not whole; run `castellan db restore --force %s` again", from)
}

// Restore replaces those of a realm's databases that a backup holds, and their keys. No daemon may be running.
//
// It reads the whole backup first, and changes nothing if that is damaged or does not fit. If any of the
// databases exists, it then calls replacing with the part of the realm that is to go, and stops if that fails.
// It returns the manifest of what it has restored.
func Restore(ctx context.Context, realm Realm, from string, replacing func(Realm) error) (Manifest, error) {
	archive, err := zip.OpenReader(from)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return Manifest{}, err
	} else if err != nil {
		return Manifest{}, fmt.Errorf("%s is cut short, or is not a file that `castellan db backup` wrote; for a dump, use `castellan db import`: %w", from, err)
	}
	defer archive.Close()
	r := &restorer{Realm: realm, archive: archive}
	if err := r.plan(); err != nil {
		return Manifest{}, fmt.Errorf("%s %w", from, err)
	}
	if occupied, err := r.examine(ctx); err != nil {
		return Manifest{}, err
	} else if occupied {
		if err := replacing(r.Realm); err != nil {
			return Manifest{}, err
		}
	}
	return r.manifest, r.replace(ctx, from)
}

// restorer carries one restore. Its plan narrows the realm and the manifest to what they share.
type restorer struct {
	Realm
	archive  fs.FS
	manifest Manifest
}

// plan's errors follow the name of the backup.
func (r *restorer) plan() error {
	text, err := fs.ReadFile(r.archive, manifestName)
	if err == nil {
		err = json.Unmarshal(text, &r.manifest)
	}
	if err != nil {
		return fmt.Errorf("is not a file that `castellan db backup` wrote; for a dump, use `castellan db import`: %w", err)
	}
	m := &r.manifest
	newer := fmt.Errorf("is from Castellan %s, which is newer than this program; restore it with that one", m.Program)
	if m.Format > format {
		return newer
	}
	held, entries := m.Databases, []string(nil)
	r.Databases, m.Databases = maps.Clone(r.Databases), map[string]Database{}
	for kind, options := range r.Databases {
		switch d, found := held[kind.String()]; {
		case !found:
			delete(r.Databases, kind)
		case slices.ContainsFunc(d.Migrations, func(version int64) bool { return !kind.Knows(version) }):
			return newer
		case d.Engine != options.Engine().String():
			return fmt.Errorf("holds a %s %s database, but the settings name a %s one; give the -c that the server runs with", d.Engine, kind, options.Engine())
		default:
			m.Databases[kind.String()], entries = d, append(entries, entryName(kind, options.Engine()))
		}
	}
	if len(r.Databases) == 0 {
		return fmt.Errorf("holds none of the databases asked for, but only %v", slices.Sorted(maps.Keys(held)))
	}
	r.Keys = slices.DeleteFunc(slices.Clone(r.Keys), func(k Keys) bool { _, wanted := r.Databases[k.Of]; return !wanted })
	m.Keys = slices.DeleteFunc(m.Keys, func(name string) bool {
		return !filepath.IsLocal(name) || !slices.ContainsFunc(r.Keys, func(k Keys) bool { return k.matches(name) })
	})
	for _, name := range append(entries, m.Keys...) {
		if err := r.extract(name, io.Discard); err != nil {
			return fmt.Errorf("is damaged in %s: %w", name, err)
		}
	}
	return nil
}

func (k Keys) matches(name string) bool {
	matched, _ := path.Match(k.Pattern, name)
	return matched
}

// extract copies an entry, and fails if its checksum is wrong.
func (r *restorer) extract(name string, to io.Writer) error {
	entry, err := r.archive.Open(name)
	if err != nil {
		return err
	}
	defer entry.Close()
	_, err = io.Copy(to, entry)
	return err
}

// examine refuses databases that are in use, and reports whether there is anything to lose.
func (r *restorer) examine(ctx context.Context) (occupied bool, err error) {
	for kind, options := range r.Databases {
		if options.Engine() == store.SQLite {
			_, err := os.Stat(kind.File(r.DataDir))
			occupied = occupied || !errors.Is(err, fs.ErrNotExist)
			continue
		}
		s, err := connect(ctx, kind, options)
		if err != nil {
			return false, err
		}
		tables, err := list[string](ctx, s.conn, listTables)
		if err == nil {
			err = s.refuseInUse(ctx)
		}
		if s.close(); err != nil {
			return false, err
		}
		occupied = occupied || len(tables) > 0
	}
	return occupied, nil
}

// replace unpacks the files before it touches anything, so that a full disk stops it in time.
func (r *restorer) replace(ctx context.Context, from string) error {
	scratch := filepath.Join(r.DataDir, ".restore")
	if err := errors.Join(os.RemoveAll(scratch), os.MkdirAll(scratch, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	files, stale, err := r.files()
	if err != nil {
		return err
	}
	staged := func(i int) string { return filepath.Join(scratch, fmt.Sprint(i)) }
	for i, name := range files {
		if err := createSynced(staged(i), func(file io.Writer) error { return r.extract(name, file) }); err != nil {
			return fmt.Errorf("unpacking %s: %w", name, err)
		}
	}
	marker := filepath.Join(r.DataDir, unfinishedName)
	if err := errors.Join(ctx.Err(), removeIfThere(marker)); err != nil {
		return err
	}
	if err := createSynced(marker, func(file io.Writer) error { _, err := io.WriteString(file, from); return err }); err != nil {
		return err
	}
	syncFolder(r.DataDir)

	err = r.loadServers(ctx)
	for i := 0; i < len(stale) && err == nil; i++ {
		err = removeIfThere(filepath.Join(r.DataDir, stale[i]))
	}
	for i := 0; i < len(files) && err == nil; i++ {
		err = moveInto(staged(i), filepath.Join(r.DataDir, files[i]))
	}
	if err != nil {
		return fmt.Errorf("%w; the server will not start until a restore has run to its end", err)
	}
	defer syncFolder(r.DataDir)
	return os.Remove(marker)
}

// files lists the files to put into the data folder, and those that would not fit with them.
func (r *restorer) files() (files, stale []string, err error) {
	files = slices.Clone(r.manifest.Keys)
	for kind, options := range r.Databases {
		if name := entryName(kind, store.SQLite); options.Engine() == store.SQLite {
			files, stale = append(files, name), append(stale, name+"-wal", name+"-shm")
		}
	}
	for _, keys := range r.Keys {
		if keys.Trails {
			newer, err := r.find(keys)
			if err != nil {
				return nil, nil, err
			}
			stale = append(stale, newer...)
		}
	}
	return files, stale, nil
}

func moveInto(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	defer syncFolder(filepath.Dir(to))
	return os.Rename(from, to)
}

func (r *restorer) loadServers(ctx context.Context) error {
	for kind, options := range r.Databases {
		if options.Engine() != store.MySQL {
			continue
		}
		s, err := connect(ctx, kind, options)
		if err != nil {
			return err
		}
		dump, err := r.archive.Open(entryName(kind, store.MySQL))
		if err == nil {
			err = errors.Join(loadMySQL(ctx, s, dump, r.manifest.Databases[kind.String()].Triggers), dump.Close())
		}
		if s.close(); err != nil {
			return fmt.Errorf("restoring the %s: %w", s.name, err)
		}
	}
	return nil
}
