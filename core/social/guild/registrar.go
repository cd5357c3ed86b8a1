package guild

import (
	"context"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	charterItem    = 5863
	charterDisplay = 16161
	charterPrice   = 10 * 100 // copper
	emblemPrice    = 10 * 100 * 100
)

func (s *Service) listenForCharters(bus *event.Bus) {
	event.On(bus, func(e gossip.Chosen) {
		switch e.Option.Kind {
		case content.OptionCharter:
			gossip.Close(e.Player)
			GreetRegistrar(e.Tx, e.Player, &packet.GreetRegistrar{Registrar: e.Speaker.GUID})
		case content.OptionTabard:
			gossip.Close(e.Player)
			GreetDesigner(e.Tx, e.Player, &packet.GreetDesigner{Designer: e.Speaker.GUID})
		default:
		}
	})
	event.On(bus, func(e item.Changed) {
		for i := range e.Before.Items {
			if it := &e.Before.Items[i]; it.Template.ID == charterItem && e.Player.Goods.ByGUID(it.GUID()) == nil {
				// If the queue refuses, the petition stays until its owner buys another or joins a guild.
				_ = s.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error { return dropPetition(ctx, tx, "charter_guid", it.ID) }, nil)
			}
		}
	})
}

// GreetRegistrar shows what a charter costs.
func GreetRegistrar(tx *world.Tx, p *world.Player, req *packet.GreetRegistrar) {
	if npc.Approach(tx, p, req.Registrar, world.ServiceCharters) != nil {
		p.Send(&packet.CharterList{
			Registrar: req.Registrar, Offers: []packet.CharterOffer{{Index: 1, Item: charterItem, Display: charterDisplay, Price: charterPrice, Flags: 1}},
		})
	}
}

// aboutName turns an error about a guild's name into the client's refusal.
func aboutName(name string, err error) error {
	switch {
	case errors.Is(err, ErrBadName):
		return &refusal{packet.GuildCreating, name, packet.GuildNameInvalid}
	case errors.Is(err, ErrNameTaken):
		return &refusal{packet.GuildCreating, name, packet.GuildNameTaken}
	}
	return err
}

// checkCharterName is checkName for players, who may not take reserved or offensive names.
func (s *Service) checkCharterName(name string) error {
	if catalog := s.config.World.Content(); s.checkName(name) != nil || catalog.Reserved(name, false) || catalog.Profane(name) {
		return ErrBadName
	}
	return nil
}

// BuyCharter sells a charter to a player who has neither one nor a guild.
func (s *Service) BuyCharter(ctx context.Context, h *world.Handle, req *packet.BuyCharter) error {
	if muted(h) {
		return nil
	}
	return report(h, aboutName(req.Name, s.config.Characters.Transfer(ctx, h, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		template := tx.Content().ItemTemplates[charterItem]
		switch {
		case npc.Approach(tx, p, req.Registrar, world.ServiceCharters) == nil:
			return none, nil
		case template == nil:
			return none, remark("This world's data has no guild charter.")
		case s.Of(p.ID) != nil:
			return none, ErrHasGuild
		case s.checkCharterName(req.Name) != nil:
			return none, ErrBadName
		}
		d, charter, id := item.Edit(tx, p), item.New(tx, template, 1), s.lastPetition.Add(1)
		charter.Enchantments[0].ID = id // where the client looks for it
		if d.Pay(charterPrice) != nil {
			p.Send(&packet.BuyFailed{Vendor: req.Registrar, Entry: charterItem, Reason: packet.BuyNotEnoughMoney})
			return none, nil
		}
		if err := d.Add(charter); err != nil {
			item.Report(p, err)
			return none, nil
		}
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write: func(ctx context.Context, tx *store.Tx) error {
				if err := errors.Join(claimName(ctx, tx, req.Name, 0), dropPetition(ctx, tx, "owner_guid", h.ID)); err != nil {
					return err
				}
				_, err := tx.Exec(ctx, `INSERT INTO petition (owner_guid, petition_guid, charter_guid, name) VALUES (?, ?, ?, ?)`, h.ID, id, charter.ID, req.Name)
				return err
			},
			Then: func(*world.Tx) { d.Announce(item.Received) },
		}, nil
	})))
}

