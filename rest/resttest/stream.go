package resttest

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// Stream is an open stream of events. It belongs to one goroutine.
type Stream struct {
	client *Client
	lines  *bufio.Scanner
}

// Frame is what a stream sends between two empty lines. Its Body is the event's data.
type Frame struct {
	Reply
	ID      int64
	Type    string
	Comment string
}

// Events opens a stream, with a query such as "types=account". It returns once the server is following.
func (c *Client) Events(query string) *Stream {
	c.tb.Helper()
	request, err := http.NewRequestWithContext(c.tb.Context(), http.MethodGet, c.URL+"/api/v1/events?"+query, nil)
	c.must(err)
	response, err := c.Do(request) //nolint:bodyclose // Follow closes it
	c.must(err)
	return c.Follow(response)
}

// Follow reads a stream that was opened elsewhere, and closes it when the test ends.
func (c *Client) Follow(response *http.Response) *Stream {
	c.tb.Helper()
	c.tb.Cleanup(func() { response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(response.Body)
		c.tb.Fatalf("the stream was refused: %s", body)
	}
	s := &Stream{c, bufio.NewScanner(response.Body)}
	s.Frame()
	return s
}

// Frame returns the next event or comment, or false if the stream ends first.
func (s *Stream) Frame() (Frame, bool) {
	tb := s.client.tb
	tb.Helper()
	frame := Frame{Reply: Reply{tb: tb, asked: "an event"}}
	for s.lines.Scan() {
		switch field, value, _ := strings.Cut(s.lines.Text(), ": "); {
		case s.lines.Text() == "":
			return frame, true
		case field == "":
			frame.Comment = value
		case field == "id":
			frame.ID, _ = strconv.ParseInt(value, 10, 64)
		case field == "event":
			frame.Type = value
		case field == "data":
			var data any
			frame.Body = []byte(value)
			s.client.must(json.Unmarshal(frame.Body, &data))
			s.client.must(s.client.contract.Components.Schemas["Event"].Value.VisitJSON(data))
		default:
			tb.Errorf("the stream sent the line %q", s.lines.Text())
		}
	}
	s.client.must(s.lines.Err())
	return frame, false
}

// Next demands that the next event be of a type.
func (s *Stream) Next(eventType string) Frame {
	s.client.tb.Helper()
	frame, open := s.Frame()
	for open && frame.Type == "" {
		frame, open = s.Frame()
	}
	if frame.Type != eventType {
		s.client.tb.Fatalf("got the event %q %s, want %s", frame.Type, frame.Body, eventType)
	}
	return frame
}

// ExpectEnd demands that the stream end without another event.
func (s *Stream) ExpectEnd() {
	s.client.tb.Helper()
	s.Next("")
}

// Has is Reply.Has for the event's data.
func (f Frame) Has(path, want string) Frame {
	f.tb.Helper()
	f.Reply.Has(path, want)
	return f
}
