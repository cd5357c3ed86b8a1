package mail

import (
	"context"
	"errors"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// handling is something that a player does with a letter.
type handling struct {
	action packet.MailAction
	// draft, in the map, changes the player's goods or refuses. It may be nil.
	draft func(*world.Tx, *item.Draft, *Stored) error
	// write changes the letter, which is still as draft saw it.
	write func(*store.Tx, *Stored) error
}

// handle commits both halves of a handling together, and tells the client how it went.
func (s *Service) handle(ctx context.Context, h *world.Handle, ref packet.MailRef, how handling) error {
	result := packet.MailResult{Letter: ref.Letter, Action: how.action}
	l, err := s.open(ctx, s.config.DB, h, ref.Letter)
	if err != nil {
		return report(h, result, err)
	}
	return report(h, result, s.config.Characters.Transfer(ctx, h, func(tx *world.Tx, p *world.Player) (_ save.Transfer, err error) {
		d, success := item.Edit(tx, p), result
		if !atMailbox(tx, p, ref.Mailbox) {
			err = errNotAllowed
		} else if how.draft != nil {
			err = how.draft(tx, d, l)
		}
		if len(l.Items) > 0 {
			success.Entry, success.Count = l.Items[0].Template.ID, l.Items[0].Count
		}
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write: func(ctx context.Context, tx *store.Tx) error {
				if err := s.confirm(ctx, tx, l); err != nil {
					return err
				}
				return how.write(tx, l)
			},
			Then: func(*world.Tx) { p.Send(&success) },
		}, err
	}))
}

// TakeMoney moves a letter's money to the player, if it can hold all of it.
func (s *Service) TakeMoney(ctx context.Context, h *world.Handle, req *packet.TakeMailMoney) error {
	return s.handle(ctx, h, req.MailRef, handling{
		action: packet.MailMoneyTaken,
		draft:  func(_ *world.Tx, d *item.Draft, l *Stored) error { return d.Earn(uint64(l.Money)) },
		write: func(tx *store.Tx, l *Stored) error {
			tx.AfterCommit(func() {
				s.config.Ledger.Payment(ledger.ForMail, packet.PlayerGUID(l.author()), packet.PlayerGUID(l.To), l.Money, 0)
			})
			return run(ctx, tx, sql(`UPDATE mail SET money = 0 WHERE id = ?`, l.ID))
		},
	})
}

// TakeItem moves a letter's item to the player's bags, and mails the sender what it charged for it.
func (s *Service) TakeItem(ctx context.Context, h *world.Handle, req *packet.TakeMailItem) error {
	return s.handle(ctx, h, req.MailRef, handling{
		action: packet.MailItemTaken,
		draft: func(tx *world.Tx, d *item.Draft, l *Stored) error {
			if len(l.Items) == 0 {
				return errNotAllowed
			}
			if l.COD > 0 && !item.MayDeal(tx, d.Owner()) || d.Pay(uint64(l.COD)) != nil {
				return refusal(packet.MailNotEnoughMoney)
			}
			return d.Add(l.Items[0])
		},
		write: func(tx *store.Tx, l *Stored) error {
			if err := s.payOnDelivery(ctx, tx, l); err != nil {
				return err
			}
			// The player's save writes the item's row anew, unless it has joined a stack. As in VMaNGOS,
			// has_items stays set: it also keeps a template's gift from being rolled again.
			return run(ctx, tx,
				sql(`DELETE FROM item_instance WHERE guid = ?`, l.Items[0].ID),
				sql(`DELETE FROM mail_items WHERE mail_id = ? AND item_guid = ?`, l.ID, l.Items[0].ID),
				sql(`UPDATE mail SET cod = 0 WHERE id = ?`, l.ID))
		},
	})
}

func (s *Service) payOnDelivery(ctx context.Context, tx *store.Tx, l *Stored) error {
	if l.COD == 0 {
		return nil
	}
	tx.AfterCommit(func() {
		s.config.Ledger.Exchange(ledger.PaidCOD, ledger.Party{ID: l.author(), Items: l.Items[:1]}, ledger.Party{ID: l.To, Money: l.COD})
	})
	if err := checkExists(ctx, tx, l.author()); errors.Is(err, character.ErrNotFound) {
		return nil // a web site's letter, whose charge goes to nobody
	} else if err != nil {
		return err
	}
	return s.Post(ctx, tx, Letter{From: Sender{ID: l.To}, To: l.author(), Subject: l.Subject, Money: l.COD, marks: markPayment})
}

// Copy gives the player an item with a letter's text, once.
func (s *Service) Copy(ctx context.Context, h *world.Handle, req *packet.CopyMail) error {
	return s.handle(ctx, h, req.MailRef, handling{
		action: packet.MailCopied,
		draft: func(tx *world.Tx, d *item.Draft, l *Stored) error {
			template := tx.Content().ItemTemplates[content.PlainLetter]
			if template == nil || l.TextID == 0 && l.Template == 0 || l.Marks&markCopied != 0 {
				return errNotAllowed
			}
			page := item.New(tx, template, 1)
			page.Text, page.Creator = l.TextID, l.author()
			return d.Add(page)
		},
		write: func(tx *store.Tx, l *Stored) error {
			return run(ctx, tx, sql(`UPDATE mail SET checked = ? WHERE id = ?`, l.Marks|markCopied, l.ID))
		},
	})
}

// Return sends a letter back. One that has nobody to go back to stays.
func (s *Service) Return(ctx context.Context, h *world.Handle, req *packet.ReturnMail) error {
	return s.handle(ctx, h, req.MailRef, handling{
		action: packet.MailReturned,
		write: func(tx *store.Tx, l *Stored) error {
			var delay time.Duration
			if len(l.Items) > 0 {
				delay = s.config.Settings.Current().MailDelay
			}
			return s.sendBack(ctx, tx, l, delay)
		},
	})
}

// Delete throws a letter away with what it holds, unless that has yet to be paid for.
func (s *Service) Delete(ctx context.Context, h *world.Handle, req *packet.DeleteMail) error {
	return s.handle(ctx, h, req.MailRef, handling{
		action: packet.MailDeleted,
		write: func(tx *store.Tx, l *Stored) error {
			if l.COD > 0 {
				return errNotAllowed
			}
			return s.discard(ctx, tx, l, "its owner deleted a letter")
		},
	})
}
