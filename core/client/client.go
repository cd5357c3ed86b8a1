// Package client is a headless 1.12.1 game client, for tests, load and `castellan bot`.
//
// Logon yields a Session, and Connect takes that to a realm. A Client's own goroutine then reads all
// that the server sends: it keeps a mirror of the world, acknowledges what the real client
// acknowledges by itself, and files each packet in an inbox for Await. A Client's methods may be
// called from any goroutine. Packets are shared between all who read them, so do not change them.
package client

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/proto/wire"
)

const (
	pingInterval = 30 * time.Second
	writeTimeout = 30 * time.Second
)

var (
	// ErrClosed means that Close ended the connection.
	ErrClosed = errors.New("the client is closed")
	// ErrDisconnected means that the server or the network ended the connection.
	ErrDisconnected = errors.New("disconnected")
	// ErrProtocol means that the server sent something that the real client could not have read.
	ErrProtocol = errors.New("the server broke the protocol")
)

// NoInbox is the Options.Inbox that keeps no packets. Await and Since then find none; all else works.
const NoInbox = -1

// Options say what a Client keeps and records. The zero value keeps everything, as a test wants.
type Options struct {
	// Inbox is how many of the newest packets to keep. Zero is no limit.
	Inbox int
	// SelfOnly mirrors no object but the client's own character, to save memory under load.
	SelfOnly bool
	// OnPacket, if set, sees each packet on the reading goroutine, after the mirror has. It may send,
	// but must not wait for a packet or call Close.
	OnPacket func(packet.Packet)
	// Trace, if set, records both directions under the name Who, which defaults to the account's.
	Trace *Trace
	Who   string
}

// Client is a connection to a realm.
type Client struct {
	options Options
	socket  net.Conn
	reader  *packet.Reader
	started time.Time
	done    chan struct{}

	writing     sync.Mutex // taken before mu
	cipher      *srp.Cipher
	out         []byte
	timeQueries int // sent so far

	mu          sync.Mutex
	err         error
	changed     chan struct{} // if not nil, closed at the next packet
	inbox       inbox
	watchers    []*watcher
	world       mirror
	timeAnswers int
	reflexes    int           // how often the client has answered by itself
	skipped     time.Duration // how far WalkTo has put the movement clock ahead
}

// Raw is a packet as bytes. Send takes one as it is, and the inbox holds one for each packet that has no type.
type Raw struct {
	Op   packet.Opcode
	Body []byte
}

// Opcode implements packet.Packet.
func (r *Raw) Opcode() packet.Opcode { return r.Op }

// Marshal implements packet.Packet.
func (r *Raw) Marshal(io *wire.IO) { io.Rest(&r.Body) }

// Send writes any packets, in order.
func (c *Client) Send(packets ...packet.Packet) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.write(packets...)
}

// write is Send for a caller that holds the writing lock.
func (c *Client) write(packets ...packet.Packet) (err error) {
	for _, p := range packets {
		f := packet.Encode(p)
		if c.out, err = packet.AppendFrame(c.out[:0], packet.FromClient, c.cipher, f); err != nil {
			return err
		}
		if f.Opcode == packet.CMsgQueryTime {
			c.timeQueries++
		}
		if move, ok := p.(*packet.Move); ok {
			c.mu.Lock()
			c.world.move(c.world.self, move.Info)
			c.mu.Unlock()
		}
		c.options.Trace.record(c.options.Who, packet.FromClient, f)
		_ = c.socket.SetWriteDeadline(time.Now().Add(writeTimeout)) // if it fails, so does the write
		if _, err := c.socket.Write(c.out); err != nil {
			return fmt.Errorf("sending %v: %w", f.Opcode, cmp.Or(c.Err(), errors.Join(ErrDisconnected, err)))
		}
	}
	return nil
}

// Done is closed once the connection has ended and all that arrived is in the inbox.
func (c *Client) Done() <-chan struct{} { return c.done }

// Err says why the connection ended: ErrClosed, ErrDisconnected or ErrProtocol. It is nil until then.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Close drops the connection without logging out. It returns an error only if the server had broken
// the protocol, so a test that checks it misses no bad packet.
func (c *Client) Close() error {
	c.end(ErrClosed)
	<-c.done
	if err := c.Err(); errors.Is(err, ErrProtocol) {
		return err
	}
	return nil
}

func (c *Client) end(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = cmp.Or(c.err, cause)
	c.socket.Close()
}

// run reads until the connection ends.
func (c *Client) run() {
	defer close(c.done)
	for {
		f, err := c.reader.Read()
		if err != nil {
			if errors.Is(err, packet.ErrFraming) {
				c.end(fmt.Errorf("%w: %w", ErrProtocol, err))
			}
			c.end(fmt.Errorf("%w: %w", ErrDisconnected, err))
			return
		}
		c.options.Trace.record(c.options.Who, packet.FromServer, f)
		if err := c.receive(f); err != nil {
			c.end(fmt.Errorf("%w: %w", ErrProtocol, err))
			return
		}
	}
}

// receive handles a frame. Compressed moves count as the packets inside them.
func (c *Client) receive(f packet.Frame) error {
	p, err := packet.DecodeServer(f)
	if errors.Is(err, packet.ErrUnknown) {
		p = &Raw{f.Opcode, f.Body}
	} else if err != nil {
		return err
	}
	moves, ok := p.(*packet.CompressedMoves)
	if !ok {
		return c.handle(p)
	}
	for _, move := range moves.Moves {
		if move.Opcode == packet.SMsgCompressedMoves {
			return errors.New("compressed moves hold compressed moves")
		}
		if err := c.receive(move); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) handle(p packet.Packet) error {
	if err := c.react(p); err != nil {
		return fmt.Errorf("%v: %w", p.Opcode(), err)
	}
	if c.options.OnPacket != nil {
		c.options.OnPacket(p)
	}
	c.publish(p)
	return nil
}

// react mirrors a packet and sends any acknowledgement. Nothing else is sent in between, so what a
// caller does on seeing the change follows the acknowledgement.
func (c *Client) react(p packet.Packet) error {
	answer := reflexTo(p)
	if answer == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.world.apply(p)
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	c.mu.Lock()
	err := c.world.apply(p)
	own := c.ownMovement()
	c.reflexes++
	c.mu.Unlock()
	if err == nil {
		_ = c.write(answer(own)...) // a broken connection shows at the next read
	}
	return err
}

// ping keeps the connection alive as the real client does.
func (c *Client) ping() {
	ticker := time.NewTicker(pingInterval)
	defer ticker.Stop()
	for sequence := uint32(1); ; sequence++ {
		select {
		case <-ticker.C:
			_ = c.Send(&packet.Ping{Sequence: sequence}) // a broken connection shows at the next read
		case <-c.done:
			return
		}
	}
}
