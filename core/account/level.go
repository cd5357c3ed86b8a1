package account

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

// Level is how much an account may do.
type Level uint8

// The levels.
const (
	Player Level = iota
	Moderator
	TicketMaster
	GameMaster
	BasicAdmin
	Developer
	Administrator
	Console
)

// everyRealm is the account_access.RealmID of a level that holds wherever no realm has a row of its own.
const everyRealm = -1

// Name returns the level's title, such as "Game Master".
func (l Level) Name() string {
	return [...]string{"Player", "Moderator", "Ticket Master", "Game Master", "Basic Admin", "Developer", "Administrator", "Console"}[min(l, Console)]
}

// String returns the number and the title, such as "3 (Game Master)".
func (l Level) String() string { return fmt.Sprintf("%d (%s)", uint8(l), l.Name()) }

// SetLevel sets the level on this realm, and account.gmlevel, which web sites read.
func (a *Accounts) SetLevel(ctx context.Context, who Ref, level Level) error {
	if level > Administrator {
		return refuse(ErrInvalid, "An account's level is 0 to %d, not %d.", Administrator, level)
	}
	if err := a.change(ctx, who, func(tx *store.Tx) error { return a.writeLevel(ctx, tx, who.ID, level) }); err != nil {
		return err
	}
	event.Emit(a.bus, Changed{Ref: who, What: LevelChanged})
	return nil
}

func (a *Accounts) writeLevel(ctx context.Context, tx *store.Tx, id ID, level Level) error {
	var general Level
	err := tx.QueryRow(ctx, "SELECT COALESCE(MAX(gmlevel), 0) FROM account_access WHERE id = ? AND RealmID = ?", id, everyRealm).Scan(&general)
	if err != nil {
		return err
	}
	// A needless row for this realm would hide what a web site later writes for every realm.
	if level == general {
		_, err = tx.Exec(ctx, "DELETE FROM account_access WHERE id = ? AND RealmID = ?", id, a.realm)
	} else {
		_, err = tx.Exec(ctx, "REPLACE INTO account_access (id, gmlevel, RealmID) VALUES (?, ?, ?)", id, level, a.realm)
	}
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "UPDATE account SET gmlevel = ? WHERE id = ?", level, id)
	return err
}

// Levels is an account's level on each realm.
type Levels map[int32]Level

// On returns the level on one realm: that of the realm's own row, or else that for every realm.
func (l Levels) On(realm uint32) Level {
	if level, ok := l[int32(realm)]; ok {
		return level
	}
	return l[everyRealm]
}

// Levels returns an account's level on every realm, for the realm list.
func (a *Accounts) Levels(ctx context.Context, id ID) (Levels, error) {
	rows, err := store.Select[struct {
		Realm int32 `db:"RealmID"`
		Level Level `db:"gmlevel"`
	}](ctx, a.db, "SELECT RealmID, gmlevel FROM account_access WHERE id = ?", id)
	levels := make(Levels, len(rows))
	for _, row := range rows {
		levels[row.Realm] = min(row.Level, Console)
	}
	return levels, err
}
