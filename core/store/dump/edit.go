package dump

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// edit applies an UPDATE, DELETE or TRUNCATE from the table's name on. Such statements come from
// HeidiSQL, which empties each table first, and from owners' own corrections kept beside a dump.
func (l *loader) edit(ctx context.Context, c *cursor, verb string) error {
	name := c.TableName()
	c.Record()
	c.SkipRest()
	if c.Err() != nil || l.plan.ignores(name) {
		return nil
	}
	t, err := l.target(ctx, c, name)
	if err != nil {
		return err
	}
	clauses := c.Recorded()
	for i, token := range clauses {
		doubled := i > 0 && (token.Is("|") || token.Is("&")) && clauses[i-1].Is(string(token.Text))
		isCall := i > 0 && token.Is("(") && clauses[i-1].Kind == sqltext.Word && !isPortableWord(clauses[i-1])
		if doubled || isCall || !isPortable(token, t.Table) {
			return fmt.Errorf("%s can't be imported with %s in it: only columns of %s, constants and comparisons can", verb, token, t.Name)
		}
	}
	return l.stage.exec(ctx, verb+" "+t.sql()+" "+sqltext.Join(clauses, l.stage.dialect))
}

// isPortable reports whether a token means the same to both engines, and reaches no other table.
func isPortable(token sqltext.Token, t *sqltext.Table) bool {
	switch token.Kind {
	case sqltext.Symbol:
		return bytes.ContainsAny(token.Text, "=<>!,()+-*&|~")
	case sqltext.Word, sqltext.Name:
		return isPortableWord(token) || t.Column(string(token.Text)) >= 0
	}
	return token.Kind != sqltext.Blob
}

func isPortableWord(token sqltext.Token) bool {
	return slices.ContainsFunc([]string{"SET", "WHERE", "AND", "OR", "NOT", "IN", "BETWEEN", "IS", "NULL"}, token.Is)
}
