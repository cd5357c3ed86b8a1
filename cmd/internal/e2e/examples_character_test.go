package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (x *showroom) bobKnows(spell uint32) func() bool {
	return x.bobs(func(p *world.Player) bool { return p.Knows(spell) })
}

func (x *showroom) owns(name string, entry, count uint32) func() bool {
	return x.character(name, func(p *world.Player) bool { return p.Goods.Count(entry, true) == count })
}

func (x *showroom) bobBears(spell uint32) func() bool {
	return x.bobs(func(p *world.Player) bool { return p.Auras.Find(spell) != nil })
}

func showCheats(x *showroom) {
	for word, cheat := range map[string]world.Cheats{
		"fly": world.CheatFly, "fixedz": world.CheatFixedZ, "god": world.CheatGod, "cooldown": world.CheatNoCooldown, "casttime": world.CheatNoCastTime,
		"powercost": world.CheatNoPowerCost, "debuffs": world.CheatDebuffImmunity, "criticals": world.CheatAlwaysCrit, "castchecks": world.CheatNoCastChecks,
		"procs": world.CheatAlwaysProc, "triggerpass": world.CheatTriggerPass, "ignoretriggers": world.CheatIgnoreTriggers, "waterwalk": world.CheatWaterWalk,
	} {
		x.does("cheat "+word, x.bobs(func(p *world.Player) bool { return p.Cheats.Has(cheat) }))
	}
	for word, flag := range map[string]uint32{
		"immunepc": world.UnitImmuneToPlayers, "immunenpc": world.UnitImmuneToNPCs, "untargetable": world.UnitNotSelectable, "wallclimb": world.UnitClimbsWalls,
	} {
		x.does("cheat "+word, func() bool { return x.bob.Self().Uint32(field.UnitFlags)&flag != 0 })
	}
	x.says("cheat status", "god", "wallclimb")
	x.does("hover", gets(x.bob, func(p *packet.ForceMove) bool { return p.Opcode() == packet.SMsgMoveSetHover }))

	option := func(flag uint32) func() bool {
		return x.character("Alice", func(p *world.Player) bool { return p.Options&flag != 0 })
	}
	for _, line := range []string{"gm off", "gm chat off", "gm visible off", "whispers on"} {
		x.Run("on Alice " + line)
	}
	x.does("gm", x.character("Alice", (*world.Player).InGMMode))
	x.does("gm chat", option(world.OptionGMBadge))
	x.does("gm visible", func() bool { x.bob.Do(); _, seen := x.bob.Object(x.alice.GUID); return seen })
	x.does("whispers", not(option(world.OptionAcceptWhispers)))
	x.does("gm fly", x.character("Alice", func(p *world.Player) bool { return p.Motion.Flags&packet.MoveFlying != 0 }))
	x.selectWolf(x.alice)
	x.does("gm setview", func() bool { return x.alice.Self().GUIDAt(field.PlayerFarsight).Low() == exampleCreature })
}

