package pvp

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	countdown = 3 * time.Second
	// A player is out of bounds beyond the one distance from the flag, is back within the other, and has some time to return.
	outOfBounds, inBounds = 75, 70
	timeToReturn          = 10 * time.Second
	grovel                = 7267
)

type ending uint8

const (
	calledOff ending = iota
	beaten
	fled
)

// Duels referees duels.
type Duels struct {
	spells *spell.Engine
}

// Listen keeps players' PvP flags, and adds the challenge to an engine.
func Listen(bus *event.Bus, spells *spell.Engine) *Duels {
	d := &Duels{spells: spells}
	followFlags(bus)
	spells.AddEffect(spell.Effect{Check: mayChallenge, Once: d.challenge}, content.EffectDuel)
	event.On(bus, func(e move.Crossing) { d.end(e.Tx, e.Player, fled) })
	event.On(bus, func(e character.Leaving) { d.end(e.Tx, e.Player, fled) })
	event.On(bus, func(e combat.Killed) {
		if p := e.Victim.AsPlayer(); p != nil {
			d.end(e.Tx, p, calledOff)
		}
	})
	event.On(bus, func(e combat.Dying) {
		p := e.Victim.AsPlayer()
		if p == nil || e.Attacker == nil {
			return
		}
		winner, r := e.Attacker.Principal(), &p.Rivalry
		if p.Duelling(winner.AsPlayer()) {
			r.LostTo, r.LostAt = winner.GUID, e.Tx.Now()
		}
		if r.LostTo == winner.GUID && e.Tx.Now().Sub(r.LostAt) < time.Second {
			*e.Spared = true
			p.SetHealth(1)
			d.end(e.Tx, p, beaten)
		}
	})
	return d
}

func mayChallenge(c *spell.Cast, _ int) packet.CastRefusal {
	if c.Player() == nil || c.Unit() == nil || c.Unit().AsPlayer() == nil || c.Unit() == c.Caster {
		return packet.CastBadTargets
	}
	for _, p := range [...]*world.Player{c.Unit().AsPlayer(), c.Player()} {
		if area := c.Tx.Content().Areas[cmp.Or(p.Area, p.Zone)]; area != nil && area.Flags&content.AreaDuels == 0 {
			return packet.CastNoDueling
		} else if p.Rivalry.Duel != nil {
			return packet.CastTargetDueling
		}
	}
	return packet.CastOK
}

// challenge plants the flag between two players, and asks the second.
func (d *Duels) challenge(c *spell.Cast, i int) {
	tx, players := c.Tx, [2]*world.Player{c.Player(), c.Unit().AsPlayer()}
	template := tx.Content().ObjectTemplates[uint32(c.Effect(i).Misc)]
	if template == nil || players[1].Ignores(players[0].ID) {
		return
	}
	at, other := players[0].Position(), players[1].Position()
	at.X, at.Y = (at.X+other.X)/2, (at.Y+other.Y)/2
	flag := spawn.SummonObject(tx, template, at, 0, func(g *world.GameObject) {
		g.SetGUID(field.GameObjectCreatedBy, c.Caster.GUID)
		g.SetUint(field.GameObjectFaction, c.Caster.Uint(field.UnitFactionTemplate))
		g.SetUint(field.GameObjectLevel, uint32(c.Caster.Level())+1)
	})
	duel := &world.Duel{Players: players, Flag: flag.GUID}
	duel.Watch = tx.Every(nil, time.Second, func(tx *world.Tx) { d.watch(tx, duel) })
	for _, p := range players {
		p.Rivalry.Duel = duel
		p.SetGUID(field.PlayerDuelArbiter, flag.GUID)
		p.Send(&packet.DuelRequested{Flag: flag.GUID, Challenger: players[0].GUID})
	}
}

