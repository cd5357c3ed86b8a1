package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// playedCharacter is a character of the played realm, by its README and, for the numbers of things, its dump.
type playedCharacter struct {
	name                  string
	guid                  packet.GUID
	gm                    int
	race                  content.Race
	class                 content.Class
	level, copper, stacks uint32
	weapon                uint32
	spells                []uint32
	more                  func(*realmtest.Player)
}

var playedCharacters = []playedCharacter{
	{"Alice", 1, 6, content.Human, content.Warrior, 1, 128_423, 9, 25, nil, expectAlice},
	{"Bob", 6, 0, content.Human, content.Priest, 10, 20_033, 10, 36, []uint32{527, 2006}, expectBob},
	{"Carl", 7, 6, content.Human, content.Warrior, 11, 38_687, 19, 2131, []uint32{3127, 284, 100, 6343, 12282}, expectCarl},
	{"Dara", 3, 6, content.Dwarf, content.Hunter, 10, 4890, 10, 37, []uint32{3044, 1978}, expectDara},
	{"Fay", 9, 6, content.Human, content.Mage, 19, 0, 9, 35, nil, expectFay},
	{"Grok", 2, 6, content.Orc, content.Warrior, 19, 0, 6, 12282, nil, expectGrok},
	{"Thrax", 8, 6, content.Orc, content.Warlock, 20, 0, 7, 2092, []uint32{5740, 689, 1454, 688}, expectThrax},
	{"Zula", 5, 6, content.Troll, content.Priest, 12, 0, 7, 36, []uint32{17, 1243, 139, 8092, 589}, expectZula},
}

// agrees compares two values by how they print.
func agrees(p *realmtest.Player, what string, got, want any) {
	p.Realm.T.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		p.Realm.T.Errorf("%s's %s: %v, not %v", p.Name, what, got, want)
	}
}

// expectPlayedRealm logs every character in, and checks through the client all that the README says of it.
func expectPlayedRealm(realm *realmtest.Realm) {
	const mainHand = 15
	for _, v := range playedCharacters {
		password := strings.ToUpper(v.name) + "PASS"
		session, err := client.Logon(realm.Context(), realm.Address(app.LogonPort), v.name, password, client.LogonOptions{})
		realm.Must(err)
		if listed := session.Realms[0]; listed.Name != "Test" || listed.Characters != 1 || listed.Address != realm.Address(app.WorldPort) {
			realm.T.Fatalf("%s is offered %+v", v.name, session.Realms)
		}
		p, err := realm.TryConnect(v.name, password)
		realm.Must(err)
		listed, err := p.Characters(realm.Context())
		if realm.Must(err); len(listed) != 1 {
			realm.T.Fatalf("%s has the characters %+v", v.name, listed)
		}
		c := listed[0]
		agrees(p, "character", []any{c.Name, c.GUID, c.Race, c.Class, c.Level}, []any{v.name, v.guid, uint8(v.race), uint8(v.class), v.level})
		p.GUID = c.GUID
		realm.Must(p.Enter(realm.Context(), p.GUID))
		p.Do()

		agrees(p, "level and money", []uint32{p.Self().Uint32(field.UnitLevel), p.Self().Uint32(field.PlayerCoinage)}, []uint32{v.level, v.copper})
		agrees(p, "number of items", len(realmtest.Stacks(p.Client)), v.stacks)
		agrees(p, "weapon", heldAt(p, world.OnPerson, mainHand).Entry, v.weapon)
		p.StackOf(hearthstoneItem)
		known := realmtest.Expect[*packet.InitialSpells](p).Spells
		for _, spell := range v.spells {
			agrees(p, fmt.Sprint("knowing spell ", spell), slices.Contains(known, packet.KnownSpell{Spell: spell}), true)
		}
		if answer := p.Type(".account"); !strings.Contains(answer, fmt.Sprint("level is: ", v.gm)) {
			realm.T.Errorf("%s has level %d, and is told %q", v.name, v.gm, answer)
		}
		v.more(p)
	}
}

const hearthstoneItem = 6948

func heldAt(p *realmtest.Player, bag, slot uint8) realmtest.Stack {
	for _, stack := range realmtest.Stacks(p.Client) {
		if stack.At == (packet.ItemSlot{Bag: bag, Slot: slot}) {
			return stack
		}
	}
	return realmtest.Stack{}
}

func goToAzeroth(p *realmtest.Player, x, y, z float32) {
	p.GoTo(content.Location{Position: content.Position{X: x, Y: y, Z: z}})
}

func nearestOfKind(p *realmtest.Player, entry uint32) packet.GUID {
	return realmtest.Nearest(p.Client, func(o client.Object) bool { return o.Type == field.TypeUnit && o.Entry() == entry })
}

// expectGuildAndAuction is what Alice and Bob both see.
func expectGuildAndAuction(p *realmtest.Player, rank uint32) {
	agrees(p, "guild and rank", []uint32{p.Self().Uint32(field.PlayerGuildID), p.Self().Uint32(field.PlayerGuildRank)}, []uint32{1, rank})
	agrees(p, "guild", realmtest.Ask[*packet.GuildResponse](p, &packet.GuildQuery{Guild: 1})[0].Name, "Test Guild")
	members := map[string]string{}
	for _, m := range realmtest.Ask[*packet.GuildRoster](p, &packet.GuildRosterQuery{})[0].Members {
		members[m.Name] = fmt.Sprint(m.Rank, m.Note)
	}
	agrees(p, "roster", members, map[string]string{"Alice": "0", "Bob": "3healer"})

	goToAzeroth(p, -8823, 665, 97.7)
	var lots []any
	for _, lot := range search(p, anything()).Auctions {
		lots = append(lots, lot.ID, lot.Entry, lot.Count, lot.Seller.Low(), lot.Bidder.Low(), lot.Bid)
	}
	agrees(p, "auction house", lots, []int{1, 2770, 5, 1, 6, 150})
	goToAzeroth(p, -9457, 47, 56.5) // Goldshire's mailbox
}

