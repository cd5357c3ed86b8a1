package store

import (
	"context"
	"database/sql"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// maxStatements bounds each cache. With four databases and the default pools it keeps a server
// well under MySQL's default limit of 16,382 prepared statements.
const maxStatements = 256

type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

// statementCache keeps the most recently used prepared statements of a pool or a connection.
type statementCache struct {
	source  preparer
	mu      sync.Mutex
	recent  *simplelru.LRU[string, *statement]
	evicted []*statement // out of recent, and closed once nobody uses them
}

type statement struct {
	*sql.Stmt
	users int
}

func newStatementCache(source preparer) *statementCache {
	c := &statementCache{source: source}
	c.recent, _ = simplelru.NewLRU(maxStatements, func(_ string, s *statement) { // fails only for a size below 1
		c.evicted = append(c.evicted, s)
	})
	return c
}

// acquire returns the statement for a query, which stays open until it is released.
func (c *statementCache) acquire(ctx context.Context, query string) (*statement, error) {
	c.mu.Lock()
	s, found := c.recent.Get(query)
	if !found {
		c.mu.Unlock()
		prepared, err := c.source.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		s = &statement{Stmt: prepared}
		c.mu.Lock()
		c.recent.Remove(query) // another goroutine may have prepared it meanwhile
		c.recent.Add(query, s)
	}
	s.users++
	c.mu.Unlock()
	return s, nil
}

func (c *statementCache) release(s *statement) {
	var unused []*statement
	c.mu.Lock()
	s.users--
	inUse := c.evicted[:0]
	for _, old := range c.evicted {
		if old.users == 0 {
			unused = append(unused, old)
		} else {
			inUse = append(inUse, old)
		}
	}
	c.evicted = inUse
	c.mu.Unlock()
	for _, old := range unused {
		old.Close()
	}
}

// close closes every statement. None may be in use.
func (c *statementCache) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent.Purge()
	for _, s := range c.evicted {
		s.Close()
	}
	c.evicted = nil
}
