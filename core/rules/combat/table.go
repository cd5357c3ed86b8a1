package combat

// Outcome is how a swing turns out.
type Outcome uint8

// The outcomes, in the order in which they fill the attack table. What does not fit is pushed off its end.
const (
	Miss Outcome = iota
	Dodge
	Parry
	Glancing
	Block
	Critical
	Crushing
	Hit
)

const skillPerLevel = 5

// Side is what the attack table needs to know of the attacker or the victim. Chances are in per
// cent, against an equal; zero means that the unit can't.
type Side struct {
	Player bool
	Level  int
	Skill  int // with the weapon, or in defence

	Critical, Accuracy                      float64
	Special                                 bool // it is an ability, not a plain swing
	TwoWeapons, NeverCrushes, AlwaysCrushes bool

	Dodge, Parry, Block float64
	Sitting, Turned     bool // turned: its back is to the attacker
}

func (s Side) cap() int { return s.Level * skillPerLevel }

// Table is the chance, in per cent, of each outcome but a plain hit.
type Table [Hit]float64

// NewTable works out the chances of a swing.
func NewTable(attacker, victim Side) (t Table) {
	if victim.Player && victim.Sitting {
		t[Critical] = 100
		return t
	}
	t[Miss], t[Critical] = 5, attacker.Critical
	if attacker.TwoWeapons {
		t[Miss] += 19
	}
	if victim.Player {
		t.againstPlayer(attacker, victim)
	} else {
		t.againstCreature(attacker, victim)
	}
	t[Miss] = min(t[Miss]-attacker.Accuracy, 60)
	if victim.Turned || victim.Parry == 0 {
		t[Parry] = 0
	}
	if victim.Turned || victim.Block == 0 {
		t[Block] = 0
	}
	if attacker.Special {
		t[Glancing] = 0
		for outcome, chance := range t {
			t[outcome] = max(chance, 0)
		}
		return t
	}
	switch edge := attacker.cap() - min(victim.Skill, victim.cap()); {
	case attacker.Player || attacker.NeverCrushes:
	case attacker.AlwaysCrushes:
		t[Crushing] = 100
	case edge >= 15:
		t[Crushing] = float64(2*edge - 15)
	}
	room := 100.0
	for outcome, chance := range t {
		t[outcome] = min(max(chance, 0), room)
		room -= t[outcome]
	}
	return t
}

// againstPlayer shifts each chance by 0.04 for a point of skill. A player's own defence is already in its chances.
func (t *Table) againstPlayer(attacker, victim Side) {
	const perPoint = 0.04
	edge, levelEdge := perPoint*float64(attacker.Skill-victim.Skill), perPoint*float64(attacker.Skill-victim.cap())
	t[Miss] -= edge
	t[Critical] += edge
	t[Parry], t[Block] = victim.Parry-levelEdge, victim.Block-levelEdge
	if !victim.Turned {
		t[Dodge] = victim.Dodge - levelEdge
	}
}

// againstCreature is steeper, and steeper again for a creature more than two levels up.
// Skill beyond the attacker's level does not help against parries and glancing blows.
func (t *Table) againstCreature(attacker, victim Side) {
	const wideGap, seasonedLevel = -10, 10
	edge, cappedEdge := float64(attacker.Skill-victim.Skill), float64(min(attacker.Skill, attacker.cap())-victim.Skill)
	missRate, parryRate := 0.1, 0.2
	if edge < wideGap {
		missRate = 0.2
	}
	if cappedEdge < wideGap {
		parryRate = 0.6
	}
	t[Miss] -= edge * missRate
	t[Dodge], t[Parry], t[Block] = victim.Dodge-edge*0.1, victim.Parry-cappedEdge*parryRate, min(victim.Block-edge*0.1, 5)
	for _, avoidance := range [...]Outcome{Miss, Dodge, Parry, Block} {
		t[avoidance] *= float64(min(victim.Level, seasonedLevel)) / seasonedLevel
	}
	if edge > 0 {
		t[Critical] += edge * 0.04
	} else {
		t[Critical] += cappedEdge * 0.2
	}
	if attacker.Player {
		t[Glancing] = min(10-2*cappedEdge, 40)
	}
}

// Pick returns the outcome that a roll from 0 up to 100 lands on.
func (t *Table) Pick(roll float64) Outcome {
	for outcome, chance := range t {
		if roll -= chance; roll < 0 {
			return Outcome(outcome)
		}
	}
	return Hit
}

// Mitigation returns the share of physical damage that armour takes off, from an attacker of a level.
func Mitigation(armor int32, level uint8) float64 {
	a := float64(max(armor, 0))
	return min(a/(a+400+85*float64(level)), 0.75)
}

// glancingShare returns the least and the most of its damage that a glancing blow does.
func glancingShare(shortfall int, caster bool) (least, most float64) {
	least, most, ceiling := 1.3-0.05*float64(shortfall), 1.2-0.03*float64(shortfall), 0.91
	if caster {
		least, most, ceiling = least-0.7, most-0.3, 0.6
	}
	return min(max(least, 0.01), ceiling), min(max(most, 0.2), 0.99)
}
