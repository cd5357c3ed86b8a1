package mail

import (
	"context"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

// expiryBatch is how many letters one transaction clears, so that others' writes never wait long.
const expiryBatch = 100

// Expire clears away the letters whose time is up, however long ago that was.
func (s *Service) Expire(ctx context.Context) error {
	now := s.config.Clock.Now().Unix()
	due, err := store.Select[uint32](ctx, s.config.DB, `SELECT id FROM mail WHERE expire_time <= ?`, now)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(due, expiryBatch) {
		if err := s.config.DB.Write(ctx, func(tx *store.Tx) error {
			for _, id := range batch {
				if err := s.clear(ctx, tx, "a letter expired", "m.id = ? AND m.expire_time <= ?", id, now); err != nil {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// clear sends back those of some letters that hold a player's goods, and discards the rest.
func (s *Service) clear(ctx context.Context, tx *store.Tx, why, condition string, args ...any) error {
	letters, err := s.read(ctx, tx, condition, args...)
	for i := 0; i < len(letters) && err == nil; i++ {
		l := &letters[i]
		if l.holdsGoods() {
			if err = s.sendBack(ctx, tx, l, 0); !errors.Is(err, errNotAllowed) {
				continue
			}
		}
		err = s.discard(ctx, tx, l, why)
	}
	return err
}

// Settle empties the mailbox of a character that is being erased. What it sent stays with the
// recipients, free of charge and from nobody, since a new character may get its number.
func (s *Service) Settle(ctx context.Context, tx *store.Tx, id uint32) error {
	if err := s.clear(ctx, tx, "a character was erased", "m.receiver_guid = ?", id); err != nil {
		return err
	}
	return run(ctx, tx, sql(`UPDATE mail SET sender_guid = 0, cod = 0 WHERE message_type = ? AND sender_guid = ?`, packet.MailFromPlayer, id))
}
