package character

import (
	"context"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Make stores a new character. If the rules forbid it, the error is a Refusal.
func (s *Service) Make(ctx context.Context, owner account.Standing, req *packet.CharCreate) error {
	settings, catalog, now := s.config.Settings.Current(), s.config.World.Content(), s.config.Clock.Now().Unix()
	r := row{
		Identity: world.Identity{
			Account: owner.ID, Name: Normalize(req.Name),
			Race: content.Race(req.Race), Class: content.Class(req.Class), Gender: content.Gender(req.Gender),
		},
		Appearance: content.Appearance(req.Appearance), Level: settings.StartPlayerLevel, Money: settings.StartPlayerMoney,
		Created: now, LastSeen: now, AtLogin: world.AtLoginFirst, Options: world.OptionAcceptWhispers, Watched: -1, Health: 1,
	}
	start, staff := catalog.Starts[content.Breed{Race: r.Race, Class: r.Class}], owner.Level > account.Player
	switch {
	case start == nil || r.Gender > content.Female || !catalog.CanLookLike(r.Race, r.Gender, r.Appearance):
		return Refusal(packet.CharCreateFailed)
	case !staff && settings.CreationDisabled&uint8(r.Race.Team()>>1) != 0:
		return Refusal(packet.CharCreateDisabled)
	case staff:
		r.Level = settings.StartStaffLevel
	}
	if err := s.CheckName(r.Name, owner.Level); err != nil {
		return err
	}

	r.ID, r.Location, r.Zone = s.lastID.Add(1), start.Location, start.Zone
	r.TaxiNodes.List[0] = r.Race.Info().TaxiNodes
	p := world.NewPlayer(r.ID)
	if err := r.fill(catalog, p); err != nil {
		return err
	}
	for _, a := range start.Actions {
		skill.SetAction(nil, p, &packet.SetActionButton{Slot: a.Button, Button: packet.NewActionButton(a.Action, packet.ActionType(a.Kind))})
	}
	defer s.recount(owner.ID)
	return s.Create(ctx, p, func(ctx context.Context, tx *store.Tx) error {
		if err := claimName(ctx, tx, r.Name); err != nil {
			return err
		}
		others, err := s.checkRoom(ctx, tx, owner.ID)
		if err == nil && len(others) > 0 && others[0].Race.Team() != r.Race.Team() && settings.PvP() && !settings.TwoSideAccounts && !staff {
			return Refusal(packet.CharCreatePvPTeamsViolation)
		}
		return err
	})
}

// checkRoom returns an account's characters, or a Refusal if it may have no more.
func (s *Service) checkRoom(ctx context.Context, tx *store.Tx, owner account.ID) ([]Summary, error) {
	others, err := search(ctx, tx, Filter{Account: owner})
	if len(others) >= s.config.Settings.Current().CharactersPerRealm {
		return nil, Refusal(packet.CharCreateServerLimit)
	}
	return others, err
}

// What VMaNGOS, after the original server, sends in bytes whose purpose is unknown.
const (
	fillerByte   = 0xEE
	playerTraits = 0x28
)

// Preparing is emitted when a character has been made or loaded, before its figures are worked out.
type Preparing struct {
	Tx     *world.Tx
	Player *world.Player
}

// prepare works out all that is not stored about a character.
func prepare(tx *world.Tx, p *world.Player) {
	race := p.Race.Info()
	for b, value := range map[world.ByteField]uint8{
		world.ByteRace: uint8(p.Race), world.ByteClass: uint8(p.Class), world.ByteGender: uint8(p.Gender),
		world.BytePowerType: uint8(p.Class.Power()), world.BytePlayerGender: uint8(p.Gender),
		world.ByteUnitTraits: playerTraits, world.ByteFacialHair + 1: fillerByte,
	} {
		p.SetByte(b, value)
	}
	if p.Class.Power() != content.Energy {
		p.SetByte(world.ByteLoyalty, fillerByte)
	}
	p.Wear(tx.Content().Display(race.Display[p.Gender]), 0)
	p.SetUint(field.UnitNativeDisplayID, race.Display[p.Gender])
	p.SetUint(field.UnitFactionTemplate, race.Faction)
	p.SetUint(field.UnitFlags, world.UnitPlayerControlled)
	p.SetFloat(field.UnitModCastSpeed, 1)

	// Until its auras are in force, its limits may be too low for what it had.
	var pools [1 + content.PowerCount]uint32
	for i := range pools {
		pools[i] = p.Uint(field.UnitHealth + field.Index(i))
	}
	skill.Prepare(tx, p)
	// VMaNGOS leaves the outfit to the first login, so a character that it made may lack one too.
	fresh := p.AtLogin&world.AtLoginFirst != 0 && len(p.Goods.Items) == 0
	if fresh {
		item.Outfit(tx, p)
	}
	item.Show(p)
	event.Emit(tx.Bus(), Preparing{tx, p})
	for i, had := range pools {
		p.SetUint(field.UnitHealth+field.Index(i), had)
	}
	stats.Recompute(tx, p)
	if fresh {
		stats.Refill(p)
	}
	progress.Prepare(tx, p)
}
