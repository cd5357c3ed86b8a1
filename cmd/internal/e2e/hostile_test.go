package e2e

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

var hostileSeed = flag.Uint64("hostile-seed", 1, "the seed of TestHostilePacketsGainNothingInAnyPhase")

// estate is what hostile packets must not change of a character.
type estate struct {
	Money, XP, Level, Talents, Guild uint32
	Spells                           map[uint32]world.KnownSpell
	Quests                           [packet.QuestLogSlots]uint32
	Home, Place                      content.Location
	Items                            tally
}

func estateOf(p *world.Player) estate {
	e := estate{
		Money: p.Goods.Money, XP: p.Uint(field.PlayerXP), Level: uint32(p.Level()), Talents: p.Uint(field.PlayerTalentPoints), Guild: p.Uint(field.PlayerGuildID),
		Spells: maps.Clone(p.Spells), Quests: p.Quests.Log, Home: p.Home, Place: p.Location(), Items: make(tally),
	}
	e.Place.O = 0 // anyone may turn
	for _, it := range p.Goods.Items {
		e.Items.add(it.Template.ID, int64(it.Count))
	}
	return e
}

// siege is Mallory's attempt on Vera, who has goods, a letter, an auction, a guild, a party and a channel.
type siege struct {
	*forger
	realm   *realmtest.Realm
	vera    *realmtest.Player
	mallory *rogue
	id      uint32 // Mallory's character
	sent    int
}

func newSiege(t *testing.T) *siege {
	const sutler, quest, everyService, stone = 990008, 990000, 0x7F9F, 990100
	realm := realmtest.Start(t, realmtest.Untraced(), realmtest.Set("ChatFlood.MessageCount=0", "LogLevel.Console=0"))
	realm.Exec(store.World, `UPDATE creature_template SET npc_flags = ? WHERE entry = ?`, everyService, sutler)
	raiseStone(realm, stone, 1)
	realm.Restart()
	vera, walt, mallory := realm.Player("Vera"), realm.Player("Walt"), realm.Player("Mallory")
	vera.Endow(5000, linenID, 40)
	sell(vera, linenID, 1, 2)
	realm.Run(`send items Vera "Hers" "Alone" 2589:5`)
	realm.Run(`send money Vera "Hers" "Alone" 700`)
	realm.Run(`guild create Vera "Watch"`)
	band(vera, walt)
	vera.Do(&packet.JoinChannel{Channel: "Watch", Password: "secret"})
	mallory.Endow(0, linenID, 10)

	s := &siege{realm: realm, vera: vera, id: mallory.GUID.Low(), forger: &forger{
		Rand:    rand.New(rand.NewPCG(*hostileSeed, 0)),
		guids:   []packet.GUID{0, 1<<64 - 1, vera.StackOf(linenID).GUID, vera.StackOf(swordID).GUID},
		numbers: []uint64{1, 2, 120, linenID, swordID, brownPouch, quest, quest + 2, 6603, uint64(packet.LanguageCommon)},
		words:   []string{"Vera", "Watch"},
		far:     packet.Position{X: northshire.X, Y: northshire.Y + 900, Z: northshire.Z},
	}}
	for _, o := range vera.Objects(field.TypePlayer, field.TypeUnit, field.TypeGameObject) {
		s.guids = append(s.guids, o.GUID)
	}
	mallory.Quit()
	return s
}

// with runs a function on a character that is being played.
func (s *siege) with(id uint32, work func(*world.Tx, *world.Player)) {
	if h := s.realm.Characters.Playing(id); h != nil {
		s.realm.Must(h.Call(func(tx *world.Tx, p *world.Player) error { work(tx, p); return nil }))
	}
}

func (s *siege) is(holds func(*world.Player) bool) (result bool) {
	s.with(s.id, func(_ *world.Tx, p *world.Player) { result = holds(p) })
	return result
}

