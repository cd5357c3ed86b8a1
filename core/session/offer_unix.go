//go:build unix

package session

import "syscall"

// offer writes as much as a socket takes without waiting, and returns how much that was. An error is left for the
// write of the rest to find.
func offer(socket syscall.RawConn, data []byte) (taken int) {
	if socket != nil && len(data) > 0 {
		_ = socket.Control(func(fd uintptr) { taken, _ = syscall.Write(int(fd), data) })
	}
	return max(taken, 0)
}
