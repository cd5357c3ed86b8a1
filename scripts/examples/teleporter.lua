-- A creature that sends players to their capitals for a fee.
-- To use it, set a creature_template's script_name to npc_teleporter and its npc_flags to 1, which lets it talk.

local fee = 50 -- copper

local cities = {
  alliance = {
    { name = "Stormwind", map = 0, x = -8833.38, y = 628.63, z = 94.01 },
    { name = "Ironforge", map = 0, x = -4918.88, y = -940.41, z = 501.56 },
    { name = "Darnassus", map = 1, x = 9949.56, y = 2284.21, z = 1341.4 },
  },
  horde = {
    { name = "Orgrimmar", map = 1, x = 1629.36, y = -4373.39, z = 31.26 },
    { name = "Thunder Bluff", map = 1, x = -1277.37, y = 124.8, z = 131.29 },
    { name = "Undercity", map = 0, x = 1584.07, y = 241.99, z = -52.15 },
  },
}

---@param city {name: string, map: integer, x: number, y: number, z: number}
---@return Option
local function option_for(city)
  return {
    text = city.name,
    icon = 2,
    run = function(npc, player)
      if player:in_combat() then
        npc:whisper(player, "Finish your fight first.")
      elseif player:take_money(fee) then
        player:teleport(city.map, city.x, city.y, city.z)
      else
        npc:whisper(player, "The journey costs " .. fee .. " copper.")
      end
    end,
  }
end

on_creature("npc_teleporter", {
  gossip = function(npc, player)
    local options = {}
    for i, city in ipairs(cities[player:team()]) do
      options[i] = option_for(city)
    end
    npc:menu(player, "Where to, $N?", options)
  end,
})
