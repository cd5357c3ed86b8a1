package e2e

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// ring is a place to try spells out: a realm on the full world, with nothing near its spot.
type ring struct {
	*realmtest.Realm
	// resisted counts the spells that have failed the one roll in a hundred that no bonus can win.
	resisted atomic.Int32
}

var ringSpot = content.Location{Map: 1, Position: content.Position{X: 15000, Y: 15000, Z: 10}}

func newRing(t *testing.T) *ring {
	r := &ring{Realm: realmtest.Start(t, realmtest.FullWorld())}
	event.On(r.Bus, func(s spell.Strike) {
		if s.Outcome == content.OutcomeResist {
			r.resisted.Add(1)
		}
	})
	return r
}

// bout is one trial of a level-60 character against a dummy of its level, which has no armour and does nothing unbidden.
// Neither lands critical hits or avoids blows.
type bout struct {
	*realmtest.Player
	ring     *ring
	race     content.Race
	foe      packet.GUID
	book     map[uint32]world.KnownSpell
	goods    world.Goods
	mark     client.Mark
	failures []string
}

func (r *ring) enter(name string, race content.Race, class content.Class) *bout {
	b := &bout{Player: r.Player(name, realmtest.As(race, class)), ring: r, race: race}
	b.GoTo(ringSpot)
	b.Stage(func(tx *world.Tx, p *world.Player) {
		progress.SetLevel(tx, p, 60)
		for slot := range world.SkillSlots {
			if s := p.SkillAt(slot); s.ID != 0 {
				s.Value = s.Max
				p.PutSkill(s)
			}
		}
		b.book, b.goods = maps.Clone(p.Spells), p.Goods
	})
	return b
}

// try runs a trial from a clean start. One that has failed after a spell was resisted gets another go.
func (b *bout) try(t *testing.T, name string, trial func()) {
	t.Helper()
	for range 3 {
		before := b.ring.resisted.Load()
		b.reset()
		if trial(); len(b.failures) == 0 || b.ring.resisted.Load() == before {
			break
		}
	}
	for _, failure := range b.failures {
		t.Errorf("%s: %s", name, failure)
	}
}

func (b *bout) fail(format string, args ...any) {
	b.failures = append(b.failures, fmt.Sprintf(format, args...))
}

func (b *bout) reset() {
	b.Stage(func(tx *world.Tx, p *world.Player) {
		clearRing(tx)
		e, u := b.Realm.Spells, &p.Unit
		e.StopAll(tx, u)
		e.RemoveAuras(tx, u, func(*world.Aura) bool { return true })
		if !p.Alive() {
			death.Revive(tx, p)
		}
		combat.Disengage(tx, u)
		p.Spells, p.Goods, p.Cheats, p.Fight = maps.Clone(b.book), b.goods, 0, world.Fight{}
		p.Magic.Cooldowns, p.Magic.Global, p.Magic.Locked, p.Magic.Diminished = nil, nil, nil, nil
		spell.SetCombo(p, 0, 0)
		skill.Forget(tx, p)
		b.steady(tx, u)
		stats.Refill(p)
		b.foe = b.dummy(tx, p, 3).GUID
	})
	b.Do(&packet.SetSelection{Target: b.foe})
	b.mark, b.failures = b.Mark(), nil
}

// clearRing removes the dummies, and all that spells have summoned.
func clearRing(tx *world.Tx) {
	for _, o := range slices.Collect(tx.ObjectsNear(ringSpot.Position, 100)) {
		if c := o.AsCreature(); c != nil && o.InWorld() {
			combat.Disengage(tx, &c.Unit)
			spawn.Despawn(tx, c, 0)
		} else if g := o.AsGameObject(); g != nil && o.InWorld() {
			spawn.DespawnObject(tx, g, 0)
		} else if o.GUID.High() == packet.HighDynamicObject && o.InWorld() {
			tx.Remove(o)
		}
	}
}

// leave makes way for the next character.
func (b *bout) leave() {
	b.reset()
	b.Stage(func(tx *world.Tx, _ *world.Player) { clearRing(tx) })
	b.Quit()
}

const dummyHealth = 100000

// dummy puts one some yards in front of the player, and facing it.
func (b *bout) dummy(tx *world.Tx, p *world.Player, yards float32) *world.Creature {
	const koboldGeomancer, neutral = 476, 7
	template := *tx.Content().CreatureTemplates[koboldGeomancer]
	template.MinLevel, template.MaxLevel, template.Faction, template.Auras, template.Prowess = 60, 60, neutral, nil, content.Prowess{}
	at := p.Position().Ahead(p.Position().O, yards)
	at.O = at.Bearing(p.Position())
	c := spawn.Summon(tx, &template, at, spawn.Terms{})
	c.Orders = world.Orders{Temper: world.Defensive, NoChase: true, NoMelee: true}
	for i, value := range map[field.Index]uint32{field.UnitMaxHealth: dummyHealth, field.UnitHealth: dummyHealth, field.UnitMaxPower: 5000, field.UnitPower: 5000, field.UnitResistances: 0} {
		c.SetUint(i, value)
	}
	c.SetFloat(field.UnitMinDamage, 100)
	c.SetFloat(field.UnitMaxDamage, 100)
	c.Base = nil
	b.steady(tx, &c.Unit)
	return c
}

