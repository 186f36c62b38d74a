--- Levels from text, and rules that a game might add to a scene.
local K = require("kinematics")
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

games.Number = K.defineComponent("number", { { "value", "number", 0 } })
games.Anything = K.defineComponent("anything", { { "value", "any" } })

--- A level one tile high, in which a search soon runs dry.
function games.corridor(row)
  local wall = ("#"):rep(#row + 2)
  return wall .. "\n#" .. row .. "#\n" .. wall
end

--- Adds a system that runs in every tick.
function games.every(scene, run) scene.scheduler:add { name = "game", run = run } end

--- A live view of a new component on the player.
function games.add(scene, def)
  local store = scene.world:registerComponent(def)
  store:set(scene.player, {})
  return store:get(scene.player)
end

--- Whether the player is in the column of the first object of a class.
function games.isAt(scene, class)
  local _, object = scene:each(class)()
  return math.abs(scene.world:getStore(K.PositionDef):read(scene.player) - object.x) < 8
end

return games
