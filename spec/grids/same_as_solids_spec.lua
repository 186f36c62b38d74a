-- A grid against its cells spawned as solids. The two must agree to the last bit. So sizes are exact in binary wherever
-- the solids' places are rounded in another way: in 3D, where they are given by their centres, and when they move.
local K = require("kinematics")
local Twins = require("spec.grids.twins")
local collect = require("spec.support.collect")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local AXES, SIZES, SPEEDS = { "x", "y", "z" }, { "w", "h", "d" }, { "vx", "vy", "vz" }

-- Push-out refuses the kinds after the first six.
local PUSH_OUT_KINDS = 6

local function kindsFor(dimensions, size, isPushOut)
  local kinds = {
    [2] = { solid = false },
    [3] = { y = size / 2 },
    [4] = { x = size / 4, w = size / 2, h = size / 4 },
    [5] = { category = 2 },
  }
  if isPushOut then return kinds end
  local function slope(low, high, axis)
    if dimensions == 2 then return { topLeft = low * size, topRight = high * size } end
    return { axis = axis, topMin = low * size, topMax = high * size }
  end
  kinds[7], kinds[8] = { oneWay = true }, { slope = slope(1, 0, "x") }
  kinds[9], kinds[10] = { slope = slope(0, 0.5, "z") }, { slope = slope(0.25, 0, "x"), oneWay = true, h = size / 2 }
  kinds[11], kinds[12] = { surface = { vx = 2 * size } }, {}
  return kinds
end

--- Terrain that spans several chunks, with a floor and scattered cells.
local function newTwins(random, dimensions, isPushOut, mayMove)
  local size = random:pick { 0.5, 1, 16, (dimensions == 2 and not mayMove) and 0.3 or 2 }
  local options = { w = 20, h = 18, cellSize = size, kinds = kindsFor(dimensions, size, isPushOut) }
  if dimensions == 3 then
    options.w, options.h, options.d = 10, 9, 10
  end
  for axis = 1, dimensions do
    options[AXES[axis]] = random:pick { 0, -3.25 * size, 4096 }
  end
  local twins = Twins.new(options)
  local lastKind = isPushOut and PUSH_OUT_KINDS or 12
  function twins.randomKind() return random:chance(0.4) and 1 or random:integer(1, lastKind) end
  local density = random:pick { 0.03, 0.15, 0.4 }
  for _, id in ipairs(twins.ids) do
    local cell = twins.cellOf[id]
    local isFloor = cell[2] == (dimensions == 2 and options.h - 1 or 0)
    if isFloor or random:chance(density) then twins:set(cell, isFloor and 1 or twins.randomKind()) end
  end
  twins:finishEdits()
  return twins
end

--- Some lengths are round, so that boxes come to lie flush with cells.
local function randomLength(random, size, low, high)
  local cells = random:number(low, high)
  return size * (random:chance(0.5) and math.floor(cells * 4 + 0.5) / 4 or cells)
end

local function randomBox(random, twins, smallest)
  local options, position, shape = twins.options, {}, {}
  for axis = 1, twins.dimensions do
    position[AXES[axis]] = options[AXES[axis]] + randomLength(random, options.cellSize, -1, options[SIZES[axis]])
    shape[SIZES[axis]] = randomLength(random, options.cellSize, smallest, 2)
  end
  return position, shape
end

local function randomVelocity(random, twins)
  local velocity, fastest = {}, random:pick { 4, 12, 200 }
  for axis = 1, twins.dimensions do
    velocity[SPEEDS[axis]] = randomLength(random, twins.options.cellSize, -fastest, fastest)
  end
  return velocity
end

local TUNINGS = {
  [2] = { upsideDown = true },
  [5] = { dropThrough = true, bounce = 0.5 },
  [8] = { carries = true, pushable = true },
}

local function addBodies(random, twins, options)
  local defs, bodies = Twins.defs[twins.dimensions], {}
  for number = 1, 8 do
    local position, shape = randomBox(random, twins, 0.25)
    local parts = { [defs[1]] = position, [defs[2]] = randomVelocity(random, twins), [defs[3]] = shape, [defs[4]] = {} }
    parts[Twins.Dynamic], parts[Twins.Solid] = true, number == 8
    parts[K.ContactsDef] = number % 2 == 0 and {} or nil
    parts[K.FilterDef] = number == 3 and { mask = 1 } or number == 4 and { mask = 2 } or nil
    parts[K.BodyDef] = (options.continuous or options.slide or number ~= 8) and TUNINGS[number] or nil
    parts[K.CapsuleTag] = options.slide and number > 3 and number < 8
    bodies[number] = twins:spawn(parts)
  end
  return bodies
end

