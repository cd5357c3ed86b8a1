// Package progress owns a player's growth: experience, levels, rest and exploration. Its functions
// run in the player's map.
package progress

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Advanced is emitted when a player has reached a higher level.
type Advanced struct {
	Tx     *world.Tx
	Player *world.Player
}

// LevelledUp is the notice of a character reaching a higher level.
type LevelledUp struct {
	Character uint32 `json:"guid"`
	Name      string `json:"name"`
	Level     uint8  `json:"level"`
}

// NoticeType implements event.Notice.
func (LevelledUp) NoticeType() string { return "player.level_up" }

// Listen has players explore and rest as they move about.
func Listen(bus *event.Bus) {
	event.On(bus, explore)
	event.On(bus, restInZone)
}

// Prepare works out a loaded player's next level and the rest that it gained while away.
func Prepare(tx *world.Tx, p *world.Player) {
	p.SetUint(field.PlayerNextLevelXP, tx.Content().XPToLeave(p.Level()))
	restWhileAway(tx, p)
}

// GiveXP gives a living player experience. That for a kill, which names the victim, is doubled out of its rest.
func GiveXP(tx *world.Tx, p *world.Player, xp uint32, victim packet.GUID) {
	top := tx.Settings().MaxPlayerLevel
	xp = uint32(float64(xp) * float64(p.XPRate))
	if xp == 0 || !p.Alive() || p.Level() >= top {
		return
	}
	gain := packet.LogXPGain{Victim: victim, Total: xp, NotKill: victim == 0, Unrested: xp, GroupBonus: 1}
	if victim != 0 {
		gain.Total += spendRest(tx, p, xp)
	}
	p.Send(&gain)

	total := uint64(p.Uint(field.PlayerXP)) + uint64(gain.Total)
	for need := uint64(p.Uint(field.PlayerNextLevelXP)); need > 0 && total >= need && p.Level() < top; need = uint64(p.Uint(field.PlayerNextLevelXP)) {
		total -= need
		SetLevel(tx, p, p.Level()+1)
	}
	if p.Level() < top {
		p.SetUint(field.PlayerXP, uint32(total))
	}
}

// SetLevel puts a player at the start of a level, with full health and mana.
func SetLevel(tx *world.Tx, p *world.Player, level uint8) {
	before := p.Level()
	p.SetUint(field.PlayerXP, 0)
	if level == before {
		return
	}
	start := tx.Content().Starts[p.Breed()]
	p.Send(gains(p, level, start.At(before), start.At(level)))
	if p.Playing() {
		p.CountTimePlayed(tx.Now())
	}
	p.PlayedAtLevel = 0
	p.SetUint(field.UnitLevel, uint32(level))
	p.SetUint(field.PlayerNextLevelXP, tx.Content().XPToLeave(level))
	skill.FollowLevel(tx, p)
	p.Publish()
	event.Emit(tx.Bus(), skill.Changed{Tx: tx, Player: p})
	stats.Recompute(tx, p)
	stats.Refill(p)
	setRest(tx, p, p.Rest.Bonus)
	if level > before {
		event.Emit(tx.Bus(), Advanced{tx, p})
		event.Emit(tx.Bus(), LevelledUp{p.ID, p.Name, level})
	}
}

func gains(p *world.Player, level uint8, old, next content.LevelStats) *packet.LevelUpInfo {
	info := &packet.LevelUpInfo{Level: uint32(level)}
	info.Health = next.Health - old.Health + stats.HealthFrom(next.Stats[content.Stamina]) - stats.HealthFrom(old.Stats[content.Stamina])
	if p.Class.Power() == content.Mana {
		info.Powers[content.Mana] = next.Mana - old.Mana + stats.ManaFrom(next.Stats[content.Intellect]) - stats.ManaFrom(old.Stats[content.Intellect])
	}
	for stat := range info.Stats {
		info.Stats[stat] = next.Stats[stat] - old.Stats[stat]
	}
	return info
}
