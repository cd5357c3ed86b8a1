package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/conf"
)

func (p *program) configCommand() *cobra.Command {
	return group("config", "Works on settings files", &cobra.Command{
		Use: "sample [realmd|mangosd]", Short: "Prints a settings file that has each setting with its meaning and default",
		ValidArgs: []string{app.Logon.String(), app.World.String(), app.Both.String()}, Args: cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(_ *cobra.Command, args []string) error {
			sample := conf.Sample
			if len(args) > 0 && args[0] == app.Logon.String() {
				sample = conf.LogonSample
			}
			_, err := fmt.Fprint(p.Stdout, sample())
			return err
		},
	})
}