local function editRound(random, twins, id)
  local cell = { twins.grid:cellAt(twins.gridded.positions:read(id)) }
  for axis = 1, twins.dimensions do
    cell[axis] = math.max(0, math.min(cell[axis] + random:integer(-1, 2), twins.options[SIZES[axis]] - 1))
  end
  twins:set(cell, random:chance(0.6) and 0 or twins.randomKind())
end

local function expectSameRow(twins, name, id)
  local ours, theirs = { twins.gridded[name]:read(id) }, { twins.spawned[name]:read(id) }
  for field, value in ipairs(theirs) do
    if ours[field] ~= value then assert.same(theirs, ours, name .. " of " .. id) end
  end
end

local function expectSameBody(twins, id)
  for _, name in ipairs { "positions", "velocities", "grounded" } do
    expectSameRow(twins, name, id)
  end
  local ours, theirs = twins.gridded.contacts:get(id), twins.spawned.contacts:get(id)
  expect.that(not theirs or ours.crushed == theirs.crushed, "only one %d is crushed", id)
  for _, side in ipairs(theirs and { "ground", "wall", "ceiling" } or {}) do
    local solid, _, kind = twins:translate(theirs[side])
    expect.that(ours[side] == solid and ours[side .. "Kind"] == kind, "the %s of %d differs", side, id)
    expect.that(ours[side .. "Nx"] == theirs[side .. "Nx"], "the normal of the %s of %d differs", side, id)
  end
end

local function copyHit(twins, hit, key, isSpawned)
  local copy = {}
  for name, value in pairs(hit) do
    copy[name] = value
  end
  if isSpawned then
    local solid, cell = twins:translate(hit[key])
    copy[key], copy.cx, copy.cy, copy.cz = solid, unpack(cell)
  end
  return copy
end

local function expectSameHits(twins, key, ours, theirs)
  local translated = {}
  for number, hit in ipairs(theirs) do
    translated[number] = copyHit(twins, hit, key, true)
  end
  if #ours + #theirs > 0 then assert.same(translated, ours) end
  return #ours
end

--- The same question for an index of either number of dimensions.
local function ask(index, method, position, shape, motion, options)
  if not position.z and not motion then
    return index[method](index, position.x, position.y, shape.w, shape.h, options)
  end
  if not position.z then
    return index[method](index, position.x, position.y, shape.w, shape.h, motion.x, motion.y, options)
  end
  local box = { center = position, half = { x = shape.w / 2, y = shape.h / 2, z = shape.d / 2 } }
  if motion then return index[method](index, box, motion, options) end
  return index[method](index, box, options)
end

local function queryClosure(dimensions)
  if dimensions == 3 then
    return function(ctx, box) return ctx.world:getIndex3(Twins.Solid):query(box) end
  end
  return function(ctx, x, y, w, h) return ctx.world:getIndex(Twins.Solid):query(x, y, w, h) end
end

local function listClosure()
  return function(ctx) return collect(ctx.world:getTag(Twins.Solid):each()) end
end

local modes = {
  { name = "push-out", options = {} },
  -- In 3D a push can take a body out of the box that the closure was asked about, and a grid has cells there too.
  { name = "push-out with a closure", options = {}, closure = queryClosure, only = 2 },
  { name = "push-out with a list", options = {}, closure = listClosure },
  { name = "continuous mode", options = { continuous = true } },
  { name = "continuous mode with a closure", options = { continuous = true }, closure = queryClosure },
  { name = "continuous mode with a list", options = { continuous = true }, closure = listClosure },
  { name = "a top-down world", options = { continuous = true, topDown = true }, only = 2 },
  { name = "slide mode", options = { slide = true }, only = 3 },
  {
    name = "slide mode on a grid that moves",
    options = { slide = true, moverTag = Twins.Mover },
    moves = true,
    only = 3,
  },
  { name = "a grid that moves", options = { continuous = true, moverTag = Twins.Mover }, moves = true },
}

local function isPushOut(mode) return not (mode.options.continuous or mode.options.slide) end

local function addSystems(random, twins, mode)
  local size, dimensions = twins.options.cellSize, twins.dimensions
  local options = { gravity = mode.options.topDown and 0 or 32 * size, terminalVelocity = 256 * size }
  options.staticTag, options.dynamicTag = Twins.Solid, Twins.Dynamic
  options.broadphase = mode.closure and mode.closure(dimensions)
  for name, value in pairs(mode.options) do
    options[name] = value
  end
  if not options.topDown and (options.continuous or dimensions == 3) then
    options.stepHeight = random:pick { 0, size / 2, size }
  end
  for _, side in ipairs(twins.sides) do
    options.onHit = not isPushOut(mode) and function(_, hit) table.insert(side.hits, copyHit(twins, hit)) end or nil
    side.system = (dimensions == 2 and K.makeKinematicsSystem or K.makeKinematics3DSystem)(options)
  end
end

