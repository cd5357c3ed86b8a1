package instance

import (
	"context"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

type bindTable struct{ name, owner string }

var (
	characterTable = bindTable{"character_instance", "guid"}
	partyTable     = bindTable{"group_instance", "leader_guid"}
)

// New reads the instances of the last run, and follows the game's events. Call it before any player logs in.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{
		config: config, lastID: reservedIDs, lastSweep: config.Clock.Now(),
		instances: make(map[uint32]*instance), characters: make(map[uint32]binds), parties: make(map[uint32]*partyBinds),
		guests: make(map[uint32]*guest), raidResets: make(map[uint32]time.Time), entered: make(map[account.ID]map[uint32]time.Time),
	}
	for _, load := range []func(context.Context) error{s.loadInstances, s.loadBinds, s.loadResets} {
		if err := load(ctx); err != nil {
			return nil, fmt.Errorf("reading the instances: %w", err)
		}
	}
	s.listen()
	return s, s.Sweep(ctx)
}

func (s *Service) loadInstances(ctx context.Context) error {
	type row struct {
		ID      uint32 `db:"id"`
		Map     uint32 `db:"map"`
		ResetAt int64  `db:"reset_time"`
		Data    string `db:"data"`
	}
	rows, err := store.Select[row](ctx, s.config.DB, `SELECT id, map, reset_time, COALESCE(data, '') AS data FROM instance`)
	for _, r := range rows {
		if m := s.config.World.Content().Maps[r.Map]; m.Instanced() {
			in := s.add(r.ID, m)
			if in.data = r.Data; !in.raid {
				in.resetAt = time.Unix(r.ResetAt, 0)
			}
		}
	}
	if err != nil {
		return err
	}
	// A number that any row still names would bring that row back to life.
	last, err := store.Get[uint32](ctx, s.config.DB, `SELECT COALESCE(MAX(n), 0) FROM (SELECT MAX(id) AS n FROM instance
		UNION SELECT MAX(instance) FROM creature_respawn UNION SELECT MAX(instance) FROM gameobject_respawn UNION SELECT MAX(instance) FROM corpse
		UNION SELECT MAX(instance) FROM character_instance UNION SELECT MAX(instance) FROM group_instance) AS used`)
	s.lastID = max(s.lastID, last)
	return err
}

func (s *Service) loadBinds(ctx context.Context) error {
	type row struct {
		Owner     uint32 `db:"owner"`
		Instance  uint32 `db:"instance"`
		Permanent bool   `db:"permanent"`
	}
	for _, table := range [...]bindTable{characterTable, partyTable} {
		rows, err := store.Select[row](ctx, s.config.DB, "SELECT "+table.owner+" AS owner, instance, permanent FROM "+table.name+" ORDER BY permanent, instance")
		if err != nil {
			return err
		}
		for _, r := range rows {
			in, party := s.instances[r.Instance], s.config.PartyOf(r.Owner)
			switch {
			case in == nil:
			case table == characterTable:
				if s.characters[r.Owner] == nil {
					s.characters[r.Owner] = binds{}
				}
				s.characters[r.Owner][in.mapID] = bind{in, r.Permanent}
			case party != nil && party.Leader == r.Owner:
				if s.parties[party.ID] == nil {
					s.parties[party.ID] = &partyBinds{r.Owner, binds{}}
				}
				s.parties[party.ID].binds[in.mapID] = bind{in, r.Permanent}
			}
		}
	}
	return nil
}

func (s *Service) loadResets(ctx context.Context) error {
	type row struct {
		Map uint32 `db:"map"`
		At  int64  `db:"reset_time"`
	}
	rows, err := store.Select[row](ctx, s.config.DB, `SELECT map, reset_time FROM instance_reset`)
	for _, r := range rows {
		s.raidResets[r.Map] = time.Unix(r.At, 0)
	}
	return err
}

// write queues a change. The caller holds the lock, so changes are stored in the order in which they were made.
func (s *Service) write(change func(context.Context, *store.Tx) error) {
	if err := s.config.DB.Enqueue(change, nil); err != nil {
		s.config.Log.WithError(err).Warn("could not store a change to an instance, so a restart would forget it")
	}
}

func (s *Service) exec(query string, args ...any) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, query, args...)
		return err
	})
}

func (s *Service) storeInstance(in *instance) {
	row := []any{in.id, in.mapID, max(in.resetAt.Unix(), 0), in.data}
	if !in.doomed {
		s.write(func(ctx context.Context, tx *store.Tx) error {
			return tx.Upsert(ctx, "instance", []string{"id"}, []string{"map", "reset_time", "data"}, row...)
		})
	}
}

func (s *Service) storeBind(table bindTable, owner uint32, old, next bind) {
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		if old.instance != nil {
			_, err = tx.Exec(ctx, "DELETE FROM "+table.name+" WHERE "+table.owner+" = ? AND instance = ?", owner, old.id)
		}
		if err == nil && next.instance != nil {
			err = tx.Upsert(ctx, table.name, []string{table.owner, "instance"}, []string{"permanent"}, owner, next.id, next.permanent)
		}
		return err
	})
}

func (s *Service) storeRaidReset(mapID uint32) {
	at := s.raidResets[mapID].Unix()
	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.Upsert(ctx, "instance_reset", []string{"map"}, []string{"reset_time"}, mapID, at)
	})
}

func (s *Service) deleteRows(id uint32) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		for _, rows := range [...]string{"instance WHERE id", "character_instance WHERE instance", "group_instance WHERE instance"} {
			if _, err := tx.Exec(ctx, "DELETE FROM "+rows+" = ?", id); err != nil {
				return err
			}
		}
		return nil
	})
}

// Stored waits until every change so far has been stored.
func (s *Service) Stored(ctx context.Context) error {
	return s.config.DB.Write(ctx, func(*store.Tx) error { return nil })
}
