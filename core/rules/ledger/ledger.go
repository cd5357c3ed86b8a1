// Package ledger records in the logs database what has passed between owners, in VMaNGOS's tables
// and formats. It is told after the commit, so it never shows what did not happen; a crash can cost
// its newest rows.
//
// Any goroutine may use a Ledger, maps too: it never waits.
package ledger

import (
	"context"
	"fmt"
	"strings"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Ledger writes the record.
type Ledger struct {
	DB       *store.DB // the logs database
	Settings *conf.Settings
	Log      logrus.FieldLogger
}

// Deal is a value of logs_transactions.type.
type Deal string

// The deals.
const (
	Traded    Deal = "Trade"
	Mailed    Deal = "Mail"
	PaidCOD   Deal = "MailCOD"
	Listed    Deal = "PlaceAuction"
	WonByBid  Deal = "Bid"
	BoughtOut Deal = "Buyout"
)

// Party is one side of a deal, with what it gave.
type Party struct {
	ID    uint32
	Money uint32
	Items []world.Item
}

func (p Party) items() string {
	stacks := make([]string, len(p.Items))
	for i, it := range p.Items {
		stacks[i] = fmt.Sprintf("%d:%d:%d", it.Template.ID, it.Count, it.ID)
	}
	return strings.Join(stacks, ";")
}

// Exchange records a deal. The first party is the sender or seller.
func (l *Ledger) Exchange(deal Deal, first, second Party) {
	if l.Settings.Current().LogExchanges {
		l.insert("logs_transactions (type, guid1, money1, items1, guid2, money2, items2)",
			string(deal), first.ID, first.Money, first.items(), second.ID, second.Money, second.items())
	}
}

// Reason is a value of logs_trade.type.
type Reason string

// The reasons for a payment.
const (
	ForTrade  Reason = "Trade"
	ForMail   Reason = "Mail"
	ForBid    Reason = "AuctionBid"
	ForBuyout Reason = "AuctionBuyout"
	byCommand Reason = "GM"
)

// Payment records money that changed hands, and the entry of the item that it was for, if any.
func (l *Ledger) Payment(reason Reason, from, to packet.GUID, copper, entry uint32) {
	if l.Settings.Current().LogPayments && (copper > l.Settings.Current().LogMoneyAbove || reason == byCommand) {
		l.insert("logs_trade (type, sender, senderType, senderEntry, receiver, amount, data)",
			string(reason), from.Low(), uint16(from.High()), from.Entry(), to.Low(), min(copper, world.MaxMoney), entry)
	}
}

// Stack is an amount of one kind of item. It is negative for what was taken away.
type Stack struct {
	Entry uint32
	Count int64
}

// Grant is what a command gave a character or, where an amount is negative, took from it.
type Grant struct {
	Command     string     // its path
	Account     account.ID // of the caller; zero at the console
	By          string     // the caller's name
	ByCharacter uint32     // in chat
	To          uint32     // zero if there were many
	ToName      string
	Money       int64
	Items       []Stack
}

// Granted records a Grant: a row of logs_player for its money and for each of its stacks, and the
// money as a payment too.
func (l *Ledger) Granted(g Grant) {
	note := func(what string) {
		const longestName = 20
		if l.Settings.Current().LogGrants {
			l.insert("logs_player (type, subtype, account, guid, name, text)", "GM", "Grant", g.Account, g.To,
				fmt.Sprintf("%.*s", longestName, g.ToName), fmt.Sprintf("%.200s ran %s for %s: %s", g.By, g.Command, g.ToName, what))
		}
	}
	for _, stack := range g.Items {
		note(fmt.Sprintf("%+d of item %d", stack.Count, stack.Entry))
	}
	if g.Money == 0 {
		return
	}
	note(fmt.Sprintf("%+d copper", g.Money))
	from, to := packet.PlayerGUID(g.ByCharacter), packet.PlayerGUID(g.To)
	if g.Money < 0 {
		from, to = to, from
	}
	l.Payment(byCommand, from, to, uint32(min(max(g.Money, -g.Money), world.MaxMoney)), 0)
}

// Discarded records goods that ended with a letter, so that staff can make them good.
func (l *Ledger) Discarded(why string, owner Party) {
	if l.Settings.Current().LogExchanges {
		l.insert("logs_player (type, subtype, account, guid, text)", "MoneyTrade", "Discarded", 0, owner.ID,
			fmt.Sprintf("%s: %d copper, items [%.400s]", why, owner.Money, owner.items()))
	}
}

func (l *Ledger) insert(into string, values ...any) {
	err := l.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, "INSERT INTO "+into+" VALUES ("+store.Placeholders(len(values))+")", values...)
		return err
	}, nil)
	if err != nil {
		l.Log.WithError(err).Warnf("not recorded in %s: %v", into, values)
	}
}
