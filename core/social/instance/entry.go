package instance

import (
	"fmt"
	"maps"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/world"
)

// Refusal returns what a player is told who may not go to a map, or nil.
func (s *Service) Refusal(tx *world.Tx, p *world.Player, mapID uint32) packet.Packet {
	m := tx.Content().Maps[mapID]
	if !m.Instanced() || mapID == p.Map {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	party, in, settings := s.config.PartyOf(p.ID), s.due(p.ID, m.ID), tx.Settings()
	switch {
	case p.InGMMode():
	case p.IsGhost() && (p.Remains == nil || p.Remains.Map != m.ID && !beyond(tx.Content(), m.ID, p.Remains.Map)):
		return &packet.AreaTriggerMessage{Text: fmt.Sprintf("You cannot enter %s while in ghost form.", m.Name)}
	case m.Kind == content.Raid && (party == nil || !party.Raid) && !settings.IgnoreRaidGroups && !p.Cheats.Has(world.CheatTriggerPass):
		return &packet.RaidGroupOnly{Reason: packet.RaidGroupRequired}
	case in != nil && m.PlayerLimit > 0 && in.places() >= int(m.PlayerLimit):
		return &packet.TransferAborted{Reason: packet.TransferInstanceFull}
	case s.enteredTooMany(p, in):
		return &packet.TransferAborted{Reason: packet.TransferTooManyInstances}
	}
	return nil
}

// beyond reports whether a portal leads from one instance into another, as from Blackrock Depths to the Molten Core.
func beyond(catalog *content.Catalog, outer, inner uint32) bool {
	return catalog.Maps[inner].Instanced() && portal(catalog, func(t *content.AreaTrigger) bool { return t.Map == outer && t.Portal.Map == inner }) != nil
}

// portal returns the matching one with the lowest id, or nil.
func portal(catalog *content.Catalog, match func(*content.AreaTrigger) bool) (found *content.Portal) {
	for _, t := range catalog.AreaTriggers {
		if t.Portal != nil && match(t) && (found == nil || t.ID < found.Trigger) {
			found = t.Portal
		}
	}
	return found
}

// mayEnter tells a player why it can't go to a map, if that is so. A ghost that is kept from its corpse comes back to life.
func (s *Service) mayEnter(tx *world.Tx, p *world.Player, mapID uint32) bool {
	why := s.Refusal(tx, p, mapID)
	if why != nil {
		if p.Send(why); p.Remains != nil && p.Remains.Map == mapID {
			death.Revive(tx, p)
		}
	}
	return why == nil
}

func (in *instance) places() (taken int) {
	for _, g := range in.guests {
		if !g.staff {
			taken++
		}
	}
	return taken
}

func (s *Service) enteredTooMany(p *world.Player, in *instance) bool {
	recent := s.entered[p.Account]
	s.forgetOld(recent)
	return len(recent) >= s.config.Settings.Current().InstancesPerHour && (in == nil || recent[in.id].IsZero())
}

func (s *Service) forgetOld(recent map[uint32]time.Time) {
	maps.DeleteFunc(recent, func(_ uint32, at time.Time) bool { return s.config.Clock.Now().Sub(at) > time.Hour })
}

// route chooses the instance of a player who is on its way into a map. One who logs in where its instance
// is no more, or no longer its own, is put outside.
func (s *Service) route(e world.Routing) {
	p, catalog := e.Player, s.config.World.Content()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leave(p.Handle)
	m := catalog.Maps[p.Map]
	if !m.Instanced() {
		return
	}
	in := s.due(p.ID, m.ID)
	wished := s.instances[p.Visiting]
	invited := wished != nil && wished.mapID == m.ID && wished != in
	switch {
	case invited:
		in = wished
	case e.Login && (in == nil || in.id != p.Instance) && !p.InGMMode():
		outside := p.Home
		if exit := portal(catalog, func(t *content.AreaTrigger) bool { return t.Map == m.ID && !catalog.Maps[t.Portal.Map].Instanced() }); exit != nil {
			outside = exit.Destination()
		}
		p.Place(outside)
		p.Teleport.To = outside
		return
	case in == nil:
		in = s.create(m)
	}
	g := &guest{Handle: p.Handle, in: in, staff: p.InGMMode(), invited: invited}
	s.guests[p.ID], in.guests[p.ID], in.emptySince, *e.Instance = g, g, time.Time{}, in.id
	if s.entered[p.Account] == nil {
		s.entered[p.Account] = make(map[uint32]time.Time)
	}
	if s.entered[p.Account][in.id] = s.config.Clock.Now(); !invited {
		s.bindOnEntry(p.ID, in)
	}
}

// bindOnEntry gives an instance to the party of whoever is first to enter it, or to one who is alone.
func (s *Service) bindOnEntry(character uint32, in *instance) {
	party := s.config.PartyOf(character)
	if party == nil {
		s.bindCharacter(character, in.mapID, bind{in, s.characters[character][in.mapID].permanent})
		return
	}
	if s.ofParty(party)[in.mapID].instance == nil {
		s.bindParty(party, in.mapID, bind{in, s.characters[party.Leader][in.mapID] == bind{in, true}})
	}
	for _, member := range [...]uint32{character, party.Leader} {
		if !s.characters[member][in.mapID].permanent {
			s.bindCharacter(member, in.mapID, bind{})
		}
	}
}

// welcome greets a player who has arrived in a map. In a raid in which its party has slain a boss, it is bound for good.
func (s *Service) welcome(tx *world.Tx, p *world.Player, login bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.guests[p.ID]; g != nil && g.in.raid {
		if party := s.config.PartyOf(p.ID); party != nil && s.ofParty(party)[p.Map] == (bind{g.in, true}) {
			s.lock(g)
		}
		if login {
			s.review(g)
		} else if at, resets := s.raidResets[p.Map]; resets {
			p.Send(raidMessage(p.Map, at.Sub(tx.Now())))
		}
	}
}

// lock binds a guest to its raid until that resets.
func (s *Service) lock(g *guest) {
	if !g.invited && !g.in.doomed && !s.characters[g.ID][g.in.mapID].permanent {
		s.bindCharacter(g.ID, g.in.mapID, bind{g.in, true})
		g.Tell(&packet.InstanceSaveCreated{})
	}
}

func (s *Service) leave(h *world.Handle) {
	g := s.guests[h.ID]
	if g == nil {
		return
	}
	delete(s.guests, h.ID)
	if delete(g.in.guests, h.ID); len(g.in.guests) == 0 {
		g.in.emptySince = s.config.Clock.Now()
	}
}