func showFigures(x *showroom) {
	fraction := func(at field.Index, value float32) func() bool {
		return func() bool { return math.Abs(float64(x.bob.Self().Float32(at)-value)) < 0.01 }
	}
	for i, word := range []string{"strength", "agility", "stamina", "intellect", "spirit"} {
		x.does("modify "+word, x.bobShows(field.UnitStats+field.Index(i), 50))
	}
	for i, word := range []string{"armor", "holy", "fire", "nature", "frost", "shadow", "arcane"} {
		x.does("modify "+word, x.bobShows(field.UnitResistances+field.Index(i), 50))
	}
	x.does("modify crit", fraction(field.PlayerCritPercentage, 50))
	x.does("modify rangecrit", fraction(field.PlayerRangedCritPercentage, 50))
	x.does("modify dodge", fraction(field.PlayerDodgePercentage, 50))
	x.does("modify block", fraction(field.PlayerBlockPercentage, 50))
	x.Run("on Bob learn 3127")
	x.does("modify parry", fraction(field.PlayerParryPercentage, 50))
	x.does("modify ap", x.bobs(func(p *world.Player) bool { return stats.AttackPower(&p.Unit, world.MainHand) == 50 }))
	x.does("modify rangeap", x.bobs(func(p *world.Player) bool { return stats.AttackPower(&p.Unit, world.RangedHand) == 50 }))
	x.does("modify spellpower", x.bobs(func(p *world.Player) bool { return stats.SpellPower(&p.Unit, content.Fire) == 50 }))
	x.does("modify spellcrit", x.bobs(func(p *world.Player) bool { return math.Round(float64(stats.SpellCrit(&p.Unit, content.Fire))) == 50 }))
	x.does("modify hp", x.bobShows(field.UnitHealth, 50), x.bobShows(field.UnitMaxHealth, 100))
	mage := x.Player("Fizzik", realmtest.As(content.Gnome, content.Mage))
	x.with("Bob", mage.Name).does("modify mana", x.character(mage.Name, func(p *world.Player) bool { return p.Uint(field.UnitPower) == 50 }))
	mage.Quit()
	expectRefusals(x.Realm, command.Conflict, map[string]string{"on Bob modify mana 50": "has no mana"})
	x.does("modify rage", x.bobShows(field.UnitPower+1, 500))
	x.does("modify energy", x.bobShows(field.UnitPower+3, 50))
	x.says("unit statinfo", "health: 50/100 rage: 50", "strength: 50", "frost resistance: 50")
	x.does("reset stats", not(x.bobShows(field.UnitStats, 50)))
	for word, at := range map[string]field.Index{"mainspeed": field.UnitBaseAttackTime, "offspeed": field.UnitBaseAttackTime + 1, "rangespeed": field.UnitRangedAttackTime} {
		x.does("modify "+word, x.bobShows(at, 2))
	}
	for word, at := range map[string]field.Index{"castspeed": field.UnitModCastSpeed, "combreach": field.UnitCombatReach, "boundrad": field.UnitBoundingRadius} {
		x.does("modify "+word, fraction(at, 2))
	}
	speed := func(kind packet.SpeedType) func() bool {
		return gets(x.bob, func(p *packet.ForceSpeed) bool { return p.Type == kind && p.Speed == 2*packet.BaseSpeeds()[kind] })
	}
	x.does("modify speed", speed(packet.SpeedRun))
	x.does("modify swim", speed(packet.SpeedSwim))
	x.does("modify bwalk", speed(packet.SpeedRunBack))
	x.does("modify aspeed", speed(packet.SpeedWalk))
	x.says("unit speedinfo", "run: 14", "walk: 5")

	part := func(at world.ByteField, value uint8) func() bool {
		return x.bobs(func(p *world.Player) bool { return p.Byte(at) == value })
	}
	x.does("modify drunk", part(world.ByteDrunk, 127))
	x.does("modify hairstyle", part(world.ByteHairStyle, 1))
	x.does("modify haircolor", part(world.ByteHairColor, 1))
	x.does("modify skincolor", part(world.ByteSkin, 1))
	x.does("modify accessories", part(world.ByteFacialHair, 1))
	x.does("modify scale", fraction(field.ObjectScale, 2))
	x.does("modify morph", x.bobShows(field.UnitDisplayID, 4))
	x.does("demorph", x.bobShows(field.UnitDisplayID, 49))
	x.does("modify gender", x.bobShows(field.UnitDisplayID, 50))
	x.does("modify mount", x.bobShows(field.UnitMountDisplayID, 4))
	x.does("modify emotestate", x.bobShows(field.UnitNPCEmoteState, 1))
	x.does("modify exhaustion", func() bool { return x.bob.Self().Uint32(field.PlayerFlags)&0x2000 != 0 })
	x.does("modify faction", x.bobShows(field.UnitFactionTemplate, 35))
	x.does("modify tp", x.bobShows(field.PlayerTalentPoints, 10))
	x.Run("on Bob modify xprate 3")
	x.does("modify xprate", x.bobs(func(p *world.Player) bool { return p.XPRate == 1 }))
}

