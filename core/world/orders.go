package world

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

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

	// Course and, failing that, Usual take the place of the way that its spawn roams, and Home of its spawn point.
	Course, Usual *Course
	Home          *content.Position
	Runs, Flies   bool
	Active        bool // it roams even while nobody sees it
	// LeastHealth is what no blow takes it below.
	LeastHealth uint32
	// Menu and SpellList, if set, take the place of its template's.
	Menu, SpellList *uint32
	// FactionEnds has flags for what gives it its template's faction back.
	FactionEnds uint32
	// Phase decides which of its AI events can happen. If it is Mindless, none can.
	Phase    uint8
	Mindless bool
	Summoner packet.GUID // whose script has summoned it
	// Band is the leader of the group that a script has put it in, and BandFlags are as a content.Group's.
	Band      packet.GUID
	BandFlags uint32
}

// Course is a way to roam.
type Course struct {
	Roaming content.Roaming
	// A wanderer keeps within Range yards of the Centre.
	Centre content.Position
	Range  float32
	// Waypoints, unless nil, take the place of its spawn's. Once has it stay at the last.
	Waypoints []content.Waypoint
	Once      bool
}

// Errand is a place that a creature has been sent to.
type Errand struct {
	To                content.Position
	Facing            *float32 // when it is there, if set
	Speed             float32  // yards a second, or zero for its own
	Running, Straight bool
	// Point, if set, is the number by which its AI events know the place.
	Point *int32
}
