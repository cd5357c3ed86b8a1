package e2e

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// sweep takes and turns in quests by the protocol. Commands stage all that they require, and their objectives.
type sweep struct {
	*realmtest.Realm
	catalog *content.Catalog
	spawns  map[content.Actor][]*content.Spawn
	players map[content.Breed]*realmtest.Player
}

func TestEveryQuestCanBeTakenAndTurnedIn(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.FullWorld(), realmtest.Set("Visibility.Distance.Continents=45", "Visibility.Distance.Instances=45"))
	s := &sweep{realm, realm.World.Content(), make(map[content.Actor][]*content.Spawn), make(map[content.Breed]*realmtest.Player)}
	for _, c := range s.catalog.CreatureSpawns {
		s.spawns[content.Actor(c.Entry)] = append(s.spawns[content.Actor(c.Entry)], &c.Spawn)
	}
	for _, g := range s.catalog.ObjectSpawns {
		s.spawns[-content.Actor(g.Entry)] = append(s.spawns[-content.Actor(g.Entry)], &g.Spawn)
	}
	for _, list := range s.spawns {
		slices.SortFunc(list, func(a, b *content.Spawn) int { return cmp.Or(len(a.Events)-len(b.Events), cmp.Compare(a.GUID, b.GUID)) })
	}
	spawned := func(a content.Actor) bool { return s.spawns[a] != nil }
	var tried, done int
	for _, id := range slices.Sorted(maps.Keys(s.catalog.QuestsByID)) {
		if q := s.catalog.QuestsByID[id]; slices.ContainsFunc(q.Givers, spawned) && slices.ContainsFunc(q.Enders, spawned) {
			tried++
			if err := s.play(q); err != nil {
				t.Logf("%d, %s: %v", id, q.Title, err)
			} else {
				done++
			}
		}
	}
	if t.Logf("%d of %d quests were done", done, tried); tried < 2500 || done*100 < tried*98 {
		t.Error("that is too few")
	}
}

// player returns one that a quest is open to and, if that can be had, that its giver and its ender like.
func (s *sweep) player(q *content.Quest) *realmtest.Player {
	var best content.Breed
	for race, fewest := content.Human, len(q.Givers)+len(q.Enders)+1; race <= content.Troll; race++ {
		enemies := 0
		for _, a := range slices.Concat(q.Givers, q.Enders) {
			if c := s.catalog.CreatureTemplates[uint32(a)]; c != nil && s.catalog.FactionTemplates[c.Faction].Hates(s.catalog.FactionTemplates[race.Info().Faction]) {
				enemies++
			}
		}
		for class := content.Warrior; class <= content.Druid; class++ {
			if breed := (content.Breed{Race: race, Class: class}); enemies < fewest && s.catalog.Starts[breed] != nil && race.In(q.Races) && class.In(q.Classes) {
				best, fewest = breed, enemies
			}
		}
	}
	if s.players[best] == nil && best.Race != 0 {
		// It keeps and records nothing, since it will see most of the world.
		name := fmt.Sprintf("Sw%cep%c", 'f'+best.Race, 'f'+best.Class)
		p := s.Player(name, realmtest.As(best.Race, best.Class))
		p.Quit()
		session, err := client.Logon(s.Context(), s.Address(app.LogonPort), name, realmtest.Password, client.LogonOptions{})
		s.Must(err)
		p.Client, err = client.Connect(s.Context(), session.Realms[0].Address, session, client.Options{Inbox: client.NoInbox, SelfOnly: true})
		s.Must(err)
		s.Must(p.Enter(s.Context(), p.GUID))
		s.players[best] = p
	}
	return s.players[best]
}

