package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

func TestCraftsAndItemSpells(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	for _, part := range []struct {
		name string
		play func(*realmtest.Realm)
	}{
		{"tailoring", tryTailoring}, {"herbs and hides", tryGathering}, {"fishing", tryFishing}, {"locks and pockets", tryThieving},
		{"enchanting", tryEnchanting}, {"equipment", tryItemSpells}, {"relog", tryKeepingAuras}, {"traps and portals", tryConjuring},
		{"sickness", trySickness}, {"commands", trySpellCommands},
	} {
		realm.Subtest(part.name, part.play)
	}
}

// schooled returns a player of level 60 who knows some spells.
func schooled(realm *realmtest.Realm, name string, race content.Race, class content.Class, spells ...uint32) *realmtest.Player {
	p := realm.Player(name, realmtest.As(race, class))
	realm.Run("character level " + name + " 60")
	for _, id := range spells {
		realm.Run(fmt.Sprint("on ", name, " learn ", id))
	}
	return p
}

// outcomeOf sends a cast or a use, waits until that is over, and returns how it ended.
func outcomeOf(p *realmtest.Player, request packet.Packet) packet.CastRefusal {
	p.Realm.T.Helper()
	pass(p, 2*time.Second) // the global cooldown
	mark := p.Mark()
	p.Do(request)
	for range 30 {
		if results := client.Received[*packet.CastResult](p.Client, mark); len(results) > 0 {
			return results[0].Refusal
		}
		pass(p, time.Second)
	}
	p.Realm.T.Fatalf("%+v has no result", request)
	return 0
}

// expectCast demands an outcome, after any slips that call for another try.
func expectCast(p *realmtest.Player, id uint32, aim packet.Aim, want packet.CastRefusal) {
	p.Realm.T.Helper()
	got := packet.CastTryAgain
	for try := 0; got == packet.CastTryAgain && try < 20; try++ {
		got = outcomeOf(p, &packet.CastSpell{Spell: id, Aim: aim})
	}
	if got != want {
		p.Realm.T.Fatalf("spell %d ends with %q, not %q", id, got, want)
	}
}

func onUnit(guid packet.GUID) packet.Aim { return packet.Aim{Flags: packet.TargetUnit, Unit: guid} }

func onItem(p *realmtest.Player, entry uint32) packet.Aim {
	return packet.Aim{Flags: packet.TargetItem, Item: itemOf(p, entry).GUID()}
}

func itemOf(p *realmtest.Player, entry uint32) *world.Item {
	var found world.Item
	p.Stage(func(_ *world.Tx, player *world.Player) {
		for _, it := range player.Goods.Items {
			if it.Template.ID == entry {
				found = it
			}
		}
	})
	return &found
}

func expectSkill(p *realmtest.Player, id, want uint16) {
	p.Realm.T.Helper()
	var got uint16
	p.Stage(func(_ *world.Tx, player *world.Player) { got = player.Skill(id).Value })
	expectValue(p.Realm.T, fmt.Sprint("skill ", id), got, want)
}

func lootOf(p *realmtest.Player) *packet.LootWindow {
	p.Realm.T.Helper()
	window := realmtest.Expect[*packet.LootWindow](p)
	for _, it := range window.Items {
		p.Do(&packet.TakeLoot{Slot: it.Slot})
	}
	p.Do(&packet.TakeLootMoney{}, &packet.ReleaseLoot{Source: window.Source})
	return window
}

func tryTailoring(realm *realmtest.Realm) {
	const tailoring, skill, makeBolt, bolt, pattern = 3908, 197, 2963, 2996, 2598
	tam := schooled(realm, "Tam", content.Human, content.Mage, tailoring)
	tam.Endow(0, linenCloth, 5)
	expectCast(tam, makeBolt, packet.Aim{}, packet.CastOK)
	expectCast(tam, makeBolt, packet.Aim{}, packet.CastOK)
	expectCast(tam, makeBolt, packet.Aim{}, packet.CastItemNotReady)
	tam.ExpectOwns(0, bolt, 2)
	tam.ExpectOwns(0, linenCloth, 1)
	expectSkill(tam, skill, 3)

	tam.Stage(func(_ *world.Tx, p *world.Player) { p.PutSkill(world.Skill{ID: skill, Step: 1, Value: 50, Max: 75}) })
	at := give(tam, pattern, 1)
	expectValue(realm.T, "reading the pattern", outcomeOf(tam, &packet.UseItem{Bag: at.Bag, Slot: at.Slot}), packet.CastOK)
	tam.ExpectOwns(0, pattern, 0)
	realmtest.Expect(tam, func(l *packet.LearnedSpell) bool { return l.Spell == 2389 })

	tam.Do(&packet.UnlearnSkill{Skill: skill})
	expectSkill(tam, skill, 0)
	expectCast(tam, makeBolt, packet.Aim{}, packet.CastNotKnown)
	tam.Quit()
}

