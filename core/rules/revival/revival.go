// Package revival owns the spells of death: the ghost's auras, resurrection by others and by oneself, and the
// sickness that a spirit healer leaves. Its functions run in the player's map.
package revival

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const ghost, wisp, wispSpirit, sickness = 8326, 20584, 20585, 15007

// Service raises the dead.
type Service struct{ spells *spell.Engine }

// New adds the effects that raise the dead to an engine, and has ghosts get their auras.
func New(bus *event.Bus, spells *spell.Engine) *Service {
	s := &Service{spells}
	spells.AddEffect(spell.Effect{Check: findBody, Once: offer, OnTheDead: true}, content.EffectResurrect, content.EffectResurrectFlat)
	spells.AddEffect(spell.Effect{Once: riseAgain}, content.EffectSelfResurrect)
	spells.AddScript(spell.Script{ReadBy: ghost}, wispSpirit)
	event.On(bus, s.haunt)
	event.On(bus, s.sicken)
	event.On(bus, func(e death.Revived) {
		e.Player.Revival = nil
		e.Player.SetUint(field.PlayerSelfResurrectSpell, 0)
	})
	event.On(bus, func(e character.Entered) { arrive(e.Tx, e.Player) })
	event.On(bus, func(e move.Jumped) { arrive(e.Tx, e.Player) })
	return s
}

func (s *Service) haunt(e death.Haunting) {
	u := &e.Player.Unit
	for _, id := range [...]uint32{wisp, ghost} {
		if !e.Ghost {
			s.spells.RemoveSpell(e.Tx, u, id)
		} else if u.Auras.Find(id) == nil && (id == ghost || e.Player.Knows(wispSpirit)) {
			s.spells.Give(e.Tx, u, u, id)
		}
	}
}

// sicken lasts a minute for each level from the eleventh, up to its whole ten.
func (s *Service) sicken(e death.Healed) {
	const lastSpared, longest = 10, 10
	if u := &e.Player.Unit; u.Level() > lastSpared {
		if a := s.spells.Give(e.Tx, u, u, sickness); a != nil {
			a.Duration = time.Duration(min(u.Level()-lastSpared, longest)) * time.Minute
			s.spells.Prolong(e.Tx, u, a, a.Duration)
		}
	}
}

// fallen returns the dead player whose body or corpse a cast is aimed at, and where that lies. A ghost must be in the same map.
func fallen(c *spell.Cast) (*world.Player, *world.Object) {
	body := c.Tx.Object(c.Target)
	p := body.AsPlayer()
	if body != nil && c.Target.High() == packet.HighCorpse {
		p = c.Tx.Object(body.GUIDAt(field.CorpseOwner)).AsPlayer()
	}
	if p == nil || p.Alive() {
		return nil, nil
	}
	return p, body
}

func findBody(c *spell.Cast, _ int) packet.CastRefusal {
	const slack = 6.25
	switch p, body := fallen(c); {
	case p == nil && c.Unit() != nil && c.Unit().Alive():
		return packet.CastTargetNotDead
	case p == nil, c.Player() != nil && c.Player().Race.Team() != p.Race.Team():
		return packet.CastBadTargets
	case !c.Triggered && !c.Caster.Reaches(body, c.Spell.Range+slack):
		return packet.CastOutOfRange
	}
	return packet.CastOK
}

func offer(c *spell.Cast, i int) {
	p, _ := fallen(c)
	if p == nil || p.Revival != nil {
		return
	}
	amount := c.Amount(i, &p.Unit)
	p.Revival = &world.Revival{
		By: c.Caster.GUID, At: content.Location{Map: c.Tx.MapID(), Position: c.Caster.Position()}, Health: uint32(amount), Mana: uint32(c.Effect(i).Misc),
	}
	if c.Effect(i).Kind == content.EffectResurrect {
		p.Revival.Health, p.Revival.Mana = shares(p, amount)
	}
	question := &packet.OfferResurrection{Caster: c.Caster.GUID, Waits: !c.Spell.Is(content.SpellNoRevivalWait)}
	if c.Player() == nil {
		question.Name = c.Caster.DisplayName()
	}
	p.Send(question)
	c.Log(i, packet.EffectLogEntry{Target: p.GUID})
}

func shares(p *world.Player, percent float32) (health, mana uint32) {
	return uint32(float32(p.Uint(field.UnitMaxHealth)) * percent / 100), uint32(float32(p.Uint(field.UnitMaxPower)) * percent / 100)
}

// Answer takes a dead player's choice. One that accepts is taken to the caster, and lives once it is there.
func Answer(tx *world.Tx, p *world.Player, req *packet.AnswerResurrection) {
	switch offered := p.Revival; {
	case offered == nil || offered.By != req.Caster || offered.Accepted:
	case !req.Accept || p.Alive():
		p.Revival = nil
	default:
		offered.Accepted = true
		if move.Teleport(tx, p, offered.At) != nil {
			arrive(tx, p)
		}
	}
}

func arrive(tx *world.Tx, p *world.Player) {
	if offered := p.Revival; offered != nil && offered.Accepted && !p.Alive() {
		raise(tx, p, offered.Health, offered.Mana)
	}
}

func raise(tx *world.Tx, p *world.Player, health, mana uint32) {
	death.Revive(tx, p)
	p.SetHealth(max(health, 1))
	p.SetUint(field.UnitPower, min(mana, p.Uint(field.UnitMaxPower)))
	energy := field.Index(content.Energy)
	p.SetUint(field.UnitPower+energy, p.Uint(field.UnitMaxPower+energy))
}

// riseAgain takes a negative amount for points of health, and another for a share.
func riseAgain(c *spell.Cast, i int) {
	if p, amount := c.Player(), c.Amount(i, c.Caster); p != nil && !p.Alive() && amount < 0 {
		raise(c.Tx, p, uint32(-amount), uint32(c.Effect(i).Misc))
	} else if p != nil && !p.Alive() {
		health, mana := shares(p, amount)
		raise(c.Tx, p, health, mana)
	}
}

// Rise casts the spell with which a player who has just died may raise itself, such as a soulstone's.
func (s *Service) Rise(tx *world.Tx, p *world.Player, _ *packet.RaiseSelf) {
	if own := tx.Content().Spells[p.Uint(field.PlayerSelfResurrectSpell)]; own != nil && !p.Alive() && !p.IsGhost() {
		s.spells.Cast(tx, spell.Order{Spell: own, Caster: &p.Unit})
	}
}
