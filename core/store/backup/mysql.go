package backup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// A dump has one statement to a line, and also runs in the mariadb client.
const (
	dumpHead = "SET NAMES utf8mb4;\nSET time_zone = '+00:00', foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO';\n"
	// insertBytes is the size at which an INSERT ends, well under the least max_allowed_packet in use.
	insertBytes = 512 << 10

	listTables = `SELECT table_name FROM information_schema.tables
		WHERE table_schema = DATABASE() AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') ORDER BY 1`
	// Without their definer, whom only a privileged user may name.
	listTriggers = "SELECT CONCAT('CREATE TRIGGER `', REPLACE(trigger_name, '`', '``'), '` ', action_timing, ' ', event_manipulation, " +
		"' ON `', REPLACE(event_object_table, '`', '``'), '` FOR EACH ROW ', action_statement) " +
		"FROM information_schema.triggers WHERE trigger_schema = DATABASE() ORDER BY action_order"
	listOthers = `SELECT CONCAT('view ', table_name) FROM information_schema.views WHERE table_schema = DATABASE()
		UNION ALL SELECT CONCAT(LOWER(routine_type), ' ', routine_name) FROM information_schema.routines WHERE routine_schema = DATABASE()
		UNION ALL SELECT CONCAT('event ', event_name) FROM information_schema.events WHERE event_schema = DATABASE()`
	listColumns = `SELECT CONCAT(data_type, ' ', column_name) FROM information_schema.columns
		WHERE table_schema = DATABASE() AND table_name = ? AND COALESCE(generation_expression, '') = '' ORDER BY ordinal_position`
)

// dumpMySQL writes the statements that make every table of a database again, as its transaction sees them.
func dumpMySQL(ctx context.Context, s *source, out io.Writer, d *Database) error {
	if err := s.exec(ctx, "USE "+sqltext.Quote(s.schema)); err != nil {
		return err
	}
	tables, err := list[string](ctx, s.conn, listTables)
	if err != nil {
		return err
	}
	if d.Triggers, err = list[string](ctx, s.conn, listTriggers); err != nil {
		return err
	}
	if d.LeftOut, err = list[string](ctx, s.conn, listOthers); err != nil {
		return err
	}
	if err := d.readMigrations(ctx, s.conn, tables); err != nil {
		return err
	}
	if _, err := io.WriteString(out, dumpHead); err != nil {
		return err
	}
	for _, table := range tables {
		if err := dumpTable(ctx, s, table, out); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return nil
}

func dumpTable(ctx context.Context, s *source, table string, out io.Writer) error {
	var name, create string
	quoted := sqltext.Quote(table)
	if err := s.conn.QueryRowContext(ctx, "SHOW CREATE TABLE "+quoted).Scan(&name, &create); err != nil {
		return err
	}
	// Within its quotes, the server has written line ends as \n.
	if _, err := fmt.Fprintf(out, "DROP TABLE IF EXISTS %s;\n%s;\n", quoted, strings.ReplaceAll(create, "\n", "")); err != nil {
		return err
	}
	described, err := list[string](ctx, s.conn, listColumns, table)
	if err != nil {
		return err
	}
	var names, selected []string
	var kinds []sqltext.TokenKind
	for _, column := range described {
		dataType, name, _ := strings.Cut(column, " ")
		expression, kind := readingOf(dataType, sqltext.Quote(name))
		names, selected, kinds = append(names, name), append(selected, expression), append(kinds, kind)
	}
	head := "INSERT INTO " + quoted + " (" + sqltext.QuoteList(names) + ") VALUES "
	return dumpRows(ctx, s, "SELECT "+strings.Join(selected, ", ")+" FROM "+quoted, head, kinds, out)
}

// readingOf says how to select a column so that nothing of it is lost, and as what to write its bytes.
func readingOf(dataType, column string) (expression string, kind sqltext.TokenKind) {
	switch strings.ToLower(dataType) {
	case "date", "datetime", "timestamp": // Go has no zero month or day
		return "CAST(" + column + " AS CHAR)", sqltext.String
	case "bit":
		return column + " + 0", sqltext.Number
	case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "geometry", "point", "linestring", "polygon",
		"multipoint", "multilinestring", "multipolygon", "geometrycollection":
		return column, sqltext.Blob
	}
	return column, sqltext.String
}

func dumpRows(ctx context.Context, s *source, query, head string, kinds []sqltext.TokenKind, out io.Writer) error {
	// Only a prepared statement gets a FLOAT whole: as text, the server rounds it to six digits.
	statement, err := s.conn.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer statement.Close()
	rows, err := statement.QueryContext(ctx)
	if err != nil {
		return err
	}
	defer rows.Close()
	values, into := make([]any, len(kinds)), make([]any, len(kinds))
	for i := range into {
		into[i] = &values[i]
	}
	var line []byte
	for more := rows.Next(); more; {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if len(line) == 0 {
			line = append(line, head...)
		}
		separator := byte('(')
		for i, value := range values {
			line, separator = appendValue(append(line, separator), value, kinds[i]), ','
		}
		if more = rows.Next(); more && len(line) < insertBytes {
			line = append(line, "),"...)
			continue
		}
		if _, err := out.Write(append(line, ");\n"...)); err != nil {
			return err
		}
		line = line[:0]
	}
	return rows.Err()
}

func appendValue(line []byte, value any, kind sqltext.TokenKind) []byte {
	switch v := value.(type) {
	case nil:
		return append(line, "NULL"...)
	case float32:
		return strconv.AppendFloat(line, float64(v), 'g', -1, 64) // the server reads it as a double first
	case []byte:
		if kind == sqltext.String {
			return appendText(line, v)
		}
		return (&sqltext.Token{Kind: kind, Text: v}).Append(line, sqltext.MySQL)
	}
	return fmt.Append(line, value)
}

// appendText quotes text so that it stays on its line.
func appendText(line, text []byte) []byte {
	const special, escapes = "\x00\n\r\x1a\\'", `0nrZ\'`
	line = append(line, '\'')
	for _, c := range text {
		if at := strings.IndexByte(special, c); at >= 0 {
			line, c = append(line, '\\'), escapes[at]
		}
		line = append(line, c)
	}
	return append(line, '\'')
}

// refuseInUse fails if another program is connected to a database. It sees those of the same user, or all
// with the right PROCESS.
func (s *source) refuseInUse(ctx context.Context) error {
	const tries, pause = 20, 50 * time.Millisecond // a connection that was closed just now may still be listed
	for try := 1; ; try++ {
		hosts, err := list[string](ctx, s.conn, "SELECT host FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()")
		if err != nil || len(hosts) == 0 {
			return err
		}
		if try == tries {
			return fmt.Errorf("the %s is in use from %s; first stop every daemon and web site that uses it", s.name, hosts[0])
		}
		time.Sleep(pause)
	}
}

// loadMySQL replaces every table of a database with those of a dump.
func loadMySQL(ctx context.Context, s *source, dump io.Reader, triggers []string) error {
	tables, err := list[string](ctx, s.conn, listTables)
	if err == nil && len(tables) > 0 {
		err = s.exec(ctx, "SET foreign_key_checks = 0", "DROP TABLE "+sqltext.QuoteList(tables))
	}
	for lines := bufio.NewReader(dump); err == nil; {
		var line string
		if line, err = lines.ReadString('\n'); err == nil {
			err = s.exec(ctx, strings.TrimSuffix(line, ";\n"))
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return s.exec(ctx, append([]string{"SET sql_mode = DEFAULT"}, triggers...)...)
}
