package combat

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// GreyLevel returns the highest level of creature that is beneath a player's notice.
func GreyLevel(level uint8) uint8 {
	switch {
	case level <= 5:
		return 0
	case level < 40:
		return level - 5 - level/10
	}
	return level - 1 - level/5
}

// Practise gives the player in a swing its chance of a point of skill.
func Practise(tx *world.Tx, attacker, victim *world.Unit, h world.Hand) {
	if p := attacker.AsPlayer(); p != nil && !p.Form().Feral() && victim.Principal().AsPlayer() == nil {
		id := content.SkillUnarmed
		if weapon := stats.Weapon(p, h.Slot()); weapon != nil {
			id = weapon.Template.Skill()
		}
		improve(tx, p, id, tx.Settings().WeaponSkillGain, weaponGainChance(p, float64(p.Skill(id).Value)))
	} else if p := victim.AsPlayer(); p != nil && attacker.Principal().AsPlayer() == nil {
		challenge := max(min(LevelAgainst(attacker, victim), int(p.Level())+5)-int(GreyLevel(p.Level())), 3)
		shortfall := int(p.SkillCap()) - int(p.Skill(content.SkillDefense).Value)
		improve(tx, p, content.SkillDefense, tx.Settings().DefenseSkillGain, float64(3*challenge*shortfall)/float64(p.Level()))
	}
}

// weaponGainChance is in per cent. It is at least 50 up to nine tenths of the cap, and then falls steeply.
func weaponGainChance(p *world.Player, value float64) float64 {
	limit := float64(p.SkillCap())
	chance := 45 * limit / value
	if value >= 0.9*limit {
		chance = 50 + 456.207 - 506.898*value/limit
		if shortfall := limit - value; shortfall <= 3 {
			chance /= 2 * (4 - shortfall)
		}
	}
	return chance + min(0.02*float64(p.Int(field.UnitStats+field.Index(content.Intellect))), 10)
}

func improve(tx *world.Tx, p *world.Player, id, points uint16, chance float64) {
	s := p.Skill(id)
	if limit := min(s.Max, p.SkillCap()); s.Value > 0 && s.Value < limit && between(tx, 0, 100) < chance {
		s.Value += min(points, limit-s.Value)
		p.PutSkill(s)
		stats.Recompute(tx, p)
	}
}
