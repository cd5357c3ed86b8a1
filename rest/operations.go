package rest

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/castellan-server/castellan/admin/command"
)

func (*Server) health(c *call) error { return c.JSON(http.StatusOK, map[string]string{"status": "ok"}) }

func (s *Server) readiness(c *call) error {
	if !s.config.Ready() {
		return command.Fail(command.Unavailable, "The server is starting or stopping.")
	}
	return s.health(c)
}

// metrics needs a token, of any scopes, except from loopback.
func (s *Server) metrics(ec echo.Context) error {
	scrape := echo.WrapHandler(s.config.Metrics)
	if s.newCall(ec).origin.Local() {
		return scrape(ec)
	}
	return s.private(func(c *call) error {
		if _, err := s.admit(c); err != nil {
			return err
		}
		return scrape(c)
	})(ec)
}
