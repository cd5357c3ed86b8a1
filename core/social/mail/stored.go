package mail

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Envelope is a row of mail.
type Envelope struct {
	ID       uint32 `db:"id"`
	From     Sender
	To       uint32 `db:"receiver_guid"`
	Subject  string `db:"subject"`
	TextID   uint32 `db:"item_text_id"`
	Template uint32 `db:"mail_template_id"`
	Arrives  int64  `db:"deliver_time"` // Unix time
	Expires  int64  `db:"expire_time"`
	Money    uint32 `db:"money"`
	COD      uint32 `db:"cod"`
	Marks    uint8  `db:"checked"`
}

// Stored is a letter that has been posted.
type Stored struct {
	Envelope
	// Items holds at most one, unless another program wrote the letter. The client shows the first.
	Items []world.Item
}

// Read reports whether the recipient has opened the letter.
func (e *Envelope) Read() bool { return e.Marks&markRead != 0 }

// Returned reports whether the letter has come back to whoever wrote it.
func (e *Envelope) Returned() bool { return e.Marks&markReturned != 0 }

func (e *Envelope) inMailbox(now time.Time) bool {
	return e.Arrives <= now.Unix() && now.Unix() < e.Expires
}

// author returns the character who sent the letter, or zero.
func (e *Envelope) author() uint32 {
	if e.From.Source != packet.MailFromPlayer {
		return 0
	}
	return e.From.ID
}

func (l *Stored) holdsGoods() bool { return l.Money > 0 || len(l.Items) > 0 }

// read returns the letters for which a condition on mail m holds, newest first.
func (s *Service) read(ctx context.Context, db store.Querier, condition string, args ...any) (letters []Stored, err error) {
	type joined struct {
		Envelope Envelope
		Item     item.Row
	}
	rows, err := store.Select[joined](ctx, db, `SELECT m.*, i.* FROM mail m
		LEFT JOIN mail_items mi ON mi.mail_id = m.id LEFT JOIN item_instance i ON i.guid = mi.item_guid
		WHERE `+condition+` ORDER BY m.deliver_time DESC, m.id DESC, i.guid`, args...)
	for _, row := range rows {
		if len(letters) == 0 || letters[len(letters)-1].ID != row.Envelope.ID {
			letters = append(letters, Stored{Envelope: row.Envelope})
		}
		if it, known := row.Item.Item(s.config.World.Content()); known {
			last := &letters[len(letters)-1]
			last.Items = append(last.Items, it)
		}
	}
	return letters, err
}

// Letters returns all that is addressed to a character, newest first, with what is still under way.
func (s *Service) Letters(ctx context.Context, to uint32) ([]Stored, error) {
	return s.read(ctx, s.config.DB, "m.receiver_guid = ?", to)
}

// Texts returns the texts of a character's letters, by TextID.
func (s *Service) Texts(ctx context.Context, to uint32) (map[uint32]string, error) {
	type row struct {
		ID   uint32 `db:"id"`
		Text string `db:"text"`
	}
	rows, err := store.Select[row](ctx, s.config.DB, `SELECT t.id, t.text FROM mail m JOIN item_text t ON t.id = m.item_text_id WHERE m.receiver_guid = ?`, to)
	texts := make(map[uint32]string, len(rows))
	for _, r := range rows {
		texts[r.ID] = r.Text
	}
	return texts, err
}

// confirm refuses to go on if a letter is no longer as it was read.
func (s *Service) confirm(ctx context.Context, tx *store.Tx, l *Stored) error {
	found, err := s.read(ctx, tx, "m.id = ?", l.ID)
	if err == nil && (len(found) == 0 || found[0].Envelope != l.Envelope || !slices.Equal(found[0].Items, l.Items)) {
		return errNotAllowed
	}
	return err
}

// statement is SQL with its arguments.
type statement struct {
	query string
	args  []any
}

func sql(query string, args ...any) statement { return statement{query, args} }

func run(ctx context.Context, tx *store.Tx, statements ...statement) error {
	for _, s := range statements {
		if _, err := tx.Exec(ctx, s.query, s.args...); err != nil {
			return err
		}
	}
	return nil
}

// discard deletes a letter with all that it holds.
func (s *Service) discard(ctx context.Context, tx *store.Tx, l *Stored, why string) error {
	// MySQL would scan all items for a DELETE with a subquery.
	items, err := store.Select[uint32](ctx, tx, `SELECT item_guid FROM mail_items WHERE mail_id = ?`, l.ID)
	if err != nil {
		return err
	}
	statements := []statement{sql(`DELETE FROM mail_items WHERE mail_id = ?`, l.ID), sql(`DELETE FROM mail WHERE id = ?`, l.ID)}
	for _, id := range items {
		statements = append(statements, sql(`DELETE FROM item_instance WHERE guid = ?`, id))
	}
	if err := run(ctx, tx, statements...); err != nil {
		return err
	}
	if l.holdsGoods() {
		tx.AfterCommit(func() { s.config.Ledger.Discarded(why, ledger.Party{ID: l.To, Money: l.Money, Items: l.Items}) })
	}
	if onAnItem := l.Marks&markCopied != 0 && l.From.Source != packet.MailFromAuction; onAnItem || l.TextID == 0 {
		return nil
	}
	return dropText(ctx, tx, l.TextID)
}

// sendBack turns a letter round. It returns errNotAllowed, having changed nothing, if it has nobody to go back to.
func (s *Service) sendBack(ctx context.Context, tx *store.Tx, l *Stored, delay time.Duration) error {
	back := l.author()
	if back == 0 || l.Marks&(markReturned|markPayment) != 0 {
		return errNotAllowed
	}
	if err := checkExists(ctx, tx, back); errors.Is(err, character.ErrNotFound) {
		return errNotAllowed
	} else if err != nil {
		return err
	}
	due := s.config.Clock.Now().Add(delay)
	statements := []statement{
		sql(`UPDATE mail SET sender_guid = ?, receiver_guid = ?, cod = 0, checked = ?, deliver_time = ?, expire_time = ? WHERE id = ?`,
			l.To, back, l.Marks&markCopied|markReturned, due.Unix(), due.Add(keptFor).Unix(), l.ID),
		sql(`UPDATE mail_items SET receiver_guid = ? WHERE mail_id = ?`, back, l.ID),
	}
	for _, it := range l.Items {
		statements = append(statements, sql(`UPDATE item_instance SET owner_guid = ? WHERE guid = ?`, back, it.ID))
	}
	tx.AfterCommit(func() {
		if s.announce(back, delay); l.holdsGoods() {
			s.config.Ledger.Exchange(ledger.Mailed, ledger.Party{ID: l.To, Money: l.Money, Items: l.Items}, ledger.Party{ID: back})
		}
	})
	return run(ctx, tx, statements...)
}
