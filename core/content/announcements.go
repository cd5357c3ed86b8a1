package content

import (
	"cmp"
	"slices"
	"strings"
)

// Announcements holds the texts that the server shows everyone now and then.
type Announcements struct {
	// Autobroadcasts has the row of mangos_string for each row of autobroadcast, by entry.
	Autobroadcasts []*Announcement
}

// Announcement is a row of mangos_string. Its texts are formats, in which %% stands for %.
type Announcement struct {
	ID           uint32      `db:"entry"`
	English      string      `db:"content_default"`
	Translations Translation `db:"content_loc%d,optional"`
}

// In returns the text in a language.
func (a *Announcement) In(locale Locale) string {
	return strings.ReplaceAll(a.Translations.In(locale, a.English), "%%", "%")
}

// WithAutobroadcasts replaces the texts that are broadcast.
func (c *Catalog) WithAutobroadcasts(list []*Announcement) *Catalog {
	next := *c
	next.Autobroadcasts = list
	return &next
}

func (l *loader) loadAnnouncements() {
	type chosen struct {
		ID int64 `db:"string_id"`
	}
	texts := keyed(l, "mangos_string", func(a *Announcement) int64 { return int64(a.ID) })
	each(l, "autobroadcast", func(row *chosen) {
		if l.has(texts[row.ID] != nil, "autobroadcast", "mangos_string") {
			l.Autobroadcasts = append(l.Autobroadcasts, texts[row.ID])
		}
	})
	slices.SortFunc(l.Autobroadcasts, func(a, b *Announcement) int { return cmp.Compare(a.ID, b.ID) })
}
