// Package metrics owns the figures that Prometheus collects from one server.
//
// Any goroutine may call it, a map's too: nothing here waits.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/session"
	"github.com/castellan-server/castellan/core/store"
)

const namespace = "castellan"

// Metrics is one server's figures.
type Metrics struct {
	registry *prometheus.Registry
	tick     prometheus.Histogram
	database *prometheus.HistogramVec
	commands *prometheus.CounterVec
}

// New returns metrics that have observed nothing.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	seconds := []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 5}
	m := &Metrics{
		registry: registry,
		tick:     add.NewHistogram(prometheus.HistogramOpts{Namespace: namespace, Name: "tick_seconds", Buckets: seconds, Help: "How long a map's tick took."}),
		database: add.NewHistogramVec(prometheus.HistogramOpts{Namespace: namespace, Name: "database_seconds", Buckets: seconds,
			Help: "How long a query, or the commit of a group of writes, took."}, []string{"database", "operation"}),
		commands: add.NewCounterVec(prometheus.CounterOpts{Namespace: namespace, Name: "commands_total",
			Help: "Invocations and refused logins."}, []string{"interface", "outcome"}),
	}
	for _, door := range audit.Doors() { // a series that starts at 1 would hide its first increase
		for _, outcome := range audit.Outcomes() {
			m.commands.WithLabelValues(string(door), string(outcome))
		}
	}
	return m
}

// Handler answers a scrape.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// ObserveTick is for world.Config.ObserveTick.
func (m *Metrics) ObserveTick(d time.Duration) { m.tick.Observe(d.Seconds()) }

// ObserveCommand is for command.Config.Observe.
func (m *Metrics) ObserveCommand(door audit.Door, outcome audit.Outcome) {
	m.commands.WithLabelValues(string(door), string(outcome)).Inc()
}

// DatabaseObserver returns a function for store.Options.Observe.
func (m *Metrics) DatabaseObserver(kind store.Kind) func(operation string, d time.Duration) {
	name := kind.String()
	return func(operation string, d time.Duration) {
		m.database.WithLabelValues(name, operation).Observe(d.Seconds())
	}
}

// WatchQueue has each scrape read a queue's length.
func (m *Metrics) WatchQueue(name string, length func() int) {
	m.watch("queue_length", "What is waiting its turn.", prometheus.Labels{"queue": name}, length)
}

// WatchPlayers has each scrape count the players, and those who wait to be let in.
func (m *Metrics) WatchPlayers(census func() session.Census) {
	m.watch("players_online", "Players who are connected to the realm.", nil, func() int { return census().Online })
	m.WatchQueue("login", func() int { return census().Queued })
}

func (m *Metrics) watch(name, help string, labels prometheus.Labels, read func() int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help, ConstLabels: labels},
		func() float64 { return float64(read()) })
}
