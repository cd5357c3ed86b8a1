package character

import (
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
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