func tryGathering(realm *realmtest.Realm) {
	const herbs, skinning, knife, silverleaf, leaf, boar = 2366, 8613, 7005, 1617, 765, 113
	gwen := schooled(realm, "Gwen", content.Human, content.Warrior, herbs, skinning)
	var plant packet.GUID
	gwen.Stage(func(tx *world.Tx, p *world.Player) {
		plant = spawn.SummonObject(tx, tx.Content().ObjectTemplates[silverleaf], p.Position(), 0, nil).GUID
	})
	expectCast(gwen, herbs, packet.Aim{Flags: packet.TargetGameObject, Object: plant}, packet.CastOK)
	expectValue(realm.T, "the herb", lootOf(gwen).Items[0].Entry, leaf)
	expectSkill(gwen, content.SkillHerbalism, 2)

	beast := summonBeside(realm.T, gwen, boar, 1)
	gwen.Stage(func(tx *world.Tx, p *world.Player) { combat.Damage(tx, &p.Unit, tx.Object(beast).AsUnit(), 1e4) })
	gwen.Do(&packet.OpenLoot{Source: beast})
	lootOf(gwen)
	gwen.Endow(0, knife, 1)
	face(gwen, beast)
	expectCast(gwen, skinning, onUnit(beast), packet.CastOK)
	if hide := lootOf(gwen); len(hide.Items) == 0 {
		realm.T.Error("the boar has no hide")
	}
	expectSkill(gwen, content.SkillSkinning, 2)
	expectCast(gwen, skinning, onUnit(beast), packet.CastTargetUnskinnable)
	gwen.Quit()
}

func tryFishing(realm *realmtest.Realm) {
	const fishing, pole = 7620, 6256
	finn := schooled(realm, "Finn", content.Human, content.Warrior, fishing)
	expectCast(finn, fishing, packet.Aim{}, packet.CastEquippedItemClass)
	realm.Run("reset items Finn")
	finn.Do(&packet.AutoEquip{From: give(finn, pole, 1)})
	expectCast(finn, fishing, packet.Aim{}, packet.CastNotFishable)

	finn.GoTo(at(0, -9490, -320, 58))
	finn.Stage(func(_ *world.Tx, p *world.Player) {
		p.PutSkill(world.Skill{ID: content.SkillFishing, Value: 30, Max: 75})
	})
	bobber := func() packet.GUID {
		expectCast(finn, fishing, packet.Aim{}, packet.CastOK)
		return packet.GUID(finn.Self().Uint32(field.UnitChannelObject)) | packet.GUID(finn.Self().Uint32(field.UnitChannelObject+1))<<32
	}
	finn.Do(&packet.UseObject{Object: bobber()})
	realmtest.Expect[*packet.FishNotHooked](finn)

	float, mark := bobber(), finn.Mark()
	passUntil(finn, "a fish bites", func() bool { return len(client.Received[*packet.ObjectAnimation](finn.Client, mark)) > 0 })
	finn.Do(&packet.UseObject{Object: float})
	if catch := lootOf(finn); catch.Kind != packet.FishingLoot || len(catch.Items) == 0 || finn.Self().Uint32(field.UnitChannelSpell) != 0 {
		realm.T.Errorf("the catch is %+v", catch)
	}
	expectSkill(finn, content.SkillFishing, 31)
	finn.Quit()
}

