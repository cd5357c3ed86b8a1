package character

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
	"github.com/castellan-server/castellan/core/world"
)

// ErrBadDump is the cause of the errors that a dump's own text gives rise to.
var ErrBadDump = errors.New("it is not a character's dump that fits this database")

// ErrGUIDTaken means that another character has the guid that was asked for.
var ErrGUIDTaken = errors.New("another character has that guid")

// Arrival says what a dump becomes.
type Arrival struct {
	Owner account.Standing
	Name  string // the dump's own if empty
	GUID  uint32 // a new one if zero
	// NewPetNumber gives out the numbers of its pets.
	NewPetNumber func() uint32
}

// dumpRow is a row's values by column: text, or nil for NULL.
type dumpRow map[string]any

func (r dumpRow) number(column string) uint64 {
	n, _ := strconv.ParseUint(fmt.Sprint(r[column]), 10, 64) // readRow has checked it
	return n
}

// LoadDump makes a new character of a dump, in one transaction. The dump is read as data, and none of it is run.
// If the rules forbid the character, the error is a Refusal.
func (s *Service) LoadDump(ctx context.Context, dump []byte, as Arrival) (made Summary, err error) {
	layouts, err := s.layouts(ctx)
	if err != nil {
		return made, err
	}
	rows, err := parseDump(dump, layouts)
	if err != nil {
		return made, err
	}
	self := rows["characters"][0]
	name := Normalize(cmp.Or(as.Name, fmt.Sprint(self["name"])))
	if err := s.CheckName(name, as.Owner.Level); err != nil {
		return made, err
	}
	id := s.reserveID(as.GUID)
	maps.Copy(self, dumpRow{"account": as.Owner.ID, "name": name, "online": 0, "instance_id": 0, "deleted_account": nil, "deleted_name": nil, "deleted_time": nil})
	defer s.recount(as.Owner.ID)
	err = s.config.DB.Write(ctx, func(tx *store.Tx) error {
		if taken, err := store.Get[int](ctx, tx, `SELECT COUNT(*) FROM characters WHERE guid = ?`, id); err != nil || taken > 0 {
			return cmp.Or(err, ErrGUIDTaken)
		}
		_, full := s.checkRoom(ctx, tx, as.Owner.ID)
		if err := cmp.Or(claimName(ctx, tx, name), full); err != nil {
			return err
		}
		l := dumpLoader{tx: tx, was: self.number("guid"), is: id, numbers: make(map[[2]uint64]uint64), newItem: s.config.World.NewItemID, newPet: as.NewPetNumber}
		if err := l.insertAll(ctx, rows); err != nil {
			return err
		}
		found, err := search(ctx, tx, Filter{Name: name})
		if err != nil {
			return fmt.Errorf("%w: %w", ErrBadDump, err)
		}
		made = found[0]
		return nil
	})
	if err != nil {
		return made, err
	}
	// SQLite stores any number in any column, so only loading the character shows that it can be played.
	if err := s.Inspect(ctx, id, func(*world.Tx, *world.Player) error { return nil }); err != nil {
		return made, errors.Join(fmt.Errorf("%w: %w", ErrBadDump, err), s.Erase(ctx, id))
	}
	return made, nil
}

// reserveID returns a new id or, if one is wanted, keeps that from being given out.
func (s *Service) reserveID(wanted uint32) uint32 {
	if wanted == 0 {
		return s.lastID.Add(1)
	}
	for {
		if last := s.lastID.Load(); last >= wanted || s.lastID.CompareAndSwap(last, wanted) {
			return wanted
		}
	}
}

// layouts returns the columns of each table that a dump may have.
func (s *Service) layouts(ctx context.Context) (map[string][]*sql.ColumnType, error) {
	layouts := make(map[string][]*sql.ColumnType)
	for _, table := range dumpTables() {
		var err error
		if layouts[table.name], err = s.layout(ctx, table.name); err != nil {
			return nil, err
		}
	}
	return layouts, nil
}

// parseDump returns a dump's rows by table.
func parseDump(dump []byte, layouts map[string][]*sql.ColumnType) (map[string][]dumpRow, error) {
	var statements bytes.Buffer
	for line := range bytes.Lines(bytes.TrimPrefix(dump, []byte("\uFEFF"))) {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte(dumpNote)) {
			line = []byte("\n")
		}
		statements.Write(line)
	}
	scanner := sqltext.NewScanner(&statements)
	rows, p := make(map[string][]dumpRow), sqltext.NewParser(scanner)
	for p.NextStatement() {
		p.Expect("INSERT", "INTO")
		if table := p.Name(); p.Err() == nil && layouts[table] == nil {
			p.Fail(fmt.Errorf("the table %.64q is not part of a character", table))
		} else {
			rows[table] = append(rows[table], readRow(p, table, layouts[table]))
		}
	}
	if p.Err() != nil {
		return nil, fmt.Errorf("%w: line %d: %w", ErrBadDump, scanner.Line(), p.Err())
	} else if count := len(rows["characters"]); count != 1 {
		return nil, fmt.Errorf("%w: it has %d rows of the table characters", ErrBadDump, count)
	}
	return rows, nil
}

