package realmtest

import (
	"os"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/core/content/starter"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// starterFile is a world database with the starter world in it, made once for all tests of a process.
var starterFile struct {
	sync.Mutex
	bytes []byte
}

func layStarterWorld(t *testing.T, dataDir string) {
	t.Helper()
	starterFile.Lock()
	defer starterFile.Unlock()
	var err error
	if path := store.World.File(dataDir); starterFile.bytes != nil {
		err = os.WriteFile(path, starterFile.bytes, 0o600)
	} else {
		storetest.Lay(t, dataDir, store.World)
		db := storetest.Connect(t, store.World, store.Options{DataDir: dataDir})
		if _, err = starter.Install(t.Context(), db); err == nil {
			err = db.Close(t.Context())
		}
		if err == nil {
			starterFile.bytes, err = os.ReadFile(path)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
