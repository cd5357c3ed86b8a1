// Package talent owns the spending of talent points, and taking them back. Its functions run in the player's map.
package talent

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/world"
)

// pointsPerTier is how many must be spent in a tree to open each tier after the first.
const pointsPerTier = 5

// Unlearned is emitted when a player's talents have been reset. Spells are all that it can no longer use.
type Unlearned struct {
	Tx     *world.Tx
	Player *world.Player
	Spells []uint32
}

// Listen has players lose their talents when their level no longer pays for them, or at login if they are marked for that.
func Listen(bus *event.Bus) {
	event.On(bus, func(e skill.Changed) { fitToLevel(e.Tx, e.Player) })
	event.On(bus, func(e character.Entered) {
		if e.Login && e.Player.AtLogin&world.AtLoginResetTalents != 0 {
			Reset(e.Tx, e.Player)
			e.Player.Inform("Your talents have been reset.")
		}
	})
}

func fitToLevel(tx *world.Tx, p *world.Player) {
	if Overspends(tx, p, nil) {
		Reset(tx, p)
	}
}

// Overspends reports whether a player would lose its talents if it learned some more spells. Administrators, who may
// learn every talent by command, do so only if they are too young for any.
func Overspends(tx *world.Tx, p *world.Player, more []*content.Spell) bool {
	earned, points := skill.TalentPoints(tx, p), spent(tx, p, anyTree)
	for _, s := range more {
		if t := s.Talent; t != nil && p.Class.In(t.Classes) {
			points += max(slices.Index(t.Ranks[:], s.ID)+1-rankOf(p, t), 0)
		}
	}
	return points > earned && (p.Access < account.Administrator || earned == 0)
}

// rankOf returns how many ranks of a talent, which may be nil, a player has.
func rankOf(p *world.Player, t *content.Talent) int {
	if t == nil {
		return 0
	}
	return slices.IndexFunc(t.Ranks[:], p.Knows) + 1
}

// learned returns the spells of a player's talents. What is a talent only for another class is none of them.
func learned(tx *world.Tx, p *world.Player) []uint32 {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Spells)), func(id uint32) bool {
		t := tx.Content().Spells[id].Talent
		return t == nil || !p.Knows(id) || !p.Class.In(t.Classes)
	})
}

const anyTree = 0

func spent(tx *world.Tx, p *world.Player, tree uint32) (points int) {
	for _, id := range learned(tx, p) {
		if t := tx.Content().Spells[id].Talent; tree == anyTree || t.Tree == tree {
			points += rankOf(p, t)
		}
	}
	return points
}

// Learn spends points on a talent, up to a rank. The client checks the same rules, so a refusal has no answer.
func Learn(tx *world.Tx, p *world.Player, req *packet.LearnTalent) {
	talents := tx.Content().Talents
	t := talents[req.Talent]
	if t == nil || req.Rank >= uint32(len(t.Ranks)) || t.Classes == 0 || !p.Class.In(t.Classes) {
		return
	}
	switch price := int(req.Rank) + 1 - rankOf(p, t); {
	case price <= 0, price > int(p.Int(field.PlayerTalentPoints)), spent(tx, p, t.Tree) < t.Tier*pointsPerTier:
	case talents[t.After] != nil && rankOf(p, talents[t.After]) < t.AfterRanks, t.Needs != 0 && !p.Knows(t.Needs):
	default:
		skill.Learn(tx, p, t.Ranks[req.Rank])
	}
}

// Reset gives a player all its talent points back, for free, and returns how many it had spent.
func Reset(tx *world.Tx, p *world.Player) (points int) {
	p.AtLogin &^= world.AtLoginResetTalents
	if points = spent(tx, p, anyTree); points > 0 {
		event.Emit(tx.Bus(), Unlearned{tx, p, skill.Shelve(tx, p, learned(tx, p)...)})
	}
	return points
}
