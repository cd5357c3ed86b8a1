package account_test

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
)

func newThrottle() (*account.Throttle, *clock.Manual) {
	c := clock.NewManual(time.Unix(1e9, 0))
	return account.NewThrottle(c, account.Limits{Failures: 3, Wait: time.Second, MaxWait: time.Minute}), c
}

func TestParallelGuessesGetNoMoreVerdicts(t *testing.T) {
	throttle, c := newThrottle()
	for range 100 { // all pass the check before any is settled
		check(throttle.Check("admin", away))
	}
	verdicts := 0
	for i := range 100 {
		if throttle.Settle("admin", away, i == 50) == nil {
			verdicts++
		}
	}
	want(t, "verdicts", verdicts, 3)
	c.Advance(time.Second)
	check(throttle.Settle("ADMIN", away, false))
	want(t, "doubled wait", throttle.Check("admin", away).Error(), "too many failed logins; try again in 2s")
}

func TestStrangersCannotLockTheAdministratorOut(t *testing.T) {
	throttle, _ := newThrottle()
	stranger := func(i int) netip.Addr { return netip.AddrFrom4([4]byte{198, 51, 100, byte(i)}) }
	for i := range 200 {
		check(throttle.Settle("admin", stranger(i), false))
	}
	want(t, "a stranger's second guess waits", throttle.Check("admin", stranger(7)) != nil, true)
	want(t, "the administrator", throttle.Settle("admin", away, true), nil)
}

func TestSprayingNamesBlocksAnAddressButNotItsKnownUsers(t *testing.T) {
	throttle, _ := newThrottle()
	check(throttle.Settle("neighbour", away, true))
	for i := range 15 {
		check(throttle.Settle(account.Name(fmt.Sprint("name", i)), away, false))
		check(throttle.Settle(account.Name(fmt.Sprint("name", i)), home, false))
	}
	want(t, "a new name waits", throttle.Check("fresh", away) != nil, true)
	want(t, "a known user", throttle.Check("neighbour", away), nil)
	want(t, "loopback", throttle.Check("fresh", home), nil)
}
