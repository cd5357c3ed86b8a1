package character

import (
	"context"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	factionOfGMs = 35 // friendly to all
	staffOptions = world.OptionGMMode | world.OptionInvisible | world.OptionGMBadge
)

// SetStanding gives a player its account's level and mute. One that is no longer staff loses what staff have.
func SetStanding(tx *world.Tx, p *world.Player, standing account.Standing) {
	p.Access, p.MutedUntil = standing.Level, standing.MutedUntil
	SetOptions(tx, p, staffOptions, p.Options)
}

// SetOptions replaces those of a player's options that are in the mask. Only staff can have GM mode,
// invisibility or the badge.
func SetOptions(tx *world.Tx, p *world.Player, mask, options uint32) {
	if p.Options = p.Options&^mask | options&mask; p.Access == account.Player && p.Playing() {
		p.Options &^= staffOptions
	}
	if working := p.Options&world.OptionGMMode != 0; working != p.InGMMode() {
		p.SetFlags(field.PlayerFlags, world.PlayerGM, working)
		p.SetUint(field.UnitFactionTemplate, p.Race.Info().Faction)
		if working {
			p.SetUint(field.UnitFactionTemplate, factionOfGMs)
		}
	}
	veil := world.Unveiled
	if p.Options&world.OptionInvisible != 0 {
		veil = world.SeenBySeniors
	}
	tx.SetVeil(&p.Object, veil)
}

// MarkAll sets flags of world.Player.AtLogin for every character that is not in the game, and runs a job in their
// place for each that is. It returns how many there are of both.
func (s *Service) MarkAll(ctx context.Context, flags uint32, job func(*world.Tx, *world.Player)) (count int64, err error) {
	playing := s.Players()
	err = s.config.DB.Write(ctx, func(tx *store.Tx) error {
		result, err := tx.Exec(ctx, "UPDATE characters SET at_login_flags = at_login_flags | ? WHERE online = 0", flags)
		if err == nil {
			count, err = result.RowsAffected()
		}
		return err
	})
	for _, h := range playing {
		if err == nil {
			count, err = count+1, s.Change(ctx, h.ID, func(tx *world.Tx, p *world.Player) error { job(tx, p); return nil })
		}
	}
	return count, err
}
