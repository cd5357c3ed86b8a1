package chat

import (
	"fmt"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// maxLine is what the client's edit box takes, in bytes.
const maxLine = 255

func safe(text string) bool { return len(text) <= maxLine && Showable(text) }

// isCommand reports whether a line is a dot or a bang before a word. An ellipsis is speech.
func isCommand(req *packet.SendChat) bool {
	if len(req.Text) < 2 || req.Type == packet.ChatAFK || req.Type == packet.ChatDND || req.Language == packet.LanguageAddon {
		return false
	}
	return (req.Text[0] == '.' || req.Text[0] == '!') && req.Text[1] < utf8.RuneSelf && unicode.IsLetter(rune(req.Text[1]))
}

func knowsLanguage(p *world.Player, language packet.Language) bool {
	if p.Aptitudes.Languages>>language&1 != 0 {
		return true
	}
	p.Send(&packet.Notification{Text: "You don't know that language."})
	return false
}

// maySpeak counts a message towards the flood limit, and tells a player that is muted how long for.
func maySpeak(tx *world.Tx, p *world.Player) bool {
	now, settings := tx.Now(), tx.Settings()
	if Silenced(tx, p) {
		return false
	}
	if p.QuickMessages++; now.Sub(p.LastSpoke) >= settings.FloodDelay {
		p.QuickMessages = 0
	}
	if p.LastSpoke = now; p.Access == account.Player && settings.FloodCount > 0 && p.QuickMessages >= settings.FloodCount {
		p.FloodedUntil, p.QuickMessages = now.Add(settings.FloodMute), 0
	}
	return true
}

// Silenced reports whether a player is muted, and if so tells it how long for.
func Silenced(tx *world.Tx, p *world.Player) bool {
	wait := silence(tx, p)
	if wait > 0 {
		p.Send(&packet.Notification{Text: fmt.Sprintf("You can speak again in %s.", max(wait.Round(time.Second), time.Second))})
	}
	return wait > 0
}

// silence returns how long a player has yet to keep quiet, if that is above zero.
func silence(tx *world.Tx, p *world.Player) time.Duration {
	return max(p.MutedUntil.Sub(tx.Now()), p.FloodedUntil.Sub(tx.Now()))
}
