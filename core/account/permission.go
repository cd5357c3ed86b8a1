package account

import (
	"context"
	"strings"

	"github.com/castellan-server/castellan/core/store"
)

// maxPermissionName is the width of rbac_permissions.name.
const maxPermissionName = 64

// Permissions maps a command's path to true if the account may run it whatever its level, and to
// false if it may not. Commands that are not listed go by level.
type Permissions map[string]bool

// Permissions returns what the rbac tables grant and deny an account. A denial beats a grant.
func (a *Accounts) Permissions(ctx context.Context, id ID) (Permissions, error) {
	rows, err := store.Select[struct {
		Command string `db:"command"`
		Granted bool   `db:"granted"`
	}](ctx, a.db, `SELECT c.command, p.granted FROM rbac_account_permissions p
		JOIN rbac_permissions n ON n.id = p.permission_id
		JOIN rbac_command_permissions c ON c.permission_id = p.permission_id WHERE p.account_id = ?`, id)
	all := Permissions{}
	for _, row := range rows {
		path := strings.ToLower(strings.Join(strings.Fields(row.Command), " "))
		earlier, seen := all[path]
		all[path] = row.Granted && (earlier || !seen)
	}
	return all, err
}

// SetPermission grants or denies an account one command, through a permission that holds that
// command alone.
func (a *Accounts) SetPermission(ctx context.Context, who Ref, path string, granted bool) error {
	return a.change(ctx, who, func(tx *store.Tx) error {
		permission, err := solePermission(ctx, tx, path)
		if err != nil {
			return err
		}
		if permission == 0 {
			if permission, err = addPermission(ctx, tx, path); err != nil {
				return err
			}
		}
		_, err = tx.Exec(ctx, "REPLACE INTO rbac_account_permissions (account_id, permission_id, granted) VALUES (?, ?, ?)", who.ID, permission, granted)
		return err
	})
}

// ClearPermission undoes SetPermission. Permissions that hold several commands are left alone.
func (a *Accounts) ClearPermission(ctx context.Context, who Ref, path string) error {
	return a.change(ctx, who, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, "DELETE FROM rbac_account_permissions WHERE account_id = ? AND permission_id IN ("+selectSole+")", who.ID, path)
		return err
	})
}

// selectSole finds the permissions that hold one given command and no other.
const selectSole = `SELECT c.permission_id FROM rbac_command_permissions c JOIN rbac_permissions n ON n.id = c.permission_id
	WHERE c.command = ? AND NOT EXISTS (SELECT 1 FROM rbac_command_permissions o WHERE o.permission_id = c.permission_id AND o.command <> c.command)`

// solePermission returns 0 if there is none.
func solePermission(ctx context.Context, tx *store.Tx, path string) (id uint32, err error) {
	err = tx.QueryRow(ctx, "SELECT COALESCE(MAX(permission_id), 0) FROM ("+selectSole+") sole", path).Scan(&id)
	return id, err
}

// addPermission takes an id that no table mentions, so that stray rows don't come to life.
func addPermission(ctx context.Context, tx *store.Tx, path string) (id uint32, err error) {
	err = tx.QueryRow(ctx, `SELECT COALESCE(MAX(id), 0) + 1 FROM (SELECT id FROM rbac_permissions
		UNION ALL SELECT permission_id FROM rbac_command_permissions
		UNION ALL SELECT permission_id FROM rbac_account_permissions) used`).Scan(&id)
	if err != nil {
		return 0, err
	}
	if _, err := tx.Exec(ctx, "INSERT INTO rbac_permissions (id, name) VALUES (?, ?)", id, clip(path, maxPermissionName)); err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, "INSERT INTO rbac_command_permissions (command, permission_id) VALUES (?, ?)", path, id)
	return id, err
}
