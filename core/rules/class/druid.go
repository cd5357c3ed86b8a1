package class

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	furor, heartOfTheWild, leaderOfThePack, felineSwiftness = 17056, 17003, 17007, 17002
	rejuvenation, regrowth                                  = 774, 8936
)

func addDruid(e *spell.Engine) {
	const (
		cat, bear, direBear, predatoryStrikes                       = 768, 5487, 9634, 16972
		catPassive, bearPassive, direBearPassive                    = 3025, 1178, 9635
		rip, ferociousBite, frenziedRegeneration, enrage, swiftmend = 1079, 22568, 22842, 5229, 18562
	)
	e.AddScript(spell.Script{Begin: fitToForm, End: fitToForm}, cat, bear, direBear, heartOfTheWild, leaderOfThePack, felineSwiftness)
	e.AddScript(spell.Script{Begin: startFurious}, cat, bear, direBear)
	e.AddScript(spell.Script{ReadBy: cat}, furor)
	e.AddScript(spell.Script{Amount: func(c *spell.Cast, i int, _ *world.Unit, amount float32) float32 {
		if c.Effect(i).Aura == content.AuraAttackPower {
			amount += float32(c.Caster.Level()) * amountOf(c.Caster, predatoryStrikes) / 100
		}
		return amount
	}}, catPassive, bearPassive, direBearPassive)
	e.AddScript(spell.Script{ReadBy: catPassive}, predatoryStrikes)
	e.AddScript(perComboPoint(1, 4), rip)
	e.AddScript(perComboPoint(3, 5), ferociousBite)
	e.AddScript(spell.Script{Hit: biteWithAllEnergy}, ferociousBite)
	e.AddScript(spell.Script{Tick: regenerate}, frenziedRegeneration)
	e.AddScript(spell.Script{Hit: dropGuard}, enrage)
	e.AddScript(spell.Script{Check: hasMending, Hit: mendAtOnce}, swiftmend)
}

// fitToForm gives a druid the auras that its talents add to its present form, and takes those of any other.
func fitToForm(b spell.Borne) {
	const bearsHeart, catsHeart, packsAura, lesserDodge, greaterDodge = 24899, 24900, 24932, 24867, 24864
	u := b.Bearer
	feral, cat, swiftness := u.Form().Feral(), u.Form() == content.FormCat, ranksIn(u, felineSwiftness)
	keep := func(id uint32, wanted bool, amounts ...float32) {
		own := u.Auras.FindFunc(func(a *world.Aura) bool { return a.Spell.ID == id && a.Caster == u.GUID })
		if !wanted {
			b.Engine.Remove(b.Tx, u, own, spell.Removed)
		} else if own == nil || len(amounts) > 0 && own.Amounts[0] != amounts[0] {
			b.Engine.Give(b.Tx, u, u, id, amounts...)
		}
	}
	heart := amountOf(u, heartOfTheWild)
	keep(bearsHeart, heart > 0 && feral && !cat, heart)
	keep(catsHeart, heart > 0 && cat, heart)
	keep(packsAura, feral && ranksIn(u, leaderOfThePack) > 0)
	keep(lesserDodge, cat && swiftness == 1)
	keep(greaterDodge, cat && swiftness > 1)
}

func startFurious(b spell.Borne) {
	const rage, energy = 17057, 17099
	switch u := b.Bearer; {
	case !u.InWorld() || !spell.Chance(b.Tx, amountOf(u, furor)):
	case u.Form() == content.FormCat:
		b.Trigger(u, u, energy)
	default:
		b.Trigger(u, u, rage)
	}
}

func biteWithAllEnergy(h *spell.Hit) {
	energy := powerOf(h.Caster, content.Energy)
	h.AddDamage(0, energy*h.Effect(0).PerJump)
	combat.AddPower(h.Caster, content.Energy, -energy)
}

// regenerate turns up to ten points of rage into health.
func regenerate(b spell.Borne, e world.AuraEffect) bool {
	const heal, most, tenths = 22845, 100, 10
	if rage := min(powerOf(b.Bearer, content.Rage), most); rage > 0 {
		combat.AddPower(b.Bearer, content.Rage, -rage)
		b.Trigger(b.Bearer, b.Bearer, heal, rage/tenths*e.Amount())
	}
	return true
}

func dropGuard(h *spell.Hit) {
	const lessArmor = 25503
	percent := float32(-27)
	if h.Caster.Form() == content.FormDireBear {
		percent = -16
	}
	h.Trigger(h.Caster, lessArmor, 0, percent) // its first effect is empty
}

// mending returns the Rejuvenation or Regrowth on a unit that ends soonest.
func mending(u *world.Unit) (soonest world.AuraEffect) {
	for e := range u.Auras.Of(content.AuraPeriodicHeal) {
		if (isRankOf(e.Of.Spell, rejuvenation) || isRankOf(e.Of.Spell, regrowth)) && (soonest.Of == nil || e.Of.Expires.Before(soonest.Of.Expires)) {
			soonest = e
		}
	}
	return soonest
}

func hasMending(c *spell.Cast) packet.CastRefusal {
	if u := c.Unit(); u == nil || mending(u).Of == nil {
		return packet.CastTargetAuraState
	}
	return packet.CastOK
}

// mendAtOnce gives four ticks of a Rejuvenation, or six of a Regrowth.
func mendAtOnce(h *spell.Hit) {
	e, ticks := mending(h.Target), float32(4)
	if e.Of == nil {
		return
	}
	if isRankOf(e.Of.Spell, regrowth) {
		ticks = 6
	}
	h.Healing += e.Amount() * ticks
	h.Engine.Remove(h.Tx, h.Target, e.Of, spell.Spent)
}
