// Package totem owns totems: minions that stand where they are put, and keep up an aura or shoot. Its functions
// run in the shaman's map.
package totem

import (
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// yardsOff is how far from its master a totem is put.
	yardsOff = 2
	// reach is beyond the radius, in yards, of any totem's aura.
	reach            = 60
	sentry, grounded = 6495, 8178
)

// elements are the effects of fire, earth, water and air. A master has one totem of each.
var elements = []content.EffectKind{content.EffectTotemSlot1, content.EffectTotemSlot1 + 1, content.EffectTotemSlot1 + 2, content.EffectTotemSlot1 + 3}

var (
	// prompt lists the auras that pulse as soon as their totem stands: of Earthbind, Grounding, Tremor,
	// the two Cleansing totems, Windfury and Stoneclaw.
	prompt = []uint32{6474, 8179, 8145, 8167, 8172, 8515, 10609, 10612, 5728, 6397, 6398, 6399, 10425, 10426}
	// novas are the auras of each rank of Fire Nova Totem.
	novas = []uint32{8443, 8504, 8505, 11310, 11311}
)

// Add gives an engine the effects and scripts of totems.
func Add(bus *event.Bus, spells *spell.Engine) {
	spells.AddEffect(spell.Effect{Once: plant}, append(slices.Clone(elements), content.EffectSummonTotem)...)
	spells.AddEffect(spell.Effect{Once: func(c *spell.Cast, _ int) { uproot(c.Tx, c.Caster, elements...) }}, content.EffectDestroyTotems)
	spells.AddScript(spell.Script{Tick: explode}, novas...)
	spells.AddScript(spell.Script{Begin: keepWatch, End: func(b spell.Borne) {
		if c := summonedBy(b); c != nil {
			spawn.Despawn(b.Tx, c, 0)
		}
	}}, sentry)

	event.On(bus, ground)
	event.On(bus, func(e combat.Killed) { fall(e.Tx, spells, e.Victim.AsCreature()) })
	event.On(bus, func(e spawn.Vanishing) { fall(e.Tx, spells, e.Creature) })
}

func isTotem(c *world.Creature) bool {
	return c != nil && c.Minion != nil && c.Template.Type == content.Totem
}

// uproot removes a master's totems of some elements.
func uproot(tx *world.Tx, master *world.Unit, kinds ...content.EffectKind) {
	for _, c := range pet.Minions(tx, master) {
		by := tx.Content().Spells[c.Uint(field.UnitCreatedBySpell)]
		if isTotem(c) && slices.ContainsFunc(by.Effects[:], func(e content.Effect) bool { return uint32(e.Misc) == c.Template.ID && slices.Contains(kinds, e.Kind) }) {
			spawn.Despawn(tx, c, 0)
		}
	}
}

// plant puts each element's totem at a corner of its own. The effect's amount is its health.
func plant(cast *spell.Cast, i int) {
	tx, master, kind := cast.Tx, cast.Caster, cast.Effect(i).Kind
	if pet.TemplateOf(cast, i) == nil {
		return
	}
	t, at := *pet.TemplateOf(cast, i), master.Position()
	t.Type, t.StaticFlags = content.Totem, t.StaticFlags|content.CreatureSessile|content.CreatureNoMelee|content.CreatureGivesNoXP
	bearing := at.O
	if element := slices.Index(elements, kind); element >= 0 {
		bearing += math.Pi/4 - float32(element)*math.Pi/2
		uproot(tx, master, kind)
	}
	terms := spawn.Terms{GoesOnDeath: true, Adjust: func(c *world.Creature) {
		pet.Bind(c, master, cast.Spell.ID)
		spawn.SetLevel(tx, c, master.Level())
		if health := uint32(max(cast.Amount(i, nil), 0)); health > 0 {
			c.SetUint(field.UnitMaxHealth, health)
			c.SetHealth(health)
		}
	}}
	if cast.Duration() > 0 {
		terms.Lifetime = cast.Duration() + time.Millisecond // for a tick that is due at the very end
	}
	c := spawn.Summon(tx, &t, spell.Stride(tx, at, bearing, yardsOff), terms)
	tx.Broadcast(&c.Object, &packet.ObjectAppears{Object: c.GUID}, world.Others)
	cast.Log(i, packet.EffectLogEntry{Target: c.GUID})
	rouse(tx, cast.Engine, c)
}

