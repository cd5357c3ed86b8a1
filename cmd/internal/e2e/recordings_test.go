package e2e

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// unbuilt lists the packets in the recordings that depend on timing and on bystanders, or come from systems which the server lacks.
var unbuilt = []string{
	"SMSG_MONSTER_MOVE", "SMSG_ATTACKSTOP", // creatures that move, and combat
	"SMSG_SPELL_START", "SMSG_SPELL_GO", "SMSG_SPELL_FAILED_OTHER", "SMSG_SPELLLOGEXECUTE", "SMSG_UPDATE_AURA_DURATION", // bystanders' spells, and the glow of arrival
}

// TestRecordings plays the scenes that were recorded from VMaNGOS, on the same world.
func TestRecordings(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld(), realmtest.Set("Motd=One@Two", "GM.InWhoList.Level=7"))
	for _, scene := range []struct {
		name string
		play func(*realmtest.Realm)
	}{{"first_login_human", playFirstLogin}, {"teleport", playTeleports}, {"lookups", tryLookups}} {
		realm.Subtest(scene.name, scene.play)
	}
	realm.Subtest("two_players", playTwoPlayers)
	realm.Subtest("guild", playGuild)
	realm.Subtest("charter", foundWithCharter)
}

// createdIn returns, by GUID, the blocks that create objects in a scene.
func createdIn(t *testing.T, scene realmtest.Scene) map[packet.GUID]packet.Block {
	blocks := make(map[packet.GUID]packet.Block)
	for _, line := range scene {
		if update, ok := realmtest.Decode(t, line).(*packet.UpdateObject); ok {
			for _, b := range update.Blocks {
				if b.Type == packet.BlockCreate || b.Type == packet.BlockSpawn {
					blocks[b.GUID] = b
				}
			}
		}
	}
	return blocks
}

// differingFields lists the fields in which two blocks differ, beyond rounding.
func differingFields(a, b packet.Block, ignored func(field.Index) bool) (differences []string) {
	for i := range field.Index(a.ObjectType.Count()) {
		x, _ := a.Values.Get(i)
		y, _ := b.Values.Get(i)
		fx, fy := float64(math.Float32frombits(x)), float64(math.Float32frombits(y))
		if x != y && !ignored(i) && (math.Abs(fx) < 0.01 || math.Abs(fx-fy) > 1e-4) {
			differences = append(differences, fmt.Sprintf("%d: %#x, not %#x", i, x, y))
		}
	}
	return differences
}

