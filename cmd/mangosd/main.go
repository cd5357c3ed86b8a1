// Command mangosd runs one realm and its admin interfaces, without the logon service.
package main

import (
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/cli"
)

func main() { cli.Main(app.World) }
