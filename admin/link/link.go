// Package link owns the links between accounts and ids elsewhere, such as Discord's, and the one-time
// codes by which a player proves to hold both. An outside id has at most one account; an account may
// have many outside ids.
//
// Any goroutine but a map's may call Links.
package link

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

const (
	// CodeLife is how long a code works.
	CodeLife = 10 * time.Minute
	// codeAlphabet has no 0, O, 1 or I, which are misread. Its length divides 256.
	codeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	codeLength   = 8
)

// OutsideID is how another service knows a person. Its case matters.
type OutsideID string

var outsideIDPattern = regexp.MustCompile(`^[\w.:@#+=/-]{1,128}$`)

// UnmarshalText allows only what shows as it is, in the game and everywhere else.
func (o *OutsideID) UnmarshalText(text []byte) error {
	if *o = OutsideID(text); !outsideIDPattern.Match(text) {
		return errors.New("it must be 1 to 128 letters, digits and any of _.:@#+=/-, such as discord:80351110224678912")
	}
	return nil
}

// Link is an outside id with its account.
type Link struct {
	OutsideID OutsideID    `json:"outside_id"`
	AccountID account.ID   `json:"account_id"`
	Account   account.Name `json:"account"`
	Since     time.Time    `json:"since"`
}

// Linked is the notice of a new link.
type Linked struct{ Link }

// Unlinked is the notice of a removed link.
type Unlinked struct{ Link }

// NoticeType implements event.Notice.
func (Linked) NoticeType() string { return "account.linked" }

// NoticeType implements event.Notice.
func (Unlinked) NoticeType() string { return "account.unlinked" }

// Links is the links of all the realms that share a realmd database.
type Links struct {
	db    *store.DB
	clock clock.Clock
	bus   *event.Bus
}

// New returns the links in a realmd database. An account's links go when it does.
func New(db *store.DB, c clock.Clock, bus *event.Bus) *Links {
	event.On(bus, func(gone account.Deleted) {
		// A row that is left behind counts for nothing, since it matches no account.
		_ = db.Enqueue(func(ctx context.Context, tx *store.Tx) error {
			_, err := tx.Exec(ctx, "DELETE FROM account_link WHERE account_id = ?", gone.ID)
			return err
		}, nil)
	})
	return &Links{db, c, bus}
}

// Code is what a player types to finish a link.
type Code struct {
	OutsideID OutsideID `json:"outside_id"`
	Code      string    `json:"code"`
	Expires   time.Time `json:"expires"`
}

// NewCode returns a code for an outside id, and voids any that it had.
func (l *Links) NewCode(ctx context.Context, id OutsideID) (Code, error) {
	text := make([]byte, codeLength)
	rand.Read(text)
	for i, b := range text {
		text[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	now := l.clock.Now()
	code := Code{id, string(text), now.Add(CodeLife).UTC().Truncate(time.Second)}
	return code, l.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, "DELETE FROM account_link_code WHERE expires <= ? OR outside_id = ?", now.Unix(), id); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "INSERT INTO account_link_code (outside_id, digest, expires) VALUES (?, ?, ?)", id, digest(code.Code), code.Expires.Unix())
		return err
	})
}

func digest(code string) string {
	sum := sha256.Sum256([]byte(strings.ToUpper(code)))
	return hex.EncodeToString(sum[:])
}

// Redeem uses a code up, and links its outside id to an account in the place of any that it had.
func (l *Links) Redeem(ctx context.Context, code string, who account.Ref) (Link, error) {
	made := Link{AccountID: who.ID, Account: who.Name, Since: l.clock.Now().UTC().Truncate(time.Second)}
	err := l.db.Write(ctx, func(tx *store.Tx) (err error) {
		made.OutsideID, err = store.Get[OutsideID](ctx, tx, "SELECT outside_id FROM account_link_code WHERE digest = ? AND expires > ?", digest(code), made.Since.Unix())
		if err != nil {
			return err
		}
		used, err := tx.Exec(ctx, "DELETE FROM account_link_code WHERE digest = ?", digest(code))
		if err != nil {
			return err
		}
		if count, _ := used.RowsAffected(); count == 0 { // another realm was quicker
			return sql.ErrNoRows
		}
		_, err = tx.Exec(ctx, "REPLACE INTO account_link (outside_id, account_id, account, linked) VALUES (?, ?, ?, ?)", made.OutsideID, who.ID, who.Name, made.Since.Unix())
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return Link{}, command.Fail(command.NotFound, "That code is wrong, used or older than %.0f minutes; ask for a new one.", CodeLife.Minutes())
	}
	if err == nil {
		event.Emit(l.bus, Linked{made})
	}
	return made, err
}

// Get returns an outside id's link.
func (l *Links) Get(ctx context.Context, id OutsideID) (Link, error) {
	found, err := l.query(ctx, "l.outside_id = ?", id)
	if err != nil {
		return Link{}, err
	}
	if len(found) == 0 {
		return Link{}, command.Fail(command.NotFound, "No account is linked to %s.", id)
	}
	return found[0], nil
}

// List returns the links of one account, or of all for 0, whose outside ids sort after the given one.
func (l *Links) List(ctx context.Context, of account.ID, after OutsideID, limit int) ([]Link, error) {
	const page = "l.outside_id > ? ORDER BY l.outside_id LIMIT ?"
	if of == 0 {
		return l.query(ctx, page, after, limit)
	}
	return l.query(ctx, "l.account_id = ? AND "+page, of, after, limit)
}

// row is a row of account_link.
type row struct {
	OutsideID OutsideID    `db:"outside_id"`
	AccountID account.ID   `db:"account_id"`
	Account   account.Name `db:"account"`
	Linked    int64        `db:"linked"`
}

// selectLinks reads the links whose account still has that id and that name. It compares the names'
// bytes, since an adopted `account` table may have a collation that does not mix with ours.
const selectLinks = `SELECT l.* FROM account_link l
	JOIN account a ON a.id = l.account_id AND HEX(UPPER(a.username)) = HEX(UPPER(l.account)) WHERE `

func (l *Links) query(ctx context.Context, where string, args ...any) ([]Link, error) {
	rows, err := store.Select[row](ctx, l.db, selectLinks+where, args...)
	links := make([]Link, len(rows))
	for i, r := range rows {
		links[i] = Link{r.OutsideID, r.AccountID, r.Account, time.Unix(r.Linked, 0).UTC()}
	}
	return links, err
}

// Remove removes a link, unless its outside id has passed to another account since it was read.
func (l *Links) Remove(ctx context.Context, link Link) error {
	_, err := l.db.Exec(ctx, "DELETE FROM account_link WHERE outside_id = ? AND account_id = ?", link.OutsideID, link.AccountID)
	if err == nil {
		event.Emit(l.bus, Unlinked{link})
	}
	return err
}
