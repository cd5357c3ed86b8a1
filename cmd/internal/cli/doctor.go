package cli

import (
	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/cmd/internal/doctor"
	"github.com/castellan-server/castellan/core/conf"
)

func (p *program) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Args: cobra.NoArgs, Short: "Checks the set-up and the game data, and names each problem with its fix",
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, warnings, err := conf.Load(p.sources)
			if err != nil {
				return doctor.Unreadable(p.Stdout, err)
			}
			return doctor.Examine(cmd.Context(), doctor.Options{Settings: settings, Warnings: warnings, DataDir: p.dataDir, Out: p.Stdout})
		},
	}
}
