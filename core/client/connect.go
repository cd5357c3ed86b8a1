package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// RefusedError is a realm's refusal of a connection, a new character, a deletion or a login.
type RefusedError struct {
	Request packet.Opcode
	Result  packet.Result
}

func (e *RefusedError) Error() string { return fmt.Sprintf("%v refused: %v", e.Request, e.Result) }

// StockAddons returns the add-ons that an unmodified client reports.
func StockAddons() []packet.Addon {
	var addons []packet.Addon
	for _, name := range []string{
		"AuctionUI", "BattlefieldMinimap", "BindingUI", "CombatText", "CraftUI", "GMSurveyUI",
		"InspectUI", "MacroUI", "RaidUI", "TalentUI", "TradeSkillUI", "TrainerUI",
	} {
		addons = append(addons, packet.Addon{Name: "Blizzard_" + name, Flags: 1, KeyCRC: packet.StockAddonKeyCRC})
	}
	return addons
}

// Connect proves the session to the realm at address, usually that of one of s.Realms, and waits
// through any queue. A refusal is a *RefusedError. The context bounds only this call.
func Connect(ctx context.Context, address string, s *Session, options Options) (*Client, error) {
	socket, err := s.Options.Dial.open(ctx, address)
	if err != nil {
		return nil, err
	}
	options.Who = cmp.Or(options.Who, s.Account)
	source := bufio.NewReader(socket)
	c := &Client{
		options: options,
		socket:  socket,
		reader:  packet.NewReader(source, packet.FromServer, packet.MaxBody),
		started: time.Now(),
		done:    make(chan struct{}),
		inbox:   inbox{limit: options.Inbox},
		world:   mirror{selfOnly: options.SelfOnly, objects: map[packet.GUID]*Object{}},
	}
	stop := interruptWith(ctx, socket)
	err = c.greet(source, s)
	if !stop() {
		err = ctx.Err()
	}
	if err == nil {
		err = c.awaitAdmission(ctx)
	}
	if err != nil {
		socket.Close()
		return nil, fmt.Errorf("%s at %s: %w", s.Account, address, err)
	}
	return c, nil
}

// greet answers the server's challenge and turns the ciphers on.
func (c *Client) greet(source *bufio.Reader, s *Session) error {
	f, err := c.reader.Read()
	if err != nil {
		return fmt.Errorf("%w before the challenge: %w", ErrDisconnected, err)
	}
	c.options.Trace.record(c.options.Who, packet.FromServer, f)
	p, _ := packet.DecodeServer(f) // nil on an error, which the assertion catches
	challenge, ok := p.(*packet.AuthChallenge)
	if !ok {
		return fmt.Errorf("%w: it opened with %v of %d bytes", ErrProtocol, f.Opcode, len(f.Body))
	}
	seed := srp.NewSeed()
	if err := c.Send(&packet.AuthSession{
		Build:      uint32(s.build()),
		Account:    s.Account,
		ClientSeed: seed,
		Proof:      s.Key.WorldProof(s.Account, seed, challenge.Seed),
		Addons:     StockAddons(),
	}); err != nil {
		return err
	}
	c.cipher = srp.NewCipher(s.Key)

	// A server that refuses the account or its proof shares no key with us, and sends a clear header.
	refusal, _ := packet.AppendFrame(nil, packet.FromServer, nil, packet.Encode(&packet.AuthResponse{}))
	clearHeader := refusal[:len(refusal)-1]
	header, err := source.Peek(len(clearHeader))
	if err != nil {
		return fmt.Errorf("%w before the verdict: %w", ErrDisconnected, err)
	}
	if !bytes.Equal(header, clearHeader) {
		c.reader.Cipher = srp.NewCipher(s.Key)
	}
	return nil
}

// awaitAdmission starts the client's goroutines and waits for a verdict other than a place in the queue.
func (c *Client) awaitAdmission(ctx context.Context) error {
	var verdict packet.Result
	w := c.watch(func(p packet.Packet) bool {
		response, ok := p.(*packet.AuthResponse)
		if ok {
			verdict = response.Result
		}
		return ok && verdict != packet.AuthWaitQueue
	})
	go c.run()
	go c.ping()
	err := c.wait(ctx, w, "admission")
	if err == nil && verdict != packet.AuthOK {
		err = &RefusedError{packet.CMsgAuthSession, verdict}
	}
	if err != nil {
		c.end(ErrClosed)
		<-c.done
	}
	return err
}
