package realmtest

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Program returns the file of castellan, realmd or mangosd, built from the checkout.
func Program(t *testing.T, name string) string {
	t.Helper()
	for role, build := range programs {
		if role.String() == name {
			path, err := build()
			if err != nil {
				t.Fatal(err)
			}
			return path
		}
	}
	t.Fatalf("there is no program %s", name)
	return ""
}

// StartInstalled runs a command in a folder, with only these variables, and returns once it serves.
// It is killed when the test ends.
func StartInstalled(t *testing.T, dir string, variables []string, args ...string) *Process {
	t.Helper()
	p, command := &Process{T: t, DataDir: filepath.Join(dir, "data")}, exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = dir, append([]string{}, variables...)
	p.killAtEnd()
	p.launch(command)
	p.await(p.Output, "is ready")
	return p
}
