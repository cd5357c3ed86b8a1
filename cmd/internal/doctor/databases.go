package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/store"
)

const restoreIt = "put a backup back with `castellan db restore --discard`"

func checkDatabases(ctx context.Context, e *exam) {
	for _, kind := range store.Kinds() {
		options := app.StoreOptions(e.Settings, e.DataDir, kind, nil)
		options.MustExist = true
		db, err := store.Open(ctx, kind, options)
		switch {
		case errors.Is(err, store.ErrNoDatabase):
			e.say("%v; the first start makes it, if this user may", err)
		case err != nil && options.Engine() == store.SQLite:
			e.fault(err, "if this user owns the file, it is damaged: "+restoreIt)
		case err != nil:
			e.fault(err, "")
		default:
			e.open = append(e.open, db)
			checkDatabase(ctx, e, db)
		}
	}
}

func checkDatabase(ctx context.Context, e *exam, db *store.DB) {
	if db.Engine() == store.SQLite {
		if verdict, err := store.Get[string](ctx, db, "PRAGMA quick_check(1)"); verdict != "ok" {
			e.fault(errors.Join(fmt.Errorf("%s is damaged. %s", db, verdict), err), restoreIt)
			return
		}
	}
	current, err := db.Current(ctx)
	switch {
	case err != nil: // which reads "what: what to do"
		problem, fix, _ := strings.Cut(strings.TrimPrefix(err.Error(), db.String()), ": ")
		e.fault(errors.New(db.String()+problem), fix)
	case !current:
		e.say("%s will be brought up to date at the next start", db)
	default:
		e.say("%s is up to date", db)
		e.ready[db.Kind()] = db
		if db.Kind() != store.World { // whose tables differ from dump to dump; loading it is the check
			if err := checkTables(ctx, e, db); err != nil {
				e.fault(err, "run doctor again when the database answers")
			}
		}
	}
}

// checkTables compares a database with the schema that its migrations make.
func checkTables(ctx context.Context, e *exam, db *store.DB) error {
	scripts, err := db.Kind().Schema()
	if err != nil {
		return err
	}
	var loose []string
	if db.Engine() == store.MySQL {
		if loose, err = store.Select[string](ctx, db, `SELECT table_name FROM information_schema.tables
			WHERE table_schema = DATABASE() AND engine IN ('MyISAM', 'Aria')`); err != nil {
			return err
		}
	}
	fix := "the server may need it; add it as sql/" + db.Kind().String() + " in the source declares it, or restore a backup"
	for _, statement := range slices.Concat(scripts...) {
		table := statement.Table
		if table == nil {
			continue
		}
		present, err := db.Columns(ctx, table.Name)
		if errors.Is(err, store.ErrNoTable) {
			e.warn(fix, "%s has no table %s", db, table.Name)
			continue
		} else if err != nil {
			return err
		}
		for _, column := range table.ColumnNames() {
			if !slices.ContainsFunc(present, func(name string) bool { return strings.EqualFold(name, column) }) {
				e.warn(fix, "%s: table %s has no column %s", db, table.Name, column)
			}
		}
		if slices.Contains(loose, table.Name) {
			e.warn("run `castellan db migrate`", "%s: table %s has no transactions, so a crash can lose or double what it holds", db, table.Name)
		}
	}
	return nil
}

func checkRealm(ctx context.Context, e *exam) {
	s := e.Settings
	address := string(s.RealmAddress)
	if db := e.ready[store.Realmd]; db != nil && address == "" {
		address, _ = store.Get[string](ctx, db, "SELECT address FROM realmlist WHERE id = ?", s.RealmID) // without a row, it is the default
	}
	if ip, _ := netip.ParseAddr(address); address == "" || address == "localhost" || ip.IsLoopback() || ip.IsUnspecified() {
		e.warn("set Realm.Address to the address at which players reach this machine", "the realm list sends players to their own machine")
	} else {
		e.say("the realm list sends players to %s", address)
	}

	if err := token.CheckKeys(e.DataDir); err != nil {
		e.fault(err, "")
	}
	dir := filepath.Join(e.DataDir, "audit")
	if err := audit.CheckFiles(dir, s.RealmID); err != nil {
		e.fault(err, "")
	}
	key := filepath.Join(dir, fmt.Sprintf("realm-%d.key", s.RealmID))
	if _, err := os.Stat(key); errors.Is(err, fs.ErrNotExist) && e.ready[store.Logs] != nil {
		if entries, _ := store.Select[int](ctx, e.ready[store.Logs], "SELECT 1 FROM admin_audit WHERE realm_id = ? LIMIT 1", s.RealmID); len(entries) > 0 {
			e.warn("give the --data that the realm ran with, or take the key from a backup", "the audit has entries, but their key %s is missing", key)
		}
	}
}
