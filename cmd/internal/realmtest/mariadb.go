package realmtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
)

// MariaDB is a database server of a test's own, which it may stop. It listens only on a Unix socket.
type MariaDB struct {
	t       *testing.T
	folder  string
	options []string
	log     Buffer
	command *exec.Cmd
}

// StartMariaDB sets up an empty server, and runs it until the test ends.
func StartMariaDB(t *testing.T) *MariaDB {
	t.Helper()
	install := testenv.Program(t, "mariadb-install-db")
	owner, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "mariadb") // t.TempDir is too long a path for a socket
	if err != nil {
		t.Fatal(err)
	}
	m := &MariaDB{t: t, folder: folder, options: []string{
		"--no-defaults", "--datadir=" + filepath.Join(folder, "data"), "--tmpdir=" + folder, "--user=" + owner.Username,
		"--innodb-file-per-table=0", "--innodb-log-file-size=8M", "--innodb-buffer-pool-size=32M",
	}}
	t.Cleanup(func() {
		if m.command != nil {
			_, _ = m.command.Process.Kill(), m.command.Wait() // they fail if it has ended, and because it is killed
		}
		os.RemoveAll(folder)
	})
	if output, err := exec.Command(install, append(m.options, "--skip-test-db", "--auth-root-authentication-method=normal")...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	m.Start()
	return m
}

func (m *MariaDB) socket() string { return filepath.Join(m.folder, "socket") }

// Info returns the setting that names a database on this server.
func (m *MariaDB) Info(kind store.Kind) string { return fmt.Sprintf(".;%s;root;;%s", m.socket(), kind) }

// Start returns once the server answers.
func (m *MariaDB) Start() {
	m.t.Helper()
	program, err := exec.LookPath("mariadbd")
	if err != nil {
		program = "/usr/sbin/mariadbd" // which only root has on its PATH
	}
	command := exec.Command(program, append(m.options, "--skip-networking", "--socket="+m.socket())...)
	command.Stderr = &m.log
	if err := command.Start(); err != nil {
		m.t.Fatal(err)
	}
	m.command = command
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		db, err := store.Open(context.Background(), store.Realmd, store.Options{Database: conf.Database{Info: m.Info(store.Realmd)}})
		if err == nil && db.Close(context.Background()) == nil {
			return
		}
		if time.Since(start) > patience {
			m.t.Fatalf("%v\n%s", err, &m.log)
		}
	}
}

// Stop shuts the server down as its service manager would, and waits until it is gone.
func (m *MariaDB) Stop() {
	m.t.Helper()
	err := m.command.Process.Signal(syscall.SIGTERM)
	if err == nil {
		err = m.command.Wait()
	}
	if m.command = nil; err != nil {
		m.t.Fatalf("stopping MariaDB: %v\n%s", err, &m.log)
	}
}
