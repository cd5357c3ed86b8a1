package spell

import (
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Able returns why a cast could not begin just now, or packet.CastOK, and changes nothing.
func (e *Engine) Able(tx *world.Tx, order Order) packet.CastRefusal {
	c := e.newCast(tx, order)
	c.takeAim()
	c.Cost, c.castTime = c.cost(), c.timeToCast()
	return c.check(true)
}

// check returns why the cast can't begin or, later, complete.
func (c *Cast) check(beginning bool) packet.CastRefusal {
	s := c.Spell
	if s.Disabled || s.Unmeasured || !c.Engine.doesAnything(s) {
		return packet.CastSpellUnavailable
	}
	checks := []func(bool) packet.CastRefusal{c.checkTarget, c.checkEffects}
	if !c.Triggered && cheats(c.Caster, world.CheatNoCastChecks) {
		checks = append(checks, c.checkGoods)
	} else if !c.Triggered {
		checks = []func(bool) packet.CastRefusal{
			c.checkReady, c.checkFree, c.checkPosture, c.checkSurroundings, c.checkTarget, c.checkRange, c.checkEquipment, c.checkGoods, c.checkPower, c.checkEffects,
		}
	}
	for _, check := range checks {
		if refusal := check(beginning); refusal != packet.CastOK {
			return refusal
		}
	}
	return packet.CastOK
}

func (c *Cast) checkReady(beginning bool) packet.CastRefusal {
	if !beginning {
		return packet.CastOK
	}
	busy, _ := c.Caster.Magic.Casting.(*Cast)
	switch {
	case busy != nil && (busy.channel == nil || c.Player() == nil) && !c.Spell.Is(content.SpellWhileCasting, content.SpellOnSwing, content.SpellOnSwingToo, content.SpellRepeats):
		return packet.CastSpellInProgress
	case !c.ready():
		return packet.CastNotReady
	}
	return packet.CastOK
}

// hindrances are the auras that stop casting, and the client's words for them.
var hindrances = []struct {
	kind      content.AuraKind
	stoppedBy uint8 // zero for all spells
	refusal   packet.CastRefusal
}{
	{content.AuraStun, 0, packet.CastStunned}, {content.AuraConfuse, 0, packet.CastConfused}, {content.AuraFear, 0, packet.CastFleeing},
	{content.AuraSilence, content.StoppedBySilence, packet.CastSilenced}, {content.AuraPacifySilence, content.StoppedBySilence, packet.CastSilenced},
	{content.AuraPacify, content.StoppedByPacify, packet.CastPacified}, {content.AuraPacifySilence, content.StoppedByPacify, packet.CastPacified},
}

// checkFree lets through a spell that would itself end what hinders it.
func (c *Cast) checkFree(bool) packet.CastRefusal {
	s, u := c.Spell, c.Caster
	if !u.Alive() && !s.Is(content.SpellWhileDead) {
		return packet.CastCasterDead
	}
	for _, h := range hindrances {
		for e := range u.Auras.Of(h.kind) {
			if (h.stoppedBy == 0 || h.stoppedBy == s.StoppedBy) && !frees(s, e.Of) {
				return h.refusal
			}
		}
	}
	return packet.CastOK
}

func (c *Cast) checkPosture(beginning bool) packet.CastRefusal {
	s, u, p := c.Spell, c.Caster, c.Player()
	if s.CasterState != 0 && beginning && !u.Has(field.UnitAuraState, 1<<(s.CasterState-1)) && p != nil {
		return packet.CastCasterAuraState
	}
	if p == nil {
		return packet.CastOK
	}
	moves := p.Motion.Flags&(packet.MoveMoving|packet.MoveJumping) != 0
	switch {
	case p.Has(field.UnitFlags, world.UnitInFlight):
		return packet.CastNotOnTaxi
	case p.Mounted() && !s.Is(content.SpellWhileMounted):
		return packet.CastNotMounted
	case s.Is(content.SpellAtPeace) && p.InCombat():
		return packet.CastAffectingCombat
	case !beginning:
		return packet.CastOK
	case p.Logout.Pending():
		return packet.CastStunned
	case moves && (c.castTime > 0 && s.BrokenBy&content.BrokenByMoving != 0 || s.Channels() && s.ChannelEnds&content.EndsOnMoving != 0 || s.AuraEnds&content.EndsOnStanding != 0):
		return packet.CastMoving
	case s.Is(content.SpellFromStealth) && !p.Auras.Has(content.AuraStealth):
		return packet.CastOnlyStealthed
	}
	return formAllows(s, p.Form())
}

func formAllows(s *content.Spell, form content.Form) packet.CastRefusal {
	switch {
	case s.NotInForms&form.Bit() != 0:
		return packet.CastNotShapeshift
	case s.Forms&form.Bit() != 0:
		return packet.CastOK
	case !form.IsStance() && s.Is(content.SpellUnshifted):
		return packet.CastNotShapeshift
	case s.Forms != 0 && (!form.IsStance() || !s.Is(content.SpellAlsoUnshifted)):
		return packet.CastOnlyShapeshift
	}
	return packet.CastOK
}

func (c *Cast) checkSurroundings(bool) packet.CastRefusal {
	s, p := c.Spell, c.Player()
	if p == nil {
		return packet.CastOK
	}
	switch indoors := s.Is(content.SpellIndoors, content.SpellOutdoors) && c.Tx.Terrain().Indoors(p.Map, p.Position().Point()); {
	case s.Is(content.SpellOutdoors) && indoors:
		return packet.CastOnlyOutdoors
	case s.Is(content.SpellIndoors) && !indoors:
		return packet.CastOnlyIndoors
	case s.Is(content.SpellInBattlegrounds) && c.Tx.Content().Maps[p.Map].Kind != content.Battleground:
		return packet.CastOnlyBattlegrounds
	case !allowedHere(s, p):
		return packet.CastRequiresArea
	case s.AuraEnds&content.EndsOnSwimming != 0 && p.Motion.Flags&packet.MoveSwimming != 0:
		return packet.CastOnlyAboveWater
	case s.AuraEnds&content.EndsOnLand != 0 && p.Motion.Flags&packet.MoveSwimming == 0:
		return packet.CastOnlyUnderwater
	case s.Focus != 0 && c.Focus() == nil:
		return packet.CastRequiresSpellFocus
	}
	return packet.CastOK
}

func allowedHere(s *content.Spell, p *world.Player) bool {
	return len(s.Areas) == 0 || slices.ContainsFunc(s.Areas, func(a *content.SpellArea) bool {
		return (a.Area == 0 || a.Area == p.Area || a.Area == p.Zone) && p.Race.In(a.Races)
	})
}

// Focus returns the anvil, fire or the like that the spell needs, if the caster is within its reach.
func (c *Cast) Focus() *world.GameObject {
	const furthest = 50
	for o := range c.Tx.ObjectsNear(c.Caster.Position(), furthest) {
		if g := o.AsGameObject(); g != nil && g.Template.Type == content.ObjectSpellFocus && g.Template.Data[0] == c.Spell.Focus && c.Caster.Reaches(o, float32(g.Template.Data[1])) {
			return g
		}
	}
	return nil
}

func (c *Cast) checkTarget(beginning bool) packet.CastRefusal {
	s, u, target := c.Spell, c.Caster, c.Unit()
	if c.aims(content.AimPet) {
		if pet := u.Pet(); pet == nil {
			return packet.CastNoPet
		} else if !pet.Alive() && !s.Is(content.SpellDeadPet) {
			return packet.CastTargetsDead
		}
	}
	if !c.picksUnit() {
		return packet.CastOK
	}
	switch hostile := c.aims(enemyAims...); {
	case target == nil:
		return packet.CastBadTargets
	case !target.Alive() && !c.onTheDead():
		return packet.CastTargetsDead
	case s.CreatureTypes != 0 && s.CreatureTypes&uint32(target.TypeBit()) == 0 && target.TypeBit() != 0:
		return packet.CastBadTargets
	case c.Wild, c.Triggered && !hostile:
		return packet.CastOK
	case hostile && target.Alive() && !combat.CanAttack(c.Tx, u, target) && (!c.Triggered || target != u && u.AsPlayer() != nil):
		return packet.CastBadTargets
	case c.Triggered:
		return packet.CastOK
	case c.aims(friendAims...) && !combat.IsFriend(c.Tx, u, target), target == u && s.Is(content.SpellNotCaster), beginning && !u.Detects(target):
		return packet.CastBadTargets
	case c.aims(content.AimPartyMember) && !combat.InParty(c.Tx, u, target), c.aims(content.AimRaidMember) && !combat.InRaid(c.Tx, u, target):
		return packet.CastTargetNotInParty
	}
	return c.checkTargetState(target)
}

func (c *Cast) checkTargetState(target *world.Unit) packet.CastRefusal {
	s, u, p := c.Spell, c.Caster, c.Player()
	switch creature := target.AsCreature(); {
	case s.Is(content.SpellPlayersOnly) && target.AsPlayer() == nil:
		return packet.CastTargetNotPlayer
	case s.MaxTargetLevel != 0 && uint32(target.Level()) > s.MaxTargetLevel:
		return packet.CastHighLevel
	case s.Is(content.SpellPeacefulTarget) && target.InCombat():
		return packet.CastTargetAffectingCombat
	case s.Is(content.SpellUntapped) && creature != nil && creature.Tapper() != 0 && !creature.TappedBy(u.Principal().AsPlayer()):
		return packet.CastCantCastOnTapped
	case s.TargetState == content.StateWounded && !Wounded(target):
		return packet.CastTargetAuraState
	case p != nil && s.Is(content.SpellFinisher, content.SpellTimedFinisher) && (c.Combo == 0 || p.GUIDAt(field.PlayerComboTarget) != target.GUID):
		return packet.CastNoComboPoints
	case s.FromBehind() && target.Position().Faces(u.Position(), math.Pi):
		return packet.CastNotBehind
	case !s.Harmful() && immuneTo(target, s, false):
		return packet.CastTargetAuraState
	case !s.Harmful() && c.onlyGivesAura() && outranked(target, s, u.GUID):
		return packet.CastAuraBounced
	}
	return packet.CastOK
}

func (c *Cast) onlyGivesAura() bool {
	return !slices.ContainsFunc(c.Spell.Effects[:], func(e content.Effect) bool { return e.Kind != 0 && !e.GivesAura() })
}

func (c *Cast) onTheDead() bool {
	return c.Spell.Is(content.SpellDeadTarget, content.SpellOutlastsDeath, content.SpellDeadPet) ||
		slices.ContainsFunc(c.Spell.Effects[:], func(e content.Effect) bool { return c.Engine.effects[e.Kind].OnTheDead })
}

// checkRange is lenient when the cast completes, since the target has had time to move.
func (c *Cast) checkRange(beginning bool) packet.CastRefusal {
	const earlySlack, lateSlack, huddle = 1.25, 6.25, 1.4
	s, u, slack := c.Spell, c.Caster, float32(lateSlack)
	if beginning {
		slack = earlySlack
	}
	reach := c.Modified(content.AspectRange, s.Range) + slack
	if s.RangeIndex == content.RangeSelf {
		return packet.CastOK
	}
	if c.At != nil && u.Position().Distance(*c.At) > reach {
		return packet.CastOutOfRange
	}
	target := c.Unit()
	if c.aims(content.AimPet) {
		target = u.Pet()
	} else if !c.picksUnit() && !c.onTheDead() {
		return packet.CastOK
	}
	if target == nil || target == u || beginning && s.Is(content.SpellOnSwing, content.SpellOnSwingToo) {
		return packet.CastOK
	}
	here, there := u.Position(), target.Position()
	apart := here.Distance(there) - u.Float(field.UnitCombatReach) - target.Float(field.UnitCombatReach)
	melee := s.RangeIndex == content.RangeMelee
	switch {
	case melee && !combat.InReach(u, target), !melee && apart > reach:
		return packet.CastOutOfRange
	case s.MinRange > 0 && apart < s.MinRange:
		return packet.CastTooClose
	case c.Player() != nil && (melee || s.Is(content.SpellFacesTarget)) && !here.Near(there, huddle) && !here.Faces(there, math.Pi):
		return packet.CastUnitNotInFront
	case !c.sees(here, target):
		return packet.CastLineOfSight
	}
	return packet.CastOK
}

func (c *Cast) sees(from content.Position, target *world.Unit) bool {
	return c.Spell.Is(content.SpellNoSight) || c.Tx.Terrain().InSight(c.Tx.MapID(), from.Point(), target.Position().Point())
}

// checkEquipment passes a spell that is cast on an item, whose requirements are for that item.
func (c *Cast) checkEquipment(bool) packet.CastRefusal {
	s, p := c.Spell, c.Player()
	if p == nil || s.ItemClass < 0 || packet.TargetFlags(s.Needs)&packet.TargetItem != 0 || s.Is(content.SpellHeldItemOnly) {
		return packet.CastOK
	}
	if s.ItemClass == int32(content.ItemWeapon) && s.Is(content.SpellNeedsMainHand, content.SpellNeedsOffHand, content.SpellRanged) {
		if weapon := stats.Weapon(p, c.Hand().Slot()); weapon != nil && s.Suits(weapon.Template) {
			return packet.CastOK
		}
	} else if Equipped(p, s) {
		return packet.CastOK
	}
	return packet.CastEquippedItemClass
}

// Equipped reports whether a player wears something that a spell asks for, if it asks.
func Equipped(p *world.Player, s *content.Spell) bool {
	return s.ItemClass < 0 || slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool {
		usable := it.Template.Class != content.ItemWeapon || it.Place.Worn() && stats.Weapon(p, it.Place.Slot) != nil
		return it.Place.Worn() && !it.Broken() && usable && s.Suits(it.Template)
	})
}

func (c *Cast) checkEffects(bool) packet.CastRefusal {
	for i := range c.Spell.Effects {
		e := c.Effect(i)
		check := c.Engine.effects[e.Kind].Check
		if e.GivesAura() {
			check = c.Engine.auras[e.Aura].Check
		}
		if check == nil {
			continue
		}
		if refusal := check(c, i); refusal != packet.CastOK {
			return refusal
		}
	}
	for _, script := range c.scripts {
		if script.Check == nil {
			continue
		}
		if refusal := script.Check(c); refusal != packet.CastOK {
			return refusal
		}
	}
	return packet.CastOK
}
