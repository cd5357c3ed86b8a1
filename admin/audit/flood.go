package audit

import (
	"fmt"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/clock"
)

// Within each floodWindow, failed logins get entries of their own up to these limits. The rest are counted.
const (
	floodWindow    = time.Minute
	floodPerSource = 20
	floodSources   = 200 // beyond so many, sources are told apart by their door alone
)

// source is where failed logins come from.
type source struct {
	door             Door
	account, address string
	outcome          Outcome
}

type tally struct {
	seen, unrecorded int
	lastMessage      string
}

// floods counts the failed logins of the current window.
type floods struct {
	mu      sync.Mutex
	tallies map[source]*tally
	timer   clock.Timer
}

// RecordLogin is Record for a refused login. In a flood it returns 0 instead, and a later entry
// gives the count.
func (t *Trail) RecordLogin(e Entry) int64 {
	e.fit()
	from, f := source{e.Door, e.Account, e.Address, e.Outcome}, &t.floods
	f.mu.Lock()
	if f.tallies == nil {
		f.tallies = map[source]*tally{}
		f.timer = t.config.Clock.AfterFunc(floodWindow, func() { t.recordSums(f.take(true)) })
	}
	if f.tallies[from] == nil && len(f.tallies) >= floodSources {
		from.account, from.address = "", ""
	}
	count := f.tallies[from]
	if count == nil {
		count = new(tally)
		f.tallies[from] = count
	}
	count.seen++
	flood := count.seen > floodPerSource
	if flood {
		count.unrecorded, count.lastMessage = count.unrecorded+1, e.Message
	}
	f.mu.Unlock()
	if flood {
		return 0
	}
	return t.Record(e)
}

// sumFloods records the counts so far.
func (t *Trail) sumFloods() { t.recordSums(t.floods.take(false)) }

func (t *Trail) recordSums(sums []Entry) {
	for _, sum := range sums {
		t.Record(sum)
		t.config.Log.WithField("interface", sum.Door).WithField("account", sum.Account).WithField("address", sum.Address).Warn(sum.Message)
	}
}

// take turns the counts into entries, and ends the window if asked to.
func (f *floods) take(endWindow bool) (sums []Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for from, count := range f.tallies {
		if count.unrecorded > 0 {
			message := fmt.Sprintf("%d more refused logins; the last: %s", count.unrecorded, count.lastMessage)
			sums = append(sums, Entry{Door: from.door, Account: from.account, Address: from.address, Result: Result{Outcome: from.outcome, Message: message}})
			count.unrecorded = 0
		}
	}
	if endWindow {
		f.tallies = nil
	}
	return sums
}

func (f *floods) stop() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.timer != nil {
		f.timer.Stop()
	}
}
