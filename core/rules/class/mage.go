package class

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const combustion, kindling, blizzard = 11129, 28682, 10

func addMage(e *spell.Engine) {
	const (
		ignite, shatter, coldSnap, improvedBlizzard            = 11119, 11170, 12472, 11185
		magicAbsorption, masterOfElements, arcaneConcentration = 29441, 29074, 11213
		fireWard, frostWard, improvedFireWard, frostWarding    = 543, 6143, 11094, 11189
		polymorph, turtle, pig                                 = 118, 28271, 28272
	)
	e.AddScript(spell.Script{Proc: setAlight}, ignite)
	e.AddScript(spell.Script{Proc: combust, End: ends(kindling)}, combustion)
	e.AddScript(spell.Script{End: ends(combustion)}, kindling)
	e.AddScript(spell.Script{Deals: shatterIce}, shatter)
	e.AddScript(readies(content.FamilyMage, func(s *content.Spell) bool { return s.School == content.Frost }), coldSnap)
	e.AddScript(spell.Script{Proc: chill}, improvedBlizzard)
	e.AddScript(spell.Script{Proc: absorbMagic}, magicAbsorption)
	e.AddScript(spell.Script{Proc: refundCritical}, masterOfElements)
	e.AddScript(spell.Script{Proc: clearMind}, arcaneConcentration)
	e.AddScript(adds(0, wardBonus), fireWard, frostWard)
	for ward, improvement := range map[uint32]uint32{fireWard: improvedFireWard, frostWard: frostWarding} {
		e.AddScript(adds(1, func(c *spell.Cast) float32 { return chanceToReflect(c, improvement) }), ward)
		e.AddScript(spell.Script{ReadBy: ward}, improvement)
	}
	e.AddScript(spell.Script{Begin: graze}, polymorph, turtle, pig)
}

func ends(id uint32) func(spell.Borne) {
	return func(b spell.Borne) {
		if b.Why != spell.Replaced {
			b.Engine.RemoveSpell(b.Tx, b.Bearer, id)
		}
	}
}

// setAlight burns for a share of a critical hit. Up to five hits, of any mages, add to one fire, which stays the first's.
func setAlight(p *spell.Proc) bool {
	const fire, perRank = 12654, 4 // per cent, on each of two ticks
	if p.Other == nil || !p.Other.Alive() {
		return false
	}
	tick, lighter := float32(p.Strike.Amount*perRank*uint32(rankOf(p.Aura.Spell))/100), p.Bearer.GUID
	if old := p.Other.Auras.Find(fire); old != nil {
		if lighter = old.Caster; old.Stacks == old.Spell.MaxStacks {
			tick = 0
		}
		tick += old.Amounts[0] * float32(old.Stacks)
	}
	a := p.Engine.Give(p.Tx, p.Bearer, p.Other, fire)
	if a != nil {
		a.Amounts[0], a.Caster = tick/float32(a.Stacks), lighter
	}
	return a != nil
}

// combust makes each fire spell likelier to be critical than the last. Only those that are cost a charge.
func combust(p *spell.Proc) bool {
	p.Trigger(p.Bearer, p.Bearer, kindling)
	return p.Strike.Outcome&content.OutcomeCritical != 0
}

// shatterIce does not count the ice that the same spell brings.
func shatterIce(b spell.Borne, h *spell.Hit) {
	const perRank = 10
	if h.Damage > 0 && h.Spell.Defence == content.AsMagic && h.Target.Auras.FindFunc(func(a *world.Aura) bool {
		return !a.Fresh && a.Spell.School == content.Frost && a.Spell.HasAura(content.AuraRoot, content.AuraStun)
	}) != nil {
		h.CritBonus += perRank * float32(rankOf(b.Aura.Spell))
	}
}

func chill(p *spell.Proc) bool {
	return isRankOf(p.Strike.Spell, blizzard) && p.Fire(byRank(p.Aura.Spell, 12484, 12485, 12486))
}

func absorbMagic(p *spell.Proc) bool {
	const refill = 29442
	return p.Fire(refill, float32(p.Bearer.Uint(field.UnitMaxPower))*p.Aura.Amounts[0]/100)
}

func refundCritical(p *spell.Proc) bool {
	const refund = 29077
	s := p.Strike.Spell
	if s == nil {
		return false
	}
	cost := s.Cost + s.CostPercent*p.Bearer.Int(field.UnitBaseMana)/100
	return cost > 0 && p.Fire(refund, float32(cost)*p.Aura.Amounts[0]/100)
}

// clearMind follows only from the spells that do damage.
func clearMind(p *spell.Proc) bool {
	s := p.Strike.Spell
	return (p.Strike.Amount > 0 || s != nil && s.Channels()) && p.Fire(p.Aura.Spell.Effects[0].Trigger)
}

// chanceToReflect returns what a talent gives a ward. It is no aura, so it is looked for in the spell book.
func chanceToReflect(c *spell.Cast, first uint32) float32 {
	p, s := c.Player(), c.Tx.Content().Spells[first]
	if p == nil || s == nil || s.Talent == nil {
		return 0
	}
	at := slices.IndexFunc(s.Talent.Ranks[:], p.Knows)
	if at < 0 {
		return 0
	}
	dummy, _ := c.Tx.Content().Spells[s.Talent.Ranks[at]].Effect(content.EffectDummy)
	return float32(dummy.Value())
}

// graze heals a sheep: a wild creature by a third every five seconds, and any other by a tenth every two.
func graze(b spell.Borne) {
	u, parts, interval := b.Bearer, uint32(3), 5*time.Second
	if u.Principal().AsPlayer() != nil {
		parts, interval = 10, 2*time.Second
	}
	var timer *world.Timer
	timer = b.Tx.Every(&u.Object, interval, func(*world.Tx) {
		if b.Aura.Gone {
			timer.Stop()
		} else if u.Alive() {
			u.SetHealth(u.Uint(field.UnitHealth) + u.Uint(field.UnitMaxHealth)/parts)
		}
	})
}