func tryThieving(realm *realmtest.Realm) {
	const pickLock, pickPocket, stealth, tools, lockbox = 1804, 921, 1787, 5060, 4632
	rook := schooled(realm, "Rook", content.Human, content.Rogue, pickLock, pickPocket, stealth)
	box := give(rook, lockbox, 1)
	expectRefused(rook, &packet.OpenItem{At: box}, packet.InventoryItemLocked)
	expectCast(rook, pickLock, onItem(rook, lockbox), packet.CastTotems)
	rook.Endow(0, tools, 1)
	expectCast(rook, pickLock, onItem(rook, lockbox), packet.CastOK)
	lootOf(rook)
	rook.Stage(func(_ *world.Tx, p *world.Player) { expectValue(realm.T, "boxes", p.Goods.Count(lockbox, true), 0) })
	expectSkill(rook, content.SkillLockpicking, 2)

	expectCast(rook, stealth, packet.Aim{}, packet.CastOK)
	thug := summonBeside(realm.T, rook, defiasThug, 3)
	face(rook, thug)
	expectCast(rook, pickPocket, onUnit(thug), packet.CastOK)
	if pockets := lootOf(rook); pockets.Money == 0 || fighting(rook.Self()) {
		realm.T.Errorf("the pockets hold %+v, or the thug has noticed", pockets)
	}
	expectCast(rook, pickPocket, onUnit(thug), packet.CastOK)
	expectValue(realm.T, "copper the second time", lootOf(rook).Money, 0)
	rook.Quit()
}

func tryEnchanting(realm *realmtest.Realm) {
	const enchanting, skill, disenchant, minorHealth, rod, dust, bracers, greenSword = 7411, 333, 13262, 7418, 6218, 10940, 2853, 15210
	t, enid, cory := realm.T, schooled(realm, "Enid", content.Human, content.Mage, enchanting), schooled(realm, "Cory", content.Human, content.Warrior)
	enid.Endow(0, greenSword, 1)
	expectCast(enid, disenchant, onItem(enid, greenSword), packet.CastOK)
	lootOf(enid)
	enid.ExpectOwns(0, greenSword, 0)
	expectSkill(enid, skill, 2)

	realm.Run("reset items Enid")
	enid.Endow(0, rod, 1)
	enid.Endow(0, dust, 2)
	expectCast(enid, minorHealth, onItem(enid, rod), packet.CastEquippedItemClass)

	cory.Do(&packet.AutoEquip{From: give(cory, bracers, 1)})
	before := cory.Self().Uint32(field.UnitMaxHealth)
	openTrade(enid, cory)
	cory.Do(&packet.OfferItem{Slot: packet.TradedSlots, From: own(world.SlotWrists)})
	expectCast(enid, minorHealth, packet.Aim{Flags: packet.TargetTradeItem, Item: packet.TradedSlots}, packet.CastDontReport)
	realmtest.Expect(cory, func(o *packet.TradeOffer) bool { return o.Partners && o.Spell == minorHealth })
	enid.ExpectOwns(0, dust, 2)
	cory.Do(&packet.AcceptTrade{})
	enid.Do(&packet.AcceptTrade{})
	expectTrade(packet.TradeComplete, enid, cory)
	enid.ExpectOwns(0, dust, 1)
	expectValue(t, "health from the enchantment", cory.Self().Uint32(field.UnitMaxHealth)-before, 5)
	expectSkill(enid, skill, 3)
	enid.Quit()
	cory.Quit()
}

func tryItemSpells(realm *realmtest.Realm) {
	const trinket, armor, leggings, deadlyPoison, poison, dagger, daggers = 13965, 10399, 10400, 2892, 2818, 2092, 173
	t, ivy := realm.T, schooled(realm, "Ivy", content.Human, content.Rogue)
	ivy.Stage(func(tx *world.Tx, p *world.Player) {
		p.PutSkill(world.Skill{ID: daggers, Value: p.SkillCap(), Max: p.SkillCap()})
		stats.Recompute(tx, p)
	})
	crit := ivy.Self().Float32(field.PlayerCritPercentage)
	ivy.Do(&packet.AutoEquip{From: give(ivy, trinket, 1)})
	expectValue(t, "crit from Blackhand's Breadth", fmt.Sprintf("%.2f", ivy.Self().Float32(field.PlayerCritPercentage)-crit), "2.00")

	bonuses := func() (count int) {
		ivy.Stage(func(tx *world.Tx, p *world.Player) {
			for _, bonus := range tx.Content().ItemSets[tx.Content().ItemTemplates[armor].Set].Bonuses {
				if p.Auras.Find(bonus.Spell) != nil {
					count++
				}
			}
		})
		return count
	}
	ivy.Do(&packet.AutoEquip{From: give(ivy, armor, 1)})
	expectValue(t, "bonuses of one piece", bonuses(), 0)
	ivy.Do(&packet.AutoEquip{From: give(ivy, leggings, 1)})
	expectValue(t, "bonuses of two pieces", bonuses(), 1)

	vial := give(ivy, deadlyPoison, 1)
	expectValue(t, "poisoning", outcomeOf(ivy, &packet.UseItem{Bag: vial.Bag, Slot: vial.Slot, Aim: onItem(ivy, dagger)}), packet.CastOK)
	charges := itemOf(ivy, dagger).Enchantments[1].Charges
	kobold := summonBeside(t, ivy, koboldVermin, 1)
	realm.Run(fmt.Sprintf("on creature:%d modify hp 100000", kobold.Low()))
	ivy.Do(&packet.StartAttack{Victim: kobold})
	passUntil(ivy, "the poison works", func() bool {
		face(ivy, kobold)
		return len(client.Received(ivy.Client, 0, func(l *packet.PeriodicLog) bool { return l.Spell == poison })) > 0
	})
	if left := itemOf(ivy, dagger).Enchantments[1].Charges; left == 0 || left >= charges {
		t.Errorf("%d of %d charges are left", left, charges)
	}
	ivy.Stage(func(tx *world.Tx, _ *world.Player) { spawn.Despawn(tx, tx.Object(kobold).AsCreature(), 0) })

	pass(ivy, 10*time.Minute)
	ivy.Quit()
	realm.Clock.Advance(time.Hour)
	ivy = realm.Player("Ivy")
	if left := realmtest.Expect[*packet.EnchantTime](ivy).Seconds; left < 19*60 || left > 20*60 {
		t.Errorf("the poison has %d seconds left", left)
	}
	pass(ivy, 20*time.Minute)
	expectValue(t, "the poison after half an hour", itemOf(ivy, dagger).Enchantments[1], world.Enchantment{})
	ivy.Quit()
}

