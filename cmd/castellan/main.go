// Command castellan runs a whole server in one process, and has the tools for its databases.
package main

import (
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/cli"
)

func main() { cli.Main(app.Both) }
