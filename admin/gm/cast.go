package gm

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) castCommands(r *command.Registry) {
	const changes = command.ChangesServer
	for _, form := range []struct {
		path, summary string
		aim           func(gm, target *world.Unit) (caster *world.Unit, at packet.GUID)
	}{
		{"cast", "Has the GM cast a spell at a unit. From outside the game, the unit casts it at itself.", func(gm, target *world.Unit) (*world.Unit, packet.GUID) { return gm, target.GUID }},
		{"cast back", "Has a unit cast a spell at the GM.", func(gm, target *world.Unit) (*world.Unit, packet.GUID) { return target, gm.GUID }},
		{"cast self", "Has a unit cast a spell at itself.", func(_, target *world.Unit) (*world.Unit, packet.GUID) { return target, target.GUID }},
		{"cast target", "Has a unit cast a spell at the one that it is attacking.", func(_, target *world.Unit) (*world.Unit, packet.GUID) { return target, target.Fight.Victim }},
	} {
		command.Add(r, unitSpec(form.path, account.Developer, changes, form.summary, " 1459 triggered"), func(ctx context.Context, call command.Call, p castSpell) (Done, error) {
			return g.cast(ctx, call, p, func(gm, target *world.Unit) (order spell.Order) {
				order.Caster, order.Target = form.aim(gm, target)
				return order
			})
		})
	}
	dist := unitSpec("cast dist", account.Developer, changes, "Has a unit cast a spell at the ground ahead of it.", " 10 15")
	dist.OnSelf = true
	command.Add(r, dist, g.castAhead)
	command.Add(r, unitSpec("aura", account.BasicAdmin, command.ChangesCharacters, "Puts a spell's auras on a unit, with no cast.", " 1459 60"), g.aura)
	command.Add(r, unitSpec("unaura", account.GameMaster, command.ChangesCharacters, "Takes a spell's auras off a unit, or all that are not passive.", " all"), g.unaura)
	command.Add(r, unitSpec("cooldown list", account.GameMaster, command.Reads, "Lists the spells that a unit must wait for.", ""), g.listCooldowns)
	command.Add(r, unitSpec("cooldown clear", account.GameMaster, command.ChangesCharacters, "Makes one of a unit's spells ready, or all.", ""), g.clearCooldowns)
	command.Add(r, unitSpec("cooldown clearclientside", account.GameMaster, changes, "Has a player's client forget its cooldowns. The server keeps them.", ""), g.forgetCooldowns)
}

// spellNamed is the parameter that names a spell.
type spellNamed struct {
	Spell uint32 `help:"an entry of spell_template" link:"spell"`
}

func (g *GM) findSpell(id uint32) (*content.Spell, error) {
	if s := g.World.Content().Spells[id]; s != nil {
		return s, nil
	}
	return nil, command.Fail(command.NotFound, "There is no spell %d. Search with: lookup spell PART", id)
}

func spellTitle(s *content.Spell) string {
	return strings.TrimSuffix(s.Name+" ("+s.RankName+")", " ()")
}

// triggeredWord is the word "triggered", or nothing.
type triggeredWord bool

func (w *triggeredWord) UnmarshalText(text []byte) error {
	if *w = triggeredWord(abbreviates(string(text), "triggered")); !*w {
		return errors.New(`must be "triggered" or left out`)
	}
	return nil
}

type castSpell struct {
	spellNamed
	Triggered triggeredWord `help:"the word triggered makes it instant and free" arg:"optional"`
}

func (g *GM) cast(ctx context.Context, call command.Call, p castSpell, aim func(gm, target *world.Unit) spell.Order) (done Done, err error) {
	s, err := g.findSpell(p.Spell)
	if err != nil {
		return done, err
	}
	err = g.withUnit(ctx, call, func(tx *world.Tx, target *world.Unit) error {
		order := aim(gmOr(tx, call, target), target)
		order.Spell, order.Triggered = s, bool(p.Triggered)
		if refusal := g.Spells.Cast(tx, order); refusal != packet.CastOK {
			return command.Fail(command.Conflict, "%s can't cast %s: %v.", order.Caster.DisplayName(), spellTitle(s), refusal)
		}
		done = Done{Name: order.Caster.DisplayName(), Outcome: "casts " + spellTitle(s)}
		return nil
	})
	return done, err
}

// gmOr returns the caller's own character if that is in the map, or else another unit.
func gmOr(tx *world.Tx, call command.Call, other *world.Unit) *world.Unit {
	if gm := tx.Object(packet.PlayerGUID(call.Self.GUID)).AsUnit(); gm != nil {
		return gm
	}
	return other
}

type castAhead struct {
	spellNamed
	Distance  float32       `help:"yards" range:"0,200"`
	Triggered triggeredWord `help:"the word triggered makes it instant and free" arg:"optional"`
}

func (g *GM) castAhead(ctx context.Context, call command.Call, p castAhead) (Done, error) {
	return g.cast(ctx, call, castSpell{p.spellNamed, p.Triggered}, func(_, u *world.Unit) spell.Order {
		at := u.Position().Ahead(u.Position().O, p.Distance)
		return spell.Order{Caster: u, At: &at}
	})
}