local function play(random, twins, mode)
  local bodies, landings = addBodies(random, twins, mode.options), 0
  local gridded, spawned = twins.gridded, twins.spawned
  addSystems(random, twins, mode)
  for tick = 1, 48 do
    if mode.moves and tick % 16 == 1 then
      local size = twins.options.cellSize
      twins:launch { vx = random:integer(-8, 8) * size, vy = random:integer(-8, 8) * size }
    end
    if tick % 6 == 0 then
      for _, id in ipairs(bodies) do
        editRound(random, twins, id)
      end
      twins:finishEdits()
    end
    local kicked, velocity = random:pick(bodies), random:chance(0.3) and randomVelocity(random, twins)
    for _, side in ipairs(twins.sides) do
      if velocity then side.velocities:set(kicked, velocity) end
      side.hits = {}
      side.system.run(side.ctx)
    end
    expectSameHits(twins, "solid", gridded.hits, spawned.hits)
    if velocity then
      local motion = { velocity.vx / 32, velocity.vy / 32, velocity.vz and velocity.vz / 32 }
      local ours = gridded.system:move(gridded.ctx, kicked, unpack(motion))
      expectSameHits(twins, "solid", ours, spawned.system:move(spawned.ctx, kicked, unpack(motion)))
    end
    for _, id in ipairs(bodies) do
      expectSameBody(twins, id)
      local contacts = gridded.contacts:get(id)
      if contacts and contacts.groundKind + contacts.wallKind > 0 then landings = landings + 1 end
    end
  end
  return landings
end

for dimensions = 2, 3 do
  describe("a " .. dimensions .. "D grid is the same as its cells spawned as solids", function()
    for _, mode in ipairs(modes) do
      if (mode.only or dimensions) == dimensions then
        it("in " .. mode.name .. ", while cells are edited round the bodies", function()
          local contacts = 0
          seeds.each(
            5,
            function(random)
              contacts = contacts + play(random, newTwins(random, dimensions, isPushOut(mode), mode.moves), mode)
            end
          )
          assert.is_true(contacts > 0)
        end)
      end
    end

    it("in cast, castAll, fits and query", function()
      local hits = 0
      seeds.each(6, function(random)
        local twins = newTwins(random, dimensions)
        local ours, theirs = twins.gridded.index(Twins.Solid), twins.spawned.index(Twins.Solid)
        for _ = 1, 60 do
          local position, shape = randomBox(random, twins, 0)
          local motion, isRay = {}, random:chance(0.5)
          for axis = 1, dimensions do
            if isRay then shape[SIZES[axis]] = 0 end
            motion[AXES[axis]] = random:chance(0.25) and 0 or randomLength(random, twins.options.cellSize, -30, 30)
          end
          local options = { mask = random:pick { 1, 2, 3, 3 } }
          local expected = { ask(theirs, "cast", position, shape, motion, options) }
          expected[1] = twins:translate(expected[1])
          assert.same(expected, { ask(ours, "cast", position, shape, motion, options) })
          local all = ask(ours, "castAll", position, shape, motion, options)
          hits = hits + expectSameHits(twins, "id", all, ask(theirs, "castAll", position, shape, motion, options))
          assert.equal(
            ask(theirs, "fits", position, shape, nil, options),
            ask(ours, "fits", position, shape, nil, options)
          )

          local cells = ask(twins.spawned.index(Twins.Terrain), "query", position, shape)
          assert.same({ cells[1] and twins.grid.id }, ask(ours, "query", position, shape))
        end
      end)
      assert.is_true(hits > 0)
    end)

    it("to a trigger", function()
      local overlaps = 0
      seeds.each(8, function(random)
        local twins = newTwins(random, dimensions, false, true)
        addBodies(random, twins, { continuous = true })
        addSystems(random, twins, { options = { continuous = true, moverTag = Twins.Mover } })
        if random:chance(0.5) then twins:launch { vx = 96 * twins.options.cellSize } end
        local gridIsA, options = random:chance(0.5), { swept = random:chance(0.5) }
        options.margin = random:pick { 0, twins.options.cellSize / 4 }
        options.a, options.b = gridIsA and Twins.Terrain or Twins.Dynamic, gridIsA and Twins.Dynamic or Twins.Terrain
        local touching
        function options.onEnter(_, a, b) touching[gridIsA and b or a] = true end
        options.onStay = options.onEnter
        local trigger = (dimensions == 2 and K.makeTriggerSystem or K.makeTrigger3DSystem)(options)
        for _ = 1, 12 do
          for _, side in ipairs(twins.sides) do
            side.hits, side.touching = {}, {}
            touching = side.touching
            side.system.run(side.ctx)
            trigger.run(side.ctx)
          end
          assert.same(twins.spawned.touching, twins.gridded.touching)
          overlaps = overlaps + (next(touching) and 1 or 0)
        end
      end)
      assert.is_true(overlaps > 0)
    end)
  end)
end
