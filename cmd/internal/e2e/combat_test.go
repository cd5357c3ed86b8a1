package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Flags of field.UnitDynamicFlags.
const sparkles, tapped, tappedByMe = 0x1, 0x4, 0x8

func seen(p *realmtest.Player, guid packet.GUID) client.Object {
	p.Do()
	o, _ := p.Object(guid)
	return o
}

func health(o client.Object) uint32 { return o.Uint32(field.UnitHealth) }
func fighting(o client.Object) bool { return o.Uint32(field.UnitFlags)&world.UnitInCombat != 0 }
func isGhost(o client.Object) bool  { return o.Uint32(field.PlayerFlags)&world.PlayerGhost != 0 }

// face turns a player to what it sees.
func face(p *realmtest.Player, guid packet.GUID) {
	at := world.FromWire(p.Self().Position)
	at.O = at.Bearing(world.FromWire(seen(p, guid).Position))
	p.Do(&packet.Move{Op: packet.MsgMoveSetFacing, Info: packet.MoveInfo{Position: world.Wire(at)}})
}

// passUntil lets up to a minute go by until something holds.
func passUntil(p *realmtest.Player, what string, holds func() bool) {
	p.Realm.T.Helper()
	for range 60 {
		if pass(p, time.Second); holds() {
			return
		}
	}
	p.Realm.T.Fatalf("after a minute it is not so that %s", what)
}

func forager(p *realmtest.Player) packet.GUID {
	return realmtest.Nearest(p.Client, func(o client.Object) bool {
		template := p.Realm.World.Content().CreatureTemplates[o.Entry()]
		return o.Type == field.TypeUnit && template.Name == "Stray Forager"
	})
}

func TestAFightInTheStarterWorld(t *testing.T) {
	realm := realmtest.Start(t)
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	beast, friend := forager(ann), sutlerNear(ann)
	expectAnswer(ann, &packet.StartAttack{Victim: friend}, packet.AttackStopped{Attacker: ann.GUID, Victim: friend})
	expectAnswer(ann, &packet.StartAttack{Victim: bob.GUID}, packet.AttackStopped{Attacker: ann.GUID, Victim: bob.GUID})

	ann.Do(&packet.StartAttack{Victim: beast}) // it stands behind her
	pass(ann, 3*time.Second)
	if complaints := client.Received[*packet.SwingRefused](ann.Client, 0); len(complaints) != 1 || complaints[0].Op != packet.SMsgAttackSwingBadFacing {
		t.Errorf("with her back turned she is told %+v", complaints)
	}
	face(ann, beast)
	pass(ann, 5*time.Second)
	if self := ann.Self(); !fighting(self) || self.Uint32(field.UnitPower+field.Index(content.Rage)) == 0 || health(self) == self.Uint32(field.UnitMaxHealth) {
		t.Errorf("five seconds into the fight she has flags %#x and %d health", self.Uint32(field.UnitFlags), health(self))
	}
	expectAnswer(ann, &packet.LogoutRequest{}, packet.LogoutResponse{Result: packet.LogoutInCombat})
	passUntil(ann, "the beast is dead", func() bool { return health(seen(ann, beast)) == 0 })
	if hers, his := seen(ann, beast).Uint32(field.UnitDynamicFlags), seen(bob, beast).Uint32(field.UnitDynamicFlags); hers != sparkles|tapped|tappedByMe || his != tapped {
		t.Errorf("the corpse's flags are %#x for her and %#x for him", hers, his)
	}
	if self := ann.Self(); fighting(self) || self.Uint32(field.PlayerXP) != 50 {
		t.Errorf("afterwards she has flags %#x and %d experience", self.Uint32(field.UnitFlags), self.Uint32(field.PlayerXP))
	}

	if theft := realmtest.Ask[*packet.LootWindow](bob, &packet.OpenLoot{Source: beast}); theft[0].Kind != 0 {
		t.Errorf("a bystander is shown %+v", theft[0])
	}
	window := realmtest.Ask[*packet.LootWindow](ann, &packet.OpenLoot{Source: beast})[0]
	var linen uint32
	for range 2 { // the second time there is nothing
		ann.Do(&packet.TakeLootMoney{})
		for _, it := range window.Items {
			if ann.Do(&packet.TakeLoot{Slot: it.Slot}); it.Entry == linenCloth {
				linen = it.Count
			}
		}
	}
	ann.Do(&packet.ReleaseLoot{Source: beast})
	if ann.ExpectOwns(window.Money, linenCloth, linen); window.Money < 4 || seen(ann, beast).Uint32(field.UnitDynamicFlags)&sparkles != 0 {
		t.Errorf("the loot was %+v, and the corpse's flags are %#x", window, seen(ann, beast).Uint32(field.UnitDynamicFlags))
	}

	pass(ann, 19*time.Second)
	if health(seen(ann, beast)) != 0 {
		t.Error("the beast is back early")
	}
	pass(ann, 2*time.Second)
	if self := ann.Self(); health(seen(ann, beast)) != 100 || health(self) != self.Uint32(field.UnitMaxHealth) {
		t.Errorf("later the beast has %d%% health, and she has %d", health(seen(ann, beast)), health(self))
	}
}

