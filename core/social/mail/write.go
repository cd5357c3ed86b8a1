package mail

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// The limits of any letter, in bytes.
const (
	MaxSubject = 255
	MaxText    = 7999
)

// The limits of a player's letter, most of which the client keeps to by itself.
const (
	postage        = 30
	subjectLetters = 64
	textLetters    = 500
	maxCOD         = 10_000 * 100 * 100
	fullMailbox    = 100 // letters
)

// Write posts a player's letter.
func (s *Service) Write(ctx context.Context, h *world.Handle, req *packet.SendMail) error {
	result := packet.MailResult{Action: packet.MailSent}
	to, err := s.config.Characters.Find(ctx, req.To)
	if err != nil {
		return report(h, result, err)
	}
	return report(h, result, s.config.Characters.Transfer(ctx, h, func(tx *world.Tx, p *world.Player) (save.Transfer, error) {
		if err := checkLetter(tx, p, to.Identity, req); err != nil {
			return save.Transfer{}, err
		}
		d := item.Edit(tx, p)
		letter, err := s.pack(d, to.ID, req)
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write:  func(ctx context.Context, tx *store.Tx) error { return s.postIfRoom(ctx, tx, letter) },
			First:  func(*world.Tx) { p.Send(&result) },
		}, err
	}))
}

func checkLetter(tx *world.Tx, p *world.Player, to world.Identity, req *packet.SendMail) error {
	switch {
	case !atMailbox(tx, p, req.Mailbox),
		utf8.RuneCountInString(req.Subject) > subjectLetters, utf8.RuneCountInString(req.Text) > textLetters, req.COD > maxCOD,
		(req.Item != 0 || req.Money > 0) && !item.MayDeal(tx, p):
		return errNotAllowed
	case to.ID == p.ID:
		return refusal(packet.MailToSelf)
	case to.Race.Team() != p.Race.Team() && !tx.Settings().TwoSideMail && p.Access == account.Player:
		return refusal(packet.MailNotYourTeam)
	}
	return nil
}

// pack takes what a letter is to hold, and its postage, out of the sender's goods.
func (s *Service) pack(d *item.Draft, to uint32, req *packet.SendMail) (Letter, error) {
	letter := Letter{
		From: Sender{ID: d.Owner().ID}, To: to, Money: req.Money,
		Subject: chat.Defuse(strings.ToValidUTF8(req.Subject, "?")), Text: chat.Defuse(strings.ToValidUTF8(req.Text, "?")),
	}
	if letter.marks = markHasText; req.Text == "" {
		letter.marks = markCopied
	}
	if d.Pay(uint64(req.Money)+postage) != nil {
		return letter, refusal(packet.MailNotEnoughMoney)
	}
	if req.Item != 0 {
		it, err := d.Consign(req.Item)
		if err != nil {
			return letter, errNotAllowed
		}
		letter.Item, letter.COD = &it, req.COD
	}
	if letter.Item != nil || letter.Money > 0 {
		letter.Delay = s.config.Settings.Current().MailDelay
	}
	return letter, nil
}

func (s *Service) postIfRoom(ctx context.Context, tx *store.Tx, l Letter) error {
	waiting, err := store.Get[int](ctx, tx, `SELECT COUNT(*) FROM mail WHERE receiver_guid = ?`, l.To)
	if err != nil {
		return err
	}
	if waiting >= fullMailbox {
		return refusal(packet.MailRecipientFull)
	}
	if err := checkExists(ctx, tx, l.To); err != nil {
		return err
	}
	tx.AfterCommit(func() { s.Record(l) })
	return s.Post(ctx, tx, l)
}

// Record tells the ledger of a letter that was posted, if it holds goods.
func (s *Service) Record(l Letter) {
	given := ledger.Party{ID: l.From.ID, Money: l.Money}
	if l.Item != nil {
		given.Items = []world.Item{*l.Item}
	}
	if l.Item != nil || l.Money > 0 {
		s.config.Ledger.Exchange(ledger.Mailed, given, ledger.Party{ID: l.To})
	}
}

// refusal is the error for something that the rules of mail forbid.
type refusal packet.MailOutcome

// errNotAllowed is for what the client has no better words for.
const errNotAllowed = refusal(packet.MailInternalError)

func (r refusal) Error() string { return fmt.Sprintf("refused with mail outcome %d", uint32(r)) }

// report tells the client why a request failed, if it did. It returns an error that is worth logging.
func report(h *world.Handle, result packet.MailResult, err error) (unexpected error) {
	refused, isRefusal := errors.AsType[refusal](err)
	noRoom, isInventory := errors.AsType[*item.Refusal](err)
	result.Outcome = packet.MailInternalError
	switch {
	case err == nil, errors.Is(err, world.ErrGone):
		return nil
	case isRefusal:
		result.Outcome = packet.MailOutcome(refused)
	case isInventory:
		result.Outcome, result.Inventory = packet.MailInventoryError, noRoom.Result
	case errors.Is(err, character.ErrNotFound):
		result.Outcome = packet.MailNoRecipient
	case errors.Is(err, item.ErrTooMuchMoney):
		h.Inform("You can't hold that much more money, so it stays in the letter.")
	default:
		unexpected = save.Excuse(h, err)
	}
	h.Tell(&result)
	return unexpected
}
