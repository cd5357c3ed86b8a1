package e2e

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const needsParty, noPupil = "needs a party", "teaches what no family of pets can learn"

var untried = map[uint32]string{
	698: needsParty, 19752: needsParty, 4733: noPupil, 4734: noPupil, 4735: noPupil, 4815: noPupil, 4816: noPupil, 6577: noPupil,
}

// castEverything casts every active spell that a class is taught, and expects each to change something.
func castEverything(t *testing.T, b *bout, spells []*content.Spell) {
	cast := 0
	b.try(t, "Without a cast nothing changes", func() {
		var before string
		b.Stage(func(tx *world.Tx, p *world.Player) {
			fitCaster(b, tx, p, new(content.Spell))
			combat.Engage(tx, &p.Unit, tx.Object(b.foe).AsUnit(), 0)
			before = stateAround(tx, p)
		})
		b.wait(3 * seconds)
		b.Stage(func(tx *world.Tx, p *world.Player) {
			if after := stateAround(tx, p); after != before {
				b.fail("%s has become %s", before, after)
			}
		})
	})
	for _, s := range spells {
		if s.Is(content.SpellPassive) {
			continue
		}
		if why := untried[s.ID]; why != "" {
			t.Logf("%s %s", s.Name, why)
			continue
		}
		cast++
		b.try(t, fmt.Sprintf("%d %s", s.ID, s.Name), func() {
			var before string
			var order spell.Order
			b.recede(max(s.MinRange+7*min(s.MinRange, 1), 3))
			var fallen packet.GUID
			if has(s, content.EffectResurrect, content.EffectResurrectFlat) {
				friend := b.Realm.Player("Dead"+strings.ToLower(b.Name[2:]), realmtest.As(b.race, content.Warrior))
				defer friend.Quit()
				friend.GoTo(ringSpot)
				friend.Stage(func(tx *world.Tx, p *world.Player) {
					death.Revive(tx, p)
					combat.Kill(tx, nil, &p.Unit)
				})
				fallen = friend.GUID
			}
			b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) {
				p.Cheats = world.CheatNoCastTime | world.CheatNoPowerCost
				fitCaster(b, tx, p, s)
				order = fitTarget(b, tx, p, foe, s)
				order.Target = cmp.Or(fallen, order.Target)
				before = stateAround(tx, p)
				if refusal := b.Realm.Spells.Cast(tx, order); refusal != packet.CastOK {
					b.fail("it is refused: %v", refusal)
				}
			})
			changed := func() (is bool) {
				b.Stage(func(tx *world.Tx, p *world.Player) { is = stateAround(tx, p) != before })
				return is
			}
			if s.Is(content.SpellOnSwing, content.SpellOnSwingToo) {
				b.swing(b.GUID, b.foe)
				if b.logged(s.ID) == nil {
					b.fail("it does not come with the swing")
				}
			}
			if !changed() {
				if b.wait(seconds); !changed() {
					b.fail("nothing has changed")
				}
			}
			if _, travels := s.Effect(content.EffectTeleport); travels || s.Place != nil {
				b.wait(seconds)
			}
			b.comeBack()
		})
	}
	t.Logf("cast %d of %d spells", cast, len(spells))
}

func (b *bout) comeBack() {
	var away bool
	b.Stage(func(_ *world.Tx, p *world.Player) {
		away = p.Map != ringSpot.Map || p.Position().Distance(ringSpot.Position) > 0
	})
	if away {
		b.Stage(func(tx *world.Tx, _ *world.Player) { clearRing(tx) })
		b.GoTo(ringSpot)
	}
}

