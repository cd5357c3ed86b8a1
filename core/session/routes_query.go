package session

import (
	"errors"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

func queryRoutes(r routes, _ Config) {
	anyTime(r, (*session).pong)
	anyTime(r, (*session).tellTime)
	anyTime(r, (*session).tellName)
	lookup(r, spawn.DescribeCreature)
	lookup(r, spawn.DescribeObject)

	answer[*packet.GroupSearchQuery](r, &packet.GroupSearch{})
}

func answer[P packet.Packet](r routes, reply packet.Packet) {
	lookup(r, func(*content.Catalog, content.Locale, P) packet.Packet { return reply })
}

func (s *session) pong(req *packet.Ping) error {
	s.latency.Store(req.Latency)
	s.conn.send(&packet.Pong{Sequence: req.Sequence})
	return nil
}

// tellTime answers after all that was already waiting for the player, so that clients can use it as a barrier.
func (s *session) tellTime(*packet.TimeQuery) error {
	if h := s.player(); h != nil {
		_ = h.Call(func(*world.Tx, *world.Player) error { return nil }) // one that has just left has nothing waiting
	}
	s.conn.send(&packet.TimeResponse{Unix: uint32(s.server.config.Clock.Now().Unix())})
	return nil
}

func (s *session) tellName(req *packet.NameQuery) error {
	reply, err := s.server.config.Characters.Describe(s.ctx, req.GUID)
	if err == nil {
		s.conn.send(reply)
	} else if !errors.Is(err, character.ErrNotFound) {
		return err
	}
	return nil
}