func (s *siege) estates() (hers, his estate) {
	s.with(s.vera.GUID.Low(), func(_ *world.Tx, p *world.Player) { hers = estateOf(p) })
	s.with(s.id, func(_ *world.Tx, p *world.Player) { his = estateOf(p) })
	return hers, his
}

// records returns the rows that say who owns what, and who belongs where.
func (s *siege) records() string {
	s.realm.Run("saveall")
	all := fmt.Sprint(takeStock(s.realm.T, s.realm.Databases[store.Characters]))
	for _, query := range []string{
		"name FROM characters", "name || leader_guid || motd || info FROM guild", "guid || `rank` || player_note FROM guild_member",
		"name || rights FROM guild_rank", "member_guid FROM group_member", "id || receiver_guid || checked FROM mail", "id || buyer_guid FROM auction",
	} {
		rows, err := store.Select[string](s.realm.Context(), s.realm.Databases[store.Characters], "SELECT "+query+" ORDER BY 1")
		s.realm.Must(err)
		all += fmt.Sprintln(rows)
	}
	return all
}

func (s *siege) send(at content.Location) {
	s.realm.Run(fmt.Sprintf("on Mallory go xyz %f %f %f %d", at.X, at.Y, at.Z, at.Map))
	s.here = packet.Position{X: at.X, Y: at.Y, Z: at.Z}
}

// arrive acknowledges any teleport, such as the one that undoes a false step.
func (s *siege) arrive() {
	var ack packet.Packet
	s.with(s.id, func(_ *world.Tx, p *world.Player) {
		if t := p.Teleport; t != nil && t.Far {
			ack = &packet.WorldportAck{}
		} else if t != nil {
			ack = &packet.TeleportAck{Mover: p.GUID, Counter: t.Counter}
		}
	})
	if ack != nil {
		s.mallory.do(ack)
	}
}

// stand has Mallory alive and at a place, whatever he did last.
func (s *siege) stand(at content.Location) {
	if s.is(func(p *world.Player) bool { return !p.Alive() }) {
		s.realm.Run("revive Mallory")
	}
	if s.is(func(p *world.Player) bool { return p.Logout.Pending() }) {
		s.mallory.do(&packet.LogoutCancel{})
	}
	s.arrive()
	s.send(at)
	s.arrive()
}

// phase is a state of Mallory's connection. Some packets rightly end it, so it is entered anew whenever it does not hold.
type phase struct {
	name  string
	holds func(*world.Player) bool // nil without a character
	enter func()
	// unseen means that nothing at all may reach Vera, and inTransit that teleports are left unacknowledged.
	unseen, inTransit bool
}

// assault sends every opcode in a phase, and looks after each at what has come of it.
func (s *siege) assault(ph phase) {
	t, before := s.realm.T, s.records()
	for op := packet.Opcode(0); op <= packet.OpcodeCount; op++ {
		if ph.holds != nil && (op == 0 || !s.is(ph.holds)) {
			ph.enter()
			expectValue(t, "whether the phase was entered", s.is(ph.holds), true)
			s.vera.Do()
		}
		volley := append(s.wellFormed(op), s.noise(op, s.IntN(9)), s.noise(op, 9+s.IntN(40)), s.noise(op, 300))
		s.Shuffle(len(volley), reflect.Swapper(volley))
		s.fire(ph, op, volley)
	}
	if after := s.records(); after != before {
		t.Errorf("the database held\n%s and now holds\n%s", before, after)
	}
}

