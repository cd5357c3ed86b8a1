package account

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// Account is all that staff may see of an account.
type Account struct {
	Standing
	// Rank is its highest level on this or any other realm. Passwords and bans hold on every realm, so
	// this is the level that protects it.
	Rank         Level     `json:"-"`
	Email        string    `json:"email"`
	Expansion    uint8     `json:"expansion"`
	Joined       time.Time `json:"joined,omitzero"`
	LastIP       string    `json:"last_ip"`
	LastLogin    time.Time `json:"last_login,omitzero"`
	FailedLogins uint32    `json:"failed_logins"`
	Online       bool      `json:"online"`
}

// Filter selects accounts. All of its conditions must hold; a zero field is none.
type Filter struct {
	ID           ID
	NameContains string
	NamePrefix   string
	EmailPrefix  string
	IPPrefix     string // of the last address
	IP           string // the whole last address
	Staff        bool   // above level 0 on this realm
	Online       bool   // in this realm's world
	Banned       bool
	After        ID  // for paging: only higher ids
	Limit        int // 0: all
}

// Search returns the accounts that match, by rising id.
func (a *Accounts) Search(ctx context.Context, f Filter) ([]Account, error) {
	where, args := []string{"a.id > ?"}, []any{f.After}
	when := func(given bool, condition string, values ...any) {
		if given {
			where, args = append(where, condition), append(args, values...)
		}
	}
	when(f.ID != 0, "a.id = ?", f.ID)
	when(f.NameContains != "", "a.username"+like, "%"+startsWith(f.NameContains))
	when(f.NamePrefix != "", "a.username"+like, startsWith(f.NamePrefix))
	when(f.EmailPrefix != "", "a.email"+like, startsWith(f.EmailPrefix))
	when(f.IPPrefix != "", "a.last_ip"+like, startsWith(f.IPPrefix))
	when(f.IP != "", "a.last_ip = ?", f.IP)
	when(f.Online, "a.online <> 0 AND a.current_realm = ?", a.realm)
	when(f.Staff, `a.id IN (SELECT x.id FROM account_access x WHERE x.gmlevel > 0 AND (x.RealmID = ? OR x.RealmID = -1
		AND NOT EXISTS (SELECT 1 FROM account_access y WHERE y.id = x.id AND y.RealmID = ?)))`, a.realm, a.realm)
	when(f.Banned, "a.id IN (SELECT id FROM account_banned WHERE active = 1 AND "+inForce+")", a.clock.Now().Unix())
	query := selectAccount + strings.Join(where, " AND ") + " ORDER BY a.id"
	if f.Limit > 0 {
		query, args = query+" LIMIT ?", append(args, f.Limit)
	}
	rows, err := store.Select[accountRow](ctx, a.db, query, append([]any{a.realm}, args...)...)
	found := make([]Account, len(rows))
	for i, row := range rows {
		found[i] = row.account(a.clock.Now())
	}
	return found, err
}

const selectAccount = "SELECT " + standingColumns + `, a.email, a.expansion, a.joindate, a.last_ip, a.last_login, a.failed_logins, a.online,
	(SELECT MAX(x.gmlevel) FROM account_access x WHERE x.id = a.id AND x.RealmID <> -1) AS top_level FROM account a WHERE `

type accountRow struct {
	Standing     standingRow
	TopLevel     Level     `db:"top_level"`
	Email        string    `db:"email"`
	Expansion    uint8     `db:"expansion"`
	Joined       time.Time `db:"joindate"`
	LastIP       string    `db:"last_ip"`
	LastLogin    time.Time `db:"last_login"`
	FailedLogins uint32    `db:"failed_logins"`
	Online       bool      `db:"online"`
}

func (r accountRow) name() Name { return r.Standing.name() }

func (r accountRow) account(now time.Time) Account {
	return Account{
		Standing: r.Standing.at(now), Rank: min(max(r.TopLevel, r.Standing.Level), Console), Email: r.Email, Expansion: r.Expansion,
		Joined: r.Joined, LastIP: r.LastIP, LastLogin: r.LastLogin, FailedLogins: r.FailedLogins, Online: r.Online,
	}
}

const like = " LIKE ? ESCAPE '!'"

// startsWith returns the pattern for like that takes prefix literally.
func startsWith(prefix string) string {
	return strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(prefix) + "%"
}

// Get returns the account with this id, or ErrNotFound.
func (a *Accounts) Get(ctx context.Context, id ID) (Account, error) {
	row, err := store.Get[accountRow](ctx, a.db, selectAccount+"a.id = ?", a.realm, id)
	if errors.Is(err, sql.ErrNoRows) {
		return Account{}, notFound(id)
	}
	return row.account(a.clock.Now()), err
}

// Find returns the account with this name, or ErrNotFound.
func (a *Accounts) Find(ctx context.Context, name Name) (Account, error) {
	row, err := byName[accountRow](ctx, a, selectAccount+"a.username = ?", name)
	if err != nil {
		return Account{}, err
	}
	return row.account(a.clock.Now()), nil
}

// Lookup is Find for what staff type: a name, or else an id. The name comes first, so that a player
// who registers as "1" can't have a web site reset the password of account 1.
func (a *Accounts) Lookup(ctx context.Context, nameOrID string) (Account, error) {
	found, err := a.Find(ctx, Name(nameOrID))
	if id, notNumber := strconv.ParseUint(nameOrID, 10, 32); notNumber == nil && errors.Is(err, ErrNotFound) {
		return a.Get(ctx, ID(id))
	}
	return found, err
}
