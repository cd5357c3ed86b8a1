package audit

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

const (
	keyBytes    = 32
	privateFile = 0o600
	privateDir  = 0o700
	// headBytes is one disk sector, so that the head is overwritten whole or not at all.
	headBytes = 512
)

// CheckFiles returns the errors that a realm's key and head would give at start-up, and changes nothing.
func CheckFiles(dir string, realmID uint32) error {
	stem := filepath.Join(dir, fmt.Sprint("realm-", realmID))
	if _, err := os.Stat(stem + ".key"); err == nil {
		if _, _, err := loadKey(stem + ".key"); err != nil {
			return err
		}
	}
	if _, err := os.Stat(stem + ".head"); err != nil {
		return nil
	}
	h, err := openHead(stem+".head", 0)
	if err != nil {
		return err
	}
	return h.file.Close()
}

// loadKey reads the key, making it first if there is none.
func loadKey(path string) (key []byte, made bool, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		key = make([]byte, keyBytes)
		rand.Read(key)
		return key, true, createWhole(path, []byte(hex.EncodeToString(key)+"\n"))
	}
	if err != nil {
		return nil, false, err
	}
	if key, err = hex.DecodeString(string(bytes.TrimSpace(text))); err != nil || len(key) != keyBytes {
		return nil, false, fmt.Errorf("%s must hold %d hexadecimal digits; restore it from a backup", path, 2*keyBytes)
	}
	return key, false, nil
}

// createWhole makes a file that a crash leaves complete or absent.
func createWhole(path string, content []byte) error {
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, privateFile)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	defer syncFolderOf(path)
	return os.Rename(file.Name(), path)
}

// syncFolderOf makes a file's name durable, on the systems that can and must do so.
func syncFolderOf(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// link is a place in the chain.
type link struct {
	ID   int64  `json:"id"`
	Hash string `json:"hash"`
}

// head is what the database must hold. It is written after the rows that it speaks of, so a crash can
// leave it behind the database but never ahead. That is harmless, so it needs no sync of its own.
type head struct {
	Pruned  link  `json:"pruned"`  // the newest entry that retention removed
	Newest  link  `json:"newest"`  // the newest that the database has committed
	Settled int64 `json:"settled"` // up to here, every entry's outcome is committed
}

// headFile keeps a head on disk. Any goroutine may use it.
type headFile struct {
	mu    sync.Mutex
	file  *os.File
	state head
}

// openHead reads the head, or starts one whose first entry will follow the id base.
func openHead(path string, base int64) (*headFile, error) {
	h := &headFile{state: head{link{ID: base}, link{ID: base}, base}}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = createWhole(path, h.state.encode())
	} else if err == nil && json.Unmarshal(text, &h.state) != nil {
		err = fmt.Errorf("%s is damaged; restore it from a backup, or remove it to go on from the database's newest entry", path)
	}
	if err != nil {
		return nil, err
	}
	h.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	return h, err
}

func (h head) encode() []byte {
	sector := bytes.Repeat([]byte{' '}, headBytes)
	text, _ := json.Marshal(h) // numbers and strings can't fail
	copy(sector, text)
	sector[headBytes-1] = '\n'
	return sector
}

func (h *headFile) get() head {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.state
}

func (h *headFile) update(change func(*head)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	change(&h.state)
	_, err := h.file.WriteAt(h.state.encode(), 0)
	return err
}

func (h *headFile) close() error { return errors.Join(h.file.Sync(), h.file.Close()) }
