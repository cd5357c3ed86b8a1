// Package account owns the accounts in the realmd database: names and passwords, levels, per-account
// command permissions, bans, second factors, and the throttle on wrong passwords.
//
// Web sites write to the same tables, so nothing is cached: each check is one indexed query. Any
// goroutine may call an Accounts, except a map's, since every method waits for the database.
package account

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/store"
)

// The kinds of refusal. Each error that is the caller's doing wraps one of them.
var (
	ErrNotFound = errors.New("no such account")
	ErrExists   = errors.New("the name is taken")
	ErrInvalid  = errors.New("invalid value")
)

// refusal is an error with a full sentence of its own.
type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.kind }

func refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

// Config is what an Accounts needs.
type Config struct {
	DB      *store.DB // the realmd database
	RealmID uint32    // the realm whose levels are read and written
	Clock   clock.Clock
	Bus     *event.Bus
	Log     logrus.FieldLogger
	// Throttle limits wrong passwords given to Authenticate. Nil: one with DefaultLimits.
	Throttle *Throttle
}

// Accounts is the accounts of a realmd database, as one realm sees them.
type Accounts struct {
	db       *store.DB
	realm    uint32
	clock    clock.Clock
	bus      *event.Bus
	log      logrus.FieldLogger
	throttle *Throttle
	decoy    srp.Credentials // checked in place of a missing account's, to take the same time

	logons    sharedReads[Name, Logon]
	standings sharedReads[ID, Standing]
}

// New returns the service. It fails if a table lacks a column that the service needs.
func New(ctx context.Context, c Config) (*Accounts, error) {
	for table, columns := range map[string][]string{
		"account": {"id", "username", "gmlevel", "sessionkey", "v", "s", "email", "email_verif", "joindate", "last_ip", "failed_logins",
			"locked", "last_login", "online", "expansion", "mutetime", "locale", "os", "platform", "current_realm", "security"},
		"account_access":           {"id", "gmlevel", "RealmID"},
		"account_banned":           {"banid", "id", "bandate", "unbandate", "bannedby", "banreason", "active", "realm", "gmlevel"},
		"ip_banned":                {"ip", "bandate", "unbandate", "bannedby", "banreason"},
		"rbac_permissions":         {"id", "name"},
		"rbac_account_permissions": {"account_id", "permission_id", "granted"},
		"rbac_command_permissions": {"command", "permission_id"},
		"realmcharacters":          {"realmid", "acctid", "numchars"},
	} {
		if err := c.DB.Require(ctx, table, columns...); err != nil {
			return nil, err
		}
	}
	if c.Throttle == nil {
		c.Throttle = NewThrottle(c.Clock, DefaultLimits())
	}
	return &Accounts{db: c.DB, realm: c.RealmID, clock: c.Clock, bus: c.Bus, log: c.Log, throttle: c.Throttle, decoy: srp.NewCredentials("", "")}, nil
}

// Actor is who makes a change.
type Actor struct {
	ID   ID     // 0 for the console
	Name string // as ban lists show it
}

// Draft is an account that is yet to be made.
type Draft struct {
	Name      Name
	Password  string
	Email     string
	Expansion uint8
}

// Check reports what Create would refuse without looking at the database.
func (d Draft) Check() error {
	return errors.Join(d.Name.checkNew(), CheckPassword(d.Password), checkText("The e-mail address", d.Email, maxEmail))
}

// Create stores a new account at level 0. A name that is taken, in any case, is ErrExists.
func (a *Accounts) Create(ctx context.Context, d Draft) (Ref, error) { return a.create(ctx, d, Player) }

func (a *Accounts) create(ctx context.Context, d Draft, level Level) (Ref, error) {
	if err := d.Check(); err != nil {
		return Ref{}, err
	}
	made := Ref{Name: d.Name.Upper()}
	s, v := srp.NewCredentials(string(made.Name), d.Password).Hex()
	err := a.db.Write(ctx, func(tx *store.Tx) error {
		result, err := tx.Exec(ctx, "INSERT INTO account (username, s, v, email, expansion, gmlevel, joindate) VALUES (?, ?, ?, NULLIF(?, ''), ?, ?, ?)",
			string(made.Name), s, v, d.Email, d.Expansion, level, a.clock.Now().Truncate(time.Second))
		if err != nil {
			return err
		}
		id, err := result.LastInsertId()
		if err != nil {
			return err
		}
		made.ID = ID(id)
		// VMaNGOS leaves a deleted account's rights behind, and a database may hand out its id again.
		if err := forget(ctx, tx, made.ID); err != nil || level == Player {
			return err
		}
		_, err = tx.Exec(ctx, "INSERT INTO account_access (id, gmlevel, RealmID) VALUES (?, ?, ?)", made.ID, level, everyRealm)
		return err
	})
	if store.IsDuplicate(err) {
		return Ref{}, NameTaken(made.Name)
	}
	if err != nil {
		return Ref{}, fmt.Errorf("creating account %s: %w", made.Name, err)
	}
	event.Emit(a.bus, Created{made})
	return made, nil
}

