package world

import "github.com/castellan-server/castellan/core/proto/packet"

// Temper says when a creature fights.
type Temper uint8

// The tempers.
const (
	OwnTemper  Temper = iota // as its template says
	Passive                  // never
	Defensive                // when attacked
	Aggressive               // when it sees an enemy too
)

// Orders is what a creature has been told to do otherwise than its template says. They last until it is replaced.
type Orders struct {
	Temper           Temper
	NoChase, NoMelee bool
	Follows          packet.GUID // at peace
	// Pilot, if set, does all of its thinking.
	Pilot func(*Tx)
}
