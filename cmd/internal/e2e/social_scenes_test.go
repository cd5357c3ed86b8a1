package e2e

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The GUIDs of the recordings' two players.
const recordedAlice, recordedBob packet.GUID = 1, 6

// replay sends what the clients sent in a scene, at its pace. Translate says what stands here for a recorded GUID.
func replay(realm *realmtest.Realm, steps realmtest.Scene, translate func(packet.GUID) packet.GUID, cast ...*realmtest.Player) {
	settle := func() {
		for _, p := range cast {
			p.Do()
		}
	}
	settle()
	for i, line := range steps {
		realm.Clock.Advance(time.Duration(line.Time-steps[max(i-1, 0)].Time) * time.Millisecond)
		at := slices.IndexFunc(cast, func(p *realmtest.Player) bool { return p.Name == line.Who })
		if line.Direction != "client" || strings.HasSuffix(line.Name, "_ACK") || at < 0 { // our client sends its own
			continue
		}
		request := realmtest.Decode(realm.T, line)
		replaceGUIDs(request, translate)
		cast[at].Do(request)
		settle()
	}
	settle()
}

func replaceGUIDs(p packet.Packet, translate func(packet.GUID) packet.GUID) {
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch {
		case v.Type() == reflect.TypeFor[packet.GUID]():
			v.SetUint(uint64(translate(packet.GUID(v.Uint()))))
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				visit(v.Field(i))
			}
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				visit(v.Index(i))
			}
		}
	}
	visit(reflect.ValueOf(p).Elem())
}

// expectSameContents demands that a player got the recorded packets of some kinds, field for field but for what blur evens out.
func expectSameContents(t *testing.T, ours, recorded realmtest.Scene, who string, kinds string, translate func(packet.GUID) packet.GUID, blur func(packet.Packet)) {
	t.Helper()
	wanted := regexp.MustCompile(kinds)
	list := func(s realmtest.Scene, translate func(packet.GUID) packet.GUID) (all []string) {
		for _, line := range s {
			if line.Who == who && line.Direction == "server" && wanted.MatchString(line.Name) {
				p := realmtest.Decode(t, line)
				replaceGUIDs(p, translate)
				blur(p)
				all = append(all, fmt.Sprintf("%T%+v\n", p, p))
			}
		}
		return all
	}
	if got, want := list(ours, func(g packet.GUID) packet.GUID { return g }), list(recorded, translate); !slices.Equal(got, want) || len(want) == 0 {
		t.Errorf("%s got\n%v, not\n%v", who, got, want)
	}
}

func playTwoPlayers(realm *realmtest.Realm) {
	t, recorded := realm.T, realmtest.Recorded(realm.T, "two_players")
	alice, bob := realm.Player("Alice"), realm.Player("Bob", realmtest.As(content.Human, content.Priest))
	for _, p := range []*realmtest.Player{alice, bob} {
		p.GoTo(content.Location{Position: content.Position{X: -8949.95, Y: -132.493, Z: 83.5312}})
		p.Quit()
	}
	start := len(realm.Scene())
	alice, bob = realm.Player("Alice"), realm.Player("Bob")
	alice.Do()
	for _, who := range []string{"Alice", "Bob"} { // this Bob has been here before
		realmtest.ExpectSame(t, realm.Scene()[start:].From("CMSG_PLAYER_LOGIN"), recorded.Before("CMSG_NAME_QUERY"), who, append([]string{
			"SMSG_AUTH_CHALLENGE", "SMSG_AUTH_RESPONSE", "SMSG_ADDON_INFO", "SMSG_CHAR_ENUM", "SMSG_TRIGGER_CINEMATIC", "SMSG_EXPLORATION_EXPERIENCE", "SMSG_UPDATE_OBJECT",
		}, unbuilt...)...)
	}
	translate := func(g packet.GUID) packet.GUID {
		return cmp.Or(map[packet.GUID]packet.GUID{recordedAlice: alice.GUID, recordedBob: bob.GUID}[g], g)
	}
	steps := recorded.From("CMSG_NAME_QUERY")
	start = len(realm.Scene())
	replay(realm, steps, translate, alice, bob)
	realm.Clock.Advance(time.Second) // VMaNGOS counts the logout in whole seconds
	realmtest.Expect[*packet.LogoutComplete](bob)
	realmtest.Expect(alice, func(s *packet.FriendStatus) bool { return s.Result == packet.FriendOffline })
	ours := realm.Scene()[start:].From("CMSG_NAME_QUERY")
	for _, who := range []string{"Alice", "Bob"} {
		realmtest.ExpectSame(t, ours, steps, who, append([]string{"SMSG_UPDATE_OBJECT", "SMSG_DESTROY_OBJECT"}, unbuilt...)...)
		expectSameContents(t, ours, steps, who, "CHAT|CHANNEL|FRIEND|WHO|INSPECT", translate, func(p packet.Packet) {
			switch p := p.(type) {
			case *packet.ChannelMembers:
				slices.SortFunc(p.Members, func(a, b packet.ChannelMember) int { return cmp.Compare(a.GUID, b.GUID) })
			case *packet.WhoList: // a third player was on
				p.Total, p.Players = 0, slices.DeleteFunc(p.Players, func(e packet.WhoEntry) bool { return e.Name == "Dara" })
				slices.SortFunc(p.Players, func(a, b packet.WhoEntry) int { return cmp.Compare(a.Name, b.Name) })
			}
		})
	}
	alice.Quit()
	bob.Quit()
}
