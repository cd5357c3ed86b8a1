package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/clock"
)

const (
	// recheckInterval is how often a quiet stream's token is checked. It is also checked before each delivery.
	recheckInterval = time.Second
	// heartbeatInterval is the longest silence, well within what proxies allow.
	heartbeatInterval = 15 * time.Second
	// lastWords is how long a stream may take for its final events when the server stops.
	lastWords = time.Second

	queryTypes = "types"
)

// stream is one reader of server-sent events.
type stream struct {
	*Server
	call   *call
	cursor *feed.Cursor
	sent   int64 // the last id that the reader was told
	spoke  time.Time
}

func (s *Server) streamEvents(c *call) error {
	rights, err := s.admit(c)
	if err != nil {
		return err
	}
	if _, failure := feed.AudienceOf(rights, s.config.Dispatcher.Registry()); failure != nil {
		return s.refuse(c, failure)
	}
	cursor, err := s.openCursor(c)
	if err != nil {
		return err
	}
	release, err := s.limiter.holdStream(c.origin, c.bearer.ID)
	if err != nil {
		return err
	}
	defer release()
	(&stream{Server: s, call: c, cursor: cursor, sent: cursor.Position()}).run()
	return nil
}

func (s *Server) openCursor(c *call) (*feed.Cursor, error) {
	query, err := readQuery(c, queryTypes)
	if err != nil {
		return nil, err
	}
	var types feed.Types
	if err := types.UnmarshalText([]byte(strings.Join(query[queryTypes], ","))); err != nil {
		return nil, badRequest("In %s, %v.", queryTypes, err)
	}
	after := s.config.Feed.Newest()
	if text := c.Request().Header.Get(headerLastEventID); text != "" {
		if after, err = strconv.ParseInt(text, 10, 64); err != nil || after < 0 {
			return nil, badRequest("%s must be an event's id, or 0 for the oldest that is kept, not %.48q.", headerLastEventID, text)
		}
	}
	cursor, err := s.config.Feed.Follow(after, types)
	if err != nil {
		return nil, newProblem(http.StatusGone, codeCursorExpired, "The stream can't resume, because %v. Send %s: 0 for all that are kept.", err, headerLastEventID)
	}
	return cursor, nil
}

// run returns when the reader leaves, its token ends or the server stops. A reader that comes back is
// told the reason then, with a status.
func (s *stream) run() {
	due := make(chan struct{}, 1)
	defer clock.Every(s.config.Clock, recheckInterval, func() {
		select {
		case due <- struct{}{}:
		default:
		}
	})()
	response := s.call.Response()
	socket := http.NewResponseController(response.Writer)
	defer context.AfterFunc(s.closing, func() { _ = socket.SetWriteDeadline(time.Now().Add(lastWords)) })()
	response.Header().Set(echo.HeaderContentType, "text/event-stream")
	response.Header().Set("X-Accel-Buffering", "no") // for nginx
	for open := s.send([]byte(": connected\n\n")); open; {
		select {
		case <-s.cursor.Ready():
			open = s.step(false)
		case <-due:
			open = s.step(true)
		case <-s.closing.Done():
			s.step(false)
			return
		case <-s.call.Request().Context().Done():
			return
		}
	}
}

// step sends what is new, and reports whether the stream goes on. With nothing new, only a timed step
// checks the token and sends any heartbeat that is due.
func (s *stream) step(timed bool) bool {
	events, err := s.cursor.Read(s.call.ctx)
	if err != nil || len(events) == 0 && !timed {
		return err == nil
	}
	audience, failure := s.recheck()
	if failure != nil {
		s.send(fmt.Appendf(nil, ": ended: %s\n\n", failure.Kind))
		return false
	}
	var text bytes.Buffer
	for _, e := range events {
		if audience.Sees(e) {
			data, _ := json.Marshal(e) // it was JSON when it was stored
			fmt.Fprintf(&text, "id: %d\nevent: %s\ndata: %s\n\n", e.ID, e.Type, data)
			s.sent = e.ID
		}
	}
	if text.Len() == 0 && s.config.Clock.Now().Sub(s.spoke) >= heartbeatInterval {
		text.WriteString(": heartbeat\n")
		if position := s.cursor.Position(); position > s.sent { // so that a reader of rare events keeps a fresh cursor
			fmt.Fprintf(&text, "id: %d\n", position)
			s.sent = position
		}
		text.WriteString("\n")
	}
	return text.Len() == 0 || s.send(text.Bytes())
}

// recheck finds what the token lets its bearer see now.
func (s *stream) recheck() (feed.Audience, *command.Failure) {
	bearer, failure := s.verify(s.call)
	if failure != nil {
		return feed.Audience{}, failure
	}
	rights, failure := s.config.Dispatcher.Admit(s.call.ctx, command.REST, bearer.Caller)
	if failure != nil {
		return feed.Audience{}, failure
	}
	return feed.AudienceOf(rights, s.config.Dispatcher.Registry())
}

// send reports false for a reader that has gone, or has taken nothing for listen.WriteTimeout.
func (s *stream) send(text []byte) bool {
	response := s.call.Response()
	if s.closing.Err() == nil {
		listen.StartReply(response)
	}
	s.spoke = s.config.Clock.Now()
	_, err := response.Write(text)
	return err == nil && http.NewResponseController(response.Writer).Flush() == nil
}
