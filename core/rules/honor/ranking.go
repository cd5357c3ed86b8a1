package honor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// CheckInterval is how often CloseWeeks should be called.
const CheckInterval = time.Minute

// Ranked is the notice of a week's ranking.
type Ranked struct {
	FirstDay string `json:"first_day"`
	Ranked   int    `json:"ranked"`
}

// NoticeType implements event.Notice.
func (Ranked) NoticeType() string { return "honor.ranked" }

// Ranking closes the weeks of a running realm. One goroutine at a time may use it, and no map.
type Ranking struct {
	DB         *store.DB // characters
	Characters *character.Service
	Settings   *conf.Settings
	Clock      clock.Clock
	Bus        *event.Bus

	week week
}

// week is the one that is being played: from one day up to, and without, another.
type week struct {
	Began uint32 `db:"honor_last_maintenance_day"`
	Ends  uint32 `db:"honor_next_maintenance_day"`
}

// weekFrom returns the week from a day up to the next on which weeks begin.
func (r *Ranking) weekFrom(first uint32) week {
	const thursday = 4 // 1 January 1970
	return week{first, first + 7 - (first+thursday+7-uint32(r.Settings.Current().RankingDay))%7}
}

func (w week) store(ctx context.Context, tx *store.Tx) error {
	return tx.Upsert(ctx, "saved_variables", []string{"key"},
		[]string{"honor_last_maintenance_day", "honor_next_maintenance_day", "honor_maintenance_marker"}, 0, w.Began, w.Ends, 0)
}

// Open reads which week it is, or starts the first, and ranks any that have ended.
func (r *Ranking) Open(ctx context.Context) error {
	stored, err := store.Select[week](ctx, r.DB, `SELECT * FROM saved_variables WHERE honor_last_maintenance_day > 0`)
	if err != nil {
		return fmt.Errorf("reading saved_variables: %w", err)
	}
	if len(stored) == 0 {
		r.week = r.weekFrom(r.weekFrom(dayOf(r.Settings.Current(), r.Clock.Now())).Ends - 7)
		return r.DB.Write(ctx, func(tx *store.Tx) error { return r.week.store(ctx, tx) })
	}
	if r.week = stored[0]; r.week.Ends <= r.week.Began {
		r.week = r.weekFrom(r.week.Began)
	}
	return r.CloseWeeks(ctx)
}

// CloseWeeks ranks the week if it has ended. Further weeks that have passed with the realm closed cost nobody anything.
func (r *Ranking) CloseWeeks(ctx context.Context) error {
	for now := dayOf(r.Settings.Current(), r.Clock.Now()); now >= r.week.Ends; {
		if err := r.closeWeek(ctx, now); err != nil {
			return fmt.Errorf("ranking the week: %w", err)
		}
	}
	return nil
}

func (r *Ranking) closeWeek(ctx context.Context, now uint32) error {
	for _, h := range r.Characters.Players() { // so that all that they have earned is stored
		if err := r.Characters.Change(ctx, h.ID, func(*world.Tx, *world.Player) error { return nil }); err != nil && !errors.Is(err, character.ErrNotFound) {
			return err
		}
	}
	var (
		all  []*contender
		next week
	)
	notice := Ranked{FirstDay: time.Unix(0, 0).UTC().Add(time.Duration(r.week.Began) * day).Format(time.DateOnly)}
	err := r.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if all, err = r.contenders(ctx, tx); err != nil {
			return err
		}
		resumed, err := store.Get[uint32](ctx, tx, "SELECT COALESCE(MIN(`date`), ?) FROM character_honor_cp WHERE `date` >= ?", now, r.week.Ends)
		if err != nil {
			return err
		}
		for next = r.weekFrom(r.week.Ends); next.Ends <= min(resumed, now); {
			next = r.weekFrom(next.Ends)
		}
		notice.Ranked = rank(r.Settings.Current(), all)
		return storeRanking(ctx, tx, all, next)
	})
	if err != nil {
		return err
	}
	r.week = next
	for _, c := range all {
		// The lease waits for a login that may have read the old columns.
		if errors.Is(r.Characters.Offline(context.WithoutCancel(ctx), c.ID, func() error { return nil }), save.ErrPlaying) {
			err = errors.Join(err, r.Characters.Inspect(context.WithoutCancel(ctx), c.ID, func(tx *world.Tx, p *world.Player) error {
				c.apply(tx, p, next)
				return nil
			}))
		}
	}
	event.Emit(r.Bus, notice)
	return err
}

