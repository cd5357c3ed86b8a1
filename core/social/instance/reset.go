package instance

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// SweepInterval is how often Sweep is to be called.
const SweepInterval = 30 * time.Second

const day = 24 * time.Hour

// Sweep resets the raids and the dungeons whose time has come, and unloads the instances that have long been empty.
func (s *Service) Sweep(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.config.Clock.Now()
	for _, m := range s.config.World.Content().Maps {
		if m.Kind == content.Raid && m.ResetDays > 0 {
			s.sweepRaid(m, now)
		}
	}
	for _, g := range s.guests {
		if g.Gone() {
			s.leave(g.Handle)
		}
	}
	for _, in := range s.instances {
		switch {
		case len(in.guests) > 0:
		case in.doomed || !in.raid && !in.resetAt.After(now):
			s.reset(in)
		case !in.emptySince.IsZero() && now.Sub(in.emptySince) >= s.config.Settings.Current().InstanceUnloadDelay:
			s.config.World.Unload(in.mapID, in.id)
			in.emptySince = time.Time{}
		}
	}
	for owner, recent := range s.entered {
		if s.forgetOld(recent); len(recent) == 0 {
			delete(s.entered, owner)
		}
	}
	s.lastSweep = now
	return nil
}

// sweepRaid warns those who are in a raid of its reset, and makes that. Resets fall every so many days, at an hour in UTC.
func (s *Service) sweepRaid(m *content.Map, now time.Time) {
	at, known := s.raidResets[m.ID]
	period, hour := time.Duration(m.ResetDays)*day, time.Duration(s.config.Settings.RaidResetHour)*time.Hour
	warn := slices.ContainsFunc([]time.Duration{time.Hour, 15 * time.Minute, 5 * time.Minute, time.Minute}, func(before time.Duration) bool {
		return at.Sub(now) <= before && at.Sub(s.lastSweep) > before
	})
	if known && at.After(now) && !warn {
		return
	}
	for _, in := range s.instances {
		switch {
		case in.mapID != m.ID || !known:
		case at.After(now):
			for _, g := range in.guests {
				g.Tell(raidMessage(m.ID, at.Sub(now)))
			}
		default:
			s.reset(in)
		}
	}
	if !known {
		at = now.Truncate(day).Add(period + hour)
	} else if !at.After(now) {
		at = at.Truncate(day).Add(hour)
		at = at.Add((max(now.Sub(at), 0)/period + 1) * period)
	}
	if !at.Equal(s.raidResets[m.ID]) {
		s.raidResets[m.ID] = at
		s.storeRaidReset(m.ID)
	}
}

func raidMessage(mapID uint32, left time.Duration) packet.Packet {
	message := &packet.RaidInstanceMessage{Kind: packet.RaidResetsSoon, Map: mapID, Seconds: uint32(max(left, 0).Seconds())}
	switch {
	case left > time.Hour:
		message.Kind = packet.RaidWelcome
	case left > 15*time.Minute:
		message.Kind = packet.RaidResetsInHours
	case left > 5*time.Minute:
		message.Kind = packet.RaidResetsInMinutes
	}
	return message
}

// reset ends an instance. Those who are in it have a minute to leave.
func (s *Service) reset(in *instance) {
	if !in.doomed {
		in.doomed = true
		s.deleteRows(in.id)
		unbind := func(all binds) bool {
			if all[in.mapID].instance == in {
				delete(all, in.mapID)
			}
			return len(all) == 0
		}
		maps.DeleteFunc(s.characters, func(_ uint32, all binds) bool { return unbind(all) })
		maps.DeleteFunc(s.parties, func(_ uint32, party *partyBinds) bool { return unbind(party.binds) })
		for _, g := range in.guests {
			s.review(g)
		}
	}
	if len(in.guests) == 0 {
		delete(s.instances, in.id)
		s.config.World.Unload(in.mapID, in.id)
		event.Emit(s.config.Bus, spawn.InstanceEnded{ID: in.id})
	}
}

// ResetRaids resets every raid's instances at once, and returns how many they were. Their schedules stay.
func (s *Service) ResetRaids() (count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, in := range s.instances {
		if in.raid && !in.doomed {
			s.reset(in)
			count++
		}
	}
	return count
}

// ResetDungeons resets the dungeons of a player who is alone, or of the party that it leads. One that anybody is in stays.
func (s *Service) ResetDungeons(_ *world.Tx, p *world.Player, _ *packet.ResetInstances) {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := binds{}
	maps.Copy(all, s.characters[p.ID])
	if party := s.config.PartyOf(p.ID); party != nil && party.Leader != p.ID {
		return
	} else if party != nil {
		maps.Copy(all, s.ofParty(party))
	}
	for _, mapID := range slices.Sorted(maps.Keys(all)) {
		switch in := all[mapID].instance; {
		case in.raid:
		case len(in.guests) > 0:
			p.Send(&packet.InstanceResetFailed{Map: mapID})
			for _, g := range in.guests {
				g.Inform("Your party's leader wants to reset this dungeon, and can once everyone has left it.")
			}
		default:
			s.reset(in)
			p.Send(&packet.InstanceReset{Map: mapID})
		}
	}
}

// slain keeps a dungeon for as long as a kill shows in it, and binds those in a raid who have slain a boss.
func (s *Service) slain(tx *world.Tx, c *world.Creature) {
	back := spawn.Due(tx, c.Spawn.ID())
	s.mu.Lock()
	defer s.mu.Unlock()
	switch in := s.instances[tx.Instance()]; {
	case in == nil:
	case in.raid && c.Template.StaticFlags2&content.CreatureBindsRaid != 0:
		for _, g := range in.guests {
			s.lock(g)
			if party := s.config.PartyOf(g.ID); party != nil && party.Leader == g.ID && !g.invited && !in.doomed {
				s.bindParty(party, in.mapID, bind{in, true})
			}
		}
	case !in.raid && back.Add(dungeonLasts).After(in.resetAt):
		in.resetAt = back.Add(dungeonLasts)
		s.storeInstance(in)
	}
}
