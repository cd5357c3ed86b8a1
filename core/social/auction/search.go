package auction

import (
	"context"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// pageSize is what the client's pages hold.
const pageSize = 50

// Search shows a page of the auctions that pass the client's filters.
func (s *Service) Search(_ context.Context, h *world.Handle, req *packet.SearchAuctions) error {
	name := strings.ToLower(strings.TrimSpace(req.Name))
	lots, ok := s.browse(h, req.Auctioneer, func(l *lot) bool { return passes(l.item.Template, req) && strings.Contains(l.name, name) })
	if !ok {
		return nil
	}
	if req.Usable {
		// The map is asked once for each kind of item, however many auctions there are.
		usable := make(map[*content.Item]bool)
		for _, l := range lots {
			usable[l.item.Template] = false
		}
		if err := h.Call(func(tx *world.Tx, p *world.Player) error {
			for t := range usable {
				usable[t] = item.Usable(tx, p, t) == packet.InventoryOK && !knowsRecipe(tx, p, t)
			}
			return nil
		}); err != nil {
			return err
		}
		lots = slices.DeleteFunc(lots, func(l *lot) bool { return !usable[l.item.Template] })
	}
	s.showPage(h, packet.SMsgAuctionListResult, lots, req.Skip)
	return nil
}

func passes(t *content.Item, req *packet.SearchAuctions) bool {
	is := func(wanted, value uint32) bool { return wanted == packet.AnyKind || wanted == value }
	return is(req.Class, uint32(t.Class)) && is(req.Subclass, uint32(t.Subclass)) &&
		(is(req.Worn, uint32(t.Worn)) || req.Worn == uint32(content.WornChest) && t.Worn == content.WornRobe) &&
		(req.Quality == packet.AnyKind || uint32(t.Quality) >= req.Quality) &&
		t.RequiredLevel >= req.MinLevel && (req.MaxLevel == 0 || t.RequiredLevel <= req.MaxLevel)
}

func knowsRecipe(tx *world.Tx, p *world.Player, t *content.Item) bool {
	lesson := tx.Content().Spells[t.Spells[0].Spell]
	return t.Class == content.ItemRecipe && lesson != nil && p.Knows(lesson.Effects[0].Trigger)
}

// ListOwn shows a page of the player's auctions.
func (s *Service) ListOwn(_ context.Context, h *world.Handle, req *packet.ListOwnAuctions) error {
	if lots, ok := s.browse(h, req.Auctioneer, func(l *lot) bool { return l.Seller == h.ID }); ok {
		s.showPage(h, packet.SMsgAuctionOwnerListResult, lots, req.Skip)
	}
	return nil
}

// ListBids shows a page of the auctions that the player leads, or that its client remembers it losing the lead in.
func (s *Service) ListBids(_ context.Context, h *world.Handle, req *packet.ListBids) error {
	outbid := make(map[uint32]bool, len(req.Outbid))
	for _, id := range req.Outbid {
		outbid[id] = true
	}
	if lots, ok := s.browse(h, req.Auctioneer, func(l *lot) bool { return l.Bidder == h.ID || outbid[l.ID] }); ok {
		s.showPage(h, packet.SMsgAuctionBidderListResult, lots, req.Skip)
	}
	return nil
}

// browse returns those of an auctioneer's running auctions that match, if the player is with it.
func (s *Service) browse(h *world.Handle, auctioneer packet.GUID, match func(*lot) bool) (lots []*lot, ok bool) {
	var house content.AuctionHouse
	// A player that has left is with nobody.
	_ = h.Call(func(tx *world.Tx, p *world.Player) error {
		house, ok = houseAt(tx, p, auctioneer)
		return nil
	})
	if !ok {
		return nil, false
	}
	here, now := s.marketOf(house), s.config.Clock.Now()
	return s.board.where(func(l *lot) bool { return l.market == here && l.running(now) && match(l) }), true
}

func (s *Service) showPage(h *world.Handle, op packet.Opcode, lots []*lot, skip uint32) {
	page, now := &packet.AuctionList{Op: op, Total: uint32(len(lots))}, s.config.Clock.Now()
	lots = lots[min(skip, page.Total):]
	for _, l := range lots[:min(len(lots), pageSize)] {
		if l.running(now) {
			page.Auctions = append(page.Auctions, l.line(now))
		}
	}
	h.Tell(page)
}
