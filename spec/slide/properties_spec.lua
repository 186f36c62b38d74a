local K = require("kinematics")
local Rig = require("spec.slide.rig")
local model = require("spec.slide.model")
local seeds = require("spec.support.seeds")
local shapes = require("spec.slide.shapes")

local DT, GRAVITY = Rig.DT, 30

local function length(x, y, z) return math.sqrt(x * x + y * y + z * z) end

local function check(holds, problem, ...)
  if not holds then error(problem:format(...), 2) end
end

--- One body in one mesh. Capsules and boxes take turns, and so do the origin and a place 10,000 units out on each axis.
local Trial = {}
Trial.__index = Trial

function Trial.new(random, seed, shape, options, x, y, z)
  local offset = seed % 4 < 2 and 0 or 10000
  local self = setmetatable({ kind = seed % 2 == 0 and "capsule" or "box", offset = offset, tick = 0 }, Trial)
  shape = shapes.shifted(shape, offset)
  local width = random:number(0.4, 1)
  local size = { w = width, h = width + random:number(0, 1), d = width }
  self.rig, self.triangles, self.half = Rig.new(options), model.triangles(shape), { width / 2, size.h / 2, width / 2 }
  self.rig:mesh(shape)
  self.id = self.rig:body(self.kind, x + offset, y + offset, z + offset, { [K.ShapeAabb3Def] = size })
  return self
end

function Trial:center() return { self.rig.positions:read(self.id) } end

function Trial:isWithin(margin) return model.meets(self.triangles, self.kind, self:center(), self.half, margin) end

--- Runs a tick, checks what must always hold, and returns how far the body went. A speed that is nil stays as it is.
function Trial:step(vx, vy, vz)
  local velocities, from = self.rig.velocities, self:center()
  local oldX, oldY, oldZ = velocities:read(self.id)
  vx, vy, vz = vx or oldX, vy or oldY, vz or oldZ
  velocities:write(self.id, vx, vy, vz)
  self.rig:run()
  self.tick = self.tick + 1

  local to, newX, newY, newZ = self:center(), velocities:read(self.id)
  local dx, dy, dz, across = to[1] - from[1], to[2] - from[2], to[3] - from[3], length(vx, 0, vz)
  check(not self:isWithin(-1e-6), "tick %d: it is inside", self.tick)
  check(length(newX, 0, newZ) <= across * (1 + 1e-12), "tick %d: it gained horizontal speed", self.tick)
  check(math.abs(newY) <= math.abs(vy - GRAVITY * DT), "tick %d: it gained vertical speed", self.tick)
  check(length(dx, 0, dz) <= length(vx, vy - GRAVITY * DT, vz) * DT + 0.002, "tick %d: it was flung", self.tick)
  check(not self.rig:onGround(self.id) or self:isWithin(0.001), "tick %d: it stands on nothing", self.tick)
  return dx, dy, dz
end

function Trial:land()
  for _ = 1, 600 do
    self:step(0, nil, 0)
    if self.rig:onGround(self.id) then return end
  end
  error("it never lands")
end

--- Checks that the body keeps its speed, its heading and the ground.
function Trial:walkFreely(vx, vz, ticks, tolerance)
  for _ = 1, ticks do
    local dx, _, dz = self:step(vx, nil, vz)
    local keptX, _, keptZ = self.rig.velocities:read(self.id)
    check(
      length(dx - vx * DT, 0, dz - vz * DT) < (tolerance or 1e-7),
      "tick %d: it went %g, %g of %g, %g",
      self.tick,
      dx,
      dz,
      vx * DT,
      vz * DT
    )
    check(keptX == vx and keptZ == vz, "tick %d: its velocity changed", self.tick)
    check(self.rig:onGround(self.id), "tick %d: it left the ground", self.tick)
  end
end

--- Checks that the body does not move at all, once it has had `grace` ticks to come to rest.
function Trial:staysPut(vx, vz, grace)
  for tick = 1, grace + 5 do
    local moved = length(self:step(vx, nil, vz))
    check(tick <= grace or moved < 1e-9, "tick %d: it moved by %g", self.tick, moved)
  end
end

local function heading(random, speed)
  local angle = random:chance(0.25) and random:integer(0, 7) * math.pi / 4 or random:number(0, 2 * math.pi)
  return speed * math.cos(angle), speed * math.sin(angle)
end

