package world

import (
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The bytes of a player's fields.
const (
	ByteSkin         = ByteField(field.PlayerBytes) * 4
	ByteFace         = ByteSkin + 1
	ByteHairStyle    = ByteSkin + 2
	ByteHairColor    = ByteSkin + 3
	ByteFacialHair   = ByteField(field.PlayerBytes2) * 4
	ByteBankBagSlots = ByteFacialHair + 2
	ByteRestState    = ByteFacialHair + 3
	BytePlayerGender = ByteField(field.PlayerBytes3) * 4
	ByteDrunk        = BytePlayerGender + 1
	ByteDeathFlags   = ByteField(field.PlayerFieldBytes) * 4
	ByteComboPoints  = ByteDeathFlags + 1
	ByteActionBars   = ByteField(field.PlayerFieldBytes)*4 + 2
	ByteHighestRank  = ByteActionBars + 1
)

// Flags of field.PlayerFlags.
const (
	PlayerAFK       = 0x2
	PlayerDND       = 0x4
	PlayerGM        = 0x8
	PlayerGhost     = 0x10
	PlayerResting   = 0x20
	PlayerHideHelm  = 0x400
	PlayerHideCloak = 0x800
)

// Flags of Player.AtLogin.
const (
	AtLoginRename       = 0x01
	AtLoginResetSpells  = 0x02
	AtLoginResetTalents = 0x04
	AtLoginFirst        = 0x20
)

// Flags of Player.Options.
const (
	OptionGMMode         = 0x01
	OptionTickets        = 0x02
	OptionAcceptWhispers = 0x04
	OptionAllFlights     = 0x08
	OptionInvisible      = 0x10
	OptionGMBadge        = 0x20
)

// Player is a loaded character. What the client knows of it is kept in its update fields.
type Player struct {
	Unit
	*Handle

	// From its account.
	Access     account.Level
	MutedUntil time.Time
	Tutorials  [8]uint32
	Locale     content.Locale

	Map        uint32
	Zone, Area uint32
	Home       content.Location
	HomeArea   uint32
	Teleport   *Teleport         // set while the client has yet to confirm one
	MoveCount  uint32            // of the changes of movement that the server has forced
	Orders     []MoveOrder       // those of them that the client has yet to acknowledge, but for teleports
	Recall     *content.Location // where it was before a command last teleported it
	Stride     Stride
	Passage    Passage
	Mover      packet.GUID // the creature that its client says that it steers, or zero
	Retinue    Retinue
	Party      *Party // nil unless it is in one

	Goods      Goods
	Spells     map[uint32]KnownSpell
	Aptitudes  Aptitudes
	Modifiers  map[packet.SetModifier]int32 // the totals that its client has, by packet without the total
	Actions    [packet.ActionButtonCount]packet.ActionButton
	Reputation [content.ReputationSlots]Reputation
	TaxiNodes  [8]uint32 // a bit for each flight point known
	Itinerary  []uint32  // the flight points of a journey that is paid for and not over
	Quests     Journal
	Letters    []Letter // that rules have sent it since it was loaded; its saves post them
	Rest       Rest
	XPRate     float32 // its own factor on experience
	Respecs    Respecs
	AtLogin    uint32
	Options    uint32
	Cheats     Cheats
	// Picked is the game object that it has selected as a GM.
	Picked packet.GUID
	Trade  *Trade // nil unless it is trading
	Talk   Talk
	Banker packet.GUID // with whom the bank is open; the player itself for a GM's
	// SelfService has the Service flags of what a command has opened for it, with itself as the keeper.
	SelfService uint32

	Looting  packet.GUID      // whose loot window is open
	Windfall *Windfall        // what that window shows, if it is the player's alone
	LootTurn uint64           // the lowest in a party has the next corpse
	Contents map[uint32]*Loot // of the containers that it has opened, by item
	Rivalry  Rivalry
	Battle   Battle
	Honor    Honor
	// Instance is the one that it is in or bound for, or was in when it left the game.
	Instance uint32
	// Visiting is the instance that a command has chosen for its next teleport, or zero.
	Visiting uint32
	Remains  *Remains // nil unless it is a ghost
	// DeathsExpire is when its recent deaths stop lengthening the wait at its corpse.
	DeathsExpire time.Time
	Release      *Timer // makes a ghost of it if it lies dead for long
	Summons      Summons
	Sobering     *Timer
	Fading       map[uint32]*Timer // the ends of its enchantments that last a time, by item
	Revival      *Revival          // nil unless one is on offer
	Peril        Peril
	Healed       float32 // the fraction of a point of health that it has regained

	Created, LastSeen, LoggedIn time.Time
	Played, PlayedAtLevel       time.Duration
	countedTo                   time.Time
	Logout                      *Timer
	AwayMessage                 string
	LastSpoke, FloodedUntil     time.Time
	WhisperedTo                 map[uint32]bool // who may answer it while it accepts no whispers
	QuickMessages               int

	seen      map[*Object]int  // with the player's place among its viewers
	sparkling map[*Object]bool // of those, the game objects that it has been told matter to it
	updates   updates
	eye       *Object
}

// Peril is the state of a player's surroundings.
type Peril struct {
	Falling bool
	Apex    float32 // the height that it falls from
	// Spent is how much of each gauge is used up, and Draining whether more is.
	Spent    [2]time.Duration
	Draining [2]bool
}

// Talk is the page of a conversation that a player was last shown.
type Talk struct {
	With    packet.GUID
	Options []*content.GossipOption
}

// KnownSpell is a spell in a player's book.
type KnownSpell struct {
	Shown    bool // false once a higher rank has taken its place
	Disabled bool // kept, but unusable until a talent is learned again
	Derived  bool // it follows from race, class, a skill or another spell, so it is not stored
}

// Respecs is how far the price of unlearning a player's talents has risen, and when it last paid.
type Respecs struct {
	Steps uint32
	Last  time.Time
}

// Aptitudes is what a player's passive spells let it do.
type Aptitudes struct {
	Weapons, Armor          uint32 // a bit for each subclass
	Languages               uint64 // a bit for each
	Parry, Block, DualWield bool
}

// Reputation is a slot of a player's list of factions.
type Reputation struct {
	Faction *content.Faction // nil for an unused slot
	packet.Reputation
}

// Teleport is a move that the client has been told of.
type Teleport struct {
	To      content.Location
	Far     bool      // to another map, which already owns the player
	Slight  bool      // within the map, and no escape from a fight
	Counter uint32    // what a near one's acknowledgement must carry
	Next    *Teleport // ordered during the loading screen, to be made on arrival
}

// Rest is a player's store of bonus experience.
type Rest struct {
	Bonus     float32
	CountedTo time.Time
	Inn       *content.AreaTrigger // nil unless it is in one
	InnCheck  *Timer
}

// NewPlayer returns a blank character, for its stored parts to fill.
func NewPlayer(id uint32) *Player {
	p := &Player{XPRate: 1, Spells: make(map[uint32]KnownSpell), seen: make(map[*Object]int), sparkling: make(map[*Object]bool)}
	p.init(p, field.TypePlayer, packet.PlayerGUID(id), content.Position{})
	p.Handle = &Handle{Identity: Identity{ID: id}, player: p}
	p.Speeds = packet.BaseSpeeds()
	return p
}

// Place says where a player that is not in the world stands.
func (p *Player) Place(at content.Location) { p.Map, p.position = at.Map, at.Position }

// Location returns where the player is or, during a teleport, where it is bound.
func (p *Player) Location() content.Location {
	switch t := p.Teleport; {
	case t == nil:
		return content.Location{Map: p.Map, Position: p.position}
	case t.Next != nil:
		return t.Next.To
	default:
		return t.To
	}
}

// Breed returns the player's race and class.
func (p *Player) Breed() content.Breed { return content.Breed{Race: p.Race, Class: p.Class} }

// InGMMode reports whether the player is working as a GM.
func (p *Player) InGMMode() bool { return p.Has(field.PlayerFlags, PlayerGM) }

// IsGhost reports whether the player has died and released its spirit.
func (p *Player) IsGhost() bool { return p.Has(field.PlayerFlags, PlayerGhost) }

// Knows reports whether the player can use a spell.
func (p *Player) Knows(spell uint32) bool {
	known, ok := p.Spells[spell]
	return ok && !known.Disabled
}

// CountTimePlayed brings Played, PlayedAtLevel and LastSeen up to now. The first call starts the count.
func (p *Player) CountTimePlayed(now time.Time) {
	if !p.countedTo.IsZero() {
		p.Played += now.Sub(p.countedTo)
		p.PlayedAtLevel += now.Sub(p.countedTo)
	}
	p.countedTo, p.LastSeen = now, now
}

// SkillSlots is how many skills a player can have.
const SkillSlots = 128

// Skill is one of a player's skills.
type Skill struct {
	ID, Step, Value, Max uint16
}

func skillField(slot int) field.Index {
	return field.PlayerSkills + field.Index(slot)*field.SkillStride
}

// SkillAt returns the skill in a slot. An empty slot has ID zero.
func (p *Player) SkillAt(slot int) Skill {
	name, level := p.Uint(skillField(slot)), p.Uint(skillField(slot)+1)
	return Skill{uint16(name), uint16(name >> 16), uint16(level), uint16(level >> 16)}
}

func (p *Player) skillSlot(id uint16) int {
	for slot := range SkillSlots {
		if uint16(p.Uint(skillField(slot))) == id {
			return slot
		}
	}
	return -1
}

// Skill returns one of the player's skills. Its Value is zero if the player lacks it.
func (p *Player) Skill(id uint16) Skill {
	if slot := p.skillSlot(id); slot >= 0 {
		return p.SkillAt(slot)
	}
	return Skill{ID: id}
}

// PutSkill adds or changes a skill or, for a Value of zero, removes it. With no free slot it does nothing.
func (p *Player) PutSkill(s Skill) {
	slot := p.skillSlot(s.ID)
	if slot < 0 {
		slot = p.skillSlot(0)
	}
	if s.Value == 0 {
		s = Skill{}
	}
	if slot >= 0 {
		p.SetUint(skillField(slot), uint32(s.ID)|uint32(s.Step)<<16)
		p.SetUint(skillField(slot)+1, uint32(s.Value)|uint32(s.Max)<<16)
	}
}

// SkillCap returns the most that a skill which grows with level can be at the player's.
func (p *Player) SkillCap() uint16 {
	const perLevel = 5
	return uint16(p.Level()) * perLevel
}

// SetSkillBonus shows what auras add to the skill in a slot, for a time and for good.
func (p *Player) SetSkillBonus(slot int, passing, lasting int16) {
	p.SetUint(skillField(slot)+2, uint32(uint16(passing))|uint32(uint16(lasting))<<16)
}

// SkillValue returns the value of one of the player's skills with its bonuses, or zero if it lacks the skill.
func (p *Player) SkillValue(id uint16) uint16 {
	slot := p.skillSlot(id)
	if slot < 0 || id == 0 {
		return 0
	}
	bonus := p.Uint(skillField(slot) + 2)
	return uint16(max(int(p.SkillAt(slot).Value)+int(int16(bonus))+int(int16(bonus>>16)), 0))
}
