package client_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
)

func wantRefusal(t *testing.T, err error, want packet.Result) {
	t.Helper()
	if got, ok := errors.AsType[*client.RefusedError](err); !ok || got.Result != want {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestRefusalComesClearOrEnciphered(t *testing.T) {
	for _, enciphered := range []bool{false, true} {
		ctx, address := listen(t, func(p *peer) {
			if enciphered {
				p.encipher()
			}
			p.send(&packet.AuthResponse{Result: packet.AuthBanned})
		})
		_, err := client.Connect(ctx, address, session, client.Options{})
		wantRefusal(t, err, packet.AuthBanned)
	}
}

func TestConnectWaitsInTheQueueUntilCancelled(t *testing.T) {
	ctx, address := listen(t, func(p *peer) {
		p.encipher()
		p.send(&packet.AuthResponse{Result: packet.AuthWaitQueue, QueuePosition: 2})
		p.read()
	})
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_, err := client.Connect(ctx, address, session, client.Options{OnPacket: func(packet.Packet) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCharactersNeedNoInbox(t *testing.T) {
	var list packet.CharList
	ctx, c := connect(t, client.Options{Inbox: client.NoInbox}, func(p *peer, request packet.Packet) {
		switch request := request.(type) {
		case *packet.CharCreate:
			if len(list.Characters) > 0 {
				p.send(&packet.CharCreateResult{Result: packet.CharCreateNameInUse})
				return
			}
			list.Characters = []packet.Character{{GUID: self, Name: "Grok", Race: request.Race}}
			p.send(&packet.CharCreateResult{Result: packet.CharCreateSuccess})
		case *packet.CharEnum:
			p.send(&list)
		case *packet.CharDelete:
			p.send(&packet.CharDeleteResult{Result: packet.CharDeleteFailed})
		case *packet.PlayerLogin:
			p.send(&packet.CharLoginFailed{Result: packet.CharLoginNoCharacter})
		case *packet.LogoutRequest:
			p.send(&packet.LogoutResponse{Instant: true}, &packet.LogoutComplete{})
		}
	})
	grok, err := c.Create(ctx, packet.CharCreate{Name: "grok", Race: 2})
	check(t, err)
	_, err = c.Create(ctx, packet.CharCreate{Name: "grok"})
	wantRefusal(t, err, packet.CharCreateNameInUse)
	wantRefusal(t, c.Delete(ctx, 9), packet.CharDeleteFailed)
	wantRefusal(t, c.Enter(ctx, 9), packet.CharLoginNoCharacter)

	if check(t, c.Enter(ctx, grok.GUID)); c.Self().GUID != self || c.Language() != packet.LanguageOrcish {
		t.Errorf("in the world as %+v", c.Self())
	}
	if check(t, c.Logout(ctx)); !errors.Is(c.Face(1), client.ErrNotInWorld) || len(c.Objects())+len(c.Since(0)) > 0 {
		t.Errorf("after the logout: %v and %v", c.Objects(), c.Since(0))
	}
}

func TestCommandWaitsOutATeleport(t *testing.T) {
	far := packet.Position{X: 315, Y: -4743}
	ctx, c := connect(t, client.Options{}, func(p *peer, request packet.Packet) {
		switch request := request.(type) {
		case *packet.SendChat:
			p.send(system(request.Text), &packet.NewWorld{Map: 1, Position: far})
		case *packet.WorldportAck:
			p.send(createSelf(far), system("arrived"))
		}
	})
	check(t, c.Enter(ctx, self))
	replies, err := c.Command(ctx, "tele x")
	if !slices.Equal(replies, []string{".tele x", "arrived"}) || c.Map() != 1 || c.Self().Position != far {
		t.Errorf("replies %q, %v; on map %d at %v", replies, err, c.Map(), c.Self().Position)
	}
}

func TestWalkTo(t *testing.T) {
	ctx, c := connect(t, client.Options{}, func(p *peer, request packet.Packet) {
		if move, ok := request.(*packet.Move); ok {
			p.send(&packet.MoveRelay{Op: move.Op, Mover: 6, Info: move.Info})
		}
	})
	check(t, c.Enter(ctx, self))
	check(t, c.WalkTo(packet.Vec3{X: 10.5})) // a second and a half
	check(t, c.Sync(ctx))
	moves := client.Received[*packet.MoveRelay](c, 0)
	want := []packet.Opcode{packet.MsgMoveStartForward, packet.MsgMoveHeartbeat, packet.MsgMoveHeartbeat, packet.MsgMoveStop}
	if len(moves) != len(want) || c.Self().Position.X != 10.5 {
		t.Fatalf("%d moves, to %v", len(moves), c.Self().Position)
	}
	for i, m := range moves {
		running := m.Info.Flags&packet.MoveForward != 0
		if m.Op != want[i] || int(m.Info.Position.X*2+0.5) != 7*i || running != (i < 3) || m.Info.Time < moves[0].Info.Time+500*uint32(i) {
			t.Errorf("move %d: %+v", i, m)
		}
	}
}

func TestInbox(t *testing.T) {
	ctx, c := connect(t, client.Options{Inbox: 4}, func(p *peer, _ packet.Packet) {
		p.send(system("dropped"), system("a"), system("b"), &client.Raw{Op: packet.SMsgGodmode, Body: []byte{1}}, system("c"))
		p.socket.Close()
	})
	check(t, c.Say("go"))
	<-c.Done()
	var order string
	if chat, err := client.Await(ctx, c, func(m *packet.Chat) bool { return m.Text == "b" }); err == nil {
		order = chat.Text
	}
	chat, err := client.Await[*packet.Chat](ctx, c)
	for ; err == nil; chat, err = client.Await[*packet.Chat](ctx, c) {
		order += chat.Text
	}
	if order != "bac" || !errors.Is(err, client.ErrDisconnected) {
		t.Errorf("took %q, then %v", order, err)
	}
	if len(c.Since(0)) != 4 || len(c.Since(c.Mark())) != 0 || len(client.Received[*client.Raw](c, 0)) != 1 || len(c.Heard()) != 4 {
		t.Errorf("the inbox holds %v", c.Since(0))
	}
}

func TestMalformedPacketIsAnError(t *testing.T) {
	ctx, c := connect(t, client.Options{}, func(p *peer, _ packet.Packet) {
		p.send(&client.Raw{Op: packet.SMsgPong, Body: []byte{1}})
	})
	_, err := client.Request[*packet.Pong](ctx, c, &packet.Ping{})
	if !errors.Is(err, client.ErrProtocol) || !errors.Is(c.Close(), client.ErrProtocol) {
		t.Errorf("got %v", err)
	}
}
