// Package honor owns honour: what kills and deeds earn, the honour tab, and the weekly ranking that turns
// it into ranks. What takes a *world.Tx runs in the player's map; a Ranking waits for the database.
package honor

import (
	"context"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// The kinds of contribution, as character_honor_cp numbers them.
const (
	ForKill     = iota + 1
	ForDishonor // its points are taken from the rank at once
	ForBattle
	ForQuest
	ForOther
)

const day = 24 * time.Hour

// Listen has kills earn honour, and keeps the honour tab up to date.
func Listen(bus *event.Bus, spells *spell.Engine) {
	followKills(bus, spells)
	spells.AddEffect(spell.Effect{Hit: func(h *spell.Hit, i int) {
		if p := h.Target.AsPlayer(); p != nil {
			Add(h.Tx, p, ForQuest, h.Amount(i, h.Target))
		}
	}}, content.EffectAddHonor)
	event.On(bus, func(e character.Preparing) { Show(e.Tx, e.Player) })
	event.On(bus, func(e character.Greeting) { showAtMidnight(e.Tx, e.Player) })
}

func localTime(settings *conf.Settings, now time.Time) time.Time {
	return now.UTC().Add(time.Duration(settings.TimeZoneOffset) * time.Hour)
}

// dayOf counts the days since 1970.
func dayOf(settings *conf.Settings, now time.Time) uint32 {
	return uint32(localTime(settings, now).Unix() / int64(day.Seconds()))
}

func today(tx *world.Tx) uint32 { return dayOf(tx.Settings(), tx.Now()) }

func showAtMidnight(tx *world.Tx, p *world.Player) {
	now := localTime(tx.Settings(), tx.Now())
	tx.After(&p.Object, now.Truncate(day).Add(day).Sub(now), func(tx *world.Tx) {
		Show(tx, p)
		showAtMidnight(tx, p)
	})
}

// Add gives a player honour that no victim has yielded.
func Add(tx *world.Tx, p *world.Player, kind uint8, points float32) {
	earn(tx, p, world.Contribution{Victim: p.ID, Points: points, Kind: kind}, Victim{})
}

func earn(tx *world.Tx, p *world.Player, c world.Contribution, from Victim) {
	if c.Points == 0 {
		return
	}
	h, credit := &p.Honor, packet.HonorCredit{Points: int32(c.Points), Victim: from.guid, Rank: uint32(from.title)}
	if c.Day = today(tx); c.Kind == ForDishonor {
		h.RankPoints, credit.Points = max(h.RankPoints-c.Points, 0), -credit.Points
	}
	h.Recent, h.Journal = append(h.Recent, c), append(h.Journal, c)
	p.Send(&credit)
	Show(tx, p)
}

// Reset takes all of a player's honour, ranks and kills.
func Reset(tx *world.Tx, p *world.Player) {
	h := &p.Honor
	h.HonorRecord, h.Recent, h.Journal = world.HonorRecord{}, nil, append(h.Journal, world.Contribution{})
	p.SetByte(world.ByteHighestRank, 0)
	Show(tx, p)
}

// Tally sums up the contributions of some days.
type Tally struct {
	Kills     uint32  `json:"kills"`
	Dishonors uint32  `json:"dishonorable_kills"`
	Honor     float32 `json:"honor"`
}

func (t *Tally) add(kind uint8, count uint32, points float32) {
	switch kind {
	case ForDishonor:
		t.Dishonors += count
		return
	case ForKill:
		t.Kills += count
	}
	t.Honor += points
}

// Tab is what a player's honour tab shows.
type Tab struct {
	Today     Tally  `json:"today"`
	Yesterday Tally  `json:"yesterday"`
	ThisWeek  Tally  `json:"this_week"`
	LastWeek  Tally  `json:"last_week"`
	Kills     uint32 `json:"lifetime_kills"`
	Dishonors uint32 `json:"lifetime_dishonorable_kills"`
}

// TabOf sums up a player's honour.
func TabOf(tx *world.Tx, p *world.Player) Tab {
	h, now := &p.Honor, today(tx)
	tab := Tab{LastWeek: Tally{Kills: h.LastWeekKills, Honor: h.LastWeekHonor}}
	for _, c := range h.Recent {
		switch c.Day {
		case now:
			tab.Today.add(c.Kind, 1, c.Points)
		case now - 1:
			tab.Yesterday.add(c.Kind, 1, c.Points)
		}
		if c.Day >= h.WeekBegan {
			tab.ThisWeek.add(c.Kind, 1, c.Points)
		}
	}
	tab.Kills, tab.Dishonors = uint32(max(h.EarlierKills, 0))+tab.ThisWeek.Kills, uint32(max(h.EarlierDishonors, 0))+tab.ThisWeek.Dishonors
	return tab
}

// Show puts a player's rank and honour tab into its fields.
func Show(tx *world.Tx, p *world.Player) {
	tab := TabOf(tx, p)
	rank, progress := rankOf(p.Honor.RankPoints)
	p.SetByte(world.ByteRank, rank)
	p.SetByte(world.ByteRankBar, uint8(progress*math.MaxUint8))
	p.SetByte(world.ByteHighestRank, max(p.Byte(world.ByteHighestRank), rank))
	if p.SetByte(world.ByteCityTitle, 0); tx.Settings().CityProtectors && p.Options&world.OptionCityProtector != 0 {
		p.SetByte(world.ByteCityTitle, uint8(p.Race))
	}
	whole := func(points float32) uint32 { return uint32(max(points, 0)) }
	p.SetUint(field.PlayerSessionKills, min(tab.Today.Kills, math.MaxUint16)|tab.Today.Dishonors<<16)
	p.SetUint(field.PlayerYesterdayKills, tab.Yesterday.Kills)
	p.SetUint(field.PlayerYesterdayContribution, whole(tab.Yesterday.Honor))
	p.SetUint(field.PlayerThisWeekKills, tab.ThisWeek.Kills)
	p.SetUint(field.PlayerThisWeekContribution, whole(tab.ThisWeek.Honor))
	p.SetUint(field.PlayerLastWeekKills, tab.LastWeek.Kills)
	p.SetUint(field.PlayerLastWeekContribution, whole(tab.LastWeek.Honor))
	p.SetUint(field.PlayerLastWeekRank, p.Honor.Standing)
	p.SetUint(field.PlayerLifetimeHonorableKills, tab.Kills)
	p.SetUint(field.PlayerLifetimeDishonorableKills, tab.Dishonors)
}

// Parts returns what this package stores about a character, beside its columns of characters.
func Parts() []save.Part {
	return []save.Part{
		// The table has no key, so its rows are only read here, and written by the outbox.
		&save.Table[world.Contribution]{Name: "character_honor_cp", Load: load, Rows: func(*world.Player) []world.Contribution { return nil }},
		&save.Outbox[world.Contribution]{Entries: func(p *world.Player) []world.Contribution { return p.Honor.Journal }, Write: write},
	}
}

func load(ctx context.Context, from save.Source, p *world.Player) (err error) {
	if p.Honor.WeekBegan, err = store.Get[uint32](ctx, from.DB, `SELECT COALESCE(MAX(honor_last_maintenance_day), 0) FROM saved_variables`); err == nil {
		p.Honor.Recent, err = store.Select[world.Contribution](ctx, from.DB, `SELECT * FROM character_honor_cp WHERE guid = ?`, p.ID)
	}
	return err
}

func write(ctx context.Context, tx *store.Tx, id uint32, c world.Contribution) (err error) {
	if c == (world.Contribution{}) {
		_, err = tx.Exec(ctx, `DELETE FROM character_honor_cp WHERE guid = ?`, id)
	} else {
		_, err = tx.Exec(ctx, "INSERT INTO character_honor_cp (guid, victim_type, victim_id, cp, `date`, `type`) VALUES (?, ?, ?, ?, ?, ?)",
			id, uint8(c.VictimType), c.Victim, c.Points, c.Day, c.Kind)
	}
	return err
}
