package world

import (
	"github.com/castellan-server/castellan/core/content"
)

// Battle is a player's part in battlegrounds. Packages battle and battleground keep it.
type Battle struct {
	// Match is the instance in which it has a place, or zero. Slot is the queue's among those that its client shows.
	Match, Slot uint32
	// Return is where it goes afterwards. It stays set when it leaves the game in a match.
	Return *content.Location
	Portal *BattlePortal // nil until one has offered it a queue
}

// BattlePortal is an offer to join a queue with no battlemaster.
type BattlePortal struct {
	Map      uint32 // the battleground's
	At, Exit content.Location
}