// contenders reads those who have earned anything in the week, or have anything left of the last.
func (r *Ranking) contenders(ctx context.Context, tx *store.Tx) ([]*contender, error) {
	type sum struct {
		ID     uint32  `db:"guid"`
		Kind   uint8   `db:"type"`
		Count  uint32  `db:"count"`
		Points float32 `db:"points"`
	}
	const ofTheWeek = " FROM character_honor_cp WHERE `date` >= ? AND `date` < ?"
	rows, err := store.Select[contender](ctx, tx, `SELECT guid, account, race, level, honor_highest_rank, honor_rank_points, honor_standing,
honor_last_week_hk, honor_last_week_cp, honor_stored_hk, honor_stored_dk FROM characters
WHERE honor_rank_points > 0 OR honor_standing > 0 OR honor_last_week_hk > 0 OR honor_last_week_cp > 0
OR guid IN (SELECT guid`+ofTheWeek+")", r.week.Began, r.week.Ends)
	if err != nil {
		return nil, err
	}
	byID := make(map[uint32]*contender, len(rows))
	for i := range rows {
		byID[rows[i].ID] = &rows[i]
	}
	sums, err := store.Select[sum](ctx, tx, "SELECT guid, `type`, COUNT(*) AS `count`, SUM(cp) AS points"+ofTheWeek+" GROUP BY guid, `type`", r.week.Began, r.week.Ends)
	for _, s := range sums {
		if c := byID[s.ID]; c != nil {
			c.Week.add(s.Kind, s.Count, s.Points)
		}
	}
	return slices.Collect(maps.Values(byID)), err
}

func storeRanking(ctx context.Context, tx *store.Tx, all []*contender, next week) error {
	for _, c := range all {
		if _, err := tx.Exec(ctx, `UPDATE characters SET honor_rank_points = ?, honor_highest_rank = ?, honor_standing = ?, honor_last_week_hk = ?,
honor_last_week_cp = ?, honor_stored_hk = ?, honor_stored_dk = ?, extra_flags = (extra_flags | ?) - ? WHERE guid = ?`,
			c.RankPoints, c.Highest, c.Standing, c.LastWeekKills, c.LastWeekHonor, c.EarlierKills, c.EarlierDishonors,
			world.OptionCityProtector, c.titleLost(), c.ID); err != nil {
			return err
		}
	}
	// The last day stays, for the tab's yesterday.
	if _, err := tx.Exec(ctx, "DELETE FROM character_honor_cp WHERE `date` < ?", next.Began-1); err != nil {
		return err
	}
	return next.store(ctx, tx)
}

// titleLost returns the flag of a city's protector, unless the contender is one.
func (c *contender) titleLost() uint32 {
	if c.Protector {
		return 0
	}
	return world.OptionCityProtector
}

// apply gives a player what is stored for it already.
func (c *contender) apply(tx *world.Tx, p *world.Player, next week) {
	h := &p.Honor
	h.HonorRecord, h.WeekBegan = c.HonorRecord, next.Began
	h.Recent = slices.DeleteFunc(h.Recent, func(old world.Contribution) bool { return old.Day < next.Began-1 })
	p.Options = (p.Options | world.OptionCityProtector) - c.titleLost()
	Show(tx, p)
}
