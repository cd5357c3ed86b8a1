package auth

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
)

// Realm is a row of realmlist.
type Realm struct {
	ID              uint32           `db:"id"`
	Name            string           `db:"name"`
	Address         string           `db:"address"`
	LocalAddress    string           `db:"localAddress"` // for clients in its subnet
	LocalSubnetMask string           `db:"localSubnetMask"`
	Port            uint16           `db:"port"`
	Type            uint8            `db:"icon"`
	Flags           logon.RealmFlags `db:"realmflags"`
	Category        uint8            `db:"timezone"`
	MinLevel        account.Level    `db:"allowedSecurityLevel"`
	Population      float32          `db:"population"`
	Builds          string           `db:"realmbuilds"` // separated by blanks
}

const realmColumns = "id, name, address, localAddress, localSubnetMask, port, icon, realmflags, timezone, " +
	"allowedSecurityLevel, population, realmbuilds"

// Online reports whether the realm's world daemon has registered, and has neither signed off nor died.
func (r Realm) Online() bool { return r.Flags&logon.RealmOffline == 0 }

// Admits reports whether the realm lists a client build.
func (r Realm) Admits(build uint16) bool {
	return slices.Contains(strings.FieldsFunc(r.Builds, func(c rune) bool { return !unicode.IsDigit(c) }), strconv.Itoa(int(build)))
}

// Realms is the table realmlist, which logon services read and each world daemon keeps its row in.
// A realm records its character counts through account.Accounts.SetCharacterCount.
type Realms struct{ db *store.DB }

// NewRealms returns the realms of a realmd database. It fails if a table lacks a needed column.
func NewRealms(ctx context.Context, db *store.DB) (*Realms, error) {
	if err := db.Require(ctx, "realmlist", strings.Split(realmColumns, ", ")...); err != nil {
		return nil, err
	}
	if err := db.Require(ctx, "realmcharacters", "realmid", "acctid", "numchars"); err != nil {
		return nil, err
	}
	return &Realms{db}, nil
}

// List returns every realm, by name.
func (r *Realms) List(ctx context.Context) ([]Realm, error) {
	listings, err := r.listFor(ctx, 0)
	realms := make([]Realm, len(listings))
	for i, l := range listings {
		realms[i] = l.Realm
	}
	return realms, err
}

// listing is a realm with the number of one account's characters there.
type listing struct {
	Realm
	Characters uint8 `db:"numchars"`
	Dead       bool  `db:"dead"`
}

func (r *Realms) listFor(ctx context.Context, id account.ID) ([]listing, error) {
	listings, err := store.Select[listing](ctx, r.db, "SELECT "+realmColumns+`, numchars,
		EXISTS (SELECT 1 FROM realm_lease WHERE realm_id = id AND `+r.lapsed()+`) AS dead
		FROM realmlist LEFT JOIN realmcharacters ON realmid = id AND acctid = ? ORDER BY name`, id)
	for i := range listings {
		if l := &listings[i]; l.Dead {
			l.Flags, l.Population = l.Flags|logon.RealmOffline, 0
		}
	}
	return listings, err
}

// Registration is what a world daemon says of its realm.
type Registration struct {
	ID   uint32
	Name string // for a new row; the default is "Castellan"
	Port uint16 // for a new row
	// KeepPort writes Port to an existing row too. Without it the row may name another, such as a forwarded one.
	KeepPort bool
	GameType uint8 // the setting
	Category uint8 // the client's tab for the realm; zero leaves it, or takes the first for a new row
}

// The game types that matter here. The client does not know free-for-all, so it is listed as PvP.
const (
	gameTypePvP        = 1
	gameTypeFreeForAll = 16
)

// Register marks a realm online for Builds, with no players, and returns its row. It makes the row
// if there is none, with the address 127.0.0.1. Of an existing row it leaves the name and addresses.
func (r *Realms) Register(ctx context.Context, reg Registration) (realm Realm, err error) {
	const selectRealm = "SELECT " + realmColumns + " FROM realmlist WHERE id = ?"
	if reg.GameType == gameTypeFreeForAll {
		reg.GameType = gameTypePvP
	}
	builds := strings.Trim(fmt.Sprint(Builds()), "[]")
	err = r.db.Write(ctx, func(tx *store.Tx) error {
		if err := insertIfMissing(ctx, tx, reg); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `UPDATE realmlist SET realmflags = realmflags & ?, realmbuilds = ?, population = 0, icon = ?,
			timezone = COALESCE(NULLIF(?, 0), timezone), port = CASE WHEN ? THEN ? ELSE port END WHERE id = ?`,
			uint8(^logon.RealmOffline), builds, reg.GameType, reg.Category, reg.KeepPort, reg.Port, reg.ID); err != nil {
			return err
		}
		realm, err = store.Get[Realm](ctx, tx, selectRealm, reg.ID)
		return err
	})
	if err != nil {
		return Realm{}, fmt.Errorf("registering realm %d in realmlist: %w", reg.ID, err)
	}
	return realm, nil
}

// insertIfMissing adds the realm's row. Names are unique, so one that is taken gets the id appended.
func insertIfMissing(ctx context.Context, tx *store.Tx, reg Registration) error {
	const firstCategory = 1
	name := cmp.Or(reg.Name, "Castellan")
	var exists, nameTaken bool
	if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM realmlist WHERE id = ?), EXISTS (SELECT 1 FROM realmlist WHERE name = ?)",
		reg.ID, name).Scan(&exists, &nameTaken); err != nil || exists {
		return err
	}
	if nameTaken {
		name = fmt.Sprint(name, " ", reg.ID)
	}
	_, err := tx.Exec(ctx, "INSERT INTO realmlist (id, name, port, timezone) VALUES (?, ?, ?, ?)", reg.ID, name, reg.Port, firstCategory)
	return err
}

// SetOffline marks a realm offline, with no players, and ends any lease on it.
func (r *Realms) SetOffline(ctx context.Context, id uint32) error {
	return r.db.Write(ctx, func(tx *store.Tx) error { return signOff(ctx, tx, id) })
}

// SetPopulation records how full a realm is, on VMaNGOS's scale: 2 at its player limit, and always 0 without one.
func (r *Realms) SetPopulation(ctx context.Context, id uint32, players, limit int) error {
	return r.db.Write(ctx, func(tx *store.Tx) error { return setPopulation(ctx, tx, id, players, limit) })
}

// PostPopulation is SetPopulation for a caller that can't wait.
func (r *Realms) PostPopulation(id uint32, players, limit int) error {
	return r.db.Enqueue(func(ctx context.Context, tx *store.Tx) error { return setPopulation(ctx, tx, id, players, limit) }, nil)
}

func setPopulation(ctx context.Context, tx *store.Tx, id uint32, players, limit int) error {
	const full = 2
	var population float64
	if limit > 0 {
		population = min(full*float64(players)/float64(limit), full) // some larger values mean other things
	}
	_, err := tx.Exec(ctx, "UPDATE realmlist SET population = ? WHERE id = ?", population, id)
	return err
}
