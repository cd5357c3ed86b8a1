package battle

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// An invitation lasts for one time, and is repeated when the other is left.
	invitationLasts, reminderAt = 80 * time.Second, 20 * time.Second
	// absenceAllowed is how long a queue keeps the place of one who has left the game.
	absenceAllowed = time.Minute
	// waitsAveraged is how many waits the expected one is the mean of.
	waitsAveraged = 10
	// noBracket is what the status of one who is still waiting names.
	noBracket = 0xFF
)

// open starts a match's map. Clients know it by the lowest number that is free.
func (s *Service) open(q *queue, template *content.BattleTemplate) *match {
	s.lastID++
	m := &match{Terms: battleground.Terms{Field: q.field, Template: template, Bracket: q.bracket, ID: s.lastID, Number: 1, Trial: s.trial}, queue: q}
	for slices.ContainsFunc(q.matches, func(other *match) bool { return other.Number == m.Number }) {
		m.Number++
	}
	s.matches[m.ID], q.matches, m.running = m, append(q.matches, m), s.config.World.Open(m.Map, m.ID)
	m.running.Post(func(tx *world.Tx) { battleground.Open(tx, m.Terms, s.config.Spells) })
	return m
}

// retire stops a match's map if nobody is in it or has a seat. It waits for the map's running job, which may still be
// handing the last player to another.
func (s *Service) retire(m *match) {
	deserted := func() bool { return m.seats == [2]int{} && m.visitors == 0 && s.matches[m.ID] == m }
	if !deserted() {
		return
	}
	m.running.Post(func(tx *world.Tx) {
		s.mu.Lock()
		gone, stopped := deserted(), s.stopped
		if gone {
			delete(s.matches, m.ID)
			m.queue.matches = without(m.queue.matches, m)
			s.review(m.queue) // for those who wanted only this one
		}
		s.mu.Unlock()
		if game := battleground.Of(tx); gone && !stopped && game.Stage == battleground.Playing {
			game.End(tx, battleground.Nobody)
		}
		if gone {
			s.config.World.Unload(m.Map, m.ID)
		}
	})
}

func (s *Service) invite(m *match, l lineup) {
	q, now := m.queue, s.config.Clock.Now()
	for side, bands := range l.bands {
		for _, b := range bands {
			q.waiting[side] = without(q.waiting[side], b)
			for _, p := range b.places {
				q.waits[side] = append(q.waits[side][max(len(q.waits[side])+1-waitsAveraged, 0):], now.Sub(b.since))
				p.band, p.match, p.expires = nil, m, now.Add(invitationLasts)
				m.seats[side]++
				p.tell(s.status(p))
				s.after(p, invitationLasts-reminderAt, func() {
					p.tell(s.status(p))
					s.after(p, reminderAt, func() { s.vacate(p) })
				})
			}
		}
	}
}

// miss notes that a place's character has left the game. An invitation runs on.
func (s *Service) miss(p *place) {
	if p.handle = nil; p.match == nil && !s.stopped {
		s.after(p, absenceAllowed, func() { s.vacate(p) })
	}
}

// status describes a place to its client.
func (s *Service) status(p *place) *packet.BattlefieldStatus {
	now := s.config.Clock.Now()
	millis := func(d time.Duration) uint32 { return uint32(max(d, 0).Milliseconds()) }
	switch {
	case p.match == nil:
		var mean time.Duration
		for _, wait := range p.queue.waits[p.side] {
			mean += wait / time.Duration(len(p.queue.waits[p.side]))
		}
		return &packet.BattlefieldStatus{
			Slot: p.slot, Map: p.queue.field.Map, Bracket: noBracket, Status: packet.QueueWaiting, Expected: millis(mean), Elapsed: millis(now.Sub(p.band.since)),
		}
	case p.playing():
		status := p.match.StatusAt(p.slot, packet.QueuePlaying)
		status.Elapsed = millis(now.Sub(cmp.Or(p.match.opened, now)))
		return status
	}
	status := p.match.StatusAt(p.slot, packet.QueueInvited)
	status.Expected = millis(p.expires.Sub(now))
	return status
}

// ShowStatus tells a player of each queue that it is in.
func (s *Service) ShowStatus(tx *world.Tx, p *world.Player, _ *packet.BattlefieldStatusQuery) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, at := range s.places[p.ID] {
		if m := battleground.Of(tx); m != nil && at.playing() && at.match.ID == m.ID {
			p.Send(m.Status(tx, p))
		} else {
			p.Send(s.status(at))
		}
	}
}

// Answer takes a player to the match that it is invited to, or out of a queue. It may come straight from another match.
func (s *Service) Answer(tx *world.Tx, p *world.Player, req *packet.AnswerBattle) {
	at, start := s.answer(tx, p, req)
	if at == nil {
		return
	}
	if !battleground.Withdraw(tx, p, false) {
		p.Battle.Return = new(at.back)
	}
	if !p.Alive() {
		death.Revive(tx, p)
	}
	p.SetFlags(field.PlayerFlags, world.PlayerAFK, false)
	p.Battle.Match, p.Battle.Slot, p.Battle.Portal, p.Visiting = at.match.ID, at.slot, nil, at.match.ID
	_ = move.Teleport(tx, p, start) // it is one of the client's safe places
	if p.InWorld() {                // it was looking on
		battleground.Arrive(tx, p)
	}
}

// answer returns the place that a player takes up, and where it starts, or else nil.
func (s *Service) answer(tx *world.Tx, p *world.Player, req *packet.AnswerBattle) (*place, content.Location) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := s.placeOf(p.ID, req.Map)
	if at == nil || at.playing() || req.Enter && at.match == nil {
		return nil, content.Location{}
	}
	start, found := at.queue.field.Start(tx.Content(), at.side)
	switch {
	case !req.Enter || !found:
	case p.Auras.Find(battleground.Deserter) != nil:
		p.Send(&packet.GroupQueued{Result: packet.GroupHasDeserter})
	case p.Level() > at.queue.bracket.MaxLevel:
		refuse(p, errors.New("you have outgrown the bracket that you queued for"))
	default:
		at.stopTimer()
		at.expires = time.Time{}
		p.Send(s.status(at))
		return at, start
	}
	s.vacate(at)
	return nil, start
}
