package battleground

import (
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// Stage is how far a match is.
type Stage uint8

// The stages.
const (
	Preparing Stage = iota
	Playing
	Over
)

func (s Stage) String() string { return [...]string{"preparing", "playing", "over"}[s] }

const (
	preparation = 2 * time.Minute
	// aftermath is how long players may stay when it is over, and doorsStay how long the open doors do.
	aftermath, doorsStay = 2 * time.Minute, time.Minute
	// pen is how far from its start, in yards, a player may be when the doors open.
	pen = 100
	// consolationAfter is how long a match must have taken for the losers to get a mark.
	consolationAfter = 10 * time.Minute

	soundBegin, soundHordeWins, soundAllianceWins = 3439, 8454, 8455
)

// Terms says what match is played. They never change, so any goroutine may read them.
type Terms struct {
	*Field
	Template *content.BattleTemplate
	Bracket  content.Bracket
	// ID is its map's instance. Number is what clients know it by, among those of its bracket.
	ID, Number uint32
	// Trial says that it goes on with however few players.
	Trial bool
}

// Match is the game in one instance of a battleground.
type Match struct {
	Terms
	Spells *spell.Engine
	Stage  Stage
	Points [2]int // by Side
	// Festive says that it was opened on its battleground's holiday.
	Festive bool

	rules    Rules
	fighters []*Fighter // in order of character
	states   []packet.WorldState
	stagehand
	opened time.Time    // when the first arrived
	clock  *world.Timer // the next step of the preparation, or the end of the aftermath
	fading *world.Timer // pending while a side has too few
	wave   *world.Timer
	final  *packet.Scoreboard
}

type local struct{ match *Match }

func localOf(tx *world.Tx) *local {
	return world.Local(tx, func(*world.Tx) *local { return new(local) })
}

// Of returns a map's match, or nil.
func Of(tx *world.Tx) *Match { return localOf(tx).match }

// Open makes a match of a map that nobody has entered yet.
func Open(tx *world.Tx, terms Terms, spells *spell.Engine) {
	m := &Match{Terms: terms, Spells: spells, Festive: calendar.Celebrating(tx, terms.Holiday)}
	localOf(tx).match = m
	m.setStage(tx)
	m.rules = m.New(tx, m)
}

// Elapsed returns the time since the first player arrived.
func (m *Match) Elapsed(tx *world.Tx) time.Duration {
	if m.opened.IsZero() {
		return 0
	}
	return tx.Now().Sub(m.opened)
}

// prepare starts the countdown.
func (m *Match) prepare(tx *world.Tx) {
	const waveInterval = 30 * time.Second
	m.opened, m.wave = tx.Now(), tx.Every(nil, waveInterval, m.raiseWave)
	if m.Stage != Preparing {
		return
	}
	m.clock = tx.After(nil, preparation-time.Minute, func(tx *world.Tx) {
		m.Announce(tx, m.Countdown[0], Nobody, nil)
		m.clock = tx.After(nil, time.Minute/2, func(tx *world.Tx) {
			m.Announce(tx, m.Countdown[1], Nobody, nil)
			m.clock = tx.After(nil, time.Minute/2, m.Begin)
		})
	})
}

// Begin ends the preparation, if that is still on.
func (m *Match) Begin(tx *world.Tx) {
	if m.Stage != Preparing {
		return
	}
	m.clock.Stop()
	for _, f := range m.Fighters() {
		if start, _ := m.Start(tx.Content(), f.Side); !f.InGMMode() && !f.Location().Near(start.Position, pen) {
			death.SendToGraveyard(tx, f.Player)
		}
	}
	m.Stage = Playing
	m.Announce(tx, m.Countdown[2], Nobody, nil)
	m.Play(soundBegin)
	m.openDoors(tx)
	m.rules.Begin(tx)
	event.Emit(tx.Bus(), Started{m.Summary(tx)})
	m.countHeads(tx)
}

// countHeads starts or stops the countdown to an early end.
func (m *Match) countHeads(tx *world.Tx) {
	limit := tx.Settings().ShortHandedLimit
	if m.Stage != Playing || m.Trial || limit == 0 || m.manned(Alliance) && m.manned(Horde) {
		m.fading.Stop()
	} else if !m.fading.Pending() {
		m.fade(tx, tx.Now().Add(limit))
	}
}

func (m *Match) manned(side Side) bool {
	return m.Count(side) > 0 && (m.Vast || m.Count(side) >= m.Template.LeastPlayers)
}

// fade warns each minute, and in the last each quarter, and then gives the match to the side that has enough players.
func (m *Match) fade(tx *world.Tx, end time.Time) {
	left, step := end.Sub(tx.Now()).Round(time.Second), time.Minute
	switch {
	case left <= 0 && m.manned(Alliance):
		m.End(tx, Alliance)
		return
	case left <= 0 && m.manned(Horde):
		m.End(tx, Horde)
		return
	case left <= 0:
		m.End(tx, Nobody)
		return
	case left <= time.Minute:
		step /= 4
	}
	for _, f := range m.fighters {
		f.Inform(fmt.Sprintf("A side has too few players. Unless more come, the battle ends in %s.", left))
	}
	m.fading = tx.After(nil, (left-1)%step+1, func(tx *world.Tx) { m.fade(tx, end) })
}

// End finishes the match, if it is not over yet.
func (m *Match) End(tx *world.Tx, winner Side) {
	if m.Stage == Over {
		return
	}
	if m.Stage == Playing {
		m.rules.Reward(tx, winner)
	}
	earned := m.Stage == Playing && m.Elapsed(tx) > consolationAfter
	m.Stage = Over
	m.fading.Stop()
	m.clock.Stop()
	m.clock = tx.After(nil, aftermath, func(tx *world.Tx) {
		for _, f := range m.Fighters() {
			f.WhenFree(tx, SendBack)
		}
	})
	m.final = m.scoreboard()
	m.final.Over, m.final.Winner = true, [...]uint8{packet.AllianceWon, packet.HordeWon, packet.NobodyWon}[winner]
	if winner != Nobody {
		m.Play([...]uint32{soundAllianceWins, soundHordeWins}[winner])
	}
	for _, f := range m.Fighters() {
		if restore(tx, f.Player); f.Side == winner || earned {
			m.giveMarks(tx, f, f.Side == winner)
		}
		m.showEnd(tx, f.Player)
	}
	if winner != Nobody {
		m.Announce(tx, m.Victory[winner], Nobody, nil)
	}
	event.Emit(tx.Bus(), Ended{m.Summary(tx), winner.String()})
}

// showEnd stops a player, and opens its scoreboard.
func (m *Match) showEnd(tx *world.Tx, p *world.Player) {
	for _, u := range [...]*world.Unit{&p.Unit, p.Pet()} {
		if u != nil {
			m.Spells.StopAll(tx, u)
			m.Spells.RemoveAuras(tx, u, func(a *world.Aura) bool { return spell.Harms(a) && !a.Spell.Is(content.SpellOutlastsDeath) })
			combat.Disengage(tx, u)
		}
	}
	p.Send(&packet.CancelCombat{})
	p.Send(&packet.ClientControl{Unit: p.GUID})
	p.Send(m.final)
	p.Send(m.Status(tx, p))
}

// Status returns what a player who has a place in the match is told about its queue.
func (m *Match) Status(tx *world.Tx, p *world.Player) *packet.BattlefieldStatus {
	status := m.StatusAt(p.Battle.Slot, packet.QueuePlaying)
	if status.Elapsed = uint32(m.Elapsed(tx).Milliseconds()); m.Stage == Over {
		status.Expected = uint32(max(m.clock.Left(tx), 0).Milliseconds())
	}
	return status
}

// StatusAt returns the status of a queue that has led to the match, without its times.
func (t *Terms) StatusAt(slot uint32, status packet.QueueStatus) *packet.BattlefieldStatus {
	return &packet.BattlefieldStatus{Slot: slot, Map: t.Map, Bracket: t.Bracket.Index, Instance: t.Number, Status: status}
}
