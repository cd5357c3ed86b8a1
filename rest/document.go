package rest

import (
	"net/http"
	"slices"
	"sync"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/openapi"
)

// document is the contract, made when it is first asked for and again when the commands have changed.
type document struct {
	mu       sync.Mutex
	commands []*command.Command
	text     []byte
}

func (d *document) get(registry *command.Registry) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if commands := registry.All(); d.text == nil || !slices.Equal(commands, d.commands) {
		text, err := openapi.Document(registry)
		if err != nil {
			return nil, err
		}
		d.commands, d.text = commands, text
	}
	return d.text, nil
}

func (s *Server) sendDocument(c *call) error {
	text, err := s.document.get(s.config.Dispatcher.Registry())
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "application/yaml", text)
}