func showFights(x *showroom) {
	const intellect, frozen, bloodrage, strike = 1459, 9454, 2687, 78
	x.newWolf()
	defer x.newWolf()
	for _, path := range []string{"cast", "cast self", "cast back", "aura", "nameaura"} {
		x.Try("on Bob unaura all")
		x.does(path, x.bobBears(intellect))
	}
	x.says("list auras", "1459 - Arcane Intellect (Rank 1)", "60 s left")
	x.does("unaura", not(x.bobBears(intellect)))
	x.does("freeze", x.bobBears(frozen), x.row(store.Characters, "character_aura WHERE spell = ?", frozen))
	x.says("unit show unitstate", "stunned")
	x.does("unfreeze", not(x.bobBears(frozen)))
	x.Run("character level Bob 20")
	x.Run(fmt.Sprint("on Bob cast self ", bloodrage))
	x.says("cooldown list", "2687 - Bloodrage: 60 s")
	x.bob.Stage(func(tx *world.Tx, p *world.Player) {
		p.Magic.Locked = map[content.School]time.Time{tx.Content().Spells[strike].School: tx.Now().Add(time.Minute)}
	})
	shownReady := func(spell uint32) func() bool {
		return gets(x.bob, func(p *packet.ClearCooldown) bool { return p.Spell == spell })
	}
	x.does("cooldown clearclientside", shownReady(bloodrage), shownReady(strike))
	x.says("cooldown list", "2687 - Bloodrage: 60 s")
	x.does("cooldown clear", shownReady(strike), x.bobs(func(p *world.Player) bool { return len(p.Magic.Cooldowns)+len(p.Magic.Locked) == 0 }))
	x.Run("on Bob unaura all")
	x.does("deplenish", x.bobShows(field.UnitHealth, 1))
	full := x.bob.Self().Uint32(field.UnitMaxHealth)
	x.does("replenish", x.bobShows(field.UnitHealth, full))
	x.does("damage", x.bobShows(field.UnitHealth, full-10))
	x.does("knockback", gets(x.bob, func(p *packet.KnockBack) bool { return p.Impulse.XYSpeed == 10 && p.Impulse.ZSpeed == -10 }))

	x.does("aoedamage", x.wolf(func(c *world.Creature) bool { return c.Uint(field.UnitHealth) == c.Uint(field.UnitMaxHealth)-20 }))
	x.says("list hostilerefs", "Timber Wolf (creature 79970)")
	x.says("list threat", "Timber Wolf (creature 79970)")
	x.says("unit show combattimer", "in combat until")
	x.bob.Do(&packet.StartAttack{Victim: packet.CreatureGUID(timberWolf, exampleCreature)})
	x.with(intellect, 172).does("cast target", x.wolf(func(c *world.Creature) bool { return c.Auras.Find(172) != nil }))
	x.does("combatstop", x.bobs(func(p *world.Player) bool { return !p.InCombat() }))
	x.newWolf()
	x.Run("on Bob cheat powercost on")
	x.does("cast dist", gets(x.bob, func(p *packet.SpellGo) bool { return p.Spell == 10 }))
	x.Try("on Bob unaura all")
	x.does("mount", x.bobs(func(p *world.Player) bool { return p.Uint(field.UnitMountDisplayID) != 0 }), x.told("on Bob unit speedinfo", "run: 14"))
	x.does("dismount", x.bobShows(field.UnitMountDisplayID, 0), x.told("on Bob unit speedinfo", "run: 7"))
	x.does("possess", x.wolf(func(c *world.Creature) bool { return c.Master() != nil && c.Master().GUID == x.bob.GUID }))
	x.Run("on creature:79970 unaura all")
	x.newWolf()
	x.does("fear", func() bool { return x.bob.Self().Uint32(field.UnitFlags)&world.UnitFleeing != 0 })
	x.says("movegens", "fleeing")
	x.Clock.Advance(11 * time.Second)

	alive := x.bobs((*world.Player).Alive)
	x.does("die", not(alive))
	x.does("revive", alive)
	x.does("namedie", not(alive))
	x.Run("revive Bob")
	x.bob.GoTo(content.Location{Position: northshire.Ahead(math.Pi, 15)})
	x.does("charge", gets(x.bob, func(p *packet.MonsterMove) bool { return p.Mover == x.bob.GUID }))
	x.Clock.Advance(2 * time.Second)
}

