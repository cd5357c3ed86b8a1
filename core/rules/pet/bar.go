package pet

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

func freshBar() packet.PetButtons {
	const command, stance, empty = packet.PetCommand, packet.PetStance, packet.PetManualSpell
	return packet.PetButtons{
		command + packet.PetAttack, command + packet.PetFollow, command + packet.PetStay, empty, empty, empty, empty,
		stance + packet.PetAggressive, stance + packet.PetDefensive, stance + packet.PetPassive,
	}
}

// commanded returns the minion with a GUID if it takes a player's orders, or else nil.
func commanded(tx *world.Tx, p *world.Player, guid packet.GUID) *world.Creature {
	if c := tx.Object(guid).AsCreature(); c != nil && c.Minion != nil && c.Minion.Pet != nil && c.Master() == &p.Unit {
		return c
	}
	return nil
}

// ShowBar sends a player the bar of what it has charmed, or else of its pet, if it has either.
func ShowBar(tx *world.Tx, p *world.Player, _ *packet.PetInfoRequest) {
	c := commanded(tx, p, cmp.Or(p.GUIDAt(field.UnitCharm), p.GUIDAt(field.UnitSummon)))
	if c == nil {
		return
	}
	m, pet := c.Minion, c.Minion.Pet
	bar := &packet.PetBar{Pet: c.GUID, Stance: pet.Stance, Buttons: pet.Bar}
	if m.Stays == nil {
		bar.Command = packet.PetFollow
	}
	if m.Idle {
		bar.Flags = packet.PetBarDisabled
	}
	left := func(end time.Time) uint32 { return uint32(max(end.Sub(tx.Now()), 0).Milliseconds()) }
	if charm := c.Auras.FindFunc(func(a *world.Aura) bool { return a.Spell.HasAura(content.AuraCharm, content.AuraPossess) }); charm != nil {
		bar.Duration = left(charm.Expires)
	}
	if c.Uint(field.UnitPetNumber) != 0 {
		bar.Spells = slices.Clone(pet.Spells)
		for _, id := range tx.Content().PetFamilyOf(c.Template).Passives {
			if !knows(pet, id) && c.GUIDAt(field.UnitCreatedBy) != 0 {
				bar.Spells = append(bar.Spells, packet.PetPlainSpell+packet.PetButton(id))
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Magic.Cooldowns)) {
		cd := c.Magic.Cooldowns[id]
		if line := (packet.PetCooldown{Spell: id, Category: uint16(cd.Category), Left: left(cd.Ends), CategoryLeft: left(cd.CategoryEnds)}); line.Left+line.CategoryLeft > 0 {
			bar.Cooldowns = append(bar.Cooldowns, line)
		}
	}
	p.Send(bar)
}

func isSpell(id uint32) func(packet.PetButton) bool {
	return func(b packet.PetButton) bool { return b.Casts() && b.Action() == id }
}

func knows(pet *world.Pet, id uint32) bool { return slices.ContainsFunc(pet.Spells, isSpell(id)) }

// replaceButtons puts a button in the place of a spell's, in a pet's book and on its bar.
func replaceButtons(pet *world.Pet, id uint32, button packet.PetButton) {
	for _, list := range [][]packet.PetButton{pet.Spells, pet.Bar[:]} {
		for i := range list {
			if isSpell(id)(list[i]) {
				list[i] = button
			}
		}
	}
}

// SetAutocast says whether a pet may cast a spell unasked.
func SetAutocast(tx *world.Tx, p *world.Player, req *packet.PetAutocast) {
	c, kind := commanded(tx, p, req.Pet), packet.PetManualSpell
	if req.On {
		kind = packet.PetAutoSpell
	}
	if c != nil && knows(c.Minion.Pet, req.Spell) && !tx.Content().Spells[req.Spell].Is(content.SpellPassive, content.SpellNoAutocast) {
		replaceButtons(c.Minion.Pet, req.Spell, kind+packet.PetButton(req.Spell))
	}
}

// SetButtons changes a pet's bar, unless that would lose a command or a stance, or add a spell that it lacks.
func SetButtons(tx *world.Tx, p *world.Player, req *packet.PetSetAction) {
	c := commanded(tx, p, req.Pet)
	if c == nil {
		return
	}
	pet, bar := c.Minion.Pet, c.Minion.Pet.Bar
	for _, change := range req.Changes {
		if b := change.Button; change.Slot >= uint32(len(bar)) || b.Casts() && b.Action() != 0 && !knows(pet, b.Action()) {
			return
		}
		bar[change.Slot] = change.Button
	}
	if !slices.Equal(fixtures(bar), fixtures(pet.Bar)) {
		return
	}
	pet.Bar = bar
	for _, change := range req.Changes {
		if kind := change.Button.Kind(); kind == packet.PetAutoSpell || kind == packet.PetManualSpell {
			SetAutocast(tx, p, &packet.PetAutocast{Pet: req.Pet, Spell: change.Button.Action(), On: kind == packet.PetAutoSpell})
		}
	}
}

func fixtures(bar packet.PetButtons) []packet.PetButton {
	return slices.Sorted(slices.Values(slices.DeleteFunc(bar[:], packet.PetButton.Casts)))
}
