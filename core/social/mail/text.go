package mail

import (
	"context"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func lastText(ctx context.Context, tx *store.Tx) (uint32, error) {
	return store.Get[uint32](ctx, tx, `SELECT MAX(id) FROM item_text`)
}

// storeText returns the number of a new row of item_text, or zero for no text.
func storeText(ctx context.Context, tx *store.Tx, text string) (uint32, error) {
	if text == "" {
		return 0, nil
	}
	last, err := lastText(ctx, tx)
	if err == nil {
		_, err = tx.Exec(ctx, `INSERT INTO item_text (id, text) VALUES (?, ?)`, last+1, text)
	}
	return last + 1, err
}

// dropText forgets a text. The newest row stays, emptied: clients keep texts on disk by number, so
// none may be used twice.
func dropText(ctx context.Context, tx *store.Tx, id uint32) error {
	last, err := lastText(ctx, tx)
	if err != nil {
		return err
	}
	query := `DELETE FROM item_text WHERE id = ?`
	if id == last {
		query = `UPDATE item_text SET text = '' WHERE id = ?`
	}
	_, err = tx.Exec(ctx, query, id)
	return err
}

// TellText answers with the text of one of the player's letters or items. Any other reads as empty.
func (s *Service) TellText(ctx context.Context, h *world.Handle, req *packet.ItemTextQuery) error {
	var carried bool
	if err := h.Call(func(_ *world.Tx, p *world.Player) error {
		carried = slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool { return it.Text == req.Text })
		return nil
	}); err != nil {
		return err
	}
	text, err := store.Get[string](ctx, s.config.DB, `SELECT MAX(text) FROM item_text WHERE id = ?
		AND (? OR id IN (SELECT item_text_id FROM mail WHERE receiver_guid = ?))`, req.Text, carried, h.ID)
	if err != nil {
		return save.Excuse(h, err) // with no answer, since the client would keep a wrong one
	}
	h.Tell(&packet.ItemText{ID: req.Text, Text: clip(text, MaxText)})
	return nil
}

// clip cuts text that a web site may have stored to what a client takes.
func clip(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}