func (s *sweep) play(q *content.Quest) error {
	p := s.player(q)
	if p == nil {
		return errors.New("no race and class go together as it asks")
	}
	if level := cmp.Or(q.MaxLevel, 60); p.Self().Uint32(field.UnitLevel) != uint32(level) {
		s.Run(fmt.Sprint("character level ", p.Name, " ", level))
	}
	if q.Events != nil {
		defer s.celebrate(int(q.Events[0]))()
	}
	var obstacle condition.Obstacle
	qualify(p, q)
	p.Stage(func(tx *world.Tx, player *world.Player) { obstacle = condition.QuestObstacle(tx, player, q) })
	if obstacle != condition.NoObstacle {
		return errors.New(string(obstacle))
	}
	var entry field.Index // of its place in the log
	if err := s.dealWith(p, q.Givers, func(giver packet.GUID) bool {
		p.Do(&packet.AcceptQuest{QuestAt: packet.QuestAt{Giver: giver, Quest: q.ID}})
		for slot := range field.Index(packet.QuestLogSlots) {
			if entry = field.PlayerQuestLog + 3*slot; p.Self().Uint32(entry) == q.ID {
				return true
			}
		}
		return false
	}); err != nil {
		return fmt.Errorf("taking it: %w", err)
	}
	if p.Self().Uint32(entry+1)&packet.QuestLogComplete == 0 {
		if reply := s.Try(fmt.Sprint("quest complete ", q.ID, " ", p.Name)); reply.Failure != nil {
			return errors.New(reply.Text)
		}
	}
	return s.dealWith(p, q.Enders, func(ender packet.GUID) bool {
		at := packet.QuestAt{Giver: ender, Quest: q.ID}
		rewarded, err := p.Provokes(s.Context(), func(answer packet.Packet) bool { return answer.Opcode() == packet.SMsgQuestGiverQuestComplete },
			&packet.ReportQuest{QuestAt: at}, &packet.AskForReward{QuestAt: at}, &packet.ChooseReward{QuestAt: at})
		s.Must(err)
		return rewarded
	})
}

// celebrate has a game event run, if it exists, until stop is called.
func (s *sweep) celebrate(id int) (stop func()) {
	if e := s.World.Content().GameEvents[uint16(id)]; e != nil && e.Disabled {
		s.Run(fmt.Sprint("event enable ", id))
	}
	if s.Try(fmt.Sprint("event start ", id)).Failure != nil {
		return func() {}
	}
	return func() { s.Run(fmt.Sprint("event stop ", id)) }
}

// dealWith goes to the spawns of some creatures or objects, until a deal with one succeeds.
func (s *sweep) dealWith(p *realmtest.Player, actors []content.Actor, deal func(packet.GUID) bool) (err error) {
	const enoughSpawns = 8
	for _, a := range actors {
		for _, spawn := range s.spawns[a][:min(len(s.spawns[a]), enoughSpawns)] {
			if err = s.dealAt(p, a, spawn, deal); err == nil {
				return nil
			}
		}
	}
	return err
}

func (s *sweep) dealAt(p *realmtest.Player, a content.Actor, spawn *content.Spawn, deal func(packet.GUID) bool) (err error) {
	if len(spawn.Events) > 0 && spawn.Events[0] > 0 {
		defer s.celebrate(int(spawn.Events[0]))()
	}
	if p.Map() != spawn.Map || world.FromWire(p.Self().Position).Distance(spawn.Position) > 1 {
		if reply := s.Try(fmt.Sprintf("on %s go xyz %f %f %f %d", p.Name, spawn.X, spawn.Y, spawn.Z, spawn.Map)); reply.Failure != nil {
			return errors.New(reply.Text)
		}
		p.Do()
	}
	guid := packet.CreatureGUID(a.Entry(), spawn.GUID)
	if a < 0 {
		guid = packet.GameObjectGUID(a.Entry(), spawn.GUID)
	}
	if deal(guid) || s.reveal(p, guid) && deal(guid) {
		return nil
	}
	p.Stage(func(tx *world.Tx, player *world.Player) {
		err = fmt.Errorf("%d %s", a, whyNot(tx, player, tx.Object(guid)))
	})
	return err
}

// reveal gives a player a spell that shows an invisible creature, as the potions and trinkets of such quests do.
func (s *sweep) reveal(p *realmtest.Player, guid packet.GUID) (given bool) {
	var sight uint32
	p.Stage(func(tx *world.Tx, player *world.Player) {
		u := tx.Object(guid).AsUnit()
		if u == nil {
			return
		}
		for veil := range u.Auras.Of(content.AuraInvisibility) {
			for _, id := range slices.Sorted(maps.Keys(s.catalog.Spells)) {
				if e := s.catalog.Spells[id].Effects[0]; e.Aura == content.AuraSeeInvisibility && e.Misc == veil.Misc && !player.Perceives(&u.Object) {
					sight = cmp.Or(sight, id)
				}
			}
		}
	})
	return sight != 0 && s.Try(fmt.Sprint("on ", p.Name, " aura ", sight)).Failure == nil
}

func whyNot(tx *world.Tx, p *world.Player, o *world.Object) string {
	switch c := o.AsCreature(); {
	case o == nil:
		return "waits for a script, a pool or an event to spawn it"
	case !p.Perceives(o):
		return "is hidden from the player"
	case c == nil:
		return "can't be used"
	case !c.Has(field.UnitNPCFlags, world.ServiceQuests):
		return "is not flagged as a quest giver"
	case reputation.Regard(tx, p, c.Uint(field.UnitFactionTemplate)) <= reputation.Unfriendly:
		return "is hostile"
	case !c.Alive() || c.InCombat() || c.Has(field.UnitFlags, world.UnitNotSelectable):
		return "is dead, fighting or not selectable"
	}
	return "refused"
}

