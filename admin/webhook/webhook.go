// Package webhook owns the webhooks: where they point, and delivering the feed's events to each of them
// in order, at least once, and signed.
//
// Any goroutine but a map's may call Webhooks. Each webhook has a goroutine, so none waits for another.
package webhook

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/store"
)

const (
	idLength     = 16
	secretBytes  = 32
	secretPrefix = "whsec_"
	// requestTimeout is how long a receiver may take to answer.
	requestTimeout = 10 * time.Second
	// lastCall is how long stopping waits for events that can be delivered at once.
	lastCall = 2 * time.Second
)

// Format is what a webhook's messages look like.
type Format string

// The formats.
const (
	JSON    Format = "json"    // a feed.Event
	Discord Format = "discord" // a message for a channel
)

// URL is a webhook's address. It is a secret, since Discord's hold their password.
type URL string

// UnmarshalText refuses all but a whole http or https address.
func (u *URL) UnmarshalText(text []byte) error {
	parsed, err := url.Parse(string(text))
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return errors.New("it must be a whole http or https address")
	}
	*u = URL(text)
	return nil
}

// host is the part of the address that may be shown.
func (u URL) host() string {
	parsed, err := url.Parse(string(u))
	if err != nil {
		return ""
	}
	return parsed.Host
}

// Hook describes a webhook, without its secrets.
type Hook struct {
	ID        string       `json:"id"`
	Host      string       `json:"host"`
	Format    Format       `json:"format"`
	Types     feed.Types   `json:"types,omitempty"` // none: all
	Created   time.Time    `json:"created"`
	CreatedBy account.Name `json:"created_by"`
	Delivered int64        `json:"delivered"`           // the id of the last event that it is done with
	Failures  int          `json:"failures"`            // in a row
	LastError string       `json:"last_error,omitzero"` // since the last success
}

// row is a row of admin_webhook.
type row struct {
	ID        string       `db:"id"`
	URL       URL          `db:"url"`
	Format    Format       `db:"format"`
	Types     string       `db:"types"`
	Secret    string       `db:"secret"`
	Created   int64        `db:"created"`
	CreatedBy account.Name `db:"created_by"`
	Delivered int64        `db:"delivered"`
}

// Config is what Webhooks needs.
type Config struct {
	DB      *store.DB // the realmd database
	RealmID uint32
	Feed    *feed.Feed
	Clock   clock.Clock
	Log     logrus.FieldLogger
}

// Webhooks is one realm's webhooks.
type Webhooks struct {
	config  Config
	client  *http.Client
	closing chan struct{}

	mu       sync.Mutex
	couriers map[string]*courier
}

// Start begins to deliver to the stored webhooks, from where each left off.
func Start(ctx context.Context, c Config) (*Webhooks, error) {
	rows, err := store.Select[row](ctx, c.DB, "SELECT * FROM admin_webhook WHERE realm_id = ?", c.RealmID)
	if err != nil {
		return nil, fmt.Errorf("reading the webhooks: %w", err)
	}
	w := &Webhooks{config: c, closing: make(chan struct{}), couriers: map[string]*courier{}, client: &http.Client{
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute}, Timeout: requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for _, r := range rows {
		w.couriers[r.ID] = w.startCourier(r)
	}
	return w, nil
}

// Close lets the feed store its last events, and stops delivering. What is left is sent after the next Start.
func (w *Webhooks) Close(ctx context.Context) error {
	w.config.Feed.Settle(ctx)
	ctx, cancel := context.WithTimeout(ctx, lastCall)
	defer cancel()
	close(w.closing)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, c := range w.couriers {
		select {
		case <-c.done:
		case <-ctx.Done():
		}
		c.stop()
	}
	w.client.CloseIdleConnections()
	return nil
}

// Create adds a webhook for the events from now on, and returns the secret that signs its messages.
func (w *Webhooks) Create(ctx context.Context, address URL, format Format, types feed.Types, by account.Name) (hook Hook, secret string, err error) {
	key := make([]byte, secretBytes)
	rand.Read(key)
	w.config.Feed.Settle(ctx)
	r := row{
		ID: strings.ToLower(rand.Text()[:idLength]), URL: address, Format: format, Types: strings.Join(types, " "),
		Secret: secretPrefix + base64.StdEncoding.EncodeToString(key), Created: w.config.Clock.Now().Unix(), CreatedBy: by, Delivered: w.config.Feed.Newest(),
	}
	_, err = w.config.DB.Exec(ctx, "INSERT INTO admin_webhook (id, realm_id, url, format, types, secret, created, created_by, delivered) VALUES ("+store.Placeholders(9)+")",
		r.ID, w.config.RealmID, r.URL, r.Format, r.Types, r.Secret, r.Created, r.CreatedBy, r.Delivered)
	if err != nil {
		return Hook{}, "", err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.couriers[r.ID] = w.startCourier(r)
	return w.couriers[r.ID].describe(), r.Secret, nil
}

// List returns the webhooks, oldest first.
func (w *Webhooks) List() []Hook {
	w.mu.Lock()
	defer w.mu.Unlock()
	hooks := make([]Hook, 0, len(w.couriers))
	for _, c := range w.couriers {
		hooks = append(hooks, c.describe())
	}
	slices.SortFunc(hooks, func(a, b Hook) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return hooks
}

// find returns the courier of a webhook. The lock is held.
func (w *Webhooks) find(id string) (*courier, error) {
	if c := w.couriers[strings.ToLower(id)]; c != nil {
		return c, nil
	}
	return nil, command.Fail(command.NotFound, "No webhook has the id %.32q; `webhook list` shows the ids.", id)
}

// CheckExists fails as Delete does for an id that no webhook has.
func (w *Webhooks) CheckExists(id string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.find(id)
	return err
}

// Delete removes a webhook. Nothing is sent to it afterwards.
func (w *Webhooks) Delete(ctx context.Context, id string) (Hook, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	c, err := w.find(id)
	if err != nil {
		return Hook{}, err
	}
	if _, err := w.config.DB.Exec(ctx, "DELETE FROM admin_webhook WHERE id = ?", c.row.ID); err != nil {
		return Hook{}, err
	}
	c.stop()
	delete(w.couriers, c.row.ID)
	return c.describe(), nil
}
