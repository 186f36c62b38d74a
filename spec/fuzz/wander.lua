--- Lets capsules wander through an OBJ level, and checks against the specs' model that none crosses a triangle or ends
--- inside one.
---
---   scripts/lua spec/fuzz/wander.lua LEVEL.obj [BODIES [TICKS [SEED]]]
local K = require("kinematics")
local Level = require("kinematics.level")
local Random = require("spec.support.random")
local Rig = require("spec.slide.rig")
local model = require("spec.slide.model")

local level = assert(Level.load((assert(arg[1], "give an OBJ file"))))
local bodyCount, ticks = tonumber(arg[2] or 200), tonumber(arg[3] or 10000)
local random = Random.new(tonumber(arg[4] or 1))

local HALF, SIZE = { 0.3, 0.9, 0.3 }, { w = 0.6, h = 1.8, d = 0.6 }
local AXIS = HALF[2] - HALF[1]
local REACH = 2 -- more than a body reaches, and goes in a tick

local rig, cells, floors = Rig.new { stepHeight = 0.4, terminalVelocity = 45 }, {}, {}

local function keyOf(x, y, z) return (math.floor(x) * 65536 + math.floor(y)) * 65536 + math.floor(z) end

--- Files a triangle under each cell from which a body could reach it.
local function file(triangle)
  for x = math.floor(triangle.low[1] - REACH), triangle.high[1] + REACH do
    for y = math.floor(triangle.low[2] - REACH), triangle.high[2] + REACH do
      for z = math.floor(triangle.low[3] - REACH), triangle.high[3] + REACH do
        local key = keyOf(x, y, z)
        cells[key] = cells[key] or {}
        table.insert(cells[key], triangle)
      end
    end
  end
end

for _, mesh in ipairs(level.meshes) do
  rig:mesh { vertices = mesh.vertices, triangles = mesh.triangles }
  for _, triangle in ipairs(model.triangles(mesh)) do
    file(triangle)
    if triangle.high[2] - triangle.low[2] < 0.3 then floors[#floors + 1] = triangle end
  end
end

local function trianglesNear(point) return cells[keyOf(point[1], point[2], point[3])] or {} end

local function place(body)
  repeat
    local floor = random:pick(floors)
    local a, b, c = floor[1], floor[2], floor[3]
    body.at = { (a[1] + b[1] + c[1]) / 3, floor.high[2] + 1.2, (a[3] + b[3] + c[3]) / 3 }
  until not model.meets(trianglesNear(body.at), "capsule", body.at, HALF, 0.01)
  rig.positions:write(body.id, body.at[1], body.at[2], body.at[3])
  rig.velocities:write(body.id, 0, 0, 0)
end

--- Whether the middle of the body, or either end of its axis, went through a triangle.
local function crossed(from, to)
  for _, triangle in ipairs(trianglesNear(to)) do
    local isNear = true
    for axis = 1, 3 do
      local reach = axis == 2 and AXIS or 0
      isNear = isNear and math.max(from[axis], to[axis]) + reach >= triangle.low[axis]
      isNear = isNear and math.min(from[axis], to[axis]) - reach <= triangle.high[axis]
    end
    for up = -1, isNear and 1 or -2 do
      local start, stop = { from[1], from[2] + up * AXIS, from[3] }, { to[1], to[2] + up * AXIS, to[3] }
      if model.crossing(triangle, start, stop) then return true end
    end
  end
  return false
end

local bodies, counts = {}, { ground = 0, wall = 0, fell = 0, crossed = 0, inside = 0 }
for number = 1, bodyCount do
  bodies[number] = { id = rig:body("capsule", 0, 0, 0, { [K.ShapeAabb3Def] = SIZE }), vx = 0, vz = 0 }
  place(bodies[number])
end

local function count(name, holds) counts[name] = counts[name] + (holds and 1 or 0) end

for tick = 1, ticks do
  for _, body in ipairs(bodies) do
    if random:chance(1 / 60) then
      local angle, speed = random:number(0, 2 * math.pi), random:number(1, 12)
      body.vx, body.vz = speed * math.cos(angle), speed * math.sin(angle)
    end
    local jumps = rig:onGround(body.id) and random:chance(1 / 120)
    rig.velocities:write(body.id, body.vx, jumps and 9 or select(2, rig.velocities:read(body.id)), body.vz)
  end
  rig:run()
  for number, body in ipairs(bodies) do
    local from = body.at
    body.at = { rig.positions:read(body.id) }
    count("ground", rig:onGround(body.id))
    count("wall", (rig.contacts:read(body.id)))
    count("crossed", crossed(from, body.at))
    -- This test is slow, so each body gets it on every tenth tick.
    count("inside", (tick + number) % 10 == 0 and model.meets(trianglesNear(body.at), "capsule", body.at, HALF, -1e-6))
    if body.at[2] < level.bounds.y - level.bounds.h / 2 - REACH then
      count("fell", true)
      place(body)
    end
  end
end

local report = "%d moves: %d on the ground, %d against a wall, %d falls off the level; %d crossings, %d inside"
print(report:format(bodyCount * ticks, counts.ground, counts.wall, counts.fell, counts.crossed, counts.inside))
os.exit(counts.crossed + counts.inside == 0 and 0 or 1)
