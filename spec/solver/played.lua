--- Small levels with random tuning and locks, each of which was won by recorded play. A player that knows nothing of
--- the solver mashes buttons from the places that it has got to, and the goal is put at the one that took it longest.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Random = require("spec.support.random")
local Recording = require("kinematics.recording")
local Scene = require("kinematics.scene")
local games = require("spec.solver.games")

local played = {}

local TILE, ROWS, BURSTS = 16, 9, 250

local Count = K.defineComponent("played.count", { { "value", "integer", 0 }, { "wasOn", "boolean", false } })

local function randomTuning(random)
  local acceleration = random:pick { 100, 150, 200, 300, 500, 1200, 2400 }
  return {
    topSpeed = random:integer(80, 200),
    acceleration = acceleration,
    deceleration = random:pick { acceleration, 200, 1200 },
    airControl = random:pick { 0, 0, 0.25, 1 },
    jumpSpeed = random:integer(280, 420),
    jumpCut = random:pick { 0.5, 1 },
    coyoteTime = random:pick { 0, 0, 0.1 },
    jumpBuffer = random:pick { 0, 0.1 },
  }
end

--- Ledges and pillars over a void. With a lock, a door stands on one of them, in a wall that cannot be jumped.
local function randomText(random, hasLock)
  local columns, column, row = {}, 1, random:integer(6, ROWS)
  local function put(from, to, character)
    columns[column] = columns[column] or {}
    for at = from, to do
      columns[column][at] = character
    end
  end
  put(1, ROWS, "#")
  local stones = random:integer(3, 5)
  local doorAt = hasLock and random:integer(1, stones - 1)
  for stone = 1, stones do
    local kind, width = random:pick { "#", "#", "=" }, random:integer(stone == 1 and 3 or 1, 4)
    for step = 1, width do
      column = column + 1
      put(row, random:chance(0.5) and kind == "#" and ROWS or row, kind)
      if stone == 1 and step <= 2 then put(row - 1, row - 1, step == 1 and "s" or "P") end
      if stone > 1 and step == 3 and random:chance(0.3) then put(row - 1, row - 1, "^") end
    end
    if stone == doorAt then
      column = column + 1
      put(1, ROWS, "#")
      put(row - 2, row - 1, "D")
      column = column + 1
      put(row, row, "#")
    end
    column, row = column + random:integer(1, 6), math.max(5, math.min(ROWS, row + random:integer(-3, 2)))
  end

  local lines = {}
  for at = 1, ROWS do
    local line = {}
    for index = 1, column do
      line[index] = columns[index] and columns[index][at] or "."
    end
    lines[at] = table.concat(line)
  end
  return table.concat(lines, "\n")
end

local function isAtSwitch(scene)
  local _, switch = scene:each("switch")()
  local x, y = scene.world:getStore(K.PositionDef):read(scene.player)
  return math.abs(x - switch.x) < 8 and math.abs(y - switch.y) < 12
end

--- What each lock counts: it goes up by one each time that this turns true.
local LOCKS = {
  presses = function(_, input) return input.fire end,
  jumps = function(scene) return scene.world:getStore(Controllers.StateDef):get(scene.player).jumped end,
  visits = isAtSwitch,
}

local function optionsOf(tuning, lock, needed)
  if not lock then return { controller = tuning } end
  local function setup(scene)
    local counts = scene.world:registerComponent(Count)
    counts:set(scene.player, {})
    local count = counts:get(scene.player)
    local function run(ctx)
      local isOn = LOCKS[lock](scene, ctx.input)
      count.value, count.wasOn = count.value + (isOn and not count.wasOn and 1 or 0), isOn
    end
    scene.scheduler:add { name = "count", run = run }
    games.addDoors(scene, function() return count.value >= needed end)
  end
  return { controller = tuning, setup = setup, inputs = lock == "presses" and { fire = { false, true } } or nil }
end

local function countOf(scene)
  if not scene.world:hasStore(Count) then return 0 end
  return (scene.world:getStore(Count):read(scene.player))
end

--- Returns the places where the player stood, in the order that it first got to them.
local function wander(scene, random, needed)
  local world, player = scene.world, scene.player
  local positions, grounded = world:getStore(K.PositionDef), world:getStore(K.GroundedDef)
  local places, seen = { { snapshot = world:snapshot(), x = 0 } }, {}
  for _ = 1, BURSTS do
    local from = places[math.ceil(#places * math.sqrt(math.sqrt(random:number(1e-9, 1))))]
    local inputs = {}
    world:restore(from.snapshot)
    for _ = 1, random:integer(2, 5) do
      local input = { x = random:pick { 1, 1, 1, 0, -1 }, jump = random:chance(0.5) }
      input.fire = scene.inputs.fire and random:chance(0.5)
      for _ = 1, random:integer(1, 40) do
        inputs[#inputs + 1] = input
        if scene:step(input) ~= "playing" then break end
        local x, y = positions:read(player)
        local key = grounded:read(player) and math.floor(x / TILE) + 100 * y + 1e6 * math.min(countOf(scene), needed)
        if key and not seen[key] then
          seen[key] = true
          places[#places + 1] =
            { snapshot = world:snapshot(), x = x, y = y, from = from, inputs = inputs, ticks = #inputs }
        end
      end
    end
  end
  return places
end

local function record(newScene, place)
  local stretches, recorder = {}, Recording.newRecorder(newScene())
  while place.from do
    table.insert(stretches, 1, place)
    place = place.from
  end
  for _, stretch in ipairs(stretches) do
    for tick = 1, stretch.ticks do
      if recorder:step(stretch.inputs[tick]) == "won" then return recorder:finish() end
    end
  end
  error("the play does not win")
end

--- Every third level has a door. Returns `newScene`, the `recording` that wins, and what the level is like.
function played.level(seed)
  local random = Random.new(seed)
  local lock = seed % 3 == 0 and random:pick { "presses", "jumps", "visits" } or nil
  while true do
    local tuning, needed = randomTuning(random), lock and random:integer(1, lock == "visits" and 16 or 40) or 0
    local text, options = randomText(random, lock ~= nil), optionsOf(tuning, lock, needed)
    local level = games.level(text)
    local scene, furthest = Scene.new(level, options), { x = 0 }
    for _, place in ipairs(wander(scene, random, needed)) do
      if place.x > furthest.x then furthest = place end
    end

    local _, door = scene:each("door")()
    if furthest.x > math.max(8 * TILE, door and door.x + TILE or 0) then
      table.insert(level.objects, { class = "goal", x = furthest.x, y = furthest.y + 10, w = 12, h = 4 })
      local function newScene() return Scene.new(level, options) end
      local recording = record(newScene, furthest)
      return { newScene = newScene, recording = recording, text = text, tuning = tuning, lock = lock, needed = needed }
    end
  end
end

return played
