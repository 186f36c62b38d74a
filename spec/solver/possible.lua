--- Levels that are possible by construction: a player that knows nothing of the solver makes its way over random
--- terrain by trial and error, and the goal is put where its recorded play ended.
local K = require("kinematics")
local Level = require("kinematics.level")
local Random = require("spec.support.random")
local Recording = require("kinematics.recording")
local Scene = require("kinematics.scene")
local games = require("spec.solver.games")
local terrain = require("spec.solver.terrain")

local possible = {}

local TILE, TRIES = 16, 300
local LEAST_TILES, LEAST_JUMPS = 20, 3

--- Waits, runs, jumps, steers and comes to rest, all at random. Returns the inputs, or nil when it ends badly.
local function leap(scene, random, way, longestWait)
  local inputs, grounded = {}, scene.world:getStore(K.GroundedDef):get(scene.player)
  local function hold(ticks, input, isOver)
    for _ = 1, ticks do
      if scene:getStatus() ~= "playing" or isOver and isOver() then return end
      inputs[#inputs + 1] = input
      scene:step(input)
    end
  end
  local function hasLanded() return grounded.onGround end

  hold(random:integer(0, longestWait), {})
  if random:chance(0.3) then hold(random:integer(1, 12), { x = -way }) end
  hold(random:chance(0.5) and 100 or random:integer(0, 80), { x = way }, function() return not grounded.onGround end)
  hold(random:integer(0, 5), { x = way })
  hold(random:chance(0.2) and random:integer(1, 10) or 1, { jump = true, x = random:chance(0.8) and way or 0 })
  hold(random:chance(0.6) and 18 or random:integer(1, 18), { x = way, jump = true }, hasLanded)
  hold(random:integer(0, 40), { x = way }, hasLanded)
  hold(90, {}, hasLanded)
  hold(7, {})
  return scene:getStatus() == "playing" and grounded.onGround and inputs or nil
end

local function isOn(scene, stone)
  local world = scene.world
  if stone.isMover then
    return world:getTag(scene.tags.mover):has(world:getStore(K.ContactsDef):get(scene.player).ground)
  end
  if stone.hasKey and world:getTag(scene.tags.collected):count() == 0 then return false end
  local x, y = world:getStore(K.PositionDef):read(scene.player)
  return math.abs(y + 14 - (stone.row - 1) * TILE) < 1e-6
    and x + 12 > (stone.left - 1) * TILE
    and x < stone.right * TILE
end

--- Tries leaps until one ends on `stone`. One that gets further along the stone it started from is kept too.
local function reach(scene, random, from, stone, play)
  local positions = scene.world:getStore(K.PositionDef)
  local way = (stone.isMover or from.isMover or stone.left > from.left) and 1 or -1
  local before, x = scene.world:snapshot(), positions:read(scene.player)
  for _ = 1, TRIES do
    local inputs = leap(scene, random, way, stone.period or from.period or 0)
    local arrived = inputs and isOn(scene, stone)
    local advanced = inputs and not from.isMover and isOn(scene, from) and (positions:read(scene.player) - x) * way > 32
    if arrived or advanced then
      for _, input in ipairs(inputs) do
        play[#play + 1] = input
      end
      if arrived then return true end
      before, x = scene.world:snapshot(), positions:read(scene.player)
    end
    scene.world:restore(before)
  end
  return false
end

--- Goes as far as it can. Returns nil unless that was far enough.
local function tour(scene, random, stones, needs)
  local positions = scene.world:getStore(K.PositionDef)
  local startX, play, jumps, hasPassed = positions:read(scene.player), {}, 0, not needs
  local last = stones[1]
  for index = 2, #stones do
    if not reach(scene, random, last, stones[index], play) then break end
    last = stones[index]
    jumps, hasPassed = jumps + (last.isBarrier and 1 or 0), hasPassed or last.isPastObstacle
  end
  local x, y = positions:read(scene.player)
  if not hasPassed or jumps < LEAST_JUMPS or x - startX < LEAST_TILES * TILE then return nil end
  return play, { class = "goal", x = x, y = y, w = 12, h = 14 }, last == stones[#stones]
end

--- Of every eight seeds, one needs a mover and one a key. With `columns`, the level has that many and the play crosses
--- them all. Returns a table with `level`, `newScene`, the `recording` that wins, and what the level `needs`.
function possible.level(seed, columns)
  local random, needs = Random.new(seed), ({ [0] = "key", [4] = "mover" })[seed % 8]
  local options = { setup = needs == "key" and games.keyAndDoor or nil }
  while true do
    local width = columns or random:integer(60, 90) + (needs == "key" and 42 or 0)
    local text, legend, stones = terrain.new(random, width, needs)
    local level = assert(Level.parse(text, { legend = legend }))
    local play, goal, isWhole = tour(Scene.new(level, options), random, stones, needs)
    if play and (isWhole or not columns) then
      table.insert(level.objects, goal)
      local function newScene() return Scene.new(level, options) end
      local recorder, tick = Recording.newRecorder(newScene()), 0
      repeat
        tick = tick + 1
      until recorder:step(assert(play[tick], "the play does not win")) == "won"
      return { level = level, newScene = newScene, recording = recorder:finish(), needs = needs }
    end
  end
end

return possible
