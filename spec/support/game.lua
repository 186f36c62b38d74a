--- Definitions of the kind a game would have, and a world that knows them.
local K = require("kinematics")

local game = {
  Health = K.defineComponent("health", { "current", { "max", "number", 100 } }),
  --- One field of each type.
  Item = K.defineComponent("item", {
    { "weight", "number", 1.5 },
    { "amount", "integer", 1 },
    { "cursed", "boolean", false },
    { "owner", "entity" },
    { "label", "string" },
    { "data", "any" },
  }),
  Enemy = K.defineTag("enemy"),
  Asleep = K.defineTag("asleep"),
}

--- Gives the world, then its stores of health, items, enemies and sleepers.
function game.newWorld()
  local world = K.newWorld()
  local health, items = world:registerComponent(game.Health), world:registerComponent(game.Item)
  return world, health, items, world:registerTag(game.Enemy), world:registerTag(game.Asleep)
end

--- Spawns enemies with health 1, 2, ... `count`, and gives their ids.
function game.spawnEnemies(world, count)
  local ids = {}
  for index = 1, count do
    ids[index] = world:spawn { [game.Health] = { current = index }, [game.Enemy] = true }
  end
  return ids
end

return game
