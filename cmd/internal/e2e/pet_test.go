package e2e

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// pasture is a flat and empty place in Northshire.
var pasture = at(0, -8975, -132.5, 84)

// master is a player with what the tests of minions do again and again.
type master struct{ *realmtest.Player }

func newMaster(realm *realmtest.Realm, name string, race content.Race, class content.Class, level int, spells ...uint32) master {
	m := master{realm.Player(name, realmtest.As(race, class))}
	realm.Run(fmt.Sprint("character level ", name, " ", level))
	m.GoTo(pasture)
	m.study(spells...)
	return m
}

func (m master) study(spells ...uint32) {
	m.Stage(func(tx *world.Tx, p *world.Player) {
		for _, id := range spells {
			skill.Learn(tx, p, id)
		}
	})
}

// attempt casts a spell with full mana, waits for its cast time, and returns how it went.
func (m master) attempt(id uint32, aim packet.Aim) packet.CastRefusal {
	m.Realm.T.Helper()
	m.Stage(func(_ *world.Tx, p *world.Player) {
		p.SetUint(field.UnitPower, p.Uint(field.UnitMaxPower))
		p.Magic.Global, p.Magic.Cooldowns = nil, nil
	})
	mark := m.Mark()
	m.Do(&packet.CastSpell{Spell: id, Aim: aim})
	for range 12 {
		if results := client.Received(m.Client, mark, func(r *packet.CastResult) bool { return r.Spell == id }); len(results) > 0 {
			return results[0].Refusal
		}
		pass(m.Player, time.Second)
	}
	m.Realm.T.Fatalf("spell %d has no result", id)
	return 0
}

func aimAtUnit(guid packet.GUID) (aim packet.Aim) {
	if guid != 0 {
		aim = packet.Aim{Flags: packet.TargetUnit, Unit: guid}
	}
	return aim
}

func (m master) cast(id uint32, target packet.GUID) {
	m.Realm.T.Helper()
	if target != 0 {
		face(m.Player, target)
	}
	if refusal := m.attempt(id, aimAtUnit(target)); refusal != packet.CastOK {
		m.Realm.T.Fatalf("spell %d is refused: %v", id, refusal)
	}
}

func (m master) pet() client.Object { return seen(m.Player, m.Self().GUIDAt(field.UnitSummon)) }

func (m master) bar() *packet.PetBar {
	bars := client.Received[*packet.PetBar](m.Client, 0)
	return bars[len(bars)-1]
}

func (m master) press(button packet.PetButton, target packet.GUID) {
	m.Do(&packet.PetAction{Pet: m.bar().Pet, Button: button, Target: target})
}

func (m master) with(guid packet.GUID, work func(*world.Tx, *world.Creature)) {
	m.Stage(func(tx *world.Tx, _ *world.Player) { work(tx, tx.Object(guid).AsCreature()) })
}

// foe puts a creature beside the player that is hard to kill, and starts no fight.
func (m master) foe(entry uint32, yards float32) packet.GUID {
	var guid packet.GUID
	m.Stage(func(tx *world.Tx, p *world.Player) {
		c := spawn.Summon(tx, tx.Content().CreatureTemplates[entry], spell.Stride(tx, p.Position(), math.Pi, yards), spawn.Terms{})
		c.SetUint(field.UnitMaxHealth, 5000)
		c.SetHealth(5000)
		c.Orders.Temper, guid = world.Defensive, c.GUID
	})
	return guid
}

func (m master) banish(guids ...packet.GUID) {
	for _, guid := range guids {
		m.with(guid, func(tx *world.Tx, c *world.Creature) { spawn.Despawn(tx, c, 0) })
	}
}

func (m master) yardsTo(guid packet.GUID) (yards float32) {
	m.Stage(func(tx *world.Tx, p *world.Player) { yards = p.Position().Distance(tx.Object(guid).Position()) })
	return yards
}

func (m master) bears(guid packet.GUID, aura uint32) (found bool) {
	m.Stage(func(tx *world.Tx, _ *world.Player) { found = tx.Object(guid).AsUnit().Auras.Find(aura) != nil })
	return found
}

func (m master) harmBy(mark client.Mark, id uint32) []*packet.SpellDamageLog {
	return client.Received(m.Client, mark, func(log *packet.SpellDamageLog) bool { return log.Spell == id })
}

func (m master) expect(what string, holds bool) {
	m.Realm.T.Helper()
	if !holds {
		m.Realm.T.Errorf("it is not so that %s", what)
	}
}

func TestMinionsOnTheFullWorld(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	for _, part := range []struct {
		name string
		play func(*realmtest.Realm)
	}{
		{"pet_and_channel", playImp}, {"a demon's life", keepDemon}, {"talents of a warlock", tryDemonTalents},
		{"a beast's life", keepBeast}, {"the stable", tryStable}, {"talents of a hunter", tryBeastTalents},
		{"totems", tryTotems}, {"charms", tryCharms}, {"far sight", tryFarSight}, {"other summons", trySummons}, {"spell lists", trySpellLists},
		{"every summons", tryEverySummons}, {"every list", tryEveryList},
	} {
		realm.Subtest(part.name, part.play)
	}
}