func showUnits(x *showroom) {
	x.newWolf()
	x.selectWolf(x.bob)
	x.Run("on Bob modify emotestate 10")
	x.says("unit info", "Bob (player", "selection: Timber Wolf (creature 79970)", "display: 49")
	x.says("unit moveinfo", "-8949.95")
	x.says("unit factioninfo", "template: 1", "PLAYER, Human", "players Alliance")
	x.says("unit aiinfo", "its client")
	x.says("character aiinfo", "its client")
	x.says("list movegens", "idle")
	x.says("unit ufinfo", "131 display_id: 49 ", "4 scale: 1 (0x3f800000)", "30 max_power+1: 1000 ")
	x.says("guid", fmt.Sprint("player ", x.bob.GUID.Low()))
	x.bob.Stage(func(_ *world.Tx, p *world.Player) {
		p.Motion.Flags = packet.MoveWalking
		p.SetByte(world.ByteLooks, 4)
		p.SetByte(world.ByteUnitTraits, 1)
		p.SetUint(field.UnitNPCFlags, world.ServiceInn)
		p.SetUint(field.UnitCreatedBySpell, 133)
	})
	x.Run("on Bob aura 2457")
	for word, fact := range map[string]string{
		"race": "1: Human", "class": "1: Warrior", "gender": "0: male", "powertype": "1: rage", "form": "17: battle stance", "visflags": "4: untrackable",
		"miscflags": "1: PvP", "emotestate": "10", "standstate": "0: standing", "sheathstate": "0: unarmed", "unitflags": "player controlled",
		"npcflags": "128: inn", "moveflags": "256: walking", "createspell": "133: Fireball",
	} {
		x.says("unit show "+word, fact)
	}
	x.says("distance", "3.95 yards")
	x.says("angle", "Angle: 0.00")
	x.says("debug los", "Nothing is in the way.")
	x.says("debug condition", "is not satisfied")
	x.Run("on Bob learn 2018")
	x.says("debug condition", "is satisfied")
	x.does("debug play cinematic", gets(x.bob, func(p *packet.TriggerCinematic) bool { return p.Sequence == 81 }))
	x.does("debug play sound", gets(x.bob, func(p *packet.PlayObjectSound) bool { return p.Sound == 8212 && p.Object.Low() == exampleCreature }))
	x.does("debug play music", gets(x.bob, func(p *packet.PlayMusic) bool { return p.Sound == 8440 }))
	x.does("debug send worldstate", gets(x.bob, func(p *packet.UpdateWorldState) bool { return p.State == packet.WorldState{ID: 1581, Value: 2} }))
}

func showLearning(x *showroom) {
	const fireball, lastFireball, mortalStrike, shieldWall, orcish, tailoring, boltOfLinen, battleStance = 133, 25306, 12294, 871, 669, 197, 2963, 2457
	skilled := func(id, value uint16) func() bool {
		return x.bobs(func(p *world.Player) bool { return p.Skill(id).Value == value })
	}
	level := func(level uint32) func() bool { return x.bobShows(field.UnitLevel, level) }
	x.does("setskill", skilled(43, 3))
	x.does("maxskill", skilled(43, 5))
	x.does("character level", level(10))
	x.does("levelup", level(12))
	x.Run("character level Bob 60")
	x.does("learn", x.bobKnows(fireball), x.bobKnows(lastFireball))
	x.does("unlearn", not(x.bobKnows(fireball)))
	x.does("learn all_lang", x.bobKnows(orcish))
	x.does("learn all_recipes", skilled(tailoring, 300), x.bobKnows(boltOfLinen))
	x.does("unlearn all_recipes", not(x.bobKnows(boltOfLinen)))
	x.does("learn all_crafts", x.bobKnows(boltOfLinen), skilled(164, 300))
	x.does("unlearn all_crafts", skilled(164, 0))
	x.does("learn all_gm", x.bobKnows(5))
	x.does("unlearn all_gm", not(x.bobKnows(5)))
	expectRefusals(x.Realm, command.Conflict, map[string]string{"on Bob learn all_mytalents": "more talents than points"})
	x.Run("account set gmlevel bob 6")
	defer x.Run("account set gmlevel bob 0")
	x.Eventually("Bob is an administrator", x.bobs(func(p *world.Player) bool { return p.Access == account.Administrator }))
	x.does("learn all_mytalents", x.bobKnows(mortalStrike))
	x.says("list talents", "Mortal Strike, rank 1")
	x.does("reset talents", not(x.bobKnows(mortalStrike)))
	x.does("learn all_myspells", x.bobKnows(shieldWall))
	x.does("reset spells", not(x.bobKnows(shieldWall)))
	x.does("learn all_trainer", x.bobKnows(shieldWall))
	x.does("learn all_items", x.bobKnows(25286)) // from a book of Heroic Strike
	x.does("learn all_myclass", x.bobKnows(mortalStrike))
	x.does("reset all", not(x.bobKnows(mortalStrike)))
	x.Run(fmt.Sprint("on Bob unlearn ", battleStance))
	x.does("learn all_default", x.bobKnows(battleStance))
	x.Run("on Bob learn 33388")
	x.does("removeriding", not(x.bobKnows(33388)), skilled(762, 0))
	x.does("reset level", level(1))
	x.bob.Quit()
	x.does("learn all", x.row(store.Characters, "character_spell WHERE spell = ?", lastFireball))
}

