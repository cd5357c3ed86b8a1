package spell

import (
	"cmp"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// In field.UnitDynamicFlags.
	tracked, showsLore, looksDead = 0x2, 0x10, 0x20
	// In world.ByteLooks.
	looksGhostly, creeps, untrackable = 0x1, 0x2, 0x4
	// In field.PlayerFieldBytes and field.PlayerFieldBytes2.
	tracksStealthed, seesOwnStealth, seesOwnInvisibility = 0x2, 0x2000, 0x4000
	// In field.UnitFlags.
	showsAuras = 0x8000000
)

// shape is what a form looks like, and the passive spells that come with it.
type shape struct {
	alliance, horde uint32 // displays; the second is zero if it is the same
	scale           float32
	passives        []uint32
}

var shapes = map[content.Form]shape{
	content.FormCat: {892, 8571, 0.8, []uint32{3025}}, content.FormTree: {864, 0, 1, []uint32{5420}},
	content.FormTravel: {632, 0, 0.8, []uint32{5419}}, content.FormAquatic: {2428, 0, 0.8, []uint32{5421}},
	content.FormBear: {2281, 2289, 1, []uint32{1178, 21178}}, content.FormDireBear: {2281, 2289, 1, []uint32{9635, 21178}},
	content.FormCreatureBear: {902, 0, 1, nil}, content.FormGhostWolf: {4613, 0, 0.8, nil},
	content.FormMoonkin: {15374, 15375, 1, []uint32{24905}}, content.FormSpirit: {16031, 0, 1, []uint32{27792, 27795}},
	content.FormBattleStance: {passives: []uint32{21156}}, content.FormDefensiveStance: {passives: []uint32{7376}},
	content.FormBerserkerStance: {passives: []uint32{7381}},
}

// refreshShape gives a unit the form that its auras say, with its power and its passives, and returns what else that changes.
func (e *Engine) refreshShape(tx *world.Tx, u *world.Unit) Changes {
	var now content.Form
	if effect, shifted := u.Auras.Newest(content.AuraForm); shifted {
		now = content.Form(effect.Misc)
	}
	p := u.AsPlayer()
	if u.SetByte(world.ByteForm, uint8(now)); p == nil {
		return 0
	}
	power := p.Class.Power()
	if now == content.FormCat {
		power = content.Energy
	} else if now.Feral() {
		power = content.Rage
	}
	p.SetByte(world.BytePowerType, uint8(power))
	return e.syncInnate(tx, p)
}

// shift has a new form start with no rage or energy, and frees a druid from snares.
func shift(b Borne, e world.AuraEffect) {
	u, now := b.Bearer, content.Form(e.Misc)
	if !u.InWorld() {
		return
	}
	if u.AsPlayer() != nil && (now.Feral() || now >= content.FormBattleStance && now <= content.FormBerserkerStance) {
		power := field.UnitPower + field.Index(u.Byte(world.BytePowerType))
		u.Magic.Shed = u.Uint(power)
		u.SetUint(power, 0)
	}
	snares := content.MechanicRoot.Bit() | content.MechanicSnare.Bit() | content.MechanicPolymorph.Bit()
	b.Engine.RemoveAuras(b.Tx, u, func(a *world.Aura) bool {
		return a != b.Aura && (!now.IsStance() && a.Spell.AuraEnds&content.EndsOnShifting != 0 ||
			b.Aura.Spell.Family == content.FamilyDruid && a.Spell.Mechanics()&snares != 0 && !a.Spell.Is(content.SpellDaze) && a.Spell.Mechanics()&content.MechanicDaze.Bit() == 0)
	})
}

// unshift ends the auras of the unit's own that need the form that it has left.
func unshift(b Borne, _ world.AuraEffect) {
	u := b.Bearer
	b.Engine.RemoveAuras(b.Tx, u, func(a *world.Aura) bool {
		s := a.Spell
		return a.Caster == u.GUID && s.Forms != 0 && s.Forms&u.Form().Bit() == 0 && !s.Is(content.SpellAlsoUnshifted, content.SpellUnshifted) &&
			!s.HasAura(content.AuraForm) && s.Family != content.FamilyWarrior
	})
}

// displayOf returns the first look of a creature template, or zero.
func displayOf(tx *world.Tx, entry int32) uint32 {
	if t := tx.Content().CreatureTemplates[uint32(entry)]; t != nil {
		return t.Looks[0].Display
	}
	return 0
}

