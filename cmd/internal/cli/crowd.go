package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/castellan-server/castellan/core/client/bot"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

// The bounds of a load.
const largestCrowd, longestLoad = 5000, 2 * time.Hour

// crowdFlags are those of `castellan bot` that make it a load.
type crowdFlags struct {
	count        int
	length, stay time.Duration
}

// huntingGround is the spawn of an ordinary creature that has loot.
type huntingGround struct {
	content.Location
	Level int `db:"level"`
}

// runCrowd spreads bots over the server of the data folder. Their accounts are made for the run, and deleted after it.
func (b *botRun) runCrowd(ctx context.Context) (err error) {
	switch load := b.crowd; {
	case load.count < 1 || load.count > largestCrowd:
		return fmt.Errorf("--count %d is not from 1 to %d", load.count, largestCrowd)
	case load.length <= 0 || load.length > longestLoad:
		return fmt.Errorf("--for %v is not above 0 and at most %v", load.length, longestLoad)
	case load.stay != 0 && load.stay < time.Second:
		return fmt.Errorf("--stay %v is less than a second", load.stay)
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the bots share the machine with what they measure
	settings, err := b.settings()
	if err != nil {
		return err
	}
	operator := &execution{program: b.program}
	pass, err := operator.pass()
	if err != nil {
		return fmt.Errorf("a crowd plays only on the server of the data folder: %w", err)
	}
	grounds, err := b.huntingGrounds(ctx, settings)
	if err != nil {
		return err
	}
	run := func(ctx context.Context, format string, args ...any) error {
		return operator.must(ctx, pass, fmt.Sprintf(format, args...))
	}
	began, prefix, password := time.Now(), "BOT"+rand.Text()[:5], rand.Text()[:16]
	crowd := bot.Crowd{For: b.crowd.length, Stay: b.crowd.stay, Gathered: func() {
		fmt.Fprintf(b.Stdout, "%d bots have entered the world in %v.\n", b.crowd.count, time.Since(began).Round(100*time.Millisecond))
	}}
	for n := range b.crowd.count {
		crowd.Bots = append(crowd.Bots, bot.Config{
			Address: reach(settings.BindIP, settings.RealmServerPort), Realm: b.Realm, Account: fmt.Sprint(prefix, n), Password: password, Name: crowdName(prefix, n), Mage: n%2 == 1,
		})
	}
	crowd.Place = func(ctx context.Context, n int) error {
		name, at := crowd.Bots[n].Name, grounds[n*len(grounds)/len(crowd.Bots)]
		return cmp.Or(run(ctx, "character level %s %d", name, min(at.Level*3/2+10, 60)), run(ctx, "on %s go xyz %f %f %f %d", name, at.X, at.Y, at.Z, at.Map))
	}
	made := make([]bool, len(crowd.Bots))
	defer func() {
		err = errors.Join(err, inParallel(len(made), func(n int) error {
			if !made[n] {
				return nil
			}
			return run(context.WithoutCancel(ctx), "account delete %s", crowd.Bots[n].Account)
		}))
	}()
	if err := inParallel(len(made), func(n int) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		err := run(context.WithoutCancel(ctx), "account create %s %s", crowd.Bots[n].Account, password)
		made[n] = err == nil
		return err
	}); err != nil {
		return err
	}
	census, err := crowd.Run(ctx)
	fmt.Fprintln(b.Stdout, census)
	return cmp.Or(err, census.FirstFailure)
}

// huntingGrounds lists the places on both continents where bots find prey, from north to south.
func (b *botRun) huntingGrounds(ctx context.Context, settings *conf.Settings) (grounds []huntingGround, err error) {
	err = b.withDatabase(ctx, settings, store.World, func(db *store.DB) error {
		grounds, err = store.Select[huntingGround](ctx, db, "SELECT map, position_x, position_y, position_z, level FROM creature JOIN "+
			"(SELECT entry, MAX(level_max) AS level FROM creature_template WHERE `rank` = 0 AND npc_flags = 0 AND loot_id > 0 GROUP BY entry) prey ON entry = id "+
			"WHERE map IN (0, 1) ORDER BY map, position_x DESC, guid")
		return err
	})
	if err == nil && len(grounds) == 0 {
		err = errors.New("the world database has no creatures to hunt on maps 0 and 1")
	}
	return grounds, err
}

// inParallel runs a numbered piece of work so many times, and stops at the first error.
func inParallel(count int, work func(n int) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(16)
	for n := 0; n < count && failed.Err() == nil; n++ {
		group.Go(func() error { return work(n) })
	}
	return group.Wait()
}

// crowdName is botName with a number spelled in the place of chance, so that no two in a run are alike.
func crowdName(run string, n int) string {
	return spellName(int(crc32.ChecksumIEEE([]byte(run))%botNames) + n)
}