func (b *bout) steady(tx *world.Tx, u *world.Unit) {
	for kind, amount := range map[content.AuraKind]float32{
		content.AuraHit: 100, content.AuraSpellHit: 100, content.AuraCrit: -100, content.AuraSpellCrit: -100,
		content.AuraDodge: -100, content.AuraParry: -100, content.AuraBlock: -100,
	} {
		b.lend(tx, u, kind, 0, amount)
	}
}

// lend gives a unit a hidden aura that no spell of the game has.
func (b *bout) lend(tx *world.Tx, u *world.Unit, kind content.AuraKind, misc int32, amount float32) {
	s := &content.Spell{ID: 60000 + uint32(len(u.Auras.List())), Attributes: uint32(content.SpellPassive), ItemClass: -1}
	s.Effects[0] = content.Effect{Kind: content.EffectAura, Aura: kind, Misc: misc}
	b.Realm.Spells.Apply(tx, u, &world.Aura{Spell: s, Caster: u.GUID, Effects: 1, Amounts: [3]float32{amount}, Stacks: 1})
}

func (b *bout) with(work func(tx *world.Tx, p *world.Player, foe *world.Unit)) {
	b.Stage(func(tx *world.Tx, p *world.Player) { work(tx, p, tx.Object(b.foe).AsUnit()) })
}

func (b *bout) on(guid packet.GUID, work func(*world.Tx, *world.Unit)) {
	b.Stage(func(tx *world.Tx, _ *world.Player) { work(tx, tx.Object(guid).AsUnit()) })
}

func (b *bout) boost(guid packet.GUID, kind content.AuraKind, misc int32, amount float32) {
	b.on(guid, func(tx *world.Tx, u *world.Unit) { b.lend(tx, u, kind, misc, amount) })
}

// empower gives 1000 spell power and healing.
func (b *bout) empower() {
	const allMagic = 126
	b.boost(b.GUID, content.AuraDamageDone, allMagic, 1000)
	b.boost(b.GUID, content.AuraHealingDone, allMagic, 1000)
}

// strengthen brings attack power to 1400, which is 100 damage a second.
func (b *bout) strengthen() {
	b.on(b.GUID, func(tx *world.Tx, u *world.Unit) {
		b.lend(tx, u, content.AuraAttackPower, 0, 1400-stats.AttackPower(u, world.MainHand))
		b.lend(tx, u, content.AuraRangedAttackPower, 0, 1400-stats.AttackPower(u, world.RangedHand))
	})
}

func (b *bout) cheat(cheats world.Cheats) {
	b.Stage(func(_ *world.Tx, p *world.Player) { p.Cheats |= cheats })
}

func (b *bout) learn(ids ...uint32) {
	b.Stage(func(tx *world.Tx, p *world.Player) {
		for _, id := range ids {
			skill.Learn(tx, p, id)
		}
	})
}

func (b *bout) set(guid packet.GUID, i field.Index, value uint32) {
	b.on(guid, func(_ *world.Tx, u *world.Unit) { u.SetUint(i, value) })
}

func (b *bout) get(guid packet.GUID, i field.Index) (value float64) {
	b.on(guid, func(_ *world.Tx, u *world.Unit) { value = float64(u.Int(i)) })
	return value
}

const (
	manaField   = field.UnitPower + field.Index(content.Mana)
	rageField   = field.UnitPower + field.Index(content.Rage)
	energyField = field.UnitPower + field.Index(content.Energy)
)

func (b *bout) combo(points uint8) {
	b.Stage(func(_ *world.Tx, p *world.Player) { spell.SetCombo(p, b.foe, points) })
}

func (b *bout) carry(entry, count uint32) {
	b.Stage(func(tx *world.Tx, p *world.Player) { spell.Conjure(tx, p, entry, count, false) })
}

// recede replaces the dummy with one that is some yards away.
func (b *bout) recede(yards float32) {
	b.Stage(func(tx *world.Tx, p *world.Player) {
		clearRing(tx)
		b.foe = b.dummy(tx, p, yards).GUID
	})
	b.Do(&packet.SetSelection{Target: b.foe})
}

func (b *bout) turnAway(guid packet.GUID) {
	b.on(guid, func(tx *world.Tx, u *world.Unit) {
		at := u.Position()
		at.O += math.Pi
		tx.Move(&u.Object, at)
	})
}

func (b *bout) wait(d time.Duration) {
	b.Realm.Clock.Advance(d)
	b.Do()
}

// begin has the client ask for a spell, which the character learns for the purpose, and returns any refusal.
func (b *bout) begin(id uint32, target packet.GUID) packet.CastRefusal {
	b.Stage(func(tx *world.Tx, p *world.Player) {
		p.Magic.Global = nil
		skill.Learn(tx, p, id)
	})
	for _, result := range realmtest.Ask[*packet.CastResult](b.Player, &packet.CastSpell{Spell: id, Aim: packet.Aim{Flags: packet.TargetUnit, Unit: target}}) {
		return result.Refusal
	}
	return packet.CastOK
}

