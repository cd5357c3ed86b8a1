package sqltext

import (
	"bytes"
	"fmt"
)

// maxStatementTokens bounds a statement that is held in memory whole. Rows are streamed instead.
const maxStatementTokens = 1 << 20

// Parser walks a Scanner's tokens with one of look-ahead. Its first error sticks, and from then on
// the current token is EOF, so that loops end and callers check Err once.
type Parser struct {
	// Token is the current token. Its Text is valid until the parser moves.
	Token Token

	scanner   *Scanner
	err       error
	recording bool
	recorded  []Token
}

// NewParser returns a parser that stands before the scanner's first statement.
func NewParser(s *Scanner) *Parser {
	return &Parser{scanner: s, Token: Token{Kind: End}}
}

// NextStatement moves from the end of a statement to the start of the next, if there is one.
func (p *Parser) NextStatement() bool {
	if !p.AtEnd() {
		p.Unexpected("the end of the statement")
	}
	p.recording, p.recorded = false, nil
	for p.Token.Kind == End {
		p.Advance()
	}
	return p.Token.Kind != EOF
}

// AtEnd reports whether the statement has no more tokens.
func (p *Parser) AtEnd() bool { return p.Token.Kind == End || p.Token.Kind == EOF }

// Err returns the first error.
func (p *Parser) Err() error { return p.err }

// Fail records err, unless it is nil or there is an error already.
func (p *Parser) Fail(err error) {
	if err != nil && p.err == nil {
		p.err, p.Token = err, Token{}
	}
}

// Unexpected fails because the current token is not what was wanted.
func (p *Parser) Unexpected(wanted string) {
	if p.Token.Kind == EOF {
		p.Fail(fmt.Errorf("expected %s, but the file ends: it is cut short", wanted))
	}
	p.Fail(fmt.Errorf("expected %s, found %s", wanted, p.Token))
}

// Advance moves to the next token.
func (p *Parser) Advance() {
	if p.recording {
		p.recorded = append(p.recorded, p.Token.clone())
		if len(p.recorded) > maxStatementTokens {
			p.Fail(fmt.Errorf("the statement is longer than the limit of %d tokens", maxStatementTokens))
		}
	}
	if p.err != nil {
		return
	}
	if p.Token = p.scanner.Next(); p.Token.Kind == EOF {
		p.Fail(p.scanner.Err())
	}
}

// Record keeps the statement's tokens from the current one on, for Recorded.
func (p *Parser) Record() { p.recording, p.recorded = true, nil }

// Recorded returns the tokens passed since Record.
func (p *Parser) Recorded() []Token { return p.recorded }

// SkipRest moves to the end of the statement.
func (p *Parser) SkipRest() {
	for !p.AtEnd() {
		p.Advance()
	}
}

// Accept passes the current token if it is one of the given keywords or symbols.
func (p *Parser) Accept(choices ...string) bool {
	for _, choice := range choices {
		if p.Token.Is(choice) {
			p.Advance()
			return true
		}
	}
	return false
}

// Expect passes the given keywords or symbols in turn, or fails.
func (p *Parser) Expect(sequence ...string) {
	for _, text := range sequence {
		if !p.Accept(text) {
			p.Unexpected(`"` + text + `"`)
		}
	}
}

// Name reads a name. One in string quotes is taken too, as ANSI mode writes it.
func (p *Parser) Name() string {
	if kind := p.Token.Kind; kind != Word && kind != Name && kind != String {
		p.Unexpected("a name")
	}
	name := string(p.Token.Text)
	p.Advance()
	return name
}

// TableName reads a table's name and drops the database's, if that comes before it.
func (p *Parser) TableName() string {
	name := p.Name()
	if p.Accept(".") {
		return p.Name()
	}
	return name
}

// IfExists passes IF EXISTS or IF NOT EXISTS, and reports whether either was there.
func (p *Parser) IfExists() bool {
	if !p.Accept("IF") {
		return false
	}
	p.Accept("NOT")
	p.Expect("EXISTS")
	return true
}

// group reads from an opening parenthesis to its match, and returns the tokens with both.
func (p *Parser) group() []Token {
	var tokens []Token
	for depth := 0; len(tokens) == 0 || depth > 0; p.Advance() {
		switch {
		case p.AtEnd(), len(tokens) > maxStatementTokens:
			p.Unexpected(`")"`)
			return nil
		case p.Token.Is("("):
			depth++
		case p.Token.Is(")"):
			depth--
		}
		tokens = append(tokens, p.Token.clone())
	}
	return tokens
}

func (t Token) clone() Token {
	t.Text = bytes.Clone(t.Text)
	return t
}
