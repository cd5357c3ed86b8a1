package feed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
)

// auditCommand shows everything that anybody has done, so whoever may run it may see any event.
const auditCommand = "audit list"

// subject is a type of event, and the command that looks up what it is about.
type subject struct {
	eventType, command string
}

// subjects lists the types. One that is missing here can't be filtered by, and only the audit's readers get it.
func subjects() []subject {
	return []subject{
		{"account.banned", "baninfo account"},
		{"account.created", "lookup account name"},
		{"account.deleted", "lookup account name"},
		{"account.linked", "link list"},
		{"account.unbanned", "baninfo account"},
		{"account.unlinked", "link list"},
		{"battleground.ended", "bg status"},
		{"battleground.started", "bg status"},
		{"channel.message", "channel list"},
		{"command.run", auditCommand},
		{"guild.created", "guild roster"},
		{"guild.disbanded", "guild roster"},
		{"guild.joined", "guild roster"},
		{"guild.left", "guild roster"},
		{"guild.rank_changed", "guild roster"},
		{"guild.renamed", "guild roster"},
		{"honor.ranked", "honor show"},
		{"player.death", "pinfo"},
		{"player.level_up", "pinfo"},
		{"player.login", "pinfo"},
		{"player.logout", "pinfo"},
		{"server.stop_cancelled", "server info"},
		{"server.stopping", "server info"},
		{"ticket.answered", "ticket list"},
		{"ticket.assigned", "ticket list"},
		{"ticket.closed", "ticket list"},
		{"ticket.commented", "ticket list"},
		{"ticket.created", "ticket list"},
		{"ticket.edited", "ticket list"},
		{"ticket.escalated", "ticket list"},
		{"ticket.withdrawn", "ticket list"},
	}
}

// Audience is the events that one reader may see.
type Audience struct {
	all   bool
	types Types
}

// AudienceOf says what a caller may see, or why it may follow no events at all. For a key, the scope
// `events` stands for the commands that look subjects up, except the audit's.
func AudienceOf(rights command.Rights, registry *command.Registry) (Audience, *command.Failure) {
	if !rights.HasScope(command.ScopeEvents) {
		return Audience{}, command.Fail(command.Denied, "This key lacks the scope `%s`.", command.ScopeEvents)
	}
	audience := Audience{all: rights.May(registry.Get(auditCommand))}
	owner := rights
	owner.Caller.KeyID, owner.Caller.Scopes = "", nil
	for _, s := range subjects() {
		if s.command != auditCommand && owner.May(registry.Get(s.command)) {
			audience.types = append(audience.types, s.eventType)
		}
	}
	return audience, nil
}

// Sees reports whether the reader may see an event.
func (a Audience) Sees(e Event) bool { return a.all || slices.Contains(a.types, e.Type) }

// Types selects events by their type, such as "player.login", or their family, such as "player". Empty, it selects all.
type Types []string

// UnmarshalText reads types with commas or blanks between them. It refuses one that would select nothing.
func (t *Types) UnmarshalText(text []byte) error {
	var known []string
	for _, s := range subjects() {
		known = append(known, s.eventType)
	}
	*t = nil
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(string(text), ",", " "))) {
		one := Types{strings.TrimSuffix(word, ".*")}
		if !slices.ContainsFunc(known, one.selects) {
			return fmt.Errorf("%.48q is no type of event; they are %s", word, strings.Join(known, ", "))
		}
		*t = append(*t, one...)
	}
	return nil
}

func (t Types) selects(eventType string) bool {
	family, _, _ := strings.Cut(eventType, ".")
	return len(t) == 0 || slices.Contains(t, eventType) || slices.Contains(t, family)
}
