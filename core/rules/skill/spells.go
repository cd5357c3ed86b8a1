// Package skill owns what a player knows: its spell book, skills, proficiencies and action bars.
// Its functions run in the player's map.
package skill

import (
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Prepare works out all that follows from a loaded player's race, class, stored spells and skills.
func Prepare(tx *world.Tx, p *world.Player) {
	stored := slices.Sorted(maps.Keys(p.Spells))
	for _, id := range stored {
		if p.Knows(id) {
			takeEffect(tx, p, tx.Content().Spells[id])
		}
	}
	for _, id := range tx.Content().Starts[p.Breed()].Spells {
		add(tx, p, id, true)
	}
	FollowLevel(tx, p)
}

// Learn teaches a player a spell, with its lower ranks and all that comes with it. It reports
// whether the spell was new.
func Learn(tx *world.Tx, p *world.Player, id uint32) bool {
	learned := add(tx, p, id, false)
	settle(tx, p)
	return learned
}

// Changed is emitted when a player in the game has learned or forgotten spells, or changed its level.
type Changed struct {
	Tx     *world.Tx
	Player *world.Player
}

func settle(tx *world.Tx, p *world.Player) {
	countPoints(tx, p)
	event.Emit(tx.Bus(), Changed{tx, p})
	stats.Recompute(tx, p)
}

// Forget takes spells from a player, with their higher ranks and all that came with them. The rank below each takes its place.
func Forget(tx *world.Tx, p *world.Player, ids ...uint32) {
	for _, id := range ids {
		forget(tx, p, id)
	}
	p.Aptitudes = world.Aptitudes{Weapons: p.Aptitudes.Weapons, Armor: p.Aptitudes.Armor}
	for id := range p.Spells {
		if spell := tx.Content().Spells[id]; p.Knows(id) {
			grant(p, spell)
		}
	}
	settle(tx, p)
}

func forget(tx *world.Tx, p *world.Player, id uint32) {
	spell := tx.Content().Spells[id]
	if _, has := p.Spells[id]; !has {
		return
	}
	for _, other := range slices.Sorted(maps.Keys(p.Spells)) {
		if chain := tx.Content().Spells[other].Chain; chain.Previous == id {
			forget(tx, p, other)
		}
	}
	drop(p, id)
	for _, brought := range spell.Brings {
		forget(tx, p, brought)
	}
	if lower, has := p.Spells[spell.Chain.Previous]; has {
		if !lower.Shown && p.InWorld() {
			p.Send(&packet.LearnedSpell{Spell: spell.Chain.Previous})
		}
		p.Spells[spell.Chain.Previous] = world.KnownSpell{Shown: true, Disabled: lower.Disabled}
	}
	if effect, ok := spell.Effect(content.EffectSkill); ok {
		s := p.Skill(uint16(effect.Misc))
		s.Step = uint16(max(effect.Value(), 1) - 1)
		s.Value, s.Max = min(s.Value, s.Step*pointsPerStep), s.Step*pointsPerStep
		if p.PutSkill(s); s.Value == 0 && tx.Content().Skills[s.ID] != nil {
			for _, a := range tx.Content().Skills[s.ID].Abilities {
				forget(tx, p, a.Spell)
			}
		}
	}
}

func add(tx *world.Tx, p *world.Player, id uint32, derived bool) bool {
	spell := tx.Content().Spells[id]
	if known, has := p.Spells[id]; spell == nil || has && (derived || !known.Disabled) {
		return false
	}
	if spell.Talent != nil {
		for _, rank := range spell.Talent.Ranks {
			drop(p, rank)
		}
	}
	p.Spells[id] = world.KnownSpell{Shown: true, Derived: derived}
	if replaced := takeEffect(tx, p, spell); !replaced && p.Spells[id].Shown && p.InWorld() {
		p.Send(&packet.LearnedSpell{Spell: id})
	}
	if !derived {
		unshelve(tx, p, id)
	}
	return true
}

func drop(p *world.Player, id uint32) {
	if _, has := p.Spells[id]; has {
		if delete(p.Spells, id); p.InWorld() {
			p.Send(&packet.RemovedSpell{Spell: id})
		}
	}
}

// takeEffect does what knowing a spell does. It reports whether the spell took a lower rank's place in the book.
func takeEffect(tx *world.Tx, p *world.Player, spell *content.Spell) (replaced bool) {
	if p.Knows(spell.Chain.Successor) {
		hide(p, spell.ID)
	}
	if previous := tx.Content().Spells[spell.Chain.Previous]; previous != nil && spell.Talent == nil {
		if replaced = previous.Chain.Successor == spell.ID && hide(p, previous.ID); replaced && p.InWorld() {
			p.Send(&packet.SupercededSpell{Old: previous.ID, New: spell.ID})
		}
		add(tx, p, previous.ID, true)
	}
	grant(p, spell)
	bringSkills(tx, p, spell)
	for _, id := range spell.Brings {
		add(tx, p, id, true)
	}
	return replaced
}

// hide takes a spell out of the book's pages, and reports whether it was on them.
func hide(p *world.Player, id uint32) bool {
	known := p.Spells[id]
	if !known.Shown {
		return false
	}
	known.Shown = false
	p.Spells[id] = known
	return true
}

func grant(p *world.Player, spell *content.Spell) {
	for _, effect := range spell.Effects {
		if give := grants[effect.Kind]; give != nil {
			give(p, spell, effect)
		}
	}
}

// grants holds the effects that work by the spell being known.
var grants = map[content.EffectKind]func(*world.Player, *content.Spell, content.Effect){
	content.EffectParry:     func(p *world.Player, _ *content.Spell, _ content.Effect) { p.Aptitudes.Parry = true },
	content.EffectBlock:     func(p *world.Player, _ *content.Spell, _ content.Effect) { p.Aptitudes.Block = true },
	content.EffectDualWield: func(p *world.Player, _ *content.Spell, _ content.Effect) { p.Aptitudes.DualWield = true },
	content.EffectLanguage: func(p *world.Player, _ *content.Spell, e content.Effect) {
		p.Aptitudes.Languages |= 1 << uint32(e.Misc)
	},
	content.EffectProficiency: grantProficiency,
}

func grantProficiency(p *world.Player, spell *content.Spell, _ content.Effect) {
	mask := &p.Aptitudes.Armor
	if spell.ItemClass == int32(content.ItemWeapon) {
		mask = &p.Aptitudes.Weapons
	}
	if spell.ItemClass >= 0 && spell.ItemSubclasses&^*mask != 0 {
		*mask |= spell.ItemSubclasses
		p.Send(&packet.SetProficiency{ItemClass: uint8(spell.ItemClass), Subclasses: *mask})
	}
}

// TalentPoints returns how many a player has earned in all.
func TalentPoints(tx *world.Tx, p *world.Player) int {
	const firstTalentLevel = 10
	return int(float32(max(int(p.Level())-firstTalentLevel+1, 0)) * tx.Settings().RateTalent)
}

// countPoints works out how many talent points and professions the player has yet to spend.
func countPoints(tx *world.Tx, p *world.Player) {
	talents := int32(TalentPoints(tx, p))
	for id := range p.Spells {
		if talent := tx.Content().Spells[id].Talent; talent != nil && p.Knows(id) && p.Class.In(talent.Classes) {
			talents -= int32(slices.Index(talent.Ranks[:], id) + 1)
		}
	}
	professions := int32(tx.Settings().MaxProfessions)
	for _, line := range skillsOf(tx, p) {
		if line.Category == content.Professions {
			professions--
		}
	}
	p.SetInt(field.PlayerTalentPoints, max(talents, 0))
	p.SetInt(field.PlayerProfessionPoints, max(professions, 0))
}

// Book returns the packet that fills the client's spell book.
func Book(tx *world.Tx, p *world.Player) *packet.InitialSpells {
	const held = 0x80000000 // with a millisecond left, this greys a spell until the server says
	book := new(packet.InitialSpells)
	for _, id := range slices.Sorted(maps.Keys(p.Spells)) {
		if p.Knows(id) && p.Spells[id].Shown {
			book.Spells = append(book.Spells, packet.KnownSpell{Spell: id})
		}
	}
	left := func(ends time.Time) uint32 { return uint32(max(ends.Sub(tx.Now()), 0).Milliseconds()) }
	for _, id := range slices.Sorted(maps.Keys(p.Magic.Cooldowns)) {
		cd := p.Magic.Cooldowns[id]
		line := packet.SpellCooldown{Spell: id, Item: cd.Item, Category: cd.Category, Left: left(cd.Ends), CategoryLeft: left(cd.CategoryEnds)}
		if cd.Held {
			line.Left, line.CategoryLeft = 1, held
		}
		if line.Left > 0 || line.CategoryLeft > 0 {
			book.Cooldowns = append(book.Cooldowns, line)
		}
	}
	return book
}

// SetAction records what the player put on an action button.
func SetAction(_ *world.Tx, p *world.Player, req *packet.SetActionButton) {
	if int(req.Slot) < len(p.Actions) {
		p.Actions[req.Slot] = req.Button
	}
}

// SetActionBars records which extra action bars the player shows.
func SetActionBars(_ *world.Tx, p *world.Player, req *packet.SetActionBarToggles) {
	p.SetByte(world.ByteActionBars, req.Bars)
}
