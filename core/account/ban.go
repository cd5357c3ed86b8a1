package account

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

// Forever is the term of a ban that does not end.
const Forever time.Duration = math.MaxInt64

// The widths of columns, in characters.
const (
	maxAuthor   = 50
	MaxReason   = 255 - len(prefixUnban) // of a ban, a note or a warning
	MaxIPReason = 50
)

// inForce, with the time as its one argument, is true of a ban that has not run out.
const inForce = "(unbandate = bandate OR unbandate > ?)"

// RecordKind says what an entry of an account's history is.
type RecordKind string

// The kinds of entry.
const (
	KindBan     RecordKind = "ban"
	KindUnban   RecordKind = "unban"
	KindNote    RecordKind = "note"
	KindWarning RecordKind = "warning"
)

// VMaNGOS keeps the other kinds as inactive bans of one second whose reasons start thus.
const (
	prefixUnban   = "UNBAN: "
	prefixNote    = "NOTE: "
	prefixWarning = "WARN: "
)

// Record is an entry of an account's history, or the ban of an address.
type Record struct {
	Kind   RecordKind `json:"kind"`
	From   time.Time  `json:"from"`
	Until  time.Time  `json:"until,omitzero"` // zero for a ban: for ever
	Active bool       `json:"active"`         // a ban that is neither lifted nor over
	By     string     `json:"by"`
	Reason string     `json:"reason"`
	// Level is the lowest that may read the reason.
	Level Level `json:"-"`
}

// CheckReason reports why a reason does not fit a column of limit characters.
func CheckReason(reason string, limit int) error { return checkText("The reason", reason, limit) }

// banEnd returns the second at which a ban that starts now ends.
func banEnd(now time.Time, term time.Duration) (int64, error) {
	if term == Forever {
		return math.MaxInt64, nil
	}
	if term < time.Second {
		return 0, refuse(ErrInvalid, "A ban lasts at least a second, not %s.", term)
	}
	return now.Add(term).Unix(), nil
}

// Ban bans an account for a term, or Forever. It returns the standing after that, in which a longer
// ban that was already in force still holds.
func (a *Accounts) Ban(ctx context.Context, who Ref, term time.Duration, reason string, by Actor) (Standing, error) {
	now := a.clock.Now()
	end, err := banEnd(now, term)
	if err != nil {
		return Standing{}, err
	}
	if err := CheckReason(reason, MaxReason); err != nil {
		return Standing{}, err
	}
	var after Standing
	err = a.change(ctx, who, func(tx *store.Tx) error {
		start, err := freeSecond(ctx, tx, who.ID, now)
		if err != nil {
			return err
		}
		stored := end
		if term == Forever {
			stored = start
		}
		if _, err := tx.Exec(ctx, insertRecord, who.ID, start, stored, clip(by.Name, maxAuthor), reason, 1, a.realmColumn()); err != nil {
			return err
		}
		after, err = a.standing(ctx, tx, who.ID)
		return err
	})
	if err != nil {
		return Standing{}, err
	}
	event.Emit(a.bus, Changed{Ref: who, What: BanChanged})
	event.Emit(a.bus, Banned{who, endTime(end), reason, by.Name})
	return after, nil
}

const insertRecord = "INSERT INTO account_banned (id, bandate, unbandate, bannedby, banreason, active, realm) VALUES (?, ?, ?, ?, ?, ?, ?)"

// realmColumn is the realm's id as far as the TINYINT columns that hold one can take it.
func (a *Accounts) realmColumn() uint32 { return min(a.realm, math.MaxInt8) }

// freeSecond returns the latest second, up to now, in which the account has no record. The table's
// key allows one a second; moving a start forward instead could make it meet the end, and mean for ever.
func freeSecond(ctx context.Context, tx *store.Tx, id ID, now time.Time) (int64, error) {
	taken, err := store.Select[int64](ctx, tx, "SELECT bandate FROM account_banned WHERE id = ? AND bandate <= ? ORDER BY bandate DESC", id, now.Unix())
	free := now.Unix()
	for _, second := range taken {
		if second == free {
			free--
		}
	}
	return free, err
}

