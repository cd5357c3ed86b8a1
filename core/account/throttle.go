package account

import (
	"fmt"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/castellan-server/castellan/core/clock"
)

const (
	// crowdFactor times Limits.Failures is the limit for all of one address's or one account's failures.
	crowdFactor = 5
	// throttleMemory bounds each of the throttle's tables.
	throttleMemory = 1 << 15
	// forgetAfter is how long a count outlasts its wait.
	forgetAfter = 15 * time.Minute
	// ipv6Household is the length of the prefix that one subscriber has.
	ipv6Household = 64
)

// Limits says how a Throttle slows guessing.
type Limits struct {
	Failures int           // wrong passwords in a row that start a wait; 0 switches the throttle off
	Wait     time.Duration // the first wait; each further failure doubles it
	MaxWait  time.Duration
}

// DefaultLimits returns the limits that hold unless others are configured.
func DefaultLimits() Limits {
	return Limits{Failures: 8, Wait: 5 * time.Second, MaxWait: 15 * time.Minute}
}

// ThrottledError means that the password was not judged, and may be tried again later.
type ThrottledError struct {
	RetryAfter time.Duration // whole seconds
}

func (e *ThrottledError) Error() string {
	return fmt.Sprintf("too many failed logins; try again in %s", e.RetryAfter)
}

// Throttle slows the guessing of passwords. Call Check before judging one and Settle after.
//
// An address waits after too many failures for one account. It also waits after many failures for
// any accounts, except for those it has logged in to, and except on loopback, which web sites share.
// An account that many addresses guess at allows each of them one failure. No rule refuses an address
// that has not itself failed, so a stranger can't lock anybody out.
type Throttle struct {
	clock  clock.Clock
	limits Limits

	mu        sync.Mutex
	pairs     *simplelru.LRU[pair, failures]
	addresses *simplelru.LRU[netip.Addr, failures]
	accounts  *simplelru.LRU[Name, failures]
	trusted   *simplelru.LRU[pair, struct{}]
}

type pair struct {
	name Name
	from netip.Addr
}

type failures struct {
	count int
	last  time.Time
}

// NewThrottle returns a throttle that has seen no failures.
func NewThrottle(c clock.Clock, limits Limits) *Throttle {
	return &Throttle{
		clock: c, limits: limits,
		pairs: newTable[pair, failures](), addresses: newTable[netip.Addr, failures](),
		accounts: newTable[Name, failures](), trusted: newTable[pair, struct{}](),
	}
}

func newTable[K comparable, V any]() *simplelru.LRU[K, V] {
	table, _ := simplelru.NewLRU[K, V](throttleMemory, nil) // fails only for a size below 1
	return table
}

func newPair(name Name, from netip.Addr) pair {
	from = from.Unmap().WithZone("")
	if from.Is6() && !from.IsLoopback() {
		from = netip.PrefixFrom(from, ipv6Household).Masked().Addr()
	}
	return pair{Name(clip(string(name), maxStored)).Upper(), from}
}

// Check returns a *ThrottledError if this address must wait before it tries this account.
func (t *Throttle) Check(name Name, from netip.Addr) error {
	p := newPair(name, from)
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.check(p, t.clock.Now())
}

// Settle records the verdict on a password. If it returns a *ThrottledError, other guesses used up
// the allowance meanwhile, and the caller must answer with that, right password or not. So parallel
// guesses learn no more than serial ones, and right ones never wait for each other.
func (t *Throttle) Settle(name Name, from netip.Addr, right bool) error {
	p := newPair(name, from)
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.clock.Now()
	if err := t.check(p, now); err != nil {
		return err
	}
	if right {
		t.pairs.Remove(p)
		t.trusted.Add(p, struct{}{})
		return nil
	}
	countFailure(t, t.pairs, p, t.limits.Failures, now)
	countFailure(t, t.addresses, p.from, t.limits.Failures*crowdFactor, now)
	countFailure(t, t.accounts, p.name, t.limits.Failures*crowdFactor, now)
	return nil
}

func countFailure[K comparable](t *Throttle, table *simplelru.LRU[K, failures], key K, limit int, now time.Time) {
	old, _ := table.Peek(key)
	if now.Sub(old.last) > t.wait(old.count, limit)+forgetAfter {
		old.count = 0
	}
	table.Add(key, failures{old.count + 1, now})
}

func (t *Throttle) check(p pair, now time.Time) error {
	if t.limits.Failures == 0 {
		return nil
	}
	own, failed := t.pairs.Get(p)
	until := own.last.Add(t.wait(own.count, t.limits.Failures))
	extend := func(from time.Time, crowd failures) {
		if end := from.Add(t.wait(crowd.count, t.limits.Failures*crowdFactor)); end.After(until) {
			until = end
		}
	}
	if !t.trusted.Contains(p) {
		if crowd, ok := t.addresses.Get(p.from); ok && !p.from.IsLoopback() {
			extend(crowd.last, crowd)
		}
		if crowd, ok := t.accounts.Get(p.name); ok && failed {
			extend(own.last, crowd)
		}
	}
	if !until.After(now) {
		return nil
	}
	return &ThrottledError{(until.Sub(now) + time.Second - 1).Truncate(time.Second)}
}

// wait returns how long the latest of count failures makes its sender wait.
func (t *Throttle) wait(count, limit int) time.Duration {
	if count < limit {
		return 0
	}
	wait, most := t.limits.Wait, max(t.limits.MaxWait, t.limits.Wait)
	for ; count > limit && 0 < wait && wait < most; count-- {
		wait *= 2
	}
	return min(wait, most)
}

// Throttle returns the throttle behind Authenticate, so that the game's logon shares its counts.
func (a *Accounts) Throttle() *Throttle { return a.throttle }