func playFirstLogin(realm *realmtest.Realm) {
	t, recorded := realm.T, realmtest.Recorded(realm.T, "first_login_human")
	alice := realm.Player("Alice", realmtest.Female(), realmtest.Staff(account.Administrator))
	ours := realm.Scene()
	realmtest.ExpectSame(t, ours, recorded.Before("CMSG_SET_ACTIVE_MOVER"), "Alice", unbuilt...)

	for _, name := range []string{"SMSG_ADDON_INFO", "SMSG_AUTH_RESPONSE", "SMSG_LOGIN_VERIFY_WORLD", "SMSG_ACCOUNT_DATA_TIMES",
		"SMSG_BINDPOINTUPDATE", "SMSG_ACTION_BUTTONS", "SMSG_INITIALIZE_FACTIONS", "SMSG_TRIGGER_CINEMATIC", "SMSG_EXPLORATION_EXPERIENCE"} {
		if got, want := ours.From(name)[0].BodyHex, recorded.From(name)[0].BodyHex; got != want {
			t.Errorf("%s is\n%s, not\n%s", name, got, want)
		}
	}
	spells := func(s realmtest.Scene) []packet.KnownSpell {
		book := realmtest.Decode(t, s.From("SMSG_INITIAL_SPELLS")[0]).(*packet.InitialSpells).Spells
		return slices.SortedFunc(slices.Values(book), func(a, b packet.KnownSpell) int { return int(a.Spell) - int(b.Spell) })
	}
	if !slices.Equal(spells(ours), spells(recorded)) {
		t.Errorf("the spell book is %v, not %v", spells(ours), spells(recorded))
	}
	compareCarriers(realm, ours, recorded)
	compareCreates(t, createdIn(t, ours), createdIn(t, recorded.Before("CMSG_SET_ACTIVE_MOVER")), alice.GUID)

	// The rest is questions, and then a logout and a second character: send the recorded bytes.
	start, rest := len(realm.Scene()), recorded.From("CMSG_NAME_QUERY").Before("CMSG_CHAR_DELETE")
	for _, line := range rest {
		if line.Direction == "client" && line.Name != "CMSG_QUERY_TIME" {
			if alice.Do(realmtest.Decode(t, line)); line.Name == "CMSG_LOGOUT_REQUEST" {
				realmtest.Expect[*packet.LogoutComplete](alice)
			}
		}
	}
	ours = realm.Scene()[start:]
	// VMaNGOS answers about meeting stones from another thread, and its updates here are energy ticking up.
	realmtest.ExpectSame(t, ours, rest, "Alice", append([]string{"SMSG_MEETINGSTONE_SETQUEUE", "SMSG_UPDATE_OBJECT"}, unbuilt...)...)
	for _, name := range []string{"SMSG_NAME_QUERY_RESPONSE", "SMSG_ITEM_QUERY_SINGLE_RESPONSE", "SMSG_CREATURE_QUERY_RESPONSE", "SMSG_MEETINGSTONE_SETQUEUE",
		"SMSG_QUESTGIVER_STATUS"} {
		if got, want := ours.From(name)[0].BodyHex, rest.From(name)[0].BodyHex; got != want {
			t.Errorf("%s is\n%s, not\n%s", name, got, want)
		}
	}
	alice.Quit()
}

func compareCreates(t *testing.T, ours, recorded map[packet.GUID]packet.Block, self packet.GUID) {
	between := func(i, first, end field.Index) bool { return first <= i && i < end }
	// Skills and items lie in another order.
	if differences := differingFields(ours[self], recorded[self], func(i field.Index) bool {
		return between(i, field.PlayerSkills, field.PlayerTalentPoints) || between(i, field.PlayerInventorySlots, field.PlayerFarsight) && i%2 == 0
	}); len(differences) > 0 {
		t.Errorf("the player's fields differ: %v", differences)
	}
	skills := func(b packet.Block) (list []uint64) {
		for i := field.PlayerSkills; i < field.PlayerTalentPoints; i += field.SkillStride {
			id, _ := b.Values.Get(i)
			value, _ := b.Values.Get(i + 1)
			list = append(list, uint64(id)<<32|uint64(value))
		}
		return slices.Sorted(slices.Values(list))
	}
	if !slices.Equal(skills(ours[self]), skills(recorded[self])) {
		t.Errorf("the skills are %x, not %x", skills(ours[self]), skills(recorded[self]))
	}

	shared := 0
	for guid, want := range recorded {
		got, seen := ours[guid]
		if !seen || !guid.IsCreature() && !guid.IsGameObject() {
			continue
		}
		shared++
		// Level, model and weapons are rolled. A trainer's imp, which it summons as it spawns, is not yet in the recording.
		if differences := differingFields(got, want, func(i field.Index) bool {
			return guid.IsCreature() && (i == field.ObjectScale || between(i, field.UnitSummon, field.UnitSummon+2) || between(i, field.UnitLevel, field.UnitFlags) && i != field.UnitFactionTemplate ||
				between(i, field.UnitBoundingRadius, field.UnitMountDisplayID) || between(i, field.UnitPower, field.UnitLevel))
		}); len(differences) > 0 || got.Movement.Speeds != want.Movement.Speeds {
			t.Errorf("%v differs: %v; speeds %v, not %v", guid, differences, got.Movement.Speeds, want.Movement.Speeds)
		}
	}
	if shared < 45 {
		t.Errorf("only %d of the 52 creatures and objects that VMaNGOS shows are in sight", shared)
	}
}