func TestACreatureLeftAloneGoesHomeWhole(t *testing.T) {
	realm := realmtest.Start(t)
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	beast := forager(ann)
	post := seen(bob, beast).Position
	face(ann, beast)
	ann.Do(&packet.StartAttack{Victim: beast})
	pass(ann, 3*time.Second)
	ann.Quit()
	passUntil(bob, "the beast is whole", func() bool { return health(seen(bob, beast)) == 100 })
	if o := seen(bob, beast); fighting(o) || o.Position.Point() != post.Point() || o.Uint32(field.UnitDynamicFlags) != 0 {
		t.Errorf("it is at %v with flags %#x", o.Position, o.Uint32(field.UnitDynamicFlags))
	}
}

func corpseOf(p *realmtest.Player, owner packet.GUID) (found client.Object) {
	p.Do()
	for _, o := range p.Objects(field.TypeCorpse) {
		if o.GUIDAt(field.CorpseOwner) == owner {
			found = o
		}
	}
	return found
}

func TestAGhostStaysOneUntilItReclaimsItsCorpse(t *testing.T) {
	realm := realmtest.Start(t)
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	realm.Run("on Ann die")
	ann.Quit() // before releasing her spirit
	ann = realm.Player("Ann")
	if ann.Do(); !isGhost(ann.Self()) || seen(bob, ann.GUID).GUID != 0 || corpseOf(bob, ann.GUID).Uint32(field.CorpseFlags) != 0x4 {
		t.Fatalf("she is no ghost, or he sees her rather than her corpse")
	}
	pass(ann, 10*time.Second)
	realm.Restart()
	ann = realm.Player("Ann")
	corpse := corpseOf(ann, ann.GUID).GUID
	if wait := realmtest.Expect[*packet.ReclaimDelay](ann); wait.Millis != 20_000 || corpse == 0 || ann.Self().Speeds[packet.SpeedRun] != 8.75 {
		t.Errorf("after a restart she waits %d ms for corpse %v, at speeds %v", wait.Millis, corpse, ann.Self().Speeds)
	}
	if ann.Do(&packet.ReclaimCorpse{Corpse: corpse}); !isGhost(ann.Self()) {
		t.Error("she is back early")
	}
	pass(ann, 20*time.Second)
	ann.Do(&packet.ReclaimCorpse{Corpse: corpse})
	if self := ann.Self(); isGhost(self) || health(self) != self.Uint32(field.UnitMaxHealth)/2 || corpseOf(ann, ann.GUID).Uint32(field.CorpseFlags) != 0x5 {
		t.Errorf("she has %d health and flags %#x, or left no bones", health(self), self.Uint32(field.PlayerFlags))
	}

	// A second death soon after doubles the wait, and the staff can end it while she is away.
	realm.Run("on Ann damage 1000")
	expectAnswer(ann, &packet.ReleaseSpirit{}, packet.ReclaimDelay{Millis: 60_000})
	ann.Quit()
	realm.Run("revive Ann")
	if ann = realm.Player("Ann"); isGhost(ann.Self()) || health(ann.Self()) < 2 {
		t.Error("she is still dead")
	}
	expectAnswer(ann, &packet.CorpseQuery{}, packet.CorpseLocation{})
}

func TestFallsHurtByTheirHeight(t *testing.T) {
	realm := realmtest.Start(t)
	ann := realm.Player("Ann")
	realm.Run("levelup Ann 9")
	ground := ann.Self().Position
	drop := func(yards float32) []*packet.HarmLog {
		top := ground
		top.Z += yards
		ann.GoTo(content.Location{Position: world.FromWire(top)})
		ann.Do(&packet.Move{Op: packet.MsgMoveJump, Info: packet.MoveInfo{Flags: packet.MoveJumping, Position: top}})
		return realmtest.Ask[*packet.HarmLog](ann, &packet.Move{Op: packet.MsgMoveFallLand, Info: packet.MoveInfo{Position: ground, FallTime: 3000}})
	}
	if harm := drop(14); len(harm) != 0 {
		t.Errorf("a fall of 14 yards does %+v", harm[0])
	}
	whole := health(ann.Self())
	if harm := drop(40); len(harm) != 1 || harm[0].Damage != uint32(0.4774*float32(whole)) || health(ann.Self()) != whole-harm[0].Damage {
		t.Errorf("a fall of 40 yards leaves %d of %d health", health(ann.Self()), whole)
	}
	drop(70)
	if sword := shownAt(ann, own(world.SlotMainHand)); health(ann.Self()) != 0 || sword.Uint32(field.ItemDurability) != 18 {
		t.Errorf("a fall of 70 yards leaves %d health and %d durability", health(ann.Self()), sword.Uint32(field.ItemDurability))
	}
}

func TestCommandsThatKillAndHasten(t *testing.T) {
	realm := realmtest.Start(t)
	ann := realm.Player("Ann")
	beast := forager(ann)
	target := fmt.Sprint("on creature:", beast.Low())
	if realm.Run(target + " damage 21"); health(seen(ann, beast)) != 50 {
		t.Errorf("it has %d%% health", health(seen(ann, beast)))
	}
	realm.Run(target + " die")
	if again := realm.Try(target + " die"); health(seen(ann, beast)) != 0 || again.Text != "Stray Forager is already dead." {
		t.Errorf("it has %d%% health, and a second try gets %q", health(seen(ann, beast)), again.Text)
	}
	if realm.Run("on Ann modify speed 2"); seen(ann, ann.GUID).Speeds[packet.SpeedRun] != 14 {
		t.Errorf("her speeds are %v", ann.Self().Speeds)
	}
}
