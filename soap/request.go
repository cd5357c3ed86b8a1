package soap

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/castellan-server/castellan/admin/listen"
)

// The limits on a request.
const (
	maxBody  = 1 << 20
	maxDepth = 32
)

// The depths of a call's elements.
const (
	atEnvelope = iota + 1
	atBody
	atOperation
	atParameter
)

// call is an executeCommand request.
type call struct {
	dialect
	line string
}

// badRequest is why a body is not a call.
type badRequest struct {
	status int
	cause  string
	detail string // may quote the body, and so a password: for the caller alone
}

var errTooLarge = badRequest{status: http.StatusRequestEntityTooLarge, cause: "The request is larger than 1 MiB."}

func malformed(format string, args ...any) *badRequest {
	return &badRequest{status: http.StatusBadRequest, cause: fmt.Sprintf(format, args...)}
}

// readCall reads a whole body. If that is no call, the dialect is as much of it as was seen.
func readCall(body io.Reader) (call, *badRequest) {
	text, err := io.ReadAll(io.LimitReader(body, maxBody+1))
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return call{}, &badRequest{status: http.StatusRequestTimeout, cause: fmt.Sprintf("The request did not arrive within %s.", listen.RequestTimeout)}
	case err != nil:
		return call{}, malformed("The request's body was cut short, or its chunks are malformed.")
	case len(text) > maxBody:
		return call{}, new(errTooLarge)
	}
	var p parser
	bad := p.parse(text)
	return call{p.dialect, p.line.String()}, bad
}

// parser finds the command in an envelope. It goes by local names, since clients disagree about
// namespaces and some use prefixes that they never declare.
type parser struct {
	dialect
	line                                  strings.Builder
	depth                                 int
	inBody, hasOperation, hasLine, inLine bool
}

// parse reads to the end, so that a document that was cut short runs nothing.
func (p *parser) parse(text []byte) *badRequest {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = decodeCharset
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return p.finish()
		}
		if err != nil {
			bad := malformed("The request is not well-formed XML; in a command, write & as &amp; and < as &lt;.")
			bad.detail = fmt.Sprintf("(%.200s)", err)
			return bad
		}
		switch token := token.(type) {
		case xml.Directive:
			return malformed("A SOAP message may not hold a DTD.")
		case xml.StartElement:
			if bad := p.open(token.Name); bad != nil {
				return bad
			}
		case xml.EndElement:
			p.depth, p.inLine = p.depth-1, false
		case xml.CharData:
			if p.inLine {
				p.line.Write(token)
			}
		}
	}
}

func (p *parser) open(name xml.Name) *badRequest {
	p.depth++
	switch {
	case p.depth > maxDepth:
		return malformed("The request's elements are nested more than %d deep.", maxDepth)
	case p.inLine:
		return malformed("The command holds an element; write < as &lt;.")
	case p.depth == atEnvelope:
		if name.Local != "Envelope" {
			return malformed("The request starts with the element %.40q, not with a SOAP Envelope.", name.Local)
		}
		p.soap12 = name.Space == envelope12
	case p.depth == atBody:
		p.inBody = name.Local == "Body"
	case p.inBody && p.depth == atOperation:
		if name.Local != "executeCommand" {
			return malformed("There is no operation %.40q; the only one is executeCommand.", name.Local)
		}
		p.hasOperation = true
		if strings.Contains(name.Space, ":") { // anything else is an undeclared prefix
			p.namespace = name.Space
		}
	case p.inBody && p.depth == atParameter && (name.Local == "command" || name.Local == "param0"): // PHP's name for a bare argument
		if p.hasLine {
			return malformed("The request holds two commands; send each in a call of its own.")
		}
		p.hasLine, p.inLine = true, true
	}
	return nil
}

func (p *parser) finish() *badRequest {
	switch {
	case !p.hasOperation:
		return malformed("The request has no executeCommand in a SOAP Body; GET /?wsdl describes a call.")
	case !p.hasLine:
		return malformed("executeCommand lacks its parameter, command.")
	}
	return nil
}

func decodeCharset(label string, input io.Reader) (io.Reader, error) {
	// A declaration that could be read byte by byte is not in UTF-16, though .NET's StringWriter says so.
	if strings.EqualFold(label, "utf-16") {
		return input, nil
	}
	return charset.NewReaderLabel(label, input)
}
