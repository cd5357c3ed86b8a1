package rest

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/labstack/echo/v4"
	swaggerui "github.com/swaggo/files/v2"
)

// explorerPolicy lets the page, into which people paste tokens, talk to this server alone.
const explorerPolicy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"

//go:embed explorer
var explorerFiles embed.FS

// addExplorer serves Swagger UI from the program itself, so that it works offline.
func (s *Server) addExplorer() {
	serve := func(route string, files fs.FS, name string) {
		s.router.GET(route, s.public(func(c *call) error {
			c.Response().Header().Set(echo.HeaderContentSecurityPolicy, explorerPolicy)
			return echo.StaticFileHandler(name, files)(c)
		}))
	}
	serve("/docs", explorerFiles, "explorer/index.html")
	serve("/docs/start.js", explorerFiles, "explorer/start.js")
	for _, name := range []string{"swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png"} {
		serve("/docs/"+name, swaggerui.FS, name)
	}
	s.router.GET("/docs/", func(c echo.Context) error { return c.Redirect(http.StatusFound, "../docs") })
}
