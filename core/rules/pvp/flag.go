// Package pvp owns fights between players: the PvP flag, free-for-all areas and duels. Who may attack whom is
// package combat's to say. Its functions run in the player's map.
package pvp

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

const (
	flagLasts = 5 * time.Minute
	// truce is how long players stay in combat with each other after the last blow.
	truce = 6 * time.Second
)

func followFlags(bus *event.Bus) {
	event.On(bus, func(e character.Entered) {
		if survey(e.Tx, e.Player); e.Player.Has(field.PlayerFlags, world.PlayerWantsPvP) {
			Raise(e.Tx, e.Player)
		}
	})
	event.On(bus, func(e zone.Entered) { survey(e.Tx, e.Player) })
	event.On(bus, func(e zone.AreaEntered) { survey(e.Tx, e.Player) })
	event.On(bus, clash)
	event.On(bus, func(e spell.Landed) {
		helper := e.Caster.Principal().AsPlayer()
		if helper != nil && !e.Triggered && !e.Harmful() && e.Target.Principal() != &helper.Unit && e.Target.Has(field.UnitFlags, world.UnitPvP) &&
			combat.IsFriend(e.Tx, e.Caster, e.Target) && (e.Target.Principal().AsPlayer() != nil || e.Target.InCombat()) {
			Raise(e.Tx, helper)
		}
	})
}

// survey applies the rules of where a player is.
func survey(tx *world.Tx, p *world.Player) {
	here, area := tx.Content().Areas[p.Zone], tx.Content().Areas[p.Area]
	enforced, was := false, p.Rivalry.Enforced
	switch {
	case here == nil || p.InGMMode():
	case here.Team == content.Alliance || here.Team == content.Horde:
		enforced = here.Team != p.Race.Team() && (tx.Settings().PvP() || here.Flags&content.AreaCapital != 0)
	case here.Team == content.Neutral:
		enforced = tx.Settings().PvP() || tx.Content().Maps[tx.MapID()].Kind == content.Battleground
	}
	if p.Rivalry.Enforced = enforced && !p.Has(field.UnitFlags, world.UnitInFlight); p.Rivalry.Enforced != was {
		Raise(tx, p)
	}
	lawless := area != nil && area.Flags&content.AreaArena != 0 || tx.Settings().FreeForAll() && here != nil && here.Flags&content.AreaCapital == 0
	p.SetFlags(field.PlayerFlags, world.PlayerFreeForAll, lawless && !p.InGMMode())
}

// Raise flags a player for PvP. The flag falls five minutes after the last reason for it has gone.
func Raise(tx *world.Tx, p *world.Player) {
	show(tx, p, true)
	p.Rivalry.Lapse.Stop()
	p.Rivalry.Lapse = tx.After(&p.Object, flagLasts, func(tx *world.Tx) {
		if !p.Rivalry.Enforced && !p.Has(field.PlayerFlags, world.PlayerWantsPvP) {
			show(tx, p, false)
		}
	})
}

// Lower takes a player's flag down at once, and its wish for it.
func Lower(tx *world.Tx, p *world.Player) {
	p.SetFlags(field.PlayerFlags, world.PlayerWantsPvP, false)
	show(tx, p, false)
}

func show(tx *world.Tx, p *world.Player, on bool) {
	if p.Has(field.UnitFlags, world.UnitPvP) == on {
		return
	}
	p.SetFlags(field.UnitFlags, world.UnitPvP, on)
	for o := range tx.ObjectsNear(p.Position(), tx.Sight()) {
		if u := o.AsUnit(); u != nil && u.Master() == &p.Unit {
			u.SetFlags(field.UnitFlags, world.UnitPvP, on)
		}
	}
}

// Toggle takes a player's wish to be flagged, or to be so no longer.
func Toggle(tx *world.Tx, p *world.Player, req *packet.TogglePvP) {
	was := p.Has(field.PlayerFlags, world.PlayerWantsPvP)
	wants := !was
	if len(req.State) > 0 {
		wants = req.State[0] != 0
	}
	if p.SetFlags(field.PlayerFlags, world.PlayerWantsPvP, wants); wants != was {
		Raise(tx, p)
	}
}

// truces holds the timers that end the fights between players and their minions.
type truces map[[2]packet.GUID]*world.Timer

// clash flags a player who attacks somebody flagged, and keeps a fight between players going for a while.
func clash(e combat.Clashed) {
	tx, ours, theirs := e.Tx, e.Attacker.Principal().AsPlayer(), e.Victim.Principal().AsPlayer()
	if e.Victim.Has(field.UnitFlags, world.UnitPvP) && ours != theirs && !ours.Duelling(theirs) && !combat.Brawling(ours, theirs) {
		if Raise(tx, ours); theirs != nil {
			Raise(tx, theirs)
		}
	}
	if theirs == nil {
		return
	}
	all := *world.Local(tx, func(*world.Tx) *truces { return &truces{} })
	pair := [2]packet.GUID{min(e.Attacker.GUID, e.Victim.GUID), max(e.Attacker.GUID, e.Victim.GUID)}
	all[pair].Stop()
	all[pair] = tx.After(nil, truce, func(tx *world.Tx) {
		delete(all, pair)
		combat.Cool(tx, pair[0], pair[1])
	})
}

// CombatLeft returns how long a unit's fights with players keep it in combat, if no more blows fall.
func CombatLeft(tx *world.Tx, u *world.Unit) (left time.Duration) {
	for pair, timer := range *world.Local(tx, func(*world.Tx) *truces { return &truces{} }) {
		if pair[0] == u.GUID || pair[1] == u.GUID {
			left = max(left, timer.Left(tx))
		}
	}
	return left
}
