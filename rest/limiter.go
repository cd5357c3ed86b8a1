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
	// maxStreams is how many streams one login or key may hold open.
	maxStreams = 16
)

// limiter limits the rate of requests and the number of streams, except from loopback.
type limiter struct {
	settings conf.Rest
	clock    clock.Clock

	mu      sync.Mutex
	buckets *simplelru.LRU[string, *rate.Limiter]
	streams map[string]int
}

func newLimiter(settings conf.Rest, c clock.Clock) *limiter {
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](maxBuckets, nil) // only a size below 1 is an error
	return &limiter{settings: settings, clock: c, buckets: buckets, streams: map[string]int{}}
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

// holdStream counts a stream against a name until release is called.
func (l *limiter) holdStream(origin listen.Origin, name string) (release func(), err error) {
	if origin.Local() {
		return func() {}, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.streams[name] >= maxStreams {
		return nil, newProblem(http.StatusTooManyRequests, codeRateLimited, "This token has %d streams open; close one first.", maxStreams)
	}
	l.streams[name]++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.streams[name]--; l.streams[name] == 0 {
			delete(l.streams, name)
		}
	}, nil
}
