package sqltext

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// ZeroTime stands in SQLite for MySQL's zero date. Both read as Go's zero time.Time.
const ZeroTime = "0001-01-01 00:00:00"

// IsZeroDate reports whether text is MySQL's zero date, with or without a time of day.
func IsZeroDate(text []byte) bool { return bytes.HasPrefix(text, []byte("0000-00-00")) }

// Create returns the statements that make the table and its indexes. In MySQL it is InnoDB and utf8mb4.
func (t *Table) Create(d Dialect) []string {
	if d == MySQL {
		return []string{t.createMySQL()}
	}
	serial := t.serialColumn()
	var parts, after []string
	for i, c := range t.Columns {
		if i == serial {
			parts = append(parts, Quote(c.Name)+" INTEGER PRIMARY KEY AUTOINCREMENT")
		} else {
			parts = append(parts, c.sqlite(t.Collation))
		}
	}
	for _, key := range t.Keys {
		switch {
		case serial >= 0 && key.isOnly(t.Columns[serial].Name):
		case key.Primary && serial < 0:
			parts = append(parts, "PRIMARY KEY ("+QuoteList(key.Columns)+")")
		default:
			after = append(after, key.CreateSQLite(t.Name))
		}
	}
	if serial >= 0 && t.NextID > 1 {
		name := appendString(nil, []byte(t.Name), SQLite)
		after = append(after, fmt.Sprintf("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %d)", name, t.NextID-1))
	}
	return append([]string{"CREATE TABLE " + Quote(t.Name) + " (" + strings.Join(parts, ", ") + ")"}, after...)
}

// serialColumn returns the position of the AUTO_INCREMENT column, or -1. SQLite numbers only a column
// that is the whole primary key, so one that is unique becomes that, and the declared key an index.
func (t *Table) serialColumn() int {
	return slices.IndexFunc(t.Columns, func(c Column) bool {
		return c.AutoIncrement && slices.ContainsFunc(t.Keys, func(k Key) bool { return k.Unique && k.isOnly(c.Name) })
	})
}

func (k Key) isOnly(column string) bool {
	return len(k.Columns) == 1 && strings.EqualFold(k.Columns[0], column)
}

// CreateSQLite returns the statement that adds the key to a SQLite table, unless it is there.
func (k Key) CreateSQLite(table string) string {
	kind := "INDEX"
	if k.Unique {
		kind = "UNIQUE INDEX"
	}
	return fmt.Sprintf("CREATE %s IF NOT EXISTS %s ON %s (%s)", kind, k.nameInSQLite(table), Quote(table), QuoteList(k.Columns))
}

// DropSQLite returns the statement that takes the key off a SQLite table, if it is there.
func (k Key) DropSQLite(table string) string { return "DROP INDEX IF EXISTS " + k.nameInSQLite(table) }

// nameInSQLite has the table's in it, because there the names of indexes span the database.
func (k Key) nameInSQLite(table string) string {
	return Quote(table + "/" + cmp.Or(k.Name, strings.Join(k.Columns, ",")))
}

// AddSQLite returns the statement that adds the column to a SQLite table.
func (c Column) AddSQLite(table string) string {
	if c.NeedsValue() { // MySQL fills existing rows with the type's zero
		c.Default = c.Zero()
	}
	return "ALTER TABLE " + Quote(table) + " ADD COLUMN " + c.sqlite("")
}

// Zero returns the value that MySQL gives a NOT NULL column that has no default.
func (c Column) Zero() *Token {
	switch c.Class {
	case Integer, Real:
		return &Token{Kind: Number, Text: []byte("0")}
	case Time:
		return &Token{Kind: String, Text: []byte("0000-00-00 00:00:00")}
	case Binary:
		return &Token{Kind: Blob}
	}
	return &Token{Kind: String}
}

func (c Column) sqlite(tableCollation string) string {
	text := Quote(c.Name) + " " + [...]string{Integer: "INTEGER", Real: "REAL", Text: "TEXT", Binary: "BLOB", Time: "DATETIME"}[c.Class]
	if c.Class == Text && !caseSensitive(cmp.Or(c.Collation, tableCollation)) {
		text += " COLLATE NOCASE"
	}
	if c.NotNull {
		text += " NOT NULL"
	}
	switch {
	case c.Default == nil:
	case c.Class == Time && IsZeroDate(c.Default.Text):
		text += " DEFAULT '" + ZeroTime + "'"
	default:
		text += " DEFAULT " + string(c.Default.Append(nil, SQLite))
	}
	return text
}

func (t *Table) createMySQL() string {
	var parts []string
	for _, c := range t.Columns {
		parts = append(parts, c.mysql())
	}
	for _, key := range t.Keys {
		parts = append(parts, key.mysql())
	}
	return fmt.Sprintf("CREATE TABLE %s (%s) ENGINE=InnoDB ROW_FORMAT=DYNAMIC AUTO_INCREMENT=%d COLLATE=%s",
		Quote(t.Name), strings.Join(parts, ", "), t.NextID, mysqlCollation(t.Collation))
}

// mysqlCollation picks one of two collations that every MariaDB and MySQL has.
func mysqlCollation(declared string) string {
	if caseSensitive(declared) {
		return "utf8mb4_bin"
	}
	return "utf8mb4_general_ci"
}

func (c Column) mysql() string {
	text := Quote(c.Name) + " " + c.Type
	if c.Class == Text && c.Collation != "" {
		text += " COLLATE " + mysqlCollation(c.Collation)
	}
	if c.NotNull {
		text += " NOT"
	}
	text += " NULL"
	if c.Default != nil {
		text += " DEFAULT " + string(c.Default.Append(nil, MySQL))
	}
	if c.StampOnUpdate {
		text += " ON UPDATE " + currentTimestamp
	}
	if c.AutoIncrement {
		text += " AUTO_INCREMENT"
	}
	return text
}

func (k Key) mysql() string {
	parts := make([]string, len(k.Columns))
	for i, name := range k.Columns {
		parts[i] = Quote(name) + k.Lengths[i]
	}
	text := "KEY"
	switch {
	case k.Primary:
		text = "PRIMARY KEY"
	case k.Unique:
		text = "UNIQUE KEY"
	}
	if k.Name != "" && !k.Primary {
		text += " " + Quote(k.Name)
	}
	return text + " (" + strings.Join(parts, ", ") + ")"
}
