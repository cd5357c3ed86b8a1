package pet

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// listening returns a player's minion if it can take an order just now.
func listening(tx *world.Tx, p *world.Player, guid packet.GUID) *world.Creature {
	switch c := commanded(tx, p, guid); {
	case c == nil || c.Minion.Idle:
	case !c.Alive():
		p.Send(&packet.PetFeedback{Reason: packet.PetIsDead})
	default:
		return c
	}
	return nil
}

// Act does what a button of the pet bar says.
func (s *Service) Act(tx *world.Tx, p *world.Player, req *packet.PetAction) {
	c, action := listening(tx, p, req.Pet), req.Button.Action()
	switch {
	case c == nil:
		return
	case req.Button.Casts():
		s.Cast(tx, p, &packet.PetCast{Pet: req.Pet, Spell: action, Aim: packet.Aim{Unit: req.Target}})
	case req.Button.Kind() == packet.PetCommand:
		s.obey(tx, p, c, action, tx.Object(req.Target).AsUnit())
	case action <= packet.PetAggressive:
		if c.Minion.Pet.Stance = uint8(action); action == packet.PetPassive {
			s.callOff(tx, c)
		}
	}
	if c.InWorld() && c.Alive() {
		ai.Rouse(tx, c)
	}
}

func (s *Service) obey(tx *world.Tx, p *world.Player, c *world.Creature, command uint32, target *world.Unit) {
	switch m := c.Minion; command {
	case packet.PetStay:
		tx.Halt(&c.Unit)
		m.Stays, m.Quarry, m.Errand = new(c.Position()), 0, 0
	case packet.PetFollow:
		m.Stays = nil
		s.callOff(tx, c)
	case packet.PetDismiss:
		if !m.Pet.Tamed {
			s.dismiss(tx, c, world.PetDismissed)
		}
	case packet.PetAttack:
		switch {
		case target == nil:
			p.Send(&packet.PetFeedback{Reason: packet.PetHasNoTarget})
		case !combat.CanAttack(tx, &c.Unit, target) || !p.Sees(&target.Object):
			p.Send(&packet.PetFeedback{Reason: packet.PetCannotAttack})
		default:
			m.Quarry, m.Errand = target.GUID, 0
			s.spells.RemoveKind(tx, &c.Unit, content.AuraUnattackable)
			p.Send(&packet.Reaction{Creature: c.GUID, Kind: packet.ReactionHostile})
		}
	}
}

func (s *Service) callOff(tx *world.Tx, c *world.Creature) {
	c.Minion.Quarry, c.Minion.Errand = 0, 0
	s.spells.StopAll(tx, &c.Unit)
	combat.Cease(tx, &c.Unit)
}

// StopAttack calls a pet off.
func (s *Service) StopAttack(tx *world.Tx, p *world.Player, req *packet.PetStopAttack) {
	if c := listening(tx, p, req.Pet); c != nil {
		s.callOff(tx, c)
	}
}

// CancelAura ends one of a pet's helpful auras.
func (s *Service) CancelAura(tx *world.Tx, p *world.Player, req *packet.PetCancelAura) {
	if c := listening(tx, p, req.Pet); c != nil {
		s.spells.RemoveAuras(tx, &c.Unit, func(a *world.Aura) bool {
			return a.Spell.ID == req.Spell && !spell.Harms(a) && a.Source == 0 && !a.Spell.Is(content.SpellNoCancel, content.SpellPassive)
		})
	}
}

// Cast has a pet cast one of its spells. If the target is too far, it goes there first.
func (s *Service) Cast(tx *world.Tx, p *world.Player, req *packet.PetCast) {
	c, known := listening(tx, p, req.Pet), tx.Content().Spells[req.Spell]
	if c == nil || known == nil {
		return
	}
	refusal := packet.CastNotKnown
	if knows(c.Minion.Pet, known.ID) && !known.Is(content.SpellPassive) {
		refusal = s.castAsTold(tx, c, known, req.Aim)
	}
	refuse(c, known.ID, refusal)
}

func refuse(c *world.Creature, id uint32, refusal packet.CastRefusal) {
	if refusal != packet.CastOK {
		tell(c, &packet.PetCastFailed{Spell: id, Status: packet.PetCastRefused, Refusal: refusal})
	}
}

func (s *Service) castAsTold(tx *world.Tx, c *world.Creature, known *content.Spell, aim packet.Aim) packet.CastRefusal {
	order, valid := spell.Aimed(tx, &c.Unit, known, aim)
	if order.Spell = known; !valid {
		return packet.CastBadTargets
	}
	if cast := spell.Current(&c.Unit); cast != nil && cast.Spell != known {
		s.spells.Interrupt(tx, &c.Unit)
	}
	m, refusal := c.Minion, s.spells.Cast(tx, order)
	if m == nil {
		return refusal
	}
	if outOfReach(refusal) && order.At == nil && !steered(c) {
		m.Errand, m.ErrandFor, refusal = known.ID, order.Target, packet.CastOK
	}
	if refusal == packet.CastOK && known.Effects[0].Aim == content.AimEnemy && known.AuraEnds&content.EndsOnDamage == 0 {
		m.Quarry = order.Target
	}
	return refusal
}

func outOfReach(refusal packet.CastRefusal) bool {
	return refusal == packet.CastOutOfRange || refusal == packet.CastLineOfSight
}
