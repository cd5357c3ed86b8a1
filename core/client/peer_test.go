package client_test

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
)

const (
	self packet.GUID = 5
	seed uint32      = 77
	// patience only turns a hang into a failure.
	patience time.Duration = 20 * time.Second
)

var session = &client.Session{Account: "ALICE", Key: srp.SessionKey{1, 2, 3, 39: 4}}

// peer is a scripted realm for one connection.
type peer struct {
	t      *testing.T
	socket net.Conn
	reader *packet.Reader
	cipher *srp.Cipher
}

// listen runs a script against the first connection, after the challenge and a check of its proof.
func listen(t *testing.T, script func(*peer)) (context.Context, string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	done := make(chan struct{})
	go func() {
		defer close(done)
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		defer socket.Close()
		p := &peer{t: t, socket: socket, reader: packet.NewReader(socket, packet.FromClient, packet.MaxClientBody)}
		p.send(&packet.AuthChallenge{Seed: seed})
		hello, ok := p.read().(*packet.AuthSession)
		if !ok || hello.Proof != session.Key.WorldProof("ALICE", hello.ClientSeed, seed) || hello.Build != 5875 {
			t.Errorf("the client opened with %+v", hello)
		}
		script(p)
	}()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(func() {
		cancel()
		listener.Close()
		<-done
	})
	return ctx, listener.Addr().String()
}

func (p *peer) encipher() {
	p.cipher, p.reader.Cipher = srp.NewCipher(session.Key), srp.NewCipher(session.Key)
}

func (p *peer) send(packets ...packet.Packet) {
	var buf []byte
	for _, one := range packets {
		var err error
		if buf, err = packet.AppendFrame(buf, packet.FromServer, p.cipher, packet.Encode(one)); err != nil {
			p.t.Error(err)
		}
	}
	_, _ = p.socket.Write(buf) // the client may have left
}

// read returns nil once the client has left.
func (p *peer) read() packet.Packet {
	f, err := p.reader.Read()
	if err != nil {
		return nil
	}
	request, err := packet.DecodeClient(f)
	if err != nil {
		p.t.Error(err)
	}
	return request
}

// connect admits a client to a realm that answers TimeQuery and PlayerLogin, and leaves the rest to answer.
func connect(t *testing.T, options client.Options, answer func(*peer, packet.Packet)) (context.Context, *client.Client) {
	t.Helper()
	ctx, address := listen(t, func(p *peer) {
		p.encipher()
		p.send(&packet.AuthResponse{Result: packet.AuthOK})
		for request := p.read(); request != nil; request = p.read() {
			if login, ok := request.(*packet.PlayerLogin); ok && login.GUID == self {
				p.send(&packet.LoginVerifyWorld{}, createSelf(packet.Position{}))
			} else if request.Opcode() == packet.CMsgQueryTime {
				p.send(&packet.TimeResponse{})
			} else {
				answer(p, request)
			}
		}
	})
	c, err := client.Connect(ctx, address, session, options)
	check(t, err)
	t.Cleanup(func() { c.Close() })
	return ctx, c
}

// createSelf creates an orc.
func createSelf(at packet.Position) packet.Packet {
	b := packet.Block{Type: packet.BlockCreate, GUID: self, ObjectType: field.TypePlayer}
	b.Movement = packet.Movement{Flags: packet.UpdateForSelf, Speeds: packet.BaseSpeeds(), Info: packet.MoveInfo{Position: at}}
	b.Values.Set(field.UnitBytes0, 2)
	return &packet.UpdateObject{Blocks: []packet.Block{b}}
}

func system(text string) *packet.Chat { return &packet.Chat{Type: packet.ChatSystem, Text: text} }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
