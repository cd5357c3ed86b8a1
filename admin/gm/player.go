package gm

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) playerCommands(r *command.Registry) {
	const stored = command.ChangesCharacters
	command.Add(r, selfSpec("save", account.Player, stored, "Saves your character now.", ""), func(ctx context.Context, call command.Call, _ command.None) (Done, error) {
		return g.doToCharacter(ctx, call, call.Target.Character, func(*world.Tx, *world.Player) (outcome, error) { return did("is saved"), nil })
	})
	command.Add(r, selfSpec("start", account.Player, stored, "Casts Stuck, which takes you home if your hearthstone is ready. An absent character is simply put there.", ""), g.start)
	command.Add(r, selfSpec("itemmove", account.GameMaster, stored, "Moves an item between two of your own slots, by the rules of the game.", " 15 33"), g.moveItem)
	command.Add(r, command.Spec{Path: "gold remove", Level: account.BasicAdmin, Effect: stored,
		Summary: "Takes money from a character, or all that it has if that is less.", Example: "gold remove Bob 1g 20s 5c"}, g.removeGold)
	command.Add(r, command.Spec{Path: "quit", Level: account.Console, Effect: command.Reads,
		Summary: "Ends a session of the remote console, where it needs no level.", Example: "quit"},
		func(context.Context, command.Call, command.None) (command.Message, error) {
			return command.Message{}, command.Fail(command.BadArgument, "`quit` ends a session of the remote console, and must be typed in full there. To stop the server, use: server exit")
		})
}

func (g *GM) start(ctx context.Context, call command.Call, _ command.None) (Done, error) {
	return g.doForGood(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		p := u.AsPlayer()
		if !p.Playing() {
			return did("is at home"), move.Teleport(tx, p, p.Home)
		}
		s, err := g.findSpell(stuckSpell)
		if err != nil {
			return outcome{}, err
		}
		if p.InCombat() {
			return outcome{}, command.Fail(command.Conflict, "%s is in combat.", p.Name)
		}
		if refusal := g.Spells.Cast(tx, spell.Order{Spell: s, Caster: u}); refusal != packet.CastOK {
			return outcome{}, command.Fail(command.Conflict, "%s can't cast %s: %v.", p.Name, s.Name, refusal)
		}
		return did("casts %s", s.Name), nil
	})
}

type moveItem struct {
	From uint8 `help:"0 to 18 are worn, 19 to 22 hold bags, and 23 to 38 are the backpack"`
	To   uint8 `help:"another such slot"`
}

func (g *GM) moveItem(ctx context.Context, call command.Call, p moveItem) (done Done, err error) {
	who := call.Target.Character
	if err := call.OutranksOrIs(ctx, who.Account); err != nil {
		return done, err
	}
	err = g.Characters.Grant(ctx, who.GUID, func(tx *world.Tx, player *world.Player) (save.Transfer, error) {
		moved, d := player.Goods.At(world.Own(p.From)), item.Edit(tx, player)
		if moved == nil {
			return save.Transfer{}, command.Fail(command.NotFound, "%s has nothing in slot %d.", who.Name, p.From)
		}
		if err := d.Move(world.Own(p.From), world.Own(p.To)); err != nil {
			return save.Transfer{}, command.Fail(command.Conflict, "%s can't go to slot %d: %v.", moved.Template.Name, p.To, err)
		}
		done = Done{who.Name, fmt.Sprintf("has %s in slot %d", moved.Template.Name, p.To), changed("slot of "+moved.Template.Name, p.From, p.To)}
		return save.Transfer{Drafts: []save.Draft{d}}, nil
	})
	return done, err
}

type removeGold struct {
	Character command.Character `help:"the character" rank:"self"`
	Amount    command.Rest      `help:"gold, silver and copper, such as 1g 20s 5c"`
}

var coinage = regexp.MustCompile(`(?i)(\d{1,6})\s*([gsc])\s*`)

func (g *GM) removeGold(ctx context.Context, call command.Call, p removeGold) (Granted, error) {
	var copper int64
	for _, coin := range coinage.FindAllStringSubmatch(string(p.Amount), -1) {
		count, _ := strconv.ParseInt(coin[1], 10, 64) // at most six digits
		copper += count * map[string]int64{"g": 10000, "s": 100, "c": 1}[strings.ToLower(coin[2])]
	}
	if copper == 0 || coinage.ReplaceAllString(string(p.Amount), "") != "" {
		return Granted{}, command.Fail(command.BadArgument, "Give an amount such as 1g 20s 5c, not %.40q.", p.Amount)
	}
	return g.grant(ctx, call, "gold remove", p.Character, -copper)
}
