// Package race changes a character's race. It works on one that is not playing: what follows from
// the race, such as its model and its racial spells, is worked out when it is next loaded.
package race

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/world"
)

// heritage is what goes with a race, beyond what the game data says.
type heritage struct {
	capital     uint32       // a faction
	priestSpell uint32       // that only its priests are taught
	opposite    content.Race // whose mounts stand for its own on the other side
}

var heritages = map[content.Race]heritage{
	content.Human: {72, 19243, content.Orc}, content.Dwarf: {47, 6346, content.Troll}, content.NightElf: {69, 2651, content.Undead}, content.Gnome: {47, 0, content.Tauren},
	content.Orc: {76, 0, content.Human}, content.Troll: {76, 0, content.Dwarf}, content.Undead: {68, 19280, content.NightElf}, content.Tauren: {81, 0, content.Gnome},
}

// capitals says where a character that changes sides is put, in which zone.
var capitals = map[content.Team]struct {
	at   content.Location
	zone uint32
}{
	content.Alliance: {content.Location{Map: 0, Position: content.Position{X: -8867.68, Y: 673.373, Z: 97.9034}}, 1519},
	content.Horde:    {content.Location{Map: 1, Position: content.Position{X: 1633.33, Y: -4439.11, Z: 15.7588}}, 1637},
}

// change is one under way.
type change struct {
	tx       *world.Tx
	p        *world.Player
	from, to content.Race
	defects  bool
}

// Change gives a character another race, which its class must be open to.
func Change(tx *world.Tx, p *world.Player, to content.Race) {
	c := change{tx, p, p.Race, to, p.Race.Team() != to.Team()}
	p.Race = to
	c.spells()
	c.reputations()
	c.items()
	c.looks()
	if c.defects {
		c.quests()
		c.home()
	}
}

// spells takes away what only the old race starts with, and exchanges what has a counterpart.
func (c change) spells() {
	catalog, p := c.tx.Content(), c.p
	instead := make(map[uint32]uint32)
	for _, id := range catalog.Starts[content.Breed{Race: c.from, Class: p.Class}].Spells {
		if !slices.Contains(catalog.Starts[p.Breed()].Spells, id) {
			instead[id] = 0
		}
	}
	for id, known := range p.Spells {
		if like := catalog.SpellPairs.For(c.to.Team(), id); c.defects && like != 0 && !known.Derived {
			instead[id] = like
		} else if id == heritages[c.from].priestSpell {
			instead[id] = heritages[c.to].priestSpell
		}
	}
	for _, id := range slices.Sorted(maps.Keys(instead)) {
		if skill.Forget(c.tx, p, id); catalog.Spells[instead[id]] != nil {
			skill.Learn(c.tx, p, instead[id])
		}
		if s := catalog.Spells[id]; s != nil && s.Effects[0].Kind == content.EffectLanguage { // any race may have the skill
			for _, a := range s.Abilities {
				p.PutSkill(world.Skill{ID: a.Skill})
			}
		}
		for slot, button := range p.Actions {
			if button == packet.NewActionButton(id, packet.ActionSpell) {
				p.Actions[slot] = packet.NewActionButton(instead[id], packet.ActionSpell)
			}
		}
	}
	for slot := range world.SkillSlots {
		if line := catalog.Skills[p.SkillAt(slot).ID]; line != nil {
			_, had := line.Access(c.from, p.Class)
			if _, has := line.Access(c.to, p.Class); had && !has {
				p.PutSkill(world.Skill{ID: line.ID})
			}
		}
	}
}

