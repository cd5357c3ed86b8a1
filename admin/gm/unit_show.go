package gm

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/pvp"
	"github.com/castellan-server/castellan/core/world"
)

var (
	powerNames    = map[uint32]string{0: "mana", 1: "rage", 2: "focus", 3: "energy", 4: "happiness"}
	moveFlagNames = map[uint32]string{
		uint32(packet.MoveForward): "forward", uint32(packet.MoveBackward): "backward", uint32(packet.MoveStrafeLeft): "strafing left",
		uint32(packet.MoveStrafeRight): "strafing right", uint32(packet.MoveTurnLeft): "turning left", uint32(packet.MoveTurnRight): "turning right",
		uint32(packet.MoveWalking): "walking", uint32(packet.MoveLevitating): "levitating", uint32(packet.MoveFixedZ): "fixed height",
		uint32(packet.MoveRooted): "rooted", uint32(packet.MoveJumping): "jumping", uint32(packet.MoveFallingFar): "falling",
		uint32(packet.MoveSwimming): "swimming", uint32(packet.MoveOnSpline): "on a path", uint32(packet.MoveFlying): "flying",
		uint32(packet.MoveOnTransport): "on a transport", uint32(packet.MoveWaterWalking): "water walking",
		uint32(packet.MoveSafeFall): "safe fall", uint32(packet.MoveHovering): "hovering",
	}
	unitFlagNames = map[uint32]string{
		world.UnitClimbsWalls: "climbs walls", 0x2: "spawning", world.UnitCarried: "carried", world.UnitPlayerControlled: "player controlled",
		0x10: "can be renamed", 0x20: "can be abandoned", 0x80: "not attackable", world.UnitImmuneToPlayers: "immune to players",
		world.UnitImmuneToNPCs: "immune to creatures", world.UnitLooting: "looting", 0x800: "pet in combat", world.UnitPvP: "PvP",
		world.UnitSilenced: "silenced", world.UnitSwims: "swims", world.UnitPacified: "pacified", world.UnitStunned: "stunned",
		world.UnitInCombat: "in combat", world.UnitInFlight: "in flight", world.UnitDisarmed: "disarmed", world.UnitConfused: "confused",
		world.UnitFleeing: "fleeing", 0x1000000: "possessed", world.UnitNotSelectable: "not selectable", 0x4000000: "skinnable",
		0x8000000: "auras visible", 0x80000000: "immune",
	}
	serviceNames = map[uint32]string{
		world.ServiceGossip: "gossip", world.ServiceQuests: "quests", world.ServiceVendor: "vendor", world.ServiceFlights: "flights",
		world.ServiceTrainer: "trainer", world.ServiceSpiritHealer: "spirit healer", world.ServiceSpiritGuide: "spirit guide", world.ServiceInn: "inn",
		world.ServiceBank: "bank", world.ServiceCharters: "charters", world.ServiceTabards: "tabards", world.ServiceBattles: "battlegrounds",
		world.ServiceAuctions: "auctions", world.ServiceStable: "stable", world.ServiceRepair: "repair",
	}
	formNames = map[uint32]string{
		0: "none", 1: "cat", 2: "tree", 3: "travel", 4: "aquatic", 5: "bear", 7: "ghoul", 8: "dire bear", 14: "creature's bear", 15: "creature's cat",
		16: "ghost wolf", 17: "battle stance", 18: "defensive stance", 19: "berserker stance", 28: "shadow", 30: "stealth", 31: "moonkin", 32: "spirit of redemption",
	}
	postureNames = map[uint32]string{
		0: "standing", 1: "sitting", 2: "on a chair", 3: "sleeping", 4: "on a low chair", 5: "on a medium chair", 6: "on a high chair", 7: "dead", 8: "kneeling",
	}
)

// flagNames names each bit that is set, or gives its value if it has no name.
func flagNames(flags uint32, names map[uint32]string) []string {
	set := []string{}
	for bit := uint32(1); bit != 0; bit <<= 1 {
		if flags&bit != 0 {
			set = append(set, cmp.Or(names[bit], fmt.Sprintf("%#x", bit)))
		}
	}
	return set
}

// UnitFact is the result of the `unit show` commands.
type UnitFact struct {
	Unit    Named    `json:"unit"`
	What    string   `json:"what"`
	Value   uint32   `json:"value"`
	Meaning []string `json:"meaning"`
}

// Text implements command.Result.
func (f UnitFact) Text() string {
	return strings.TrimSuffix(fmt.Sprintf("%s has %s %d: %s", f.Unit, f.What, f.Value, strings.Join(f.Meaning, ", ")), ": ")
}

