package gm

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/world"
)

// maxCart is how many stacks, and so letters, one command sends to one character.
const maxCart = 250

func (g *GM) mailCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "send mail", Level: account.Moderator, Effect: command.ChangesCharacters,
		Summary: "Sends a character a letter.", Example: `send mail Bob "Welcome" "Enjoy your stay."`}, g.sendMail)
	command.Add(r, command.Spec{Path: "send money", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Sends a character a letter with money.", Example: `send money Bob "Prize" "Well done." 10000`}, g.sendMoney)
	command.AddRehearsed(r, command.Spec{Path: "send items", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Sends a character items: a letter for each stack, all or none.", Example: `send items Bob "Shop" "Thanks." 25 2589:5`}, g.sendItems, g.rehearseSendItems)
	g.massMailCommands(r)
	g.mailboxCommands(r)
}

type addressee struct {
	Character command.Character `help:"whom it is for" arg:"target"`
}

type wording struct {
	Subject string `help:"the subject; on a line, in quotes" arg:"quoted"`
	Text    string `help:"the text, which may be empty; on a line, in quotes" arg:"quoted"`
}

// Check implements command.Checker.
func (m wording) Check(command.Call) error {
	switch both := m.Subject + " " + m.Text; {
	case len(m.Subject) > mail.MaxSubject:
		return command.Fail(command.BadArgument, "The subject has %d bytes; the most is %d.", len(m.Subject), mail.MaxSubject)
	case len(m.Text) > mail.MaxText:
		return command.Fail(command.BadArgument, "The text has %d bytes; the most is %d.", len(m.Text), mail.MaxText)
	case !utf8.ValidString(both) || strings.ContainsRune(both, 0):
		return command.Fail(command.BadArgument, "The subject and the text must be UTF-8, without NUL.")
	}
	return nil
}

type purse struct {
	Money uint32 `help:"how much, in copper" range:"1,2147483646"`
}

type cart struct {
	Items []Order `help:"an item's id, or ID:COUNT" link:"item"`
}

// Order is an amount of one kind of item. It is written ID or ID:COUNT.
type Order struct {
	Item  uint32
	Count uint32
}

// UnmarshalText reads what was typed.
func (o *Order) UnmarshalText(typed []byte) error {
	id, amount, counted := strings.Cut(string(typed), ":")
	if !counted {
		amount = "1"
	}
	entry, badID := strconv.ParseUint(id, 10, 32)
	count, badCount := strconv.ParseUint(amount, 10, 32)
	if badID != nil || badCount != nil || count == 0 {
		return errors.New("write an item's id, or ID:COUNT with a count of 1 or more")
	}
	*o = Order{uint32(entry), uint32(count)}
	return nil
}

// Stack is some of one kind of item.
type Stack struct {
	Item  uint32 `json:"item"`
	Name  string `json:"name"`
	Count uint32 `json:"count"`
}

// stacksOf checks a cart, and splits it into what letters can hold.
func stacksOf(catalog *content.Catalog, orders []Order) ([]Stack, error) {
	stacks := []Stack{}
	for _, order := range orders {
		t := catalog.ItemTemplates[order.Item]
		if t == nil {
			return nil, command.Fail(command.NotFound, "Invalid item id: %d. Nothing was sent.", order.Item)
		}
		if t.MaxOwned > 0 && order.Count > t.MaxOwned {
			return nil, command.Fail(command.BadArgument, "A character can own only %d of item %d, not %d. Nothing was sent.", t.MaxOwned, t.ID, order.Count)
		}
		for left := order.Count; left > 0; left -= min(left, t.MaxStack) {
			if len(stacks) == maxCart {
				return nil, command.Fail(command.BadArgument, "That is more than %d stacks, the most for one command. Nothing was sent.", maxCart)
			}
			stacks = append(stacks, Stack{t.ID, t.Name, min(left, t.MaxStack)})
		}
	}
	return stacks, nil
}

// Parcel is what each recipient of a command's mail gets.
type Parcel struct {
	Letters int     `json:"letters"`
	Money   uint32  `json:"money"`
	Items   []Stack `json:"items"` // one to a letter
}

func (g *GM) pack(money uint32, orders []Order) (Parcel, error) {
	stacks, err := stacksOf(g.World.Content(), orders)
	return Parcel{max(len(stacks), 1), money, stacks}, err
}

// reply words a delivery. Web sites match its first line.
func (p Parcel) reply(to string) string {
	var text lines
	text.add("Mail sent to %s", to)
	if p.Letters > 1 {
		for i, stack := range p.Items {
			text.add("Letter %d of %d: %d x %s (%d)", i+1, p.Letters, stack.Count, stack.Name, stack.Item)
		}
	}
	return text.String()
}

// post sends a parcel to each of some characters, in one transaction, and returns the letters.
func (g *GM) post(ctx context.Context, call command.Call, m wording, parcel Parcel, recipients ...uint32) (letters []mail.Letter, _ error) {
	from := mail.Sender{ID: call.Self.GUID, Stationery: mail.StaffPaper}
	if err := g.World.Offstage().Call(func(tx *world.Tx) error {
		for _, to := range recipients {
			letter := mail.Letter{From: from, To: to, Subject: m.Subject, Text: m.Text, Money: parcel.Money}
			if len(parcel.Items) == 0 {
				letters = append(letters, letter)
			}
			for _, stack := range parcel.Items {
				letter.Item = new(item.New(tx, tx.Content().ItemTemplates[stack.Item], stack.Count))
				letters = append(letters, letter)
			}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	err := g.Mail.Send(ctx, letters...)
	if errors.Is(err, character.ErrNotFound) {
		return nil, command.Fail(command.NotFound, "Player not found! A recipient has just been deleted, so nothing was sent.")
	}
	return letters, err
}

func (g *GM) recordParcel(call command.Call, path string, to command.Character, parcel Parcel) {
	stacks := make([]ledger.Stack, len(parcel.Items))
	for i, stack := range parcel.Items {
		stacks[i] = ledger.Stack{Entry: stack.Item, Count: int64(stack.Count)}
	}
	g.recordGrant(call, path, to, int64(parcel.Money), stacks...)
}

// MailSent is the result of `send mail`, `send money` and `send items`.
type MailSent struct {
	Character command.Character `json:"character"`
	Parcel
}

// Text implements command.Result.
func (m MailSent) Text() string { return m.reply(m.Character.Name) }

func (g *GM) send(ctx context.Context, call command.Call, path string, p letterTo, money uint32, orders []Order) (MailSent, error) {
	parcel, err := g.pack(money, orders)
	if err != nil {
		return MailSent{}, err
	}
	letters, err := g.post(ctx, call, p.wording, parcel, p.Character.GUID)
	if err != nil {
		return MailSent{}, err
	}
	g.recordParcel(call, path, p.Character, parcel)
	for _, letter := range letters {
		g.Mail.Record(letter)
	}
	return MailSent{p.Character, parcel}, nil
}

type letterTo struct {
	addressee
	wording
}

func (g *GM) sendMail(ctx context.Context, call command.Call, p letterTo) (MailSent, error) {
	return g.send(ctx, call, "send mail", p, 0, nil)
}

type moneyTo struct {
	letterTo
	purse
}

func (g *GM) sendMoney(ctx context.Context, call command.Call, p moneyTo) (MailSent, error) {
	return g.send(ctx, call, "send money", p.letterTo, p.Money, nil)
}

type itemsTo struct {
	letterTo
	cart
}

func (g *GM) sendItems(ctx context.Context, call command.Call, p itemsTo) (MailSent, error) {
	return g.send(ctx, call, "send items", p.letterTo, 0, p.Items)
}

func (g *GM) rehearseSendItems(_ context.Context, _ command.Call, p itemsTo) error {
	_, err := g.pack(0, p.Items)
	return err
}
