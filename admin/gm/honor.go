package gm

import (
	"context"
	"math"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/rules/pvp"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) honorCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "honor show", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Shows a character's rank and honour tab.", Example: "honor show Bob"}, g.showHonor)
	command.Add(r, characterSpec("honor add", account.BasicAdmin, "Gives a character honour, which counts in this week's ranking.", " 100"),
		func(ctx context.Context, call command.Call, p addHonor) (Done, error) {
			return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
				before := honor.TabOf(tx, player).ThisWeek.Honor
				honor.Add(tx, player, honor.ForOther, p.Amount)
				return replaced("this week's honour", before, honor.TabOf(tx, player).ThisWeek.Honor), nil
			})
		})
	command.Add(r, unitSpec("honor addkill", account.BasicAdmin, command.ChangesCharacters,
		"Credits you with a kill of a unit, which stays alive: a player, a racial leader or a civilian.", " Alice"), g.addKill)
	command.Add(r, characterSpec("honor setrp", account.BasicAdmin, "Sets a character's rank points, and so its rank.", " 5000"),
		func(ctx context.Context, call command.Call, p setRankPoints) (Done, error) {
			return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
				done := replaced("rank points", player.Honor.RankPoints, p.Points)
				player.Honor.RankPoints = p.Points
				honor.Show(tx, player)
				return done, nil
			})
		})
	for path, level := range map[string]account.Level{"honor reset": account.BasicAdmin, "reset honor": account.Developer} {
		command.Add(r, command.Spec{Path: path, Level: level, Effect: command.ChangesCharacters,
			Summary: "Takes all of a character's honour, ranks and kills.", Example: path + " Bob"}, g.resetHonor)
	}
	command.Add(r, unitSpec("modify honor", account.BasicAdmin, command.ChangesServer,
		"Changes a figure that a player's honour tab shows, until that is next worked out.", " rank 10"), g.modifyHonor)
	command.Add(r, unitSpec("pvp", account.GameMaster, command.ChangesServer, "Raises or lowers a unit's PvP flag.", " on"), g.setPvP)
}

type addHonor struct {
	Amount float32 `help:"how much; less than zero takes some" range:"-10000000,10000000"`
}

type setRankPoints struct {
	Points float32 `help:"rank 2 takes 2000, rank 3 takes 5000, and each further one 5000 more" range:"0,1000000"`
}

// HonorShown is the result of `honor show`.
type HonorShown struct {
	Character   command.Character `json:"character"`
	Rank        uint8             `json:"rank"`
	Title       string            `json:"title"`
	RankPoints  float32           `json:"rank_points"`
	HighestRank uint8             `json:"highest_rank"`
	// Standing is its place among its side last week, or zero.
	Standing uint32 `json:"standing"`
	honor.Tab
}

// Text implements command.Result.
func (h HonorShown) Text() string {
	var text lines
	text.add("%s: %s (rank %d), %.0f rank points. Highest rank: %d.", h.Character.Name, h.Title, h.Rank, h.RankPoints, h.HighestRank)
	text.add("Today: %d honourable kills, %d dishonourable.", h.Today.Kills, h.Today.Dishonors)
	text.add("Yesterday: %d kills, %.0f honour.", h.Yesterday.Kills, h.Yesterday.Honor)
	text.add("This week: %d kills, %.0f honour.", h.ThisWeek.Kills, h.ThisWeek.Honor)
	text.add("Last week: %d kills, %.0f honour, standing %d.", h.LastWeek.Kills, h.LastWeek.Honor, h.Standing)
	text.add("Lifetime: %d honourable kills, %d dishonourable.", h.Kills, h.Dishonors)
	return text.String()
}

type honorOf struct {
	Character command.Character `help:"the character" arg:"target"`
}

func (g *GM) showHonor(ctx context.Context, _ command.Call, p honorOf) (shown HonorShown, err error) {
	err = g.Characters.Inspect(ctx, p.Character.GUID, func(tx *world.Tx, player *world.Player) error {
		shown = HonorShown{
			Character: p.Character, Rank: player.Rank(), Title: honor.Title(player.Race.Team(), player.Rank()), RankPoints: player.Honor.RankPoints,
			HighestRank: max(player.Byte(world.ByteHighestRank), world.RanksOfDishonor) - world.RanksOfDishonor,
			Standing:    player.Honor.Standing, Tab: honor.TabOf(tx, player),
		}
		return nil
	})
	return shown, err
}

