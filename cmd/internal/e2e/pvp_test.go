package e2e

import (
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

func TestPlayersFightEachOther(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	realm.Subtest("the duel scene", func(realm *realmtest.Realm) {
		recorded := realmtest.Recorded(realm.T, "duel")
		restage(realm, recorded.Before("SMSG_FORCE_MOVE_UNROOT"), "DUEL", "SPELL_ST", "SPELL_GO", "_ROOT", "DESPAWN_ANIM")
		for _, name := range []string{"SMSG_DUEL_COUNTDOWN", "SMSG_DUEL_COMPLETE", "SMSG_DUEL_WINNER"} {
			expectValue(realm.T, name, realm.Scene().From(name)[0].BodyHex, recorded.From(name)[0].BodyHex)
		}
	})
	realm.Subtest("duels", tryDuels)
	realm.Subtest("the flag", tryFlags)
}

func meet(at content.Location, players ...*realmtest.Player) {
	for _, p := range players {
		p.GoTo(at)
	}
}

// wounds reports whether one player's swings hurt another.
func wounds(attacker, victim *realmtest.Player) bool {
	mark := attacker.Mark()
	attacker.Do(&packet.StartAttack{Victim: victim.GUID})
	pass(attacker, 3*time.Second)
	attacker.Do(&packet.StopAttack{})
	return len(client.Received[*packet.Swing](attacker.Client, mark)) > 0
}

func unitFlag(p *realmtest.Player, flag uint32) bool {
	p.Do()
	return p.Self().Uint32(field.UnitFlags)&flag != 0
}

func tryDuels(realm *realmtest.Realm) {
	t, ann, ben, cat := realm.T, realm.Player("Ann"), realm.Player("Ben"), realm.Player("Cat")
	lawn := content.Location{Position: content.Position{X: -9400, Y: 120, Z: 59.5}}
	challenge := func(from, to *realmtest.Player) packet.CastRefusal {
		return outcomeOf(from, &packet.CastSpell{Spell: 7266, Aim: packet.Aim{Flags: packet.TargetUnit, Unit: to.GUID}})
	}
	begin := func() {
		t.Helper()
		expectValue(t, "a challenge", challenge(ann, ben), packet.CastOK)
		ben.Do(&packet.AcceptDuel{})
		pass(ann, 4*time.Second)
	}
	meet(content.Location{Position: content.Position{X: -8833.38, Y: 628.63, Z: 94.01}}, ann, ben)
	ben.Do(&packet.ZoneUpdate{Zone: 1519})
	expectValue(t, "a challenge in a city", challenge(ann, ben), packet.CastNoDueling)
	meet(lawn, ann, ben, cat)
	expectValue(t, "a challenge", challenge(ann, ben), packet.CastOK)
	ann.Do(&packet.AcceptDuel{}) // her own
	expectValue(t, "a second for him", challenge(cat, ben), packet.CastTargetDueling)
	expectValue(t, "blows before he accepts", wounds(ann, ben), false)
	expectValue(t, "a declined duel was fought", realmtest.Ask[*packet.DuelComplete](ben, &packet.CancelDuel{})[0].Fought, false)

	begin()
	expectValue(t, "blows in the duel", wounds(ann, ben), true)
	expectValue(t, "blows of a third", wounds(cat, ben), false)
	expectValue(t, "a duel flags", unitFlag(ann, world.UnitPvP), false)
	mark := ann.Mark()
	lawn.X += 80
	ben.GoTo(lawn)
	pass(ben, 2*time.Second)
	realmtest.Expect[*packet.DuelOutOfBounds](ben)
	ben.GoTo(content.Location{Position: content.Position{X: -9400, Y: 120, Z: 59.5}})
	pass(ben, 2*time.Second)
	realmtest.Expect[*packet.DuelInBounds](ben)
	ben.GoTo(lawn)
	pass(ben, 2*time.Second)
	pass(ann, 10*time.Second)
	expectValue(t, "the result", *client.Received[*packet.DuelWinner](ann.Client, mark)[0], packet.DuelWinner{Fled: true, Winner: "Ann", Loser: "Ben"})

	lawn.X -= 80
	ben.GoTo(lawn)
	begin()
	const fireball = 133
	mark = ann.Mark()
	ann.Stage(func(tx *world.Tx, p *world.Player) {
		him := tx.Object(ben.GUID).AsUnit()
		him.SetHealth(1)
		realm.Spells.Trigger(tx, &p.Unit, him, fireball)
	})
	ben.Do(&packet.CancelDuel{})
	pass(ann, time.Second)
	expectValue(t, "missiles that hit", len(client.Received[*packet.SpellGo](ann.Client, mark)[0].Hits), 1)
	expectValue(t, "wounds after the duel", len(client.Received[*packet.SpellDamageLog](ann.Client, mark)), 0)
	pass(ann, 5*time.Second)

	begin()
	ann.Stage(func(tx *world.Tx, p *world.Player) { // a blow, and its proc
		loser := tx.Object(ben.GUID).AsUnit()
		combat.Damage(tx, &p.Unit, loser, 1000)
		combat.Damage(tx, &p.Unit, loser, 1000)
		expectValue(t, "the loser's health", loser.Uint(field.UnitHealth), 1)
	})
	pass(ann, 7*time.Second)
	begin()
	ben.Drop()
	realmtest.Expect(cat, func(w *packet.DuelWinner) bool { return w.Fled })
	realm.Eventually("she is free again", func() bool { ann.Do(); return ann.Self().Uint32(field.PlayerDuelTeam) == 0 })
}

func tryFlags(realm *realmtest.Realm) {
	t, man, orc := realm.T, realm.Player("Hal"), realm.Player("Uzuk", realmtest.As(content.Orc, content.Warrior))
	realm.Run("character level Uzuk 60")
	realm.Run("cheat immunenpc on Uzuk")
	home := content.Location{Position: content.Position{X: -9400, Y: 120, Z: 59.5}}
	meet(home, man, orc)
	expectValue(t, "he is flagged at home", unitFlag(man, world.UnitPvP), false)
	expectValue(t, "the orc is flagged abroad", unitFlag(orc, world.UnitPvP), true)
	expectValue(t, "the orc's blows", wounds(orc, man), false)
	expectValue(t, "his blows", wounds(man, orc), true)
	expectValue(t, "he is flagged after them", unitFlag(man, world.UnitPvP), true)
	expectValue(t, "he is in combat", unitFlag(man, world.UnitInCombat), true)
	pass(man, 7*time.Second)
	expectValue(t, "he is in combat after a pause", unitFlag(man, world.UnitInCombat), false)
	pass(man, 285*time.Second)
	expectValue(t, "he is flagged within five minutes", unitFlag(man, world.UnitPvP), true)
	pass(man, 10*time.Second)
	expectValue(t, "he is flagged after them", unitFlag(man, world.UnitPvP), false)
	expectValue(t, "the orc still is", unitFlag(orc, world.UnitPvP), true)

	man.Do(&packet.TogglePvP{})
	man.Quit()
	man = realm.Player("Hal")
	pass(man, 6*time.Minute)
	expectValue(t, "he is flagged at his wish", unitFlag(man, world.UnitPvP), true)
	expectValue(t, "the orc's blows then", wounds(orc, man), true)

	realm.Restart("GameType=16")
	fred, finn := realm.Player("Fred"), realm.Player("Finn")
	meet(home, fred, finn)
	expectValue(t, "blows between allies on a free-for-all realm", wounds(fred, finn), true)
}