func (s *Service) layout(ctx context.Context, table string) ([]*sql.ColumnType, error) {
	rows, err := s.config.DB.Query(ctx, "SELECT * FROM "+table+" LIMIT 0")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	return columns, cmp.Or(err, rows.Err())
}

func readRow(p *sqltext.Parser, table string, columns []*sql.ColumnType) dumpRow {
	row := make(dumpRow)
	p.Expect("VALUES", "(")
	for more := true; more && p.Err() == nil; more = p.Accept(",") {
		var value sqltext.Token
		if p.Literal(&value); len(row) == len(columns) {
			p.Fail(fmt.Errorf("a row has more values than the %d columns of %s", len(columns), table))
			return nil
		}
		column := columns[len(row)]
		kind := strings.ToUpper(column.DatabaseTypeName())
		_, notNumber := strconv.ParseFloat(string(value.Text), 64)
		switch row[column.Name()] = string(value.Text); {
		case value.Is("NULL"):
			row[column.Name()] = nil
		case notNumber != nil && !strings.Contains(kind, "TEXT") && !strings.Contains(kind, "CHAR") && !strings.Contains(kind, "BLOB"):
			p.Fail(fmt.Errorf("%s.%s is %.32q, not a number", table, column.Name(), value.Text))
		}
	}
	if p.Expect(")"); p.Err() == nil && len(row) < len(columns) {
		p.Fail(fmt.Errorf("a row has %d values for the %d columns of %s", len(row), len(columns), table))
	} else if !p.AtEnd() {
		p.Unexpected(`";"`)
	}
	return row
}

// dumpLoader inserts a dump's rows under new numbers.
type dumpLoader struct {
	tx              *store.Tx
	was             uint64
	is              uint32
	numbers         map[[2]uint64]uint64 // by kind of reference and old number
	newItem, newPet func() uint32
}

func (l *dumpLoader) insertAll(ctx context.Context, rows map[string][]dumpRow) error {
	lastText, err := store.Get[uint64](ctx, l.tx, `SELECT MAX(id) FROM item_text`)
	if err != nil {
		return err
	}
	for i, row := range rows["item_text"] {
		l.numbers[[2]uint64{uint64(toText), row.number("id")}] = lastText + 1 + uint64(i)
	}
	for _, table := range dumpTables() {
		for _, row := range rows[table.name] {
			if err := l.insert(ctx, table, row); errors.Is(err, store.ErrUnavailable) {
				return err
			} else if err != nil {
				return fmt.Errorf("%w: %s: %w", ErrBadDump, table.name, err)
			}
		}
	}
	return nil
}

func (l *dumpLoader) insert(ctx context.Context, table dumpTable, old dumpRow) error {
	row := maps.Clone(old)
	for column, kind := range table.references {
		row[column] = strconv.FormatUint(l.renumber(kind, old.number(column)), 10)
	}
	if table.name == "mail" { // the database numbers letters
		delete(row, "id")
	} else if row["mail_id"] == "0" {
		return errors.New("an item belongs to a letter that is not there")
	}
	columns := slices.Sorted(maps.Keys(row))
	values := make([]any, len(columns))
	for i, column := range columns {
		values[i] = row[column]
	}
	result, err := l.tx.Exec(ctx, fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table.name, sqltext.QuoteList(columns), store.Placeholders(len(values))), values...)
	if err == nil && table.name == "mail" {
		var id int64
		id, err = result.LastInsertId()
		l.numbers[[2]uint64{uint64(toLetter), old.number("id")}] = uint64(id)
	}
	return err
}

// renumber returns zero for none, and for a letter or a text that the dump lacks.
func (l *dumpLoader) renumber(kind reference, old uint64) uint64 {
	key := [2]uint64{uint64(kind), old}
	switch {
	case kind == toCharacter, kind == toCaster && old == l.was:
		return uint64(l.is)
	case kind == toCaster, old == 0:
		return old
	case l.numbers[key] != 0:
	case kind == toItem:
		l.numbers[key] = uint64(l.newItem())
	case kind == toPet:
		l.numbers[key] = uint64(l.newPet())
	}
	return l.numbers[key]
}
