package character

import (
	"context"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// longestUnsaved bounds PlayerSave.Interval, so that a crash costs seconds whatever an old settings file says.
const longestUnsaved = 5 * time.Second

// WarningPrefix starts the line that shows a player the warning on its account.
const WarningPrefix = "The staff have warned your account: "

// Visit is the payload of the notices of logins and logouts.
type Visit struct {
	Character uint32     `json:"guid"`
	Name      string     `json:"name"`
	Account   account.ID `json:"account_id"`
	Race      string     `json:"race"`
	Class     string     `json:"class"`
	Level     uint8      `json:"level"`
	Zone      uint32     `json:"zone"`
}

func visitOf(p *world.Player) Visit {
	return Visit{p.ID, p.Name, p.Account, p.Race.String(), p.Class.String(), p.Level(), p.Zone}
}

// LoggedIn is the notice of a character entering the game.
type LoggedIn struct{ Visit }

// NoticeType implements event.Notice.
func (LoggedIn) NoticeType() string { return "player.login" }

// Welcoming is emitted at login, where the client expects its friend and ignore lists.
type Welcoming Greeting

// Welcomed is emitted at login after the message of the day, before the player is put into its map.
type Welcomed Greeting

// Entered is emitted when a player has been put into a map and its client has been sent the surroundings.
type Entered struct {
	Tx     *world.Tx
	Player *world.Player
	Login  bool // false after a teleport
}

// Greeting is emitted when a player is logging in, before its client is sent anything.
type Greeting struct {
	Tx     *world.Tx
	Player *world.Player
}

// Entering is emitted when a player is about to be put into a map. A listener may add blocks to First,
// which go ahead of the player's items in the update that creates it.
type Entering struct {
	Tx     *world.Tx
	Player *world.Player
	First  *[]packet.Block
}

// Login puts one of an account's characters into the world. Of another account's, it says ErrNotFound.
func (s *Service) Login(ctx context.Context, owner account.Standing, id uint32, client world.Client) (*world.Handle, error) {
	digests, err := s.digests(ctx, owner.ID, id)
	if err != nil {
		return nil, err
	}
	warning, err := s.config.Accounts.LastWarning(ctx, owner.ID)
	if err != nil {
		return nil, err
	}
	h, err := s.Play(ctx, id, client, func(p *world.Player) error {
		switch {
		case p.Account != owner.ID:
			return ErrNotFound
		case p.AtLogin&world.AtLoginRename != 0:
			return Refusal(packet.CharLoginDisabled)
		case move.CheckDestination(s.config.World.Content(), p.Location()) != nil:
			p.Place(p.Home)
		}
		move.Reboard(s.config.World, p)
		p.Teleport = &world.Teleport{To: p.Location(), Far: true}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.add(h)
	err = h.Call(func(tx *world.Tx, p *world.Player) error {
		SetStanding(tx, p, owner)
		if s.greet(tx, p, digests); warning != "" {
			p.Inform(WarningPrefix + warning)
		}
		return nil
	})
	if err != nil {
		s.Leave(h)
		return nil, err
	}
	return h, nil
}

func (s *Service) greet(tx *world.Tx, p *world.Player, digests *packet.AccountDataTimes) {
	event.Emit(tx.Bus(), Greeting{tx, p})
	p.Send(&packet.LoginVerifyWorld{Map: p.Map, Position: p.Berth()})
	p.Send(digests)
	event.Emit(tx.Bus(), Welcoming{tx, p})
	p.Inform(s.Motd())
	event.Emit(tx.Bus(), Welcomed{tx, p})
	sendState(tx, p)
	p.Send(&packet.ActionButtons{Buttons: p.Actions}) // again, as VMaNGOS does
	if p.AtLogin&world.AtLoginFirst != 0 && tx.Settings().SkipCinematics == 0 {
		p.Send(&packet.TriggerCinematic{Sequence: p.Race.Info().Cinematic})
	}
	p.AtLogin &^= world.AtLoginFirst
	p.LoggedIn = tx.Now()

	tx.Every(&p.Object, min(tx.Settings().PlayerSaveInterval, longestUnsaved), func(tx *world.Tx) {
		progress.CountRest(tx, p)
		s.Save(tx, p)
	})
	if enter(tx, p, true); p.AtLogin&world.AtLoginResetSpells != 0 {
		p.AtLogin &^= world.AtLoginResetSpells
		skill.StartOver(tx, p)
		p.Inform("Your spells have been reset.")
	}
	s.Save(tx, p)
	event.Emit(tx.Bus(), LoggedIn{visitOf(p)})
}

// Arriving is emitted when a client has loaded a new map, before it is sent anything.
type Arriving struct {
	Tx     *world.Tx
	Player *world.Player
}

// Arrive puts a player whose client has loaded a new map into that map.
func Arrive(tx *world.Tx, p *world.Player, _ *packet.WorldportAck) {
	if !p.InWorld() {
		event.Emit(tx.Bus(), Arriving{tx, p})
		sendState(tx, p)
		enter(tx, p, false)
	}
}

// sendState sends what the client forgets at each loading screen. It crashes without the tutorial flags.
func sendState(tx *world.Tx, p *world.Player) {
	p.Send(&packet.SetRestStart{})
	SendHome(p)
	p.Send(&packet.TutorialFlags{Seen: p.Tutorials})
	p.Send(skill.Book(tx, p))
	p.Send(&packet.ActionButtons{Buttons: p.Actions})
	p.Send(reputation.List(p))
	p.Send(&packet.LoginSetTimeSpeed{Time: packet.NewGameTime(tx.Now()), Speed: packet.RealTimeSpeed})
}

// SendHome tells the client where the player's hearthstone leads.
func SendHome(p *world.Player) {
	p.Send(&packet.BindPointUpdate{Position: world.Wire(p.Home.Position).Point(), Map: p.Home.Map, Area: p.HomeArea})
}

func enter(tx *world.Tx, p *world.Player, login bool) {
	move.Land(tx, p, func() {
		var first []packet.Block
		event.Emit(tx.Bus(), Entering{tx, p, &first})
		tx.Enter(p, append(first, item.Blocks(p)...))
		zone.Arrive(tx, p)
		event.Emit(tx.Bus(), Entered{tx, p, login})
	})
}
