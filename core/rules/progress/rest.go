package progress

import (
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// The client shows twice the stored bonus, since each point doubles a point of experience.
const (
	timeToRestALevel = 320 * time.Hour // on the bar: a twentieth of a level in eight hours
	mostRest         = 0.75            // of a level; on the bar, one and a half
	wildernessShare  = 0.25
	restedAbove      = 10
	stateRested      = 1
	stateNormal      = 2
)

// SetResting says whether the player is somewhere restful.
func SetResting(tx *world.Tx, p *world.Player, resting bool) {
	CountRest(tx, p)
	p.SetFlags(field.PlayerFlags, world.PlayerResting, resting)
}

// CountRest adds what the player has gained since the last count, if it is resting.
func CountRest(tx *world.Tx, p *world.Player) {
	var rate float32
	if p.Has(field.PlayerFlags, world.PlayerResting) {
		rate = tx.Settings().RateRestInGame
	}
	gainRest(tx, p, p.Rest.CountedTo, rate)
}

func restWhileAway(tx *world.Tx, p *world.Player) {
	rate := tx.Settings().RateRestOfflineOut * wildernessShare
	if p.Has(field.PlayerFlags, world.PlayerResting) {
		rate = tx.Settings().RateRestOfflineInn
	}
	if !p.Playing() { // its absence goes on, and is counted whole at its next login
		rate = 0
	}
	gainRest(tx, p, p.LastSeen, rate)
}

func gainRest(tx *world.Tx, p *world.Player, since time.Time, rate float32) {
	levels := float32(max(tx.Now().Sub(since), 0).Seconds() / timeToRestALevel.Seconds())
	p.Rest.CountedTo = tx.Now()
	setRest(tx, p, p.Rest.Bonus+levels*rate*float32(p.Uint(field.PlayerNextLevelXP)))
}

func spendRest(tx *world.Tx, p *world.Player, most uint32) uint32 {
	spent := min(uint32(p.Rest.Bonus), most)
	setRest(tx, p, p.Rest.Bonus-float32(spent))
	return spent
}

func setRest(tx *world.Tx, p *world.Player, bonus float32) {
	if p.Level() >= tx.Settings().MaxPlayerLevel {
		bonus = 0
	}
	p.Rest.Bonus = min(max(bonus, 0), mostRest*float32(p.Uint(field.PlayerNextLevelXP)))
	p.SetUint(field.PlayerRestStateExperience, uint32(p.Rest.Bonus))
	switch {
	case p.Rest.Bonus > restedAbove:
		p.SetByte(world.ByteRestState, stateRested)
	case p.Rest.Bonus <= 1 || p.Byte(world.ByteRestState) != stateRested:
		p.SetByte(world.ByteRestState, stateNormal)
	}
}
