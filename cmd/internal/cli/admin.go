package cli

import (
	"fmt"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

func (p *program) adminCommand() *cobra.Command {
	return group("admin", "Works on administrators, with no server running", &cobra.Command{
		Use: "create NAME", Args: cobra.ExactArgs(1), RunE: p.createAdministrator,
		Short: "Makes or resets an administrator, with the setting Admin.Password or else a random password",
	})
}

func (p *program) createAdministrator(cmd *cobra.Command, args []string) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	ctx, log := cmd.Context(), logrus.New()
	log.SetOutput(p.Stderr)
	log.SetLevel(logrus.WarnLevel)
	return p.withDatabase(ctx, settings, store.Realmd, func(db *store.DB) error {
		if err := db.Prepare(ctx); err != nil {
			return err
		}
		accounts, err := account.New(ctx, account.Config{DB: db, RealmID: settings.RealmID, Clock: clock.System{}, Bus: new(event.Bus), Log: log})
		if err != nil {
			return err
		}
		admin, err := accounts.ResetAdministrator(ctx, account.Name(args[0]), settings.AdminPassword)
		if err != nil {
			return err
		}
		fmt.Fprintf(p.Stdout, "Administrator: %s\n", admin.Name)
		if admin.RandomPassword != "" {
			fmt.Fprintf(p.Stdout, "Password: %s\nIt is shown only this once.\n", admin.RandomPassword)
		}
		if !admin.Created {
			fmt.Fprintln(p.Stdout, "The account existed. Its old password, bans, locks and second factor are gone.")
		}
		return nil
	})
}
