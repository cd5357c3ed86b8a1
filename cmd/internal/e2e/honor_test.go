package e2e

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/gm"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// honorOf returns a character's honour as REST gives it.
func honorOf(realm *realmtest.Realm, name string) (shown gm.HonorShown) {
	realm.REST().Get("/api/v1/characters/" + name + "/honor").Expect(http.StatusOK).Decode(&shown)
	return shown
}

// strike has one player take a share of another's health.
func strike(attacker, victim *realmtest.Player, share float32) {
	victim.Stage(func(tx *world.Tx, p *world.Player) {
		combat.Damage(tx, tx.Object(attacker.GUID).AsUnit(), &p.Unit, uint32(math.Ceil(float64(share*float32(p.Uint(field.UnitMaxHealth))))))
	})
}

// creditsFor returns the honour that a client is told of during some work.
func creditsFor(p *realmtest.Player, work func()) (points []int32) {
	p.Do()
	mark := p.Mark()
	work()
	p.Do()
	for _, credit := range client.Received[*packet.HonorCredit](p.Client, mark) {
		points = append(points, credit.Points)
	}
	return points
}

func TestHonorIsEarnedAndRanked(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("MinHonorKills=2", "PvP.CityProtector=1"))
		realm.Player("Dora").Quit()
		alice, bob, cleo, grok := realm.Player("Alice"), realm.Player("Bob"), realm.Player("Cleo"), orcs(realm, "Grok")[0]
		for _, p := range []*realmtest.Player{alice, bob, cleo} {
			realm.Run("character level " + p.Name + " 60")
		}
		var here content.Location
		alice.Stage(func(_ *world.Tx, p *world.Player) { here = p.Location() })
		grok.GoTo(here)
		whereabouts(grok)
		slay := func(blows ...*realmtest.Player) func() {
			return func() {
				grok.Stage(func(_ *world.Tx, p *world.Player) {
					p.SetUint(field.UnitMaxHealth, 1000)
					p.SetHealth(1000)
				})
				for _, by := range blows {
					strike(by, grok, 1/float32(len(blows)))
				}
				grok.Stage(death.Revive)
			}
		}

		var each []int32
		for range 11 {
			each = append(each, creditsFor(alice, slay(alice))...)
		}
		expectValue(t, "the honour for one victim in a day", fmt.Sprint(each), "[188 169 150 131 112 94 75 56 37 18]")
		expectValue(t, "the honour for half of the damage", fmt.Sprint(creditsFor(bob, slay(bob, alice))), "[94]")
		bandTogether([]*realmtest.Player{bob, cleo})
		expectValue(t, "the honour of one who stood by", fmt.Sprint(creditsFor(cleo, slay(bob))), "[94]")
		expectValue(t, "today's kills", alice.Self().Uint32(field.PlayerSessionKills), 10)
		inspected := realmtest.Ask[*packet.HonorInspected](bob, &packet.InspectHonor{Player: alice.GUID})[0]
		expectValue(t, "the inspected honour", inspected.HonorThisWeek, 1030)

		realm.Run("on Dora honor setrp 10000")
		realm.Run("on Cleo honor setrp 5050")
		expectValue(t, "the price of a civilian", fmt.Sprint(creditsFor(cleo, func() {
			cleo.Stage(func(tx *world.Tx, p *world.Player) {
				civilian := *tx.Content().CreatureTemplates[hareKind]
				civilian.Civilian = true
				combat.Damage(tx, &p.Unit, &spawn.Summon(tx, &civilian, p.Position(), spawn.Terms{}).Unit, 10000)
			})
		})), "[-100]")
		expectValue(t, "the rank after it", cleo.Self().Byte(field.PlayerBytes3, 3), 6)

		// Monday noon passes into Wednesday, with all but Alice away.
		for _, p := range []*realmtest.Player{bob, cleo, grok} {
			p.Quit()
		}
		skipAhead(realm, 35*time.Hour+59*time.Minute)
		alice = realm.Player("Alice")
		expectValue(t, "yesterday's honour", alice.Self().Uint32(field.PlayerYesterdayContribution), 1030)
		expectValue(t, "the stored kills", realmtest.Stored[int](realm, store.Characters,
			"SELECT COUNT(*) FROM character_honor_cp WHERE guid = ? AND victim_type = 4 AND victim_id = ? AND `type` = 1 AND `date` = 20514", alice.GUID.Low(), grok.GUID.Low()), 10)
		pass(alice, 2*time.Minute)
		expectValue(t, "the standing on her tab", alice.Self().Uint32(field.PlayerLastWeekRank), 1)
		expectValue(t, "her city's title", alice.Self().Byte(field.PlayerBytes3, 2), uint8(content.Human))

		skipAhead(realm, 30*24*time.Hour) // closes one more week, and no others
		for name, want := range map[string]string{"Alice": "rank 2, 4500 points, 10 kills", "Cleo": "rank 2, 4009.5 points, 1 kills", "Dora": "rank 3, 8100 points, 0 kills"} {
			h := honorOf(realm, name)
			expectValue(t, name+"'s honour", fmt.Sprintf("rank %d, %g points, %d kills", h.Rank, h.RankPoints, h.Kills), want)
		}
		expectValue(t, "the week's first day", realmtest.Stored[int](realm, store.Characters, `SELECT honor_last_maintenance_day FROM saved_variables`), 20544)
	})
}

