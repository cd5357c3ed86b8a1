---@meta
-- The types of what Castellan gives to scripts, for editors that use the Lua language server.
-- It is not a script: keep it out of the scripts folder. docs/scripting.md says what each part does.

---@alias Stop fun()
---@alias Option {text: string, icon?: integer, input?: boolean, run: fun(speaker: Creature, player: Player, typed: string)}

---@class Entity
---@field kind "player"|"creature"|"object"
---@field data table
---@field exists fun(self: Entity): boolean
---@field name fun(self: Entity): string
---@field guid fun(self: Entity): integer
---@field position fun(self: Entity): number, number, number, number
---@field distance fun(self: Entity, other: Entity): number
---@field near fun(self: Entity, yards: number): (Player|Creature|GameObject)[]
---@field after fun(self: Entity, seconds: number, run: function): Stop
---@field every fun(self: Entity, seconds: number, run: function): Stop

---@class Unit: Entity
---@field level fun(self: Unit): integer
---@field alive fun(self: Unit): boolean
---@field in_combat fun(self: Unit): boolean
---@field health fun(self: Unit): integer
---@field max_health fun(self: Unit): integer
---@field set_health fun(self: Unit, health: integer)
---@field victim fun(self: Unit): Unit?
---@field enemies fun(self: Unit): Unit[]
---@field damage fun(self: Unit, victim: Unit, amount: integer)
---@field cast fun(self: Unit, spell: integer, target?: Entity, triggered?: boolean): boolean
---@field has_aura fun(self: Unit, spell: integer): boolean
---@field add_aura fun(self: Unit, spell: integer): boolean
---@field remove_aura fun(self: Unit, spell: integer)
---@field emote fun(self: Unit, emote: integer)

---@class Player: Unit
---@field race fun(self: Player): integer
---@field class fun(self: Player): integer
---@field team fun(self: Player): "alliance"|"horde"
---@field gm_level fun(self: Player): integer
---@field message fun(self: Player, text: string)
---@field notify fun(self: Player, text: string)
---@field teleport fun(self: Player, map: integer, x: number, y: number, z: number, facing?: number)
---@field give_xp fun(self: Player, amount: integer)
---@field knows fun(self: Player, spell: integer): boolean
---@field learn fun(self: Player, spell: integer): boolean
---@field money fun(self: Player): integer
---@field give_money fun(self: Player, copper: integer): boolean, string?
---@field take_money fun(self: Player, copper: integer): boolean, string?
---@field item_count fun(self: Player, item: integer): integer
---@field give_item fun(self: Player, item: integer, count?: integer): boolean, string?
---@field take_item fun(self: Player, item: integer, count?: integer): boolean, string?
---@field quest_status fun(self: Player, quest: integer): string
---@field add_quest fun(self: Player, quest: integer): boolean, string?
---@field quest_event fun(self: Player, quest: integer)
---@field fail_quest fun(self: Player, quest: integer)
---@field credit fun(self: Player, entry: integer)

---@class Creature: Unit
---@field entry fun(self: Creature): integer
---@field say fun(self: Creature, text: string)
---@field yell fun(self: Creature, text: string)
---@field whisper fun(self: Creature, player: Player, text: string)
---@field attack fun(self: Creature, enemy: Unit, threat?: integer)
---@field evade fun(self: Creature)
---@field set_faction fun(self: Creature, faction: integer)
---@field set_display fun(self: Creature, display: integer)
---@field despawn fun(self: Creature, back_after?: number)
---@field menu fun(self: Creature, player: Player, text: string, options?: Option[])

---@class GameObject: Entity
---@field entry fun(self: GameObject): integer
---@field switch fun(self: GameObject, seconds?: number): boolean
---@field reset fun(self: GameObject)
---@field despawn fun(self: GameObject, back_after?: number)
---@field menu fun(self: GameObject, player: Player, text: string, options?: Option[])

---@class Map
---@field data table
---@field id fun(): integer?
---@field instance fun(): integer
---@field get fun(index: integer): integer
---@field set fun(index: integer, value: integer)
---@field time fun(): number
---@field players fun(): Player[]
---@field creature fun(guid: integer): Creature?
---@field object fun(guid: integer): GameObject?
---@field summon fun(entry: integer, x: number, y: number, z: number, facing?: number, seconds?: number): Creature
---@field summon_object fun(entry: integer, x: number, y: number, z: number, facing?: number, seconds?: number): GameObject?
---@field set_state fun(id: integer, value: integer)
---@field after fun(seconds: number, run: function): Stop
---@field every fun(seconds: number, run: function): Stop

---@type Map
map = nil

---@alias Binder fun(key: integer|string|table<string, function>, hooks?: table<string, function>)

---@type Binder, Binder, Binder, Binder, Binder, Binder
on_player, on_creature, on_object, on_quest, on_trigger, on_map = nil, nil, nil, nil, nil, nil

---@class Command
---@field path string
---@field level integer
---@field summary string
---@field example string
---@field params? {name: string, type: "word"|"text"|"integer"|"number"|"boolean", help: string, optional?: boolean}[]
---@field target? boolean
---@field reads? boolean
---@field run fun(call: {caller: string, args: table, target: Player}): string?, string?

---@type fun(declaration: Command)
command = nil
