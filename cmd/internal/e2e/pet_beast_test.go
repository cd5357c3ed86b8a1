package e2e

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	tameBeast, callPet, dismissPet, revivePet, feedPet = 1515, 883, 2641, 982, 6991
	direBoar, timberWolf                               = 3099, 69
	petHappiness                                       = field.UnitPower + field.Index(content.Happiness)
)

func (m master) tame(entry uint32) {
	m.Realm.Run(fmt.Sprintf("on creature:%d npc tame %s", m.foe(entry, 3).Low(), m.Name))
	m.Do()
}

func (m master) trainingPoints() int16 {
	halves := m.pet().Uint32(field.UnitTrainingPoints)
	return int16(halves>>16) - int16(halves)
}

func (m master) expectTameFailure(id uint32, target packet.GUID, want packet.TameRefusal) {
	m.Realm.T.Helper()
	mark := m.Mark()
	m.attempt(id, aimAtUnit(target))
	failures := client.Received[*packet.TameFailure](m.Client, mark)
	m.expect(fmt.Sprint("the reason is ", want), len(failures) == 1 && failures[0].Reason == want)
}

func keepBeast(realm *realmtest.Realm) {
	const apple, teachGrowl, growl, teachStamina, teachBite, bite, teachClaw = 4536, 1853, 2649, 4195, 17254, 17253, 2980
	t, m := realm.T, newMaster(realm, "Hilda", content.Dwarf, content.Hunter, 20, tameBeast, callPet, dismissPet, revivePet, feedPet, teachGrowl, teachStamina, teachBite, teachClaw)
	m.expectTameFailure(callPet, 0, packet.TameNoPet)
	boar := m.foe(direBoar, 10)
	m.with(boar, func(tx *world.Tx, c *world.Creature) { spawn.SetLevel(tx, c, 21) })
	m.expectTameFailure(tameBeast, boar, packet.TameTooHigh)
	m.with(boar, func(tx *world.Tx, c *world.Creature) {
		spawn.SetLevel(tx, c, 10)
		c.Orders.NoMelee = true
	})
	m.cast(tameBeast, boar)
	pass(m.Player, 19*time.Second)
	m.expect("taming takes its time", m.Self().GUIDAt(field.UnitSummon) == 0 && fighting(m.Self()))
	pass(m.Player, 2*time.Second)
	_, wild := m.Object(boar)
	m.expect("the wild one has become a pet", !wild && m.pet().Entry() == direBoar && !fighting(m.Self()))
	expectValue(t, "happiness", m.pet().Uint32(petHappiness), 166500)
	// Ten levels of 1.2075, less a tenth for a boar and a quarter for being unhappy.
	expectValue(t, "least damage, in hundredths", int(100*m.pet().Float32(field.UnitMinDamage)), 815)
	expectValue(t, "training points, with Charge to pay for", m.trainingPoints(), -5)

	give(m.Player, apple, 2)
	give(m.Player, soulShardItem, 1)
	feed := func(entry uint32) packet.CastRefusal {
		return m.attempt(feedPet, packet.Aim{Flags: packet.TargetItem, Item: m.StackOf(entry).GUID})
	}
	expectValue(t, "feeding a shard", feed(soulShardItem), packet.CastWrongPetFood)
	expectValue(t, "feeding an apple", feed(apple), packet.CastOK)
	pass(m.Player, 24*time.Second)
	expectValue(t, "happiness after ten bites and three ticks", m.pet().Uint32(petHappiness), 166500+10*35000-3*8750)
	expectValue(t, "least damage when content", int(100*m.pet().Float32(field.UnitMinDamage)), 1086)
	expectValue(t, "apples", m.StackOf(apple).Count, 1)

	expectValue(t, "training with no points", m.attempt(teachStamina, packet.Aim{}), packet.CastTrainingPoints)
	expectValue(t, "teaching a boar to claw", m.attempt(teachClaw, packet.Aim{}), packet.CastBadTargets)
	m.cast(teachGrowl, 0)
	realm.Run("on Hilda pet loyalty 6000")
	realm.Run("on Hilda pet loyalty 12000")
	m.Do()
	before := m.pet().Uint32(field.UnitStats + 2)
	m.cast(teachStamina, 0)
	m.cast(teachBite, 0)
	expectValue(t, "loyalty, points and stamina", [3]int{int(m.pet().Byte(field.UnitBytes1, 1)), int(m.trainingPoints()), int(m.pet().Uint32(field.UnitStats+2) - before)}, [3]int{3, 9, 3})

	// A spell at a distant foe takes the pet there.
	wolf, mark := m.foe(timberWolf, 25), m.Mark()
	m.with(wolf, func(tx *world.Tx, c *world.Creature) {
		spawn.SetLevel(tx, c, 14)
		c.Orders.NoMelee = true
	})
	m.Do(&packet.PetAutocast{Pet: m.pet().GUID, Spell: growl, On: true})
	m.press(packet.PetManualSpell+bite, wolf)
	passUntil(m.Player, "it bites", func() bool {
		return len(client.Received(m.Client, mark, func(cast *packet.SpellGo) bool { return cast.Spell == bite })) > 0
	})
	m.expect("that costs focus", m.pet().Uint32(field.UnitPower+2) < 100)
	m.with(m.pet().GUID, func(_ *world.Tx, c *world.Creature) { c.Minion.Pet.XP = c.Uint(field.UnitPetNextLevelExperience) - 1 })
	pass(m.Player, 8*time.Second)
	m.with(wolf, func(tx *world.Tx, c *world.Creature) {
		expectValue(t, "the wolf's victim", c.Fight.Victim, m.bar().Pet)
		combat.Kill(tx, nil, &c.Unit)
	})
	expectValue(t, "level, experience and points", [3]uint32{m.pet().Uint32(field.UnitLevel), m.pet().Uint32(field.UnitPetExperience), uint32(m.trainingPoints())}, [3]uint32{11, 113, 11})

	rename := func(name string) int {
		return len(realmtest.Ask[*packet.PetNameInvalid](m.Player, &packet.PetRename{Pet: m.pet().GUID, Name: name}))
	}
	m.expect("only a word is a name", rename("Mr. |cff") == 1 && rename("") == 1 && rename("Truffle") == 0 && rename("Again") == 0)
	pass(m.Player, 5*time.Second)
	happy := m.pet().Uint32(petHappiness)
	m.cast(dismissPet, 0)
	expectValue(t, "the bar's pet", m.bar().Pet, 0)
	m.expectTameFailure(revivePet, 0, packet.TamePetNotDead)
	m.cast(callPet, 0)
	m.expect("it resents its dismissal", happy-m.pet().Uint32(petHappiness) >= 50000)
	m.with(m.pet().GUID, func(tx *world.Tx, c *world.Creature) { combat.Kill(tx, nil, &c.Unit) })
	m.Quit()

	m = master{realm.Player("Hilda")}
	defer m.Quit()
	m.expectTameFailure(callPet, 0, packet.TamePetDead)
	m.cast(revivePet, 0)
	expectValue(t, "health when revived", health(m.pet()), m.pet().Uint32(field.UnitMaxHealth)*15/100)
	runner{t, realm.SOAP()}.run("on Hilda pet info", "Truffle", "level 11", "Training points: 11", "2649 4187 7371 17253")
	m.Do(&packet.PetAbandon{Pet: m.pet().GUID})
	runner{t, realm.SOAP()}.run("pet list Hilda", "Pets found: 0")
}

