package account

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"net/netip"
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

// maxBannedIP is the width of ip_banned.ip.
const maxBannedIP = 32

// IPBan is the ban of an address.
type IPBan struct {
	IP string `json:"ip"`
	Record
}

const selectIPBan = "SELECT ip, bandate, unbandate, bannedby, banreason FROM ip_banned WHERE " + inForce

func ipText(address netip.Addr) string { return address.Unmap().WithZone("").String() }

func readIPBan(ctx context.Context, q store.Querier, ip string, now time.Time) (ban IPBan, banned bool, err error) {
	row, err := store.Get[recordRow](ctx, q, selectIPBan+" AND ip = ?", now.Unix(), ip)
	if errors.Is(err, sql.ErrNoRows) {
		return IPBan{}, false, nil
	}
	return IPBan{ip, row.at(now)}, err == nil, err
}

// IPBan returns the ban that is in force for an address, if there is one.
func (a *Accounts) IPBan(ctx context.Context, address netip.Addr) (ban IPBan, banned bool, err error) {
	return readIPBan(ctx, a.db, ipText(address), a.clock.Now())
}

// IPBans returns the bans in force whose addresses start with prefix, in the order of their text.
// For paging, only those that sort after the given one are returned.
func (a *Accounts) IPBans(ctx context.Context, prefix, after string, limit int) ([]IPBan, error) {
	now := a.clock.Now()
	rows, err := store.Select[recordRow](ctx, a.db, selectIPBan+" AND ip"+like+" AND ip > ? ORDER BY ip LIMIT ?", now.Unix(), startsWith(prefix), after, limit)
	bans := make([]IPBan, len(rows))
	for i, row := range rows {
		bans[i] = IPBan{row.IP, row.at(now)}
	}
	return bans, err
}

// BanIP bans an address from the game for a term, or Forever. An address has one ban at a time: it
// returns the longer of the new one and the one in force, and keeps that.
func (a *Accounts) BanIP(ctx context.Context, address netip.Addr, term time.Duration, reason string, by Actor) (IPBan, error) {
	now, ip := a.clock.Now(), ipText(address)
	end, err := banEnd(now, term)
	if err := errors.Join(err, CheckReason(reason, MaxIPReason), checkText("The address", ip, maxBannedIP)); err != nil {
		return IPBan{}, err
	}
	if term == Forever {
		end = now.Unix()
	} else if end > math.MaxInt32 {
		return IPBan{}, refuse(ErrInvalid, "The table ip_banned holds no time after January 2038; give a shorter term, or -1 for ever.")
	}
	var ban IPBan
	err = a.db.Write(ctx, func(tx *store.Tx) error {
		ban = IPBan{ip, recordRow{Start: now.Unix(), End: end, By: clip(by.Name, maxAuthor), Reason: reason}.at(now)}
		old, banned, err := readIPBan(ctx, tx, ip, now)
		if err != nil {
			return err
		}
		if banned && term != Forever && (old.Until.IsZero() || old.Until.After(ban.Until)) {
			ban = old
			return nil
		}
		_, err = tx.Exec(ctx, "REPLACE INTO ip_banned (ip, bandate, unbandate, bannedby, banreason) VALUES (?, ?, ?, ?, ?)",
			ip, now.Unix(), end, ban.By, reason)
		return err
	})
	if err != nil {
		return IPBan{}, err
	}
	event.Emit(a.bus, AddressBanned{address.Unmap()})
	return ban, nil
}

// UnbanIP lifts the ban of an address, and reports whether one was in force.
func (a *Accounts) UnbanIP(ctx context.Context, address netip.Addr) (lifted bool, err error) {
	err = a.db.Write(ctx, func(tx *store.Tx) error {
		result, err := tx.Exec(ctx, "DELETE FROM ip_banned WHERE ip = ? AND "+inForce, ipText(address), a.clock.Now().Unix())
		if err != nil {
			return err
		}
		removed, err := result.RowsAffected()
		lifted = removed > 0
		return err
	})
	return lifted, err
}
