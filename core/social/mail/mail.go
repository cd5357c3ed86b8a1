// Package mail owns letters. They live in the database alone, so that one which a web site inserts
// shows at once, and every change to one is a transaction.
//
// A Service may be used from any goroutine. What takes a context waits for the database, so no map
// may call it; a rule sends mail by calling Post from the Write of its save.Transfer.
package mail

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// How long letters lie in a mailbox.
const (
	day          = 24 * time.Hour
	keptFor      = 30 * day
	keptWithCOD  = 3 * day
	keptOnceRead = 3 * day // if it holds nothing
)

// Config is what a Service needs.
type Config struct {
	DB         *store.DB // the characters database
	World      *world.World
	Characters *character.Service
	Ledger     *ledger.Ledger
	Settings   *conf.Settings
	Clock      clock.Clock
}

// Service is the realm's post.
type Service struct{ config Config }

// New returns the service. Call Expire now and then.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{config}
	type arrival struct {
		To  uint32 `db:"receiver_guid"`
		Due int64  `db:"deliver_time"`
	}
	now := config.Clock.Now()
	underWay, err := store.Select[arrival](ctx, config.DB, `SELECT receiver_guid, deliver_time FROM mail WHERE deliver_time > ?`, now.Unix())
	if err != nil {
		return nil, fmt.Errorf("opening the mail: %w", err)
	}
	for _, a := range underWay {
		s.announce(a.To, time.Unix(a.Due, 0).Sub(now))
	}
	return s, nil
}

// Stationery is the paper that the client shows a letter on.
type Stationery uint8

// The kinds of stationery.
const (
	Plain        Stationery = 41
	StaffPaper   Stationery = 61
	AuctionPaper Stationery = 62
)

// Sender is whom a letter is from. The zero Sender is nobody, and gets nothing back.
type Sender struct {
	Source     packet.MailSource `db:"message_type"`
	ID         uint32            `db:"sender_guid"` // a character, an auction house or an entry
	Stationery Stationery        `db:"stationery"`
}

// Letter is one that is to be sent.
type Letter struct {
	From          Sender
	To            uint32
	Subject, Text string
	Template      uint32      // of MailTemplate.dbc, which the client shows in the place of Text
	Item          *world.Item // which nobody holds; may be nil
	Money, COD    uint32
	Delay         time.Duration

	marks uint8
}

// FromRule returns the letter that a rule has had a creature or an object write to a character.
func FromRule(to uint32, l world.Letter) Letter {
	from := Sender{Source: packet.MailFromCreature, ID: l.From.Entry()}
	if l.From < 0 {
		from.Source = packet.MailFromObject
	}
	return Letter{From: from, To: to, Subject: l.Subject, Text: l.Text, Template: l.Template, Item: l.Item, Money: l.Money, Delay: l.Delay, marks: markHasText}
}

// Bits of mail.checked.
const (
	markRead     = 0x01
	markReturned = 0x02
	markCopied   = 0x04 // the client then offers no copy
	markPayment  = 0x08 // for a letter that was paid on delivery
	markHasText  = 0x10
)

// Send posts letters, all or none, however full their mailboxes are. It fails with
// character.ErrNotFound if one is to nobody.
func (s *Service) Send(ctx context.Context, letters ...Letter) error {
	return s.config.DB.Write(ctx, func(tx *store.Tx) error {
		for _, l := range letters {
			if err := checkExists(ctx, tx, l.To); err != nil {
				return err
			}
			if err := s.Post(ctx, tx, l); err != nil {
				return err
			}
		}
		return nil
	})
}

func checkExists(ctx context.Context, db store.Querier, id uint32) error {
	found, err := store.Get[int](ctx, db, `SELECT COUNT(*) FROM characters WHERE guid = ?`, id)
	if err == nil && found == 0 {
		return character.ErrNotFound
	}
	return err
}

// Post adds a letter to a transaction of the characters database. The recipient hears of it after the commit.
func (s *Service) Post(ctx context.Context, tx *store.Tx, l Letter) error {
	text, err := storeText(ctx, tx, l.Text)
	if err != nil {
		return err
	}
	if l.From.Source == packet.MailFromAuction {
		l.marks = markCopied
	}
	due, life := s.config.Clock.Now().Add(l.Delay), keptFor
	if l.COD > 0 {
		life = keptWithCOD
	}
	result, err := tx.Exec(ctx, `INSERT INTO mail (message_type, stationery, mail_template_id, sender_guid, receiver_guid, subject,
		item_text_id, has_items, expire_time, deliver_time, money, cod, checked) VALUES (`+store.Placeholders(13)+`)`,
		l.From.Source, cmp.Or(l.From.Stationery, Plain), l.Template, l.From.ID, l.To, l.Subject,
		text, l.Item != nil, due.Add(life).Unix(), due.Unix(), l.Money, l.COD, l.marks)
	if err != nil {
		return err
	}
	tx.AfterCommit(func() { s.announce(l.To, l.Delay) })
	if l.Item == nil {
		return nil
	}
	id, err := result.LastInsertId()
	if err == nil {
		_, err = tx.Exec(ctx, `INSERT INTO mail_items (mail_id, item_guid, item_id, receiver_guid) VALUES (?, ?, ?, ?)`,
			id, l.Item.ID, l.Item.Template.ID, l.To)
	}
	if err != nil {
		return err
	}
	return item.Store(ctx, tx, *l.Item, l.To)
}

// announce shows the new-mail icon to a character, if it is playing when its letter arrives.
func (s *Service) announce(to uint32, delay time.Duration) {
	if delay > 0 {
		s.config.Clock.AfterFunc(delay, func() { s.announce(to, 0) })
	} else if h := s.config.Characters.Playing(to); h != nil {
		h.Tell(&packet.MailArrived{})
	}
}
