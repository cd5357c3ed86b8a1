package gm

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) unitInfoCommands(r *command.Registry) {
	spec := func(word, summary string) command.Spec {
		return unitSpec("unit "+word, account.Moderator, command.Reads, summary, "")
	}
	command.Add(r, spec("info", "Shows a unit's looks, its flags and whom it has to do with."), reporting(g, describeUnit))
	command.Add(r, spec("moveinfo", "Shows how a unit last moved."), reporting(g, describeMovement))
	command.Add(r, spec("speedinfo", "Shows a unit's speeds, in yards a second."), reporting(g, describeSpeeds))
	command.Add(r, spec("statinfo", "Shows a unit's health, powers, attributes and chances."), reporting(g, describeStats))
	command.Add(r, spec("factioninfo", "Shows a unit's faction, and its friends and enemies."), reporting(g, describeLoyalties))
	command.Add(r, spec("aiinfo", "Shows who steers a unit, and what it is about."), reporting(g, describeSteering))
	command.Add(r, unitSpec("unit ufinfo", account.Developer, command.Reads, "Lists a unit's update fields that are not zero.", ""), reporting(g, listUnitFields))
	command.Add(r, command.Spec{Path: "character aiinfo", Level: account.Moderator, Effect: command.Reads, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Shows who steers a character, and what it is about.", Example: "on Bob character aiinfo"}, reporting(g, describeSteering))
	for _, path := range []string{"movegens", "list movegens"} {
		command.Add(r, unitSpec(path, account.TicketMaster, command.Reads, "Lists what moves a unit, the strongest first.", ""), reporting(g, listMotives))
	}
	command.Add(r, command.Spec{Path: "guid", Level: account.Moderator, Effect: command.Reads, Takes: command.TargetUnit | command.TargetObject, NeedsTarget: true,
		Summary: "Shows the target's guid.", Example: "on Bob guid"}, g.guid)
}

// Named is a unit or a game object, with the guid that commands take.
type Named struct {
	Name string `json:"name"`
	Kind string `json:"kind"` // player, creature or game object
	GUID uint32 `json:"guid"`
}

func (n Named) String() string { return fmt.Sprintf("%s (%s %d)", n.Name, n.Kind, n.GUID) }

// Text implements command.Result.
func (n Named) Text() string { return n.String() }

func named(u *world.Unit) Named {
	if u.AsPlayer() != nil {
		return Named{u.DisplayName(), "player", u.GUID.Low()}
	}
	return Named{u.DisplayName(), "creature", u.GUID.Low()}
}

// namedAt returns the unit with a GUID, or nil if the map has none.
func namedAt(tx *world.Tx, guid packet.GUID) *Named {
	if u := tx.Object(guid).AsUnit(); u != nil {
		return new(named(u))
	}
	return nil
}

func (g *GM) guid(ctx context.Context, call command.Call, _ command.None) (Named, error) {
	if who := call.Target.Character; call.Target.Kind == command.TargetCharacter {
		return Named{who.Name, "player", who.GUID}, nil
	}
	found, err := g.locate(ctx, call, spawnID(call.Target))
	return Named{found.Name, kindOf(spawnID(call.Target)), found.GUID}, err
}

// sheet words a struct as a line for each field under its JSON name, after its first field. Nil ones are left out.
func sheet(report any) string {
	var text lines
	v := reflect.ValueOf(report)
	text.add("%v", v.Field(0))
	for i := 1; i < v.NumField(); i++ {
		if value := reflect.Indirect(v.Field(i)); value.IsValid() {
			name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
			text.add("%s: %v", strings.ReplaceAll(name, "_", " "), value)
		}
	}
	return text.String()
}

// UnitInfo is the result of `unit info`.
type UnitInfo struct {
	Unit          Named   `json:"unit"`
	Level         uint8   `json:"level"`
	Victim        *Named  `json:"victim,omitzero"`
	Selection     *Named  `json:"selection,omitzero"`
	Master        *Named  `json:"master,omitzero"`
	Pet           *Named  `json:"pet,omitzero"`
	Faction       uint32  `json:"faction_template"`
	Display       uint32  `json:"display"`
	NativeDisplay uint32  `json:"native_display"`
	Mount         uint32  `json:"mount_display"`
	Scale         float32 `json:"scale"`
	Radius        float32 `json:"bounding_radius"`
	Reach         float32 `json:"combat_reach"`
	Channelling   uint32  `json:"channelled_spell"`
	UnitFlags     uint32  `json:"unit_flags"`
	DynamicFlags  uint32  `json:"dynamic_flags"`
	NPCFlags      uint32  `json:"npc_flags"`
}

// Text implements command.Result.
func (i UnitInfo) Text() string { return sheet(i) }

func describeUnit(tx *world.Tx, u *world.Unit) UnitInfo {
	info := UnitInfo{
		Unit: named(u), Level: u.Level(), Victim: namedAt(tx, u.Fight.Victim), Selection: namedAt(tx, u.Selection()),
		Faction: u.Uint(field.UnitFactionTemplate), Display: u.Uint(field.UnitDisplayID), NativeDisplay: u.Uint(field.UnitNativeDisplayID),
		Mount: u.Uint(field.UnitMountDisplayID), Scale: u.Float(field.ObjectScale), Radius: u.Float(field.UnitBoundingRadius), Reach: u.Float(field.UnitCombatReach),
		Channelling: u.Uint(field.UnitChannelSpell), UnitFlags: u.Uint(field.UnitFlags), DynamicFlags: u.Uint(field.UnitDynamicFlags), NPCFlags: u.Uint(field.UnitNPCFlags),
	}
	if master := u.Master(); master != nil {
		info.Master = new(named(master))
	}
	if pet := u.Pet(); pet != nil {
		info.Pet = new(named(pet))
	}
	return info
}

// MovementInfo is the result of `unit moveinfo`.
type MovementInfo struct {
	Unit        Named             `json:"unit"`
	Position    content.Position  `json:"position"`
	Flags       []string          `json:"flags"`
	ClientTime  uint32            `json:"client_time_ms"`
	Pitch       float32           `json:"pitch"`
	FallTime    uint32            `json:"fall_time_ms"`
	OnTransport *content.Position `json:"on_transport,omitzero"`
	BoundFor    *content.Position `json:"bound_for,omitzero"` // while the server moves it
}

// Text implements command.Result.
func (i MovementInfo) Text() string { return sheet(i) }

func describeMovement(_ *world.Tx, u *world.Unit) MovementInfo {
	m := u.Motion
	info := MovementInfo{Unit: named(u), Position: u.Position(), Flags: flagNames(uint32(m.Flags), moveFlagNames), ClientTime: m.Time, Pitch: m.Pitch, FallTime: m.FallTime}
	if u.Aboard() {
		info.OnTransport = new(world.FromWire(m.TransportOffset))
	}
	if u.Path != nil {
		info.BoundFor = new(u.Path.End())
	}
	return info
}

// SpeedInfo is the result of `unit speedinfo`.
type SpeedInfo struct {
	Unit     Named   `json:"unit"`
	Walk     float32 `json:"walk"`
	Run      float32 `json:"run"`
	RunBack  float32 `json:"run_back"`
	Swim     float32 `json:"swim"`
	SwimBack float32 `json:"swim_back"`
	Turn     float32 `json:"turn"` // radians a second
}

// Text implements command.Result.
func (i SpeedInfo) Text() string { return sheet(i) }

func describeSpeeds(_ *world.Tx, u *world.Unit) SpeedInfo {
	s := u.Speeds
	return SpeedInfo{named(u), s[packet.SpeedWalk], s[packet.SpeedRun], s[packet.SpeedRunBack], s[packet.SpeedSwim], s[packet.SpeedSwimBack], s[packet.SpeedTurn]}
}

// StatInfo is the result of `unit statinfo`.
type StatInfo struct {
	Unit      Named              `json:"unit"`
	Health    uint32             `json:"health"`
	MaxHealth uint32             `json:"max_health"`
	PowerType string             `json:"power_type"`
	Power     uint32             `json:"power"`
	MaxPower  uint32             `json:"max_power"`
	MinDamage float32            `json:"min_damage"`
	MaxDamage float32            `json:"max_damage"`
	Swing     uint32             `json:"swing_ms"`
	Figures   map[string]float32 `json:"figures"` // by the words that `modify` takes
}

// Text implements command.Result.
func (i StatInfo) Text() string {
	var text lines
	text.add("%s", i.Unit)
	text.add("health: %d/%d %s: %d/%d", i.Health, i.MaxHealth, i.PowerType, i.Power, i.MaxPower)
	text.add("damage: %.1f to %.1f every %d ms", i.MinDamage, i.MaxDamage, i.Swing)
	for _, f := range figures() {
		text.add("%s: %.4g", f.name, i.Figures[f.word])
	}
	return text.String()
}

func describeStats(_ *world.Tx, u *world.Unit) StatInfo {
	power := u.Byte(world.BytePowerType)
	info := StatInfo{
		Unit: named(u), Health: u.Uint(field.UnitHealth), MaxHealth: u.Uint(field.UnitMaxHealth), PowerType: powerNames[uint32(power)],
		Power: u.Uint(field.UnitPower + field.Index(power)), MaxPower: u.Uint(field.UnitMaxPower + field.Index(power)),
		MinDamage: u.Float(field.UnitMinDamage), MaxDamage: u.Float(field.UnitMaxDamage), Swing: u.Uint(field.UnitBaseAttackTime), Figures: make(map[string]float32),
	}
	for _, f := range figures() {
		info.Figures[f.word] = f.read(u)
	}
	return info
}

// FactionInfo is the result of `unit factioninfo`.
type FactionInfo struct {
	Unit         Named    `json:"unit"`
	Template     uint32   `json:"template"`
	Faction      uint32   `json:"faction"`
	FactionName  string   `json:"faction_name"`
	Flags        uint32   `json:"flags"`
	Groups       []string `json:"groups"`
	FriendGroups []string `json:"friendly_groups"`
	EnemyGroups  []string `json:"hostile_groups"`
	Friends      []uint32 `json:"friendly_factions"`
	Enemies      []uint32 `json:"hostile_factions"`
}

// Text implements command.Result.
func (i FactionInfo) Text() string { return sheet(i) }

func describeLoyalties(tx *world.Tx, u *world.Unit) FactionInfo {
	groups := map[uint32]string{1: "players", 2: "Alliance", 4: "Horde", 8: "monsters"}
	id := u.Uint(field.UnitFactionTemplate)
	t := valueOr(tx.Content().FactionTemplates[id], content.FactionTemplate{})
	unused := func(faction uint32) bool { return faction == 0 }
	return FactionInfo{
		named(u), id, t.Faction, valueOr(tx.Content().FactionsByID[t.Faction], content.Faction{}).Name, t.Flags,
		flagNames(t.Groups, groups), flagNames(t.FriendGroups, groups), flagNames(t.EnemyGroups, groups),
		slices.DeleteFunc(t.Friends[:], unused), slices.DeleteFunc(t.Enemies[:], unused),
	}
}

// Steering is the result of `unit aiinfo` and `character aiinfo`.
type Steering struct {
	Unit     Named     `json:"unit"`
	By       string    `json:"steered_by"`
	Movement string    `json:"movement"`
	Mind     *MindInfo `json:"mind,omitzero"` // a creature's
}

// Text implements command.Result.
func (s Steering) Text() string {
	if s.Mind != nil {
		return s.Mind.Text()
	}
	return sheet(s)
}

func describeSteering(tx *world.Tx, u *world.Unit) Steering {
	s := Steering{Unit: named(u), By: "the server", Movement: listMotives(tx, u).Motives[0]}
	switch p := u.AsPlayer(); {
	case p == nil:
		s.Mind = new(describeMind(tx, u.AsCreature()))
	case !p.Playing():
		s.By = "nobody"
	case p.Path == nil && p.Magic.Panic == nil:
		s.By = "its client"
	}
	return s
}

// Motives is the result of `movegens`.
type Motives struct {
	Unit    Named    `json:"unit"`
	Motives []string `json:"motives"`
}

// Text implements command.Result.
func (m Motives) Text() string { return fmt.Sprintf("%s: %s", m.Unit, strings.Join(m.Motives, ", ")) }

func listMotives(tx *world.Tx, u *world.Unit) Motives {
	m, usual := Motives{Unit: named(u)}, "idle"
	note := func(holds bool, what string) {
		if holds {
			m.Motives = append(m.Motives, what)
		}
	}
	note(u.Has(field.UnitFlags, world.UnitInFlight), "flight")
	note(u.Has(field.UnitFlags, world.UnitConfused), "confused")
	note(u.Has(field.UnitFlags, world.UnitFleeing), "fleeing")
	if c := u.AsCreature(); c != nil {
		note(c.Mind.Evading, "going home")
		note(c.Mind.Errand != nil, "to a point")
		note(c.Fight.Victim != 0 && !c.Orders.NoChase, fmt.Sprint("chasing ", namedAt(tx, c.Fight.Victim)))
		leader := cmp.Or(c.Orders.Follows, c.Station.Leader)
		note(leader != 0, fmt.Sprint("following ", namedAt(tx, leader)))
		usual = roaming(valueOr(cmp.Or(c.Mind.Course, c.Orders.Course, c.Orders.Usual), world.Course{Roaming: c.Spawn.Roaming}).Roaming).String()
	}
	note(true, usual)
	return m
}
