-- What must hold in any room full of bodies. See spec/support/seeds.lua for trying more seeds, or one.
local core = require("kinematics.core")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local geometry = require("spec.support.geometry")
local newRoom = require("spec.support.crowded_room")
local seeds = require("spec.support.seeds")

local TICKS = 60

--- Far above rounding, far below anything visible.
local SLACK = 1e-6

local laws = {}

laws["ends outside every fixed solid, and inside a mover only when crushed"] = function(room, _, body)
  return geometry.isOutside(body, room.solids, SLACK)
end

laws["stays in its half of the room"] = function(room, before, body)
  return room:contains(body, SLACK) and (before.centre < room.partition.x) == (body.centre < room.partition.x)
end

laws["does not sink through a one-way solid"] = function(room, before, body)
  -- A body may walk off the edge, and be pushed back in from the side.
  if body.x ~= before.x or body.z ~= before.z or before.vx ~= 0 or before.vz ~= 0 then return true end
  return not geometry.sankThroughOneWay(before, body, room.solids, SLACK)
end

laws["gains no speed but from gravity"] = function(room, before, body)
  local vy = math.abs(before.vy) + room.options.gravity / 60
  return body.vx ^ 2 + body.vy ^ 2 + body.vz ^ 2 <= before.vx ^ 2 + vy ^ 2 + before.vz ^ 2 + SLACK
end

local function enforceLaws(room, tick)
  local before, after = room:tick()
  for index, body in ipairs(after) do
    for law, holds in pairs(laws) do
      expect.that(holds(room, before[index], body), "tick %d, body %d: not '%s'", tick, index, law)
    end
    for other = 1, room.bodies[index].isSolid and index - 1 or 0 do
      local overlaps = room.bodies[other].isSolid and geometry.penetrates(body, after[other], SLACK)
      expect.that(not overlaps, "tick %d: the solid bodies %d and %d overlap", tick, other, index)
    end
  end
end

local function changed(frame, field)
  return { dimensions = frame.dimensions, axis = frame.axis, continuous = true, [field] = true }
end

local function expectSameMoves(room, image)
  for tick = 1, TICKS do
    local _, expected = room:tick()
    local _, actual = image:tick()
    for index, body in ipairs(expected) do
      local wanted = { x = body.x, y = body.y, z = body.z, vx = body.vx, vy = body.vy, vz = body.vz }
      wanted.onGround, wanted.crushed = body.onGround, body.crushed
      local problem = expect.mismatch(wanted, actual[index], SLACK)
      expect.that(not problem, "tick %d, body %d: %s", tick, index, problem)
    end
  end
end

--- A room whose `log` lists its hits as text.
local function newLoggedRoom(frame, seed)
  local log = {}
  local function onHit(_, hit)
    log[#log + 1] = ("%s %s %.17g %.17g %.17g %.17g"):format(hit.body, hit.solid, hit.nx, hit.ny, hit.nz, hit.speed)
  end
  local room = newRoom(frame, seed, { bothWaysUp = true, onHit = onHit })
  room.log = log
  return room
end

--- Runs a logged room, with input unless it is `idle`, and gives the hash and the hits of each tick.
local function history(room, ticks, idle)
  local lines = {}
  for tick = 1, ticks do
    local first = #room.log + 1
    if idle then
      room.stage:tick()
    else
      room:tick()
    end
    lines[tick] = room.stage.world:hash() .. "\n" .. table.concat(room.log, "\n", first)
  end
  return lines
end

for frame in frames.plain { continuous = true } do
  describe("a crowded room in " .. frame.name, function()
    it("obeys every law on every tick", function()
      seeds.each(6, function(_, seed)
        local room = newRoom(frame, seed, { bothWaysUp = seed % 3 == 0 })
        for tick = 1, TICKS do
          enforceLaws(room, tick)
        end
      end)
    end)

    it("gives the mirrored result when it is mirrored", function()
      seeds.each(
        3,
        function(_, seed) expectSameMoves(newRoom(frame, seed), newRoom(changed(frame, "mirrored"), seed)) end
      )
    end)

    it("gives the mirrored result when it is upside down", function()
      seeds.each(3, function(_, seed)
        local variant = { twoWay = true }
        expectSameMoves(newRoom(frame, seed, variant), newRoom(changed(frame, "upsideDown"), seed, variant))
      end)
    end)

    it("has the same hashes and hits without coasting", function()
      seeds.each(3, function(_, seed)
        local room, plain = newLoggedRoom(frame, seed), newLoggedRoom(frame, seed)
        core.allowCoasting(plain.stage.world, false)
        assert.same(history(plain, TICKS), history(room, TICKS))
        assert.same(history(plain, TICKS, true), history(room, TICKS, true))
        assert.is_true(#room.log > 0)
      end)
    end)

    it("goes on with the same hashes and hits after a restore, and after a load into another world", function()
      seeds.each(3, function(random, seed)
        local room, other = newLoggedRoom(frame, seed), newLoggedRoom(frame, seed)
        local world = room.stage.world
        history(room, random:integer(1, 40))
        local snapshot, save = world:snapshot(), world:serialize()
        local expected = history(room, 20, true)
        history(room, 5)
        world:restore(snapshot)
        assert.same(expected, history(room, 20, true))
        for _, body in ipairs(other.bodies) do
          body:destroy()
        end
        other.stage.world:deserialize(save)
        assert.same(expected, history(other, 20, true))
      end)
    end)
  end)
end
