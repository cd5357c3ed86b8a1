package character

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

// ErrLeadsGuild means that a character must hand its guild over before it can be deleted.
var ErrLeadsGuild = errors.New("the character leads a guild")

// Deleted is emitted, outside any map, when a character has been deleted or erased. A listener must not wait for the database.
type Deleted struct{ ID uint32 }

// Eraser settles what a higher package holds for a character, in the transaction that erases it.
type Eraser func(ctx context.Context, tx *store.Tx, id uint32) error

// BeforeErase adds an Eraser. Call it before the service is used.
func (s *Service) BeforeErase(settle Eraser) { s.beforeErase = append(s.beforeErase, settle) }

// memberships lists what a character leaves as soon as it is deleted, and traces what goes when it
// is erased. Each is a table and the condition for its rows.
var (
	memberships = []string{
		"guild_member WHERE guid = ?", "group_member WHERE member_guid = ?", "corpse WHERE player_guid = ?",
		"petition WHERE owner_guid = ?", "petition_sign WHERE owner_guid = ?", "petition_sign WHERE player_guid = ?",
		"character_social WHERE friend = ?",
	}
	traces = []string{
		// A gift's row names who wrapped it, who may have given it away.
		"character_gifts WHERE item_guid IN (SELECT item_guid FROM character_inventory WHERE guid = ?)",
		"character_gifts WHERE item_guid IN (SELECT item_guid FROM mail_items WHERE receiver_guid = ?)",
		"item_instance WHERE guid IN (SELECT item_guid FROM character_inventory WHERE guid = ?)",
		"item_instance WHERE guid IN (SELECT item_guid FROM mail_items WHERE receiver_guid = ?)",
		"mail_items WHERE receiver_guid = ?", "mail WHERE receiver_guid = ?", "item_loot WHERE owner_guid = ?",
		"pet_aura WHERE guid IN (SELECT id FROM character_pet WHERE owner_guid = ?)",
		"pet_spell WHERE guid IN (SELECT id FROM character_pet WHERE owner_guid = ?)",
		"pet_spell_cooldown WHERE guid IN (SELECT id FROM character_pet WHERE owner_guid = ?)",
		"character_pet WHERE owner_guid = ?", "character_deleted_items WHERE player_guid = ?",
		"character_account_data WHERE guid = ?", "character_action WHERE guid = ?", "character_aura WHERE guid = ?",
		"character_battleground_data WHERE guid = ?", "character_forgotten_skills WHERE guid = ?",
		"character_homebind WHERE guid = ?", "character_honor_cp WHERE guid = ?", "character_instance WHERE guid = ?",
		"character_inventory WHERE guid = ?", "character_queststatus WHERE guid = ?", "character_reputation WHERE guid = ?",
		"character_skills WHERE guid = ?", "character_social WHERE guid = ?", "character_spell WHERE guid = ?",
		"character_spell_cooldown WHERE guid = ?", "character_stats WHERE guid = ?", "characters WHERE guid = ?",
	}
)

func deleteRows(ctx context.Context, tx *store.Tx, id uint32, list []string) error {
	for _, rows := range list {
		if _, err := tx.Exec(ctx, "DELETE FROM "+rows, id); err != nil {
			return err
		}
	}
	return nil
}

// expectOne turns a statement that matched no row into ErrNotFound.
func expectOne(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	if matched, err := result.RowsAffected(); err != nil || matched > 0 {
		return err
	}
	return ErrNotFound
}

// Delete removes one of an account's characters at its player's wish. The CharDelete settings say
// whether it is kept for staff to restore.
func (s *Service) Delete(ctx context.Context, owner account.ID, id uint32) error {
	settings := s.config.Settings.Current()
	return s.withdraw(ctx, id, func(tx *store.Tx) error {
		c, err := first(search(ctx, tx, Filter{ID: id, Account: owner}))
		if err != nil {
			return err
		}
		if !settings.KeepDeleted || c.Level < settings.KeepDeletedMinLevel {
			return s.erase(ctx, tx, id)
		}
		return expectOne(tx.Exec(ctx, `UPDATE characters SET deleted_name = ?, deleted_account = ?, deleted_time = ?,
			name = '', account = 0 WHERE guid = ?`, c.Name, owner, s.config.Clock.Now().Unix(), id))
	})
}

// Erase removes a character, living or deleted, for good. It fails with save.ErrPlaying if it is in the game.
func (s *Service) Erase(ctx context.Context, id uint32) error {
	return s.withdraw(ctx, id, func(tx *store.Tx) error { return s.erase(ctx, tx, id) })
}

// CheckErasable returns ErrLeadsGuild if that stands in the way of erasing all of an account's characters.
func (s *Service) CheckErasable(ctx context.Context, owner account.ID) error {
	led, err := store.Get[int](ctx, s.config.DB, `SELECT COUNT(*) FROM guild g JOIN characters c ON c.guid = g.leader_guid WHERE c.account = ?`, owner)
	if led > 0 {
		return ErrLeadsGuild
	}
	return err
}

func (s *Service) withdraw(ctx context.Context, id uint32, finish func(*store.Tx) error) error {
	owner, err := store.Get[account.ID](ctx, s.config.DB, `SELECT account FROM characters WHERE guid = ?`, id)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	} else if err != nil {
		return err
	}
	defer s.recount(owner)
	return s.Offline(ctx, id, func() error {
		return s.config.DB.Write(ctx, func(tx *store.Tx) error {
			led, err := store.Get[int](ctx, tx, `SELECT COUNT(*) FROM guild WHERE leader_guid = ?`, id)
			if led > 0 {
				return ErrLeadsGuild
			}
			if err == nil {
				err = deleteRows(ctx, tx, id, memberships)
			}
			if err != nil {
				return err
			}
			tx.AfterCommit(func() { event.Emit(s.config.Bus, Deleted{id}) })
			return finish(tx)
		})
	})
}

func (s *Service) erase(ctx context.Context, tx *store.Tx, id uint32) error {
	for _, settle := range s.beforeErase {
		if err := settle(ctx, tx, id); err != nil {
			return err
		}
	}
	return deleteRows(ctx, tx, id, traces)
}

// Restore brings a deleted character back, under a name and to an account.
func (s *Service) Restore(ctx context.Context, id uint32, name string, owner account.Standing) error {
	name = Normalize(name)
	if err := s.CheckName(name, owner.Level); err != nil {
		return err
	}
	defer s.recount(owner.ID)
	return s.config.DB.Write(ctx, func(tx *store.Tx) error {
		if err := claimName(ctx, tx, name); err != nil {
			return err
		}
		if _, err := s.checkRoom(ctx, tx, owner.ID); err != nil {
			return err
		}
		return expectOne(tx.Exec(ctx, `UPDATE characters SET name = ?, account = ?, deleted_name = NULL, deleted_account = NULL,
			deleted_time = NULL WHERE guid = ? AND deleted_time IS NOT NULL`, name, owner.ID, id))
	})
}

// PurgeExpired erases the deleted characters that have been kept for CharDelete.KeepDays.
func (s *Service) PurgeExpired(ctx context.Context) error {
	keep := s.config.Settings.Current().KeepDeletedFor
	if keep == 0 {
		return nil
	}
	expired, err := s.Search(ctx, Filter{Deleted: true, DeletedBefore: s.config.Clock.Now().Add(-keep)})
	for _, c := range expired {
		if err := s.Erase(ctx, c.ID); err != nil {
			return fmt.Errorf("erasing the deleted character %s: %w", c.Name, err)
		}
	}
	return err
}