--- Lines across a span at uneven distances, some of them a hair apart, which makes slivers.
local function unevenLines(random, from, to)
  local lines = { [0] = from }
  while lines[#lines] < to do
    lines[#lines + 1] = lines[#lines] + (random:chance(0.3) and 10 ^ random:number(-7, -2) or random:number(0.3, 3))
  end
  return lines
end

describe("a sliding body", function()
  it("never gets out of a closed mesh, at any speed", function()
    seeds.each(12, function(random, seed)
      local options = { stepHeight = random:pick { 0, 0.3 }, maxSlope = random:pick { 20, 45, 70, 90 } }
      local trial = Trial.new(random, seed, shapes.cave(random, 4, 9), options, 0.3, -0.5, 0.2)
      trial.rig:run()
      if not model.encloses(trial.triangles, trial:center()) then return end
      for _ = 1, 15 do
        local speed = 10 ^ random:number(0, 8)
        local vx, vz = heading(random, speed)
        trial:step(vx, random:pick { 0, speed * random:number(-2, 2) }, vz)
        trial:step(vx, nil, vz)
        trial:step()
        check(model.encloses(trial.triangles, trial:center()), "tick %d: it got out", trial.tick)
      end
      trial.rig.velocities:write(trial.id, 0, 0, 0)
      trial:land()
      trial:staysPut(0, 0, 3)
    end)
  end)

  it("walks over gentle hills at its own speed, and rests on them", function()
    seeds.each(8, function(random, seed)
      local heights = {}
      local hills = shapes.sheet(shapes.empty(), 14, 14, function(column, row)
        heights[column * 15 + row] = heights[column * 15 + row] or random:number(0, 0.69)
        return { column - 7, heights[column * 15 + row], row - 7 }
      end)
      local trial = Trial.new(random, seed, hills, { stepHeight = random:pick { 0, 0.3 } }, 0, 1, 0)
      trial:land()
      for _ = 1, 3 do
        local speed = random:pick { 0.05, 4, 12, 90 }
        local vx, vz = heading(random, speed)
        trial:walkFreely(vx, vz, math.min(15, math.floor(2 / (speed * DT))))
        trial:staysPut(0, 0, 0)
      end
    end)
  end)

  it("neither sinks into jagged ground nor jitters on it", function()
    seeds.each(8, function(random, seed)
      local heights = {}
      local crags = shapes.sheet(shapes.empty(), 10, 10, function(column, row)
        local isRim = column % 10 == 0 or row % 10 == 0
        heights[column * 11 + row] = heights[column * 11 + row] or (isRim and 40 or random:number(0, 3))
        return { 1.5 * column - 7.5, heights[column * 11 + row], 1.5 * row - 7.5 }
      end)
      local trial = Trial.new(random, seed, crags, { stepHeight = random:pick { 0, 0.3 } }, 0, 3.1, 0)
      for _ = 1, 3 do
        local vx, vz = heading(random, random:pick { 3, 8, 200 })
        for tick = 1, 15 do
          trial:step(vx, tick == 1 and random:pick { 0, 9 } or nil, vz)
        end
        check(trial:center()[2] > trial.offset, "it fell through")
      end
      trial:land()
      trial:staysPut(0, 0, 3)
    end)
  end)

  it("catches on no edge of a tilted floor or of a wall, slivers included", function()
    seeds.each(12, function(random, seed)
      local riseX, riseZ = heading(random, random:pick { 0, random:number(0, 0.9) })
      local alongX, alongZ = heading(random, 1)
      local function pointAt(along, across, up)
        local x, z = along * alongX - across * alongZ, along * alongZ + across * alongX
        return { x, x * riseX + z * riseZ + up, z }
      end
      local columns, rows, levels = unevenLines(random, -2, 12), unevenLines(random, -4, 2), unevenLines(random, -1, 3)
      local shape = shapes.empty()
      shapes.sheet(shape, #columns, #rows, function(column, row) return pointAt(columns[column], rows[row], 0) end)
      shapes.sheet(
        shape,
        #columns,
        #levels,
        function(column, level) return pointAt(columns[column], 1, levels[level]) end
      )
      local trial = Trial.new(random, seed, shape, { stepHeight = random:pick { 0, 0.3 } }, 0, 0.7, 0)
      trial:land()
      trial:walkFreely(6 * alongX, 6 * alongZ, 20)

      local press = random:pick { 1, 6, 100 }
      for _ = 1, 50 do
        local dx, _, dz = trial:step(9 * alongX - press * alongZ, nil, 9 * alongZ + press * alongX)
        check(math.abs(dx * alongX + dz * alongZ - 9 * DT) < 1e-6, "tick %d: it caught", trial.tick)
        check(trial.rig:onGround(trial.id), "tick %d: it left the ground", trial.tick)
      end
      local vx, _, vz = trial.rig.velocities:read(trial.id)
      check(length(vx - 9 * alongX, 0, vz - 9 * alongZ) < 1e-4, "it has the velocity %g, %g", vx, vz)
    end)
  end)

  it("comes to rest in a corner of any angle, whichever way the walls lean", function()
    seeds.each(16, function(random, seed)
      local half = math.rad(random:pick { 4, 15, 45, 70, random:number(4, 80) })
      local turn, lean = random:number(0, 2 * math.pi), random:pick { 0, 0, random:number(-1, 1) }
      local function pointAt(back, side, y)
        local along, across = 2 / math.sin(half) - back * math.cos(half) + lean * y / 4, side * back * math.sin(half)
        return { along * math.cos(turn) - across * math.sin(turn), y, along * math.sin(turn) + across * math.cos(turn) }
      end
      local shape = shapes.polygon(shapes.empty(), { -99, 0, -99 }, { 99, 0, -99 }, { 99, 0, 99 }, { -99, 0, 99 })
      for side = -1, 1, 2 do
        shapes.polygon(shape, pointAt(0, side, -1), pointAt(60, side, -1), pointAt(60, side, 4), pointAt(0, side, 4))
      end
      local trial = Trial.new(random, seed, shape, { stepHeight = random:pick { 0, 0.3 } }, 0, 0, 0)
      local angle = turn + random:number(-0.5, 0.5) * (math.pi / 2 - half)
      for _ = 1, 10 do
        trial:step(2000 * math.cos(angle), nil, 2000 * math.sin(angle))
      end
      local speed = random:pick { 0.5, 6, 300 }
      trial:staysPut(speed * math.cos(angle), speed * math.sin(angle), 2)
      check(length(trial.rig.velocities:read(trial.id)) == 0, "it still has a velocity")
      trial:walkFreely(-3 * math.cos(turn), -3 * math.sin(turn), 3)
    end)
  end)

  it("goes up and down stairs at its own speed, and rests on them", function()
    seeds.each(8, function(random, seed)
      local rise, tread = random:pick { 0.3, random:number(0.05, 0.3) }, random:number(0.25, 0.6)
      local trial = Trial.new(random, seed, shapes.stairs(5, rise, tread), { stepHeight = 0.3 }, 0.4, 0, 0)
      trial:land()
      local vx = random:pick { 2, 5, 40 }
      local vz, ticks = vx * random:pick { 0, random:number(-2, 2) }, math.ceil((0.6 + 2.5 * tread) / (vx * DT))
      for sign = 1, -1, -2 do
        for _ = 1, 2 do
          trial:walkFreely(sign * vx, sign * vz, ticks, 0.001)
          trial:staysPut(0, 0, 0)
        end
        local top = select(2, trial.rig:feet(trial.id)) - trial.offset
        check(math.abs(top - (sign > 0 and 5 * rise or 0)) < 0.001, "it ends at the height %g", top)
      end
    end)
  end)

  it("is stopped by the thinnest triangle, however fast it goes", function()
    seeds.each(40, function(random, seed)
      local thickness, dx, dz = 10 ^ random:number(-9, 0), heading(random, 1)
      local tilt = random:number(-2, 2)
      local needle = shapes.polygon(
        shapes.empty(),
        { -9 * dz, 9 * tilt, 9 * dx },
        { 9 * dz, -9 * tilt, -9 * dx },
        { 0, thickness, 0 }
      )
      local trial = Trial.new(random, seed, needle, {}, 0, 0, 0)
      local offset, speed = trial.offset, 10 ^ random:number(3, 9)
      trial.rig.positions:write(trial.id, offset - 3 * dx, offset, offset - 3 * dz)
      trial:step(speed * dx, GRAVITY * DT, speed * dz)
      local contacts = trial.rig.contacts:get(trial.id)
      check(contacts.onWall, "it went through")
    end)
  end)
end)
