package audit

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"

	"github.com/castellan-server/castellan/core/store"
)

// The messages of the outcome Interrupted. A changing command is stored as the first before it runs,
// so that its entry reads rightly after a crash with no help. The next start makes it the second:
// any entry that is then still open has had its outcome taken away.
const (
	messageOpen   = "started; no outcome is recorded yet"
	messageCutOff = "the server stopped before the outcome was recorded; the command may have taken effect"
)

// hashBytes is how much of each HMAC-SHA-256 is kept.
const hashBytes = 16

// row is an entry with its hashes. Intents are chained each to the one before. An outcome, which
// arrives later and in any order, is chained to its own intent.
type row struct {
	Entry
	IntentHash  string `json:"intent_hash" db:"intent_hash"`
	OutcomeHash string `json:"outcome_hash" db:"outcome_hash"`
}

func (r *row) isOpen() bool { return r.Outcome == Interrupted && r.Message == messageOpen }

// hasher computes the keyed hashes. One goroutine may use it at a time.
type hasher struct {
	mac    hash.Hash
	buffer []byte
}

func newHasher(key []byte) *hasher { return &hasher{mac: hmac.New(sha256.New, key)} }

func (h *hasher) intent(previous string, e *Entry) string {
	return h.sum([]int64{e.ID, e.Time.UnixMicro(), int64(e.RealmID)},
		"intent", previous, string(e.Door), e.Account, e.Address, e.OnBehalfOf, e.KeyID, e.Command, e.Line, e.Target)
}

func (h *hasher) outcome(r *row) string {
	return h.sum([]int64{r.ID, r.DurationUS}, "outcome", r.IntentHash, string(r.Outcome), r.Message, string(r.Changes))
}

// sum gives each text its length, so that no two lists of fields hash alike.
func (h *hasher) sum(numbers []int64, texts ...string) string {
	b := h.buffer[:0]
	for _, text := range texts {
		b = append(binary.AppendUvarint(b, uint64(len(text))), text...)
	}
	for _, number := range numbers {
		b = binary.BigEndian.AppendUint64(b, uint64(number))
	}
	h.mac.Reset()
	h.mac.Write(b)
	h.buffer = h.mac.Sum(b[:0])
	return hex.EncodeToString(h.buffer[:hashBytes])
}

const (
	columns = "id, time, realm_id, interface, account, address, on_behalf_of, key_id, command, line, target, " +
		"outcome, message, changes, duration_us, intent_hash, outcome_hash"
	intoTable  = " INTO admin_audit (" + columns + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
	selectRows = "SELECT " + columns + " FROM admin_audit WHERE "
)

// write stores a whole row; verb is INSERT or REPLACE.
func (r *row) write(ctx context.Context, tx *store.Tx, verb string) error {
	_, err := tx.Exec(ctx, verb+intoTable, r.ID, r.Time, r.RealmID, string(r.Door), r.Account, r.Address, r.OnBehalfOf, r.KeyID,
		r.Command, r.Line, r.Target, string(r.Outcome), r.Message, string(r.Changes), r.DurationUS, r.IntentHash, r.OutcomeHash)
	return err
}

func (r *row) writeOutcome(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, "UPDATE admin_audit SET outcome = ?, message = ?, changes = ?, duration_us = ?, outcome_hash = ? WHERE id = ?",
		string(r.Outcome), r.Message, string(r.Changes), r.DurationUS, r.OutcomeHash, r.ID)
	return err
}