func expectAlice(p *realmtest.Player) {
	friends := realmtest.Expect[*packet.FriendList](p).Friends
	agrees(p, "having only Bob as a friend", len(friends) == 1 && friends[0].GUID == 6, true)
	expectGuildAndAuction(p, 0)
	p.OpenMailbox().Expect(letter{Subject: "2318:0:5", Item: 2318, Count: 5}, letter{Subject: "2840:0:2", Money: 980},
		letter{Subject: "Wool, cash on delivery", Money: 50}, letter{Subject: "Return this", Money: 10})
}

func expectBob(p *realmtest.Player) {
	expectGuildAndAuction(p, 3)
	p.OpenMailbox().Expect(letter{Subject: "2318:0:4", Money: 120}, letter{Subject: "2840:0:1", Item: 2840, Count: 5},
		letter{Subject: "Unread gift", Item: 2447, Count: 2, Money: 500})
}

func expectCarl(p *realmtest.Player) {
	const goldshire, pouch, linenCloth = 87, 4496, 2589
	agrees(p, "bag and bank", []uint32{heldAt(p, world.OnPerson, 19).Entry, heldAt(p, world.OnPerson, 41).Entry}, []uint32{pouch, linenCloth})
	agrees(p, "unspent talent points", p.Self().Uint32(field.PlayerTalentPoints), 1)
	agrees(p, "home", realmtest.Expect[*packet.BindPointUpdate](p).Area, goldshire)
	logged := map[uint32]bool{}
	for slot := range field.Index(20) {
		logged[p.Self().Uint32(field.PlayerQuestLog+slot*field.QuestLogStride)] = true
	}
	agrees(p, "quest log", slices.Sorted(maps.Keys(logged)), []int{0, 15, 3904})

	for _, done := range []struct {
		quest, giver uint32
		x, y, z      float32
	}{{7, 197, -8903, -162, 82}, {33, 196, -8869, -163, 80}, {783, 823, -8933, -136, 83}, {5261, 823, -8933, -136, 83}} {
		goToAzeroth(p, done.x, done.y, done.z)
		again := &packet.AcceptQuest{QuestAt: packet.QuestAt{Giver: nearestOfKind(p, done.giver), Quest: done.quest}}
		agrees(p, fmt.Sprint("refusals to take again quest ", done.quest), len(realmtest.Ask[*packet.QuestRefused](p, again)), 1)
	}
}

func expectDara(p *realmtest.Player) {
	const pouch, shot, thor = 2102, 2516, 523
	agrees(p, "pouch and shot", []uint32{heldAt(p, world.OnPerson, 19).Entry, heldAt(p, 19, 0).Entry, heldAt(p, 19, 0).Count}, []uint32{pouch, shot, 194})
	known := realmtest.Ask[*packet.TaxiMap](p, &packet.TaxiMapQuery{Master: nearestOfKind(p, thor)})[0].Known
	agrees(p, "flight points", known[0], 1<<(stormwind-1)|1<<(sentinelHill-1)|1<<(ironforge-1))
}

// The factions of Warsong Gulch in the client's list, and its mark of honour.
const silverwing, outriders, warsongMark = 45, 46, 20558

func expectFay(p *realmtest.Player) {
	p.ExpectOwns(0, warsongMark, 3)
	agrees(p, "honour", p.Self().Uint32(field.PlayerThisWeekContribution), 3*48+24)
	agrees(p, "reputation", realmtest.Expect[*packet.InitializeFactions](p).Factions[silverwing].Standing, 114)
}

func expectGrok(p *realmtest.Player) {
	p.ExpectOwns(0, warsongMark, 0)
	agrees(p, "reputation", realmtest.Expect[*packet.InitializeFactions](p).Factions[outriders].Standing, 0)
	agrees(p, "honour", p.Self().Uint32(field.PlayerThisWeekContribution), 0)
}

func expectThrax(p *realmtest.Player) {
	const impEntry, number = 416, 3
	demon, _ := p.Object(p.Self().GUIDAt(field.UnitSummon))
	agrees(p, "demon and its level", []uint32{demon.Entry(), demon.Uint32(field.UnitLevel)}, []uint32{impEntry, 20})
	agrees(p, "demon's name", realmtest.Ask[*packet.PetNameResponse](p, &packet.PetNameQuery{Number: number, GUID: demon.GUID})[0].Name, "Karkol")
}

func expectZula(p *realmtest.Player) {
	durability := map[uint32]uint32{}
	for _, slot := range []uint8{4, 6, 15} { // robe, trousers and mace
		worn, _ := p.Object(heldAt(p, world.OnPerson, slot).GUID)
		durability[worn.Entry()] = worn.Uint32(field.ItemDurability)
	}
	agrees(p, "durability", durability, map[uint32]uint32{6144: 24, 52: 17, 36: 13})
}
