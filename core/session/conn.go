package session

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
)

const (
	// maxBacklog is how many bytes may wait for a client before it is dropped.
	maxBacklog = 4 << 20
	// keptBuffer is the most that an idle connection holds on to.
	keptBuffer   = 32 << 10
	writeTimeout = 30 * time.Second
	// lastWords is how long a closing connection may take to send what is waiting.
	lastWords = 2 * time.Second

	// After a write, a connection pauses for this long for each connection that is busy, and merges
	// what comes meanwhile. That caps the whole server at about 20,000 writes a second in a crowd,
	// and costs nothing when few are busy.
	pausePerBusyConn = 50 * time.Microsecond
	shortestPause    = time.Millisecond
)

// conn is the sending half of a client's connection. Any goroutine may use it, and none waits for it.
type conn struct {
	socket net.Conn
	log    logrus.FieldLogger
	busy   *atomic.Int32 // the server's count of connections that are writing or pausing
	wake   chan struct{}

	mu      sync.Mutex
	cipher  *srp.Cipher
	backlog []byte
	closed  bool
}

// Send queues a packet. A client that has stopped reading is dropped.
func (c *conn) Send(frame packet.Frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	idle := len(c.backlog) == 0
	grown, err := packet.AppendFrame(c.backlog, packet.FromServer, c.cipher, frame)
	switch {
	case err != nil:
		c.log.WithError(err).Errorf("could not encode %s", frame.Opcode)
	case len(grown) > maxBacklog:
		c.log.Warn("dropped a client that has stopped reading")
		c.backlog = nil
		c.closeLocked()
	default:
		if c.backlog = grown; idle {
			c.signal()
		}
	}
}

func (c *conn) send(p packet.Packet) { c.Send(packet.Encode(p)) }

func (c *conn) encipher(key srp.SessionKey) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cipher = srp.NewCipher(key)
}

// close ends the connection once what is waiting has been sent.
func (c *conn) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeLocked()
}

func (c *conn) closeLocked() {
	if !c.closed {
		c.closed = true
		_ = c.socket.SetWriteDeadline(time.Now().Add(lastWords)) // fails only if the socket is closed already
		c.signal()
	}
}

func (c *conn) signal() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// write runs for the life of the connection, and closes the socket.
func (c *conn) write() {
	defer c.socket.Close()
	defer c.close()
	var out []byte
	for closed := false; !closed; {
		<-c.wake
		c.mu.Lock()
		out, c.backlog, closed = c.backlog, out[:0], c.closed
		if !closed {
			_ = c.socket.SetWriteDeadline(time.Now().Add(writeTimeout)) // the write reports a closed socket
		}
		c.mu.Unlock()
		if len(out) == 0 {
			continue
		}
		if _, err := c.socket.Write(out); err != nil {
			return
		}
		if cap(out) > keptBuffer {
			out = nil
		}
		c.pause()
	}
}

func (c *conn) pause() {
	// Counting a short pause as the shortest lets the count build up when a crowd starts to move.
	pause := time.Duration(c.busy.Add(1)) * pausePerBusyConn
	if pause < shortestPause {
		time.AfterFunc(shortestPause, func() { c.busy.Add(-1) })
		return
	}
	time.Sleep(pause)
	c.busy.Add(-1)
}
