// Command realmd runs the logon service alone.
package main

import (
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/cli"
)

func main() { cli.Main(app.Logon) }
