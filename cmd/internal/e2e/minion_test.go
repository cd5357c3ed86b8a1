package e2e

import (
	"fmt"
	"slices"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/repertoire"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// made returns what the player's client has of its summons by a spell.
func (m master) made(id uint32) []client.Object {
	return slices.DeleteFunc(m.Objects(field.TypeUnit), func(o client.Object) bool { return o.Uint32(field.UnitCreatedBySpell) != id })
}

func tryTotems(realm *realmtest.Realm) {
	const (
		strength, stoneclaw, earthbind, searing, fireNova, manaTide, grounding, sentry = 8075, 5730, 2484, 3599, 1535, 16190, 8177, 6495
		searingBolt, novaBlast, slowed, frostbolt                                      = 22048, 8349, 3600, 116
	)
	t, m := realm.T, newMaster(realm, "Tomo", content.Tauren, content.Shaman, 40, strength, stoneclaw, earthbind, searing, fireNova, manaTide, grounding, sentry)
	defer m.Quit()
	m.GoTo(at(1, -618.5, -4251.7, 38.7))
	for tool := range uint32(4) {
		give(m.Player, 5175+tool, 1)
	}
	before := m.Self().Uint32(field.UnitStats)
	m.cast(strength, 0)
	expectValue(t, "strength from the totem", m.Self().Uint32(field.UnitStats)-before, 10)
	expectValue(t, "its health", health(m.made(strength)[0]), 5)

	boar := m.foe(mottledBoar, 6)
	m.cast(earthbind, 0)
	m.expect("one of earth replaces the other", len(m.made(strength)) == 0 && m.Self().Uint32(field.UnitStats) == before)
	m.expect("Earthbind works at once", m.bears(boar, slowed))
	m.banish(boar)

	boar = m.foe(mottledBoar, 6)
	m.cast(stoneclaw, 0)
	pass(m.Player, time.Second)
	expectValue(t, "the taunted boar's target", seen(m.Player, boar).GUIDAt(field.UnitTarget), m.made(stoneclaw)[0].GUID)
	m.with(boar, func(_ *world.Tx, c *world.Creature) { c.Orders.NoMelee = true })
	woundTo(m.Player, boar, 99)

	mark := m.Mark()
	m.cast(searing, 0)
	pass(m.Player, 8*time.Second)
	bolts := m.harmBy(mark, searingBolt)
	m.expect(fmt.Sprint("Searing Totem has shot thrice, not ", len(bolts), " times, for 9 to 11"), len(bolts) == 3 &&
		!slices.ContainsFunc(bolts, func(log *packet.SpellDamageLog) bool { return log.Flags == 0 && (log.Damage < 9 || log.Damage > 11) }))
	m.cast(fireNova, 0)
	pass(m.Player, 6*time.Second)
	blasts := m.harmBy(mark, novaBlast)
	m.expect("Fire Nova goes off once, for 53 to 62", len(blasts) == 1 && blasts[0].Damage >= 53 && blasts[0].Damage <= 62 && len(m.made(fireNova)) == 0)

	m.cast(grounding, 0)
	mark = m.Mark()
	for range 2 {
		m.with(boar, func(tx *world.Tx, c *world.Creature) {
			realm.Spells.Trigger(tx, &c.Unit, tx.Object(m.GUID).AsUnit(), frostbolt)
		})
		pass(m.Player, time.Second)
	}
	casts := client.Received(m.Client, mark, func(cast *packet.SpellGo) bool { return cast.Spell == frostbolt })
	m.expect("Grounding takes the first spell alone", len(casts) == 2 && casts[0].Targets.Object != m.GUID && casts[1].Targets.Object == m.GUID)
	m.banish(boar)

	m.cast(manaTide, 0)
	mark = m.Mark()
	pass(m.Player, 14*time.Second)
	var mana uint32
	for _, log := range client.Received(m.Client, mark, func(log *packet.PeriodicLog) bool { return log.Target == m.GUID }) {
		mana += log.Ticks[0].Amount
	}
	expectValue(t, "mana from the tide", mana, 4*170)

	m.cast(sentry, 0)
	expectValue(t, "far sight", m.Self().GUIDAt(field.PlayerFarsight), m.made(sentry)[0].GUID)
	m.Do(&packet.CancelAura{Spell: sentry})
	m.expect("the sentry goes with its aura", len(m.made(sentry)) == 0 && m.Self().GUIDAt(field.PlayerFarsight) == 0)
}

// steerNorth has a client take over what it has been given control of, and move that ten yards.
func (m master) steerNorth(guid packet.GUID) {
	m.Realm.T.Helper()
	pass(m.Player, time.Second)
	realmtest.Expect(m.Player, func(c *packet.ClientControl) bool { return c.Unit == guid && c.Steers })
	expectValue(m.Realm.T, "far sight", m.Self().GUIDAt(field.PlayerFarsight), guid)
	var from content.Position
	m.with(guid, func(_ *world.Tx, c *world.Creature) { from = c.Position() })
	m.Do(&packet.SetActiveMover{Mover: guid})
	for _, yards := range []float32{10, 200} { // the second is too far
		m.Do(&packet.Move{Op: packet.MsgMoveHeartbeat, Info: packet.MoveInfo{Position: world.Wire(from.Ahead(0, yards))}})
	}
	m.with(guid, func(_ *world.Tx, c *world.Creature) {
		m.expect("it has moved, and its master has not", c.Position().Distance(from.Ahead(0, 10)) < 0.1 && c.Master().Position().Distance(pasture.Position) < 0.1)
	})
	m.Do(&packet.CancelChannel{}, &packet.SetActiveMover{Mover: m.GUID})
	m.expect("its master is itself again", m.Self().GUIDAt(field.PlayerFarsight) == 0 && m.Self().GUIDAt(field.UnitCharm) == 0)
}

func tryCharms(realm *realmtest.Realm) {
	const enslave, mindControl, eyeOfKilrogg, inferno, infernalStone, eyesOfTheBeast, rogueWizard, wizardsFrostbolt = 1098, 605, 126, 1122, 5565, 1002, 474, 13322
	t, m := realm.T, newMaster(realm, "Circe", content.Human, content.Warlock, 60, enslave, mindControl, eyeOfKilrogg, inferno, summonImp, eyesOfTheBeast)
	defer m.Quit()
	give(m.Player, soulShardItem, 1)
	demon, boar := m.foe(felstalker, 10), m.foe(mottledBoar, 20)
	m.with(demon, func(tx *world.Tx, c *world.Creature) { spawn.SetLevel(tx, c, 60) })
	expectValue(t, "enslaving one too strong", m.attempt(enslave, aimAtUnit(demon)), packet.CastHighLevel)
	m.with(demon, func(tx *world.Tx, c *world.Creature) { spawn.SetLevel(tx, c, 20) })
	m.cast(enslave, demon)
	m.expect("it serves", m.bar().Pet == demon && m.bar().Duration > 290_000 && !fighting(m.Self()) && health(seen(m.Player, demon)) > 100)
	m.press(packet.PetCommand+packet.PetAttack, boar)
	passUntil(m.Player, "it has hurt the boar", func() bool { return fighting(seen(m.Player, boar)) })
	m.banish(boar)
	m.press(packet.PetCommand+packet.PetDismiss, 0)
	m.expect("it turns on her", m.bar().Pet == 0 && seen(m.Player, demon).GUIDAt(field.UnitTarget) == m.GUID)
	m.banish(demon)

	wizard := m.foe(rogueWizard, 10)
	m.cast(mindControl, wizard)
	expectValue(t, "the wizard's first spell", m.bar().Buttons[1], packet.PetPlainSpell+wizardsFrostbolt)
	m.steerNorth(wizard)
	m.expect("he is angry", fighting(m.Self()))
	m.banish(wizard)

	m.cast(summonImp, 0)
	m.cast(eyesOfTheBeast, 0)
	m.steerNorth(m.pet().GUID)
	m.cast(eyeOfKilrogg, 0)
	m.steerNorth(m.made(eyeOfKilrogg)[0].GUID)
	m.expect("the eye is gone, and the imp's bar is back", len(m.made(eyeOfKilrogg)) == 0 && m.bar().Pet == m.pet().GUID)

	give(m.Player, infernalStone, 1)
	expectValue(t, "Inferno", m.attempt(inferno, packet.Aim{Flags: packet.TargetDestination, Destination: world.Wire(pasture.Ahead(0, 8)).Point()}), packet.CastOK)
	infernal := seen(m.Player, m.bar().Pet)
	m.expect("an infernal of her level serves in the imp's place", infernal.Entry() == 89 && infernal.Uint32(field.UnitLevel) == 60 && m.Self().GUIDAt(field.UnitSummon) == 0)
	m.banish(infernal.GUID)
}

func tryFarSight(realm *realmtest.Realm) {
	const eagleEye, mindVision, dughan = 6197, 2096, 240
	m := newMaster(realm, "Iris", content.Dwarf, content.Hunter, 40, eagleEye, mindVision)
	defer m.Quit()
	inSight := func() bool {
		return slices.ContainsFunc(m.Objects(field.TypeUnit), func(o client.Object) bool { return o.Entry() == dughan })
	}
	m.attempt(eagleEye, packet.Aim{Flags: packet.TargetDestination, Destination: packet.Vec3{X: -9465, Y: 62, Z: 56}})
	m.expect("she sees Goldshire", inSight() && seen(m.Player, m.Self().GUIDAt(field.PlayerFarsight)).Type == field.TypeDynamicObject)
	m.Do(&packet.CancelAura{Spell: eagleEye})
	m.expect("she no longer does", !inSight() && m.Self().GUIDAt(field.PlayerFarsight) == 0)

	boar := m.foe(mottledBoar, 10)
	m.cast(mindVision, boar)
	m.with(boar, func(tx *world.Tx, c *world.Creature) { ai.Place(tx, c, content.Position{X: -9465, Y: 62, Z: 56}) })
	m.expect("she sees what the boar sees", inSight())
	m.banish(boar)
	m.expect("that ends with the boar", !inSight() && m.Self().GUIDAt(field.PlayerFarsight) == 0)
}

func trySummons(realm *realmtest.Realm) {
	const dragonling, cat, wildSummons, passingPet = 4073, 10673, 7067, 513
	m := newMaster(realm, "Gizmo", content.Gnome, content.Mage, 50, dragonling, cat, wildSummons, passingPet)
	defer m.Quit()
	m.cast(cat, 0)
	m.cast(dragonling, 0)
	boar := m.foe(mottledBoar, 10)
	woundTo(m.Player, boar, 99)
	pass(m.Player, 2*time.Second)
	m.expect("the guardian fights, and the cat does not", m.made(dragonling)[0].GUIDAt(field.UnitTarget) == boar && m.made(cat)[0].GUIDAt(field.UnitTarget) == 0)
	m.banish(boar)
	m.cast(cat, 0)
	m.cast(passingPet, 0)
	m.expect("a passing pet has a bar", m.bar().Pet == m.made(passingPet)[0].GUID)
	pass(m.Player, time.Minute)
	m.expect("all have gone", len(m.made(cat))+len(m.made(dragonling))+len(m.made(passingPet)) == 0 && m.bar().Pet == 0)

	m.cast(wildSummons, 0)
	wild := m.made(wildSummons)
	m.expect("a wild summon has no master", len(wild) > 0 && wild[0].GUIDAt(field.UnitSummonedBy) == 0)
	for _, o := range wild {
		m.banish(o.GUID)
	}
}

func trySpellLists(realm *realmtest.Realm) {
	const geomancer, fireball, oracle, enrager = 476, 20793, 456, 4064
	t, m := realm.T, newMaster(realm, "Tank", content.Human, content.Warrior, 60)
	defer m.Quit()
	caster, mark := m.foe(geomancer, 25), m.Mark()
	woundTo(m.Player, caster, 99)
	pass(m.Player, 12*time.Second)
	m.expect("it casts from afar", len(client.Received(m.Client, mark, func(cast *packet.SpellGo) bool { return cast.Spell == fireball })) >= 2 && m.yardsTo(caster) > 20)
	m.with(caster, func(_ *world.Tx, c *world.Creature) { c.SetUint(field.UnitPower, 0) })
	passUntil(m.Player, "it closes in for lack of mana", func() bool { return m.yardsTo(caster) < 6 })
	passUntil(m.Player, "it regains some", func() bool { return seen(m.Player, caster).Uint32(field.UnitPower) > 0 })
	m.banish(caster)

	healer, hurt := m.foe(oracle, 20), m.foe(oracle, 22)
	woundTo(m.Player, hurt, 30)
	woundTo(m.Player, healer, 99)
	passUntil(m.Player, "the hurt one is healed", func() bool {
		return len(client.Received(m.Client, mark, func(log *packet.HealLog) bool { return log.Target == hurt })) > 0
	})
	m.banish(healer, hurt)

	var scripts []uint32
	event.On(realm.Bus, func(e repertoire.Scripted) { scripts = append(scripts, e.Script) })
	scripted := m.foe(enrager, 3)
	woundTo(m.Player, scripted, 99)
	pass(m.Player, 7*time.Second)
	m.banish(scripted)
	expectValue(t, "scripts", fmt.Sprint(scripts), "[3019]")

	// One that is drawn from afar brings the comrade that it passes.
	runner, comrade := m.foe(defiasThug, 40), m.foe(defiasThug, 3)
	woundTo(m.Player, runner, 99)
	pass(m.Player, 2*time.Second)
	m.expect("its first call is too far off", !fighting(seen(m.Player, comrade)))
	pass(m.Player, 6*time.Second)
	m.expect("a later one is heard", fighting(seen(m.Player, comrade)))
	m.banish(runner, comrade)
}
