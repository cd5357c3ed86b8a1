package pet

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/reward"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	happiness = field.UnitPower + field.Index(content.Happiness)
	// moodSpan is how much happiness each mood covers.
	moodSpan, mostHappiness               = 333_000, 1_050_000
	mostFocus, focusGain                  = 100, 25
	focusTick, happinessTick, loyaltyTick = 4 * time.Second, 7500 * time.Millisecond, 12 * time.Second
)

// mood is what happiness does to a beast's damage and, at each tick, to its loyalty.
type mood struct {
	damage  float32
	loyalty int32
}

func moodOf(c *world.Creature) mood {
	moods := [...]mood{{0.75, -20}, {1, 10}, {1.25, 20}}
	return moods[min(int(c.Uint(happiness)/moodSpan), len(moods)-1)]
}

// loyalties gives the points with which each level of loyalty starts, and past which it ends. There is no level zero.
var loyalties = [...]struct{ start, end int32 }{1: {2000, 5500}, {4500, 11500}, {7000, 17000}, {10000, 23500}, {13500, 31000}, {17500, 39500}}

const mostLoyal = uint8(len(loyalties) - 1)

// sustain starts the ticks of a player's minion, which last while it is one.
func (s *Service) sustain(tx *world.Tx, c *world.Creature) {
	m := c.Minion
	every := func(interval time.Duration, tick func(*world.Tx)) {
		var timer *world.Timer
		timer = tx.Every(&c.Object, interval, func(tx *world.Tx) {
			if c.Minion != m || !c.Alive() {
				timer.Stop()
			} else {
				tick(tx)
			}
		})
	}
	every(combat.CreatureRecoveryTick, func(tx *world.Tx) {
		if combat.RegainMana(tx, c); !c.InCombat() {
			combat.RegainHealth(tx, c)
		}
	})
	if m.Pet == nil || !m.Pet.Tamed {
		return
	}
	every(focusTick, func(tx *world.Tx) {
		combat.AddPower(&c.Unit, content.Focus, focusGain*tx.Settings().RateFocus*c.Auras.Factor(content.AuraPowerRegenPercent, world.For(content.Focus)))
		followMood(tx, c)
	})
	every(happinessTick, func(tx *world.Tx) {
		// A rebellious pet loses 70,000 a minute, and each level of loyalty halves that.
		loss := float32(int32(140) >> m.Pet.Loyalty * 125)
		if c.InCombat() {
			loss *= 1.5
		}
		combat.AddPower(&c.Unit, content.Happiness, -loss)
		followMood(tx, c)
	})
	every(loyaltyTick, func(tx *world.Tx) { s.AddLoyalty(tx, c, moodOf(c).loyalty) })
}

func followMood(tx *world.Tx, c *world.Creature) {
	if damage := moodOf(c).damage; damage != c.Base.Mood {
		c.Base.Mood = damage
		stats.Refresh(tx, &c.Unit)
	}
}

// AddLoyalty gives a beast points of loyalty, or takes them. Each level is worth its own level in training
// points. With none left at the first, it runs away.
func (s *Service) AddLoyalty(tx *world.Tx, c *world.Creature, points int32) {
	pet := c.Minion.Pet
	if points > 0 {
		points = int32(min(float32(points)*tx.Settings().RateLoyalty, float32(loyalties[mostLoyal].end)))
	}
	var step int32
	switch pet.LoyaltyPoints += points; {
	case pet.LoyaltyPoints < 0 && pet.Loyalty == 1:
		tell(c, &packet.PetBroken{})
		s.Forget(tx, playerOf(c), pet)
		return
	case pet.LoyaltyPoints < 0:
		step = -1
	case pet.LoyaltyPoints <= loyalties[pet.Loyalty].end:
		return
	case pet.Loyalty == mostLoyal:
		pet.LoyaltyPoints = loyalties[mostLoyal].end
		return
	default:
		step = 1
	}
	pet.Loyalty += uint8(step)
	pet.LoyaltyPoints, pet.TrainingPoints = loyalties[pet.Loyalty].start, pet.TrainingPoints+step*int32(pet.Level)
	showProgress(tx.Content(), c)
}

// reward gives a hunter's pet the experience for a kill, up to its master's level, and some loyalty with it.
func (s *Service) reward(e combat.Slain) {
	for i, p := range e.Earners {
		if c := beastOf(&p.Unit); c != nil && len(e.Earners) > 1 {
			s.gain(e.Tx, c, p.Level(), reward.Shares(e)[i])
		} else if c != nil && reward.Experience(e.Tx, p.Level(), e.Creature) > 0 {
			s.gain(e.Tx, c, p.Level(), reward.Experience(e.Tx, c.Level(), e.Creature))
		}
	}
}

func (s *Service) gain(tx *world.Tx, c *world.Creature, top uint8, xp uint32) {
	pet := c.Minion.Pet
	if pet.Level >= top || xp == 0 {
		return
	}
	for pet.XP += xp; pet.Level < top && pet.XP >= c.Uint(field.UnitPetNextLevelExperience); {
		pet.XP -= c.Uint(field.UnitPetNextLevelExperience)
		pet.TrainingPoints += int32(pet.Loyalty) - 1
		s.setLevel(tx, c, pet.Level+1)
	}
	if pet.Level == top {
		pet.XP = 0
	}
	showProgress(tx.Content(), c)
	s.AddLoyalty(tx, c, max(100-int32(pet.Level), 0)/10+int32(mostLoyal-pet.Loyalty))
}

func (s *Service) addCare() {
	s.spells.AddEffect(spell.Effect{Check: mayFeed, Once: feed}, content.EffectFeedPet)
}

// nourishment returns the happiness for each tick of a meal, which falls as the pet outgrows the food.
func nourishment(c *world.Creature, food *content.Item) float32 {
	switch above := int(c.Level()) - int(food.Level); {
	case above <= 5:
		return 35000
	case above <= 10:
		return 17000
	case above <= 14:
		return 8000
	}
	return 0
}

func mayFeed(cast *spell.Cast, _ int) packet.CastRefusal {
	p, c := cast.Player(), beastOf(cast.Caster)
	if p == nil || c == nil {
		return packet.CastNoPet
	}
	switch food := p.Goods.ByGUID(cast.TargetItem); {
	case food == nil || food.Place.Banked() || food.Place.Sold():
		return packet.CastItemNotFound
	case cast.Tx.Content().PetFamilyOf(c.Template).Diet&(uint32(1)<<food.Template.Food>>1) == 0:
		return packet.CastWrongPetFood
	case nourishment(c, food.Template) == 0:
		return packet.CastFoodLowLevel
	case c.InCombat():
		return packet.CastAffectingCombat
	case !p.Reaches(&c.Object, cast.Spell.Range):
		return packet.CastOutOfRange
	}
	return packet.CastOK
}

func feed(cast *spell.Cast, i int) {
	food, d := *cast.Player().Goods.ByGUID(cast.TargetItem), item.Edit(cast.Tx, cast.Player())
	if _, err := d.Take(food.Place, 1); err == nil {
		d.Apply(cast.Tx)
		cast.Log(i, packet.EffectLogEntry{Item: food.Template.ID})
		cast.Trigger(cast.Caster, cast.Effect(i).Trigger, nourishment(Of(cast.Caster), food.Template))
	}
}
