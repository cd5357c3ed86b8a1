package pet

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

const mostStableSlots = 2

func offerService(e gossip.Chosen) {
	if e.Option.Kind == content.OptionStable {
		BrowseStable(e.Tx, e.Player, &packet.BrowseStable{Keeper: e.Speaker.GUID})
	} else if c := beastOf(&e.Player.Unit); c != nil && e.Option.Kind == content.OptionUntrain {
		e.Player.Send(&packet.GossipComplete{})
		e.Player.Send(&packet.OfferPetUnlearn{Pet: c.GUID, Price: untrainPrice(e.Tx.Now(), c.Minion.Pet)})
	}
}

// BrowseStable shows a player its beasts.
func BrowseStable(tx *world.Tx, p *world.Player, req *packet.BrowseStable) {
	if npc.Server(tx, p, req.Keeper, world.ServiceStable) == nil {
		return
	}
	list := &packet.StableList{Keeper: req.Keeper, Slots: p.Retinue.StableSlots}
	for slot := range uint32(mostStableSlots + 1) {
		pet := ownBeast(p)
		if slot > 0 {
			pet = stabledIn(p, slot)
		}
		if pet != nil {
			list.Pets = append(list.Pets, packet.StabledPet{
				Number: pet.Number, Entry: pet.Entry, Level: uint32(pet.Level), Name: pet.Name, Loyalty: uint32(pet.Loyalty), Slot: uint8(slot + 1),
			})
		}
	}
	p.Send(list)
}

func stabledIn(p *world.Player, slot uint32) *world.Pet {
	return findPet(p, func(pet *world.Pet) bool { return pet.Slot == slot })
}

// atStable answers a request with the outcome of a deal, if the player is with a stable master.
func atStable(tx *world.Tx, p *world.Player, keeper packet.GUID, deal func() uint8) {
	outcome := uint8(packet.StableRefused)
	if npc.Server(tx, p, keeper, world.ServiceStable) != nil {
		outcome = deal()
	}
	p.Send(&packet.StableResult{Outcome: outcome})
}

// BuyStableSlot sells a player room for another beast.
func BuyStableSlot(tx *world.Tx, p *world.Player, req *packet.BuyStableSlot) {
	atStable(tx, p, req.Keeper, func() uint8 {
		prices, bought, d := tx.Content().StablePrices, int(p.Retinue.StableSlots), item.Edit(tx, p)
		switch {
		case bought >= min(len(prices), mostStableSlots):
			return packet.StableRefused
		case d.Pay(uint64(prices[bought])) != nil:
			return packet.StableNoMoney
		}
		d.Apply(tx)
		p.Retinue.StableSlots++
		return packet.StableSoldSlot
	})
}

// Stable puts a player's living beast, out or dismissed, into a free slot.
func (s *Service) Stable(tx *world.Tx, p *world.Player, req *packet.StablePet) {
	atStable(tx, p, req.Keeper, func() uint8 {
		for slot := uint32(1); slot <= uint32(min(p.Retinue.StableSlots, mostStableSlots)); slot++ {
			if pet := ownBeast(p); pet != nil && !dead(pet) && stabledIn(p, slot) == nil {
				s.putUp(tx, pet, slot)
				return packet.StableTookPet
			}
		}
		return packet.StableRefused
	})
}

func (s *Service) putUp(tx *world.Tx, pet *world.Pet, slot uint32) {
	if pet.Body != nil {
		s.dismiss(tx, pet.Body, slot)
	}
	pet.Slot, pet.Auras = slot, nil
}

// Unstable is Swap, which the client asks for otherwise when no pet is out.
func (s *Service) Unstable(tx *world.Tx, p *world.Player, req *packet.UnstablePet) {
	s.Swap(tx, p, (*packet.SwapStabledPet)(req))
}

// Swap brings a beast out of the stable. The one that the player had takes its slot.
func (s *Service) Swap(tx *world.Tx, p *world.Player, req *packet.SwapStabledPet) {
	atStable(tx, p, req.Keeper, func() uint8 {
		wanted, own := Numbered(p, req.Number), ownBeast(p)
		switch {
		case wanted == nil || !Stabled(wanted) || tx.Content().CreatureTemplates[wanted.Entry] == nil:
			return packet.StableRefused
		case own != nil && dead(own), p.GUIDAt(field.UnitCharm) != 0, p.Pet() != nil && beastOf(&p.Unit) == nil:
			return packet.StableRefused
		case own != nil:
			s.putUp(tx, own, wanted.Slot)
		}
		s.bring(tx, &p.Unit, wanted, beside(tx, &p.Unit), 0)
		return packet.StableGavePet
	})
}
