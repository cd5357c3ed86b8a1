package craft

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// lockSkills gives the skill for each kind of lock that takes one. Explosives take strength and no skill.
var lockSkills = map[uint32]uint16{1: content.SkillLockpicking, 2: content.SkillHerbalism, 3: content.SkillMining, 19: content.SkillFishing, 16: 0}

// attempt is a way to open a lock: with a skill, unless that is zero.
type attempt struct {
	skill         uint16
	value, needed int
}

// tryLock finds which of a lock's keys a player's spell is, cast from an item with an entry or from none.
func tryLock(catalog *content.Catalog, p *world.Player, e *content.Effect, tool, lock uint32) (attempt, packet.CastRefusal) {
	if catalog.Locks[lock] == nil {
		return attempt{}, packet.CastAlreadyOpen
	}
	for _, key := range catalog.Locks[lock].Keys {
		id, skilled := lockSkills[key.Kind]
		switch {
		case key.Item != tool && key.Item != 0, key.Item == 0 && key.Kind != uint32(e.Misc):
			continue
		case key.Item != 0 || !skilled:
			return attempt{}, packet.CastOK
		}
		a := attempt{id, int(p.SkillValue(id)), int(key.Skill)}
		if tool != 0 {
			a.skill, a.value = 0, int(e.Value())
		}
		if a.value < a.needed {
			return a, packet.CastLowCastLevel
		}
		return a, packet.CastOK
	}
	return attempt{}, packet.CastBadTargets
}

// aimedLock checks what a cast is aimed at, and tries its lock.
func aimedLock(c *spell.Cast, i int) (attempt, packet.CastRefusal) {
	p, g, it := c.Player(), c.Tx.Object(c.Target).AsGameObject(), c.AimedItem()
	var lock uint32
	switch {
	case p == nil || g == nil && it == nil:
		return attempt{}, packet.CastBadTargets
	case g != nil && !object.InReach(c.Tx, &p.Unit, g):
		return attempt{}, packet.CastOutOfRange
	case g != nil && !object.Accessible(c.Tx, p, g):
		return attempt{}, packet.CastBadTargets
	case g != nil && slices.ContainsFunc(g.Viewers(), func(other *world.Player) bool { return other != p && other.Looting == g.GUID }):
		return attempt{}, packet.CastChestInUse
	case g != nil:
		lock = g.Template.Mechanism().Lock
	case it.Flags&world.ItemUnlocked == 0:
		lock = it.Template.Lock
	}
	return tryLock(c.Tx.Content(), p, c.Effect(i), c.ItemEntry, lock)
}

func canOpen(c *spell.Cast, i int) packet.CastRefusal {
	const mastery = 300 // at which herbs and veins no longer slip
	a, refusal := aimedLock(c, i)
	if refusal == packet.CastOK && a.skill != 0 && c.Completing() && (a.value < mastery || a.skill == content.SkillLockpicking) && fumbles(c.Tx, a.value, a.needed) {
		return packet.CastTryAgain
	}
	return refusal
}

func open(c *spell.Cast, i int) {
	tx, p := c.Tx, c.Player()
	a, refusal := aimedLock(c, i)
	if refusal != packet.CastOK {
		return
	}
	if g := tx.Object(c.Target).AsGameObject(); g != nil {
		// Each object teaches each player once.
		if a.skill != 0 && !slices.Contains(g.Taught, p.GUID) {
			g.Taught = append(g.Taught, p.GUID)
			gather(tx, p, a.skill, uint16(a.needed), 1)
		}
		c.Log(i, packet.EffectLogEntry{Target: g.GUID})
		object.Open(tx, p, g)
		return
	}
	gather(tx, p, a.skill, uint16(a.needed), 1)
	d := item.Edit(tx, p)
	it := d.Goods().ByGUID(c.TargetItem)
	it.Flags |= world.ItemUnlocked
	at := it.Place
	d.Apply(tx)
	c.Log(i, packet.EffectLogEntry{Target: c.TargetItem})
	loot.OpenContainer(tx, p, &packet.OpenItem{At: packet.ItemSlot(at)})
}

// Unlock has a player's spell open the lock of another's item, and returns why it can't, if that is so. Call
// the function that it returns once the change is sure.
func Unlock(tx *world.Tx, p *world.Player, e *content.Effect, tool uint32, it *world.Item) (learn func(), refusal packet.CastRefusal) {
	if it.Flags&world.ItemUnlocked != 0 {
		return nil, packet.CastAlreadyOpen
	}
	a, refusal := tryLock(tx.Content(), p, e, tool, it.Template.Lock)
	if refusal == packet.CastOK {
		it.Flags |= world.ItemUnlocked
	}
	return func() { gather(tx, p, a.skill, uint16(a.needed), 1) }, refusal
}