// stateAround describes what a spell may change. It leaves out what any cast changes, such as its own cooldown and
// its reagents, and what the passing of time does.
func stateAround(tx *world.Tx, p *world.Player) string {
	var lines []string
	for o := range tx.ObjectsNear(p.Position(), 60) {
		line := fmt.Sprint(o.GUID)
		if u := o.AsUnit(); u != nil {
			for _, a := range u.Auras.List() {
				line += fmt.Sprint(" ", a.Spell.ID, "x", a.Stacks)
			}
			var threat float32
			for _, foe := range u.Fight.Foes {
				threat += foe.Threat
			}
			line += fmt.Sprint(" ", threat, u.Magic.Locked, u.Path != nil)
			if c := u.AsCreature(); c != nil && c.Minion != nil && c.Minion.Pet != nil {
				line += fmt.Sprint(c.Minion.Pet.Spells)
			}
			if u != &p.Unit {
				line += fmt.Sprint(u.Uint(field.UnitHealth), u.Uint(manaField), u.Position())
			} else {
				line += fmt.Sprint(u.Uint(field.UnitHealth), u.Uint(rageField))
			}
		}
		if other := o.AsPlayer(); other != nil {
			line += fmt.Sprint(other.Revival != nil)
		}
		lines = append(lines, line)
	}
	for _, it := range p.Goods.Items {
		if it.Template.Class != content.ItemProjectile && !staged(it) {
			lines = append(lines, fmt.Sprint(it.ID, it.Count, it.Enchantments))
		}
	}
	_, waits := p.Magic.Cooldowns[probe(p.Class)]
	slices.Sort(lines)
	return fmt.Sprint(lines, p.Location(), p.Byte(world.ByteComboPoints), len(p.Spells), p.Looting, p.GUIDAt(field.PlayerFarsight), waits)
}

// stagedMaker marks the items that were given for the cast to use up.
const stagedMaker = 0xFFFFFF

func staged(it world.Item) bool { return it.Creator == stagedMaker }

// probe returns a spell that is put on cooldown, for those that end cooldowns.
func probe(class content.Class) uint32 {
	return map[content.Class]uint32{content.Mage: 122, content.Rogue: 5277}[class]
}

func fitCaster(b *bout, tx *world.Tx, p *world.Player, s *content.Spell) {
	e, u, catalog := b.Realm.Spells, &p.Unit, tx.Content()
	for _, id := range []uint32{2457, 71, 2458, 768, 9634, 1784, 24858} {
		shape, _ := catalog.Spells[id].Effect(content.EffectAura)
		if s.Forms&content.Form(shape.Misc).Bit() != 0 && p.Form() == 0 && !s.Is(content.SpellAlsoUnshifted) {
			e.Give(tx, u, u, id)
		}
	}
	if s.Is(content.SpellFromStealth) && !u.Auras.Has(content.AuraStealth) {
		e.Give(tx, u, u, 5215)
	}
	if s.CasterState == content.StateJudgement {
		e.Give(tx, u, u, 21082)
	} else if s.CasterState != 0 {
		spell.SetState(u, s.CasterState, true)
	}
	if id := probe(p.Class); id != 0 && id != s.Root() {
		p.Magic.Cooldowns = map[uint32]world.Cooldown{id: {Ends: tx.Now().Add(time.Hour)}}
	}
	d := item.Edit(tx, p)
	check := func(err error) {
		if err != nil {
			b.fail("giving what it needs: %v", err)
		}
	}
	give := func(entry, count uint32) {
		it := item.New(tx, catalog.ItemTemplates[entry], count)
		it.Creator = stagedMaker
		check(d.Add(it))
	}
	for _, r := range s.Reagents {
		if r.Item > 0 {
			give(uint32(r.Item), r.Count)
		}
	}
	for _, tool := range s.Tools {
		if tool != 0 {
			give(tool, 1)
		}
	}
	if !spell.Equipped(p, s) && s.ItemClass == int32(content.ItemArmor) {
		const shield = 2362
		_, err := d.Take(world.Own(world.SlotMainHand), 1)
		check(err)
		check(d.CreateAt(catalog.ItemTemplates[shield], 1, world.Own(world.SlotOffHand)))
	}
	d.Apply(tx)
	b.lend(tx, u, content.AuraHealthRegenPercent, 0, -100)
	b.lend(tx, u, content.AuraHealth, 0, 5000)
	p.SetHealth(2000)
	p.SetUint(rageField, 0)
}

