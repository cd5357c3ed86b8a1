// Package pet owns minions: hunters' beasts, warlocks' demons, guardians, companions, and what is charmed or
// possessed, with the pet bar, the stable and far sight. Its functions run in the master's map.
package pet

import (
	"slices"
	"sync/atomic"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// Service is the rules for minions.
type Service struct {
	spells     *spell.Engine
	checkName  func(string) error
	lastNumber atomic.Uint32
}

// New adds the effects, auras and scripts of minions to an engine, and has them follow what happens to their masters.
// Call it after the engine's Listen. checkName returns why a pet may not have a name.
func New(bus *event.Bus, spells *spell.Engine, checkName func(string) error) *Service {
	s := &Service{spells: spells, checkName: checkName}
	for _, add := range []func(){s.addTaming, s.addCare, s.addTraining, s.addSummons, s.addCharms, s.addSight, s.addTalents} {
		add()
	}
	event.On(bus, func(e character.Entered) { s.await(e.Tx, e.Player) })
	event.On(bus, func(e move.Jumped) { s.await(e.Tx, e.Player) })
	event.On(bus, func(e move.Departing) { s.disband(e.Tx, e.Player, world.PetAtHand) })
	event.On(bus, func(e character.Leaving) { s.disband(e.Tx, e.Player, world.PetAtHand) })
	event.On(bus, func(e skill.Changed) { s.followMaster(e.Tx, &e.Player.Unit) })
	event.On(bus, s.killed)
	event.On(bus, s.vanishing)
	event.On(bus, s.reward)
	event.On(bus, implicate)
	event.On(bus, s.taught)
	event.On(bus, s.teaching)
	event.On(bus, learnFromBeast)
	event.On(bus, endChannel)
	event.On(bus, offerService)
	return s
}

// Of returns a unit's pet if that is out, dead or alive, or else nil.
func Of(master *world.Unit) *world.Creature {
	if u := master.Pet(); u != nil && u.AsCreature().Minion != nil {
		return u.AsCreature()
	}
	return nil
}

// beastOf is Of for a hunter's living pet.
func beastOf(master *world.Unit) *world.Creature {
	if c := Of(master); c != nil && c.Minion.Pet.Tamed && c.Alive() {
		return c
	}
	return nil
}

func findPet(p *world.Player, match func(*world.Pet) bool) *world.Pet {
	if at := slices.IndexFunc(p.Retinue.Pets, match); at >= 0 {
		return p.Retinue.Pets[at]
	}
	return nil
}

// Numbered returns one of a player's pets, or nil.
func Numbered(p *world.Player, number uint32) *world.Pet {
	return findPet(p, func(pet *world.Pet) bool { return pet.Number == number })
}

// Stabled reports whether a pet is in the stable.
func Stabled(pet *world.Pet) bool { return pet.Slot != world.PetAtHand && pet.Slot <= mostStableSlots }

// ownBeast returns the one beast that a hunter may have outside the stable, or nil.
func ownBeast(p *world.Player) *world.Pet {
	return findPet(p, func(pet *world.Pet) bool { return pet.Tamed && !Stabled(pet) })
}

// playerOf returns the player whom a minion serves, or nil.
func playerOf(c *world.Creature) *world.Player { return c.Principal().AsPlayer() }

func tell(c *world.Creature, pk packet.Packet) {
	if p := playerOf(c); p != nil {
		p.Send(pk)
	}
}

// Name answers a client that has met a pet.
func Name(tx *world.Tx, p *world.Player, req *packet.PetNameQuery) {
	if c := tx.Object(req.GUID).AsCreature(); c != nil && c.Minion != nil && c.Minion.Pet != nil && c.Minion.Pet.Number == req.Number {
		p.Send(&packet.PetNameResponse{Number: req.Number, Name: c.Minion.Pet.Name, Timestamp: c.Uint(field.UnitPetNameTimestamp)})
	}
}

// Rename gives a hunter's pet the name that its master has chosen, once.
func (s *Service) Rename(tx *world.Tx, p *world.Player, req *packet.PetRename) {
	if c := Of(&p.Unit); c != nil && c.GUID == req.Pet && c.Has(field.UnitFlags, world.UnitRenamable) && s.SetName(tx, c.Minion.Pet, req.Name) != nil {
		p.Send(&packet.PetNameInvalid{})
	}
}

// SetName gives a pet a name, if a character could have that.
func (s *Service) SetName(tx *world.Tx, pet *world.Pet, name string) error {
	if err := s.checkName(character.Normalize(name)); err != nil {
		return err
	}
	if pet.Name, pet.Named = name, true; pet.Body != nil {
		pet.Body.SetFlags(field.UnitFlags, world.UnitRenamable, false)
		stampName(tx, pet.Body)
	}
	return nil
}

// stampName has clients ask for a pet's name again.
func stampName(tx *world.Tx, c *world.Creature) {
	c.SetUint(field.UnitPetNameTimestamp, max(uint32(tx.Now().Unix()), c.Uint(field.UnitPetNameTimestamp)+1))
}
