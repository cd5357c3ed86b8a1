package world

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Flags of field.UnitFlags that minions have.
const (
	UnitRenamable    = 0x10
	UnitAbandonable  = 0x20
	UnitPetAttacking = 0x800
	UnitPossessed    = 0x1000000
)

// Retinue is the pets that a player keeps. Package pet keeps it.
type Retinue struct {
	Pets        []*Pet
	StableSlots uint8
	Awaited     *Timer // brings its pet back after a journey
}

// The slots of a Pet. Those between are the stable's.
const (
	PetAtHand    = 0 // it is out, or will be when its master has arrived
	PetDismissed = 100
)

// Pet is what lasts of a minion that has a pet bar. While it has a Body, that has the newer vitals, auras and cooldowns.
type Pet struct {
	Number, Entry, Display        uint32
	Spell                         uint32 // that summoned or tamed it
	Tamed                         bool   // it is a hunter's
	Name                          string
	Named                         bool // its name is final
	Slot                          uint32
	Level                         uint8
	XP                            uint32
	Health, Mana, Happiness       uint32
	Loyalty                       uint8
	LoyaltyPoints, TrainingPoints int32
	UntrainPrice                  uint32 // that was last paid
	Untrained, Noted              time.Time

	Stance    uint8
	Bar       packet.PetButtons
	Spells    []packet.PetButton
	Auras     []*Aura
	Cooldowns map[uint32]Cooldown
	Body      *Creature
}

// Minion is the state of a creature that serves a master.
type Minion struct {
	// Pet is set for all that obey, but only those in a Retinue are stored.
	Pet   *Pet
	Angle float32 // to its master's facing, at which it follows
	// Stays is where it was told to stay, or nil if it follows.
	Stays *content.Position
	// Quarry is whom it was told to attack. Errand is a spell that it is to cast on ErrandFor, once it is in range.
	Quarry, ErrandFor packet.GUID
	Errand            uint32
	Idle              bool // its master rides, so it only follows
	// Stepped is when the client that steers it last moved it, and Leeway how many yards that may yet move it.
	Stepped time.Time
	Leeway  float32
}

// owns reports whether the player has summoned or charmed a creature, and so is shown its figures.
func (p *Player) owns(o *Object) bool {
	return o.kind == field.TypeUnit && (o.GUIDAt(field.UnitSummonedBy) == p.GUID || o.GUIDAt(field.UnitCharmedBy) == p.GUID)
}

// Reveal has all of a creature's fields sent again, for when it has got a master or lost one.
func (c *Creature) Reveal() {
	for i, value := range c.values {
		if value != 0 && field.Index(i) >= field.UnitHealth {
			c.Touch(field.Index(i))
		}
	}
}

// LookFrom has a player's client look from an object, and see what is around that too. Nil ends it.
func (tx *Tx) LookFrom(p *Player, eye *Object) {
	tx.dropEye(p)
	if eye != nil {
		p.eye, tx.gazers = eye, append(tx.gazers, p)
		p.SetGUID(field.PlayerFarsight, eye.GUID)
	}
	tx.Review(&p.Object)
}

// Eye returns the object that the player looks from, or nil.
func (p *Player) Eye() *Object { return p.eye }

func (tx *Tx) dropEye(p *Player) {
	if p.eye != nil {
		p.eye, tx.gazers = nil, without(tx.gazers, p)
		p.SetGUID(field.PlayerFarsight, 0)
	}
}

// closeEyes ends the far sight that an object which is leaving the map has or gives.
func (tx *Tx) closeEyes(o *Object) {
	for _, p := range slices.Clone(tx.gazers) {
		if &p.Object == o {
			tx.dropEye(p)
		} else if p.eye == o {
			tx.LookFrom(p, nil)
		}
	}
}

// reviewAfar is the part of Review for those who look from elsewhere.
func (tx *Tx) reviewAfar(o *Object, sight float32) {
	for _, p := range slices.Clone(tx.gazers) {
		if p.eye == o {
			tx.Review(&p.Object)
		} else if p.eye != nil && !p.Sees(o) && p.eye.position.Near(o.position, sight) && p.Perceives(o) {
			p.notice(o, tx.createBlock(o, p))
		}
	}
}