// refreshLooks has a unit look as its newest transformation says, a harmful one first, or else its form.
func refreshLooks(tx *world.Tx, u *world.Unit) {
	native := tx.Content().Display(u.Uint(field.UnitNativeDisplayID))
	if u.Magic.OwnScale == 0 {
		u.Magic.OwnScale = u.Float(field.ObjectScale)
	}
	display, scale := native, u.Magic.OwnScale
	if s := shapes[u.Form()]; s.alliance != 0 {
		id := s.alliance
		if p := u.AsPlayer(); p != nil && p.Race.Team() == content.Horde {
			id = cmp.Or(s.horde, id)
		}
		display, scale = tx.Content().Display(id), s.scale
	}
	disguise, found := u.Auras.Newest(content.AuraTransform, func(e world.AuraEffect) bool { return e.Harmful })
	if !found {
		disguise, found = u.Auras.Newest(content.AuraTransform)
	}
	if found && displayOf(tx, disguise.Misc) != 0 {
		display = tx.Content().Display(displayOf(tx, disguise.Misc))
		scale = display.Scale
	}
	u.Wear(display, scale*max(u.Auras.Factor(content.AuraScale), 0.1))
	if !u.Auras.Has(content.AuraForm, content.AuraTransform, content.AuraScale) {
		u.Magic.OwnScale = 0
	}
}

// mayRide allows mounts under the open sky of the continents and battlegrounds, and in the few dungeons that have room.
func mayRide(c *Cast, _ int) packet.CastRefusal {
	const zulFarrak, zulGurub, ruinsOfAhnQiraj, templeOfAhnQiraj = 209, 309, 509, 531
	p := c.Player()
	if p == nil || c.Triggered {
		return packet.CastOK
	}
	switch kind := c.Tx.Content().Maps[p.Map].Kind; {
	case !p.Form().IsStance():
		return packet.CastNotShapeshift
	case p.Motion.Flags&packet.MoveOnTransport != 0:
		return packet.CastNoMountsAllowed
	case kind == content.Continent, kind == content.Battleground, p.Map == zulFarrak, p.Map == zulGurub, p.Map == ruinsOfAhnQiraj:
		return packet.CastOK
	case p.Map == templeOfAhnQiraj && len(c.Spell.Areas) > 0:
		return packet.CastOK
	}
	return packet.CastNoMountsAllowed
}

func saddle(b Borne, e world.AuraEffect) {
	b.Bearer.SetUint(field.UnitMountDisplayID, displayOf(b.Tx, e.Misc))
	tell(b.Bearer, &packet.MountResult{Result: packet.Mounted})
	b.Engine.EndAuras(b.Tx, b.Bearer, content.EndsOnMounting)
}

func unsaddle(b Borne, _ world.AuraEffect) {
	if u := b.Bearer; !u.Auras.Has(content.AuraMounted) && !u.Has(field.UnitFlags, world.UnitInFlight) {
		u.SetUint(field.UnitMountDisplayID, 0)
		tell(u, &packet.DismountResult{Result: packet.Dismounted})
		b.Engine.EndAuras(b.Tx, u, content.EndsOnDismount)
	}
}

// refreshSenses sets what a unit tracks, and who sees it and how.
func refreshSenses(tx *world.Tx, u *world.Unit) {
	has := u.Auras.Has
	hidden := has(content.AuraStealth)
	var looks uint8
	for flag, on := range map[uint8]bool{creeps: hidden, untrackable: has(content.AuraUntrackable)} {
		if on {
			looks |= flag
		}
	}
	u.SetByte(world.ByteLooks, u.Byte(world.ByteLooks)&looksGhostly|looks)
	u.SetFlags(field.UnitDynamicFlags, tracked, has(content.AuraStalked))
	u.SetFlags(field.UnitDynamicFlags, showsLore, has(content.AuraBeastLore))
	u.SetFlags(field.UnitFlags, showsAuras, has(content.AuraAurasVisible))
	if p := u.AsPlayer(); p != nil {
		for kind, into := range map[content.AuraKind]field.Index{content.AuraTrackCreatures: field.PlayerTrackCreatures, content.AuraTrackResources: field.PlayerTrackResources} {
			var mask uint32
			for e := range p.Auras.Of(kind) {
				mask |= uint32(1) << uint8(e.Misc) >> 1
			}
			p.SetUint(into, mask)
		}
		p.SetFlags(field.PlayerFieldBytes, tracksStealthed, has(content.AuraTrackStealthed))
		p.SetFlags(field.PlayerFieldBytes2, seesOwnStealth, hidden)
		p.SetFlags(field.PlayerFieldBytes2, seesOwnInvisibility, has(content.AuraInvisibility))
	}
	// Stealth turns on a step or a glance, which is less than makes the map look again.
	if u.Magic.Lurking.Stop(); hidden {
		u.Magic.Lurking = tx.Every(&u.Object, time.Second, func(tx *world.Tx) { tx.Review(&u.Object) })
	}
	tx.Review(&u.Object)
}
