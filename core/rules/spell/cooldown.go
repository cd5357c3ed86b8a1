package spell

import (
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// latency is taken off each global cooldown, since the client starts its own before the server hears of the cast.
const latency = 100 * time.Millisecond

// cooling is a spell's cooldowns in milliseconds, as the item that it is cast from may change them.
type cooling struct {
	own, shared    int32
	category, item uint32
}

func coolingOf(s *content.Spell, from *content.Item) cooling {
	c := cooling{own: s.Cooldown, shared: s.CategoryCooldown, category: s.Category}
	if from == nil {
		return c
	}
	c.item = from.ID
	for _, line := range from.Spells {
		if line.Spell != s.ID {
			continue
		}
		if line.Category != 0 {
			c.category = uint32(line.Category)
		}
		if line.Cooldown >= 0 {
			c.own = line.Cooldown
		}
		if line.CategoryCooldown >= 0 {
			c.shared = line.CategoryCooldown
		}
	}
	return c
}

func (c *Cast) cooling() cooling {
	return coolingOf(c.Spell, c.Tx.Content().ItemTemplates[c.ItemEntry])
}

func (c *Cast) ready() bool {
	s, m, now := c.Spell, &c.Caster.Magic, c.Tx.Now()
	if cheats(c.Caster, world.CheatNoCooldown) {
		return true
	}
	if s.GlobalCategory != 0 && m.Global[s.GlobalCategory].After(now) || s.StoppedBy == content.StoppedBySilence && m.Locked[s.School].After(now) {
		return false
	}
	category := c.cooling().category
	for id, cd := range m.Cooldowns {
		if id == s.ID && (cd.Held || cd.Ends.After(now)) || category != 0 && cd.Category == category && (cd.Held || cd.CategoryEnds.After(now)) {
			return false
		}
	}
	return true
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = make(map[K]V)
	}
	(*m)[key] = value
}

func (c *Cast) startGlobalCooldown() {
	if s := c.Spell; s.GlobalCategory != 0 && s.GlobalCooldown > 0 {
		ms := c.Modified(content.AspectGlobalCooldown, float32(s.GlobalCooldown))
		put(&c.Caster.Magic.Global, s.GlobalCategory, c.Tx.Now().Add(millis(ms)-latency))
	}
}

func (c *Cast) startCooldown() {
	s, u, cool := c.Spell, c.Caster, c.cooling()
	switch {
	case cheats(u, world.CheatNoCooldown):
		tell(u, &packet.ClearCooldown{Spell: s.ID, Unit: u.GUID})
	case s.Is(content.SpellCoolsAfter) && c.Spell.Duration != 0 && slices.ContainsFunc(s.Effects[:], func(e content.Effect) bool { return e.GivesAura() && e.Aim == content.AimCaster }):
		put(&u.Magic.Cooldowns, s.ID, world.Cooldown{Category: cool.category, Item: cool.item, Held: true})
	case s.Is(content.SpellCoolsAfter):
		coolDown(c.Tx, u, s, cool)
		tell(u.Principal(), &packet.CooldownEvent{Spell: s.ID, Unit: u.GUID})
	default:
		coolDown(c.Tx, u, s, cool)
	}
}

func coolDown(tx *world.Tx, u *world.Unit, s *content.Spell, cool cooling) {
	now, own, shared := tx.Now(), float32(cool.own), float32(cool.shared)
	if own > 0 {
		own = u.Modified(s, content.AspectCooldown, own)
	}
	if shared > 0 {
		shared = u.Modified(s, content.AspectCooldown, shared)
	}
	if s.Is(content.SpellRanged) && !s.Is(content.SpellKeepsSwing, content.SpellRepeats) && u.AsPlayer() != nil {
		own += float32(u.Uint(field.UnitRangedAttackTime))
	}
	maps.DeleteFunc(u.Magic.Cooldowns, func(id uint32, cd world.Cooldown) bool { return id == s.ID || over(cd, now) })
	if own > 0 || shared > 0 {
		put(&u.Magic.Cooldowns, s.ID, world.Cooldown{Ends: now.Add(millis(own)), CategoryEnds: now.Add(millis(shared)), Category: cool.category, Item: cool.item})
	}
}

func over(cd world.Cooldown, now time.Time) bool {
	return !cd.Held && !cd.Ends.After(now) && !cd.CategoryEnds.After(now)
}

// StartCooldown starts a spell's cooldown as if it had been cast, and has the client do the same.
func StartCooldown(tx *world.Tx, u *world.Unit, s *content.Spell) {
	coolDown(tx, u, s, coolingOf(s, tx.Content().ItemTemplates[u.Magic.Cooldowns[s.ID].Item]))
	tell(u.Principal(), &packet.CooldownEvent{Spell: s.ID, Unit: u.GUID})
}

// ClearCooldowns makes the spells that match ready, and returns how many were not.
func ClearCooldowns(tx *world.Tx, u *world.Unit, match func(*content.Spell) bool) (count int) {
	for _, id := range slices.Sorted(maps.Keys(u.Magic.Cooldowns)) {
		if s, cd := tx.Content().Spells[id], u.Magic.Cooldowns[id]; s != nil && !cd.Held && !over(cd, tx.Now()) && match(s) {
			delete(u.Magic.Cooldowns, id)
			tell(u.Principal(), &packet.ClearCooldown{Spell: id, Unit: u.GUID})
			count++
		}
	}
	return count
}

// HideCooldowns has a player's client forget its cooldowns and locked schools. The server keeps them.
func HideCooldowns(tx *world.Tx, p *world.Player) {
	var shown []uint32
	for id, cd := range p.Magic.Cooldowns {
		if !cd.Held && !over(cd, tx.Now()) {
			shown = append(shown, id)
		}
	}
	for id := range p.Spells {
		if s := tx.Content().Spells[id]; s != nil && p.Magic.Locked[s.School].After(tx.Now()) && !p.Magic.Cooldowns[id].Held {
			shown = append(shown, id)
		}
	}
	slices.Sort(shown)
	for _, id := range slices.Compact(shown) {
		p.Send(&packet.ClearCooldown{Spell: id, Unit: p.GUID})
	}
}

// lockSchool keeps a unit from the spells of a school for a time.
func lockSchool(tx *world.Tx, u *world.Unit, school content.School, d time.Duration) {
	ends := tx.Now().Add(d)
	put(&u.Magic.Locked, school, ends)
	if p := u.AsPlayer(); p != nil {
		locked := &packet.Cooldowns{Unit: p.GUID}
		for _, id := range slices.Sorted(maps.Keys(p.Spells)) {
			s := tx.Content().Spells[id]
			if s != nil && s.School == school && s.StoppedBy == content.StoppedBySilence && u.Magic.Cooldowns[id].Ends.Before(ends) {
				locked.Spells = append(locked.Spells, packet.Cooldown{Spell: id, Millis: uint32(d.Milliseconds())})
			}
		}
		tell(u, locked)
	}
}