func playTeleports(realm *realmtest.Realm) {
	t, recorded := realm.T, realmtest.Recorded(realm.T, "teleport")
	alice, bob := realm.Player("Alice"), realm.Player("Bob", realmtest.As(content.Human, content.Priest))
	alice.Do()
	start, steps := len(realm.Scene()), recorded.From("CMSG_MESSAGECHAT")
	for _, line := range steps {
		if line.Name == "CMSG_MESSAGECHAT" || line.Name == "MSG_MOVE_HEARTBEAT" && line.Direction == "client" {
			alice.Do(realmtest.Decode(t, line))
		}
	}
	bob.Do()
	// Our go command answers in chat. VMaNGOS's further updates come from pets and fights, and a
	// third player teleports at the end of its recording.
	ignored := append([]string{"SMSG_MESSAGECHAT", "SMSG_UPDATE_OBJECT"}, unbuilt...)
	ours, steps := realm.Scene()[start:], steps[:len(steps)-2]
	realmtest.ExpectSame(t, ours.Before("SMSG_NEW_WORLD"), steps.Before("SMSG_NEW_WORLD"), "Alice", ignored...)
	// After a loading screen, VMaNGOS explores at the first step, which this scene never takes. We do so on arrival.
	realmtest.ExpectSame(t, ours, steps, "Alice", append(ignored, "SMSG_LOG_XPGAIN", "SMSG_EXPLORATION_EXPERIENCE")...)
	realmtest.ExpectSame(t, ours, steps, "Bob", ignored...)
	if got, want := carrierUpdates(t, ours, "Alice"), carrierUpdates(t, steps, "Alice"); !slices.EqualFunc(got, want, func(a, b []packet.Block) bool { return a[0].Type == b[0].Type }) {
		t.Errorf("%d updates show or hide transports, and from VMaNGOS %d", len(got), len(want))
	}
	afterLoading := func(s realmtest.Scene) realmtest.Scene {
		return s.From("SMSG_NEW_WORLD").Before("SMSG_INIT_WORLD_STATES")
	}
	realmtest.ExpectSame(t, afterLoading(ours), afterLoading(steps), "Alice", "SMSG_MESSAGECHAT")
	for _, name := range []string{"SMSG_LOG_XPGAIN", "SMSG_EXPLORATION_EXPERIENCE", "SMSG_TRANSFER_PENDING", "SMSG_NEW_WORLD"} {
		if got, want := ours.From(name)[0].BodyHex, steps.From(name)[0].BodyHex; got != want {
			t.Errorf("%s is %s, not %s", name, got, want)
		}
	}
	alice.Quit()
	bob.Quit()
}

func tryLookups(realm *realmtest.Realm) {
	answers(realm,
		"lookup item Hearthstone", "6948 - Hearthstone", "lookup creature Hogger", "448 - Hogger", "lookup tele Stormwind", "246 - Stormwind",
		"lookup quest Kobold Camp", "7 - Kobold Camp Cleanup", "lookup area elwynn", "12 - Elwynn Forest", "lookup event Winter Veil", "2 - Feast",
		"lookup faction Stormwind", "72 - Stormwind", "lookup itemset Valor", "189 - Battlegear of Valor", "lookup object Mailbox", "32349 - Mailbox",
		"lookup pool Copper", "Copper", "lookup skill Mining", "186 - Mining", "lookup sound Murloc", "Murloc", "lookup spell Fireball", "133 - Fireball, Rank 1",
		"lookup taxinode Ironforge", "6 - Ironforge", "lookup creaturemodel murloc", "46 - Murloc Forager")
	realm.Account("Carl", 0)
	carl := realm.Connect("Carl")
	for name, want := range map[string]packet.Result{"Undead": packet.CharNameReserved, "Teabagger": packet.CharNameProfane} {
		if _, err := carl.Create(realm.Context(), packet.CharCreate{Name: name, Race: 1, Class: 1}); refusal(err) != want {
			realm.T.Errorf("%s: %v", name, err)
		}
	}
	if _, err := carl.Create(realm.Context(), packet.CharCreate{Name: "Carl", Race: 1, Class: 1, Appearance: packet.Appearance{Skin: 99}}); refusal(err) != packet.CharCreateFailed {
		realm.T.Errorf("a skin that the client lacks: %v", err)
	}
	carl.Quit()
}
