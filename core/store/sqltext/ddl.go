package sqltext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxDefinitions bounds the columns and keys of one table. SQLite allows 2,000 columns.
const maxDefinitions = 2000

// Table reads a definition from the table's name, after CREATE TABLE [IF NOT EXISTS], to its end.
func (p *Parser) Table() *Table {
	t := &Table{Name: p.TableName()}
	// For a view that they can't read, phpMyAdmin writes a stand-in with no columns, and HeidiSQL one with no "(" either.
	if !p.Token.Is(")") {
		p.Expect("(")
	}
	for more := !p.Token.Is(")"); more; more = p.Accept(",") {
		p.definition(&t.Columns, &t.Keys)
	}
	p.Expect(")")
	for !p.AtEnd() {
		switch {
		case p.Accept("AUTO_INCREMENT"):
			t.NextID = p.nextID()
		case p.Accept("COLLATE"):
			p.Accept("=")
			t.Collation = p.Name()
		case p.Token.Is("SELECT"):
			p.Unexpected("a table option")
		default: // the storage engine, character set, row format and comment are not kept
			p.Advance()
		}
	}
	return t
}

// Alteration reads from the table's name, after ALTER TABLE, to the end of the statement.
func (p *Parser) Alteration() *Alteration {
	a := &Alteration{Table: p.TableName()}
	for more := true; more; more = p.Accept(",") {
		switch {
		case p.Accept("ADD"):
			p.Accept("COLUMN")
			p.IfExists()
			p.definition(&a.Added, &a.Keys)
		case p.Accept("MODIFY"):
			p.Accept("COLUMN")
			p.definition(&a.Modified, &a.Keys)
		case p.Accept("AUTO_INCREMENT"):
			a.NextID = p.nextID()
		case p.Accept("DISABLE", "ENABLE"):
			p.Expect("KEYS")
		default:
			p.Unexpected("ADD, MODIFY or AUTO_INCREMENT, the forms of ALTER TABLE that are supported")
		}
	}
	return a
}

// Index reads from [UNIQUE] INDEX, after CREATE, to the end of the statement.
func (p *Parser) Index() *Alteration {
	key := Key{Unique: p.Accept("UNIQUE")}
	p.Expect("INDEX")
	p.IfExists()
	key.Name = p.Name()
	p.Expect("ON")
	table := p.TableName()
	p.keyColumns(&key)
	return &Alteration{Table: table, Keys: []Key{key}}
}

func (p *Parser) nextID() int64 {
	p.Accept("=")
	id, err := strconv.ParseInt(string(p.Token.Text), 10, 64)
	if err != nil {
		p.Unexpected("a whole number")
	}
	p.Advance()
	return id
}

// definition reads one column, key or constraint. Foreign keys and checks hold no data, and are dropped.
func (p *Parser) definition(columns *[]Column, keys *[]Key) {
	if len(*columns)+len(*keys) >= maxDefinitions {
		p.Fail(fmt.Errorf("the table has more than the limit of %d columns and keys", maxDefinitions))
	}
	var key Key
	if p.Accept("CONSTRAINT") && !p.Token.Is("PRIMARY") && !p.Token.Is("UNIQUE") && !p.Token.Is("FOREIGN") && !p.Token.Is("CHECK") {
		key.Name = p.Name()
	}
	switch {
	case p.Accept("FOREIGN", "CHECK", "FULLTEXT", "SPATIAL"):
		p.skipDefinition()
		return
	case p.Accept("PRIMARY"):
		key.Primary, key.Unique = true, true
	case p.Accept("UNIQUE"):
		key.Unique = true
	case !p.Token.Is("KEY") && !p.Token.Is("INDEX"):
		*columns = append(*columns, p.column(keys))
		return
	}
	p.Accept("KEY", "INDEX")
	p.IfExists()
	if !p.Token.Is("(") && !p.Token.Is("USING") {
		key.Name = p.Name()
	}
	p.keyColumns(&key)
	*keys = append(*keys, key)
}

