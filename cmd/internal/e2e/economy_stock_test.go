package e2e

import (
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// coins stands for money in a tally.
const coins = 0

// tally is amounts by item entry, and money under coins.
type tally map[uint32]int64

func (t tally) add(entry uint32, amount int64) {
	// Copies of letters come from nowhere.
	if t[entry] += amount; t[entry] == 0 || entry == content.PlainLetter {
		delete(t, entry)
	}
}

// mirrored returns what a client believes that its character owns.
func mirrored(c *client.Client) tally {
	owned := make(tally)
	owned.add(coins, int64(c.Self().Uint32(field.PlayerCoinage)))
	for _, stack := range realmtest.Stacks(c) {
		if !world.Place(stack.At).Sold() {
			owned.add(stack.Entry, int64(stack.Count))
		}
	}
	return owned
}

// stock is all that a database holds.
type stock struct {
	total   tally
	byOwner map[uint32]tally // letters and auctions are under zero
}

// takeStock counts the goods in a database, and fails the test unless each item lies in exactly one place.
func takeStock(t *testing.T, db *store.DB) stock {
	t.Helper()
	const holders = `(SELECT item_guid, guid AS owner, guid AS carrier FROM character_inventory
		UNION ALL SELECT item_guid, receiver_guid, 0 FROM mail_items UNION ALL SELECT item_guid, seller_guid, 0 FROM auction) h`
	for fault, query := range map[string]string{
		"lie nowhere":                       `SELECT guid FROM item_instance WHERE guid NOT IN (SELECT item_guid FROM ` + holders + `)`,
		"lie in two places":                 `SELECT item_guid FROM ` + holders + ` GROUP BY item_guid HAVING COUNT(*) > 1`,
		"lack a row, or have another owner": `SELECT item_guid FROM ` + holders + ` LEFT JOIN item_instance i ON i.guid = item_guid AND owner_guid = owner WHERE i.guid IS NULL`,
		"share a slot":                      `SELECT MAX(item_guid) FROM character_inventory GROUP BY guid, bag, slot HAVING COUNT(*) > 1`,
		"lack their letter":                 `SELECT item_guid FROM mail_items i LEFT JOIN mail m ON m.id = mail_id AND m.receiver_guid = i.receiver_guid WHERE m.id IS NULL`,
	} {
		if items, err := store.Select[uint32](t.Context(), db, query); err != nil || len(items) > 0 {
			t.Fatalf("these items %s: %v, %v", fault, items, err)
		}
	}
	type amount struct {
		Carrier uint32 `db:"carrier"`
		Entry   uint32 `db:"item_id"`
		Count   int64  `db:"count"`
	}
	amounts, err := store.Select[amount](t.Context(), db, `SELECT carrier, item_id, count FROM `+holders+` JOIN item_instance ON guid = item_guid
		UNION ALL SELECT guid, 0, money FROM characters UNION ALL SELECT 0, 0, money FROM mail UNION ALL SELECT 0, 0, last_bid FROM auction`)
	if err != nil {
		t.Fatal(err)
	}
	s := stock{make(tally), make(map[uint32]tally)}
	for _, a := range amounts {
		if s.byOwner[a.Carrier] == nil {
			s.byOwner[a.Carrier] = make(tally)
		}
		s.total.add(a.Entry, a.Count)
		s.byOwner[a.Carrier].add(a.Entry, a.Count)
	}
	return s
}
