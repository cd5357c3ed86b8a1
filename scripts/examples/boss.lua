-- A boss with two phases: it cleaves until half its health is gone, and then calls help and goes wild.
-- To use it, set a creature_template's script_name to boss_two_phases.

local CLEAVE, THUNDERCLAP, ENRAGE = 15496, 15588, 8599
local HELPER = 478 -- Riverpaw Outrunner

---@param boss Creature
local function second_phase(boss)
  boss.data.phase = 2
  boss.data.stop_cleaving()
  boss:yell("Enough! To me, all of you!")
  boss:cast(ENRAGE, boss, true)
  boss:every(10, function()
    boss:cast(THUNDERCLAP)
  end)

  local x, y, z = boss:position()
  for _, side in ipairs({ -3, 3 }) do
    local helper = map.summon(HELPER, x + side, y, z)
    table.insert(boss.data.helpers, helper)
    for _, enemy in ipairs(boss:enemies()) do
      helper:attack(enemy)
    end
  end
end

---@param boss Creature
local function dismiss_helpers(boss)
  for _, helper in ipairs(boss.data.helpers or {}) do
    if helper:exists() and helper:alive() then
      helper:despawn()
    end
  end
end

on_creature("boss_two_phases", {
  aggro = function(boss)
    boss.data.phase, boss.data.helpers = 1, {}
    boss:yell("You should have stayed at home.")
    -- A timer that is set during a fight ends with the fight.
    boss.data.stop_cleaving = boss:every(6, function()
      boss:cast(CLEAVE, boss:victim())
    end)
  end,

  damaged = function(boss)
    if boss.data.phase == 1 and boss:alive() and boss:health() <= boss:max_health() / 2 then
      second_phase(boss)
    end
  end,

  evade = dismiss_helpers,
  death = dismiss_helpers,
})
