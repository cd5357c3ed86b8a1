package guild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Errors of the functions that staff use.
var (
	ErrNotFound   = errors.New("no such guild")
	ErrNoGuild    = errors.New("the character is in no guild")
	ErrHasGuild   = errors.New("the character is already in a guild")
	ErrNameTaken  = errors.New("a guild has that name already")
	ErrBadName    = fmt.Errorf("a guild's name has at most %d letters, digits and single blanks, and at least MinCharterName", maxName)
	ErrNoSuchRank = errors.New("the guild has no such rank")
	ErrLeader     = errors.New("the character leads the guild; give another member rank 0 first")
)

// The most characters that the client takes for each text.
const (
	maxName     = 24
	maxRankName = 15
	maxNote     = 31
	maxMotd     = 128
	maxInfo     = 500
)

// refusal is an error that the client words.
type refusal packet.GuildResult

var (
	errNoGuild      = &refusal{Outcome: packet.GuildYouHaveNone}
	errNotPermitted = refuse("", packet.GuildNotPermitted)
	errLeaderStays  = &refusal{Command: packet.GuildQuitting, Outcome: packet.GuildNotPermitted}
)

func refuse(name string, outcome packet.GuildOutcome) *refusal {
	return &refusal{packet.GuildInviting, name, outcome}
}

func (r *refusal) Error() string { return fmt.Sprintf("refused with the guild outcome %#x", r.Outcome) }

func (r *refusal) tell(h *world.Handle) { h.Tell((*packet.GuildResult)(r)) }

// remark is an error that the client has no words for.
type remark string

func (r remark) Error() string { return string(r) }

// report tells a player why a request failed. It returns the error if that is no rule of the game.
func report(h *world.Handle, err error) error {
	var (
		refused *refusal
		words   remark
	)
	switch {
	case err == nil:
	case errors.As(err, &refused):
		refused.tell(h)
	case errors.As(err, &words):
		h.Inform(string(words))
	case errors.Is(err, ErrNoGuild), errors.Is(err, ErrNotFound):
		errNoGuild.tell(h)
	case errors.Is(err, ErrHasGuild):
		refuse(h.Name, packet.GuildPlayerHasGuild).tell(h)
	default:
		return save.Excuse(h, err)
	}
	return nil
}

// muted reports whether a player may write nothing that others would read, and if so tells it.
func muted(h *world.Handle) bool {
	silenced := true // for one that has left
	_ = h.Call(func(tx *world.Tx, p *world.Player) error { silenced = chat.Silenced(tx, p); return nil })
	return silenced
}

// checkLine refuses a text that is too long, or that other players' clients could not show.
func checkLine(text string, most int) error {
	if utf8.RuneCountInString(text) > most || !chat.Showable(text) {
		return remark(fmt.Sprintf("Nothing was changed: the text must have at most %d characters, and no broken links.", most))
	}
	return nil
}

func (s *Service) checkName(name string) error {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ' ' }
	if n := utf8.RuneCountInString(name); n < s.config.Settings.Current().ShortestGuildName || n > maxName ||
		strings.ContainsFunc(name, odd) || strings.Join(strings.Fields(name), " ") != name {
		return ErrBadName
	}
	return nil
}

// idOf returns the guild that has a name in any letter case, or ErrNotFound. The two engines fold case differently, so neither is asked to.
func idOf(ctx context.Context, db store.Querier, name string) (uint32, error) {
	all, err := store.Select[Ref](ctx, db, `SELECT guild_id, name FROM guild`)
	if at := slices.IndexFunc(all, func(r Ref) bool { return strings.EqualFold(r.Name, name) }); at >= 0 {
		return all[at].ID, nil
	}
	return 0, cmp.Or(err, ErrNotFound)
}

// claimName returns ErrNameTaken if any guild but one has a name.
func claimName(ctx context.Context, db store.Querier, name string, except uint32) error {
	id, err := idOf(ctx, db, name)
	switch {
	case errors.Is(err, ErrNotFound):
		return nil
	case err == nil && id != except:
		return ErrNameTaken
	}
	return err
}
