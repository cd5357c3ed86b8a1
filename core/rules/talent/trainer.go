package talent

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/world"
)

// Resets reports whether a creature would reset a player's talents.
func Resets(tx *world.Tx, p *world.Player, trainer *world.Creature) bool {
	return trainer.Template.TrainerKind == content.ClassTrainer && trainer.Template.PupilClass == p.Class && skill.TalentPoints(tx, p) > 0
}

// steps returns how far the player's price has risen, less a step for each month since it last paid.
func steps(tx *world.Tx, p *world.Player) uint32 {
	const month, patchThatForgives = 30 * 24 * time.Hour, 9 // 1.11
	s, past := tx.Settings(), p.Respecs
	if s.RespecKeepsPrice && s.WowPatch < patchThatForgives {
		return past.Steps
	}
	left := past.Steps - min(uint32(max(tx.Now().Sub(past.Last), 0)/month), past.Steps)
	if past.Steps >= s.RespecLeastSteps {
		return max(left, s.RespecLeastSteps)
	}
	return left
}

// price returns what a trainer asks, in copper.
func price(tx *world.Tx, p *world.Player) uint32 {
	const gold = 10000
	s := tx.Settings()
	if n := steps(tx, p); n > 0 {
		return uint32(min(uint64(min(n, s.RespecMostSteps))*uint64(s.RespecStepPrice), math.MaxInt32/gold) * gold)
	}
	return s.RespecFirstPrice * gold
}

// OfferReset has the client ask whether the player will pay a trainer's price.
func OfferReset(tx *world.Tx, p *world.Player, trainer *world.Creature) {
	p.Send(&packet.GossipComplete{})
	p.Send(&packet.OfferTalentReset{Trainer: trainer.GUID, Price: price(tx, p)})
}

// BuyReset has a trainer reset the player's talents.
func BuyReset(tx *world.Tx, p *world.Player, req *packet.AcceptTalentReset) {
	const untalentVisual = 14867
	trainer, d := npc.Approach(tx, p, req.Trainer, world.ServiceTrainer), item.Edit(tx, p)
	switch {
	case trainer == nil || !Resets(tx, p, trainer):
	case spent(tx, p, anyTree) == 0:
		p.Send(&packet.OfferTalentReset{})
	case d.Pay(uint64(price(tx, p))) != nil:
		p.Send(&packet.BuyFailed{Reason: packet.BuyNotEnoughMoney})
	default:
		d.Apply(tx)
		p.Respecs = world.Respecs{Steps: min(steps(tx, p)+1, tx.Settings().RespecMostSteps), Last: tx.Now()}
		Reset(tx, p)
		npc.ShowSpell(tx, &trainer.Unit, p.GUID, untalentVisual)
	}
}
