package dump

import (
	"context"
	"strings"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// section is what one file holds for one database. Most files have one section.
type section struct {
	file     *file
	database string
	tables   map[string]bool // those that it creates or fills, in small letters
	start    string          // the file and line of its first table
	err      error           // why its file could not be read to the end
}

func (s *section) has(table string) bool { return s.tables[table] }

func (s *section) String() string {
	if s.database == "" {
		return s.file.name
	}
	return s.file.name + " (database " + s.database + ")"
}

// survey reads every file for the names of its tables. A file's error is kept in its sections,
// because it matters only if one of them is wanted.
func survey(ctx context.Context, files []*file, m *meter) ([]*section, error) {
	var all []*section
	for _, f := range files {
		var sections []*section
		byDatabase := map[string]*section{}
		end := &ending{}
		err := walk(ctx, f, m, end, func(c *cursor) {
			table := surveyStatement(c, end)
			if table == "" {
				return
			}
			s := byDatabase[c.database]
			if s == nil {
				s = &section{file: f, database: c.database, tables: map[string]bool{}, start: c.position()}
				byDatabase[c.database], sections = s, append(sections, s)
			}
			s.tables[strings.ToLower(table)] = true
			c.SkipRest()
		})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if sections == nil {
			sections = []*section{{file: f, start: f.name + ":1"}}
		}
		for _, s := range sections {
			s.err = err
		}
		all = append(all, sections...)
	}
	return all, nil
}

// surveyStatement reads a statement up to the table that it creates or changes, and returns that,
// or else reads the whole statement.
func surveyStatement(c *cursor, end *ending) (table string) {
	switch {
	case c.Accept("CREATE"):
		if c.Accept("OR") {
			c.Expect("REPLACE")
		}
		if c.Accept("TABLE") {
			c.IfExists()
			return c.TableName()
		}
	case c.Accept("INSERT", "REPLACE"):
		acceptInsertOptions(c)
		return c.TableName()
	case c.Accept("UPDATE"):
		return c.TableName()
	case c.Accept("DELETE"):
		c.Accept("FROM")
		return c.TableName()
	case c.Accept("SET"):
		end.readSet(rest(c))
	case c.Accept("LOCK"):
		end.locked = true
	case c.Accept("UNLOCK"):
		end.locked = false
	case c.Accept("BEGIN", "START"):
		end.inTransaction = true
	case c.Accept("COMMIT"):
		end.inTransaction = false
	case !c.Accept("ALTER", "DROP", "TRUNCATE", "RENAME", "CALL", "LOAD", "ROLLBACK", "PREPARE", "EXECUTE",
		"DEALLOCATE", "SELECT", "DO", "FLUSH", "GRANT", "ANALYZE", "OPTIMIZE", "CHANGE"):
		c.Unexpected("a statement of a MySQL dump")
	}
	c.SkipRest()
	return ""
}

// rest reads to the end of the statement, and returns that as text.
func rest(c *cursor) string {
	c.Record()
	c.SkipRest()
	return sqltext.Join(c.Recorded(), sqltext.MySQL)
}
