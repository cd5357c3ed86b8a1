package class

import (
	"maps"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	improvedLifeTap, improvedHealthstone, improvedDrainMana = 18182, 18692, 17864
	immolate, soulFire, rainOfFire                          = 348, 6353, 5740
)

func addWarlock(e *spell.Engine) {
	const lifeTap, conflagrate, agony, doom, drainMana, nightfall, shadowTrance, pyroclasm, shadowWard, minorHealthstone = 1454, 17962, 980, 603, 5138, 18094, 17941, 18096, 6229, 6201
	const netherwindFocus = 22008
	e.AddScript(spell.Script{Check: canTap, Launch: tap}, lifeTap)
	e.AddScript(spell.Script{ReadBy: lifeTap}, improvedLifeTap)
	e.AddScript(spell.Script{Check: roomForStone, Launch: makeStone}, slices.Collect(maps.Keys(healthstones))...)
	e.AddScript(spell.Script{ReadBy: minorHealthstone}, improvedHealthstone)
	e.AddScript(spell.Script{End: offerSoul}, slices.Collect(maps.Keys(soulstones))...)
	e.AddScript(spell.Script{Check: isAlight, Hit: func(h *spell.Hit) { h.Engine.Remove(h.Tx, h.Target, ownFire(h.Cast, h.Target), spell.Spent) }}, conflagrate)
	e.AddScript(ramps(4, 0.5), agony)
	e.AddScript(spell.Script{Tick: bringDoom}, doom)
	e.AddScript(spell.Script{Tick: drainPainfully}, drainMana)
	e.AddScript(spell.Script{ReadBy: drainMana}, improvedDrainMana)
	e.AddScript(firesByRank(shadowTrance), nightfall)
	e.AddScript(spell.Script{Begin: func(b spell.Borne) { b.Aura.Charges = 1 }}, shadowTrance, netherwindFocus) // the data gives them none
	e.AddScript(spell.Script{Proc: stunWithFire}, pyroclasm)
	e.AddScript(adds(0, wardBonus), shadowWard)
}

// toll returns the health that Life Tap takes. It grows with spell power.
func toll(c *spell.Cast) float32 {
	return c.DamageDone(0, c.Caster, c.Modified(content.AspectCost, c.Amount(0, c.Caster)))
}

func canTap(c *spell.Cast) packet.CastRefusal {
	if now, _ := healthOf(c.Caster); now <= float32(math.Ceil(float64(toll(c)))) {
		return packet.CastFizzle
	}
	return packet.CastOK
}

func tap(c *spell.Cast) {
	const refill = 31818
	u := c.Caster
	taken := min(spell.Round(c.Tx, toll(c)), u.Uint(field.UnitHealth)-1)
	u.SetHealth(u.Uint(field.UnitHealth) - taken)
	c.Trigger(u, refill, float32(taken*uint32(100+amountOf(u, improvedLifeTap))/100))
}

// healthstones holds the items that each spell makes, by the ranks of Improved Healthstone.
var healthstones = map[uint32][3]uint32{
	6201: {5512, 19004, 19005}, 6202: {5511, 19006, 19007}, 5699: {5509, 19008, 19009}, 11729: {5510, 19010, 19011}, 11730: {9421, 19012, 19013},
}

func stoneOf(c *spell.Cast) uint32 {
	return healthstones[c.Spell.ID][min(int(ranksIn(c.Caster, improvedHealthstone)), 2)]
}

func roomForStone(c *spell.Cast) packet.CastRefusal { return c.RoomFor(stoneOf(c), 1) }

func makeStone(c *spell.Cast) {
	if p := c.Player(); p != nil {
		spell.Conjure(c.Tx, p, stoneOf(c), 1, false)
	}
}

// soulstones holds, for the aura of each, the spell with which its bearer may rise.
var soulstones = map[uint32]uint32{20707: 3026, 20762: 20758, 20763: 20759, 20764: 20760, 20765: 20761}

func offerSoul(b spell.Borne) {
	if p := b.Bearer.AsPlayer(); p != nil && b.Why == spell.Died {
		p.SetUint(field.PlayerSelfResurrectSpell, soulstones[b.Aura.Spell.ID])
	}
}

func ownFire(c *spell.Cast, on *world.Unit) *world.Aura {
	return on.Auras.FindFunc(func(a *world.Aura) bool { return a.Caster == c.Caster.GUID && isRankOf(a.Spell, immolate) })
}

func isAlight(c *spell.Cast) packet.CastRefusal {
	if u := c.Unit(); u == nil || ownFire(c, u) == nil {
		return packet.CastTargetAuraState
	}
	return packet.CastOK
}

// bringDoom may raise a doomguard from one that the curse has killed.
func bringDoom(b spell.Borne, e world.AuraEffect) bool {
	const doomguard, chance = 18662, 10
	b.Hurt(e, e.Amount())
	if warlock := b.Caster(); warlock != nil && !b.Bearer.Alive() && spell.Chance(b.Tx, chance) {
		b.Trigger(warlock, warlock, doomguard)
	}
	return true
}

// drainPainfully does damage for a share of the mana that the tick is about to take.
func drainPainfully(b spell.Borne, e world.AuraEffect) bool {
	const perRank = 0.15
	if warlock := b.Caster(); warlock != nil && powerOf(b.Bearer, content.Mana) > 0 {
		if a := warlock.Auras.FindRank(improvedDrainMana); a != nil {
			spell.Harm(b.Tx, warlock, b.Bearer, b.Aura.Spell, min(e.Amount(), powerOf(b.Bearer, content.Mana))*perRank*float32(rankOf(a.Spell)))
		}
	}
	return !b.Bearer.Alive()
}

// stunWithFire spreads Pyroclasm's chance over the ticks of a channel.
func stunWithFire(p *spell.Proc) bool {
	const stun, perRank, hellfireFlag = 18093, 13, 0x40
	chance := perRank * float32(rankOf(p.Aura.Spell))
	switch s := p.Strike.Spell; {
	case s == nil || p.Other == p.Bearer:
		return false
	case s.In(content.FamilyWarlock, hellfireFlag) && !isRankOf(s, soulFire):
		chance /= 15
	case isRankOf(s, rainOfFire):
		chance /= 4
	case !isRankOf(s, soulFire):
		return false
	}
	return spell.Chance(p.Tx, chance) && p.Fire(stun)
}