// castOn is begin for a spell that must work. It waits until that has landed.
func (b *bout) castOn(target packet.GUID, id uint32) {
	if refusal := b.begin(id, target); refusal != packet.CastOK {
		b.fail("spell %d is refused: %v", id, refusal)
	}
	for casting := true; casting; {
		b.on(b.GUID, func(_ *world.Tx, u *world.Unit) { casting = spell.Current(u) != nil && !spell.Current(u).Channelling() })
		if casting {
			b.wait(time.Second / 2)
		}
	}
	if b.Realm.World.Content().Spells[id].Speed > 0 {
		b.wait(time.Second / 2)
	}
}

func (b *bout) cast(id uint32)     { b.castOn(b.foe, id) }
func (b *bout) castSelf(id uint32) { b.castOn(b.GUID, id) }

func (b *bout) refused(id uint32, target packet.GUID, want packet.CastRefusal) {
	if got := b.begin(id, target); got != want {
		b.fail("spell %d is answered with %q, and not %q", id, got, want)
	}
}

// foeCasts has the dummy cast a spell at once.
func (b *bout) foeCasts(id uint32, target packet.GUID, amounts ...float32) {
	b.with(func(tx *world.Tx, _ *world.Player, foe *world.Unit) {
		b.Realm.Spells.Trigger(tx, foe, tx.Object(target).AsUnit(), id, amounts...)
	})
}

// swing has one side hit the other once.
func (b *bout) swing(attacker, victim packet.GUID) {
	b.on(attacker, func(tx *world.Tx, u *world.Unit) {
		if c := u.AsCreature(); c != nil {
			c.Orders.NoMelee = false
		}
		u.Fight.Ready = [2]time.Time{}
		combat.Attack(tx, u, tx.Object(victim).AsUnit())
	})
	b.wait(time.Second / 5)
	b.on(attacker, func(tx *world.Tx, u *world.Unit) {
		if combat.Cease(tx, u); u.AsCreature() != nil {
			u.AsCreature().Orders.NoMelee = true
		}
	})
}

// logged returns the amounts of damage, healing or power that the client's combat log shows for a spell, with what was absorbed.
func (b *bout) logged(id uint32) (amounts []float64) {
	for _, p := range b.Since(b.mark) {
		add := func(spell, amount uint32) {
			if spell == id {
				amounts = append(amounts, float64(amount))
			}
		}
		switch p := p.(type) {
		case *packet.SpellDamageLog:
			add(p.Spell, p.Damage+p.Absorbed)
		case *packet.HealLog:
			add(p.Spell, p.Amount)
		case *packet.EnergizeLog:
			add(p.Spell, p.Amount)
		case *packet.PeriodicLog:
			add(p.Spell, p.Ticks[0].Amount+p.Ticks[0].Absorbed)
		}
	}
	return amounts
}

// span is the least and the most that an amount may be. A fraction may be rounded either way.
type span [2]float64

func just(amount float64) span { return span{amount, amount} }

func (s span) holds(amount float64) bool {
	return math.Floor(s[0]+1e-6) <= amount && amount <= math.Ceil(s[1]-1e-6)
}

func times(count int, amount float64) []span { return slices.Repeat([]span{just(amount)}, count) }

// logs expects the whole of a spell's log since the trial began.
func (b *bout) logs(id uint32, want ...span) {
	if got := b.logged(id); !slices.EqualFunc(want, got, span.holds) {
		b.fail("spell %d logs %v, and not %v", id, got, want)
	}
}

func (b *bout) is(what string, got, want float64) {
	if !just(want).holds(got) {
		b.fail("%s is %v, and not %v", what, got, want)
	}
}

// changes expects some work to change a unit's field by an amount.
func (b *bout) changes(guid packet.GUID, i field.Index, by float64, work func()) {
	before := b.get(guid, i)
	work()
	b.is(fmt.Sprintf("the change in field %d", i), b.get(guid, i)-before, by)
}

// aura returns a copy of a unit's aura, which is zero if it has none.
func (b *bout) aura(guid packet.GUID, id uint32) (found world.Aura) {
	b.on(guid, func(_ *world.Tx, u *world.Unit) {
		if a := u.Auras.Find(id); a != nil {
			found = *a
		}
	})
	return found
}

func (b *bout) bears(guid packet.GUID, id uint32, want bool) {
	if got := b.aura(guid, id).Spell != nil; got != want {
		b.fail("that %v has aura %d is %v", guid, id, got)
	}
}

func (b *bout) lasts(guid packet.GUID, id uint32, seconds float64) {
	if got := b.aura(guid, id).Duration.Seconds(); got != seconds {
		b.fail("aura %d lasts %v s, and not %v", id, got, seconds)
	}
}

func (b *bout) attackPower() (power float64) {
	b.on(b.GUID, func(_ *world.Tx, u *world.Unit) { power = float64(stats.AttackPower(u, world.MainHand)) })
	return power
}