func TestHonorCommands(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob, door := realm.Player("Alice"), realm.Player("Bob"), realm.SOAP()
	door.Run("on Bob honor add 100")
	door.Run("on Bob honor setrp 5000")
	door.Run("on Bob honor addkill Alice")
	expectValue(t, "Alice's honour for a Sergeant", honorOf(realm, "Alice").Today, honor.Tally{Kills: 1, Honor: 26})
	if text := door.Run("honor show Bob"); !strings.Contains(text, "Sergeant (rank 3)") || !strings.Contains(text, "This week: 0 kills, 100 honour") {
		t.Error(text)
	}
	door.Run("on Bob modify honor rank 10")
	door.Run("on Bob pvp on")
	alice.Do()
	seen, _ := alice.Object(bob.GUID)
	expectValue(t, "the rank that others see", seen.Byte(field.PlayerBytes3, 3), 10)
	expectValue(t, "flagged", unitFlag(bob, world.UnitPvP), true)
	door.Run("on Bob pvp off")
	expectValue(t, "still flagged", unitFlag(bob, world.UnitPvP), false)
	for _, line := range []string{"on Bob modify honor rank 19", "on Bob modify honor fame 1", "on Bob honor addkill", "on Bob honor addkill Bob", "on Bob honor setrp -1"} {
		expectValue(t, "the refusal of "+line, door.Try(line).Failed, true)
	}
	alice.Quit()
	door.Run("honor reset Bob")
	door.Run("reset honor Alice")
	expectValue(t, "the rows left", realmtest.Stored[int](realm, store.Characters, `SELECT COUNT(*) FROM character_honor_cp`), 0)
	expectValue(t, "the ranks left", realmtest.Stored[int](realm, store.Characters, `SELECT SUM(honor_rank_points + honor_highest_rank) FROM characters`), 0)
}

// A vendor of Stormwind, and a cloak for the third rank that addBattleSpawns has him sell.
const brotherDanil, officersCloak = 152, 16342

func (a *armies) tryRanks() {
	const thrall = 4949
	t, p := a.T, a.sides[0][3]
	p.GoTo(spawnOfEntry(a.Realm, brotherDanil).Location)
	whereabouts(p)
	p.Endow(1_000_000, officersCloak, 0)
	vendor, list := sighted(p, brotherDanil), a.World.Content().ItemTemplates[officersCloak].BuyPrice
	price := func(rankPoints string) uint32 {
		a.Run("on " + p.Name + " honor setrp " + rankPoints)
		p.Do()
		before := p.Self().Uint32(field.PlayerCoinage)
		p.Do(&packet.BuyItem{Vendor: vendor, Entry: officersCloak, Bundles: 1})
		return before - p.Self().Uint32(field.PlayerCoinage)
	}
	expectValue(t, "what a Corporal, a Sergeant and a former Sergeant pay", [3]uint32{price("4999"), price("5000"), price("4999")}, [3]uint32{0, (list*9 + 5) / 10, 0})

	expectValue(t, "the honour for a leader", fmt.Sprint(creditsFor(p, func() {
		leader := spawnOfEntry(a.Realm, thrall)
		p.GoTo(leader.Location)
		whereabouts(p)
		slaySpawn(p, leader)
	})), "[488]")
	p.GoTo(barracks())
}