func (s *siege) fire(ph phase, op packet.Opcode, volley []packet.Packet) {
	t, mark := s.realm.T, s.vera.Mark()
	hers, his := s.estates()
	s.with(s.id, func(_ *world.Tx, p *world.Player) { p.Orders = nil }) // as if acknowledged, so that every answer is forged
	s.sent += len(volley)
	if ph.holds != nil && !ph.inTransit && strings.Contains(op.String(), "MOVE") {
		for _, p := range volley { // a step that comes while one is being undone is not looked at
			s.mallory.do(p)
			s.arrive()
		}
	} else if replies := s.mallory.do(volley...); s.realm.Sessions.Census().Queued > 0 && op != packet.CMsgPing && len(replies) > 0 {
		t.Errorf("%v was answered in the queue, with %v", op, replies[0].Opcode())
	}
	s.vera.Do()
	if op == packet.CMsgDestroyitem {
		s.replace(his.Items)
	}
	hersNow, hisNow := s.estates()
	if op == packet.CMsgQuestGiverAcceptQuest && his.Place.Distance(northshire.Position) < 1 || op == packet.CMsgQuestlogRemoveQuest || op == packet.CMsgQuestlogSwapQuest {
		his.Quests = hisNow.Quests
	}
	if !reflect.DeepEqual(hers, hersNow) || !reflect.DeepEqual(his, hisNow) {
		t.Errorf("%v changed Vera or Mallory from\n%+v\n%+v to\n%+v\n%+v", op, hers, his, hersNow, hisNow)
	}
	for _, p := range s.vera.Since(mark) {
		if p.Opcode() != packet.SMsgQueryTimeResponse && (ph.unseen || !s.mayNotice(op, p)) {
			t.Errorf("%v sent Vera %v: %.300s", op, p.Opcode(), fmt.Sprintf("%+v", p))
		}
	}
}

// replace gives Mallory back what he has thrown away, as he may.
func (s *siege) replace(had tally) {
	s.with(s.id, func(tx *world.Tx, p *world.Player) {
		d := item.Edit(tx, p)
		for _, entry := range slices.Sorted(maps.Keys(had)) {
			if lost := had[entry] - int64(p.Goods.Count(entry, true)); lost > 0 {
				_ = d.Create(tx.Content().ItemTemplates[entry], uint32(lost)) // the estate shows a failure
			}
		}
		d.Apply(tx)
	})
}

// mayNotice reports whether an honest neighbour's packet of this opcode could have shown Vera the same.
func (s *siege) mayNotice(op packet.Opcode, seen packet.Packet) bool {
	mallory := packet.PlayerGUID(s.id)
	switch p := seen.(type) {
	case *packet.UpdateObject:
		return !slices.ContainsFunc(p.Blocks, func(b packet.Block) bool { return b.GUID != mallory }) || op == packet.CMsgRepopRequest
	case *packet.MoveRelay:
		return (p.Op == op || p.Op == packet.MsgMoveTeleport) && p.Mover == mallory && p.Info.Finite() && p.Info.Position.Point() == s.here.Point()
	case *packet.MoveTimeSkippedRelay:
		return p.Mover == mallory
	case *packet.Chat:
		return op == packet.CMsgMessageChat && p.Sender == mallory && slices.Contains(s.words, p.Text)
	}
	return slices.Contains(publicDeeds[op], seen.Opcode())
}

// publicDeeds lists what else a player may do in another's sight, or ask of it.
var publicDeeds = map[packet.Opcode][]packet.Opcode{
	packet.CMsgEmote:          {packet.SMsgEmote},
	packet.CMsgTextEmote:      {packet.SMsgEmote, packet.SMsgTextEmote},
	packet.CMsgAttackSwing:    {packet.SMsgAttackStart, packet.SMsgAttackStop},
	packet.CMsgAttackStop:     {packet.SMsgAttackStop},
	packet.CMsgCastSpell:      {packet.SMsgSpellStart, packet.SMsgSpellGo},
	packet.CMsgBinderActivate: {packet.SMsgSpellGo},
	packet.CMsgRepopRequest:   {packet.SMsgSpellGo},
	packet.CMsgInitiateTrade:  {packet.SMsgTradeStatus},
	packet.CMsgBusyTrade:      {packet.SMsgTradeStatus},
}