// Accept starts the countdown.
func (d *Duels) Accept(tx *world.Tx, p *world.Player, _ *packet.AcceptDuel) {
	duel := p.Rivalry.Duel
	if duel == nil || duel.Accepted || p != duel.Players[1] {
		return
	}
	duel.Accepted = true
	for _, p := range duel.Players {
		p.Send(&packet.DuelCountdown{Millis: uint32(countdown.Milliseconds())})
	}
	tx.After(nil, countdown, func(tx *world.Tx) {
		if duel.Watch.Pending() {
			duel.Began = tx.Now()
			duel.Players[0].SetUint(field.PlayerDuelTeam, 2)
			duel.Players[1].SetUint(field.PlayerDuelTeam, 1)
		}
	})
}

// Cancel declines a duel or, once it has begun, gives it up.
func (d *Duels) Cancel(tx *world.Tx, p *world.Player, _ *packet.CancelDuel) { d.end(tx, p, beaten) }

func (d *Duels) watch(tx *world.Tx, duel *world.Duel) {
	flag := tx.Object(duel.Flag)
	for i, p := range duel.Players {
		switch strayed := &duel.Strayed[i]; {
		case flag == nil:
			d.end(tx, p, calledOff)
			return
		case strayed.IsZero() && !p.Position().Near(flag.Position(), outOfBounds):
			*strayed = tx.Now()
			p.Send(&packet.DuelOutOfBounds{})
		case strayed.IsZero():
		case p.Position().Near(flag.Position(), inBounds):
			*strayed = time.Time{}
			p.Send(&packet.DuelInBounds{})
		case tx.Now().Sub(*strayed) >= timeToReturn:
			d.end(tx, p, fled)
			return
		}
	}
}

// end finishes the duel that a player has lost or left, if it has one. One that has not begun has no winner.
func (d *Duels) end(tx *world.Tx, loser *world.Player, how ending) {
	duel := loser.Rivalry.Duel
	if duel == nil {
		return
	}
	winner := duel.Players[1-slices.Index(duel.Players[:], loser)]
	if duel.Watch.Stop(); duel.Began.IsZero() {
		how = calledOff
	} else {
		d.makePeace(tx, winner, loser)
		d.makePeace(tx, loser, winner)
	}
	for _, p := range duel.Players {
		p.Rivalry.Duel = nil
		p.SetGUID(field.PlayerDuelArbiter, 0)
		p.SetUint(field.PlayerDuelTeam, 0)
	}
	if how == beaten {
		d.spells.Trigger(tx, &loser.Unit, &loser.Unit, grovel)
	}
	for _, p := range duel.Players {
		p.Send(&packet.DuelComplete{Fought: how != calledOff})
	}
	if how != calledOff {
		tx.Broadcast(&loser.Object, &packet.DuelWinner{Fled: how == fled, Winner: winner.Name, Loser: loser.Name}, world.Everyone)
	}
	if flag := tx.Object(duel.Flag).AsGameObject(); flag != nil {
		tx.Broadcast(&flag.Object, &packet.ObjectFades{Object: flag.GUID}, world.Others)
		spawn.DespawnObject(tx, flag, 0)
	}
}

// makePeace ends the fights of a player and its pet with the other side, and lifts what harm that has laid on them.
func (d *Duels) makePeace(tx *world.Tx, p, other *world.Player) {
	theirs := func(guid packet.GUID) bool {
		u := tx.Object(guid).AsUnit()
		return u != nil && u.Principal() == &other.Unit
	}
	for _, u := range [...]*world.Unit{&p.Unit, p.Pet()} {
		if u == nil {
			continue
		}
		if theirs(u.Fight.Victim) {
			combat.Cease(tx, u)
		}
		for _, foe := range slices.Clone(u.Fight.Foes) {
			if theirs(foe.GUID) {
				combat.Part(tx, u, foe.GUID)
			}
		}
		d.spells.RemoveAuras(tx, u, func(a *world.Aura) bool { return spell.Harms(a) && theirs(a.Caster) })
	}
	d.spells.StopRepeating(tx, &p.Unit)
	spell.SetCombo(p, 0, 0)
	p.Send(&packet.CancelCombat{})
}