func tryKeepingAuras(realm *realmtest.Realm) {
	const fortitude, fade = 10938, 586
	t, pia := realm.T, schooled(realm, "Pia", content.Human, content.Priest, fortitude, fade)
	expectCast(pia, fortitude, packet.Aim{}, packet.CastOK)
	pass(pia, 98*time.Second)
	expectCast(pia, fade, packet.Aim{}, packet.CastOK)
	full := pia.Self().Uint32(field.UnitMaxHealth)
	expectValue(t, "her health", health(pia.Self()), full)
	pia.Quit()
	realm.Run("on Pia modify money 1") // which loads and saves her
	realm.Clock.Advance(10 * time.Second)

	pia = realm.Player("Pia")
	expectValue(t, "her health after a relog", health(pia.Self()), full)
	expectValue(t, "what is left of Fortitude", realmtest.Expect(pia, func(d *packet.UpdateAuraDuration) bool { return d.Left > 10_000 }).Left, 1_700_000)
	if cooling := realmtest.Expect[*packet.InitialSpells](pia).Cooldowns; len(cooling) != 1 || cooling[0].Spell != fade || max(cooling[0].Left, cooling[0].CategoryLeft) > 20_000 {
		t.Errorf("her cooldowns are %+v", cooling)
	}
	expectCast(pia, fade, packet.Aim{}, packet.CastNotReady)
	pass(pia, 20*time.Second)
	expectCast(pia, fade, packet.Aim{}, packet.CastOK)
	pia.Quit()
}

func tryConjuring(realm *realmtest.Realm) {
	const freezingTrap, frozen, portal, runes, portalToIronforge = 1499, 3355, 11416, 17032, 176497
	hal := schooled(realm, "Hal", content.Dwarf, content.Hunter, freezingTrap)
	hal.GoTo(at(0, -9300, -200, 72)) // away from guards
	expectCast(hal, freezingTrap, packet.Aim{}, packet.CastOK)
	pass(hal, 2*time.Second)
	thug := summonBeside(realm.T, hal, defiasThug, 3)
	pass(hal, 2*time.Second)
	hal.Stage(func(tx *world.Tx, _ *world.Player) {
		if c := tx.Object(thug).AsCreature(); c.Auras.Find(frozen) == nil || !c.Helpless() {
			realm.T.Error("the thug is not frozen")
		}
	})
	hal.Quit()

	mia := schooled(realm, "Mia", content.Human, content.Mage, portal)
	mia.Endow(0, runes, 1)
	expectCast(mia, portal, packet.Aim{}, packet.CastOK)
	mia.Do(&packet.UseObject{Object: realmtest.Nearest(mia.Client, func(o client.Object) bool { return o.Entry() == portalToIronforge })})
	pass(mia, time.Second)
	if there := world.FromWire(mia.Self().Position); !there.Near(content.Position{X: -4613, Y: -915}, 5) {
		realm.T.Errorf("the portal has taken her to %v", there)
	}
	mia.Quit()
}

