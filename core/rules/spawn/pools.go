package spawn

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// topPoolOf returns the outermost pool that holds a spawn, or nil.
func topPoolOf(tx *world.Tx, id content.SpawnID) *content.Pool {
	if pool, pooled := tx.Content().PoolOf[id]; pooled {
		return tx.Content().TopPool(pool)
	}
	return nil
}

// Chosen reports whether a member of a pool has one of its places, even if it is dead or gone just now.
func Chosen(tx *world.Tx, pool uint32, m content.PoolMember) bool {
	return populationOf(tx).draw.Has(tx, pool, m)
}

// FillPool gives out the free places of an outermost pool, and of those within it.
func FillPool(tx *world.Tx, top *content.Pool) {
	populationOf(tx).draw.Fill(tx, top)
	for _, id := range tx.Content().SpawnsIn(top) {
		Settle(tx, id)
	}
}
