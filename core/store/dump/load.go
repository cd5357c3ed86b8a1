package dump

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

var (
	setsCharset  = regexp.MustCompile(`(?i)^NAMES '?(\w+)`)
	setsTimeZone = regexp.MustCompile(`(?i)\bTIME_ZONE ?= ?'([^']*)'`)
	storedObject = regexp.MustCompile("(?i)\\b(VIEW|TRIGGER|PROCEDURE|FUNCTION|EVENT) (?:IF NOT EXISTS )?([\\w.`']+)")
)

// loader applies one file's statements to the stage.
type loader struct {
	*importer
	stage   *stage
	summary *Summary
	latin1  bool    // the file has said SET NAMES latin1
	insert  *insert // the latest INSERT, which the next continues if it begins alike
}

func (l *loader) load(ctx context.Context, f *file) error {
	err := walk(ctx, f, l.meter, nil, func(c *cursor) {
		switch {
		case c.Accept("SET"):
			c.Fail(l.set(rest(c)))
		case !l.plan.wants(f, c.database):
			c.SkipRest()
		case c.Token.Is("INSERT"), c.Token.Is("REPLACE"):
			c.Fail(l.insertRows(ctx, c))
		default:
			c.Fail(l.endInsert(ctx))
			c.Fail(l.statement(ctx, c))
		}
	})
	if endErr := l.endInsert(ctx); err == nil && endErr != nil {
		return locate(f, 1, endErr)
	}
	return err
}

// statement applies anything but INSERT and SET.
func (l *loader) statement(ctx context.Context, c *cursor) error {
	switch {
	case c.Accept("CREATE"):
		return l.create(ctx, c)
	case c.Accept("DROP"):
		return l.drop(ctx, c)
	case c.Accept("ALTER"):
		if !c.Accept("DATABASE", "SCHEMA") {
			c.Expect("TABLE")
			return l.alter(ctx, c, c.Alteration())
		}
	case c.Accept("TRUNCATE"):
		c.Accept("TABLE")
		return l.edit(ctx, c, "DELETE FROM")
	case c.Accept("DELETE"):
		c.Expect("FROM")
		return l.edit(ctx, c, "DELETE FROM")
	case c.Accept("UPDATE"):
		return l.edit(ctx, c, "UPDATE")
	case !c.Accept("LOCK", "UNLOCK", "BEGIN", "START", "COMMIT", "FLUSH", "ANALYZE", "OPTIMIZE"):
		return fmt.Errorf("a statement that begins with %s can't be imported; run this file in MariaDB and import a dump of the result", c.Token)
	}
	c.SkipRest()
	return nil
}

// set follows the settings that change what a dump's values mean.
func (l *loader) set(assignments string) error {
	if match := setsCharset.FindStringSubmatch(assignments); match != nil {
		charset := strings.ToLower(match[1])
		if l.latin1 = charset == "latin1"; !l.latin1 && !strings.HasPrefix(charset, "utf8") && charset != "binary" {
			return fmt.Errorf("character set %s is not supported; dump with --default-character-set=utf8mb4", charset)
		}
	}
	if match := setsTimeZone.FindStringSubmatch(assignments); match != nil && match[1] != "+00:00" && match[1] != "UTC" {
		return fmt.Errorf("time zone %s is not supported; dump with times in UTC", match[1])
	}
	if strings.Contains(strings.ToUpper(assignments), "NO_BACKSLASH_ESCAPES") {
		return errors.New("the mode NO_BACKSLASH_ESCAPES is not supported; dump without it")
	}
	return nil
}

func (l *loader) create(ctx context.Context, c *cursor) error {
	replace := c.Accept("OR")
	if replace {
		c.Expect("REPLACE")
	}
	switch {
	case c.Accept("TABLE"):
		return l.createTable(ctx, c, replace)
	case c.Token.Is("UNIQUE"), c.Token.Is("INDEX"):
		return l.alter(ctx, c, c.Index())
	case c.Accept("DATABASE", "SCHEMA"):
		c.SkipRest()
		return nil
	}
	position, what := c.position(), c.Token.String()
	match := storedObject.FindStringSubmatch(rest(c))
	if match == nil {
		return fmt.Errorf("CREATE %s can't be imported", what)
	}
	l.summary.Skipped = append(l.summary.Skipped,
		fmt.Sprintf("%s: %s %s: only tables are imported", position, strings.ToLower(match[1]), match[2]))
	return nil
}

func (l *loader) createTable(ctx context.Context, c *cursor, replace bool) error {
	position, line := c.position(), c.scanner.Line()
	ifAbsent := c.IfExists()
	definition := c.Table()
	if c.Err() != nil || l.plan.ignores(definition.Name) || len(definition.Columns) == 0 {
		return nil
	}
	for _, column := range definition.Columns {
		if column.Computed {
			l.summary.Skipped = append(l.summary.Skipped,
				fmt.Sprintf("%s: the expression that fills %s.%s: only the column's values are imported", position, definition.Name, column.Name))
		}
	}
	if ours := l.schema.table(definition.Name); ours != nil {
		definition.Name = ours.Name // MySQL on Linux minds the case
	}
	if l.stage.table(definition.Name) != nil && !replace {
		if ifAbsent {
			return nil
		}
		return lineError{line, fmt.Errorf("table %s is created twice, with no DROP TABLE between", definition.Name)}
	}
	if _, err := l.stage.create(ctx, definition, position); err != nil {
		return lineError{line, fmt.Errorf("table %s: %w", definition.Name, err)}
	}
	return nil
}

func (l *loader) drop(ctx context.Context, c *cursor) error {
	if c.Accept("DATABASE", "SCHEMA", "VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT") {
		c.SkipRest()
		return nil
	}
	c.Expect("TABLE")
	c.IfExists()
	for more := true; more; more = c.Accept(",") {
		if err := l.stage.drop(ctx, c.TableName()); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) alter(ctx context.Context, c *cursor, a *sqltext.Alteration) error {
	onlySwitchesKeys := a.Added == nil && a.Modified == nil && a.Keys == nil && a.NextID == 0
	if c.Err() != nil || onlySwitchesKeys || l.plan.ignores(a.Table) {
		return nil
	}
	t, err := l.target(ctx, c, a.Table)
	if err != nil {
		return err
	}
	return l.stage.alter(ctx, t, a)
}

// target returns the staged table that a statement changes. A dump of data alone gets our definition.
func (l *loader) target(ctx context.Context, c *cursor, name string) (*table, error) {
	if t := l.stage.table(name); t != nil {
		return t, nil
	}
	ours := l.schema.table(name)
	if ours == nil || l.options.Overlay {
		return nil, fmt.Errorf("table %s is changed, but the dump has not created it: tables are imported whole", name)
	}
	return l.stage.create(ctx, ours, c.position())
}