func has(s *content.Spell, kinds ...content.EffectKind) bool {
	return slices.ContainsFunc(s.Effects[:], func(e content.Effect) bool { return slices.Contains(kinds, e.Kind) })
}

func aimsAt(s *content.Spell, aims ...content.Aim) bool {
	return slices.ContainsFunc(s.Effects[:], func(e content.Effect) bool { return e.Kind != 0 && e.Aims(aims...) })
}

func fitTarget(b *bout, tx *world.Tx, p *world.Player, foe *world.Unit, s *content.Spell) spell.Order {
	e, u, c := b.Realm.Spells, &p.Unit, foe.AsCreature()
	order, target := spell.Order{Spell: s, Caster: u}, u
	if s.Harmful() && !aimsAt(s, content.AimFriend, content.AimRaidMember) || s.CreatureTypes != 0 || s.Is(content.SpellNotCaster) && aimsAt(s, content.AimUnit) {
		target = foe
	}
	if s.Is(content.SpellNotCaster) && aimsAt(s, content.AimRaidMember) {
		target = foe
		foe.SetGUID(field.UnitCreatedBy, p.GUID)
	}
	if aimsAt(s, content.AimPet) {
		const summonImp = 688
		if e.Trigger(tx, u, u, summonImp); u.Pet() != nil {
			u.Pet().SetHealth(10)
			pet := u.Pet().AsCreature().Minion.Pet
			pet.TrainingPoints, pet.Spells = 1000, nil
		}
	}
	if s.CreatureTypes != 0 {
		c.Template.Type = uint8(bits.TrailingZeros32(s.CreatureTypes) + 1)
	}
	if s.MaxTargetLevel != 0 || s.HasAura(content.AuraCharm, content.AuraPossess) {
		foe.SetUint(field.UnitLevel, 10)
	}
	if s.TargetState == content.StateWounded {
		foe.SetHealth(dummyHealth / 10)
	}
	if s.FromBehind() {
		at := foe.Position()
		at.O += math.Pi
		tx.Move(&foe.Object, at)
	}
	if s.Is(content.SpellFinisher, content.SpellTimedFinisher) {
		spell.SetCombo(p, foe.GUID, 3)
	}
	switch root := s.Root(); {
	case has(s, content.EffectDispel):
		// Something of each kind: a curse, a disease, a poison, harmful magic and helpful magic.
		for _, id := range []uint32{702, 2944, 2818, 589} {
			e.Give(tx, foe, u, id)
		}
		e.Give(tx, foe, foe, 1243)
	case has(s, content.EffectInterrupt):
		e.Cast(tx, spell.Order{Spell: tx.Content().Spells[133], Caster: foe, Target: p.GUID})
	case has(s, content.EffectThreat, content.EffectTaunt) && !s.Is(content.SpellAtPeace):
		combat.Engage(tx, u, foe, 5000)
	case has(s, content.EffectEnchantForATime):
		order.TargetItem = p.Goods.At(world.Own(world.SlotMainHand)).GUID()
	case has(s, content.EffectOpenLock):
		const lockbox, freezingTrap = 178244, 2561
		entry := uint32(lockbox)
		if aimsAt(s, content.AimObject) {
			entry = freezingTrap
		}
		skill.Set(tx, p, world.Skill{ID: content.SkillLockpicking, Value: 300, Max: 300})
		order.Target = spawn.SummonObject(tx, tx.Content().ObjectTemplates[entry], foe.Position(), time.Minute, nil).GUID
		return order
	case root == 17962: // Conflagrate
		e.Give(tx, u, foe, 348)
	case root == 18562: // Swiftmend
		e.Give(tx, u, u, 774)
	}
	if order.Target = target.GUID; packet.TargetFlags(s.Needs)&packet.TargetDestination != 0 {
		at := foe.Position()
		order.Target, order.At = 0, &at
	}
	return order
}
