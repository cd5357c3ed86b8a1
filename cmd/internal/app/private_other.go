//go:build !windows

package app

import (
	"fmt"
	"os"
)

// IsPrivate reports whether only its owner can look into a folder.
func IsPrivate(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode().Perm()&0o077 == 0
}

// MakePrivate closes a folder to all but its owner, unless it is everybody's, as /tmp is.
func MakePrivate(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case err != nil || IsPrivate(dir):
		return err
	case info.Mode()&os.ModeSticky != 0:
		return fmt.Errorf("%s is shared by all users", dir)
	}
	return os.Chmod(dir, info.Mode()&^0o077)
}
