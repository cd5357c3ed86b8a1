package pet

import (
	"cmp"
	"maps"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// How long the corpses of a beast and of any other pet lie.
	beastCorpse, demonCorpse = time.Hour, 15 * time.Second
	// petTraits is what world.ByteUnitTraits holds for a pet.
	petTraits = 0x38
	// sideYards is how far from its master a minion appears.
	sideYards = 2
)

// newPet returns a pet with the spells that a creature is born with, and owing the training points for them.
func (s *Service) newPet(tx *world.Tx, t *content.Creature, level uint8, by uint32) *world.Pet {
	pet := blankPet(t)
	pet.Number, pet.Level, pet.Spell, pet.Health, pet.Mana = s.lastNumber.Add(1), level, by, math.MaxUint32, math.MaxUint32
	for _, known := range tx.Content().BornWith(t) {
		pet.TrainingPoints -= trainingCost(known)
		addSpell(tx.Content(), pet, known)
	}
	return pet
}

func blankPet(t *content.Creature) *world.Pet {
	return &world.Pet{Entry: t.ID, Name: t.Name, Stance: packet.PetDefensive, Bar: freshBar()}
}

func beside(tx *world.Tx, master *world.Unit) content.Position {
	at := master.Position()
	return spell.Stride(tx, at, at.O+leftHand, sideYards)
}

// domesticated returns a template without what only a wild creature has.
func domesticated(wild *content.Creature, tamed bool) *content.Creature {
	const onLandAndInWater = 3
	t := *wild
	t.Services, t.SpellList, t.SpawnSpell, t.RunRate, t.Habitat = 0, 0, 0, runRate, onLandAndInWater
	if t.StaticFlags &= content.CreatureNoMelee | content.CreatureSessile | content.CreatureSwims; tamed {
		t.Class, t.Auras, t.ExtraFlags, t.StaticFlags = content.Warrior, nil, 0, content.CreatureSwims
		t.Resistances, t.DamageSchool, t.ImmuneMechanics, t.ImmuneSchools, t.ImmuneFlags = content.Resistances{}, 0, 0, 0, 0
	}
	return &t
}

// bring gives a pet a body, and returns that. It is nil if the game data has lost the pet's creature.
func (s *Service) bring(tx *world.Tx, master *world.Unit, pet *world.Pet, at content.Position, lifetime time.Duration) *world.Creature {
	t, p := tx.Content().CreatureTemplates[pet.Entry], master.AsPlayer()
	if t == nil {
		return nil
	}
	if p != nil {
		t = domesticated(t, pet.Tamed)
		if waiting := findPet(p, atHand); waiting != nil {
			waiting.Slot = world.PetDismissed
		}
		if pet.Level = min(pet.Level, p.Level()); !pet.Tamed {
			pet.Level = p.Level()
		}
	}
	terms := spawn.Terms{Lifetime: lifetime, CorpseTime: demonCorpse, Adjust: func(c *world.Creature) { embody(tx, c, master, pet) }}
	if pet.Tamed {
		terms.CorpseTime = beastCorpse
	}
	c := spawn.Summon(tx, t, at, terms)
	master.SetGUID(field.UnitSummon, c.GUID)
	s.refit(tx, c)
	s.restoreAuras(tx, c, pet)
	c.SetHealth(max(pet.Health, 1))
	c.SetUint(field.UnitPower, min(pet.Mana, c.Uint(field.UnitMaxPower)))
	pet.Body, pet.Slot, pet.Display = c, world.PetAtHand, c.Uint(field.UnitNativeDisplayID)
	s.command(tx, c)
	return c
}

func atHand(pet *world.Pet) bool { return pet.Slot == world.PetAtHand }

