package session

import (
	"context"
	"reflect"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// routes holds the handler of each type of client packet. A packet that comes in the wrong phase is
// ignored: real clients send some around every loading screen.
type routes map[reflect.Type]func(*session, packet.Packet) error

func newRoutes(c Config) routes {
	r := make(routes)
	for _, family := range []func(routes, Config){
		battleRoutes,
		characterRoutes,
		combatRoutes,
		consoleRoutes,
		economyRoutes,
		instanceRoutes,
		guildRoutes,
		itemRoutes,
		partyRoutes,
		petRoutes,
		playerRoutes,
		queryRoutes,
		questRoutes,
		rivalRoutes,
		serviceRoutes,
		ticketRoutes,
		socialRoutes,
		spellRoutes,
	} {
		family(r, c)
	}
	return r
}

// cheap routes a packet that reaches no database to a handler on the connection's goroutine, in every phase.
func cheap[P packet.Packet](r routes, handle func(*session, P) error) {
	r[reflect.TypeFor[P]()] = func(s *session, req packet.Packet) error { return handle(s, req.(P)) }
}

// anyTime is cheap for a handler that may reach a database, so the packet counts as a request.
func anyTime[P packet.Packet](r routes, handle func(*session, P) error) {
	cheap(r, func(s *session, req P) error {
		if err := s.pace(1); err != nil {
			return err
		}
		return handle(s, req)
	})
}

// choosing is anyTime for the selection screen alone.
func choosing[P packet.Packet](r routes, handle func(*session, P) error) {
	anyTime(r, func(s *session, req P) error {
		if s.player() != nil {
			return nil
		}
		return handle(s, req)
	})
}

// playing routes a packet to a service, on the connection's goroutine, while a character is being played.
func playing[P packet.Packet](r routes, serve func(context.Context, *world.Handle, P) error) {
	anyTime(r, func(s *session, req P) error {
		if h := s.player(); h != nil {
			return serve(s.ctx, h, req)
		}
		return nil
	})
}

// loaded routes a packet to a rule in the player's map, during a loading screen too.
func loaded[P packet.Packet](r routes, rule func(*world.Tx, *world.Player, P)) {
	cheap(r, func(s *session, req P) error {
		if h := s.player(); h != nil {
			return h.Call(func(tx *world.Tx, p *world.Player) error { rule(tx, p, req); return nil })
		}
		return nil
	})
}

// inWorld routes a packet to a rule in the player's map, once the player has entered it.
func inWorld[P packet.Packet](r routes, rule func(*world.Tx, *world.Player, P)) {
	loaded(r, func(tx *world.Tx, p *world.Player, req P) {
		if p.InWorld() {
			rule(tx, p, req)
		}
	})
}

// lookup routes a question that the game data alone answers, in the client's language. A nil answer is not sent.
func lookup[P packet.Packet](r routes, answer func(*content.Catalog, content.Locale, P) packet.Packet) {
	cheap(r, func(s *session, req P) error {
		if reply := answer(s.server.config.World.Content(), s.locale, req); reply != nil {
			s.conn.send(reply)
		}
		return nil
	})
}
