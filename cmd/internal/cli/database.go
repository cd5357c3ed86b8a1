package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/dump"
)

func (p *program) worldCommand() *cobra.Command {
	var options dump.Options
	importer := &cobra.Command{
		Use: "import DUMP", Args: cobra.ExactArgs(1),
		Short: "Replaces the world database with a VMaNGOS dump: .sql, .gz, .zip, .7z or a folder",
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.importDump(cmd.Context(), store.World, args[0], options)
		},
	}
	importer.Flags().BoolVar(&options.Overlay, "overlay", false, "replace only the tables that the dump holds")
	return group("world", "Works on the world database", importer)
}

func (p *program) dbCommand() *cobra.Command {
	var options dump.Options
	importer := &cobra.Command{
		Use: "import realmd|characters|logs|world DUMP", Args: cobra.ExactArgs(2), Short: "Brings in one of an existing realm's databases",
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, kind := range store.Kinds() {
				if args[0] == kind.String() {
					return p.importDump(cmd.Context(), kind, args[1], options)
				}
			}
			return fmt.Errorf("%q is not realmd, characters, logs or world", args[0])
		},
	}
	importer.Flags().BoolVar(&options.Force, "force", false, "replace a database that already has rows")
	importer.Flags().BoolVar(&options.Overlay, "overlay", false, "replace only the tables that the dump holds")
	migrate := &cobra.Command{
		Use: "migrate", Args: cobra.NoArgs, Short: "Brings the four databases up to this program's schema, and adopts VMaNGOS's", RunE: p.migrate,
	}
	return group("db", "Works on the databases", append(p.backupCommands(), importer, migrate)...)
}

// storeOptions says where a database is, and makes the data folder if that is where.
func (p *program) storeOptions(settings *conf.Settings, kind store.Kind) (store.Options, error) {
	options := app.StoreOptions(settings, p.dataDir, kind, nil)
	if options.Engine() == store.SQLite {
		return options, os.MkdirAll(p.dataDir, 0o700)
	}
	return options, nil
}

// withDatabase runs work on a database, and closes it.
func (p *program) withDatabase(ctx context.Context, settings *conf.Settings, kind store.Kind, work func(*store.DB) error) error {
	options, err := p.storeOptions(settings, kind)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, kind, options)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close(ctx))
}

func (p *program) migrate(cmd *cobra.Command, _ []string) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	for _, kind := range store.Kinds() {
		err := p.withDatabase(cmd.Context(), settings, kind, func(db *store.DB) error {
			err := db.Migrate(cmd.Context())
			if err == nil {
				fmt.Fprintf(p.Stdout, "Up to date: %s\n", db)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *program) importDump(ctx context.Context, kind store.Kind, path string, options dump.Options) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	target, err := p.storeOptions(settings, kind)
	if err != nil {
		return err
	}
	bar := newProgressBar(p.Stderr)
	options.Progress = bar.show
	summary, err := dump.Import(ctx, path, kind, target, options)
	bar.end()
	if err != nil {
		return err
	}
	for _, skipped := range summary.Skipped {
		fmt.Fprintln(p.Stdout, "Left out:", skipped)
	}
	fmt.Fprintf(p.Stdout, "Imported %d rows in %d tables into the %s database. Start or restart the server to use them.\n", summary.Rows, len(summary.Tables), kind)
	return nil
}
