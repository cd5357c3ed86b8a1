package spell

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/world"
)

// workByBeingKnown are the effects that package skill, or the client itself, acts on while a player knows the spell.
var workByBeingKnown = []content.EffectKind{
	content.EffectDodge, content.EffectParry, content.EffectBlock, content.EffectWeapon, content.EffectDefense, content.EffectSpellDefense,
	content.EffectLanguage, content.EffectDualWield, content.EffectProficiency, content.EffectSkill, content.EffectSkillStep,
	content.EffectTradeSkill, content.EffectSpawn,
}

// addGifts adds the effects that change what a player has or knows.
func (e *Engine) addGifts() {
	e.AddEffect(Effect{}, workByBeingKnown...)
	e.AddEffect(Effect{Check: hasRoom, Hit: createItem}, content.EffectCreateItem)
	e.AddEffect(Effect{Check: isNew, Hit: teach}, content.EffectLearnSpell)
	e.AddEffect(Effect{Hit: inebriate}, content.EffectInebriate)
	e.AddEffect(Effect{Hit: impress}, content.EffectReputation)
	e.AddEffect(Effect{Hit: wear}, content.EffectWear, content.EffectWearPercent)
}

// RoomFor returns why a player who casts could not take some items, once it has paid for the cast, and tells its client.
func (c *Cast) RoomFor(entry, count uint32) packet.CastRefusal {
	p, template := c.Player(), c.Tx.Content().ItemTemplates[entry]
	if template == nil {
		return packet.CastItemNotFound
	}
	if p == nil || c.Triggered {
		return packet.CastOK
	}
	d, _ := c.Paid()
	if d == nil {
		d = item.Edit(c.Tx, p)
	}
	if err := d.Create(template, min(count, template.MaxStack)); err != nil {
		item.Report(p, err)
		return packet.CastDontReport
	}
	return packet.CastOK
}

func hasRoom(c *Cast, i int) packet.CastRefusal {
	e := c.Effect(i)
	if c.picksUnit() && c.Target != c.Caster.GUID {
		return packet.CastOK
	}
	return c.RoomFor(uint32(e.Item), uint32(max(e.BasePoints+max(e.BaseDice, e.DieSides), 1)))
}

func createItem(h *Hit, i int) {
	if p, entry := h.Target.AsPlayer(), uint32(h.Effect(i).Item); p != nil {
		Conjure(h.Tx, p, entry, uint32(max(h.Amount(i, h.Target), 1)), h.Spell.Is(content.SpellRecipe))
		h.Log(i, packet.EffectLogEntry{Item: entry})
	}
}

// Conjure gives a player up to a stack of an item, or as many as it has room for. Equipment that it has crafted bears its name.
func Conjure(tx *world.Tx, p *world.Player, entry, count uint32, crafted bool) {
	template := tx.Content().ItemTemplates[entry]
	if template == nil {
		return
	}
	p.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		var err error
		for count = min(count, template.MaxStack); count > 0; count-- {
			d, made := item.Edit(tx, p), item.New(tx, template, count)
			if crafted && template.MaxStack == 1 {
				made.Creator = p.ID
			}
			if err = d.Add(made); err == nil {
				d.Apply(tx)
				d.Announce(item.Made)
				return
			}
		}
		item.Report(p, err)
	})
}

// WorthKilling reports whether a player would get experience or honour for a victim.
func WorthKilling(p *world.Player, victim *world.Unit) bool {
	c := victim.AsCreature()
	worthless := c != nil && (c.Template.Type == content.Critter || c.Template.Type == content.Totem || c.Template.StaticFlags&content.CreatureGivesNoXP != 0 || c.Master() != nil)
	return victim.Level() > combat.GreyLevel(p.Level()) && !worthless
}

// leaveDeathItem gives a warlock its soul shard, for a worthy victim that was its own.
func leaveDeathItem(b Borne, e world.AuraEffect) {
	if b.Why != Died || b.Caster() == nil {
		return
	}
	if p, c := b.Caster().AsPlayer(), b.Bearer.AsCreature(); p != nil && WorthKilling(p, b.Bearer) && (c == nil || c.TappedBy(p)) {
		Conjure(b.Tx, p, uint32(e.Item), uint32(max(e.Amount(), 1)), false)
	}
}

// isNew keeps a recipe from being used up by one who knows it.
func isNew(c *Cast, i int) packet.CastRefusal {
	if p := c.Player(); p != nil && c.Item != 0 && !c.Effect(i).Aims(content.AimPet) && p.Knows(c.Effect(i).Trigger) {
		return packet.CastSpellLearned
	}
	refusal := packet.CastOK
	if c.Effect(i).Aims(content.AimPet) {
		event.Emit(c.Tx.Bus(), Teaching{c, c.Effect(i).Trigger, &refusal})
	}
	return refusal
}

// Teaching is emitted when a spell that teaches the caster's pet is checked. A listener may set the Refusal.
type Teaching struct {
	*Cast
	Lesson  uint32
	Refusal *packet.CastRefusal
}

// Taught is the lesson of a spell that teaches a creature. A listener that knows pets takes it up.
type Taught struct {
	*Hit
	Lesson uint32
}

func teach(h *Hit, i int) {
	if p := h.Target.AsPlayer(); p != nil {
		skill.Learn(h.Tx, p, h.Effect(i).Trigger)
	} else {
		event.Emit(h.Tx.Bus(), Taught{h, h.Effect(i).Trigger})
	}
}

func impress(h *Hit, i int) {
	if p := h.Target.AsPlayer(); p != nil {
		reputation.Gain(h.Tx, p, uint32(h.Effect(i).Misc), int32(h.Amount(i, h.Target)))
	}
}

// wear takes durability from the item in a slot or, for -1, from all that is worn, and for less, from all that is carried too.
func wear(h *Hit, i int) {
	p, e, amount := h.Target.AsPlayer(), h.Effect(i), uint32(max(h.Amount(i, h.Target), 0))
	if p == nil {
		return
	}
	item.Wear(h.Tx, p, func(it *world.Item) uint32 {
		switch {
		case e.Misc >= 0 && it.Place != world.Own(uint8(e.Misc)), e.Misc == -1 && !it.Place.Worn(), it.Place.Banked():
			return 0
		case e.Kind == content.EffectWearPercent:
			return it.Template.MaxDurability * amount / 100
		}
		return amount
	})
}
