package character

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const maxName = 12 // letters

// Refusal is the error for a request that the client has its own message for.
type Refusal packet.Result

func (r Refusal) Error() string { return packet.Result(r).String() }

// alphabets lists the sets of letters that the client's fonts have. A name keeps to one.
var alphabets = []func(rune) bool{
	func(r rune) bool { return r < utf8.RuneSelf },
	func(r rune) bool { return r <= 0x17F && unicode.Is(unicode.Latin, r) },
	func(r rune) bool { return r >= 'А' && r <= 'я' || r == 'Ё' || r == 'ё' },
	func(r rune) bool {
		return r <= 0xFFFF && unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana)
	},
}

// Normalize returns a name as it is stored: a capital, and then small letters.
func Normalize(name string) string {
	_, initial := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:initial]) + strings.ToLower(name[initial:])
}

func isWord(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
}

// CheckName returns the Refusal of a normalised name that no character of such an account may take.
func (s *Service) CheckName(name string, level account.Level) error {
	allowed := alphabets
	if s.config.Settings.Current().StrictPlayerNames != 0 {
		allowed = alphabets[:1]
	}
	spells := func(has func(rune) bool) bool {
		return !strings.ContainsFunc(name, func(r rune) bool { return !has(r) })
	}
	switch letters, catalog := utf8.RuneCountInString(name), s.config.World.Content(); {
	case letters == 0:
		return Refusal(packet.CharNameNoName)
	case letters > maxName:
		return Refusal(packet.CharNameTooLong)
	case letters < s.config.Settings.Current().MinPlayerName:
		return Refusal(packet.CharNameTooShort)
	case !isWord(name):
		return Refusal(packet.CharNameInvalidCharacter)
	case !slices.ContainsFunc(allowed, spells):
		return Refusal(packet.CharNameMixedLanguages)
	case catalog.Profane(name):
		return Refusal(packet.CharNameProfane)
	case catalog.Reserved(name, level > account.Player):
		return Refusal(packet.CharNameReserved)
	}
	return nil
}

// claimName refuses a name that a character has. Writes take turns, so the answer holds until the commit.
func claimName(ctx context.Context, tx *store.Tx, name string) error {
	holders, err := search(ctx, tx, Filter{Name: name})
	if len(holders) > 0 {
		return Refusal(packet.CharCreateNameInUse)
	}
	return err
}

// Rename gives a new name to a character that was told to choose one, and returns it normalised.
func (s *Service) Rename(ctx context.Context, owner account.Standing, id uint32, name string) (string, error) {
	name = Normalize(name)
	if err := s.CheckName(name, owner.Level); err != nil {
		return "", err
	}
	return name, s.Offline(ctx, id, func() error {
		return s.config.DB.Write(ctx, func(tx *store.Tx) error {
			if err := claimName(ctx, tx, name); err != nil {
				return err
			}
			return expectOne(tx.Exec(ctx, `UPDATE characters SET name = ?, at_login_flags = at_login_flags - ?
				WHERE guid = ? AND account = ? AND at_login_flags & ? <> 0`, name, world.AtLoginRename, id, owner.ID, world.AtLoginRename))
		})
	})
}
