// Package resttest is a client of the REST API that fails its test on any reply that does not fit the
// server's published document. Only tests import it.
//
// A Client is never changed, so any goroutine may use it.
package resttest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/openapi"
)

// patience bounds each request. It is reached only when a test is failing.
const patience = 2 * time.Minute

// Client calls one server, with one set of headers.
type Client struct {
	URL string

	tb       testing.TB
	http     *http.Client
	contract *contract
	header   http.Header
}

// New returns a client without a token, for a server that has these commands.
func New(tb testing.TB, url string, commands []*command.Command) *Client {
	tb.Helper()
	c := &Client{URL: url, tb: tb, http: &http.Client{Transport: new(http.Transport), Timeout: patience}, header: http.Header{}}
	tb.Cleanup(c.http.CloseIdleConnections)
	var err error
	c.contract, err = fetchContract(c.http, url, commands)
	c.must(err)
	return c
}

func (c *Client) must(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(err)
	}
}

// Document returns the server's published document.
func (c *Client) Document() *openapi3.T { return c.contract.T }

// With returns a client that also sends a header.
func (c *Client) With(name, value string) *Client {
	other := *c
	other.header = c.header.Clone()
	other.header.Set(name, value)
	return &other
}

// WithKey returns a client that sends an Idempotency-Key.
func (c *Client) WithKey(key string) *Client { return c.With("Idempotency-Key", key) }

// WithToken returns a client that sends an access token or an API key.
func (c *Client) WithToken(token string) *Client { return c.With("Authorization", "Bearer "+token) }

// TryLogin sends a name and a password.
func (c *Client) TryLogin(name, password string) Reply {
	c.tb.Helper()
	return c.Post("/api/v1/auth/login", command.Args{"username": name, "password": password})
}

// Login returns a client that is logged in.
func (c *Client) Login(name, password string) *Client {
	c.tb.Helper()
	return c.WithToken(c.TryLogin(name, password).Expect(http.StatusOK).Field("access_token"))
}

// Try sends a command line.
func (c *Client) Try(line string) Reply {
	c.tb.Helper()
	return c.Post(openapi.CommandsPath, command.Args{"command": line})
}

// Run is Try for a command that must succeed. It returns the text of the reply.
func (c *Client) Run(line string) string {
	c.tb.Helper()
	return c.Try(line).Expect(http.StatusOK).Field("text")
}

// Call sends named arguments to a command's own route.
func (c *Client) Call(path string, args command.Args) Reply {
	c.tb.Helper()
	return c.Post(openapi.CommandsPath+"/"+strings.ReplaceAll(path, " ", "/"), args)
}

// Get reads a route.
func (c *Client) Get(route string) Reply {
	c.tb.Helper()
	return c.Send(http.MethodGet, route, nil)
}

// Post is Send for a POST.
func (c *Client) Post(route string, body any) Reply {
	c.tb.Helper()
	return c.Send(http.MethodPost, route, body)
}

// Send makes any request. A body that is a string goes as it is, and any other as JSON.
func (c *Client) Send(method, route string, body any) Reply {
	c.tb.Helper()
	text, raw := body.(string)
	if !raw && body != nil {
		encoded, err := json.Marshal(body)
		c.must(err)
		text = string(encoded)
	}
	request, err := http.NewRequestWithContext(c.tb.Context(), method, c.URL+route, strings.NewReader(text))
	c.must(err)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.Do(request)
	c.must(err)
	defer response.Body.Close()
	received, err := io.ReadAll(response.Body)
	c.must(err)
	return Reply{response.StatusCode, response.Header, received, c.tb, method + " " + route}
}

// Do sends a request with the client's headers, and checks the reply. A generated client can go through it.
func (c *Client) Do(request *http.Request) (*http.Response, error) {
	c.tb.Helper()
	for name, values := range c.header {
		request.Header[name] = values
	}
	response, err := c.http.Do(request)
	if err != nil || response.Header.Get("Content-Type") == "text/event-stream" {
		return response, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if misfit := c.contract.check(c.tb.Context(), request, response, body); misfit != nil {
		c.tb.Errorf("%s %s: the reply %d %.500s does not fit the document: %.1000v", request.Method, request.URL.Path, response.StatusCode, body, misfit)
	}
	checked := *response
	checked.Body = io.NopCloser(bytes.NewReader(body))
	return &checked, err
}
