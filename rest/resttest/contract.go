package resttest

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/castellan-server/castellan/admin/command"
)

// contract is a published document that has been found valid.
type contract struct {
	*openapi3.T
	router routers.Router
}

// contracts keeps each by the commands that it is for. Making and checking one takes longer than starting
// a server, and servers with the same commands publish the same one.
var contracts sync.Map

func fetchContract(client *http.Client, url string, commands []*command.Command) (*contract, error) {
	var paths strings.Builder
	for _, c := range commands {
		paths.WriteString(c.Path + ",")
	}
	fetch, _ := contracts.LoadOrStore(paths.String(), sync.OnceValues(func() (*contract, error) {
		response, err := client.Get(url + "/openapi.yaml")
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		document, err := openapi3.NewLoader().LoadFromIoReader(response.Body)
		if err != nil {
			return nil, err
		}
		document.Servers = nil // the router would want the host to match
		router, err := legacy.NewRouter(document)
		return &contract{document, router}, err
	}))
	return fetch.(func() (*contract, error))()
}

// check returns what is wrong with a reply. To a route that the document lacks, it must be a problem.
func (c *contract) check(ctx context.Context, request *http.Request, response *http.Response, body []byte) error {
	if request.Method == http.MethodOptions { // a browser's question, which has no body
		return nil
	}
	escaped := request.Clone(ctx)
	escaped.URL.Path = request.URL.EscapedPath() // or the router would split an argument at its slash
	route, _, err := c.router.FindRoute(escaped)
	if err != nil {
		if response.StatusCode < http.StatusBadRequest {
			return err
		}
		problem := openapi3.WithName("default", c.Components.Responses["Failure"].Value)
		route = &routers.Route{Spec: c.T, Operation: &openapi3.Operation{Responses: openapi3.NewResponses(problem)}}
	}
	return openapi3filter.ValidateResponse(ctx, &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(bytes.NewReader(body)),
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
}
