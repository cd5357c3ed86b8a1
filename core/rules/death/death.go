// Package death owns what follows a player's death: the ghost, the corpse, the graveyard, and the ways
// back to life. Its functions run in the player's map.
package death

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// releaseAfter is what the client counts down from, if showsReleaseTimer is among the player's death flags.
	releaseAfter      = 6 * time.Minute
	showsReleaseTimer = 0x8
	// Each death counts against a player for remembered, and no more than mostRemembered do.
	remembered, mostRemembered = 5 * time.Minute, 3
	shortestWait               = 30 * time.Second

	ghostSpell   = 8326
	alwaysStands = 0x1 // in world.ByteLooks
)

// Died is the notice of a character's death.
type Died struct {
	Character uint32 `json:"guid"`
	Name      string `json:"name"`
	Level     uint8  `json:"level"`
	Zone      uint32 `json:"zone"`
	Killer    string `json:"killer,omitempty"` // a creature's name
}

// NoticeType implements event.Notice.
func (Died) NoticeType() string { return "player.death" }

// Listen has players die, and be dead still when they log in again.
func Listen(bus *event.Bus) {
	event.On(bus, die)
	event.On(bus, resume)
}

func die(e combat.Killed) {
	tx, p := e.Tx, e.Victim.AsPlayer()
	if p == nil {
		return
	}
	p.Send(&packet.CancelCombat{})
	move.Root(p, true)
	// Dying at a player's hand, at a GM's word or in a battleground costs nothing.
	if p.Battle.Match == 0 && (e.Killer == nil || e.Killer.Principal().AsPlayer() == nil) {
		wear(tx, p, 10, world.Place.Worn)
		p.Send(&packet.DeathWear{})
	}
	notice := Died{Character: p.ID, Name: p.Name, Level: p.Level(), Zone: p.Zone}
	if e.Killer != nil && e.Killer != e.Victim {
		notice.Killer = e.Killer.DisplayName()
	}
	event.Emit(tx.Bus(), notice)

	recent := time.Duration(0)
	if left := p.DeathsExpire.Sub(tx.Now()); left > 0 {
		recent = left/remembered + 1
	}
	p.DeathsExpire = tx.Now().Add(min(recent+1, mostRemembered) * remembered)
	p.SetByte(world.ByteDeathFlags, p.Byte(world.ByteDeathFlags)|showsReleaseTimer)
	p.Release = tx.After(&p.Object, releaseAfter, func(tx *world.Tx) {
		p.WhenFree(tx, func(tx *world.Tx, p *world.Player) { Release(tx, p, nil) })
	})
}

// wear takes a share of their durability from the items in some places.
func wear(tx *world.Tx, p *world.Player, percent uint32, among func(world.Place) bool) {
	item.Wear(tx, p, func(it *world.Item) uint32 {
		if !among(it.Place) {
			return 0
		}
		return max(it.Template.MaxDurability*percent/100, 1)
	})
}

// Release turns a dead player into a ghost at the graveyard, and leaves its corpse where it fell.
func Release(tx *world.Tx, p *world.Player, _ *packet.ReleaseSpirit) {
	if p.Alive() || p.IsGhost() || !p.InWorld() {
		return
	}
	p.Release.Stop()
	p.Remains = &world.Remains{ID: firstCorpse + p.ID, Location: p.Location(), Instance: tx.Instance(), Since: tx.Now()}
	p.SetHealth(1)
	npc.ShowSpell(tx, &p.Unit, p.GUID, ghostSpell)
	setGhost(tx, p, true)
	move.Root(p, false)
	tellWait(tx, p)
	SendToGraveyard(tx, p)
}

// Bound is emitted when a player is about to be sent to a graveyard. A listener may choose another, and then sets Found.
type Bound struct {
	Tx        *world.Tx
	Player    *world.Player
	Graveyard *content.Location
	Found     *bool
}

// SendToGraveyard teleports a player to where its ghost would appear.
func SendToGraveyard(tx *world.Tx, p *world.Player) {
	yard, found := tx.Content().Graveyard(p.Location(), p.Area, p.Zone, p.Race.Team())
	if event.Emit(tx.Bus(), Bound{tx, p, &yard, &found}); found {
		if err := move.Teleport(tx, p, yard); err != nil {
			tx.Log().WithError(err).Warnf("The graveyard of zone %d is misplaced", p.Zone)
		}
	}
}

// Haunting is emitted when a player becomes a ghost, logs in as one, or stops being one.
type Haunting struct {
	Tx     *world.Tx
	Player *world.Player
	Ghost  bool
}

// Revived is emitted when a player has come back to life.
type Revived struct {
	Tx     *world.Tx
	Player *world.Player
}

// Healed is emitted after Revived, if a spirit healer did it.
type Healed Revived

func setGhost(tx *world.Tx, p *world.Player, ghost bool) {
	var looks uint8
	if ghost {
		looks = alwaysStands
	}
	p.SetFlags(field.PlayerFlags, world.PlayerGhost, ghost)
	p.SetByte(world.ByteLooks, looks)
	event.Emit(tx.Bus(), Haunting{tx, p, ghost})
	if p.Remains != nil {
		showRemains(tx, p, ghost)
	}
	move.SetMode(tx, &p.Unit, move.WaterWalking, ghost)
	tx.Review(&p.Object)
}

// waitLeft returns how long a ghost must yet wait to return to its corpse: half a minute, doubled for
// each earlier death that it had counting against it.
func waitLeft(tx *world.Tx, p *world.Player) time.Duration {
	wait := shortestWait
	if tx.Settings().GrowingDelay {
		wait <<= min(max((p.DeathsExpire.Sub(p.Remains.Since)-time.Second)/remembered, 0), mostRemembered-1)
	}
	return max(wait-tx.Now().Sub(p.Remains.Since), 0)
}

func tellWait(tx *world.Tx, p *world.Player) {
	if left := waitLeft(tx, p); left > 0 {
		p.Send(&packet.ReclaimDelay{Millis: uint32(left.Milliseconds())})
	}
}

// resume restores a ghost that logs in. One who left before releasing its spirit releases it now,
// and a ghost that enters the dungeon where its corpse lies comes back to life.
func resume(e character.Entered) {
	switch tx, p := e.Tx, e.Player; {
	case p.Alive():
		p.Remains = nil
	case !p.IsGhost():
		Release(tx, p, nil)
	case p.Remains == nil, !e.Login && p.Remains.Map == p.Map && tx.Content().Maps[p.Map].Kind != content.Continent:
		Revive(tx, p)
	case e.Login:
		setGhost(tx, p, true)
		tellWait(tx, p)
	}
}

// Revive brings a dead player or a ghost back to life where it is, with half of its health and mana.
func Revive(tx *world.Tx, p *world.Player) {
	if p.Release.Stop(); p.IsGhost() {
		setGhost(tx, p, false)
	} else {
		move.Root(p, false)
	}
	p.Remains = nil
	p.SetByte(world.ByteDeathFlags, p.Byte(world.ByteDeathFlags)&^showsReleaseTimer)
	p.SetHealth(max(p.Uint(field.UnitMaxHealth)/2, 1))
	for _, power := range [...]field.Index{field.Index(content.Mana), field.Index(content.Energy)} {
		p.SetUint(field.UnitPower+power, p.Uint(field.UnitMaxPower+power)/2)
	}
	event.Emit(tx.Bus(), Revived{tx, p})
}
