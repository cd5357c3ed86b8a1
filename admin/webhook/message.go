package webhook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/castellan-server/castellan/admin/feed"
)

const (
	// discordLength is the most characters in a message. Bytes are counted, which are never fewer.
	discordLength = 2000
	// discordSuppressEmbeds keeps an address in users' text from unfolding into a preview.
	discordSuppressEmbeds = 1 << 2
)

// message is the body of one request.
type message struct {
	body []byte
	last int64 // the newest event in it
}

// messages gives JSON an event to a message. Discord gets a line for each, and as many lines in one
// message as fit, since it takes only a few messages a second.
func (f Format) messages(events []feed.Event) (all []message) {
	var content string
	for i, e := range events {
		if f != Discord {
			all = append(all, newMessage(e, e.ID))
			continue
		}
		content += discordLine(e)
		if i+1 < len(events) && len(content)+len("\n")+len(discordLine(events[i+1])) <= discordLength {
			content += "\n"
			continue
		}
		all = append(all, newMessage(map[string]any{
			"content": content, "allowed_mentions": map[string]any{"parse": []string{}}, "flags": discordSuppressEmbeds,
		}, e.ID))
		content = ""
	}
	return all
}

func newMessage(value any, last int64) message {
	body, _ := json.Marshal(value) // an event's data was JSON when it was stored
	return message{body, last}
}

// sentence returns the words for a type of event, in which $name stands for a field of its data.
func sentence(eventType string) string {
	return map[string]string{
		"account.banned":        "Account **$account** was banned by $by: $reason",
		"account.created":       "Account **$account** was created.",
		"account.deleted":       "Account **$account** was deleted.",
		"account.linked":        "Account **$account** was linked to $outside_id.",
		"account.unbanned":      "Account **$account** was unbanned by $by.",
		"account.unlinked":      "Account **$account** is no longer linked to $outside_id.",
		"battleground.ended":    "**$battleground** ($min_level to $max_level) was won by $winner: Alliance $alliance_score, Horde $horde_score.",
		"battleground.started":  "**$battleground** ($min_level to $max_level) has begun.",
		"channel.message":       "[$channel] **$name**: $text",
		"command.run":           "**$account** ran, over $interface ($outcome): $line",
		"guild.created":         "The guild **$guild** was founded by $leader.",
		"guild.disbanded":       "The guild **$guild** was disbanded.",
		"guild.joined":          "**$name** joined the guild $guild.",
		"guild.left":            "**$name** left the guild $guild.",
		"guild.rank_changed":    "**$name** is now $rank_name in the guild $guild.",
		"guild.renamed":         "The guild $was is now **$guild**.",
		"honor.ranked":          "The week of $first_day is ranked: $ranked have a standing.",
		"player.death":          "**$name** died at level $level.",
		"player.level_up":       "**$name** reached level $level.",
		"player.login":          "**$name** logged in (level $level $race $class).",
		"player.logout":         "**$name** logged out.",
		"server.stop_cancelled": "The server will not stop after all.",
		"server.stopping":       "The server stops in $seconds seconds.",
		"ticket.answered":       "**$by** answered ticket $id of **$name**: $response",
		"ticket.assigned":       "**$by** changed who has ticket $id of **$name**.",
		"ticket.closed":         "**$by** closed ticket $id of **$name**.",
		"ticket.commented":      "**$by** commented on ticket $id of **$name**.",
		"ticket.created":        "**$name** filed ticket $id ($category): $message",
		"ticket.edited":         "**$name** edited ticket $id ($category): $message",
		"ticket.escalated":      "**$by** escalated ticket $id of **$name**.",
		"ticket.withdrawn":      "**$name** withdrew ticket $id.",
	}[eventType]
}

// discordLine words an event within discordLength. A type without a sentence shows its data.
func discordLine(e feed.Event) string {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(e.Data))
	decoder.UseNumber()
	line := escapeMarkdown(e.Type + ": " + string(e.Data))
	if words := sentence(e.Type); words != "" && decoder.Decode(&fields) == nil {
		line = os.Expand(words, func(name string) string { return escapeMarkdown(fmt.Sprint(fields[name])) })
	}
	if len(line) > discordLength {
		const ellipsis = "…"
		line = strings.ToValidUTF8(line[:discordLength-len(ellipsis)], "") + ellipsis
	}
	return line
}

// escapeMarkdown keeps text on one line, and keeps Discord from reading any of it as formatting, a link or a mention.
func escapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\*_~`|<>[]@#", r) {
			escaped.WriteByte('\\')
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
