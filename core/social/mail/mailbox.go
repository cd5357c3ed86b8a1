package mail

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// mailboxRadius is added to a player's reach, which the client measures to the edge of the model.
	mailboxRadius = 3
	// A list has a count of one byte, and must fit a packet. Older letters show as newer ones go.
	maxListed, maxListBytes, bytesPerLine = 254, 32_000, 80
)

func atMailbox(tx *world.Tx, p *world.Player, guid packet.GUID) bool {
	box := tx.Object(guid).AsGameObject()
	return box != nil && box.Template.Type == content.ObjectMailbox && p.Alive() &&
		!p.Has(field.UnitFlags, world.UnitInFlight|world.UnitStunned) && p.Reaches(&box.Object, world.InteractionRange+mailboxRadius)
}

// visit runs work, off the map, if the player is at a mailbox. The client expects no refusal.
func visit(h *world.Handle, mailbox packet.GUID, work func() error) error {
	err := h.Call(func(tx *world.Tx, p *world.Player) error {
		if !atMailbox(tx, p, mailbox) {
			return errNotAllowed
		}
		return nil
	})
	if err == nil {
		err = work()
	}
	if err == nil || errors.Is(err, errNotAllowed) {
		return nil
	}
	return save.Excuse(h, err)
}

// List shows the player its mailbox.
func (s *Service) List(ctx context.Context, h *world.Handle, req *packet.ListMail) error {
	return visit(h, req.Mailbox, func() error {
		letters, err := s.Letters(ctx, h.ID)
		if err != nil {
			return err
		}
		list, room, now := new(packet.MailList), maxListBytes, s.config.Clock.Now()
		for _, l := range letters {
			if !l.inMailbox(now) {
				continue
			}
			line := l.line(now)
			if room -= bytesPerLine + len(line.Subject); room < 0 || len(list.Letters) == maxListed {
				break
			}
			list.Letters = append(list.Letters, line)
		}
		h.Tell(list)
		return nil
	})
}

func (l *Stored) line(now time.Time) packet.Mail {
	line := packet.Mail{
		ID: l.ID, Source: l.From.Source, Sender: l.From.ID, Subject: clip(l.Subject, MaxSubject), Text: l.TextID,
		Stationery: uint32(l.From.Stationery), Money: l.Money, COD: l.COD, Marks: uint32(l.Marks), Template: l.Template,
		DaysLeft: float32(float64(l.Expires-now.Unix()) / day.Seconds()),
	}
	if len(l.Items) > 0 {
		it := l.Items[0]
		line.Item = packet.MailItem{
			Entry: it.Template.ID, Enchantment: it.Enchantments[0].ID, RandomProperty: int32(it.RandomProperty),
			Count: uint8(min(it.Count, math.MaxUint8)), Charges: it.Charges[0],
			MaxDurability: it.Template.MaxDurability, Durability: it.Durability,
		}
	}
	return line
}

// open returns a letter that lies in the player's mailbox.
func (s *Service) open(ctx context.Context, db store.Querier, h *world.Handle, id uint32) (*Stored, error) {
	found, err := s.read(ctx, db, "m.id = ? AND m.receiver_guid = ?", id, h.ID)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 || !found[0].inMailbox(s.config.Clock.Now()) {
		return nil, errNotAllowed
	}
	return &found[0], nil
}

// MarkRead notes that a letter was opened. One that holds nothing then expires sooner.
func (s *Service) MarkRead(ctx context.Context, h *world.Handle, req *packet.MarkMailRead) error {
	return visit(h, req.Mailbox, func() error {
		return s.config.DB.Write(ctx, func(tx *store.Tx) error {
			l, err := s.open(ctx, tx, h, req.Letter)
			if err != nil {
				return err
			}
			if !l.holdsGoods() {
				l.Expires = min(l.Expires, s.config.Clock.Now().Add(keptOnceRead).Unix())
			}
			return run(ctx, tx, sql(`UPDATE mail SET checked = ?, expire_time = ? WHERE id = ?`, l.Marks|markRead, l.Expires, l.ID))
		})
	})
}

// TellUnread answers the client's question whether to show the letter icon. During an outage it says no.
func (s *Service) TellUnread(ctx context.Context, h *world.Handle, _ *packet.NextMailTimeQuery) error {
	now, answer := s.config.Clock.Now().Unix(), packet.NextMailTime{Seconds: packet.NoMailWaiting}
	unread, err := store.Get[int](ctx, s.config.DB, `SELECT COUNT(*) FROM mail
		WHERE receiver_guid = ? AND (checked & ?) = 0 AND deliver_time <= ? AND expire_time > ?`, h.ID, markRead, now, now)
	if unread > 0 {
		answer.Seconds = packet.MailWaiting
	}
	if h.Tell(&answer); errors.Is(err, store.ErrUnavailable) {
		return nil
	}
	return err
}
