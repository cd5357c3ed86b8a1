package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/social/party"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// churn is what the events say of a crowd: each character's party, and every stay in the game.
type churn struct {
	mu        sync.Mutex
	of        map[uint32]uint32
	stays     []weak.Pointer[world.Player]
	disbanded int
}

func watchChurn(realm *realmtest.Realm) *churn {
	c := &churn{of: make(map[uint32]uint32)}
	locked := func(note func()) { c.mu.Lock(); defer c.mu.Unlock(); note() }
	moves := func(id, from, to uint32) {
		locked(func() { expectValue(realm.T, fmt.Sprint("the party of ", id), c.of[id], from); c.of[id] = to })
	}
	event.On(realm.Bus, func(e party.Joined) { moves(e.Character, 0, e.Party) })
	event.On(realm.Bus, func(e party.Left) { moves(e.Character, e.Party, 0) })
	event.On(realm.Bus, func(party.Disbanded) { locked(func() { c.disbanded++ }) })
	event.On(realm.Bus, func(e character.Greeting) { locked(func() { c.stays = append(c.stays, weak.Make(e.Player)) }) })
	return c
}

// whim has a player do one thing at random, without waiting for it.
func whim(dice *rand.Rand, p, other *realmtest.Player) error {
	switch n := dice.IntN(20); {
	case n < 6:
		return p.Send(&packet.InviteToParty{Name: other.Name})
	case n < 12:
		return p.Send(&packet.AcceptParty{})
	case n < 14:
		to := content.Location{Map: dice.Uint32N(2), Position: content.Position{X: 5000 + 50*float32(dice.IntN(6)), Y: 5000, Z: 10}}
		return p.Realm.Characters.Playing(p.GUID.Low()).Call(func(tx *world.Tx, p *world.Player) error { return move.Teleport(tx, p, to) })
	default:
		return p.Send([]packet.Packet{
			&packet.LeaveParty{}, &packet.KickByName{Name: other.Name}, &packet.SetPartyLeader{Member: other.GUID}, &packet.ConvertToRaid{},
			&packet.SetSubgroup{Name: other.Name, Subgroup: uint8(dice.IntN(3))}, &packet.DeclineParty{},
		}[n-14])
	}
}

func TestFiftyPlayersJoinLeaveTeleportAndDisconnect(t *testing.T) {
	const size, rounds, whims, seed = 50, 6, 6, 9
	realm := realmtest.Start(t)
	c, goroutines, crowd := watchChurn(realm), runtime.NumGoroutine(), make([]*realmtest.Player, size)
	for i := range crowd {
		crowd[i] = realm.Player(fmt.Sprintf("Mo%cr%c", 'a'+i/10, 'a'+i%10))
	}
	for round := range uint64(rounds) {
		var busy sync.WaitGroup
		dropped := make([]bool, size)
		for i, p := range crowd {
			dice := rand.New(rand.NewPCG(seed, round*size+uint64(i)))
			busy.Go(func() {
				for step := 0; step < whims && !dropped[i]; step++ {
					err := whim(dice, p, crowd[(i+size-4+dice.IntN(9))%size])
					if dropped[i] = dice.IntN(80) == 0; dropped[i] {
						p.Drop()
					} else if err = cmp.Or(err, p.Sync(t.Context())); err != nil {
						t.Errorf("%s: %v", p.Name, err)
					}
				}
			})
		}
		realm.Clock.Advance(time.Second)
		busy.Wait()
		for i, p := range crowd {
			if dropped[i] {
				p.Quit()
				crowd[i] = realm.Player(p.Name)
			}
		}
	}

	grouped := 0
	for _, p := range crowd {
		id := p.GUID.Low()
		own, members := realm.Parties.Of(id), 0
		realm.Eventually(p.Name+" is in the world", func() (there bool) {
			p.Stage(func(_ *world.Tx, p *world.Player) { there = p.InWorld() && p.Teleport == nil && p.Party == own })
			return there
		})
		if list := latest[*packet.PartyList](p); list != nil && list.Leader != 0 {
			members = len(list.Others) + 1
		}
		if own == nil {
			expectValue(t, p.Name+"'s party, to the client and by the events,", fmt.Sprint(members, c.of[id]), "0 0")
			continue
		}
		grouped++
		expectValue(t, p.Name+"'s party, to the client and by the events,", fmt.Sprint(members, c.of[id]), fmt.Sprint(len(own.Members), own.ID))
		expectValue(t, p.Name+"'s leader's party", realm.Parties.Of(own.Leader), own)
	}
	realm.Eventually("the members are stored", func() bool {
		return realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM group_member") == grouped
	})
	if t.Logf("%d are grouped, after %d parties ended and %d logins", grouped, c.disbanded, len(c.stays)); grouped < 4 || c.disbanded < 5 || len(c.stays) < size+5 {
		t.Error("too little has happened")
	}
	for _, p := range crowd {
		p.Do(&packet.LeaveParty{})
		p.Quit()
	}
	realm.Eventually("no party is stored", func() bool {
		return realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM `groups`") == 0
	})
	const spare = 10 // for the maps and the databases' connections
	realm.Eventually("the connections' goroutines have ended", func() bool { return runtime.NumGoroutine() <= goroutines+spare })
	realm.Clock.Advance(time.Minute)
	runtime.GC()
	kept := slices.DeleteFunc(c.stays, func(stay weak.Pointer[world.Player]) bool { return stay.Value() == nil })
	expectValue(t, "the number of players still in memory", len(kept), 0)
}
