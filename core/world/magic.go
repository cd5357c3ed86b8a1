package world

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Magic is the state of a unit's casting. Package spell keeps it.
type Magic struct {
	// Casting is the cast or the channel in progress, OnSwing the one that waits for the next swing,
	// and Repeating the auto-repeated shot. Each is nil or a *spell.Cast.
	Casting, OnSwing, Repeating any
	ShotReady                   time.Time

	Cooldowns map[uint32]Cooldown // by spell
	// Global holds when each global cooldown ends, and Locked when each interrupted school is free.
	Global map[uint32]time.Time
	Locked map[content.School]time.Time
	// ManaSpent is when it last paid mana for a spell.
	ManaSpent time.Time

	Diminished map[uint8]Diminished   // by group
	Singled    map[uint32]packet.GUID // who has each of its spells that only one unit may have, by first rank
	States     map[uint8]*Timer       // the ends of the moments after a dodge or a parry
	Panic      *Timer                 // moves it while it is feared or confused
	Lurking    *Timer                 // works out who notices it while it is stealthed
	Rooted     bool
	Feigning   bool
	Depth      int     // how many of its casts are setting each other off just now
	Shed       uint32  // the rage or energy that its last change of form cost it
	Hurried    float32 // haste, as a share, that makes its main hand's blows that much lighter
	OwnScale   float32 // its size without the auras that change its looks; zero while it has none
}

// Cooldown is when a spell, and the others of its category, are ready again.
type Cooldown struct {
	Ends, CategoryEnds time.Time
	Category, Item     uint32
	// Held is set until the spell's aura ends. Only then does the time start to run.
	Held bool
}

// Diminished is how many times in a row a kind of crowd control has landed, and when that is forgotten.
type Diminished struct {
	Count   int
	Forgets time.Time
}

// Revival is an offer to bring a dead player back.
type Revival struct {
	By           packet.GUID
	At           content.Location
	Health, Mana uint32
	Accepted     bool
}

// Summons is an offer to take a player to a ritual.
type Summons struct {
	By      packet.GUID
	To      content.Location
	Expires time.Time
}

// CreatureBase is a creature's figures before any aura.
type CreatureBase struct {
	Health, Mana int32
	Stats        [content.StatCount]int32
	Resistances  [content.SchoolCount]int32
	Damage       [2]float32 // the least and the most
	// AttackPower and Mood, a factor on its damage, are set for pets alone.
	AttackPower int32
	Mood        float32
	Delays      [3]uint32
}

// Ground is a patch of ground that a spell lies on.
type Ground struct{ Object }

// NewGround returns the patch of a spell's effect.
func (tx *Tx) NewGround(caster packet.GUID, spell uint32, at content.Position, radius float32, kind uint8) *Ground {
	g := new(Ground)
	tx.grounds++
	g.init(g, field.TypeDynamicObject, packet.NewGUID(packet.HighDynamicObject, 0, tx.grounds), at)
	g.SetUint(field.ObjectEntry, spell)
	g.SetGUID(field.DynamicObjectCaster, caster)
	g.SetUint(field.DynamicObjectBytes, uint32(kind))
	g.SetUint(field.DynamicObjectSpellID, spell)
	for i, value := range [...]float32{radius, at.X, at.Y, at.Z} {
		g.SetFloat(field.DynamicObjectRadius+field.Index(i), value)
	}
	return g
}

// Form returns the unit's shape or stance, or zero.
func (u *Unit) Form() content.Form { return content.Form(u.Byte(ByteForm)) }

// Mounted reports whether the unit rides.
func (u *Unit) Mounted() bool { return u.Uint(field.UnitMountDisplayID) != 0 }

// Helpless reports whether the unit is stunned, feared or confused.
func (u *Unit) Helpless() bool { return u.Has(field.UnitFlags, UnitStunned|UnitFleeing|UnitConfused) }

// TypeBit returns the unit's creature type, as a bit of the masks in spells.
func (u *Unit) TypeBit() int32 {
	const beast, humanoid = 1, 7
	kind := uint8(humanoid)
	if c := u.AsCreature(); c != nil {
		kind = c.Template.Type
	} else if form := u.Form(); form.Feral() || form == content.FormTravel || form == content.FormAquatic || form == content.FormGhostWolf {
		kind = beast
	}
	return int32(1) << kind >> 1
}