func showGoods(x *showroom) {
	const linen, sword = 2589, 25
	money := func(copper uint32) func() bool { return x.bobShows(field.PlayerCoinage, copper) }
	letter := func(where string) func() bool { return x.row(store.Characters, "mail WHERE "+where) }
	x.does("additem", x.owns("Bob", linen, 5))
	x.says("character hasitem", "5")
	x.says("character inventory", "Linen Cloth", "Worn Shortsword")
	x.says("list item", "Bob")
	x.does("deleteitem", x.owns("Bob", linen, 0))
	x.does("additemset", x.owns("Bob", 16730, 1))
	x.does("itemmove", x.bobs(func(p *world.Player) bool {
		it := p.Goods.At(world.Own(33))
		return it != nil && it.Template.ID == sword
	}))
	x.bob.Stage(func(tx *world.Tx, p *world.Player) {
		item.Wear(tx, p, func(it *world.Item) uint32 { return it.Durability })
	})
	x.does("repairitems", x.bobs(func(p *world.Player) bool {
		return !slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool { return it.Broken() })
	}))
	x.does("modify money", money(10000))
	x.Run("on Bob modify money 10000")
	x.does("gold remove", money(20000-12005))

	x.does("bank", gets[*packet.ShowBank](x.bob))
	x.bob.Do(&packet.BankItem{From: packet.ItemSlot{Bag: world.OnPerson, Slot: 33}})
	expectValue(x.T, "a deposit far from any banker", x.bobs(func(p *world.Player) bool { return p.Goods.Count(sword, false) == 0 })(), true)
	x.does("auction", gets(x.bob, func(p *packet.AuctionWindow) bool { return p.Auctioneer == x.bob.GUID && p.House == 1 }))
	x.does("stable", gets(x.bob, func(p *packet.StableList) bool { return p.Keeper == x.bob.GUID }))
	if got := realmtest.Ask[*packet.AuctionWindow](x.alice, &packet.GreetAuctioneer{Auctioneer: x.alice.GUID}); len(got) > 0 {
		x.T.Error("an auction house opens without the command")
	}

	x.does("send mail", letter("subject = 'Welcome'"))
	x.does("send money", letter("subject = 'Prize' AND money = 10000"))
	x.does("send items", x.row(store.Characters, "mail_items WHERE item_id = ?", linen))
	x.says("character mail", "Welcome", "Linen Cloth")
	gnome, orc := x.Player("Gimble", realmtest.As(content.Gnome, content.Mage)), x.Player("Grosh", realmtest.As(content.Orc, content.Warrior))
	x.does("send mass mail", letter(fmt.Sprint("subject = 'News' AND receiver_guid = ", orc.GUID.Low())))
	x.does("send mass items", letter(fmt.Sprint("subject = 'Gift' AND has_items = 1 AND receiver_guid = ", gnome.GUID.Low())))
	x.does("send mass money", letter(fmt.Sprint("money = 10000 AND receiver_guid = ", orc.GUID.Low())))
	expectValue(x.T, "letters beyond the gnome and the orc", letter(fmt.Sprint("subject IN ('Gift', 'Victory') AND receiver_guid = ", x.bob.GUID.Low()))(), false)
	gnome.Quit()
	orc.Quit()
	x.does("reset items", x.owns("Bob", 16730, 0))
}