// rouse sets a totem to work. Its first spell is one that it shoots if that has a cast time, and else its aura.
func rouse(tx *world.Tx, spells *spell.Engine, c *world.Creature) {
	own := tx.Content().Spells[c.Template.Spells[0]]
	ai.SetPilot(tx, c, func(tx *world.Tx) {
		if master := c.Master(); master == nil || !master.Alive() || !c.Reaches(&master.Object, tx.Sight()) {
			spawn.Despawn(tx, c, 0)
		} else if own != nil && own.CastTime > 0 {
			shoot(tx, spells, c, own)
		}
	})
	if own == nil || own.CastTime > 0 {
		return
	}
	if spells.Give(tx, &c.Unit, &c.Unit, own.ID) == nil {
		spells.Trigger(tx, &c.Unit, &c.Unit, own.ID)
	} else if slices.Contains(prompt, own.ID) {
		spells.Trigger(tx, &c.Unit, &c.Unit, own.Effects[0].Trigger)
	}
}

// shoot keeps to the totem's own foes, then its master's, and then takes the nearest enemy.
func shoot(tx *world.Tx, spells *spell.Engine, c *world.Creature, shot *content.Spell) {
	if c.Magic.Casting != nil {
		return
	}
	fire := func(u *world.Unit) bool {
		return u != nil && spells.Cast(tx, spell.Order{Spell: shot, Caster: &c.Unit, Target: u.GUID}) == packet.CastOK
	}
	for _, foe := range slices.Concat(c.Fight.Foes, c.Master().Fight.Foes) {
		if fire(tx.Object(foe.GUID).AsUnit()) {
			return
		}
	}
	fire(pet.NearestEnemy(tx, c, shot.Range, func(u *world.Unit) bool { return combat.CanAttack(tx, &c.Unit, u) && c.Detects(u) }))
}

// explode has a Fire Nova Totem go off once, however short talents have made its fuse.
func explode(b spell.Borne, e world.AuraEffect) bool {
	if c := b.Bearer.AsCreature(); b.Aura.Ticks == 1 && isTotem(c) {
		b.Trigger(b.Bearer, b.Bearer, e.Trigger)
		b.Tx.After(&c.Object, time.Second/2, func(tx *world.Tx) { spawn.Despawn(tx, c, 0) })
	}
	return true
}

// summonedBy returns the totem that came with an aura on its master, or nil.
func summonedBy(b spell.Borne) *world.Creature {
	for _, c := range pet.Minions(b.Tx, b.Bearer) {
		if c.Uint(field.UnitCreatedBySpell) == b.Aura.Spell.ID {
			return c
		}
	}
	return nil
}

func keepWatch(b spell.Borne) {
	if p, c := b.Bearer.AsPlayer(), summonedBy(b); p != nil && c != nil {
		b.Tx.LookFrom(p, &c.Object)
	}
}

// ground has a Grounding Totem draw one spell for each pulse, whether or not that hits.
func ground(e spell.Completed) {
	if c := e.Tx.Object(e.Target).AsCreature(); isTotem(c) && e.Spell.Defence == content.AsMagic && e.Spell.Harmful() && e.Engine.RemoveSpell(e.Tx, &c.Unit, grounded) > 0 {
		takeBack(e.Tx, e.Engine, &c.Unit)
	}
}

// takeBack ends at once the auras that a totem has spread.
func takeBack(tx *world.Tx, spells *spell.Engine, totem *world.Unit) {
	for _, o := range slices.Collect(tx.ObjectsNear(totem.Position(), reach)) {
		if u := o.AsUnit(); u != nil {
			spells.RemoveAuras(tx, u, func(a *world.Aura) bool { return a.Source == totem.GUID })
		}
	}
}

func fall(tx *world.Tx, spells *spell.Engine, c *world.Creature) {
	if !isTotem(c) {
		return
	}
	if takeBack(tx, spells, &c.Unit); c.Alive() {
		tx.Broadcast(&c.Object, &packet.ObjectFades{Object: c.GUID}, world.Others)
	}
	if master := c.Master(); master != nil && c.Uint(field.UnitCreatedBySpell) == sentry {
		spells.RemoveSpell(tx, master, sentry)
	}
}