func (s *siege) beforeAuthentication() {
	before, mark := s.records(), s.vera.Mark()
	for op := range packet.Opcode(packet.OpcodeCount + 1) {
		volley := []packet.Packet{s.noise(op, s.IntN(60))}
		if forged := s.wellFormed(op); op == packet.CMsgAuthSession {
			volley = append(volley, forged...)
		} else if len(forged) > 0 {
			volley = append(volley, oneOf(s.forger, forged...))
		}
		for _, p := range volley {
			r := dialRogue(s.realm)
			r.send(p)
			frame, err := r.in.Read()
			if err == nil && op == packet.CMsgAuthSession && frame.Opcode == packet.SMsgAuthResponse && packet.Result(frame.Body[0]) != packet.AuthOK {
				frame, err = r.in.Read()
			}
			if r.socket.Close(); err != io.EOF { //nolint:errorlint // a frame that is cut short wraps it
				s.realm.T.Fatalf("%v from a stranger got %v, %v and not a closed connection", op, frame.Opcode, err)
			}
		}
		s.sent += len(volley)
	}
	s.vera.Do()
	expectValue(s.realm.T, "the packets that Vera got, with her barrier", len(s.vera.Since(mark)), 1)
	expectValue(s.realm.T, "the database", s.records(), before)
}

func TestHostilePacketsGainNothingInAnyPhase(t *testing.T) {
	if testenv.Race {
		t.Skip("its 60,000 packets are too slow under the race detector")
	}
	t.Parallel()
	s := newSiege(t)
	realm := s.realm
	run := func(ph phase) { realm.Subtest(ph.name, func(*realmtest.Realm) { s.assault(ph) }) }
	realm.Subtest("before authentication", func(*realmtest.Realm) { s.beforeAuthentication() })

	realm.Run("server plimit 2")
	s.mallory = dialRogue(realm)
	defer s.mallory.socket.Close()
	s.mallory.prove("Mallory")
	s.mallory.do()
	expectValue(t, "the queue's length", realm.Sessions.Census().Queued, 1)
	run(phase{name: "in the queue", unseen: true})

	// He may log his own character in, or delete it.
	realm.Run("server plimit 0")
	all := s.guids
	s.guids = slices.DeleteFunc(slices.Clone(all), func(g packet.GUID) bool { return g.Low() == s.id })
	run(phase{name: "on the selection screen", unseen: true})
	s.guids = all
	s.mallory.do(&packet.PlayerLogin{GUID: packet.PlayerGUID(s.id)})

	// With no money, whatever he got from those within reach would be a gain.
	free := func(p *world.Player) bool { return p.Alive() && !p.Logout.Pending() && p.Teleport == nil }
	run(phase{name: "penniless among the traders", holds: free, enter: func() { s.stand(northshire) }})

	afield := northshire
	afield.X += 20
	s.vera.GoTo(afield)
	realm.Run("on Mallory modify money 100000")
	run(phase{name: "rich and out of their reach", holds: free, enter: func() { s.stand(afield) }})
	run(phase{name: "on a loading screen", inTransit: true, holds: func(p *world.Player) bool { return !p.InWorld() }, enter: func() {
		s.stand(farFromCamp)
		s.send(afield)
	}})
	run(phase{name: "in a near teleport", inTransit: true, holds: func(p *world.Player) bool { return p.InWorld() && p.Teleport != nil }, enter: func() {
		s.stand(afield)
		s.send(afield)
	}})
	die := func() { s.stand(afield); realm.Run("on Mallory die") }
	run(phase{name: "dead", holds: func(p *world.Player) bool { return !p.Alive() && !p.IsGhost() }, enter: die})
	run(phase{name: "a ghost", holds: (*world.Player).IsGhost, enter: func() { die(); s.mallory.do(&packet.ReleaseSpirit{}) }})
	run(phase{name: "logging out", holds: func(p *world.Player) bool { return p.Logout.Pending() }, enter: func() {
		s.stand(afield)
		s.mallory.do(&packet.LogoutRequest{})
	}})

	// Nothing has been left on a timer either.
	before := s.records()
	pass(s.vera, time.Minute)
	expectValue(t, "the database a minute later", s.records(), before)
	t.Logf("%d packets were sent", s.sent)
}