func showCharacters(x *showroom) {
	status := func(want world.QuestStatus) func() bool {
		return x.bobs(func(p *world.Player) bool { return p.Quests.Status(7) == want })
	}
	x.does("quest add", status(world.QuestIncomplete))
	x.does("quest complete", status(world.QuestComplete))
	x.says("quest status", "Kobold Camp Cleanup", "complete")
	x.does("quest reward", x.bobs(func(p *world.Player) bool { return p.Quests.Done(7) }))
	x.does("quest remove", status(world.QuestNotTaken))
	x.does("modify rep", x.row(store.Characters, "character_reputation WHERE faction = 72 AND standing > 5000"))
	x.says("character reputation", "72 - Stormwind: Honored (9500)")

	goldshire := x.told("on Bob list exploredareas", "87 - Goldshire")
	x.does("showarea", goldshire)
	x.says("list exploredareas", "87 - Goldshire")
	x.does("hidearea", not(goldshire))
	x.does("explorecheat", x.bobShows(field.PlayerExploredZones+20, math.MaxUint32))
	x.Run("on Alice modify hairstyle 3")
	x.does("character skin", x.bobs(func(p *world.Player) bool { return p.Byte(world.ByteHairStyle) == 3 }))

	x.does("pdump write", func() bool { _, err := os.Stat(filepath.Join(x.DataDir, "pdump", "bob.dump")); return err == nil })
	x.does("pdump load", x.character("Robert", func(p *world.Player) bool { return p.Byte(world.ByteHairStyle) == 3 && p.Goods.Count(25, false) == 1 }))
	x.does("character race", x.row(store.Characters, "characters WHERE name = 'Bob' AND race = 3"), x.bobKnows(20594), not(x.bobKnows(20600)))
	x.does("character rename", x.row(store.Characters, "characters WHERE name = 'Bob' AND at_login_flags & 1"))

	x.bob.Quit()
	bob, living := x.bob.GUID.Low(), x.row(store.Characters, "characters WHERE name = 'Bob'")
	stored, remove := x.row(store.Characters, "characters WHERE guid = ?", bob), func(days int) {
		x.Exec(store.Characters, "UPDATE characters SET deleted_name = name, deleted_account = account, deleted_time = ?, name = '', account = 0 WHERE name = 'Bob'",
			x.Clock.Now().AddDate(0, 0, -days).Unix())
	}
	remove(1)
	x.says("character deleted list account", "Bob")
	x.says("character deleted list name", "Bob")
	x.does("character deleted restore", living)
	remove(1)
	x.does("character deleted delete", not(stored))
	x.Run("pdump load bob.dump bob")
	remove(31)
	x.does("character deleted old", not(x.row(store.Characters, "characters WHERE deleted_name = 'Bob'")))
	x.Run("pdump load bob.dump bob")
	x.does("character erase", not(living))
	x.Run("character erase Robert")
}

func showPets(x *showroom) {
	const growl = 2649
	x.bob.Quit()
	x.Run("character erase Bob")
	x.bob = x.Player("Bob", realmtest.As(content.Dwarf, content.Hunter))
	x.Run("character level Bob 10")
	x.bob.GoTo(northshire)
	x.newWolf()
	defer x.newWolf()
	pet := func(test func(*world.Pet) bool) func() bool {
		return x.bobs(func(p *world.Player) bool { return slices.ContainsFunc(p.Retinue.Pets, test) })
	}
	var number uint32
	x.does("npc tame", pet(func(p *world.Pet) bool { number = p.Number; return p.Entry == timberWolf }))
	x.says("pet list", "Wolf")
	x.says("pet info", "Wolf")
	x.Try(fmt.Sprint("on Bob pet unlearnspell ", growl))
	growls := pet(func(p *world.Pet) bool {
		return slices.ContainsFunc(p.Spells, func(b packet.PetButton) bool { return b.Action() == growl })
	})
	x.does("pet learnspell", growls)
	x.does("pet unlearnspell", not(growls))
	x.does("pet loyalty", pet(func(p *world.Pet) bool { return p.Loyalty > 1 || p.LoyaltyPoints > 4000 }))
	x.with(12, number).does("pet rename", x.row(store.Characters, "character_pet WHERE name = 'Fang'"))
	x.with(12, number).does("pet delete", not(x.row(store.Characters, "character_pet")))
}
