package e2e

import (
	"fmt"
	"slices"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	summonImp, summonVoidwalker, impFirebolt, soulShardItem = 688, 697, 3110, 6265
	mottledBoar, felstalker                                 = 3098, 3102
)

// playImp follows the recorded scene, and compares the imp and its bar with VMaNGOS's.
func playImp(realm *realmtest.Realm) {
	const drainLife, rainOfFire, lifeTap = 689, 5740, 1454
	t, recorded := realm.T, realmtest.Recorded(realm.T, "pet_and_channel").From("CMSG_CAST_SPELL")
	m := newMaster(realm, "Thrax", content.Orc, content.Warlock, 20, summonImp, drainLife, rainOfFire, lifeTap)
	defer m.Quit()
	m.GoTo(at(1, -472.44, -4314.91, 43.44))
	m.Stage(func(_ *world.Tx, p *world.Player) { p.SetFlags(field.UnitFlags, world.UnitPvP, false) }) // he comes from enemy land
	start := len(realm.Scene())
	m.cast(summonImp, 0)

	var theirs packet.Values
	for _, line := range recorded.Before("SMSG_PET_SPELLS") {
		if update, is := realmtest.Decode(t, line).(*packet.UpdateObject); is && update.Blocks[0].GUID.High() == packet.HighPet {
			theirs = update.Blocks[0].Values
		}
	}
	imp := m.pet()
	for _, i := range []field.Index{
		field.ObjectEntry, field.ObjectScale, field.UnitHealth, field.UnitMaxHealth, field.UnitPower, field.UnitMaxPower, field.UnitLevel, field.UnitFactionTemplate,
		field.UnitFlags, field.UnitBaseAttackTime, field.UnitDisplayID, field.UnitCreatedBySpell, field.UnitStats, field.UnitStats + 1,
		field.UnitStats + 2, field.UnitStats + 3, field.UnitStats + 4, field.UnitResistances, field.UnitBaseMana, field.UnitBaseHealth, field.UnitBytes2, field.UnitAttackPower,
	} {
		want, present := theirs.Get(i)
		m.expect(fmt.Sprintf("the imp's field %d, %d, is %d", i, imp.Uint32(i), want), present && imp.Uint32(i) == want)
	}
	bar, want := *m.bar(), *realmtest.Decode(t, recorded.From("SMSG_PET_SPELLS")[0]).(*packet.PetBar)
	slices.Sort(bar.Spells)
	slices.Sort(want.Spells)
	want.Pet = imp.GUID
	expectValue(t, "the bar", fmt.Sprint(bar), fmt.Sprint(want))
	names := realmtest.Ask[*packet.PetNameResponse](m.Player, &packet.PetNameQuery{Number: imp.Uint32(field.UnitPetNumber), GUID: imp.GUID})
	m.expect("the imp has a name of its own", len(names) == 1 && names[0].Name != "Imp" && names[0].Name != "" && imp.GUID.Entry() == names[0].Number)

	boar := m.foe(mottledBoar, 15)
	// Blows shorten a channel, and in the recording they break none.
	m.with(boar, func(_ *world.Tx, c *world.Creature) { c.Orders.NoMelee = true })
	m.press(packet.PetCommand+packet.PetAttack, boar)
	pass(m.Player, 3*time.Second)
	m.cast(drainLife, boar)
	pass(m.Player, 6*time.Second)
	m.attempt(rainOfFire, packet.Aim{Flags: packet.TargetDestination, Destination: seen(m.Player, boar).Position.Point()})
	pass(m.Player, 4*time.Second)
	m.Do(&packet.CancelChannel{})
	m.cast(lifeTap, 0)
	m.Stage(func(tx *world.Tx, p *world.Player) { combat.Damage(tx, &p.Unit, tx.Object(boar).AsUnit(), 5000) })
	m.press(packet.PetCommand+packet.PetFollow, 0)
	expectKinds(m.Player, start, recorded, "SPELL_START", "SPELL_GO", "CAST_RESULT", "PET_", "SPELLLOG", "REACTION", "CHANNEL_START", "CHAIN",
		"NONMELEE", "HEALLOG", "PERIODIC", "FAILED", "ENERGIZE", "KILL")
}

