package pet

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// mostSummons bounds how many one effect makes, and how many guardians of a kind a creature has.
	mostSummons = 16
	engineering = 202 // a skill
)

func (s *Service) addSummons() {
	known := func(c *spell.Cast, i int) packet.CastRefusal {
		if TemplateOf(c, i) == nil {
			return packet.CastSpellUnavailable
		}
		return packet.CastOK
	}
	sole := func(c *spell.Cast, i int) packet.CastRefusal {
		if c.Effect(i).Misc == 0 && c.Effect(i).Kind == content.EffectSummonPet {
			return mayCall(c)
		} else if refusal := known(c, i); refusal != packet.CastOK {
			return refusal
		}
		return hasNoMinion(c)
	}
	s.spells.AddEffect(spell.Effect{Check: sole, Once: s.summonPet}, content.EffectSummonPet, content.EffectSummon)
	s.spells.AddEffect(spell.Effect{Check: sole, Once: s.summonDemon}, content.EffectSummonDemon)
	s.spells.AddEffect(spell.Effect{Check: known, Once: summonWild}, content.EffectSummonWild)
	s.spells.AddEffect(spell.Effect{Check: known, Once: s.summonGuardians}, content.EffectSummonGuardian)
	s.spells.AddEffect(spell.Effect{Check: known, Once: s.summonCompanion}, content.EffectSummonCritter)
	s.spells.AddEffect(spell.Effect{Check: known, Once: s.summonPossessed}, content.EffectSummonPossessed)
}

// TemplateOf returns the creature that an effect summons, or nil.
func TemplateOf(c *spell.Cast, i int) *content.Creature {
	return c.Tx.Content().CreatureTemplates[uint32(c.Effect(i).Misc)]
}

// hasNoMinion refuses one who has a pet or a charmed creature, unless it is a player and the spell dismisses those.
func hasNoMinion(c *spell.Cast) packet.CastRefusal {
	switch pet := c.Caster.Pet(); {
	case c.Player() != nil && c.Spell.Is(content.SpellDismissesPet):
	case c.Caster.GUIDAt(field.UnitCharm) != 0:
		return packet.CastAlreadyHaveCharm
	case pet != nil && (pet.Alive() || c.Player() != nil):
		return packet.CastAlreadyHaveSummon
	}
	return packet.CastOK
}

// makeWay dismisses a unit's pet, and lets go what it has charmed.
func (s *Service) makeWay(tx *world.Tx, master *world.Unit) {
	for _, c := range Minions(tx, master) {
		if c.Minion.Pet != nil {
			s.dismiss(tx, c, world.PetDismissed)
		}
	}
}

// spot returns where the first of an effect's summons appears, or any later one.
func spot(c *spell.Cast, i int, first bool) content.Position {
	at := c.Place.Position
	if !c.HasPlace() || c.Place.Map != c.Tx.MapID() {
		at = c.Source
	}
	if at.O = c.Source.O; c.Effect(i).Aims(content.AimMinionPlace) {
		at = beside(c.Tx, c.Caster)
	}
	if first {
		return at
	}
	dice := c.Tx.Dice()
	return spell.Stride(c.Tx, at, dice.Float32()*2*math.Pi, dice.Float32()*max(c.Radius(i), sideYards))
}

// summonPet calls a hunter's beast, or summons a pet. A player's is the same one each time, unless it lasts only for a time.
func (s *Service) summonPet(cast *spell.Cast, i int) {
	tx, master, p, t := cast.Tx, cast.Caster, cast.Player(), TemplateOf(cast, i)
	s.makeWay(tx, master)
	var pet *world.Pet
	switch {
	case t == nil:
		pet = ownBeast(p)
	case p == nil:
		pet = s.newPet(tx, t, relativeLevel(cast, i), cast.Spell.ID)
		pet.Stance = packet.PetAggressive
	case cast.Duration() > 0 || cast.Effect(i).Kind == content.EffectSummon:
		pet = s.newPet(tx, t, p.Level(), cast.Spell.ID)
	default:
		pet = s.demonOf(tx, p, t, cast.Spell.ID)
		s.endSacrifice(tx, master)
	}
	if c := s.bring(tx, master, pet, spot(cast, i, true), cast.Duration()); c != nil {
		cast.Log(i, packet.EffectLogEntry{Target: c.GUID})
	}
}

func relativeLevel(c *spell.Cast, i int) uint8 {
	return uint8(min(max(float32(c.Caster.Level())+c.Effect(i).Multiple, 1), math.MaxUint8))
}

// demonOf returns a player's demon of a kind, whole again, and names a new one if it has none.
func (s *Service) demonOf(tx *world.Tx, p *world.Player, t *content.Creature, by uint32) *world.Pet {
	pet := findPet(p, func(pet *world.Pet) bool { return !pet.Tamed && pet.Entry == t.ID })
	if pet == nil {
		pet = s.newPet(tx, t, p.Level(), by)
		if halves, dice := tx.Content().PetNames[t.ID], tx.Dice(); len(halves[0]) > 0 && len(halves[1]) > 0 {
			pet.Name = halves[0][dice.IntN(len(halves[0]))] + halves[1][dice.IntN(len(halves[1]))]
		}
		pet.Named, p.Retinue.Pets = true, append(p.Retinue.Pets, pet)
	}
	pet.Spell, pet.Health, pet.Mana, pet.Auras = by, math.MaxUint32, math.MaxUint32, nil
	return pet
}

