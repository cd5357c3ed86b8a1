package storetest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	schema "github.com/castellan-server/castellan/sql"
)

// cacheFormat is part of every fingerprint. Raise it when the same SQL comes to give other files.
const cacheFormat = "1"

// fingerprint is a hash of a kind's migrations and of any other contents that a database is made from.
func fingerprint(tb testing.TB, kind store.Kind, contents ...[]byte) string {
	tb.Helper()
	hash := sha256.New()
	hash.Write([]byte(cacheFormat))
	files, err := fs.Glob(schema.Migrations, kind.String()+"/*")
	check(tb, err)
	for _, file := range files {
		text, err := schema.Migrations.ReadFile(file)
		check(tb, err)
		hash.Write([]byte(file))
		hash.Write(text)
	}
	for _, content := range contents {
		hash.Write(content)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// cacheDir is shared by all of a user's test processes.
func cacheDir(tb testing.TB) string {
	tb.Helper()
	base, err := os.UserCacheDir()
	if err != nil {
		base = os.TempDir()
	}
	dir := filepath.Join(base, "castellan-test")
	check(tb, os.MkdirAll(dir, 0o700))
	return dir
}

// lockCache makes test processes take turns at building a kind's database, so that only one does
// the work. It borrows the schema lock of an empty database in the cache.
func lockCache(tb testing.TB, kind store.Kind) (unlock func()) {
	tb.Helper()
	db, err := store.Open(context.Background(), kind, store.Options{DataDir: cacheDir(tb)})
	check(tb, err)
	defer db.Close(context.Background())
	unlock, err = db.Lock(context.Background())
	check(tb, err)
	return unlock
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// cached returns the path of the SQLite file with that key, calling build if there is none yet.
// The file is built aside and renamed, so a test that is killed leaves no half of one.
func cached(tb testing.TB, kind store.Kind, key string, build func(store.Options)) string {
	tb.Helper()
	path := filepath.Join(cacheDir(tb), kind.String()+"-"+key+".db")
	if exists(path) {
		return path
	}
	defer lockCache(tb, kind)()
	if exists(path) {
		return path
	}
	aside, err := os.MkdirTemp(filepath.Dir(path), "building-")
	check(tb, err)
	defer os.RemoveAll(aside)
	build(store.Options{DataDir: aside})
	check(tb, os.Rename(kind.File(aside), path))
	return path
}

func copyFile(tb testing.TB, from, to string) {
	tb.Helper()
	source, err := os.Open(from)
	check(tb, err)
	defer source.Close()
	target, err := os.OpenFile(to, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	check(tb, err)
	defer target.Close()
	_, err = io.Copy(target, source)
	check(tb, err)
}
