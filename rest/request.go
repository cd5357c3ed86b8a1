package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"github.com/castellan-server/castellan/admin/command"
)

const (
	// maxBody is the most that a request may send, in bytes.
	maxBody = 256 << 10

	queryDryRun   = "dry_run"
	byteOrderMark = "\uFEFF"
)

// object is a request's JSON.
type object map[string]any

func (o object) text(name string) string {
	text, _ := o[name].(string)
	return text
}

// readBody reads a JSON object, whatever the Content-Type claims, and takes none for an empty one. If
// openapi.yaml gives the route a schema, the body must fit it. Any other body is a command's arguments,
// which the dispatcher checks against the declaration that their schema is made from.
func (s *Server) readBody(c *call) (object, error) {
	request := c.Request()
	tooLarge := malformed(http.StatusRequestEntityTooLarge, codeTooLarge, "The body has more than %d bytes.", maxBody)
	if request.ContentLength > maxBody {
		return nil, tooLarge
	}
	text, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, request.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, badRequest("The body did not arrive whole: %v.", err)
	}
	body, err := decodeObject(bytes.TrimSpace(bytes.TrimPrefix(text, []byte(byteOrderMark))))
	if err != nil {
		return nil, err
	}
	if item := s.contract.Paths.Value(c.Path()); item != nil {
		schema := item.GetOperation(request.Method).RequestBody.Value.Content.Get(echo.MIMEApplicationJSON).Schema.Value
		if misfit, ok := errors.AsType[*openapi3.SchemaError](schema.VisitJSON(map[string]any(body))); ok {
			return nil, misfitProblem(misfit)
		}
	}
	return body, nil
}

func decodeObject(text []byte) (object, error) {
	body := object{}
	if len(text) == 0 {
		return body, nil
	}
	if !utf8.Valid(text) { // encoding/json would silently change it
		return nil, badRequest("The body is not UTF-8.")
	}
	if text[0] != '{' {
		return nil, badRequest(`The body must be a JSON object, such as {"command": "server info"}.`)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // a float would round an id of 64 bits
	if err := decoder.Decode(&body); err != nil {
		return nil, badRequest("The body is not JSON: %v.", err)
	}
	if decoder.InputOffset() != int64(len(text)) {
		return nil, badRequest("The body goes on after its JSON object.")
	}
	return body, nil
}

// misfitProblem words a schema's complaint without the value, which may be a password.
func misfitProblem(misfit *openapi3.SchemaError) *problem {
	path := misfit.JSONPointer()
	p := malformed(http.StatusUnprocessableEntity, string(command.BadArgument),
		"%s: %.200s.", strings.Join(append([]string{"The body"}, path...), " at "), misfit.Reason)
	if len(path) > 0 {
		p.Argument = path[0]
	}
	return p
}

// parseQuery refuses a query that net/http would read only in part.
func parseQuery(c *call) (url.Values, error) {
	query, err := url.ParseQuery(c.QueryString())
	if err != nil {
		return nil, badRequest("The query can't be read: %v.", err)
	}
	return query, nil
}

// readQuery refuses any parameter but the known ones, so that a misspelt dry_run is not a real run.
func readQuery(c *call, known ...string) (url.Values, error) {
	query, err := parseQuery(c)
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) {
			return nil, badRequest("This route has no query parameter %.48q; it takes %q.", name, known)
		}
	}
	return query, err
}

// wantsDryRun reads dry_run. Without a value, it is on.
func wantsDryRun(query url.Values) (dry bool, err error) {
	for _, text := range query[queryDryRun] {
		on, err := strconv.ParseBool(text)
		if err != nil && text != "" {
			return false, badRequest("%s must be 1 or 0, not %.48q.", queryDryRun, text)
		}
		dry = dry || on || text == ""
	}
	return dry, nil
}

// pathParam returns a part of the path as text. Echo leaves it escaped if the client's escaping is not Go's own.
func pathParam(c *call, name string) string {
	if text, err := url.PathUnescape(c.Param(name)); err == nil && c.Request().URL.RawPath != "" {
		return text
	}
	return c.Param(name)
}
