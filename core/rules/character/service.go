// Package character owns a character's life outside the rules of play: being made, listed, renamed
// and deleted, entering the world and leaving it, and the roster of who is playing.
//
// A Service may be used from any goroutine. What takes a *world.Tx runs in a map; what takes a
// context waits for the database, so no map may call it.
package character

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Config is what a Service needs.
type Config struct {
	DB       *store.DB // the characters database
	Accounts *account.Accounts
	World    *world.World
	Settings *conf.Settings
	Clock    clock.Clock
	Bus      *event.Bus
	Log      logrus.FieldLogger
	// Parts is what higher packages store about a character.
	Parts []save.Part
}

// Service is the realm's characters.
type Service struct {
	*save.Keeper
	Roster
	config      Config
	lastID      atomic.Uint32
	motd        atomic.Pointer[string]
	beforeErase []Eraser
}

// New returns the service, with every character marked as offline.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{config: config}
	s.SetMotd(config.Settings.Motd)
	s.Keeper = save.NewKeeper(save.Config{
		DB: config.DB, World: config.World, Log: config.Log, Prepare: prepare,
		Parts: slices.Concat(ownParts(), skill.Parts(), item.Parts(), []save.Part{reputation.Part()}, config.Parts),
	})
	if err := s.CheckTables(ctx); err != nil {
		return nil, err
	}
	last, err := store.Get[uint32](ctx, config.DB, `SELECT MAX(guid) FROM characters`)
	if err == nil {
		_, err = config.DB.Exec(ctx, `UPDATE characters SET online = 0 WHERE online <> 0`)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the characters: %w", err)
	}
	s.lastID.Store(last)
	return s, s.recountAll(ctx)
}

// recountAll mends the realm list's counts, which an import, a restore or a crash may have left wrong.
func (s *Service) recountAll(ctx context.Context) error {
	owners, err := store.Select[account.ID](ctx, s.config.DB, `SELECT account FROM characters WHERE account <> 0`)
	if err != nil {
		return err
	}
	counts := make(map[account.ID]int)
	for _, owner := range owners {
		counts[owner]++
	}
	return s.config.Accounts.SetCharacterCounts(ctx, counts)
}

// recount tells the realm list how many characters an account has. That is only a hint, so a failure is only logged.
func (s *Service) recount(owner account.ID) {
	ctx := context.Background() // the caller's may carry a record that belongs with its own write
	count, err := store.Get[int](ctx, s.config.DB, `SELECT COUNT(*) FROM characters WHERE account = ?`, owner)
	if err == nil && owner != 0 {
		err = s.config.Accounts.SetCharacterCount(ctx, owner, count)
	}
	if err != nil {
		s.config.Log.WithError(err).Warn("could not update realmcharacters")
	}
}

// Motd returns the message of the day.
func (s *Service) Motd() string { return *s.motd.Load() }

// SetMotd replaces the message of the day until the server stops. An @ starts a new line.
func (s *Service) SetMotd(text string) {
	text = strings.ReplaceAll(text, "@", "\n")
	s.motd.Store(&text)
}