// qualify gives a player empty bags, and the history, skill and reputation that a quest asks for. A command that
// fails leaves an obstacle, which is then reported.
func qualify(p *realmtest.Player, q *content.Quest) {
	s := p.Realm
	catalog, h := s.World.Content(), s.Characters.Playing(p.GUID.Low())
	do := func(format string, args ...any) { s.Try("on " + p.Name + " " + fmt.Sprintf(format, args...)) }
	is := func(test func(*world.Tx, *world.Player) bool) (holds bool) {
		s.Must(h.Call(func(tx *world.Tx, player *world.Player) error { holds = test(tx, player); return nil }))
		return holds
	}
	var past []world.QuestRecord
	if is(func(_ *world.Tx, player *world.Player) bool {
		past = slices.Clone(player.Quests.Records)
		return len(player.Goods.Items) > 0
	}) {
		do("reset items")
	}
	for _, r := range past {
		// The quest before is often the one that has just been done.
		if (r.Rewarded || r.Status != world.QuestNotTaken) && (q.After == nil || q.After[0] != int32(r.Quest) || !r.Rewarded) {
			do("quest remove %d", r.Quest)
		}
	}
	remember := func(entry int32) {
		if entry < 0 {
			do("quest add %d", -entry)
		} else if !is(func(_ *world.Tx, player *world.Player) bool { return player.Quests.Done(uint32(entry)) }) {
			do("quest reward %d", entry)
		}
	}
	stand := func(faction, least, most int32) {
		if f := catalog.FactionsByID[uint32(faction)]; f.HasReputation() && is(func(_ *world.Tx, player *world.Player) bool {
			return reputation.Standing(player, f) < least || reputation.Standing(player, f) > most
		}) {
			do("modify rep %d %d", faction, min(max(0, least), most))
		}
	}
	train := func(skill uint16) {
		if is(func(_ *world.Tx, player *world.Player) bool { return player.Skill(skill).Value >= 300 }) {
			return
		}
		for _, a := range valueOf(catalog.Skills[skill]).Abilities {
			if e, teaches := valueOf(catalog.Spells[a.Spell]).Effect(content.EffectSkill); teaches && e.Misc == int32(skill) {
				do("learn %d", a.Spell)
				break
			}
		}
		do("setskill %d 300 300", skill)
	}
	var meet func(id int32)
	meet = func(id int32) {
		const anyOf, allOf, hasItem, hasSkill, questDone, questTaken, ownsItem = -2, -1, 2, 7, 8, 9, 23
		met := func(tx *world.Tx, player *world.Player) bool { return condition.Holds(tx, player, nil, uint32(id)) }
		switch c := catalog.ConditionsByID[uint32(id)]; {
		case c == nil || c.Flags != 0 || is(met):
		case c.Kind == allOf || c.Kind == anyOf:
			for _, part := range c.Values {
				if !is(met) {
					meet(part)
				}
			}
		case c.Kind == questDone:
			remember(c.Values[0])
		case c.Kind == questTaken:
			remember(-c.Values[0])
		case c.Kind == hasSkill:
			train(uint16(c.Values[0]))
		case c.Kind == hasItem || c.Kind == ownsItem:
			do("additem %d %d", c.Values[0], c.Values[1])
		}
	}
	for _, a := range slices.Concat(q.Givers, q.Enders) {
		if c := catalog.CreatureTemplates[uint32(a)]; c != nil {
			stand(int32(catalog.FactionTemplates[c.Faction].Faction), 0, math.MaxInt32)
		}
	}
	// A breadcrumb is open to those whom its goal is open to.
	for ; q != nil; q = catalog.QuestsByID[q.LeadsTo] {
		if q.After != nil {
			remember(q.After[0])
			if earlier := catalog.QuestsByID[uint32(max(q.After[0], -q.After[0]))]; earlier.Group < 0 {
				for _, fellow := range earlier.Fellows {
					remember(int32(fellow) * int32(cmp.Compare(q.After[0], 0)))
				}
			}
		}
		if q.Skill != 0 {
			train(q.Skill)
		}
		stand(int32(q.MaxFaction), math.MinInt32, q.MaxStanding-1)
		stand(int32(q.MinFaction), q.MinStanding, math.MaxInt32)
		meet(int32(q.Condition))
	}
}

func valueOf[T any](p *T) *T { return cmp.Or(p, new(T)) }