// reputations moves what the character has earned to the faction that now stands in the same place.
func (c change) reputations() {
	catalog, p := c.tx.Content(), c.p
	earned, moved := p.Reputation, make(map[int32]bool)
	exchange := func(a, b uint32) {
		x, y := catalog.FactionsByID[a], catalog.FactionsByID[b]
		if x.HasReputation() && y.HasReputation() && !moved[x.Slot] && !moved[y.Slot] {
			p.Reputation[x.Slot].Standing, p.Reputation[y.Slot].Standing = earned[y.Slot].Standing, earned[x.Slot].Standing
			moved[x.Slot], moved[y.Slot] = true, true
		}
	}
	if exchange(heritages[c.from].capital, heritages[c.to].capital); !c.defects {
		return
	}
	for _, pair := range catalog.FactionPairs {
		exchange(pair.Alliance, pair.Horde)
	}
	for i := range p.Reputation {
		slot := &p.Reputation[i]
		if slot.Faction == nil {
			continue
		}
		if was, is := slot.Faction.Opinion(c.from, p.Class), slot.Faction.Opinion(c.to, p.Class); was.Flags != is.Flags || was.Standing != is.Standing {
			slot.Flags = packet.FactionFlags(is.Flags)
			if is.Standing < was.Standing || !moved[int32(i)] { // nothing that it has earned counts with its new enemies
				slot.Standing = 0
			}
		}
	}
}

func (c change) items() {
	catalog := c.tx.Content()
	c.p.Goods.Items = slices.Clone(c.p.Goods.Items)
	for i, it := range c.p.Goods.Items {
		like := c.mountFor(it.Template.ID)
		if like == 0 && c.defects {
			like = catalog.ItemPairs.For(c.to.Team(), it.Template.ID)
		}
		if template := catalog.ItemTemplates[like]; template != nil && template.Slots >= it.Template.Slots {
			c.p.Goods.Items[i].Template, c.p.Goods.Items[i].Durability = template, min(it.Durability, template.MaxDurability)
		}
	}
}

// mountFor returns the item that takes the place of a racial mount, or zero.
func (c change) mountFor(item uint32) (like uint32) {
	mounts := c.tx.Content().RacialMounts
	at := slices.IndexFunc(mounts, func(m content.RacialMount) bool { return m.Item == item })
	if at < 0 || mounts[at].Race != c.from && !c.defects {
		return 0
	}
	race := c.to
	if mounts[at].Race != c.from {
		race = heritages[mounts[at].Race].opposite
	}
	for _, m := range mounts {
		if m.Race == race && (like == 0 || m.Number <= mounts[at].Number) {
			like = m.Item
		}
	}
	return like
}

// looks falls back on the first of each feature if the new race lacks one that the character has.
func (c change) looks() {
	p := c.p
	if !c.tx.Content().CanLookLike(c.to, p.Gender, content.Appearance{
		Skin: p.Byte(world.ByteSkin), Face: p.Byte(world.ByteFace), HairStyle: p.Byte(world.ByteHairStyle),
		HairColor: p.Byte(world.ByteHairColor), FacialHair: p.Byte(world.ByteFacialHair),
	}) {
		p.SetUint(field.PlayerBytes, 0)
		p.SetByte(world.ByteFacialHair, 0)
	}
}

// quests credits the counterpart of each that is done, and drops from the log those that the new race can't do.
func (c change) quests() {
	catalog, p := c.tx.Content(), c.p
	for _, r := range slices.Clone(p.Quests.Records) {
		like := catalog.QuestsByID[catalog.QuestPairs.For(c.to.Team(), r.Quest)]
		if q := catalog.QuestsByID[r.Quest]; q != nil && p.Quests.Holds(q.ID) && !c.to.In(q.Races) {
			// With full bags either can fail, and the player then abandons or takes the quest itself.
			if quest.Drop(c.tx, p, q.ID) == nil && like != nil {
				_ = quest.Add(c.tx, p, like, nil)
			}
		} else if like != nil && r.Rewarded && !p.Quests.Holds(like.ID) {
			p.Quests.Put(world.QuestRecord{Quest: like.ID, Status: world.QuestComplete, Rewarded: true})
		}
	}
}

// home moves the character to its new side's capital or, in a world without that, to where its race starts.
func (c change) home() {
	p, capital := c.p, capitals[c.to.Team()]
	if start := c.tx.Content().Starts[p.Breed()]; c.tx.Content().Areas[capital.zone] == nil {
		capital.at, capital.zone = start.Location, start.Zone
	}
	p.Home, p.HomeArea, p.Zone, p.Itinerary = capital.at, capital.zone, capital.zone, nil
	p.TaxiNodes = [8]uint32{c.to.Info().TaxiNodes}
	if err := move.Teleport(c.tx, p, capital.at); err != nil {
		c.tx.Log().WithError(err).Warnf("%s stays where it is after changing sides", p.Name)
	}
}
