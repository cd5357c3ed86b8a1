package gm

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/character"
)

// maxMassLetters bounds one transaction, which every other write waits for.
const maxMassLetters = 100_000

func (g *GM) massMailCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "send mass mail", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Sends a letter to every character of some races, all or none.", Example: `send mass mail all "News" "We move on Friday."`}, g.sendMassMail)
	command.Add(r, command.Spec{Path: "send mass money", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Sends money to every character of some races, all or none.", Example: `send mass money horde "Victory" "For you." 10000`}, g.sendMassMoney)
	command.AddRehearsed(r, command.Spec{Path: "send mass items", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Sends items to every character of some races, all or none.", Example: `send mass items gnome "Gift" "For you." 2589:5`}, g.sendMassItems, g.rehearseSendMassItems)
}

// Races is a set of races. It is written as all, a side, a race, or a mask with a bit for each.
type Races struct {
	name string
	mask uint32
}

// UnmarshalText reads what was typed.
func (r *Races) UnmarshalText(typed []byte) error {
	*r = Races{name: strings.ToLower(string(typed))}
	numbered, _ := strconv.ParseUint(r.name, 10, 32) // zero if it is a word
	side := map[string]content.Team{"alliance": content.Alliance, "horde": content.Horde}[r.name]
	for race := content.Human; race <= content.Troll; race++ {
		bit := uint32(1) << (race - 1)
		if r.name == "all" || race.Team() == side || strings.EqualFold(r.name, strings.ReplaceAll(race.String(), " ", "")) || uint32(numbered)&bit != 0 {
			r.mask |= bit
		}
	}
	if r.mask == 0 {
		return errors.New("write all, alliance, horde, a race such as nightelf, or a mask of races")
	}
	return nil
}

// MassMailSent is the result of the `send mass` commands.
type MassMailSent struct {
	Races      string `json:"races"`
	Recipients int    `json:"recipients"`
	Parcel
}

// Text implements command.Result.
func (m MassMailSent) Text() string {
	return m.reply(fmt.Sprintf("%s (characters: %d)", m.Races, m.Recipients))
}

type letterToAll struct {
	Races Races `help:"all, alliance, horde, a race, or a mask of races" arg:"subject"`
	wording
}

func (p letterToAll) Check(call command.Call) error {
	if !call.HasScope(command.ScopeStaff) {
		return command.Fail(command.Denied, "Mass mail reaches staff too, so this key needs the scope `%s`.", command.ScopeStaff)
	}
	return p.wording.Check(call)
}

func (g *GM) sendMass(ctx context.Context, call command.Call, path string, p letterToAll, money uint32, orders []Order) (MassMailSent, error) {
	parcel, err := g.pack(money, orders)
	if err != nil {
		return MassMailSent{}, err
	}
	everyone, err := g.Characters.Search(ctx, character.Filter{})
	if err != nil {
		return MassMailSent{}, err
	}
	var recipients []uint32
	for _, c := range everyone {
		if c.Race.In(p.Races.mask) {
			recipients = append(recipients, c.ID)
		}
	}
	if letters := len(recipients) * parcel.Letters; letters > maxMassLetters {
		return MassMailSent{}, command.Fail(command.BadArgument,
			"That would be %d letters; the most is %d. Send fewer stacks, or to one race at a time.", letters, maxMassLetters)
	}
	if _, err := g.post(ctx, call, p.wording, parcel, recipients...); err != nil {
		return MassMailSent{}, err
	}
	g.recordParcel(call, path, command.Character{Name: fmt.Sprintf("each of %d", len(recipients))}, parcel)
	return MassMailSent{p.Races.name, len(recipients), parcel}, nil
}

func (g *GM) sendMassMail(ctx context.Context, call command.Call, p letterToAll) (MassMailSent, error) {
	return g.sendMass(ctx, call, "send mass mail", p, 0, nil)
}

type moneyToAll struct {
	letterToAll
	purse
}

func (g *GM) sendMassMoney(ctx context.Context, call command.Call, p moneyToAll) (MassMailSent, error) {
	return g.sendMass(ctx, call, "send mass money", p.letterToAll, p.Money, nil)
}

type itemsToAll struct {
	letterToAll
	cart
}

func (g *GM) sendMassItems(ctx context.Context, call command.Call, p itemsToAll) (MassMailSent, error) {
	return g.sendMass(ctx, call, "send mass items", p.letterToAll, 0, p.Items)
}

func (g *GM) rehearseSendMassItems(_ context.Context, _ command.Call, p itemsToAll) error {
	_, err := g.pack(0, p.Items)
	return err
}
