package edit

import (
	"context"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

// The entries of mangos_string that added texts get, above all of VMaNGOS's own.
const firstAnnouncement, lastAnnouncement = 1_000_000, 1<<24 - 1

// AddAutobroadcast stores a text to be shown to everyone now and then.
func (e *Editor) AddAutobroadcast(ctx context.Context, text string) (*content.Announcement, error) {
	a := &content.Announcement{English: strings.ReplaceAll(text, "%", "%%")}
	return a, e.alone(ctx, func(catalog *content.Catalog) (err error) {
		if a.ID, err = e.nextNumber(ctx, []column{{"mangos_string", "entry"}}, lastAnnouncement); err != nil {
			return err
		}
		a.ID = max(a.ID, firstAnnouncement)
		return e.commit(ctx, catalog.WithAutobroadcasts(append(slices.Clip(catalog.Autobroadcasts), a)), func(tx *store.Tx) error {
			if err := insert(ctx, tx, "mangos_string", row{"entry": a.ID, "content_default": a.English}); err != nil {
				return err
			}
			return insert(ctx, tx, "autobroadcast", row{"string_id": a.ID})
		})
	})
}

// DeleteAutobroadcast stops a text being shown. Its row of mangos_string stays.
func (e *Editor) DeleteAutobroadcast(ctx context.Context, id uint32) (a *content.Announcement, err error) {
	chosen := func(a *content.Announcement) bool { return a.ID == id }
	err = e.alone(ctx, func(catalog *content.Catalog) error {
		at := slices.IndexFunc(catalog.Autobroadcasts, chosen)
		if at < 0 {
			return refuse(Missing, "No autobroadcast has the number %d; `autobroadcast list` shows them.", id)
		}
		a = catalog.Autobroadcasts[at]
		return e.commit(ctx, catalog.WithAutobroadcasts(slices.DeleteFunc(slices.Clone(catalog.Autobroadcasts), chosen)), func(tx *store.Tx) error {
			_, err := erase(ctx, tx, "autobroadcast", row{"string_id": id})
			return err
		})
	})
	return a, err
}
