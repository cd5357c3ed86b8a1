//go:build !unix

package console

import "io"

// inBackground is false where there is no job control.
func inBackground(io.Reader) bool { return false }
