package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/social/mail"
)

func (g *GM) mailboxCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "character mail", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists a character's letters, with those still under way.", Example: "character mail Bob"}, g.characterMail)
}

// Letter is one in a Mailbox.
type Letter struct {
	ID       uint32    `json:"id"`
	From     string    `json:"from"` // a character's name, or else a description
	Subject  string    `json:"subject"`
	Text     string    `json:"text"`
	Money    uint32    `json:"money"`
	COD      uint32    `json:"cash_on_delivery"`
	Items    []Stack   `json:"items"`
	Arrives  time.Time `json:"arrives"`
	Expires  time.Time `json:"expires"`
	Read     bool      `json:"read"`
	Returned bool      `json:"returned"`
}

// Mailbox is the result of `character mail`.
type Mailbox struct {
	Character command.Character `json:"character"`
	Letters   []Letter          `json:"letters"`       // newest first
	Next      uint32            `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (m Mailbox) Text() string {
	var text lines
	text.add("Letters for %s: %d", m.Character.Name, len(m.Letters))
	for _, l := range m.Letters {
		var holds string
		for _, stack := range l.Items {
			holds += fmt.Sprintf(", %d x %s (%d)", stack.Count, stack.Name, stack.Item)
		}
		if l.Money > 0 {
			holds += fmt.Sprintf(", %d copper", l.Money)
		}
		if l.COD > 0 {
			holds += fmt.Sprintf(", %d copper to pay", l.COD)
		}
		text.add("%d: %q from %s%s; %s to %s", l.ID, l.Subject, l.From, holds, stamp(l.Arrives), stamp(l.Expires))
	}
	if m.Next != 0 {
		text.add("There are more: add after=%d.", m.Next)
	}
	return text.String()
}

type mailboxOf struct {
	Character command.Character `help:"the character" arg:"target" rank:"self"`
	Limit     int               `help:"most to list" arg:"named" default:"1000" range:"1,1000"`
	After     uint32            `help:"where the page before ended" arg:"named"`
}

// page returns the letters that were asked for, and the After of the next page, if there is one.
func (p mailboxOf) page(letters []mail.Stored) (_ []mail.Stored, next uint32) {
	letters = slices.DeleteFunc(letters, func(l mail.Stored) bool { return p.After != 0 && l.ID >= p.After })
	slices.SortFunc(letters, func(a, b mail.Stored) int { return cmp.Compare(b.ID, a.ID) })
	if len(letters) > p.Limit {
		return letters[:p.Limit], letters[p.Limit-1].ID
	}
	return letters, 0
}

func (g *GM) characterMail(ctx context.Context, _ command.Call, p mailboxOf) (Mailbox, error) {
	box := Mailbox{Character: p.Character, Letters: []Letter{}}
	stored, err := g.Mail.Letters(ctx, p.Character.GUID)
	if err != nil {
		return box, err
	}
	stored, box.Next = p.page(stored)
	texts, err := g.Mail.Texts(ctx, p.Character.GUID)
	if err != nil {
		return box, err
	}
	senders := make(map[mail.Sender]string)
	for _, l := range stored {
		if senders[l.From] == "" {
			if senders[l.From], err = g.describeSender(ctx, l.From); err != nil {
				return box, err
			}
		}
		letter := Letter{
			ID: l.ID, From: senders[l.From], Subject: l.Subject, Text: texts[l.TextID], Money: l.Money, COD: l.COD, Items: []Stack{},
			Arrives: time.Unix(l.Arrives, 0).UTC(), Expires: time.Unix(l.Expires, 0).UTC(), Read: l.Read(), Returned: l.Returned(),
		}
		for _, it := range l.Items {
			letter.Items = append(letter.Items, Stack{it.Template.ID, it.Template.Name, it.Count})
		}
		box.Letters = append(box.Letters, letter)
	}
	return box, nil
}

func (g *GM) describeSender(ctx context.Context, from mail.Sender) (string, error) {
	switch from.Source {
	case packet.MailFromAuction:
		return "the auction house", nil
	case packet.MailFromCreature:
		return fmt.Sprintf("creature %d", from.ID), nil
	case packet.MailFromObject:
		return fmt.Sprintf("game object %d", from.ID), nil
	case packet.MailFromPlayer:
		if who, err := g.Characters.Get(ctx, from.ID); !errors.Is(err, character.ErrNotFound) {
			return who.Name, err
		}
	}
	return "the server", nil
}