func (g *GM) unitShowCommands(r *command.Registry) {
	type reading func(*world.Tx, *world.Unit) (uint32, []string)
	oneOf := func(at world.ByteField, name func(uint32) string) reading {
		return func(_ *world.Tx, u *world.Unit) (uint32, []string) {
			return uint32(u.Byte(at)), []string{cmp.Or(name(uint32(u.Byte(at))), "unknown")}
		}
	}
	from := func(names map[uint32]string) func(uint32) string { return func(n uint32) string { return names[n] } }
	bitsOf := func(at world.ByteField, names map[uint32]string) reading {
		return func(_ *world.Tx, u *world.Unit) (uint32, []string) {
			return uint32(u.Byte(at)), flagNames(uint32(u.Byte(at)), names)
		}
	}
	flagsOf := func(at field.Index, names map[uint32]string) reading {
		return func(_ *world.Tx, u *world.Unit) (uint32, []string) { return u.Uint(at), flagNames(u.Uint(at), names) }
	}
	for _, fact := range []struct {
		word, what string
		read       reading
	}{
		{"race", "race", oneOf(world.ByteRace, func(n uint32) string { return content.Race(n).String() })},
		{"class", "class", oneOf(world.ByteClass, func(n uint32) string { return content.Class(n).String() })},
		{"gender", "gender", oneOf(world.ByteGender, from(map[uint32]string{0: "male", 1: "female", 2: "none"}))},
		{"powertype", "power type", oneOf(world.BytePowerType, from(powerNames))},
		{"form", "form", oneOf(world.ByteForm, from(formNames))},
		{"standstate", "stand state", oneOf(world.ByteStandState, from(postureNames))},
		{"sheathstate", "sheath state", oneOf(world.ByteSheath, from(map[uint32]string{0: "unarmed", 1: "melee", 2: "ranged"}))},
		{"visflags", "visibility flags", bitsOf(world.ByteLooks, map[uint32]string{1: "ghost", 2: "creeping", 4: "untrackable"})},
		{"miscflags", "miscellaneous flags", bitsOf(world.ByteUnitTraits, map[uint32]string{1: "PvP", 4: "free for all", 0x10: "auras"})},
		{"unitflags", "unit flags", flagsOf(field.UnitFlags, unitFlagNames)},
		{"npcflags", "NPC flags", flagsOf(field.UnitNPCFlags, serviceNames)},
		{"emotestate", "emote state", func(_ *world.Tx, u *world.Unit) (uint32, []string) {
			return u.Uint(field.UnitNPCEmoteState), []string{}
		}},
		{"moveflags", "movement flags", func(_ *world.Tx, u *world.Unit) (uint32, []string) {
			return uint32(u.Motion.Flags), flagNames(uint32(u.Motion.Flags), moveFlagNames)
		}},
		{"createspell", "creating spell", func(tx *world.Tx, u *world.Unit) (uint32, []string) {
			id := u.Uint(field.UnitCreatedBySpell)
			return id, []string{valueOr(tx.Content().Spells[id], content.Spell{Name: "none"}).Name}
		}},
		{"unitstate", "state", stateOfUnit},
		{"combattimer", "combat timer", combatTimer},
	} {
		command.Add(r, unitSpec("unit show "+fact.word, account.Moderator, command.Reads, "Shows a unit's "+fact.what+".", ""), reporting(g, func(tx *world.Tx, u *world.Unit) UnitFact {
			value, meaning := fact.read(tx, u)
			return UnitFact{named(u), fact.what, value, meaning}
		}))
	}
}

// stateOfUnit sums up what a unit is doing or suffering, with a bit for each.
func stateOfUnit(_ *world.Tx, u *world.Unit) (bits uint32, meaning []string) {
	meaning = []string{}
	for i, state := range []struct {
		name  string
		holds bool
	}{
		{"dead", !u.Alive()}, {"attacking", u.Fight.Victim != 0}, {"casting", u.Magic.Casting != nil}, {"feigning death", u.Magic.Feigning},
		{"stunned", u.Has(field.UnitFlags, world.UnitStunned)}, {"rooted", u.Magic.Rooted}, {"in a panic", u.Magic.Panic != nil},
		{"moved by the server", u.Path != nil}, {"evading", u.AsCreature() != nil && u.AsCreature().Mind.Evading},
	} {
		if state.holds {
			bits, meaning = bits|1<<i, append(meaning, state.name)
		}
	}
	return bits, meaning
}

func combatTimer(tx *world.Tx, u *world.Unit) (milliseconds uint32, meaning []string) {
	if !u.InCombat() {
		return 0, []string{"not in combat"}
	}
	if left := pvp.CombatLeft(tx, u); left > 0 {
		return uint32(left.Milliseconds()), []string{"milliseconds until its fight with players cools"}
	}
	return 0, []string{"in combat until its foes die or give up"}
}
