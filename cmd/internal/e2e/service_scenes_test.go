package e2e

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// ofServices says whether a packet is one of a creature's services.
var ofServices = regexp.MustCompile(`LIST_INVENTORY|BUY|SELL|REPAIR|ITEM_PUSH|TRAINER|LEARNED|GOSSIP|NPC_TEXT|BIND|BOUND|BANK|SWAP_INV|TAXI|MOUNTRESULT|SPLINE_DONE`).MatchString

// TestServicesOnTheFullWorld plays the recorded scenes, and then what they leave out.
func TestServicesOnTheFullWorld(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	for _, part := range []struct {
		name string
		play func(*realmtest.Realm)
	}{
		{"vendor, trainer, gossip and bank scenes", playErrands}, {"taxi scene", playTaxi},
		{"journeys", tryJourneys}, {"professions", tryProfessions}, {"discounts and enemies", tryStanding},
	} {
		realm.Subtest(part.name, part.play)
	}
}

// replayServices sends a scene's requests, and compares the answers. before sets the stage for each.
func replayServices(p *realmtest.Player, recorded realmtest.Scene, before func(packet.Packet)) {
	realm, start := p.Realm, len(p.Realm.Scene())
	for _, line := range recorded {
		if line.Direction != "client" || !ofServices(line.Name) && line.Name != "CMSG_MESSAGECHAT" {
			continue
		}
		request := realmtest.Decode(realm.T, line)
		if chat, ok := request.(*packet.SendChat); ok {
			var levels uint32
			if _, err := fmt.Sscanf(chat.Text, ".levelup %d", &levels); err == nil {
				realm.Run(fmt.Sprint("character level ", p.Name, " ", p.Self().Uint32(field.UnitLevel)+levels))
			} else if strings.HasPrefix(chat.Text, ".go") || strings.HasPrefix(chat.Text, ".modify money") {
				stageDirection(map[string]*realmtest.Player{"Alice": p}, chat.Text)
			}
		} else {
			before(request)
			p.Do(request)
		}
	}
	if got, want := servicesTold(realm.T, realm.Scene()[start:], p.Name), servicesTold(realm.T, recorded, p.Name); !slices.Equal(got, want) {
		realm.T.Errorf("%s was told\n%s\nand by VMaNGOS\n%s", p.Name, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// servicesTold spells out the answers of a scene, without what may differ: slots, numbers of players and
// curves, the order of lessons, texts of VMaNGOS's own, and the option to unlearn talents.
func servicesTold(t *testing.T, scene realmtest.Scene, who string) (told []string) {
	var serving packet.GUID
	for _, line := range scene {
		if line.Who != who || !ofServices(line.Name) && !strings.HasPrefix(line.Name, "SMSG_SPELL_") && line.Opcode != packet.SMsgSpellLogExecute && line.Opcode != packet.SMsgMonsterMove {
			continue
		}
		answer, relevant := realmtest.Decode(t, line), ofServices(line.Name)
		switch a := answer.(type) {
		case *packet.BuyLesson:
			serving = a.Trainer
		case *packet.AcceptHome:
			serving = a.Innkeeper
		case *packet.SpellStart:
			a.Targets.Object, relevant = 0, a.Caster == serving
		case *packet.SpellGo:
			a.Targets.Object, a.Hits, relevant = 0, nil, a.Caster == serving
		case *packet.SpellLogExecute:
			relevant = a.Caster == serving
		case *packet.MonsterMove:
			a.Mover, a.ID, a.Duration, relevant = 0, 0, (a.Duration+50)/100, a.Mover.IsPlayer()
		case *packet.ItemPushed:
			a.Player, a.Slot = 0, 0
		case *packet.SellFailed:
			a.Item = 0
		case *packet.Lessons:
			a.Greeting = ""
			slices.SortFunc(a.Lessons, func(x, y packet.Lesson) int { return int(x.Spell) - int(y.Spell) })
		case *packet.GossipMenu:
			a.Options = slices.DeleteFunc(a.Options, func(o packet.GossipOption) bool { return strings.Contains(o.Text, "unlearn") })
		case *packet.NPCTextResponse:
			clear(a.Texts[1:])
		}
		if relevant && line.Direction == "server" {
			told = append(told, fmt.Sprintf("%s %+v", line.Name, answer))
		}
	}
	return told
}

// wearDown takes a tenth of the durability of all that a player wears, as a death does.
func wearDown(p *realmtest.Player) {
	p.Stage(func(tx *world.Tx, player *world.Player) {
		d := item.Edit(tx, player)
		for i, it := range d.Goods().Items {
			if it.Place.Worn() {
				d.Goods().Items[i].Durability -= it.Template.MaxDurability / 10
			}
		}
		d.Apply(tx)
	})
}

func expectMoney(p *realmtest.Player, want uint32) {
	p.Realm.T.Helper()
	if got := p.Self().Uint32(field.PlayerCoinage); got != want {
		p.Realm.T.Errorf("%s has %d copper, not %d", p.Name, got, want)
	}
}

func playErrands(realm *realmtest.Realm) {
	const hearthstone = 6948
	t, carl := realm.T, realm.Player("Carl")
	realm.Run("character level Carl 3")
	carl.Endow(40, 0, 0)
	scene := func(name string) realmtest.Scene { return realmtest.Recorded(t, name).From("CMSG_MESSAGECHAT") }

	sales := []uint32{waterID, hearthstone}
	replayServices(carl, scene("vendor"), func(request packet.Packet) {
		switch request := request.(type) {
		case *packet.BuyItemInSlot:
			request.Bag = carl.GUID
		case *packet.SellItem:
			request.Item, sales = carl.StackOf(sales[0]).GUID, sales[1:]
		case *packet.BuyBack:
			expectMoney(carl, 49995)
		case *packet.RepairItem:
			if request.Item != 0 {
				wearDown(carl)
				request.Item = shownAt(carl, own(world.SlotMainHand)).GUID
			}
		}
	})
	expectMoney(carl, 49987)
	expectAt(carl, own(34), 4540, 5)

	replayServices(carl, scene("trainer").Before("CMSG_LEARN_TALENT"), func(packet.Packet) {})
	// The recorded character has 3.04, with five more points of defence.
	if expectMoney(carl, 49687); math.Abs(float64(carl.Self().Float32(field.PlayerParryPercentage))-2.84) > 1e-4 {
		t.Errorf("the chance to parry is %v", carl.Self().Float32(field.PlayerParryPercentage))
	}
	playTalent(carl, scene("trainer").From("CMSG_LEARN_TALENT"))

	replayServices(carl, scene("gossip"), func(request packet.Packet) {
		if hello, ok := request.(*packet.GossipHello); ok {
			goToCreature(carl, hello.Speaker) // the guard is on patrol in the recording
		}
		if _, ok := request.(*packet.AcceptHome); ok {
			carl.GoTo(content.Location{Position: content.Position{X: -9461.58, Y: 16.23, Z: 56.42}})
		}
	})

	linen := give(carl, linenCloth, 3)
	replayServices(carl, scene("bank"), func(request packet.Packet) {
		switch request := request.(type) {
		case *packet.BankItem:
			request.From = linen
		case *packet.UnbankItem:
			expectAt(carl, own(world.SlotsBank), linenCloth, 3)
		case *packet.SwapOwnSlots:
			request.From = linen.Slot
		}
	})
	expectMoney(carl, 38687)
	expectAt(carl, own(world.SlotsBank+2), linenCloth, 3)

	carl.Quit()
	carl = realm.Player("Carl")
	if home := realmtest.Expect[*packet.BindPointUpdate](carl); home.Area != 87 || carl.Self().Byte(field.PlayerBytes2, 2) != 2 {
		t.Errorf("after a new login, home is %+v and the bytes are %#x", home, carl.Self().Uint32(field.PlayerBytes2))
	}
	carl.Quit()
}

// playTalent plays the end of the trainer scene: a talent, and a rank that replaces another.
func playTalent(carl *realmtest.Player, recorded realmtest.Scene) {
	realm, start := carl.Realm, len(carl.Realm.Scene())
	carl.Do(realmtest.Decode(realm.T, recorded[0]))
	realm.Run("on Carl learn 284")
	carl.Do()
	told := func(scene realmtest.Scene) string {
		var all []string
		for _, line := range scene {
			if line.Direction != "client" && (strings.HasSuffix(line.Name, "ED_SPELL") || strings.HasSuffix(line.Name, "SPELL_MODIFIER")) {
				all = append(all, line.Name+" "+line.BodyHex)
			}
		}
		slices.Sort(all) // VMaNGOS sends a talent's modifier before the talent, and we after it
		return strings.Join(all, "\n")
	}
	expectValue(realm.T, "what he is told", told(realm.Scene()[start:]), told(recorded))
}

// goToCreature puts a player beside a creature that is in its sight.
func goToCreature(p *realmtest.Player, guid packet.GUID) {
	p.Realm.T.Helper()
	var at content.Location
	p.Stage(func(tx *world.Tx, player *world.Player) {
		at = content.Location{Map: player.Map, Position: tx.Object(guid).Position()}
	})
	p.GoTo(at)
}

// visit takes a player to the first spawn of a creature.
func visit(p *realmtest.Player, entry uint32) packet.GUID {
	p.Realm.T.Helper()
	var first *content.CreatureSpawn
	for _, s := range p.Realm.World.Content().CreatureSpawns {
		if s.Entry == entry && (first == nil || s.GUID < first.GUID) {
			first = s
		}
	}
	p.GoTo(first.Location)
	return packet.CreatureGUID(entry, first.GUID)
}

// pass lets time go by, a second at a time.
func pass(p *realmtest.Player, d time.Duration) {
	for ; d > 0; d -= time.Second {
		p.Realm.Clock.Advance(time.Second)
	}
	p.Do()
}

func inFlight(o client.Object) bool { return o.Uint32(field.UnitFlags)&world.UnitInFlight != 0 }

func expectLanded(p *realmtest.Player, point uint32) {
	p.Realm.T.Helper()
	self, want := p.Self(), p.Realm.World.Content().FlightPoints[point].Location()
	if inFlight(self) || self.Uint32(field.UnitMountDisplayID) != 0 || want.Distance(world.FromWire(self.Position)) > 0.01 {
		p.Realm.T.Errorf("%s is at %v with flags %#x, not on the ground at %v", p.Name, self.Position, self.Uint32(field.UnitFlags), want)
	}
}

func playTaxi(realm *realmtest.Realm) {
	dara := realm.Player("Dara", realmtest.As(content.Dwarf, content.Hunter))
	replayServices(dara, realmtest.Recorded(realm.T, "taxi").From("CMSG_MESSAGECHAT"), func(request packet.Packet) {
		if _, ok := request.(*packet.SplineDoneAck); !ok {
			return
		}
		if pass(dara, 73*time.Second); !inFlight(dara.Self()) || dara.Self().Uint32(field.UnitMountDisplayID) != 6852 {
			realm.T.Errorf("Dara is not on a gryphon just before the end")
		}
		pass(dara, time.Second)
	})
	expectMoney(dara, 4890)
	expectLanded(dara, sentinelHill)
	dara.Quit()
}