// TurnIn founds a guild of a charter's owner and signers, and takes the charter.
func (s *Service) TurnIn(ctx context.Context, h *world.Handle, req *packet.TurnInCharter) error {
	var name string
	errTooFew := errors.New("too few signatures")
	err := s.config.Characters.Transfer(ctx, h, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		charter, d := p.Goods.ByGUID(req.Charter), item.Edit(tx, p)
		switch {
		case charter == nil || charter.Template.ID != charterItem:
			return none, nil
		case s.Of(p.ID) != nil:
			return none, ErrHasGuild
		}
		_, err := d.Take(charter.Place, charter.Count)
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write: func(ctx context.Context, tx *store.Tx) error {
				pet, err := ownPetition(ctx, tx, h, req.Charter)
				if err != nil {
					return err
				}
				if name = pet.Name; len(pet.Signers) < s.config.Settings.Current().CharterSignatures {
					return errTooFew
				}
				return s.found(ctx, tx, s.lastGuild.Add(1), name, h.Identity, pet.Signers)
			},
			Then: func(*world.Tx) { p.Send(&packet.CharterTurnedIn{Outcome: packet.CharterOK}) },
		}, err
	})
	switch {
	case errors.Is(err, errTooFew):
		h.Tell(&packet.CharterTurnedIn{Outcome: packet.CharterNeedsMore})
	case errors.Is(err, ErrHasGuild):
		h.Tell(&packet.CharterTurnedIn{Outcome: packet.CharterAlreadyInGuild})
	default:
		return report(h, aboutName(name, err))
	}
	return nil
}

// GreetDesigner opens the window in which a tabard is designed.
func GreetDesigner(tx *world.Tx, p *world.Player, req *packet.GreetDesigner) {
	if npc.Approach(tx, p, req.Designer, world.ServiceTabards) != nil {
		p.Send(&packet.DesignerWindow{Designer: req.Designer})
	}
}

// SaveEmblem sells a guild's leader a design for its tabard.
func (s *Service) SaveEmblem(ctx context.Context, h *world.Handle, req *packet.SaveEmblem) error {
	const mostChoices = 255 // above any of the client's lists
	e, outcome := req.Emblem, packet.EmblemOK
	err := s.config.Characters.Transfer(ctx, h, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		g, d := s.Of(p.ID), item.Edit(tx, p)
		switch parts := []int32{e.Style, e.Color, e.BorderStyle, e.BorderColor, e.Background}; {
		case npc.Approach(tx, p, req.Designer, world.ServiceTabards) == nil:
			outcome = packet.EmblemFailedSilently
		case g == nil:
			outcome = packet.EmblemNoGuild
		case g.Leader != p.ID:
			outcome = packet.EmblemNotLeader
		case slices.Min(parts) < 0 || slices.Max(parts) > mostChoices:
			outcome = packet.EmblemInvalid
		case d.Pay(emblemPrice) != nil:
			outcome = packet.EmblemNotEnoughMoney
		}
		if outcome != packet.EmblemOK {
			p.Send(&packet.EmblemSaved{Outcome: outcome})
			return none, nil
		}
		return save.Transfer{Drafts: []save.Draft{d}, Write: func(ctx context.Context, tx *store.Tx) error {
			return s.apply(ctx, tx, g.ID, func(c *change) error {
				if c.Leader != h.ID {
					return errNotPermitted
				}
				c.exec(`UPDATE guild SET emblem_style = ?, emblem_color = ?, border_style = ?, border_color = ?, background_color = ? WHERE guild_id = ?`,
					e.Style, e.Color, e.BorderStyle, e.BorderColor, e.Background, c.ID)
				c.after(func(*Guild) { h.Tell(&packet.EmblemSaved{Outcome: packet.EmblemOK}) })
				c.redescribe()
				return nil
			})
		}}, nil
	})
	return report(h, err)
}