type addKill struct {
	Killer *command.Character `help:"who is credited, if not your own character"`
}

func (g *GM) addKill(ctx context.Context, call command.Call, p addKill) (Done, error) {
	killer := valueOr(p.Killer, call.Self)
	if killer.GUID == 0 || killer.GUID == call.Target.Character.GUID {
		return Done{}, command.Fail(command.BadArgument, "Select the victim, and from outside the game name another character as the killer.")
	}
	var victim honor.Victim
	slain, err := g.doTo(ctx, call, func(_ *world.Tx, u *world.Unit) (outcome, error) {
		victim = honor.VictimOf(u)
		return outcome{}, nil
	})
	if err != nil {
		return Done{}, err
	}
	return g.doToCharacter(ctx, call, killer, func(tx *world.Tx, player *world.Player) (outcome, error) {
		return did("gets %g honour for %s", honor.Credit(tx, player, victim, 1), slain.Name), nil
	})
}

func (g *GM) resetHonor(ctx context.Context, call command.Call, p subject) (Done, error) {
	return g.doToCharacter(ctx, call, p.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
		defer honor.Reset(tx, player)
		return outcome{"has no honour left", changed("rank points", player.Honor.RankPoints, 0)}, nil
	})
}

type modifyHonor struct {
	Field  string `help:"points, rank, todaykills, yesterdaykills, yesterdayhonor, thisweekkills, thisweekhonor, lastweekkills, lastweekhonor, lastweekstanding, lifetimedishonorablekills or lifetimehonorablekills, or the start of one"`
	Amount uint32 `help:"up to 255 for points, which is the bar, and up to 18 for rank, whose first earned one is 5"`
}

func (g *GM) modifyHonor(ctx context.Context, call command.Call, p modifyHonor) (Done, error) {
	const whole = math.MaxUint32
	for _, figure := range []struct {
		name        string
		at          field.Index
		shift, mask uint32
		most        uint32
	}{
		{"points", field.PlayerFieldBytes2, 0, math.MaxUint8, math.MaxUint8},
		{"rank", field.PlayerBytes3, 24, math.MaxUint8, 18},
		{"todaykills", field.PlayerSessionKills, 0, math.MaxUint16, math.MaxUint16},
		{"yesterdaykills", field.PlayerYesterdayKills, 0, whole, whole},
		{"yesterdayhonor", field.PlayerYesterdayContribution, 0, whole, whole},
		{"thisweekkills", field.PlayerThisWeekKills, 0, whole, whole},
		{"thisweekhonor", field.PlayerThisWeekContribution, 0, whole, whole},
		{"lastweekkills", field.PlayerLastWeekKills, 0, whole, whole},
		{"lastweekhonor", field.PlayerLastWeekContribution, 0, whole, whole},
		{"lastweekstanding", field.PlayerLastWeekRank, 0, whole, whole},
		{"lifetimedishonorablekills", field.PlayerLifetimeDishonorableKills, 0, whole, whole},
		{"lifetimehonorablekills", field.PlayerLifetimeHonorableKills, 0, whole, whole},
	} {
		if p.Field == "" || !strings.HasPrefix(figure.name, strings.ToLower(p.Field)) {
			continue
		}
		if p.Amount > figure.most {
			return Done{}, command.Fail(command.BadArgument, "The %s can be at most %d.", figure.name, figure.most)
		}
		return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
			word := player.Uint(figure.at)
			player.SetUint(figure.at, word&^(figure.mask<<figure.shift)|p.Amount<<figure.shift)
			return replaced(figure.name, word>>figure.shift&figure.mask, p.Amount), nil
		})
	}
	return Done{}, command.Fail(command.BadArgument, "%.32q is no figure of the honour tab. See: help modify honor", p.Field)
}

type setPvP struct {
	State command.Switch `help:"on or off"`
}

func (g *GM) setPvP(ctx context.Context, call command.Call, p setPvP) (Done, error) {
	return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		done := replaced("PvP flag", u.Has(field.UnitFlags, world.UnitPvP), bool(p.State))
		switch player := u.AsPlayer(); {
		case player == nil:
			u.SetFlags(field.UnitFlags, world.UnitPvP, bool(p.State))
		case bool(p.State):
			pvp.Raise(tx, player)
		default:
			pvp.Lower(tx, player)
		}
		return done, nil
	})
}
