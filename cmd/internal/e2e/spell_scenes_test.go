package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// TestSpellScenes sends what the recorded clients sent, at the recorded times. Each cast must end as it did there,
// and each client must get the same kinds of packet about spells, first seen in the same order.
func TestSpellScenes(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	for _, name := range []string{"spells", "ranged_and_misses", "speed_and_auras", "resurrect", "items"} {
		realm.Subtest(name, func(realm *realmtest.Realm) { restage(realm, realmtest.Recorded(realm.T, name)) })
	}
}

// stage is a recorded scene on its way through a realm.
type stage struct {
	realm    *realmtest.Realm
	players  map[string]*realmtest.Player
	guids    map[packet.GUID]packet.GUID // ours, by the recording's
	recorded map[packet.GUID]packet.Block
}

func restage(realm *realmtest.Realm, scene realmtest.Scene, only ...string) {
	t := realm.T
	s := &stage{realm, make(map[string]*realmtest.Player), make(map[packet.GUID]packet.GUID), createdIn(t, slices.DeleteFunc(slices.Clone(scene), func(line client.TraceLine) bool {
		return !strings.Contains(line.Name, "UPDATE_OBJECT")
	}))}
	for i, line := range scene {
		if line.Name == "CMSG_PLAYER_LOGIN" {
			s.enter(line.Who, scene[i:])
		}
	}
	scene = scene.From("CMSG_MESSAGECHAT")
	start, now := len(realm.Scene()), scene[0].Time
	for _, line := range scene {
		if line.Direction != "client" && line != scene[len(scene)-1] {
			continue
		}
		for ; now < line.Time; now += 100 {
			realm.Clock.Advance(100 * time.Millisecond)
		}
		if p := s.players[line.Who]; line.Direction == "client" && !strings.Contains(line.Name, "ACK") && line.Name != "CMSG_SET_ACTIVE_MOVER" {
			s.send(p, realmtest.Decode(t, line))
		}
		for _, p := range s.players {
			p.Do()
		}
	}
	realm.Clock.Advance(time.Second) // for a cast that ends with the scene
	for _, p := range s.players {
		p.Do()
	}
	ours := realm.Scene()[start:]
	for name, p := range s.players {
		if got, want := castResults(t, ours, name), castResults(t, scene, name); !slices.Equal(got, want) {
			t.Errorf("%s's casts end\n  %v\nand in VMaNGOS\n  %v", name, got, want)
		}
		words := []string{"SPELL_ST", "SPELL_GO", "FAILED", "LOG", "CAST_", "AUTO_REPEAT", "ENCHANT", "RESURRECT", "MOUNT", "RUN_SPEED", "_ROOT", "WATER_WALK", "LAND_WALK", "_FALL"}
		if only != nil {
			words = only
		}
		got, want := kindsAmong(ours, name, words...), kindsAmong(scene, name, words...)
		// When these come depends on timing.
		for _, kinds := range []*[]string{&got, &want} {
			*kinds = slices.DeleteFunc(*kinds, func(kind string) bool { return strings.Contains(kind, "PERIODIC") || strings.Contains(kind, "LOGIN") })
		}
		if !slices.Contains(want, "SMSG_SPLINE_MOVE_ROOT") { // a peon nearby may fall asleep
			got = slices.DeleteFunc(got, func(kind string) bool { return kind == "SMSG_SPLINE_MOVE_ROOT" })
		}
		for _, kind := range append(kindsAmong(scene, name, "PERIODIC", "AURA_DURATION"), kindsAmong(scene.From("SMSG_FORCE_MOVE_ROOT"), name, "UNROOT")...) {
			if !slices.Contains(ours.Received(name), kind) {
				got = append(got, "and no "+kind)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s got\n  %v\nand from VMaNGOS\n  %v", name, got, want)
		}
		p.Quit()
	}
}

// enter brings in a character like the one whose login a scene starts with, at its place and with as full a backpack.
func (s *stage) enter(name string, login realmtest.Scene) {
	const filler = 25 // a sword, which does not stack
	t := s.realm.T
	guid := realmtest.Decode(t, login[0]).(*packet.PlayerLogin).GUID
	fields := createdIn(t, slices.DeleteFunc(slices.Clone(login.Before("CMSG_MESSAGECHAT")), func(line client.TraceLine) bool {
		return line.Who != name || !strings.Contains(line.Name, "UPDATE_OBJECT")
	}))[guid].Values
	kind, _ := fields.Get(field.UnitBytes0)
	level := account.Administrator
	if name == "Bob" {
		level = account.Player
	}
	p := s.realm.Player(name, realmtest.Staff(level), realmtest.As(content.Race(kind), content.Class(kind>>8)))
	for slot := field.PlayerPackSlots; slot < field.PlayerBankSlots; slot += 2 {
		if _, taken := fields.Get(slot); taken && p.Self().Uint32(slot) == 0 {
			p.Endow(0, filler, 1)
		}
	}
	where := realmtest.Decode(t, login.From("SMSG_LOGIN_VERIFY_WORLD")[0]).(*packet.LoginVerifyWorld)
	p.GoTo(content.Location{Map: where.Map, Position: world.FromWire(where.Position)})
	s.players[name], s.guids[guid] = p, p.GUID
}

func castResults(t *testing.T, scene realmtest.Scene, who string) (results []string) {
	for _, line := range scene {
		if line.Who == who && line.Name == "SMSG_CAST_RESULT" {
			result := realmtest.Decode(t, line).(*packet.CastResult)
			results = append(results, fmt.Sprint(result.Spell, ":", result.Refusal))
		}
	}
	return results
}

func (s *stage) send(p *realmtest.Player, request packet.Packet) {
	switch r := request.(type) {
	case *packet.SetSelection:
		r.Target = s.ours(p, r.Target)
	case *packet.CastSpell:
		r.Aim.Unit = s.ours(p, r.Aim.Unit)
	case *packet.UseItem:
		r.Aim.Item = s.ours(p, r.Aim.Item)
	case *packet.AnswerResurrection:
		r.Caster = s.ours(p, r.Caster)
	case *packet.SendChat:
		if name, summons := strings.CutPrefix(r.Text, ".namego "); summons {
			s.players[name].GoTo(content.Location{Map: p.Map(), Position: world.FromWire(p.Self().Position)})
			return
		}
	}
	p.Do(request)
}

// ours returns what stands in for something of the recording. A creature is put where that one stood.
func (s *stage) ours(p *realmtest.Player, guid packet.GUID) packet.GUID {
	if known, found := s.guids[guid]; found || guid == 0 {
		return known
	}
	block := s.recorded[guid]
	entry, _ := block.Values.Get(field.ObjectEntry)
	own := realmtest.Nearest(p.Client, func(o client.Object) bool { return o.Entry() == entry && o.Type == block.ObjectType })
	p.Stage(func(tx *world.Tx, player *world.Player) {
		if c := tx.Object(guid).AsCreature(); c != nil && guid.IsCreature() {
			spawn.Despawn(tx, c, time.Hour)
			own = spawn.Summon(tx, c.Template, world.FromWire(block.Movement.Info.Position), spawn.Terms{}).GUID
		}
		for _, it := range player.Goods.Items {
			if guid.IsItem() && it.Template.ID == entry {
				own = it.GUID()
			}
		}
	})
	if s.guids[guid] = own; own == 0 {
		s.realm.T.Fatalf("nothing stands in for %v, entry %d", guid, entry)
	}
	return own
}
