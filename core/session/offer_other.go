//go:build !unix

package session

import "syscall"

// offer takes nothing: here no write is sure not to wait.
func offer(syscall.RawConn, []byte) int { return 0 }
