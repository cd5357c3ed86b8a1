package rest

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/core/account"
)

// call is one request, with whom it is from.
type call struct {
	echo.Context
	// ctx outlasts the client's sending half, which scripts close although they want the reply.
	ctx    context.Context
	origin listen.Origin
	bearer token.Bearer // zero on a public route
}

func (s *Server) newCall(c echo.Context) *call {
	return &call{Context: c, ctx: context.WithoutCancel(c.Request().Context()), origin: listen.OriginOf(c.Request(), s.config.Proxies)}
}

// public is a route that needs no token.
func (s *Server) public(handle func(*call) error) echo.HandlerFunc {
	return func(ec echo.Context) error {
		c := s.newCall(ec)
		if err := s.limiter.takeStranger(c.origin); err != nil {
			return err
		}
		return handle(c)
	}
}

// private is a route that needs a token. The handler must then dispatch a command or call admit, since a
// token does not say whether its account is still let in.
func (s *Server) private(handle func(*call) error) echo.HandlerFunc {
	return func(ec echo.Context) error {
		c := s.newCall(ec)
		var failure *command.Failure
		if c.bearer, failure = s.verify(c); failure != nil {
			if err := s.limiter.takeStranger(c.origin); err != nil {
				return err
			}
			return s.refuse(c, failure)
		}
		listen.Admit(c.Request())
		if err := s.limiter.take(c.origin, c.bearer.ID); err != nil {
			return err
		}
		err := handle(c)
		if bad, ok := errors.AsType[*problem](err); ok && bad.malformed { // it never reached the dispatcher
			s.config.Dispatcher.Refuse(command.REST, c.bearer.Caller.Name, c.origin.Address, audit.Failed, "a malformed request to "+c.Path())
		}
		return err
	}
}

func (s *Server) verify(c *call) (token.Bearer, *command.Failure) {
	scheme, text, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if text = strings.TrimSpace(text); !strings.EqualFold(scheme, "Bearer") || text == "" {
		return token.Bearer{}, command.Fail(command.Unauthenticated, "No token was sent; get one from POST /api/v1/auth/login, and send it as `Authorization: Bearer TOKEN`.")
	}
	return s.config.Tokens.Verify(c.ctx, text, c.origin.Address)
}

// admit applies the gate, for a route that runs no command.
func (s *Server) admit(c *call) (command.Rights, error) {
	rights, failure := s.config.Dispatcher.Admit(c.ctx, command.REST, c.bearer.Caller)
	if failure != nil {
		return rights, s.refuse(c, failure)
	}
	return rights, nil
}

// refuse audits a failure that did not come from a dispatch, and returns it.
func (s *Server) refuse(c *call, failure *command.Failure) error {
	s.config.Tokens.Refuse(command.REST, c.bearer.Caller.Name, c.origin.Address, failure)
	return failure
}

func (s *Server) login(c *call) error {
	body, err := s.readBody(c)
	if err != nil {
		return err
	}
	pair, failure := s.config.Tokens.Login(c.ctx, account.Attempt{
		Name: account.Name(body.text("username")), Password: body.text("password"), Code: body.text("code"),
		From: c.origin.Address, Forwarded: c.origin.Forwarded,
	})
	if failure != nil {
		return failure
	}
	return c.JSON(http.StatusOK, pair)
}

func (s *Server) refresh(c *call) error {
	body, err := s.readBody(c)
	if err != nil {
		return err
	}
	pair, failure := s.config.Tokens.Refresh(c.ctx, body.text("refresh_token"), c.origin.Address)
	if failure != nil {
		return failure
	}
	return c.JSON(http.StatusOK, pair)
}

// logout does not ask the gate, since whoever has lost their level should still be able to leave.
func (s *Server) logout(c *call) error {
	if _, err := readQuery(c); err != nil {
		return err
	}
	if failure := s.config.Tokens.Logout(c.ctx, c.bearer); failure != nil {
		return failure
	}
	return c.NoContent(http.StatusNoContent)
}