type giveAura struct {
	spellNamed
	Seconds uint32 `help:"how long it lasts; the spell's own time if left out" arg:"optional" range:"0,2000000"`
}

func (g *GM) aura(ctx context.Context, call command.Call, p giveAura) (Done, error) {
	s, err := g.findSpell(p.Spell)
	if err != nil {
		return Done{}, err
	}
	return g.doForGood(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) { return g.giveAura(tx, call, u, s, p.Seconds) })
}

func (g *GM) giveAura(tx *world.Tx, call command.Call, u *world.Unit, s *content.Spell, seconds uint32) (outcome, error) {
	a := g.Spells.Give(tx, gmOr(tx, call, u), u, s.ID)
	if a == nil {
		return outcome{}, command.Fail(command.Conflict, "%s has no aura, or %s has a stronger one.", spellTitle(s), u.DisplayName())
	}
	if seconds > 0 {
		a.Duration = time.Duration(seconds) * time.Second
		g.Spells.Prolong(tx, u, a, a.Duration)
	}
	return did("has %s", spellTitle(s)), nil
}

type takeAura struct {
	Spell string `help:"an entry of spell_template, or all" link:"spell"`
}

func (g *GM) unaura(ctx context.Context, call command.Call, p takeAura) (Done, error) {
	id, err := strconv.ParseUint(p.Spell, 10, 32)
	if err != nil && !strings.EqualFold(p.Spell, "all") {
		return Done{}, command.Fail(command.BadArgument, "Give a spell's number or the word all, not %q.", p.Spell)
	}
	return g.doForGood(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		lost := g.Spells.RemoveAuras(tx, u, func(a *world.Aura) bool {
			return a.Spell.ID == uint32(id) || err != nil && !a.Spell.HasAura(content.AuraGhost)
		})
		if lost == 0 && err == nil {
			return outcome{}, command.Fail(command.NotFound, "%s has no aura of spell %d that can be taken off.", u.DisplayName(), id)
		}
		return did("loses %d auras", lost), nil
	})
}

// CooldownList is the result of `cooldown list`.
type CooldownList struct {
	Name      string         `json:"name"`
	Cooldowns []CooldownLeft `json:"cooldowns"`
}

// CooldownLeft is a spell that is not ready.
type CooldownLeft struct {
	Spell   uint32  `json:"spell"`
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
	Held    bool    `json:"held"` // its time starts when its aura ends
}

// Text implements command.Result.
func (l CooldownList) Text() string {
	var text lines
	text.add("%s waits for %d spells.", l.Name, len(l.Cooldowns))
	for _, cd := range l.Cooldowns {
		if cd.Held {
			text.add("%d - %s: until its aura ends", cd.Spell, cd.Name)
		} else {
			text.add("%d - %s: %.0f s", cd.Spell, cd.Name, cd.Seconds)
		}
	}
	return text.String()
}

func (g *GM) listCooldowns(ctx context.Context, call command.Call, _ struct{}) (list CooldownList, err error) {
	err = g.lookAtUnit(ctx, call, func(tx *world.Tx, u *world.Unit) error {
		list = CooldownList{u.DisplayName(), []CooldownLeft{}}
		for _, id := range slices.Sorted(maps.Keys(u.Magic.Cooldowns)) {
			cd := u.Magic.Cooldowns[id]
			if left := max(cd.Ends.Sub(tx.Now()), cd.CategoryEnds.Sub(tx.Now()), 0); left > 0 || cd.Held {
				list.Cooldowns = append(list.Cooldowns, CooldownLeft{id, spellTitle(tx.Content().Spells[id]), left.Seconds(), cd.Held})
			}
		}
		return nil
	})
	return list, err
}

type clearCooldowns struct {
	Spell uint32 `help:"an entry of spell_template; all if left out" link:"spell" arg:"optional"`
}

func (g *GM) clearCooldowns(ctx context.Context, call command.Call, p clearCooldowns) (Done, error) {
	if _, err := g.findSpell(p.Spell); err != nil && p.Spell != 0 {
		return Done{}, err
	}
	return g.doForGood(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		cleared := spell.ClearCooldowns(tx, u, func(s *content.Spell) bool { return p.Spell == 0 || s.ID == p.Spell })
		if p.Spell == 0 {
			if player := u.AsPlayer(); player != nil {
				spell.HideCooldowns(tx, player) // what is left is its locked schools
			}
			u.Magic.Locked, u.Magic.Global = nil, nil
		}
		return did("has %d cooldowns cleared", cleared), nil
	})
}

func (g *GM) forgetCooldowns(ctx context.Context, call command.Call, _ struct{}) (Done, error) {
	return g.doToPlayer(ctx, call, func(tx *world.Tx, p *world.Player) (outcome, error) {
		spell.HideCooldowns(tx, p)
		return did("is shown no cooldowns"), nil
	})
}
