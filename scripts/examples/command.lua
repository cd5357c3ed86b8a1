-- A GM command that pays a prize to a character, who need not be in the game.
-- It works in chat and at the console, over RA and SOAP, and at POST /api/v1/commands/prize.

local COPPER_TO_GOLD = 10000

command({
  path = "prize",
  level = 3,
  summary = "Pays a character the prize of a contest.",
  example = "on Bob prize 5 the fishing contest",
  target = true,
  params = {
    { name = "gold", type = "integer", help = "how much, from 1 to 100" },
    { name = "contest", type = "text", help = "what was won", optional = true },
  },
  run = function(call)
    local winner, gold = call.target, call.args.gold
    if gold < 1 or gold > 100 then
      return nil, "A prize is from 1 to 100 gold."
    end
    local paid, why = winner:give_money(gold * COPPER_TO_GOLD)
    if not paid then
      return nil, why
    end
    winner:message("You have won " .. gold .. " gold in " .. (call.args.contest or "a contest") .. ".")
    return "Paid " .. winner:name() .. " " .. gold .. " gold."
  end,
})
