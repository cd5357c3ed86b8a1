package spell

import (
	"cmp"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// The aims that take the unit that the caster chose.
var (
	enemyAims  = []content.Aim{content.AimEnemy, content.AimEnemyPlace}
	friendAims = []content.Aim{
		content.AimFriend, content.AimPartyMember, content.AimFriendAndParty, content.AimChainOfFriends, content.AimRaidMember, content.AimRaidClass,
	}
)

const (
	// jumpRange is how far, in yards, a chain reaches from one target to the next.
	jumpRange = 10
	// narrowCone and wideCone are the arcs of cones.
	narrowCone, wideCone = math.Pi / 2, 2 * math.Pi / 3
)

// A side says whether a unit is of those that an effect is for.
type side func(c *Cast, i int, u *world.Unit) bool

func enemies(c *Cast, _ int, u *world.Unit) bool {
	if c.Wild {
		return u.Principal().AsPlayer() != nil || u == c.Caster
	}
	creature := u.AsCreature()
	return combat.IsEnemy(c.Tx, c.Caster, u) && (creature == nil || creature.Template.ImmuneFlags&immuneToAreas == 0 && creature.Template.Type != content.Totem)
}

func friends(c *Cast, _ int, u *world.Unit) bool { return combat.IsFriend(c.Tx, c.Caster, u) }
func party(c *Cast, _ int, u *world.Unit) bool   { return combat.InParty(c.Tx, c.Caster, u) }
func raid(c *Cast, _ int, u *world.Unit) bool    { return combat.InRaid(c.Tx, c.Caster, u) }
func anyone(*Cast, int, *world.Unit) bool        { return true }

// listed passes what spell_script_target names for the spell or, if it names nothing, those whom it is fit for.
func listed(c *Cast, i int, u *world.Unit) bool {
	if len(c.Spell.Listed) == 0 {
		return u != c.Caster && (!c.Effect(i).Harmful || enemies(c, i, u))
	}
	return slices.ContainsFunc(c.Spell.Listed, func(t content.ListedTarget) bool {
		switch {
		case t.NotEffects>>i&1 != 0 || t.Kind == content.ListedObject:
			return false
		case u.AsPlayer() != nil:
			return t.Kind == content.ListedPlayer
		}
		return t.Entry == u.Uint(field.ObjectEntry) && u.Alive() == (t.Kind == content.ListedCreature)
	})
}

func source(c *Cast) content.Position { return c.Source }
func place(c *Cast) content.Position  { return c.Place.Position }

func aims() map[content.Aim]func(*Cast, int) {
	chosen := func(c *Cast, i int) { c.add(i, c.Unit()) }
	return map[content.Aim]func(*Cast, int){
		content.AimCaster: func(c *Cast, i int) { c.add(i, c.Caster) },
		content.AimPet:    func(c *Cast, i int) { c.add(i, c.Caster.Pet()) },
		content.AimMaster: func(c *Cast, i int) { c.add(i, c.Caster.Master()) },
		content.AimEnemy:  chain(enemies), content.AimChainOfFriends: chain(friends),
		content.AimFriend: chosen, content.AimUnit: chosen, content.AimPartyMember: chosen, content.AimRaidMember: chosen,
		content.AimFriendAndParty: aroundChosen(combat.InParty), content.AimRaidClass: aroundChosen(sameClassInRaid),

		content.AimNearEnemy: nearest(enemies), content.AimNearFriend: nearest(friends), content.AimNearUnit: nearest(anyone),
		content.AimNearRaidMember: nearest(raid), content.AimListedUnit: nearest(listed),

		content.AimEnemiesAroundSource: around(source, enemies), content.AimEnemiesAroundPlace: around(place, enemies),
		content.AimFriendsAroundSource: around(source, friends), content.AimFriendsAroundPlace: around(place, friends),
		content.AimPartyAroundSource: around(source, party), content.AimPartyAroundPlace: around(place, party),
		content.AimListedAroundSource: around(source, listed), content.AimListedAroundPlace: around(place, listed),
		content.AimEnemiesAroundCaster: around(source, enemies), content.AimPartyAroundCaster: around(source, party), content.AimRaidAroundCaster: around(source, raid),
		content.AimEnemiesOnGround: around(place, enemies), content.AimFriendsOnGround: around(place, friends),
		content.AimEnemiesInCone: cone(narrowCone, enemies), content.AimEnemiesInWideCone: cone(wideCone, enemies),
		content.AimFriendsInCone: cone(narrowCone, friends), content.AimListedInCone: cone(narrowCone, listed),

		content.AimObject: chosenObject, content.AimLocked: chosenObject, content.AimListedObject: nearestObject,
		content.AimListedObjectsAroundSource: objectsAround(source), content.AimListedObjectsAroundPlace: objectsAround(place),

		content.AimCasterSource: func(c *Cast, _ int) { c.Source = c.origin().Position() },
		content.AimCasterPlace:  func(c *Cast, _ int) { c.setPlace(c.origin().Position()) },
		content.AimEnemyPlace:   chosenPlace, content.AimUnitPlace: chosenPlace, content.AimListedPlace: listedPlace,
		content.AimHome: home, content.AimStoredPlace: storedPlace,
		content.AimFront: beside(0), content.AimFrontLeft: beside(1), content.AimLeft: beside(2), content.AimBackLeft: beside(3),
		content.AimBack: beside(4), content.AimBackRight: beside(5), content.AimRight: beside(6), content.AimFrontRight: beside(7),
		content.AimMinionPlace: beside(1), content.AimLeap: beside(0), content.AimFishingSpot: fishingSpot,
	}
}

func (c *Cast) aims(among ...content.Aim) bool {
	return slices.ContainsFunc(c.Spell.Effects[:], func(e content.Effect) bool { return e.Kind != 0 && e.Aims(among...) })
}

func (c *Cast) picksUnit() bool {
	return c.aims(enemyAims...) || c.aims(friendAims...) || c.aims(content.AimUnit, content.AimUnitPlace)
}

// takeAim fills in the target of an order that names none, and turns a harmful spell on a totem that draws such.
func (c *Cast) takeAim() {
	if c.Target == 0 && c.aims(enemyAims...) {
		c.Target = cmp.Or(c.Caster.Fight.Victim, c.Caster.Selection())
	}
	if c.Target == 0 && c.At == nil && c.TargetItem == 0 {
		c.Target = c.Caster.GUID
	}
	if target := c.Unit(); target != nil && c.Spell.Defence == content.AsMagic && c.aims(content.AimEnemy) && !c.Spell.Is(content.SpellNoRedirection, content.SpellAbility) {
		if magnet, drawn := target.Auras.Newest(content.AuraSpellMagnet); drawn && c.Tx.Object(magnet.Of.Caster) != nil {
			c.Target = magnet.Of.Caster
		}
	}
}

// chooseTargets fills Hits, Objects and Place.
func (c *Cast) chooseTargets() packet.CastRefusal {
	c.Hits, c.Objects, c.Source = nil, nil, c.origin().Position()
	c.Place = content.Location{Map: c.Tx.MapID(), Position: c.Source}
	if target := c.Tx.Object(c.Target); c.At != nil {
		c.setPlace(*c.At)
	} else if target != nil {
		c.Place.Position = target.Position()
	}
	for i := range c.Spell.Effects {
		e := c.Effect(i)
		switch {
		case e.Kind == 0:
			continue
		case e.Radiates():
			c.add(i, c.Caster)
			continue
		}
		for _, aim := range [...]content.Aim{e.Aim, e.SecondAim} {
			if choose := c.Engine.aims[aim]; choose != nil {
				choose(c, i)
			}
		}
		if c.aimless(e) {
			c.add(i, cmp.Or(c.Unit(), c.Caster))
		}
	}
	if c.aims(content.AimListedUnit, content.AimListedObject) && len(c.Spell.Listed) > 0 && !c.foundListed() {
		return packet.CastBadTargets
	}
	return packet.CastOK
}

func (c *Cast) foundListed() bool {
	return len(c.Objects) > 0 || slices.ContainsFunc(c.Hits, func(h *Hit) bool { return listed(c, h.firstEffect(), h.Target) })
}

// aimless reports whether an effect that lands on a unit has no aim that names one.
func (c *Cast) aimless(e *content.Effect) bool {
	names := func(aim content.Aim) bool {
		return aim != 0 && aim != content.AimCasterSource && aim != content.AimCasterPlace && aim != content.AimHome && aim != content.AimStoredPlace && aim != content.AimLeap
	}
	return c.Engine.effects[e.Kind].Hit != nil && !names(e.Aim) && !names(e.SecondAim) && (e.Aim != 0 || c.At == nil || c.Unit() != nil)
}

// add has an effect land on a unit, which may be nil.
func (c *Cast) add(i int, u *world.Unit) *Hit {
	if u == nil || c.Effect(i).Kind == content.EffectGroundAura {
		return nil
	}
	at := slices.IndexFunc(c.Hits, func(h *Hit) bool { return h.Target == u })
	if at < 0 {
		at, c.Hits = len(c.Hits), append(c.Hits, &Hit{Cast: c, Target: u})
	}
	c.Hits[at].Effects |= 1 << i
	return c.Hits[at]
}

// Radius returns that of an effect, with the caster's modifiers.
func (c *Cast) Radius(i int) float32 { return c.Modified(content.AspectRadius, c.Effect(i).Radius) }

// within returns the units that an effect may land on around a centre, nearest first.
func (c *Cast) within(i int, centre content.Position, radius float32, fits side) (found []*world.Unit) {
	const widestUnit = 10
	s := c.Spell
	for o := range c.Tx.ObjectsNear(centre, radius+widestUnit) {
		u := o.AsUnit()
		switch {
		case u == nil, centre.Distance(u.Position()) > radius+u.Float(field.UnitBoundingRadius):
		case !u.Alive() && !c.onTheDead() && len(s.Listed) == 0, u == c.Caster && s.Is(content.SpellNotCaster):
		case u.AsPlayer() != nil && u != c.Caster && u.AsPlayer().InGMMode(), u.AsPlayer() == nil && s.Is(content.SpellPlayersOnly):
		case s.CreatureTypes != 0 && s.CreatureTypes&uint32(u.TypeBit()) == 0:
		case fits(c, i, u) && c.sees(centre, u):
			found = append(found, u)
		}
	}
	slices.SortStableFunc(found, func(a, b *world.Unit) int {
		return cmp.Compare(centre.Distance(a.Position()), centre.Distance(b.Position()))
	})
	return found
}

func around(centre func(*Cast) content.Position, fits side) func(*Cast, int) {
	return func(c *Cast, i int) {
		radius := c.Radius(i)
		if radius == 0 {
			radius = c.Spell.Range
		}
		found := c.within(i, centre(c), radius, fits)
		if most := int(c.Spell.MaxTargets); most > 0 && len(found) > most {
			// Each effect must pick the same few.
			chosen := func(u *world.Unit) bool {
				return slices.ContainsFunc(c.Hits, func(h *Hit) bool { return h.Target == u })
			}
			c.Tx.Dice().Shuffle(len(found), func(a, b int) { found[a], found[b] = found[b], found[a] })
			found = append(slices.DeleteFunc(slices.Clone(found), func(u *world.Unit) bool { return !chosen(u) }), slices.DeleteFunc(found, chosen)...)[:most]
		}
		for _, u := range found {
			c.add(i, u)
		}
	}
}

func cone(arc float64, fits side) func(*Cast, int) {
	return around(source, func(c *Cast, i int, u *world.Unit) bool { return c.Source.Faces(u.Position(), arc) && fits(c, i, u) })
}

// nearest prefers the unit that the caster chose, if that fits.
func nearest(fits side) func(*Cast, int) {
	return func(c *Cast, i int) {
		found := c.within(i, c.Source, max(c.Radius(i), c.Spell.Range, world.InteractionRange), fits)
		if slices.Contains(found, c.Unit()) {
			c.add(i, c.Unit())
		} else if len(found) > 0 {
			c.add(i, found[0])
		}
	}
}

// chain takes the chosen unit, and then jumps: to the nearest enemy, or the friend who lacks the most health.
func chain(fits side) func(*Cast, int) {
	return func(c *Cast, i int) {
		last, e := c.Unit(), c.Effect(i)
		if c.add(i, last) == nil || e.Chain < 2 {
			return
		}
		taken := []*world.Unit{last}
		lack := func(u *world.Unit) uint32 { return u.Uint(field.UnitMaxHealth) - u.Uint(field.UnitHealth) }
		for jump := 1; jump < int(c.Modified(content.AspectJumps, float32(e.Chain))); jump++ {
			next := slices.DeleteFunc(c.within(i, last.Position(), jumpRange, fits), func(u *world.Unit) bool {
				return slices.Contains(taken, u) || !e.Harmful && lack(u) == 0 || !c.Caster.Detects(u) ||
					c.Spell.Defence == content.AsMelee && !combat.InReach(c.Caster, u)
			})
			if len(next) == 0 {
				return
			}
			if last = next[0]; !e.Harmful {
				last = slices.MaxFunc(next, func(a, b *world.Unit) int { return cmp.Compare(lack(a), lack(b)) })
			}
			c.add(i, last).Jump, taken = jump, append(taken, last)
		}
	}
}

func aroundChosen(together func(tx *world.Tx, chosen, other *world.Unit) bool) func(*Cast, int) {
	return func(c *Cast, i int) {
		if chosen := c.Unit(); c.add(i, chosen) != nil {
			for _, u := range c.within(i, chosen.Position(), c.Radius(i), func(c *Cast, _ int, u *world.Unit) bool { return together(c.Tx, chosen, u) }) {
				c.add(i, u)
			}
		}
	}
}

func sameClassInRaid(tx *world.Tx, chosen, other *world.Unit) bool {
	return combat.InRaid(tx, chosen, other) && chosen.Byte(world.ByteClass) == other.Byte(world.ByteClass)
}
