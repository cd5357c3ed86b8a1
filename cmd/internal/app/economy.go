package app

import (
	"context"
	"errors"
	"time"

	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/trade"
	"github.com/castellan-server/castellan/core/social/auction"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// expiryInterval is how long a letter or an auction may wait, out of sight, once its time is up.
const expiryInterval = time.Minute

// startEconomy sets up the ways in which goods pass between owners, and catches up on what expired
// while the server was down.
func (a *App) startEconomy(ctx context.Context) (err error) {
	log, db := a.logs.part("economy"), a.Databases[store.Characters]
	a.Ledger = &ledger.Ledger{DB: a.Databases[store.Logs], Settings: a.Settings, Log: log}
	a.Trade = &trade.Service{Keeper: a.Characters.Keeper, Ledger: a.Ledger}
	trade.Listen(a.Bus)
	if a.Mail, err = mail.New(ctx, mail.Config{
		DB: db, World: a.World, Characters: a.Characters, Ledger: a.Ledger, Settings: a.Settings, Clock: a.Clock,
	}); err != nil {
		return err
	}
	if a.Auctions, err = auction.New(ctx, auction.Config{
		DB: db, World: a.World, Characters: a.Characters, Mail: a.Mail, Ledger: a.Ledger, Settings: a.Settings, Clock: a.Clock, Log: log,
	}); err != nil {
		return err
	}
	// In this order, since ending an auction sends mail.
	a.Characters.BeforeErase(a.Auctions.Settle)
	a.Characters.BeforeErase(a.Mail.Settle)
	a.every(expiryInterval, "end auctions", a.Auctions.Expire)
	a.every(expiryInterval, "clear expired mail", a.Mail.Expire)
	return errors.Join(a.Auctions.Expire(ctx), a.Mail.Expire(ctx))
}

// postLetter lets the characters' saves, which are set up before the post is, send what rules have written.
func (a *App) postLetter(ctx context.Context, tx *store.Tx, to uint32, l world.Letter) error {
	return a.Mail.Post(ctx, tx, mail.FromRule(to, l))
}
