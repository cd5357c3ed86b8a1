package sqltext

import "strconv"

// Literal reads a constant into value, reusing its Text: a Number, which here may have a sign, a
// String, a Blob, or the Word NULL.
func (p *Parser) Literal(value *Token) {
	value.Text = value.Text[:0]
	switch p.Token.Kind {
	case Symbol:
		if p.Token.Is("-") {
			value.Text = append(value.Text, '-')
		}
		if !p.Accept("-", "+") || p.Token.Kind != Number {
			p.Unexpected("a value")
		}
	case Word:
		if p.wordLiteral(value) {
			return
		}
	case EOF, End, Name:
		p.Unexpected("a value")
	}
	value.Kind, value.Text = p.Token.Kind, append(value.Text, p.Token.Text...)
	p.Advance()
}

// wordLiteral reads a constant that begins with a word. It returns false if the word only named
// the character set of the literal that is now the current token.
func (p *Parser) wordLiteral(value *Token) bool {
	switch {
	case p.Accept("NULL"):
		value.Kind, value.Text = Word, append(value.Text, "NULL"...)
	case p.Accept("TRUE"):
		value.Kind, value.Text = Number, append(value.Text, '1')
	case p.Accept("FALSE"):
		value.Kind, value.Text = Number, append(value.Text, '0')
	case p.Accept("b"):
		bits, err := strconv.ParseUint(string(p.Token.Text), 2, 64)
		if err != nil {
			p.Unexpected("binary digits")
		}
		value.Kind, value.Text = Number, strconv.AppendUint(value.Text, bits, 10)
		p.Advance()
	case p.Accept("_binary", "_utf8", "_utf8mb3", "_utf8mb4", "N"):
		if p.Token.Kind != String && p.Token.Kind != Blob {
			p.Unexpected("a quoted value")
		}
		return false
	default:
		p.Unexpected("a constant value (functions and variables are not supported)")
	}
	return true
}
