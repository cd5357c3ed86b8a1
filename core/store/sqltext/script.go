package sqltext

import (
	"fmt"
	"io"
)

// Statement is one statement of a script. At most one of Table and Alteration is set.
type Statement struct {
	Line       int
	Tokens     []Token
	Table      *Table      // for CREATE TABLE
	Alteration *Alteration // for ALTER TABLE and CREATE INDEX
}

// ReadScript reads a whole script, such as a migration. Errors begin with name and the line.
func ReadScript(name string, r io.Reader) ([]Statement, error) {
	scanner := NewScanner(r)
	p := NewParser(scanner)
	var script []Statement
	for p.NextStatement() {
		s := Statement{Line: scanner.Line()}
		p.Record()
		switch {
		case p.Accept("ALTER"):
			p.Expect("TABLE")
			s.Alteration = p.Alteration()
		case !p.Accept("CREATE"):
			p.SkipRest()
		case p.Accept("TABLE"):
			p.IfExists()
			s.Table = p.Table()
		default:
			s.Alteration = p.Index()
		}
		s.Tokens = p.Recorded()
		script = append(script, s)
	}
	if err := p.Err(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, scanner.Line(), err)
	}
	return script, nil
}
