--- Levels from text, and rules that a game might add to a scene.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")

local games = {}

local LEGEND = { o = "coin", k = "key", D = "door", s = "switch", e = "enemy", x = "spot" }

function games.level(text, more)
  local legend = {}
  for _, entries in ipairs { LEGEND, more } do
    for character, entry in pairs(entries) do
      legend[character] = entry
    end
  end
  return assert(Level.parse(text, { legend = legend }))
end

--- A function that builds the scene.
function games.of(text, options, legend)
  local level = games.level(text, legend)
  return function() return Scene.new(level, options) end
end

--- Makes every door solid for as long as `isOpen()` is false.
function games.addDoors(scene, isOpen)
  local solids, doors = scene.world:getTag(scene.tags.solid), {}
  for id in scene:each("door") do
    doors[#doors + 1] = id
    solids:add(id)
  end
  local function run()
    local set = isOpen() and solids.delete or solids.add
    for _, id in ipairs(doors) do
      set(solids, id)
    end
  end
  scene.scheduler:add { name = "doors", run = run }
end

function games.keyAndDoor(scene)
  local collected, key = scene.world:getTag(scene.tags.collected), scene:each("key")()
  games.addDoors(scene, function() return collected:has(key) end)
end

return games
