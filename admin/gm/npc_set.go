package gm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) npcSetCommands(r *command.Registry) {
	const level, until = account.GameMaster, ", until it respawns."
	addLive(g, r, "npc set entry", level, "Turns a creature into another kind"+until, " 299", setEntry)
	addLive(g, r, "npc set level", level, "Gives a creature the health and strength of another level"+until, " 10", setLevel)
	addLive(g, r, "npc set faction", level, "Changes a creature's faction"+until, " 35", setFaction)
	addLive(g, r, "npc set flag", level, "Changes what a creature offers players"+until, " 5", func(_ *world.Tx, c *world.Creature, p serviceFlags) (outcome, error) {
		return setField(c, "NPC flags", field.UnitNPCFlags, p.Flags), nil
	})
	addLive(g, r, "npc set displayid", level, "Changes a creature's model"+until, " 447", setDisplay)
	addLive(g, r, "npc set movetype", level, "Changes how a creature moves at peace"+until, " random", varying(moveType.apply))
	addLive(g, r, "npc set wanderdistance", level, "Has a creature wander so far or, for 0, stand"+until, " 8", varying(func(p wanderDistance, s *content.CreatureSpawn) outcome {
		if s.Roaming = content.Stands; p.Yards > 0 {
			s.Roaming = content.Wanders
		}
		return p.apply(s)
	}))
	addLive(g, r, "npc set respawntime", level, "Sets how long a creature stays away the next time that it dies.", " 60", varying(func(p respawnSeconds, s *content.CreatureSpawn) outcome {
		return respawnRange{respawnSeconds: p}.apply(s)
	}))
	addLive(g, r, "npc set reactstate", level, "Sets when a creature fights"+until, " 0", setTemper)
}

// varying makes a change to a spawn into one that only the living creature gets.
func varying[P any](change func(P, *content.CreatureSpawn) outcome) func(*world.Tx, *world.Creature, P) (outcome, error) {
	return func(tx *world.Tx, c *world.Creature, p P) (done outcome, _ error) {
		edit.Vary(tx, c, func(s *content.CreatureSpawn) { done = change(p, s) })
		return done, nil
	}
}

// assign changes a value, and says so.
func assign[T any](what string, value *T, to T) outcome {
	before := *value
	*value = to
	return replaced(what, before, to)
}

func setField(c *world.Creature, what string, i field.Index, value uint32) outcome {
	before := c.Uint(i)
	c.SetUint(i, value)
	return replaced(what, before, value)
}

func setEntry(tx *world.Tx, c *world.Creature, p creatureEntry) (outcome, error) {
	before := c.Template.ID
	template, err := edit.CreatureTemplate(tx.Content(), p.Entry)
	if err == nil {
		spawn.SetEntry(tx, c, template)
		ai.Wake(tx, c)
	}
	return replaced("entry", before, p.Entry), refused(err)
}

type creatureLevel struct {
	Level uint8 `help:"the new level" range:"1,255"`
}

func setLevel(tx *world.Tx, c *world.Creature, p creatureLevel) (outcome, error) {
	before := c.Level()
	spawn.SetLevel(tx, c, p.Level)
	return replaced("level", before, p.Level), nil
}

type factionTemplate struct {
	Faction uint32 `help:"a row of faction_template"`
}

func setFaction(tx *world.Tx, c *world.Creature, p factionTemplate) (outcome, error) {
	if tx.Content().FactionTemplates[p.Faction] == nil {
		return outcome{}, command.Fail(command.NotFound, "There is no faction template %d.", p.Faction)
	}
	ai.Wake(tx, c)
	return setField(c, "faction", field.UnitFactionTemplate, p.Faction), nil
}

type serviceFlags struct {
	Flags uint32 `help:"a sum, as in creature_template.npc_flags: 1 gossip, 2 quests, 4 vendor and so on"`
}

type displayID struct {
	Display uint16 `help:"a row of CreatureDisplayInfo.dbc" range:"1,65535"`
}

func (p displayID) check(catalog *content.Catalog) error {
	if _, known := catalog.DisplayModel[uint32(p.Display)]; !known && catalog.HasClientData {
		return command.Fail(command.NotFound, "CreatureDisplayInfo.dbc has no row %d.", p.Display)
	}
	return nil
}

func setDisplay(tx *world.Tx, c *world.Creature, p displayID) (outcome, error) {
	before, err := c.Uint(field.UnitDisplayID), p.check(tx.Content())
	if err == nil {
		spawn.SetDisplay(tx, c, uint32(p.Display))
	}
	return replaced("display", before, p.Display), err
}

// roaming is a content.Roaming by VMaNGOS's name for it, or the start of that.
type roaming content.Roaming

var roamingNames = []string{content.Stands: "idle", content.Wanders: "random", content.Patrols: "waypoint", content.Circles: "cyclic"}

func (r roaming) String() string {
	if int(r) < len(roamingNames) {
		return roamingNames[r]
	}
	return fmt.Sprint(uint8(r))
}

func (r *roaming) UnmarshalText(text []byte) error {
	at := slices.IndexFunc(roamingNames, func(name string) bool { return strings.HasPrefix(name, strings.ToLower(string(text))) })
	if at < 0 || len(text) == 0 {
		return fmt.Errorf("it must be one of %s", strings.Join(roamingNames, ", "))
	}
	*r = roaming(at)
	return nil
}

type moveType struct {
	Type roaming `help:"idle, random, waypoint or cyclic"`
}

func (p moveType) apply(s *content.CreatureSpawn) outcome {
	return assign("movement", (*roaming)(&s.Roaming), p.Type)
}

type wanderDistance struct {
	Yards float32 `help:"from its spawn point" range:"0,500"`
}

func (p wanderDistance) apply(s *content.CreatureSpawn) outcome {
	return assign("wander distance", &s.Range, p.Yards)
}

type respawnSeconds struct {
	Seconds uint32 `help:"from its death"`
}

type respawnRange struct {
	respawnSeconds
	Most *uint32 `help:"seconds, for a time chosen between the two"`
}

func (p respawnRange) Check(command.Call) error {
	if valueOr(p.Most, p.Seconds) < p.Seconds {
		return command.Fail(command.BadArgument, "The longest time, %d seconds, is below the shortest, %d.", *p.Most, p.Seconds)
	}
	return nil
}

func respawnText(s *content.CreatureSpawn) string {
	return fmt.Sprintf("%d to %d seconds", s.RespawnMin, s.RespawnMax)
}

func (p respawnRange) apply(s *content.CreatureSpawn) outcome {
	before := respawnText(s)
	s.RespawnMin, s.RespawnMax = p.Seconds, valueOr(p.Most, p.Seconds)
	return replaced("respawn time", before, respawnText(s))
}

var temperNames = map[world.Temper]string{world.Passive: "passive", world.Defensive: "defensive", world.Aggressive: "aggressive"}

type reactState struct {
	State uint8 `help:"0 never, 1 when attacked, 2 on sight of an enemy too" range:"0,2"`
}

func setTemper(tx *world.Tx, c *world.Creature, p reactState) (outcome, error) {
	before := ai.TemperOf(tx, c)
	ai.SetTemper(tx, c, world.Passive+world.Temper(p.State))
	return replaced("react state", temperNames[before], temperNames[c.Orders.Temper]), nil
}