// Unban lifts every ban of an account, and reports whether one was in force.
func (a *Accounts) Unban(ctx context.Context, who Ref, reason string, by Actor) (lifted bool, err error) {
	if err := CheckReason(reason, MaxReason); err != nil {
		return false, err
	}
	err = a.change(ctx, who, func(tx *store.Tx) error {
		err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM account_banned WHERE id = ? AND active = 1 AND "+inForce+")",
			who.ID, a.clock.Now().Unix()).Scan(&lifted)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, "UPDATE account_banned SET active = 0 WHERE id = ?", who.ID); err != nil || !lifted {
			return err
		}
		return a.remark(ctx, tx, who.ID, prefixUnban+reason, by)
	})
	if err != nil || !lifted {
		return false, err
	}
	event.Emit(a.bus, Changed{Ref: who, What: BanChanged})
	event.Emit(a.bus, Unbanned{who, reason, by.Name})
	return true, nil
}

// Note adds a remark for staff to an account's history.
func (a *Accounts) Note(ctx context.Context, who Ref, text string, by Actor) error {
	return a.addRemark(ctx, who, prefixNote, text, by)
}

// Warn adds a warning to an account's history. Showing it to the player is the caller's part.
func (a *Accounts) Warn(ctx context.Context, who Ref, text string, by Actor) error {
	return a.addRemark(ctx, who, prefixWarning, text, by)
}

func (a *Accounts) addRemark(ctx context.Context, who Ref, prefix, text string, by Actor) error {
	if err := CheckReason(text, MaxReason); err != nil {
		return err
	}
	return a.change(ctx, who, func(tx *store.Tx) error { return a.remark(ctx, tx, who.ID, prefix+text, by) })
}

func (a *Accounts) remark(ctx context.Context, tx *store.Tx, id ID, text string, by Actor) error {
	start, err := freeSecond(ctx, tx, id, a.clock.Now())
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, insertRecord, id, start, start+1, clip(by.Name, maxAuthor), text, 0, a.realmColumn())
	return err
}

// History returns an account's bans, unbans, notes and warnings, oldest first.
func (a *Accounts) History(ctx context.Context, id ID) ([]Record, error) {
	rows, err := store.Select[recordRow](ctx, a.db,
		"SELECT bandate, unbandate, active <> 1 AS lifted, bannedby, banreason, gmlevel FROM account_banned WHERE id = ? ORDER BY banid", id)
	history := make([]Record, len(rows))
	for i, row := range rows {
		history[i] = row.at(a.clock.Now())
	}
	return history, err
}

// LastWarning returns the newest warning, which the player is shown at login, or "".
func (a *Accounts) LastWarning(ctx context.Context, id ID) (string, error) {
	history, err := a.History(ctx, id)
	for _, record := range slices.Backward(history) {
		if record.Kind == KindWarning {
			return record.Reason, err
		}
	}
	return "", err
}

// recordRow is a row of account_banned or ip_banned.
type recordRow struct {
	IP     string `db:"ip,optional"`
	Start  int64  `db:"bandate"`
	End    int64  `db:"unbandate"`
	By     string `db:"bannedby"`
	Reason string `db:"banreason"`
	Lifted bool   `db:"lifted,optional"`
	Level  Level  `db:"gmlevel,optional"`
}

func (row recordRow) at(now time.Time) Record {
	r := Record{Kind: KindBan, From: endTime(row.Start), By: row.By, Reason: row.Reason, Level: row.Level}
	if row.End != row.Start {
		r.Until = endTime(row.End)
	}
	if row.Lifted {
		r.classify()
	} else {
		r.Active = row.End == row.Start || row.End > now.Unix()
	}
	return r
}

// classify tells an inactive ban from the remarks that are stored as such.
func (r *Record) classify() {
	for prefix, kind := range map[string]RecordKind{prefixUnban: KindUnban, prefixNote: KindNote, prefixWarning: KindWarning} {
		if text, ok := strings.CutPrefix(r.Reason, prefix); ok && r.Until.Sub(r.From) == time.Second {
			r.Kind, r.Reason, r.Until = kind, text, time.Time{}
			return
		}
	}
}