func howMany(c *spell.Cast, i int) int { return min(max(int(c.Amount(i, nil)), 1), mostSummons) }

func summonWild(cast *spell.Cast, i int) {
	for n := range howMany(cast, i) {
		c := spawn.Summon(cast.Tx, TemplateOf(cast, i), spot(cast, i, n == 0), spawn.Terms{Lifetime: cast.Duration()})
		if c.SetUint(field.UnitCreatedBySpell, cast.Spell.ID); n == 0 {
			cast.Log(i, packet.EffectLogEntry{Target: c.GUID})
		}
	}
}

// summonMinion puts a creature into the map that serves the caster and takes no orders.
func (s *Service) summonMinion(cast *spell.Cast, i int, first bool, level uint8) *world.Creature {
	tx := cast.Tx
	c := spawn.Summon(tx, TemplateOf(cast, i), spot(cast, i, first), spawn.Terms{Lifetime: cast.Duration(), CorpseTime: demonCorpse, Adjust: func(c *world.Creature) {
		if Bind(c, cast.Caster, cast.Spell.ID); level > 0 {
			spawn.SetLevel(tx, c, level)
		}
	}})
	if c.Template.StaticFlags&content.CreatureIgnoresCombat != 0 {
		c.Orders.Temper = world.Passive
	}
	for _, known := range slices.Concat(tx.Content().BornWith(c.Template), offered(tx.Content(), c.Template)) {
		if known.Is(content.SpellPassive) {
			s.spells.Give(tx, &c.Unit, &c.Unit, known.ID)
		}
	}
	if s.command(tx, c); first {
		cast.Log(i, packet.EffectLogEntry{Target: c.GUID})
	}
	return c
}

// summonGuardians replaces those of the kind that a player has. A trinket's has a level for each five points of engineering.
func (s *Service) summonGuardians(cast *spell.Cast, i int) {
	p, level := cast.Player(), uint8(0)
	old := slices.DeleteFunc(Minions(cast.Tx, cast.Caster), func(c *world.Creature) bool { return c.Template.ID != TemplateOf(cast, i).ID })
	switch {
	case p == nil && len(old) >= mostSummons:
		return
	case p == nil && cast.Effect(i).Multiple <= 0:
		level = relativeLevel(cast, i)
	case p != nil && !cast.Triggered:
		for _, c := range old {
			s.dismiss(cast.Tx, c, world.PetDismissed)
		}
		if it := p.Goods.ByGUID(cast.Item); it != nil && it.Template.RequiredSkill == engineering && it.Template.Worn != content.WornNowhere {
			level = uint8(p.SkillValue(engineering) / 5)
		}
	}
	for n := range howMany(cast, i) {
		s.summonMinion(cast, i, n == 0, level)
	}
}

// summonCompanion replaces the caster's companion or, for the same one, sends it away.
func (s *Service) summonCompanion(cast *spell.Cast, i int) {
	for _, old := range Minions(cast.Tx, cast.Caster) {
		if by := cast.Tx.Content().Spells[old.Uint(field.UnitCreatedBySpell)]; by != nil {
			if _, companion := by.Effect(content.EffectSummonCritter); companion {
				if s.dismiss(cast.Tx, old, world.PetDismissed); old.Template.ID == TemplateOf(cast, i).ID {
					return
				}
			}
		}
	}
	c := s.summonMinion(cast, i, true, 0)
	c.Orders.Temper, c.Minion.Angle = world.Passive, math.Pi
	c.SetFlags(field.UnitFlags, world.UnitImmuneToPlayers|world.UnitImmuneToNPCs, true)
}

// summonDemon brings a wild demon of the caster's level, which goes when it has been free and at peace for the spell's duration.
func (s *Service) summonDemon(cast *spell.Cast, i int) {
	const infernal, enslave, impact = 89, 20882, 22703
	tx, stay := cast.Tx, cmp.Or(cast.Duration(), time.Hour)
	c := spawn.Summon(tx, TemplateOf(cast, i), spot(cast, i, true), spawn.Terms{Adjust: func(c *world.Creature) { spawn.SetLevel(tx, c, cast.Caster.Level()) }})
	cast.Log(i, packet.EffectLogEntry{Target: c.GUID})
	busy := tx.Now()
	tx.Every(&c.Object, time.Second, func(tx *world.Tx) {
		if c.Minion != nil || c.InCombat() || !c.Alive() {
			busy = tx.Now()
		} else if tx.Now().Sub(busy) >= stay {
			spawn.Despawn(tx, c, 0)
		}
	})
	if c.Template.ID == infernal {
		s.spells.Give(tx, cast.Caster, &c.Unit, enslave)
		s.spells.Trigger(tx, &c.Unit, &c.Unit, impact)
	}
}