func trySickness(realm *realmtest.Realm) {
	const sickness, wisp = 15007, 20584
	nia := realm.Player("Nia", realmtest.As(content.NightElf, content.Druid))
	realm.Run("character level Nia 14")
	strength := nia.Self().Uint32(field.UnitStats)
	realm.Run("on Nia die")
	nia.Do(&packet.ReleaseSpirit{})
	nia.Stage(func(_ *world.Tx, p *world.Player) {
		expectValue(realm.T, "a wisp's speed", p.Speeds[packet.SpeedRun], 10.5)
		strength = p.Uint(field.UnitStats)
	})
	nia.Do(&packet.AcceptHealer{Healer: visit(nia, spiritHealer)})
	nia.Stage(func(_ *world.Tx, p *world.Player) {
		if a := p.Auras.Find(sickness); a == nil || a.Duration != 4*time.Minute || p.Uint(field.UnitStats) != strength/4 || p.Auras.Find(wisp) != nil {
			realm.T.Errorf("she has %+v, and %d of %d strength", a, p.Uint(field.UnitStats), strength)
		}
	})
	nia.Quit()
}

func trySpellCommands(realm *realmtest.Realm) {
	t, otto := realm.T, schooled(realm, "Otto", content.Human, content.Mage)
	for _, step := range [][2]string{
		{"learn 133 all", "learns Fireball"}, {"unlearn 3140", "forgets Fireball (Rank 4)"}, {"learn 3140", "learns"},
		{"learn all_myclass", "spells, and no talents"}, {"learn all_lang", "learns"}, {"learn all_gm", "learns"}, {"unlearn all_gm", "forgets"},
		{"learn all_recipes tailor", "learns"}, {"unlearn all_recipes tailor", "forgets"}, {"learn all_crafts", "learns"}, {"learn all_items", "learns"},
		{"unlearn all_crafts", "forgets"}, {"learn all_mytaxis", "flight points"}, {"learn all_trainer", "learns"},
		{"aura 1459 60", "has Arcane Intellect (Rank 1)"}, {"unaura 1459", "loses 1 auras"}, {"cast self 1953", "casts Blink"},
		{"cooldown list", "1953 - Blink"}, {"cooldown clear", "1 cooldowns cleared"}, {"cast dist 10 10", "casts Blizzard"},
		{"modify strength 300", "strength 300"}, {"modify fire 200", "fire resistance 200"}, {"modify dodge 50", "dodge 50"}, {"modify spellpower 500", "power 500"},
		{"modify hp 10 9000", "10/9000"}, {"modify rep 72 honored 500", "9500"}, {"modify gender f", "looks female"}, {"modify drunk 50", "50% drunk"},
		{"modify hairstyle 2", "hair style 2"}, {"modify scale 2", "scale 2"}, {"modify faction", "faction 1,"}, {"modify xprate 3", "rate of 3"},
	} {
		answers(realm, "on Otto "+step[0], step[1])
	}
	otto.Do()
	expectValue(t, "his strength", otto.Self().Uint32(field.UnitStats), 300)
	answers(realm, "reset stats Otto", "own figures", "reset talents Otto", "points back", "reset spells Otto", "forgets", "reset level Otto", "level 1",
		"spell info 133", "cast time 1500 ms", "spell effects 133", "amount 14 to 22", "spell search 3 1", "133 - Fireball")
	fresh := realm.Player("Moe", realmtest.As(content.Human, content.Mage))
	known := func(p *realmtest.Player) (count int) {
		p.Stage(func(_ *world.Tx, player *world.Player) { count = len(player.Spells) })
		return count
	}
	expectValue(t, "his spells after the reset", known(otto), known(fresh))
	expectValue(t, "his strength after the reset", otto.Self().Uint32(field.UnitStats), fresh.Self().Uint32(field.UnitStats))

	fails(realm, "on Otto cast 99999", command.NotFound, "no spell 99999")
	fails(realm, "on Otto cast 133 quickly", command.BadArgument, "triggered")
	pass(otto, 2*time.Second)
	fails(realm, "on Otto cast 133", command.Conflict, "bad targets")
	fails(realm, "on Otto modify fly 2", command.Conflict, "not on a flight")
	otto.Quit()
	answers(realm, "on Otto learn 116", "learns Frostbolt", "reset all spells", "characters are reset")
	otto = realm.Player("Otto")
	expectValue(t, "his spells after the next login", known(otto), known(fresh))
	otto.Quit()
	fresh.Quit()
}
