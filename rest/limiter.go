package rest

import (
	"net/http"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
)

const (
	// maxBuckets is how many tokens and addresses are remembered. The one that has been quiet longest makes room.
	maxBuckets = 1 << 14
	// subscriberBits is the part of an IPv6 address that its holder can't choose.
	subscriberBits = 64
)

// limiter limits the rate of requests, except from loopback.
type limiter struct {
	settings conf.Rest
	clock    clock.Clock

	mu      sync.Mutex
	buckets *simplelru.LRU[string, *rate.Limiter]
}

func newLimiter(settings conf.Rest, c clock.Clock) *limiter {
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](maxBuckets, nil) // only a size below 1 is an error
	return &limiter{settings: settings, clock: c, buckets: buckets}
}

// takeStranger counts a request without a good token against its address.
func (l *limiter) takeStranger(origin listen.Origin) error {
	network, _ := origin.Address.Prefix(min(origin.Address.BitLen(), subscriberBits))
	return l.take(origin, network.String())
}

// take counts a request against a name, or returns the problem that says how long to wait.
func (l *limiter) take(origin listen.Origin, name string) error {
	if origin.Local() || l.settings.RestRate == 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	bucket, known := l.buckets.Get(name)
	if !known {
		bucket = rate.NewLimiter(rate.Limit(l.settings.RestRate), l.settings.RestBurst)
		l.buckets.Add(name, bucket)
	}
	if bucket.AllowN(l.clock.Now(), 1) {
		return nil
	}
	// The rate is at least 1, so the shortest Retry-After is always enough.
	return newProblem(http.StatusTooManyRequests, codeRateLimited, "More than %d requests a second (Rest.RateLimit); wait as Retry-After says.", l.settings.RestRate)
}
