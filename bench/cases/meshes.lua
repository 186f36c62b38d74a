--- Capsules that walk over hills of triangles in slide mode: against Bullet, and as the mesh grows.
local K = require("kinematics")
local measure = require("bench.measure")
local scenes = require("bench.scenes")

local Solid, Body = K.defineTag("solid"), K.defineTag("body")

local QUADS, SPEED, MARGIN = 128, 4, 14
local WARM_UP, TICKS, ROUNDS = 30, 30, 5

local function heightAt(x, z) return 2 * math.sin(x / 5) * math.cos(z / 6) + 0.3 * math.sin(x / 1.7 + z / 2.3) end

--- Hills of `quads` squares a side, each one unit wide, round the origin.
local function hills(quads)
  local vertices, triangles = {}, {}
  for row = 0, quads do
    for column = 0, quads do
      local x, z, last = column - quads / 2, row - quads / 2, #vertices
      vertices[last + 1], vertices[last + 2], vertices[last + 3] = x, heightAt(x, z), z
      local at = row * (quads + 1) + column + 1
      local below = at + quads + 1
      local isInside = row < quads and column < quads
      for _, corner in ipairs(isInside and { at, below, at + 1, at + 1, below, below + 1 } or {}) do
        triangles[#triangles + 1] = corner
      end
    end
  end
  return { vertices = vertices, triangles = triangles }
end

--- Each is x, y, z, vx and vz. They start just above the ground, and too far in to reach its rim.
local function walkers(settings, quads)
  local rand, list, reach = scenes.random(settings.seed or 17), {}, quads - 2 * MARGIN
  for i = 1, measure.scaled(settings, 1000) do
    local x, z, angle = (rand() - 0.5) * reach, (rand() - 0.5) * reach, rand() * 2 * math.pi
    list[i] = { x, heightAt(x, z) + 1.2, z, SPEED * math.cos(angle), SPEED * math.sin(angle) }
  end
  return list
end

---@return bench.Side
local function side(shape, list, areBoxes)
  local world, ids = K.newWorld(), {}
  for _, def in ipairs { K.Position3DDef, K.Velocity3DDef, K.ShapeAabb3Def, K.Grounded3Def } do
    world:registerComponent(def)
  end
  world:registerTag(Body)
  world:registerTag(K.CapsuleTag)
  world:registerTag(Solid):add(world:spawnMesh(K.newMesh(shape)))
  for i, walker in ipairs(list) do
    ids[i] = world:spawn {
      [K.Position3DDef] = { x = walker[1], y = walker[2], z = walker[3] },
      [K.Velocity3DDef] = { vx = walker[4], vz = walker[5] },
      [K.ShapeAabb3Def] = { w = 0.6, h = 1.8, d = 0.6 },
      [K.Grounded3Def] = {},
      [K.CapsuleTag] = not areBoxes,
      [Body] = true,
    }
  end
  local options = { slide = true, gravity = 26, terminalVelocity = 55, stepHeight = 0.3 }
  options.staticTag, options.dynamicTag = Solid, Body
  local run, ctx = K.makeKinematics3DSystem(options).run, { world = world, dt = 1 / 60 }
  return {
    logic = function() end,
    step = function() run(ctx) end,
    outcome = function(i) return world:getStore(K.Position3DDef):read(ids[i]) end,
  }
end

local function quadsAt(settings) return math.max(2 * MARGIN + 4, math.floor(QUADS * math.sqrt(settings.scale))) end

--- The input of Bullet's program.
---@return (number|string)[]
local function describe(shape, list)
  ---@type (number|string)[]
  local numbers = { WARM_UP, TICKS, math.floor(#shape.triangles / 3) }
  for _, corner in ipairs(shape.triangles) do
    for axis = 1, 3 do
      numbers[#numbers + 1] = shape.vertices[3 * corner - 3 + axis]
    end
  end
  numbers[#numbers + 1] = #list
  for _, walker in ipairs(list) do
    numbers[#numbers + 1] = table.concat(walker, " ")
  end
  return numbers
end

--- Bullet runs in another process, so each round plays both sides from the start.
local function againstBullet(settings)
  local shape, list = hills(quadsAt(settings)), walkers(settings, quadsAt(settings))
  local plan = { count = #list, warmUp = WARM_UP, ticks = TICKS, tolerance = 0.25, atLeast = 0.9 }
  return settings.library.with(function(play)
    local ours, theirs, same = { step = {} }, {}, 1
    for round = 1, settings.rounds or ROUNDS do
      local walking = side(shape, list)
      ours.step[round] = measure.alternate({ scale = 1, rounds = 1 }, plan, { walking })[1].step[1]
      local seconds, places = play(describe(shape, list))
      local function outcome(i) return places[i][1], places[i][2], places[i][3] end
      theirs[round], same =
        seconds / TICKS / #list, measure.agreement(plan, walking, { outcome = outcome } --[[@as any]])
    end
    return {
      step = measure.median(ours, function(round) return theirs[round] / ours.step[round] end),
      stepTime = measure.median(ours, function(round) return ours.step[round] end),
      theirTime = measure.median(ours, function(round) return theirs[round] end),
      same = same,
    }
  end)
end

--- The same count of walkers on a mesh with ten times the triangles: on the same part of it, or all over it.
local function growth(label, areBoxes, spreadsOut)
  local function run(settings)
    local quads = quadsAt(settings)
    local more = 2 * math.floor(quads * math.sqrt(10) / 2 + 0.5)
    local list = walkers(settings, quads)
    local small = side(hills(quads), list, areBoxes)
    local large = side(hills(more), spreadsOut and walkers(settings, more) or list, areBoxes)
    return measure.ratios(settings, { count = #list, warmUp = WARM_UP, ticks = 15 }, small, large)
  end
  return { label = label, run = run }
end

---@type table<string, bench.Case>
return {
  bullet = {
    name = "mesh-bullet",
    title = "Capsules on hills of 128 × 128 quads",
    trials = { { label = "1,000 capsules", peer = "Bullet", run = againstBullet } },
    columns = {
      { figure = "step", heading = "speed", unit = "ratio" },
      { figure = "stepTime", heading = "ns", unit = "ns" },
      { figure = "theirTime", heading = "Bullet's", unit = "ns" },
    },
  },
  growth = {
    name = "mesh-growth",
    title = "The same hills with ten times the triangles",
    trials = { growth("capsules"), growth("capsules, spread over all of it", false, true), growth("boxes", true) },
    columns = {
      { figure = "stepTime", heading = "ns", unit = "ns" },
      { figure = "step", heading = "ten times the triangles", unit = "ratio" },
    },
  },
}
