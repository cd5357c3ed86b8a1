package token

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// KeyFile is the name, in the data folder, of the file with the signing keys.
const KeyFile = "token.key"

const (
	secretBytes = 32
	keyIDLength = 8
)

type signingKey struct {
	ID     string `json:"id"`
	Secret []byte `json:"secret"`
}

// keyring is the signing keys. The last one signs; those before it only verify API keys.
type keyring struct {
	path string

	mu   sync.RWMutex
	keys []signingKey
}

// CheckKeys returns the error that the key file in a data folder would give at start-up, and changes nothing.
func CheckKeys(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, KeyFile)); err != nil {
		return nil
	}
	_, err := openKeyring(dir)
	return err
}

func openKeyring(dir string) (*keyring, error) {
	r := &keyring{path: filepath.Join(dir, KeyFile)}
	text, err := os.ReadFile(r.path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, r.rotate()
	}
	if err != nil {
		return nil, err
	}
	weak := func(k signingKey) bool { return len(k.Secret) < secretBytes }
	if json.Unmarshal(text, &r.keys) != nil || len(r.keys) == 0 || slices.ContainsFunc(r.keys, weak) {
		return nil, fmt.Errorf("%s is damaged; restore it from a backup, or remove it, which voids every token and API key", r.path)
	}
	return r, nil
}

func (r *keyring) current() signingKey {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.keys[len(r.keys)-1]
}

func (r *keyring) find(id string) (signingKey, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if at := slices.IndexFunc(r.keys, func(k signingKey) bool { return k.ID == id }); at >= 0 {
		return r.keys[at], true
	}
	return signingKey{}, false
}

func (r *keyring) rotate() error {
	fresh := signingKey{ID: rand.Text()[:keyIDLength], Secret: make([]byte, secretBytes)}
	rand.Read(fresh.Secret)
	r.mu.Lock()
	defer r.mu.Unlock()
	keys := append(slices.Clip(r.keys), fresh)
	if err := writePrivate(r.path, keys); err != nil {
		return err
	}
	r.keys = keys
	return nil
}

// writePrivate stores a value as JSON in a file of mode 0600, which a crash leaves either old or new.
func writePrivate(path string, value any) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(value), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // not every system can, and those need not
		folder.Close()
	}
	return nil
}
