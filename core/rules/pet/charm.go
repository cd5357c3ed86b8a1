package pet

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

func (s *Service) addCharms() {
	s.spells.AddAura(spell.AuraRule{Check: mayCharm, Begin: s.charm, End: s.release}, content.AuraCharm, content.AuraPossess)
	s.spells.AddAura(spell.AuraRule{
		Begin: func(b spell.Borne, _ world.AuraEffect) {
			if c := b.Bearer.AsCreature(); c != nil && c.Minion != nil {
				steer(b.Tx, c)
			}
		},
		End: func(b spell.Borne, _ world.AuraEffect) {
			if c := b.Bearer.AsCreature(); c != nil && c.Minion != nil {
				unsteer(b.Tx, c)
			}
		},
	}, content.AuraPossessPet)

	// The dummy auras of these only show their casters that they are channelling.
	const mindControl, eyesOfTheBeast, eyeOfKilrogg = 605, 1002, 126
	s.spells.AddScript(spell.Script{End: s.endWithAura}, mindControl, eyesOfTheBeast, eyeOfKilrogg)
}

// endWithAura breaks a channel when the aura that stands for it on its caster has gone.
func (s *Service) endWithAura(b spell.Borne) {
	if cast := spell.Current(b.Bearer); cast != nil && cast.Spell == b.Aura.Spell && cast.Channelling() && b.Why != spell.Expired {
		s.spells.Interrupt(b.Tx, b.Bearer)
	}
}

// mayCharm takes an effect's amount for the highest level that it works on.
func mayCharm(cast *spell.Cast, i int) packet.CastRefusal {
	if !cast.Effect(i).Aims(content.AimEnemy, content.AimUnit) {
		return hasNoMinion(cast)
	}
	switch c := cast.Tx.Object(cast.Target).AsCreature(); {
	case c == nil || c.Template.Type == content.Totem:
		return packet.CastCantBeCharmed
	case c.Minion != nil:
		return packet.CastCharmed
	case float32(c.Level()) > cast.Amount(i, &c.Unit):
		return packet.CastHighLevel
	}
	return hasNoMinion(cast)
}

// offered returns the spells that a creature has for whoever controls it.
func offered(catalog *content.Catalog, t *content.Creature) (spells []*content.Spell) {
	for _, id := range t.Spells {
		if s := catalog.Spells[id]; s != nil && !s.HasAura(content.AuraCharm, content.AuraPossess) {
			spells = append(spells, s)
		}
	}
	return spells
}

// borrow gives a creature a bar with its own spells. A possessed one has no orders but to attack.
func borrow(tx *world.Tx, c *world.Creature, possessed bool) {
	pet := blankPet(c.Template)
	if possessed {
		pet.Stance, pet.Bar = packet.PetPassive, packet.PetButtons{packet.PetCommand + packet.PetAttack}
		for i := 1; i < len(pet.Bar); i++ {
			pet.Bar[i] = packet.PetPlainSpell
		}
	}
	for _, known := range offered(tx.Content(), c.Template) {
		if addSpell(tx.Content(), pet, known); possessed {
			replaceButtons(pet, known.ID, packet.PetPlainSpell+packet.PetButton(known.ID))
		}
	}
	c.Minion.Pet = pet
	c.Master().SetGUID(field.UnitCharm, c.GUID)
}

func (s *Service) charm(b spell.Borne, e world.AuraEffect) {
	tx, c, master := b.Tx, b.Bearer.AsCreature(), b.Caster()
	if c == nil || master == nil || c.Minion != nil || master == b.Bearer {
		s.spells.Remove(tx, b.Bearer, b.Aura, spell.Removed)
		return
	}
	s.makeWay(tx, master)
	s.spells.StopAll(tx, b.Bearer)
	c.SetGUID(field.UnitCharmedBy, master.GUID)
	c.SetTapper(0)
	enlist(c, master)
	borrow(tx, c, e.Aura == content.AuraPossess)
	if p := master.AsPlayer(); p != nil && p.Class == content.Warlock && c.Template.Type == content.Demon {
		c.Minion.Pet.Number = s.lastNumber.Add(1) // for the client to show its sheet
		c.SetUint(field.UnitPetNumber, c.Minion.Pet.Number)
		stampName(tx, c)
	}
	c.Reveal()
	if s.command(tx, c); e.Aura == content.AuraPossess {
		steer(tx, c)
	}
}

// release gives a creature its own mind back, and sets it on whoever had taken that.
func (s *Service) release(b spell.Borne, _ world.AuraEffect) {
	tx, c := b.Tx, b.Bearer.AsCreature()
	if c == nil || c.Minion == nil || c.GUIDAt(field.UnitCharmedBy) != b.Aura.Caster || c.GUIDAt(field.UnitCreatedBy) != 0 {
		return
	}
	master := c.Master()
	discharge(tx, c)
	s.spells.StopAll(tx, b.Bearer)
	c.Minion = nil
	c.SetGUID(field.UnitCharmedBy, 0)
	c.SetUint(field.UnitPetNumber, 0)
	c.SetUint(field.UnitFactionTemplate, c.Template.Faction)
	c.SetFlags(field.UnitFlags, world.UnitPlayerControlled|world.UnitPetAttacking, false)
	c.SetFlags(field.UnitFlags, world.UnitPvP, c.Template.StaticFlags&content.CreaturePvP != 0)
	c.Reveal()
	switch ai.SetPilot(tx, c, nil); {
	case !c.Alive() || spawn.Find(tx, c.Spawn.GUID) != c:
	case master != nil && combat.CanAttack(tx, b.Bearer, master):
		combat.Engage(tx, master, b.Bearer, float32(c.Uint(field.UnitMaxHealth)))
	default:
		ai.SendHome(tx, c)
	}
}

func (s *Service) summonPossessed(cast *spell.Cast, i int) {
	if cast.Player() == nil || cast.Caster.GUIDAt(field.UnitCharm) != 0 {
		return
	}
	c := s.summonMinion(cast, i, true, cast.Caster.Level())
	borrow(cast.Tx, c, true)
	ShowBar(cast.Tx, cast.Player(), nil)
	steer(cast.Tx, c)
}

func steered(c *world.Creature) bool { return c.Has(field.UnitFlags, world.UnitPossessed) }

// steer has the client of a minion's master look from it and move it.
func steer(tx *world.Tx, c *world.Creature) {
	p := playerOf(c)
	if p == nil {
		return
	}
	tx.Halt(&c.Unit)
	c.Motion.Flags &^= packet.MoveWalking
	c.Minion.Stepped, c.Minion.Errand = tx.Now(), 0
	c.SetFlags(field.UnitFlags, world.UnitPossessed, true)
	c.SetGUID(field.UnitCharmedBy, p.GUID)
	p.SetGUID(field.UnitCharm, c.GUID)
	tx.LookFrom(p, &c.Object)
	// The client must have the fields first.
	tx.After(&c.Object, 0, func(*world.Tx) {
		if steered(c) {
			p.Send(&packet.ClientControl{Unit: c.GUID, Steers: true})
		}
	})
}

func unsteer(tx *world.Tx, c *world.Creature) {
	p := playerOf(c)
	if p == nil || !steered(c) {
		return
	}
	c.SetFlags(field.UnitFlags, world.UnitPossessed, false)
	if c.GUIDAt(field.UnitCreatedBy) != 0 {
		c.SetGUID(field.UnitCharmedBy, 0)
		p.SetGUID(field.UnitCharm, 0)
	}
	move.Unsteer(tx, p, c)
	tx.LookFrom(p, nil)
}
