package e2e

import (
	"fmt"
	"regexp"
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
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

func TestPartiesOnTheFullWorld(t *testing.T) {
	r := newRing(t)
	r.Subtest("scene", playPartyScene)
	r.Subtest("spells", func(realm *realmtest.Realm) { tryPartySpells(realm.T, r) })
}

var aboutParties = regexp.MustCompile(`GROUP|PARTY|RAID_[TR]|LOOT|MINIMAP|RANDOM_ROLL|XPGAIN`).MatchString

func playPartyScene(realm *realmtest.Realm) {
	const thragomm, cleaver = 7170, 4949
	t := realm.T
	alice := realm.Player("Alice", realmtest.Staff(account.Administrator))
	cast := map[string]*realmtest.Player{"Alice": alice, "Bob": realm.Player("Bob", realmtest.As(content.Human, content.Priest))}
	whole := realmtest.Recorded(t, "party").From("CMSG_MESSAGECHAT")
	var start int
	var beast packet.GUID
	var slot uint32
	for _, line := range whole {
		if line.Direction != "client" || !aboutParties(line.Name) && line.Name != "CMSG_MESSAGECHAT" && line.Name != "CMSG_SET_SELECTION" {
			continue
		}
		request := realmtest.Decode(t, line)
		switch r := request.(type) {
		case *packet.InviteToParty:
			if start == 0 {
				start = len(realm.Scene())
			}
		case *packet.SetSelection:
			r.Target = realmtest.Nearest(alice.Client, func(o client.Object) bool { return r.Target != 0 && o.Entry() == thragomm && health(o) > 0 })
			beast = r.Target
		case *packet.OpenLoot:
			r.Source = beast
		case *packet.VoteOnLoot:
			slot = latest[*packet.RollOpened](alice).Slot
			r.Source, r.Slot = beast, slot
		case *packet.SetTargetIcon:
			r.Target = cast["Bob"].GUID
		case *packet.SetPartyLeader:
			r.Member = cast["Bob"].GUID
		case *packet.AskMemberStats:
			r.Member = alice.GUID + cast["Bob"].GUID - cast[line.Who].GUID
		}
		cast[line.Who].Do(request)
		alice.Do()
		cast["Bob"].Do()
	}
	ours, recorded := realm.Scene()[start:], whole.From("CMSG_GROUP_INVITE")
	for who := range cast {
		if got, want := partyNews(t, ours, who), partyNews(t, recorded, who); !slices.Equal(got, want) {
			t.Errorf("%s was told\n%s\nand by VMaNGOS\n%s", who, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
	expectValue(t, "the prize", alice.StackOf(cleaver).Count, 1)
}

// partyNews lists what a player was told about its party, with the values that owe nothing to chance.
// VMaNGOS repeats the unchanged list, and the icons after it, at each kill; those are left out.
func partyNews(t *testing.T, scene realmtest.Scene, who string) (told []string) {
	var list string
	for _, line := range scene {
		if line.Who != who || line.Direction != "server" || !aboutParties(line.Name) {
			continue
		}
		var values any
		switch p := realmtest.Decode(t, line).(type) {
		case *packet.PartyList:
			for i := range p.Others {
				p.Others[i].GUID, p.Others[i].Status = 0, p.Others[i].Status&packet.MemberOnline
			}
			if p.Leader = min(p.Leader, 2); list == fmt.Sprint(p) {
				continue
			}
			list = fmt.Sprint(p)
			values = list
		case *packet.TargetIcons:
			if values = p.All; p.All && slices.Contains(told, fmt.Sprint(line.Name, " ", values)) || p.All && who == "Bob" {
				continue
			}
		case *packet.PartyResult, *packet.PartyInvitation, *packet.PartyDeclined, *packet.NewPartyLeader:
			values = p
		case *packet.LogXPGain:
			values = p.Total
		case *packet.LootRolled:
			values = p.Vote
		case *packet.MemberStats:
			values = fmt.Sprint(p.Mask, p.Own.MaxHealth, p.Level, p.Zone)
		}
		told = append(told, fmt.Sprint(line.Name, " ", values))
	}
	return told
}

func tryPartySpells(t *testing.T, r *ring) {
	const devotion, stoneskinTotem, stoneskin, prayer, ritual, portal, soulShard = 465, 8071, 8072, 596, 698, 36727, 6265
	host, friend, helper := r.enter("Hosk", content.Human, content.Priest), r.enter("Frieda", content.Human, content.Warrior), r.enter("Helga", content.Human, content.Warrior)
	stranger := r.enter("Stig", content.Human, content.Warrior)
	band(host.Player, friend.Player, helper.Player)
	host.Do(&packet.ConvertToRaid{}, &packet.SetSubgroup{Name: "Helga", Subgroup: 1})
	others := []*bout{friend, helper, stranger}
	reachesFriendAlone := func(aura uint32) {
		pass(host.Player, 3*time.Second)
		for _, b := range others {
			host.bears(b.GUID, aura, b == friend)
		}
	}
	host.try(t, "an aura", func() {
		host.castSelf(devotion)
		reachesFriendAlone(devotion)
		host.Do(&packet.SwapSubgroups{Name: "Frieda", With: "Helga"})
		pass(host.Player, 3*time.Second)
		host.bears(friend.GUID, devotion, false)
		host.bears(helper.GUID, devotion, true)
		host.Do(&packet.SwapSubgroups{Name: "Frieda", With: "Helga"})
	})
	host.try(t, "a totem", func() {
		host.on(host.GUID, func(tx *world.Tx, u *world.Unit) {
			r.Spells.Cast(tx, spell.Order{Spell: tx.Content().Spells[stoneskinTotem], Caster: u, Triggered: true})
		})
		reachesFriendAlone(stoneskin)
	})
	host.try(t, "Prayer of Healing", func() {
		host.castSelf(prayer)
		var healed []packet.GUID
		for _, log := range client.Received[*packet.HealLog](host.Client, host.mark) {
			healed = append(healed, log.Target)
		}
		slices.Sort(healed)
		expectValue(t, "the healed", fmt.Sprint(healed), fmt.Sprint([]packet.GUID{host.GUID, friend.GUID}))
	})
	host.try(t, "Ritual of Summoning", func() {
		host.carry(soulShard, 1)
		stranger.GoTo(content.Location{Position: content.Position{X: 15000, Y: 15000, Z: 10}})
		host.Do(&packet.SetSelection{Target: stranger.GUID})
		host.refused(ritual, host.GUID, packet.CastTargetNotInRaid)
		band(host.Player, stranger.Player)
		host.castSelf(ritual)
		for _, b := range others[:2] {
			b.Do()
			b.Do(&packet.UseObject{Object: realmtest.Nearest(b.Client, func(o client.Object) bool { return o.Entry() == portal && o.Type == field.TypeGameObject })})
		}
		pass(host.Player, 6*time.Second)
		stranger.Stage(func(*world.Tx, *world.Player) {})
		stranger.Do(&packet.AcceptSummons{Summoner: host.GUID})
		stranger.Do()
		expectValue(t, "the map of the summoned", stranger.Map(), ringSpot.Map)
	})
}
