package backup

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"testing"

	"github.com/castellan-server/castellan/core/store"
)

// FuzzArchive checks that no manifest and no damage to the archive makes a restore plan to write outside the data
// folder, or a file that is neither a database nor a key.
func FuzzArchive(f *testing.F) {
	keys, database := Keys{Pattern: "keys/*.head", Of: store.Logs}, entryName(store.Logs, store.SQLite)
	sound := `{"format":1,"databases":{"` + store.Logs.String() + `":{"engine":"` + store.SQLite.String() + `"}},"keys":["keys/a.head"`
	for i, manifest := range []string{sound + `]}`, sound + `,"../a.head","/keys/a.head","keys/../a.head"]}`, `{"format":99}`, `null`} {
		f.Add(manifest, "keys/a.head", uint16(0), []byte{})
		f.Add(manifest, "../a.head", uint16(150*i), []byte{0xFF, 0xFF})
	}
	f.Fuzz(func(t *testing.T, manifest, name string, offset uint16, patch []byte) {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		for _, entry := range [][2]string{{manifestName, manifest}, {database, "rows"}, {name, "key"}} {
			if to, err := w.CreateHeader(&zip.FileHeader{Name: entry[0]}); err == nil {
				_, _ = io.WriteString(to, entry[1]) // a folder takes no content
			}
		}
		if w.Close() != nil {
			return
		}
		copy(file.Bytes()[int(offset)%file.Len():], patch)
		archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
		if err != nil {
			return
		}
		r := &restorer{Realm: Realm{Databases: map[store.Kind]store.Options{store.Logs: {}}, Keys: []Keys{keys}}, archive: archive}
		if err := r.plan(); err != nil {
			if manifest == sound+`]}` && name == "keys/a.head" && len(patch) == 0 {
				t.Errorf("a sound archive %v", err)
			}
			return
		}
		files, _, err := r.files()
		for _, name := range files {
			if err = errors.Join(err, r.extract(name, io.Discard)); err != nil || !filepath.IsLocal(name) || name != database && !keys.matches(name) {
				t.Errorf("the plan is to write %q: %v", name, err)
			}
		}
	})
}
