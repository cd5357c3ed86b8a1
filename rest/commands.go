package rest

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/openapi"
)

// commandReply is the answer of the routes under openapi.CommandsPath.
type commandReply struct {
	Text    string `json:"text"`
	Data    any    `json:"data"`
	AuditID int64  `json:"audit_id"`
}

// commandEntry is a command as the list shows it.
type commandEntry struct {
	Path       string          `json:"path"`
	Level      account.Level   `json:"level"`
	Summary    string          `json:"summary"`
	Usage      string          `json:"usage"`
	Example    string          `json:"example"`
	Changes    bool            `json:"changes"`
	Parameters []command.Param `json:"parameters"`
}

func (s *Server) listCommands(c *call) error {
	rights, err := s.admit(c)
	if err != nil {
		return err
	}
	entries := []commandEntry{}
	for _, cmd := range rights.Commands() {
		entries = append(entries, commandEntry{cmd.Path, rights.LevelOf(cmd), cmd.Summary, cmd.Usage(), cmd.Example, cmd.Changes(), cmd.Params})
	}
	return c.JSON(http.StatusOK, map[string]any{"commands": entries})
}

func (s *Server) runLine(c *call) error {
	return s.runCommand(c, func(body object) command.Request { return command.Request{Line: body.text("command")} })
}

func (s *Server) runNamed(c *call) error {
	path := strings.ReplaceAll(pathParam(c, "*"), "/", " ")
	if path == "" {
		return command.Fail(command.Unknown, "Send a line to %s without the last slash, or put a command's words after it.", openapi.CommandsPath)
	}
	return s.runCommand(c, func(body object) command.Request { return command.Request{Path: path, Args: command.Args(body)} })
}

func (s *Server) runCommand(c *call, requestOf func(object) command.Request) error {
	query, body, err := s.readPost(c)
	if err != nil {
		return err
	}
	reply, err := s.dispatch(c, requestOf(body), query)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, commandReply{reply.Text, reply.Data, reply.AuditID})
}

func (s *Server) readPost(c *call) (url.Values, object, error) {
	query, err := readQuery(c, queryDryRun)
	if err != nil {
		return nil, nil, err
	}
	body, err := s.readBody(c)
	return query, body, err
}

func (s *Server) runResource(c *call, resource openapi.Resource) error {
	query, args, err := s.readResource(c, resource)
	if err != nil {
		return err
	}
	reply, err := s.dispatch(c, command.Request{Path: resource.Command, Args: command.Args(args)}, query)
	if err != nil {
		return err
	}
	if _, dry := reply.Data.(command.DryRun); dry {
		return c.JSON(http.StatusOK, reply.Data)
	}
	if resource.Status == http.StatusNoContent {
		return c.NoContent(resource.Status)
	}
	return c.JSON(resource.Status, reply.Data)
}

// readResource gathers a resource's arguments from its path, and from its body or else its query.
func (s *Server) readResource(c *call, resource openapi.Resource) (query url.Values, args object, err error) {
	if resource.TakesBody() {
		query, args, err = s.readPost(c)
	} else {
		args = object{}
		query, err = parseQuery(c)
	}
	if err != nil {
		return nil, nil, err
	}
	for name, values := range query {
		switch {
		case name == queryDryRun:
		case len(values) == 1:
			args[name] = values[0]
		default:
			args[name] = values
		}
	}
	for _, name := range c.ParamNames() {
		if args[name] != nil {
			return nil, nil, badRequest("The argument %s is in the path; leave it out of the body and the query.", name)
		}
		args[name] = pathParam(c, name)
	}
	return query, args, nil
}

// dispatch completes a request with its caller and its headers, and runs it.
func (s *Server) dispatch(c *call, request command.Request, query url.Values) (reply command.Reply, err error) {
	if request.DryRun, err = wantsDryRun(query); err != nil {
		return reply, err
	}
	header := c.Request().Header
	request.Door, request.Caller, request.Address = command.REST, c.bearer.Caller, c.origin.Address
	request.OnBehalfOf, request.IdempotencyKey = header.Get(headerOnBehalfOf), header.Get(headerIdempotencyKey)
	reply = s.config.Dispatcher.Dispatch(c.ctx, request)
	c.Response().Header().Set(headerAuditID, strconv.FormatInt(reply.AuditID, 10))
	if reply.Repeated {
		c.Response().Header().Set(headerReplayed, "true")
	}
	if reply.Failure != nil {
		p := problemOf(reply.Failure)
		p.AuditID = reply.AuditID
		return reply, p
	}
	return reply, nil
}