func keepDemon(realm *realmtest.Realm) {
	const grimoireOfFirebolt, secondFirebolt, grimoireOfBloodPact, bloodPact = 16302, 7799, 16321, 6307
	t, m := realm.T, newMaster(realm, "Wilma", content.Human, content.Warlock, 20, summonImp, summonVoidwalker)
	m.cast(summonImp, 0)
	number := m.pet().Uint32(field.UnitPetNumber)

	for _, grimoire := range []uint32{grimoireOfFirebolt, grimoireOfBloodPact, grimoireOfFirebolt} {
		slot := give(m.Player, grimoire, 1)
		m.Do(&packet.UseItem{Bag: slot.Bag, Slot: slot.Slot})
		pass(m.Player, 6*time.Second)
	}
	expectValue(t, "the imp's buttons", [2]packet.PetButton(m.bar().Buttons[3:]), [2]packet.PetButton{packet.PetManualSpell + secondFirebolt, packet.PetManualSpell + bloodPact})
	m.ExpectOwns(0, grimoireOfBloodPact, 0)
	m.ExpectOwns(0, grimoireOfFirebolt, 1)

	stamina := m.Self().Uint32(field.UnitStats + 2)
	m.Do(&packet.PetAutocast{Pet: m.pet().GUID, Spell: bloodPact, On: true}, &packet.PetAutocast{Pet: m.pet().GUID, Spell: secondFirebolt, On: true})
	pass(m.Player, 2*time.Second)
	expectValue(t, "stamina from Blood Pact", m.Self().Uint32(field.UnitStats+2)-stamina, 3)

	boar, mark := m.foe(mottledBoar, 40), m.Mark()
	m.press(packet.PetCommand+packet.PetAttack, boar)
	passUntil(m.Player, "the imp has hit", func() bool { return len(m.harmBy(mark, secondFirebolt)) > 0 })
	m.expect("its master is drawn in", fighting(m.Self()))
	m.press(packet.PetStance+packet.PetPassive, 0)
	pass(m.Player, 3*time.Second)
	mark = m.Mark()
	pass(m.Player, 5*time.Second)
	m.expect("a passive imp holds its fire", len(m.harmBy(mark, secondFirebolt)) == 0)
	m.banish(boar)

	m.press(packet.PetCommand+packet.PetStay, 0)
	run(m.Player, at(0, -8955, -132.5, 83.6))
	m.expect("it stays", m.yardsTo(m.pet().GUID) > 15)
	m.press(packet.PetCommand+packet.PetFollow, 0)
	pass(m.Player, 5*time.Second)
	m.expect("it follows", m.yardsTo(m.pet().GUID) < 4)

	// A command can be moved but not lost, and a spell that it lacks is refused.
	attack, pact := packet.PetCommand+packet.PetAttack, packet.PetAutoSpell+bloodPact
	for _, changes := range [][]packet.PetButtonChange{
		{{Slot: 0, Button: pact}, {Slot: 4, Button: attack}}, {{Slot: 1, Button: pact}}, {{Slot: 5, Button: packet.PetAutoSpell + 133}}, {{Slot: 10, Button: pact}},
	} {
		m.Do(&packet.PetSetAction{Pet: m.pet().GUID, Changes: changes})
	}
	failures := realmtest.Ask[*packet.PetCastFailed](m.Player, &packet.PetCast{Pet: m.pet().GUID, Spell: 133})
	m.expect("it casts no Fireball", len(failures) == 1 && failures[0].Refusal == packet.CastNotKnown)

	m.GoTo(at(1, -618.5, -4251.7, 38.7))
	expectValue(t, "the pet beyond the sea", m.pet().Uint32(field.UnitPetNumber), number)
	m.GoTo(pasture)
	m.Quit()
	lobby := realm.Connect("Wilma")
	characters, err := lobby.Characters(realm.Context())
	realm.Must(err)
	expectValue(t, "the pet in the list", [3]uint32{characters[0].PetDisplayID, characters[0].PetLevel, characters[0].PetFamily}, [3]uint32{4449, 20, 23})
	lobby.Quit()
	m = master{realm.Player("Wilma")}
	m.Do()
	expectValue(t, "the bar after a relog", [6]packet.PetButton(m.bar().Buttons[:]), [6]packet.PetButton{
		pact, packet.PetCommand + packet.PetFollow, packet.PetCommand + packet.PetStay, packet.PetAutoSpell + secondFirebolt, attack, packet.PetManualSpell,
	})
	m.expect("it keeps its stance and its aura", m.bar().Stance == packet.PetPassive && m.bears(m.pet().GUID, bloodPact))

	m.Stage(func(_ *world.Tx, p *world.Player) { p.SetUint(field.UnitMountDisplayID, 2404) })
	pass(m.Player, time.Second)
	expectValue(t, "the bar's flags on horseback", m.bar().Flags, packet.PetBarDisabled)
	for _, flying := range []bool{true, false} {
		m.Stage(func(_ *world.Tx, p *world.Player) {
			p.SetUint(field.UnitMountDisplayID, 0)
			p.SetFlags(field.UnitFlags, world.UnitInFlight, flying)
		})
		pass(m.Player, 2*time.Second)
		expectValue(t, "the pet is away", m.bar().Pet == 0, flying)
	}

	give(m.Player, soulShardItem, 1)
	m.cast(summonVoidwalker, 0)
	realm.Run("character level Wilma 60")
	m.Do()
	expectValue(t, "a voidwalker's health at 60", m.pet().Uint32(field.UnitMaxHealth), 3419)
	realm.Run("on Wilma die")
	m.Do()
	m.expect("the demon goes with its master's life", m.bar().Pet == 0 && m.Self().GUIDAt(field.UnitSummon) == 0)
	m.Quit()
	expectValue(t, "stored pets", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM character_pet WHERE owner_guid = ? AND slot = 100", m.GUID.Low()), 2)
	realm.Run("character erase Wilma")
	expectValue(t, "spells of an erased pet", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM pet_spell WHERE guid = ?", number), 0)
}

func tryDemonTalents(realm *realmtest.Realm) {
	const (
		soulLink, sacrifice, demonologist, felStamina, summonFelhunter, devourMagic, shadowWordPain = 19028, 18788, 23825, 18752, 691, 19505, 589
		lessDamage, boon                                                                            = 23844, 18790
	)
	t, m := realm.T, newMaster(realm, "Morda", content.Human, content.Warlock, 60, summonVoidwalker, summonFelhunter, soulLink, sacrifice)
	defer m.Quit()
	give(m.Player, soulShardItem, 1)
	m.cast(summonVoidwalker, 0)
	m.study(demonologist, felStamina)
	m.expect("both are shielded", m.bears(m.GUID, lessDamage) && m.bears(m.pet().GUID, lessDamage))
	expectValue(t, "health with Fel Stamina", m.pet().Uint32(field.UnitMaxHealth), 3419*115/100)

	m.cast(soulLink, 0)
	whole := health(m.pet())
	m.Stage(func(tx *world.Tx, p *world.Player) {
		expectValue(t, "damage that Soul Link takes", combat.Absorb(tx, nil, &p.Unit, content.Fire, 100), 30)
	})
	expectValue(t, "damage to the demon", whole-health(m.pet()), 30)

	m.cast(sacrifice, 0)
	pass(m.Player, 2*time.Second)
	m.expect("the demon dies for a boon", health(m.pet()) == 0 && m.bears(m.GUID, boon) && !m.bears(m.GUID, lessDamage))
	give(m.Player, soulShardItem, 1)
	m.cast(summonFelhunter, 0)
	m.expect("a new demon ends the boon", !m.bears(m.GUID, boon))

	m.Stage(func(tx *world.Tx, p *world.Player) {
		realm.Spells.Give(tx, p.Pet(), &p.Unit, shadowWordPain)
		p.Pet().SetHealth(1000)
	})
	m.press(packet.PetManualSpell+devourMagic, m.GUID)
	m.expect("it devours the spell, and is healed", !m.bears(m.GUID, shadowWordPain) && health(m.pet()) >= 1234)
	m.Do(&packet.PetInfoRequest{})
	m.expect("the bar has the cooldown", len(m.bar().Cooldowns) == 1 && m.bar().Cooldowns[0].Spell == devourMagic)
}
