package command

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

const (
	// MaxIdempotencyKey is the longest key, in bytes.
	MaxIdempotencyKey = 255
	// sweepInterval is how often, at most, expired records are deleted.
	sweepInterval = time.Hour
)

// retries makes a request with an idempotency key take effect once.
//
// The record of a key commits in the transaction of the command's effect, so after a crash it exists
// exactly if the effect does. The reply is added afterwards. An effect outside the databases has no
// transaction: its record is committed first, and so it happens at most once.
type retries struct {
	config  Config
	hashKey []byte
	sealer  cipher.AEAD // replies may hold secrets

	mu        sync.Mutex
	underWay  map[string]chan struct{} // by record id; closed when the attempt ends
	nextSweep time.Time
}

// record is a row of admin_idempotency.
type record struct {
	ID          string `db:"id"`
	Fingerprint string `db:"fingerprint"`
	AuditID     int64  `db:"audit_id"`
	Expires     int64  `db:"expires"`
	Reply       []byte `db:"reply"`
}

// storedReply is what a record keeps of a Reply.
type storedReply struct {
	Text    string          `json:"text"`
	Data    json.RawMessage `json:"data,omitempty"`
	Failure *Failure        `json:"failure,omitempty"`
}

// attempt is the one request that is running under its key.
type attempt struct {
	*retries
	record  record
	effect  Effect
	db      *store.DB
	claimed bool // the record is committed ahead of an effect outside the databases
}

func newRetries(c Config) (*retries, error) {
	block, err := aes.NewCipher(c.Audit.Key("idempotent replies"))
	if err != nil {
		return nil, err
	}
	sealer, err := cipher.NewGCMWithRandomNonce(block)
	return &retries{config: c, hashKey: c.Audit.Key("idempotency"), sealer: sealer, underWay: map[string]chan struct{}{}}, err
}

// begin waits for any other request with the key. It then returns either the reply that the key
// already has, or an attempt, which must be ended.
func (r *retries) begin(ctx context.Context, request *Request, c *Command) (*attempt, *Reply, error) {
	if len(request.IdempotencyKey) > MaxIdempotencyKey {
		return nil, nil, Fail(BadArgument, "The Idempotency-Key has %d bytes; the most is %d.", len(request.IdempotencyKey), MaxIdempotencyKey)
	}
	a := &attempt{retries: r, effect: c.Effect, db: r.config.Databases[c.Effect.database()], record: record{
		ID:          r.hash(request.Caller.ID, []byte(request.IdempotencyKey)),
		Fingerprint: r.hash(c.Path, strings.Trim(request.Line, blanks), request.Args, request.Target),
		Expires:     r.config.Clock.Now().Add(r.config.Settings.IdempotencyKeep).Unix(),
	}}
	if err := r.acquire(ctx, a.record.ID); err != nil {
		return nil, nil, err
	}
	first, err := a.firstReply(ctx)
	if first != nil || err != nil {
		r.release(a.record.ID)
		return nil, first, err
	}
	return a, nil, nil
}

func (r *retries) hash(values ...any) string {
	mac := hmac.New(sha256.New, r.hashKey)
	_ = json.NewEncoder(mac).Encode(values) // arguments that were bound can be encoded
	return hex.EncodeToString(mac.Sum(nil))
}

