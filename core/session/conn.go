package session

import (
	"net"
	"sync"
	"syscall"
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
)

// conn is the sending half of a client's connection. Any goroutine may use it, and none waits for it.
type conn struct {
	socket net.Conn
	raw    syscall.RawConn // nil if the socket has none
	log    logrus.FieldLogger
	sender *sender
	gone   chan struct{} // closed with the socket

	mu             sync.Mutex
	cipher         *srp.Cipher
	backlog, spare []byte
	listed         bool // with the sender
	writing        bool // and stays so once the socket is closed
	closed         bool
}

func newConn(socket net.Conn, log logrus.FieldLogger, sender *sender) *conn {
	c := &conn{socket: socket, log: log, sender: sender, gone: make(chan struct{})}
	if direct, ok := socket.(syscall.Conn); ok {
		c.raw, _ = direct.SyscallConn() // without it, every write is a patient one
	}
	return c
}

// Send queues a packet. A client that has stopped reading is dropped.
func (c *conn) Send(frame packet.Frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	grown, err := packet.AppendFrame(c.backlog, packet.FromServer, c.cipher, frame)
	switch {
	case err != nil:
		c.log.WithError(err).Errorf("could not encode %s", frame.Opcode)
	case len(grown) > maxBacklog:
		c.log.Warn("dropped a client that has stopped reading")
		c.backlog = nil
		c.closeLocked()
	default:
		c.backlog = grown
		c.enlist()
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
		c.enlist()
	}
}

// enlist asks the sender for a turn. The caller holds c.mu.
func (c *conn) enlist() {
	if !c.listed && !c.writing {
		c.listed = true
		c.sender.add(c)
	}
}

// flush writes what is waiting, and reports whether there was any. If the socket does not take it all at once,
// a goroutine waits for it. The sender says that it is its turn; others write out of turn.
func (c *conn) flush(turn bool) bool {
	c.mu.Lock()
	c.listed = c.listed && !turn
	if c.writing || len(c.backlog) == 0 && !c.closed {
		c.mu.Unlock()
		return false
	}
	out := c.backlog
	c.backlog, c.spare, c.writing = c.spare, nil, true
	c.mu.Unlock()
	if rest := out[offer(c.raw, out):]; len(rest) > 0 {
		go func() { c.wrote(out, c.writePatiently(rest)) }()
	} else {
		c.wrote(out, nil)
	}
	return true
}

func (c *conn) writePatiently(data []byte) error {
	c.mu.Lock()
	if !c.closed {
		_ = c.socket.SetWriteDeadline(time.Now().Add(writeTimeout)) // the write reports a closed socket
	}
	c.mu.Unlock()
	_, err := c.socket.Write(data)
	return err
}

// wrote ends a write, and closes the socket after the last.
func (c *conn) wrote(out []byte, err error) {
	c.mu.Lock()
	if err != nil || c.closed && len(c.backlog) == 0 {
		c.closed, c.backlog = true, nil
		c.mu.Unlock()
		c.socket.Close()
		close(c.gone)
		return
	}
	defer c.mu.Unlock()
	if c.writing = false; cap(out) <= keptBuffer {
		c.spare = out[:0]
	}
	if len(c.backlog) > 0 {
		c.enlist()
	}
}
