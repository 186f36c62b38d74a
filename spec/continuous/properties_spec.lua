-- What must hold in any level. See spec/support/seeds.lua for trying more seeds, or one.
local Room = require("spec.support.random_room")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local geometry = require("spec.support.geometry")
local seeds = require("spec.support.seeds")

local TICKS = 100

--- Far above rounding, far below anything visible.
local SLACK = 1e-6

local laws = {}

laws["ends outside every solid"] = function(room, _, body) return geometry.isOutside(body, room.solids, SLACK) end

laws["stays in the room"] = function(room, _, body) return room:contains(body, SLACK) end

laws["gains no speed but from gravity"] = function(room, before, body)
  local vy = math.min(before.vy + room.options.gravity / 60, room.options.terminalVelocity)
  local allowed = math.sqrt(before.vx ^ 2 + vy ^ 2 + before.vz ^ 2)
  return math.sqrt(body.vx ^ 2 + body.vy ^ 2 + body.vz ^ 2) <= allowed + SLACK
end

laws["is on the ground only when it touches something"] = function(room, _, body)
  -- A body that bounces, or steps up during a jump, has touched the ground and is already leaving it.
  if not body.onGround or body.vy < 0 then return true end
  for _, solid in ipairs(room.solids) do
    if geometry.penetrates(body, solid, -SLACK) then return true end
  end
  return false
end

--- Whether some mover is close enough to have had a part in the body's tick.
local function isNearMover(room, before)
  for _, solid in ipairs(room.solids) do
    if solid.moves and geometry.overlaps(before, solid, 10 * room.unit) then return true end
  end
  return false
end

laws["is crushed by movers alone"] = function(room, before, body)
  if isNearMover(room, before) then return true end
  return not body.crushed
end

laws["is never thrown sideways"] = function(room, before, body)
  -- A steep slope turns some of a fall into a slide, and each mover that pushes adds its own move.
  local speed = math.abs(before.vx) + math.abs(before.vz) + math.abs(before.vy) + room.options.gravity / 60
  local reach = speed / 60 + 2 * (room.options.cornerCorrection or 0) + SLACK
  if isNearMover(room, before) then reach = reach + 25 * room.unit end
  return math.abs(body.x - before.x) <= reach and math.abs(body.z - before.z) <= reach
end

laws["does not sink through a one-way solid"] = function(room, before, body)
  if isNearMover(room, before) or body.x ~= before.x or body.z ~= before.z then return true end
  return not geometry.sankThroughOneWay(before, body, room.solids, SLACK)
end

local function enforceLaws(room)
  for tick = 1, TICKS do
    local before, after = room:tick()
    for index = 1, #after do
      for law, holds in pairs(laws) do
        expect.that(holds(room, before[index], after[index]), "tick %d, body %d: not '%s'", tick, index, law)
      end
    end
  end
end

--- Gives no more than was asked for, as a game's own grid would.
local function overlappingSolids(ctx, box, ...)
  if type(box) == "table" then return ctx.world:getIndex3(Stage.Static):query(box) end
  local y, w, h = ...
  return ctx.world:getIndex(Stage.Static):query(box, y, w, h)
end

local variants = {
  ["the solids are shuffled"] = { shuffled = true },
  ["a closure gives every solid"] = { broadphase = Stage.listSolids },
  ["a closure gives only what overlaps its box"] = { broadphase = overlappingSolids },
}

local function isSampled(frame)
  return frame.mirrored == frame.far and (frame.dimensions == 2 or frame.far == (frame.axis == "z"))
end

for frame in frames.each { continuous = true } do
  if isSampled(frame) then
    describe("a body in a random room in " .. frame.name, function()
      it("obeys every law on every tick", function()
        seeds.each(10, function(_, seed) enforceLaws(Room.new(frame, seed)) end)
      end)

      it("obeys them with no width or no height too", function()
        seeds.each(5, function(_, seed) enforceLaws(Room.new(frame, seed, { thin = true })) end)
      end)

      for change, variant in pairs(variants) do
        it("moves the same when " .. change, function()
          seeds.each(3, function(_, seed)
            local plain, changed = Room.new(frame, seed), Room.new(frame, seed, variant)
            for tick = 1, TICKS do
              plain:tick()
              changed:tick()
              for index, body in ipairs(plain.bodies) do
                local expected, actual = body:bits(), changed.bodies[index]:bits()
                expect.that(expected == actual, "tick %d, body %d: %s became %s", tick, index, expected, actual)
              end
            end
          end)
        end)
      end
    end)
  end
end