func tryStable(realm *realmtest.Realm) {
	const erma, karrina, teachCharge, charge = 6749, 2879, 7370, 7371
	t, m, gm := realm.T, newMaster(realm, "Stella", content.Dwarf, content.Hunter, 20, tameBeast), runner{realm.T, realm.SOAP()}
	m.tame(direBoar)
	boar, keeper := m.pet().Uint32(field.UnitPetNumber), m.foe(erma, 2)
	choose := func(speaker packet.GUID, kind content.OptionKind) (request *packet.GossipSelect) {
		m.Do(&packet.GossipHello{Speaker: speaker})
		m.Stage(func(_ *world.Tx, p *world.Player) {
			request = &packet.GossipSelect{Speaker: speaker, Index: uint32(slices.IndexFunc(p.Talk.Options, func(o *content.GossipOption) bool { return o.Kind == kind }))}
		})
		return request
	}
	deal := func(request packet.Packet, want uint8) {
		t.Helper()
		expectValue(t, fmt.Sprintf("the outcome of %T", request), realmtest.Ask[*packet.StableResult](m.Player, request)[0].Outcome, want)
	}
	deal(&packet.StablePet{Keeper: keeper}, packet.StableRefused)
	deal(&packet.BuyStableSlot{Keeper: keeper}, packet.StableNoMoney)
	m.Endow(1500, soulShardItem, 1)
	deal(&packet.BuyStableSlot{Keeper: m.GUID}, packet.StableRefused)
	deal(&packet.BuyStableSlot{Keeper: keeper}, packet.StableSoldSlot)
	deal(&packet.StablePet{Keeper: keeper}, packet.StableTookPet)
	m.tame(timberWolf)
	wolf := m.pet().Uint32(field.UnitPetNumber)
	deal(&packet.StablePet{Keeper: keeper}, packet.StableRefused)
	deal(&packet.SwapStabledPet{Keeper: keeper, Number: wolf}, packet.StableRefused)
	deal(&packet.SwapStabledPet{Keeper: keeper, Number: boar}, packet.StableGavePet)
	m.Quit()

	gm.run(fmt.Sprint("pet rename ", wolf, " Fang"), "Fang", "stabled")
	fails(realm, fmt.Sprint("pet rename ", wolf, " 4"), command.BadArgument, "no name")
	fails(realm, "pet delete 999", command.NotFound, "999")
	m = master{realm.Player("Stella")}
	defer m.Quit()
	list := realmtest.Ask[*packet.StableList](m.Player, choose(keeper, content.OptionStable))
	m.expect(fmt.Sprint("the stable shows both: ", list), len(list) == 1 && list[0].Slots == 1 && len(list[0].Pets) == 2 && list[0].Pets[0].Name == "Boar" &&
		list[0].Pets[1] == packet.StabledPet{Number: wolf, Entry: timberWolf, Level: 2, Name: "Fang", Loyalty: 1, Slot: 2})

	m.with(m.pet().GUID, func(tx *world.Tx, c *world.Creature) {
		for range 100 {
			event.Emit(tx.Bus(), spell.Completed{Cast: &spell.Cast{Tx: tx, Engine: realm.Spells, Order: spell.Order{Spell: tx.Content().Spells[charge], Caster: &c.Unit}}})
		}
		m.expect("the hunter learns to teach what her pet casts", c.Master().AsPlayer().Knows(teachCharge))
	})
	trainer := m.foe(karrina, 2)
	m.with(trainer, func(_ *world.Tx, c *world.Creature) { c.SetUint(field.UnitFactionTemplate, 35) })
	offers := realmtest.Ask[*packet.OfferPetUnlearn](m.Player, choose(trainer, content.OptionUntrain))
	m.Do(&packet.PetUnlearn{Pet: m.pet().GUID})
	m.expect("it forgets all for ten silver", len(offers) == 1 && offers[0].Price == 1000 && m.Self().Uint32(field.PlayerCoinage) == 0 && m.bar().Buttons[3].Action() == 0)

	gm.run("on Stella pet learnspell 2649", "[2649]")
	gm.run("on Stella pet unlearnspell 2649", "[]")
	gm.run("on Stella pet loyalty -2000", "gone")
	realmtest.Expect[*packet.PetBroken](m.Player)
	gm.run(fmt.Sprint("pet delete ", wolf), "gone")
	expectValue(t, "stored pets", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM character_pet WHERE owner_guid = ?", m.GUID.Low()), 0)
	m.banish(keeper, trainer)
}

func tryBeastTalents(realm *realmtest.Realm) {
	const endurance, spiritBond, bond, wrath, mendPet, improvedMend, poison, polymorph, rod, tamedByRod = 19587, 20895, 24529, 19574, 136, 19573, 744, 118, 19694, 19681
	t, m := realm.T, newMaster(realm, "Bruna", content.Dwarf, content.Hunter, 60, wrath, mendPet, improvedMend, rod)
	defer m.Quit()
	boar := m.foe(direBoar, 5)
	m.cast(rod, boar)
	pass(m.Player, 21*time.Second)
	m.expect("the rod charms it", m.bar().Pet == boar && m.bears(boar, tamedByRod))
	m.banish(boar)

	m.tame(timberWolf)
	m.with(m.pet().GUID, func(_ *world.Tx, c *world.Creature) { c.Minion.Pet.Level = 60 })
	m.GoTo(pasture)
	expectValue(t, "a wolf at 60", [2]uint32{m.pet().Uint32(field.UnitMaxHealth), m.pet().Uint32(field.UnitResistances)}, [2]uint32{3052, (3814 + 200) * 105 / 100})
	m.study(endurance, spiritBond)
	expectValue(t, "health with Endurance Training", m.pet().Uint32(field.UnitMaxHealth), 3052*115/100)
	m.expect("they are bonded", m.bears(m.GUID, bond) && m.bears(m.pet().GUID, bond))

	m.Stage(func(tx *world.Tx, p *world.Player) { realm.Spells.Give(tx, p.Pet(), p.Pet(), poison) })
	for range 2 {
		m.cast(mendPet, 0)
		pass(m.Player, 5*time.Second)
	}
	m.expect("mending has cleansed it", !m.bears(m.pet().GUID, poison))

	damage := m.pet().Float32(field.UnitMinDamage)
	m.cast(wrath, 0)
	expectValue(t, "damage in a wrath, in per cent", math.Round(float64(100*m.pet().Float32(field.UnitMinDamage)/damage)), 150)
	mage := m.foe(mottledBoar, 5)
	m.with(mage, func(tx *world.Tx, c *world.Creature) {
		realm.Spells.Trigger(tx, &c.Unit, tx.Object(m.bar().Pet).AsUnit(), polymorph)
	})
	m.expect("nothing holds it", !m.bears(m.pet().GUID, polymorph))
	m.banish(mage)
	pass(m.Player, 19*time.Second)
	m.expect("the immunities end with the wrath", !m.bears(m.pet().GUID, 24395))
}