// NameTaken is the error of Create for a name that is in use. Web sites match its first words.
func NameTaken(name Name) error {
	return refuse(ErrExists, "Account with this name already exist! Choose another name than %s.", name.Upper())
}

// Delete removes an account with its levels, permissions and bans. Its characters live in another
// database, and are the caller's to remove first.
func (a *Accounts) Delete(ctx context.Context, who Ref) error {
	err := a.change(ctx, who, func(tx *store.Tx) error {
		if err := forget(ctx, tx, who.ID); err != nil {
			return err
		}
		return execEach(ctx, tx, who.ID,
			"DELETE FROM realmcharacters WHERE acctid = ?",
			"DELETE FROM account WHERE id = ?")
	})
	if err != nil {
		return err
	}
	event.Emit(a.bus, Changed{Ref: who, What: WasDeleted})
	event.Emit(a.bus, Deleted{who})
	return nil
}

// forget removes all that decides what the account with this id may do.
func forget(ctx context.Context, tx *store.Tx, id ID) error {
	return execEach(ctx, tx, id,
		"DELETE FROM account_access WHERE id = ?",
		"DELETE FROM account_banned WHERE id = ?",
		"DELETE FROM account_totp WHERE id = ?",
		"DELETE FROM rbac_account_permissions WHERE account_id = ?")
}

func execEach(ctx context.Context, tx *store.Tx, id ID, statements ...string) error {
	for _, statement := range statements {
		if _, err := tx.Exec(ctx, statement, id); err != nil {
			return err
		}
	}
	return nil
}

// change commits write, unless the account is gone.
func (a *Accounts) change(ctx context.Context, who Ref, write func(*store.Tx) error) error {
	return a.db.Write(ctx, func(tx *store.Tx) error {
		var found int
		if err := tx.QueryRow(ctx, "SELECT COUNT(*) FROM account WHERE id = ?", who.ID).Scan(&found); err != nil {
			return err
		}
		if found == 0 {
			return notFound(who.Name)
		}
		return write(tx)
	})
}

// set commits assignments to the columns of one account.
func (a *Accounts) set(ctx context.Context, who Ref, assignments string, values ...any) error {
	return a.change(ctx, who, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE account SET "+assignments+" WHERE id = ?", append(values, who.ID)...)
		return err
	})
}

func notFound(name any) error { return refuse(ErrNotFound, "Account %v does not exist.", name) }

// SetPassword replaces the password, and voids the session key that the old one gave.
func (a *Accounts) SetPassword(ctx context.Context, who Ref, password string, by Actor) error {
	if err := CheckPassword(password); err != nil {
		return err
	}
	s, v := srp.NewCredentials(string(who.Name), password).Hex()
	if err := a.set(ctx, who, "s = ?, v = ?, sessionkey = NULL, failed_logins = 0", s, v); err != nil {
		return err
	}
	event.Emit(a.bus, Changed{Ref: who, What: PasswordChanged, Own: by.ID == who.ID})
	return nil
}

// SetEmail replaces the e-mail address.
func (a *Accounts) SetEmail(ctx context.Context, who Ref, email string) error {
	if err := checkText("The e-mail address", email, maxEmail); err != nil {
		return err
	}
	return a.set(ctx, who, "email = ?", email)
}

// SetExpansion records the newest expansion that the account may play.
func (a *Accounts) SetExpansion(ctx context.Context, who Ref, expansion uint8) error {
	return a.set(ctx, who, "expansion = ?", expansion)
}

// Mute keeps the account from chatting until the given time. The zero time lifts a mute.
func (a *Accounts) Mute(ctx context.Context, who Ref, until time.Time) error {
	if err := a.set(ctx, who, "mutetime = ?", max(until.Unix(), 0)); err != nil {
		return err
	}
	event.Emit(a.bus, Changed{Ref: who, What: MuteChanged})
	return nil
}
