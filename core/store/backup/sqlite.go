package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

// copySQLite writes the pages of a database as the connection's transaction sees them, by way of a scratch file.
func copySQLite(ctx context.Context, conn *sql.Conn, scratch string, out io.Writer, d *Database) error {
	var verdict string
	if err := conn.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	} else if verdict != "ok" {
		return fmt.Errorf("it is damaged: %s", verdict)
	}
	tables, err := list[string](ctx, conn, "SELECT name FROM sqlite_schema WHERE type = 'table'")
	if err != nil {
		return err
	}
	if err := d.readMigrations(ctx, conn, tables); err != nil {
		return err
	}
	if scratch, err = filepath.Abs(scratch); err != nil {
		return err
	}
	defer os.Remove(scratch)
	if err := conn.Raw(func(raw any) error { return copyPages(ctx, raw, scratch) }); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, "ROLLBACK"); err != nil { // so that the server can fold its WAL in again
		return err
	}
	file, err := os.Open(scratch)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(out, file)
	return err
}

func copyPages(ctx context.Context, raw any, path string) error {
	const pagesAtOnce = 4096
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=synchronous(OFF)"}
	pages, err := raw.(interface {
		NewBackup(string) (*sqlite.Backup, error)
	}).NewBackup(address.String())
	if err != nil {
		return err
	}
	for more := true; more && err == nil; {
		if more, err = pages.Step(pagesAtOnce); err == nil {
			err = ctx.Err()
		}
	}
	return errors.Join(err, pages.Finish())
}
