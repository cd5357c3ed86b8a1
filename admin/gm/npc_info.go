package gm

import (
	"cmp"
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) npcInfoCommands(r *command.Registry) {
	command.Add(r, npcSpec("npc info", account.Moderator, command.Reads, "Describes a creature as it is now.", ""), describing(g, describeCreature))
	command.Add(r, npcSpec("npc aiinfo", account.Moderator, command.Reads, "Shows what a creature is about, and how it fights.", ""), describing(g, describeMind))
	command.Add(r, npcSpec("npc spawn info", account.Moderator, command.Reads, "Shows what the world database says of a creature.", ""), g.npcSpawnInfo)
}

func describing[R any](g *GM, describe func(*world.Tx, *world.Creature) R) func(context.Context, command.Call, command.None) (R, error) {
	return func(ctx context.Context, call command.Call, _ command.None) (result R, err error) {
		err = g.withSpawned(ctx, call, spawnID(call.Target), func(tx *world.Tx, o *world.Object) error {
			result = describe(tx, o.AsCreature())
			return nil
		})
		return result, err
	}
}

// CreatureInfo is the result of `npc info`.
type CreatureInfo struct {
	Spawned
	Level     uint8  `json:"level"`
	Health    uint32 `json:"health"`
	MaxHealth uint32 `json:"max_health"`
	Mana      uint32 `json:"mana"`
	MaxMana   uint32 `json:"max_mana"`
	Armor     int32  `json:"armor"`
	Faction   uint32 `json:"faction"`
	NPCFlags  uint32 `json:"npc_flags"`
	UnitFlags uint32 `json:"unit_flags"`
	Display   uint32 `json:"display"`
	Loot      uint32 `json:"loot"`
	Summoned  bool   `json:"summoned"`
	RespawnIn int64  `json:"respawn_in_seconds"`
}

// Text implements command.Result.
func (c CreatureInfo) Text() string {
	var text lines
	text.add("%s at %s", c.Spawned, coordinates(c.At))
	text.add("Level: %d Health: %d/%d Mana: %d/%d Armor: %d", c.Level, c.Health, c.MaxHealth, c.Mana, c.MaxMana, c.Armor)
	text.add("Faction: %d NPC flags: %d Unit flags: %d Display: %d Loot: %d", c.Faction, c.NPCFlags, c.UnitFlags, c.Display, c.Loot)
	if c.Summoned {
		text.add("It is summoned, and will not respawn.")
	} else if c.RespawnIn > 0 {
		text.add("It respawns in %d seconds.", c.RespawnIn)
	}
	return text.String()
}

func describeCreature(tx *world.Tx, c *world.Creature) CreatureInfo {
	return CreatureInfo{
		Spawned: spawnedAs(tx, &c.Object), Level: c.Level(), Health: c.Uint(field.UnitHealth), MaxHealth: c.Uint(field.UnitMaxHealth),
		Mana: c.Uint(field.UnitPower), MaxMana: c.Uint(field.UnitMaxPower), Armor: c.Int(field.UnitResistances),
		Faction: c.Uint(field.UnitFactionTemplate), NPCFlags: c.Uint(field.UnitNPCFlags), UnitFlags: c.Uint(field.UnitFlags),
		Display: c.Uint(field.UnitDisplayID), Loot: c.Template.Loot, Summoned: c.Spawn.Summoned, RespawnIn: secondsToRespawn(tx, c.Spawn.ID()),
	}
}

// MindInfo is the result of `npc aiinfo`.
type MindInfo struct {
	Spawned
	AI         string `json:"ai"`
	ReactState string `json:"react_state"`
	Chases     bool   `json:"combat_movement"`
	Strikes    bool   `json:"melee_attacks"`
	Movement   string `json:"movement"`
	Doing      string `json:"doing"`
	Foes       int    `json:"foes"`
}

// Text implements command.Result.
func (m MindInfo) Text() string {
	var text lines
	text.add("%s is %s.", m.Spawned, m.Doing)
	text.add("AI: %s React state: %s Movement: %s", cmp.Or(m.AI, "default"), m.ReactState, m.Movement)
	text.add("Combat movement: %s Melee attacks: %s Foes: %d", command.Switch(m.Chases), command.Switch(m.Strikes), m.Foes)
	return text.String()
}

func describeMind(tx *world.Tx, c *world.Creature) MindInfo {
	static := c.Template.StaticFlags
	m := MindInfo{
		Spawned: spawnedAs(tx, &c.Object), AI: c.Template.AI, ReactState: temperNames[ai.TemperOf(tx, c)], Doing: "at peace",
		Chases: !c.Orders.NoChase && static&content.CreatureSessile == 0, Strikes: !c.Orders.NoMelee && static&content.CreatureNoMelee == 0,
		Movement: roaming(c.Spawn.Roaming).String(), Foes: len(c.Fight.Foes),
	}
	switch leader := tx.Object(c.Orders.Follows).AsUnit(); {
	case !c.Alive():
		m.Doing = "dead"
	case c.Mind.Evading:
		m.Doing = "going home"
	case c.InCombat():
		m.Doing = "fighting"
	case leader != nil:
		m.Doing = "following " + leader.DisplayName()
	}
	return m
}

// SpawnInfo is the result of `npc spawn info`.
type SpawnInfo struct {
	Spawned
	Entries    []uint32 `json:"entries"`
	RespawnMin uint32   `json:"respawn_min_seconds"`
	RespawnMax uint32   `json:"respawn_max_seconds"`
	Movement   string   `json:"movement"`
	Wander     float32  `json:"wander_distance"`
	Waypoints  int      `json:"waypoints"`
	Flags      uint32   `json:"spawn_flags"`
	Events     []int16  `json:"events,omitempty"`
	Auras      []uint32 `json:"auras,omitempty"`
}

// Text implements command.Result.
func (s SpawnInfo) Text() string {
	var text lines
	text.add("%s spawns at %s, facing %.2f.", s.Spawned, coordinates(s.At), s.At.O)
	text.add("Entries: %v Respawn time: %d to %d seconds Spawn flags: %d", s.Entries, s.RespawnMin, s.RespawnMax, s.Flags)
	text.add("Movement: %s Wander distance: %g Waypoints: %d Events: %v Auras: %v", s.Movement, s.Wander, s.Waypoints, s.Events, s.Auras)
	return text.String()
}

func (g *GM) npcSpawnInfo(_ context.Context, call command.Call, _ command.None) (SpawnInfo, error) {
	catalog := g.World.Content()
	s := catalog.CreatureSpawns[call.Target.GUID]
	if s == nil {
		return SpawnInfo{}, command.Fail(command.NotFound, "Creature %d is summoned, and has no row in the world database.", call.Target.GUID)
	}
	return SpawnInfo{
		Spawned: storedAs(catalog, s.ID()), Entries: s.Entries(), RespawnMin: s.RespawnMin, RespawnMax: s.RespawnMax, Movement: roaming(s.Roaming).String(),
		Wander: s.Range, Waypoints: len(catalog.PatrolOf(s)), Flags: s.Flags, Events: s.Events, Auras: valueOr(s.Addon, content.CreatureAddon{}).Auras,
	}, nil
}