func embody(tx *world.Tx, c *world.Creature, master *world.Unit, pet *world.Pet) {
	// The client knows a pet by its GUID, which holds its number.
	c.GUID = packet.NewGUID(packet.HighPet, pet.Number, c.Spawn.GUID)
	c.SetGUID(field.ObjectGUID, c.GUID)
	Bind(c, master, pet.Spell)
	c.Minion.Pet, c.Minion.Angle, c.Motion.Flags, c.Magic.Cooldowns = pet, leftHand, 0, maps.Clone(pet.Cooldowns)
	c.SetByte(world.ByteUnitTraits, petTraits)
	if p := master.AsPlayer(); p != nil && Numbered(p, pet.Number) != nil {
		c.SetUint(field.UnitPetNumber, pet.Number)
	}
	if stampName(tx, c); pet.Display != 0 && pet.Display != c.Uint(field.UnitNativeDisplayID) {
		spawn.SetDisplay(tx, c, pet.Display)
	}
	if pet.Tamed {
		c.SetByte(world.BytePowerType, uint8(content.Focus))
		c.SetUint(field.UnitMaxPower+field.Index(content.Focus), mostFocus)
		c.SetUint(field.UnitPower+field.Index(content.Focus), mostFocus)
		c.SetUint(field.UnitMaxPower+field.Index(content.Happiness), mostHappiness)
		c.SetUint(happiness, min(pet.Happiness, mostHappiness))
		c.SetFlags(field.UnitFlags, world.UnitAbandonable, true)
		c.SetFlags(field.UnitFlags, world.UnitRenamable, !pet.Named)
	}
	setFigures(tx, c)
}

// command has a minion that is in the map think and recover as one, and shows its master its bar.
func (s *Service) command(tx *world.Tx, c *world.Creature) {
	ai.SetPilot(tx, c, func(tx *world.Tx) { s.think(tx, c) })
	if p := playerOf(c); p != nil {
		s.sustain(tx, c)
		if c.Minion.Pet != nil {
			ShowBar(tx, p, nil)
		}
	}
}

// note brings a pet up to date with its body, if it has one.
func note(pet *world.Pet, now time.Time) {
	c := pet.Body
	if c == nil {
		return
	}
	pet.Health, pet.Mana, pet.Happiness = c.Uint(field.UnitHealth), c.Uint(field.UnitPower), c.Uint(happiness)
	pet.Cooldowns, pet.Auras, pet.Noted = maps.Clone(c.Magic.Cooldowns), nil, now
	maps.DeleteFunc(pet.Cooldowns, func(_ uint32, cd world.Cooldown) bool { return cd.Held })
	for _, a := range c.Auras.List() {
		if spell.Lasts(a) {
			kept := &world.Aura{Spell: a.Spell, Caster: a.Caster, Level: a.Level, Effects: a.Effects, Amounts: a.Amounts, Stacks: a.Stacks, Charges: a.Charges}
			if kept.Caster == c.GUID {
				kept.Caster = 0 // its next body has another GUID
			}
			if a.Duration > 0 {
				kept.Duration, kept.Left = a.Duration, max(a.Expires.Sub(now), time.Millisecond)
			}
			pet.Auras = append(pet.Auras, kept)
		}
	}
}

// restoreAuras gives a new body the pet's auras. Harmful ones have gone on running out.
func (s *Service) restoreAuras(tx *world.Tx, c *world.Creature, pet *world.Pet) {
	for _, a := range pet.Auras {
		if a.Duration > 0 && spell.Harms(a) {
			a.Left -= tx.Now().Sub(pet.Noted)
		}
		if a.Caster = cmp.Or(a.Caster, c.GUID); a.Duration == 0 || a.Left > 0 {
			s.spells.Apply(tx, &c.Unit, a)
		}
	}
}

// travelling reports whether a player is where no pet can follow.
func travelling(p *world.Player) bool {
	return !p.InWorld() || p.Teleport != nil || p.Aboard() || p.Has(field.UnitFlags, world.UnitInFlight)
}

// await brings a player's pet back as soon as its journey is over.
func (s *Service) await(tx *world.Tx, p *world.Player) {
	p.Retinue.Awaited.Stop()
	switch pet := findPet(p, atHand); {
	case pet == nil || pet.Body != nil:
	case !p.Alive() || pet.Health == 0 || Of(&p.Unit) != nil:
		pet.Slot = world.PetDismissed
	case travelling(p):
		p.Retinue.Awaited = tx.After(&p.Object, time.Second, func(tx *world.Tx) { s.await(tx, p) })
	default:
		s.bring(tx, &p.Unit, pet, beside(tx, &p.Unit), 0)
	}
}