// Master returns the unit in the same map that has charmed, summoned or made this one, or nil.
func (u *Unit) Master() *Unit {
	for _, tie := range [...]field.Index{field.UnitCharmedBy, field.UnitSummonedBy, field.UnitCreatedBy} {
		if guid := u.GUIDAt(tie); guid != 0 && u.tx != nil {
			return u.tx.Object(guid).AsUnit()
		}
	}
	return nil
}

// Principal returns whom the unit acts for: its master, or else itself.
func (u *Unit) Principal() *Unit {
	if master := u.Master(); master != nil {
		return master
	}
	return u
}

// Pet returns the unit's pet, if that is in the map.
func (u *Unit) Pet() *Unit {
	if u.tx == nil {
		return nil
	}
	return u.tx.Object(u.GUIDAt(field.UnitSummon)).AsUnit()
}

// Modifies reports whether a modifier is for an aspect of a spell.
func (e AuraEffect) Modifies(s *content.Spell, aspect content.Aspect) bool {
	return content.Aspect(e.Misc) == aspect && s.In(e.Of.Spell.Family, e.Item)
}

// Modified returns an aspect of a spell with the modifiers of the unit's principal, and those of some
// auras that it has lost.
func (u *Unit) Modified(s *content.Spell, aspect content.Aspect, value float32, lost ...*Aura) float32 {
	if s.FamilyFlags == 0 || s.Is(content.SpellNoModifiers) {
		return value
	}
	var flat, percent float32
	count := func(a *Aura) {
		for e := range a.All() {
			if e.Aura == content.AuraFlatModifier && e.Modifies(s, aspect) {
				flat += e.Amount()
			} else if e.Aura == content.AuraPercentModifier && e.Modifies(s, aspect) {
				percent += e.Amount()
			}
		}
	}
	for _, a := range u.Principal().Auras.list {
		if a.Spell.Family == s.Family {
			count(a)
		}
	}
	for _, a := range lost {
		if a.Gone {
			count(a)
		}
	}
	return (value + flat) * max(100+percent, 0) / 100
}

// Detects reports whether neither invisibility nor stealth hides another unit from this one.
func (u *Unit) Detects(other *Unit) bool {
	if !other.Auras.Has(content.AuraStealth, content.AuraInvisibility) || other.Principal() == u.Principal() {
		return true
	}
	for mark := range other.Auras.Of(content.AuraStalked) {
		if mark.Of.Caster == u.GUID {
			return true
		}
	}
	for veil := range other.Auras.Of(content.AuraInvisibility) {
		_, shares := u.Auras.Newest(content.AuraInvisibility, For(veil.Misc))
		if _, sight := u.Auras.Extremes(content.AuraSeeInvisibility, For(veil.Misc)); !shares && sight < veil.Amount() {
			return false
		}
	}
	return !other.Auras.Has(content.AuraStealth) || u.position.Distance(other.position) <= u.noticesAt(other)
}

// noticesAt returns from how many yards the unit sees through another's stealth. Five points are worth a level.
func (u *Unit) noticesAt(other *Unit) float32 {
	const perLevel, touching, furthest, behind, outclassed = 5, 1.5, 30, 9, 3
	yards, step, stealth := float32(5)/6, float32(5)/6, float32(other.Level())*perLevel
	if other.AsPlayer() != nil {
		stealth = other.Auras.Sum(content.AuraStealth)
	}
	if u.AsPlayer() != nil {
		if yards, step = 21, 1.5; other.AsPlayer() != nil {
			yards = 9
		}
	}
	if int(u.Level())-int(other.Level()) > outclassed {
		step *= 2
	}
	edge := float32(u.Level())*perLevel + u.Auras.Sum(content.AuraSeeStealth, For(0)) - stealth - other.Auras.Sum(content.AuraStealthLevel)
	if yards = min(yards+edge/perLevel*step, furthest); !u.position.Faces(other.position, math.Pi) {
		yards -= behind
	}
	return max(yards, touching)
}
