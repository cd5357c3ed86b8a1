package pet

import (
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// leftHand is the angle at which a pet follows. Each further minion keeps a little behind the last.
	leftHand, nextPlace = math.Pi / 2, math.Pi / 6
	// leash is how far, in yards, a minion may be from its master.
	leash = 120
	// runRate is the pace of all that a player summons.
	runRate = 8.0 / 7
)

// Bind makes a creature that is about to appear the summon of a master, by a spell.
func Bind(c *world.Creature, master *world.Unit, spell uint32) {
	c.SetGUID(field.UnitSummonedBy, master.GUID)
	c.SetGUID(field.UnitCreatedBy, master.GUID)
	c.SetUint(field.UnitCreatedBySpell, spell)
	enlist(c, master)
}

func enlist(c *world.Creature, master *world.Unit) {
	c.Minion = &world.Minion{Angle: leftHand + nextPlace*float32(len(master.Minions))}
	master.Minions = append(slices.Clip(master.Minions), c.GUID)
	c.SetUint(field.UnitFactionTemplate, master.Uint(field.UnitFactionTemplate))
	c.SetFlags(field.UnitFlags, world.UnitPlayerControlled, master.Principal().AsPlayer() != nil)
	c.SetFlags(field.UnitFlags, world.UnitPvP, master.Has(field.UnitFlags, world.UnitPvP))
}

// discharge takes a minion off its master's lists, and its bar off the master's client.
func discharge(tx *world.Tx, c *world.Creature) {
	master := c.Master()
	if master == nil {
		return
	}
	unsteer(tx, c)
	master.Minions = slices.DeleteFunc(slices.Clone(master.Minions), func(guid packet.GUID) bool { return guid == c.GUID })
	for _, tie := range [...]field.Index{field.UnitSummon, field.UnitCharm} {
		if master.GUIDAt(tie) == c.GUID {
			master.SetGUID(tie, 0)
		}
	}
	if p := master.AsPlayer(); p != nil && c.Minion.Pet != nil {
		p.Send(&packet.PetBar{})
		ShowBar(tx, p, nil)
	}
}

// Minions returns those that serve a unit.
func Minions(tx *world.Tx, master *world.Unit) (all []*world.Creature) {
	for _, guid := range master.Minions {
		if c := tx.Object(guid).AsCreature(); c != nil && c.Minion != nil {
			all = append(all, c)
		}
	}
	return all
}

// dismiss sends any minion away. A pet goes into a slot.
func (s *Service) dismiss(tx *world.Tx, c *world.Creature, slot uint32) {
	if c.GUIDAt(field.UnitCreatedBy) == 0 {
		s.spells.RemoveKind(tx, &c.Unit, content.AuraCharm, content.AuraPossess)
		return
	}
	if pet := c.Minion.Pet; pet != nil {
		if note(pet, tx.Now()); slot == world.PetAtHand && !c.Alive() {
			slot = world.PetDismissed
		}
		if pet.Body, pet.Slot = nil, slot; Stabled(pet) || !pet.Tamed && slot != world.PetAtHand {
			pet.Auras = nil
		}
	}
	spawn.Despawn(tx, c, 0)
}

func (s *Service) disband(tx *world.Tx, p *world.Player, slot uint32) {
	p.Retinue.Awaited.Stop()
	for _, c := range Minions(tx, &p.Unit) {
		s.dismiss(tx, c, slot)
	}
}

// Forget ends a pet for good.
func (s *Service) Forget(tx *world.Tx, p *world.Player, pet *world.Pet) {
	if pet.Body != nil {
		s.dismiss(tx, pet.Body, world.PetDismissed)
	}
	p.Retinue.Pets = slices.DeleteFunc(p.Retinue.Pets, func(other *world.Pet) bool { return other == pet })
}

// Abandon gives a hunter's pet up, and dismisses any other.
func (s *Service) Abandon(tx *world.Tx, p *world.Player, req *packet.PetAbandon) {
	if c := commanded(tx, p, req.Pet); c != nil && c.Minion.Pet.Tamed {
		s.Forget(tx, p, c.Minion.Pet)
	} else if c != nil {
		s.dismiss(tx, c, world.PetDismissed)
	}
}

func (s *Service) killed(e combat.Killed) {
	if p := e.Victim.AsPlayer(); p != nil {
		s.disband(e.Tx, p, world.PetDismissed)
		return
	}
	c := e.Victim.AsCreature()
	if c.Minion == nil {
		return
	}
	c.Minion.Quarry, c.Minion.Errand = 0, 0
	c.SetFlags(field.UnitFlags, world.UnitPetAttacking, false)
	if unsteer(e.Tx, c); c.Minion.Pet != nil && e.Tx.Content().Maps[e.Tx.MapID()].Kind != content.Battleground {
		combat.AddPower(&c.Unit, content.Happiness, -moodSpan)
	}
	s.breakTie(e.Tx, c)
}

func (s *Service) vanishing(e spawn.Vanishing) {
	c := e.Creature
	if c.Minion == nil {
		return
	}
	if pet := c.Minion.Pet; pet != nil && pet.Body == c {
		note(pet, e.Tx.Now())
		pet.Body, pet.Slot = nil, world.PetDismissed
	}
	discharge(e.Tx, c)
	s.breakTie(e.Tx, c)
}

// breakTie ends the channel that has kept a summon up.
func (s *Service) breakTie(tx *world.Tx, c *world.Creature) {
	if master := c.Master(); master != nil {
		if cast := spell.Current(master); cast != nil && cast.Channelling() && cast.Spell.ID == c.Uint(field.UnitCreatedBySpell) {
			s.spells.Interrupt(tx, master)
		}
	}
}

// implicate draws a master into the fights that its minions start.
func implicate(e combat.Damaged) {
	if e.Attacker != nil && e.Attacker.Master() != nil {
		drawIn(e.Tx, e.Attacker.Master(), e.Victim)
	}
}

func drawIn(tx *world.Tx, master, foe *world.Unit) {
	if master.Fight.With(foe.GUID) == nil && combat.CanAttack(tx, foe, master) && master.Reaches(&foe.Object, leash) {
		combat.Engage(tx, master, foe, 0)
	}
}