func (p *Parser) keyColumns(key *Key) {
	if p.Accept("USING") {
		p.Name()
	}
	p.Expect("(")
	for more := true; more; more = p.Accept(",") {
		key.Columns = append(key.Columns, p.Name())
		key.Lengths = append(key.Lengths, p.arguments())
		p.Accept("ASC", "DESC")
	}
	p.Expect(")")
	p.skipDefinition()
}

func (p *Parser) atDefinitionEnd() bool { return p.AtEnd() || p.Token.Is(",") || p.Token.Is(")") }

func (p *Parser) skipDefinition() {
	for !p.atDefinitionEnd() {
		p.group()
	}
}

// arguments reads the parenthesised part of a type, if there is one.
func (p *Parser) arguments() string {
	if !p.Token.Is("(") {
		return ""
	}
	return Join(p.group(), MySQL)
}

// column reads a column's definition. A key declared within it is added to keys.
func (p *Parser) column(keys *[]Key) Column {
	c := Column{Name: p.Name(), Type: strings.ToLower(string(p.Token.Text))}
	var known bool
	if c.Class, known = classOf(c.Type); !known {
		p.Unexpected("a supported type for column " + c.Name)
	}
	p.Advance()
	p.Accept("PRECISION")
	c.Type += p.arguments()
	ownKey := Key{Unique: true, Columns: []string{c.Name}, Lengths: []string{""}}
	for !p.atDefinitionEnd() {
		switch {
		case p.Accept("UNSIGNED"):
			c.Type += " unsigned"
		case p.Accept("NOT"):
			p.Expect("NULL")
			c.NotNull = true
		case p.Accept("DEFAULT"):
			if c.Computed = p.skipExpression(); !c.Computed {
				c.Default = p.defaultValue()
			}
		case p.Accept("AS"):
			c.Computed = p.skipExpression()
		case p.Accept("AUTO_INCREMENT"):
			c.AutoIncrement = true
		case p.Accept("COLLATE"):
			c.Collation = p.Name()
		case p.Accept("BINARY"):
			c.Collation = "binary"
		case p.Accept("ON"):
			p.Expect("UPDATE")
			c.StampOnUpdate = p.defaultValue().Is(currentTimestamp)
		case p.Token.Is("PRIMARY"), p.Token.Is("UNIQUE"):
			ownKey.Primary = p.Token.Is("PRIMARY")
			p.Advance()
			p.Accept("KEY")
			*keys = append(*keys, ownKey)
		case p.Accept("CHARACTER"):
			p.Expect("SET")
			p.Name()
		case p.Accept("COMMENT", "CHARSET", "AFTER"): // a new column goes last; they are read by name
			p.Name()
		case p.Accept("CHECK"):
			p.group()
		case p.Accept("NULL", "SIGNED", "ZEROFILL", "FIRST", "GENERATED", "ALWAYS", "VIRTUAL", "STORED", "PERSISTENT", "INVISIBLE", "VISIBLE"):
		default:
			p.Unexpected("a supported attribute of column " + c.Name)
		}
	}
	return c
}

const currentTimestamp = "CURRENT_TIMESTAMP"

// skipExpression passes something in parentheses, or a call other than of the clock, if one is next.
func (p *Parser) skipExpression() bool {
	constant := []string{currentTimestamp, "NOW", "NULL", "TRUE", "FALSE", "b", "N"}
	if p.Token.Kind == Word && p.Token.Text[0] != '_' && !slices.ContainsFunc(constant, p.Token.Is) {
		if p.Advance(); !p.Token.Is("(") {
			p.Unexpected("a constant or a call after DEFAULT")
		}
	}
	return p.arguments() != ""
}

func (p *Parser) defaultValue() *Token {
	if p.Accept(currentTimestamp, "NOW") {
		p.arguments()
		return &Token{Kind: Word, Text: []byte(currentTimestamp)}
	}
	var value Token
	p.Literal(&value)
	return &value
}
