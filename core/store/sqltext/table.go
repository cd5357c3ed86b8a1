package sqltext

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Table is what both engines need to know of a table's definition.
type Table struct {
	Name    string
	Columns []Column
	Keys    []Key
	// NextID is the AUTO_INCREMENT option: no id below it will be given out. 0 if there is none.
	NextID int64
	// Collation is the default for text columns, if the definition names one.
	Collation string
}

// Class groups MySQL's column types by the values that they hold.
type Class uint8

// The classes of column.
const (
	Integer Class = iota
	Real
	Text
	Binary
	Time
)

// Column is one column of a table.
type Column struct {
	Name          string
	Class         Class
	Type          string // as MySQL writes it, such as "varchar(32)" or "int unsigned"
	Collation     string // empty for the table's
	NotNull       bool
	AutoIncrement bool
	Default       *Token // a literal, or the word NULL or CURRENT_TIMESTAMP; nil if there is none
	StampOnUpdate bool   // ON UPDATE CURRENT_TIMESTAMP, which only MySQL honours
	Computed      bool   // its value or default was an expression, which is not kept
}

// Key is an index.
type Key struct {
	Name    string
	Primary bool
	Unique  bool // also set for the primary key
	Columns []string
	Lengths []string // for each column, a prefix length such as "(10)", or nothing
}

// Alteration is an ALTER TABLE or CREATE INDEX that adds to a table or redefines its columns.
type Alteration struct {
	Table    string
	Added    []Column
	Modified []Column
	Keys     []Key
	NextID   int64
}

// Column returns the position of the column with that name, in any case, or -1.
func (t *Table) Column(name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return strings.EqualFold(c.Name, name) })
}

// ColumnNames lists the columns in order.
func (t *Table) ColumnNames() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Altered returns a copy of the table as the alteration leaves it, and whether that differs. A column
// or key whose name the table has already is not added again; new columns go last.
func (t *Table) Altered(a *Alteration) (altered *Table, changed bool, err error) {
	altered = &Table{t.Name, slices.Clone(t.Columns), slices.Clone(t.Keys), max(t.NextID, a.NextID), t.Collation}
	for _, column := range a.Added {
		if altered.Column(column.Name) < 0 {
			altered.Columns = append(altered.Columns, column)
		}
	}
	for _, column := range a.Modified {
		i := altered.Column(column.Name)
		if i < 0 {
			return nil, false, fmt.Errorf("table %s has no column %s", t.Name, column.Name)
		}
		altered.Columns[i] = column
	}
	for _, key := range a.Keys {
		if key.Name == "" || !slices.ContainsFunc(altered.Keys, func(k Key) bool { return strings.EqualFold(k.Name, key.Name) }) {
			altered.Keys = append(altered.Keys, key)
		}
	}
	return altered, !reflect.DeepEqual(t, altered), nil
}

// NeedsValue reports whether every new row must be given a value for the column.
func (c Column) NeedsValue() bool { return c.NotNull && c.Default == nil && !c.AutoIncrement }

func classOf(typeName string) (Class, bool) {
	switch typeName {
	case "tinyint", "smallint", "mediumint", "int", "integer", "bigint", "bool", "boolean", "bit", "year":
		return Integer, true
	case "float", "double", "real", "decimal", "numeric":
		return Real, true
	case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set", "json", "uuid", "inet4", "inet6", "time":
		return Text, true
	case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob":
		return Binary, true
	case "date", "datetime", "timestamp":
		return Time, true
	}
	return 0, false
}

// caseSensitive reports whether a MySQL collation tells capitals from small letters.
func caseSensitive(collation string) bool {
	collation = strings.ToLower(collation)
	return collation == "binary" || strings.HasSuffix(collation, "_bin") || strings.HasSuffix(collation, "_cs")
}
