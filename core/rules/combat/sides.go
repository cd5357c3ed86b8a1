package combat

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// CanAttack reports whether nothing shields one unit from another. A minion may attack whom its master may.
func CanAttack(tx *world.Tx, attacker, victim *world.Unit) bool {
	if victim == nil || !attacker.Alive() || !victim.Alive() || attacker.Principal() == victim.Principal() ||
		victim.Has(field.UnitFlags, world.UnitNotSelectable|world.UnitInFlight) || attacker.Has(field.UnitFlags, world.UnitInFlight) ||
		victim.Auras.Has(content.AuraUnattackable) {
		return false
	}
	ours, theirs := attacker.Principal().AsPlayer(), victim.Principal().AsPlayer()
	switch p := victim.AsPlayer(); {
	case p != nil && (p.InGMMode() || p.Teleport != nil):
		return false
	case ours != nil && theirs != nil:
		return ours.Duelling(theirs) || Brawling(ours, theirs) || ours.Race.Team() != theirs.Race.Team() && theirs.Has(field.UnitFlags, world.UnitPvP)
	case ours != nil:
		return !victim.Has(field.UnitFlags, world.UnitImmuneToPlayers) && ours.SharesWorld(&victim.Object) && isFairGame(tx, ours, victim)
	case theirs != nil:
		return !victim.Magic.Feigning && !attacker.Has(field.UnitFlags, world.UnitImmuneToPlayers) && !victim.Has(field.UnitFlags, world.UnitImmuneToNPCs)
	}
	return !victim.Has(field.UnitFlags, world.UnitImmuneToNPCs) && !attacker.Has(field.UnitFlags, world.UnitImmuneToNPCs)
}

// Brawling reports whether two players, of whom the second may be nil, are fair game to each other whatever their sides.
func Brawling(a, b *world.Player) bool {
	return b != nil && a.Has(field.PlayerFlags, world.PlayerFreeForAll) && b.Has(field.PlayerFlags, world.PlayerFreeForAll) && !a.GroupedWith(b)
}

// isFairGame reports whether a creature is no friend of the player's. Where the player has a
// reputation, that is for it to say, by declaring war.
func isFairGame(tx *world.Tx, p *world.Player, victim *world.Unit) bool {
	id := victim.Uint(field.UnitFactionTemplate)
	regard := reputation.Regard(tx, p, id)
	if template := tx.Content().FactionTemplates[id]; template != nil {
		if faction := tx.Content().FactionsByID[template.Faction]; faction.HasReputation() {
			return regard <= reputation.Hostile || p.Reputation[faction.Slot].Flags&packet.FactionAtWar != 0
		}
	}
	return regard <= reputation.Neutral
}

// Hates reports whether a creature takes a unit for an enemy.
func Hates(tx *world.Tx, c *world.Creature, u *world.Unit) bool { return hostile(tx, &c.Unit, u) }

func hostile(tx *world.Tx, a, b *world.Unit) bool {
	a, b = a.Principal(), b.Principal()
	if a.AsPlayer() != nil {
		a, b = b, a
	}
	id := a.Uint(field.UnitFactionTemplate)
	if p := b.AsPlayer(); p != nil && a.AsPlayer() == nil {
		return reputation.Regard(tx, p, id) <= reputation.Hostile
	}
	ours, theirs := tx.Content().FactionTemplates[id], tx.Content().FactionTemplates[b.Uint(field.UnitFactionTemplate)]
	return ours != nil && theirs != nil && ours.Hates(theirs)
}

// IsEnemy reports whether a unit's area spells harm another: for a player, whatever it can attack, and
// for a creature, those that it hates or is fighting.
func IsEnemy(tx *world.Tx, u, other *world.Unit) bool {
	if !CanAttack(tx, u, other) {
		return false
	}
	if ours, theirs := u.Principal().AsPlayer(), other.Principal().AsPlayer(); ours != nil && theirs != nil {
		// Nobody is drawn into PvP by a stray spell.
		return ours.Has(field.UnitFlags, world.UnitPvP) || ours.Duelling(theirs) || Brawling(ours, theirs)
	}
	return u.Principal().AsPlayer() != nil || u.Fight.With(other.GUID) != nil || u.Fight.With(other.Principal().GUID) != nil || hostile(tx, u, other)
}

// IsFriend reports whether a unit may heal and bless another.
func IsFriend(tx *world.Tx, u, other *world.Unit) bool {
	a, b := u.Principal(), other.Principal()
	ours, theirs := a.AsPlayer(), b.AsPlayer()
	switch {
	case a == b:
		return true
	case ours != nil && theirs != nil:
		return (ours.Race.Team() == theirs.Race.Team() || ours.GroupedWith(theirs)) && !ours.Duelling(theirs) && !Brawling(ours, theirs)
	case ours != nil:
		return !isFairGame(tx, ours, b)
	case theirs != nil:
		return !isFairGame(tx, theirs, a)
	}
	mine, its := tx.Content().FactionTemplates[a.Uint(field.UnitFactionTemplate)], tx.Content().FactionTemplates[b.Uint(field.UnitFactionTemplate)]
	return mine == its || mine != nil && its != nil && mine.Likes(its)
}

// InParty reports whether a unit's party spells reach another: a player's reach its party, or its subgroup of a raid,
// with their minions, and a creature's reach its friends.
func InParty(tx *world.Tx, u, other *world.Unit) bool {
	a, b := u.Principal(), other.Principal()
	if p := a.AsPlayer(); p != nil {
		return p.SubgroupedWith(b.AsPlayer())
	}
	return b.AsPlayer() == nil && IsFriend(tx, a, b)
}

// InRaid is InParty for the spells that reach a whole raid.
func InRaid(tx *world.Tx, u, other *world.Unit) bool {
	if p := u.Principal().AsPlayer(); p != nil {
		return p.GroupedWith(other.Principal().AsPlayer())
	}
	return InParty(tx, u, other)
}
