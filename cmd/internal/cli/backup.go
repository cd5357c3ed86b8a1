package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/backup"
)

// backupRun is one run of `castellan db backup` or `db restore`.
type backupRun struct {
	*program
	only           []string
	force, discard bool
}

func (p *program) backupCommands() []*cobra.Command {
	b := &backupRun{program: p}
	take := &cobra.Command{
		Use: "backup [FILE|FOLDER]", Args: cobra.MaximumNArgs(1), RunE: b.take,
		Short: "Copies the databases and the keys into one zip file, also while the server runs",
		Long: "Copies the databases and the audit and token keys into one zip file, also while the server runs.\n" +
			"In a folder the file is named for the time; the default is backups in the data folder.",
	}
	restore := &cobra.Command{
		Use: "restore FILE", Args: cobra.ExactArgs(1), RunE: b.restore, Short: "Puts a backup's databases and keys back, with the server stopped",
	}
	restore.Flags().BoolVar(&b.force, "force", false, "replace databases that exist, after backing them up into the data folder")
	restore.Flags().BoolVar(&b.discard, "discard", false, "replace them without that backup, as when they are damaged")
	for _, cmd := range []*cobra.Command{take, restore} {
		cmd.Flags().StringSliceVar(&b.only, "only", nil, "some of realmd, world, characters and logs, with commas between them (default: all)")
	}
	return []*cobra.Command{take, restore}
}

func (b *backupRun) realm() (backup.Realm, error) {
	realm := backup.Realm{DataDir: b.dataDir, Databases: map[store.Kind]store.Options{}, Keys: []backup.Keys{
		{Pattern: token.KeyFile, Of: store.Realmd},
		{Pattern: "audit/realm-*.key", Of: store.Logs},
		{Pattern: "audit/realm-*.head", Of: store.Logs, Trails: true},
		{Pattern: "audit/realm-*.spool", Of: store.Logs, Trails: true},
	}}
	settings, err := b.settings()
	if err != nil {
		return realm, err
	}
	kinds := store.Kinds()
	if len(b.only) > 0 {
		kinds = nil
	}
	for _, name := range b.only {
		at := slices.IndexFunc(store.Kinds(), func(k store.Kind) bool { return strings.EqualFold(k.String(), strings.TrimSpace(name)) })
		if at < 0 {
			return realm, fmt.Errorf("--only: %q is not realmd, world, characters or logs", name)
		}
		kinds = append(kinds, store.Kinds()[at])
	}
	for _, kind := range kinds {
		realm.Databases[kind] = app.StoreOptions(settings, b.dataDir, kind, nil)
	}
	return realm, nil
}

func (b *backupRun) take(cmd *cobra.Command, args []string) error {
	realm, err := b.realm()
	if err == nil {
		err = backup.CheckFinished(b.dataDir)
	}
	if err != nil {
		return err
	}
	return b.write(cmd.Context(), realm, strings.Join(args, ""), "castellan")
}

// write takes a backup into a file, or into a folder under a name that starts with stem.
func (b *backupRun) write(ctx context.Context, realm backup.Realm, path, stem string) error {
	now := time.Now().UTC().Truncate(time.Second)
	if path == "" {
		path = filepath.Join(b.dataDir, "backups") + string(filepath.Separator)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		if err := os.MkdirAll(path, 0o700); err != nil {
			return err
		}
		path = freeName(filepath.Join(path, stem+now.Format("-20060102-150405")))
	}
	m, err := backup.Take(ctx, realm, path, backup.Manifest{Program: app.Version(), Taken: now})
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(m.Databases)) {
		for _, object := range m.Databases[name].LeftOut {
			fmt.Fprintf(b.Stdout, "Left out: %s of the %s database\n", object, name)
		}
	}
	if len(m.Databases["logs"].Migrations) > 0 && !slices.ContainsFunc(m.Keys, func(name string) bool { return strings.HasPrefix(name, "audit/") }) {
		fmt.Fprintf(b.Stderr, "warning: %s has no audit key, without which no entry verifies; give the --data that the realm runs with\n", b.dataDir)
	}
	fmt.Fprintf(b.Stdout, "Backed up %s to %s\n", contents(m), path)
	return nil
}

// freeName returns the name of a zip file that does not exist.
func freeName(stem string) string {
	for name, n := stem+".zip", 2; ; name, n = fmt.Sprintf("%s-%d.zip", stem, n), n+1 {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func contents(m backup.Manifest) string {
	return strings.Join(append(slices.Sorted(maps.Keys(m.Databases)), m.Keys...), ", ")
}

func (b *backupRun) restore(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	realm, err := b.realm()
	if err != nil {
		return err
	}
	release, err := app.Claim(ctx, b.dataDir, app.Both)
	if errors.Is(err, app.ErrFolderInUse) {
		return fmt.Errorf("%w; stop it first", err)
	} else if err != nil {
		return err
	}
	defer release()
	if err := app.MakePrivate(b.dataDir); err != nil {
		fmt.Fprintln(b.Stderr, "warning: others can look into the data folder:", err)
	}
	m, err := backup.Restore(ctx, realm, args[0], func(old backup.Realm) error {
		switch {
		case b.discard:
			return nil
		case !b.force:
			return errors.New("there are databases already; --force backs them up and replaces them")
		}
		if err := b.write(ctx, old, "", "before-restore"); err != nil {
			return fmt.Errorf("could not back up what would be replaced, so nothing was; --discard goes without that: %w", err)
		}
		return nil
	})
	if err == nil {
		fmt.Fprintf(b.Stdout, "Restored %s, as of %s.\n", contents(m), m.Taken.Format("2006-01-02 15:04:05 MST"))
	}
	return err
}