func (r *retries) acquire(ctx context.Context, id string) error {
	for {
		r.mu.Lock()
		other, busy := r.underWay[id]
		if !busy {
			r.underWay[id] = make(chan struct{})
		}
		r.mu.Unlock()
		if !busy {
			return nil
		}
		select {
		case <-other:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *retries) release(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.underWay[id])
	delete(r.underWay, id)
}

// firstReply looks for the key's record, in every database, since the first request may have been for
// another command. It returns nil if there is none.
func (a *attempt) firstReply(ctx context.Context) (*Reply, error) {
	for kind, db := range a.config.Databases {
		if kind == store.Logs {
			continue
		}
		found, err := store.Get[record](ctx, db, "SELECT * FROM admin_idempotency WHERE id = ? AND expires > ?", a.record.ID, a.config.Clock.Now().Unix())
		switch {
		case errors.Is(err, sql.ErrNoRows), err != nil && db != a.db: // only its own database can hold this request's record
		case err != nil:
			return nil, err
		case found.Fingerprint != a.record.Fingerprint:
			return nil, Fail(Conflict, "This Idempotency-Key was used for a different request; use a new key for each.")
		default:
			return a.replay(found), nil
		}
	}
	return nil, nil
}

func (a *attempt) replay(found record) *Reply {
	var stored storedReply
	if plain, err := a.sealer.Open(nil, nil, found.Reply, []byte(found.ID)); err == nil && json.Unmarshal(plain, &stored) == nil {
		return &Reply{Text: stored.Text, Data: stored.Data, Failure: stored.Failure, AuditID: found.AuditID, Repeated: true}
	}
	if a.effect == ChangesServer {
		failure := Fail(Conflict, "The server stopped while it ran this request (audit entry %d), which may have taken effect. It is not run again.", found.AuditID)
		return &Reply{Text: failure.Message, Failure: failure, AuditID: found.AuditID, Repeated: true}
	}
	text := fmt.Sprintf("This request was carried out before (audit entry %d), but its reply was lost. It was not run again.", found.AuditID)
	return &Reply{Text: text, Data: json.RawMessage("{}"), AuditID: found.AuditID, Repeated: true}
}

func repeatMessage(first int64) string {
	return fmt.Sprintf("not run: a repeat, by its Idempotency-Key, of entry %d", first)
}

// arm returns the context for the command, which carries the record into its transaction.
func (a *attempt) arm(ctx context.Context, auditID int64) (context.Context, error) {
	a.record.AuditID = auditID
	if a.effect == ChangesServer {
		err := a.db.Write(ctx, func(tx *store.Tx) error { return a.record.write(ctx, tx) })
		a.claimed = err == nil
		return ctx, err
	}
	return store.WithRider(ctx, a.db.Kind(), a.record.write), nil
}

func (rec record) write(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, "REPLACE INTO admin_idempotency (id, fingerprint, audit_id, expires, reply) VALUES (?, ?, ?, ?, ?)",
		rec.ID, rec.Fingerprint, rec.AuditID, rec.Expires, rec.Reply)
	return err
}

// end stores the reply and lets the next request with the key go on. A denial or an outage is not
// stored, so that a retry can succeed once the cause is gone.
func (a *attempt) end(ctx context.Context, reply Reply) {
	defer a.release(a.record.ID)
	var (
		kind Kind
		err  error
	)
	if reply.Failure != nil {
		kind = reply.Failure.Kind
	}
	switch refused := kind == Denied || kind == Throttled; {
	case refused && a.claimed:
		_, err = a.db.Exec(ctx, "DELETE FROM admin_idempotency WHERE id = ?", a.record.ID)
	case refused, kind == Unavailable && !a.claimed: // a claimed effect may have begun, and nothing can tell
	default:
		err = a.storeReply(ctx, reply)
	}
	if err != nil {
		a.config.Log.WithError(err).Warnf("the reply of audit entry %d could not be kept for retries", reply.AuditID)
	}
	a.sweep()
}

func (a *attempt) storeReply(ctx context.Context, reply Reply) error {
	data, err := json.Marshal(reply.Data)
	if err != nil {
		return err
	}
	plain, err := json.Marshal(storedReply{reply.Text, data, reply.Failure})
	if err != nil {
		return err
	}
	done := a.record
	done.AuditID, done.Reply = reply.AuditID, a.sealer.Seal(nil, nil, plain, []byte(done.ID))
	return a.db.Write(ctx, func(tx *store.Tx) error { return done.write(ctx, tx) })
}

// sweep deletes expired records, if that is due.
func (r *retries) sweep() {
	now := r.config.Clock.Now()
	r.mu.Lock()
	due := !now.Before(r.nextSweep)
	if due {
		r.nextSweep = now.Add(sweepInterval)
	}
	r.mu.Unlock()
	for kind, db := range r.config.Databases {
		if !due || kind == store.Logs {
			continue
		}
		// If it can't be queued, the next sweep catches up.
		_ = db.Enqueue(func(ctx context.Context, tx *store.Tx) error {
			_, err := tx.Exec(ctx, "DELETE FROM admin_idempotency WHERE expires <= ?", now.Unix())
			return err
		}, nil)
	}
}
