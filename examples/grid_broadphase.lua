-- A broadphase of your own: a grid written in Lua. Leave `broadphase` out and the built-in index does this job, faster;
-- write one when the game already keeps a grid, or wants a say in what each body may hit.
local K = require("kinematics")

local Solid = K.defineTag("solid")
local CELL = 32

local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef } do
  world:registerComponent(def)
end
local solids = world:registerTag(Solid)

local grid = {}

local function addSolid(x, y, w, h)
  local id = world:spawn { [K.PositionDef] = { x = x, y = y }, [K.ShapeAabbDef] = { w = w, h = h }, [Solid] = true }
  for column, row in K.cellsForAabb(x, y, w, h, CELL) do
    local key = column .. "," .. row
    grid[key] = grid[key] or {}
    table.insert(grid[key], id)
  end
end

for tile = 0, 999 do
  addSolid(tile * 16, 96, 16, 16)
end
addSolid(200, 32, 16, 64)

local mostCandidates = 0

-- Answering with too much, or with an id twice, does no harm: every candidate is tested.
local function nearby(_, x, y, w, h)
  local candidates = {}
  for column, row in K.cellsForAabb(x, y, w, h, CELL) do
    for _, id in ipairs(grid[column .. "," .. row] or {}) do
      candidates[#candidates + 1] = id
    end
  end
  mostCandidates = math.max(mostCandidates, #candidates)
  return candidates
end

local hero = world:spawn {
  [K.PositionDef] = { x = 0, y = 0 },
  [K.ShapeAabbDef] = { w = 12, h = 14 },
  [K.VelocityDef] = { vx = 120 },
  [K.GroundedDef] = {},
}

local physics =
  K.makeKinematicsSystem { gravity = 1200, terminalVelocity = 900, staticTag = Solid, broadphase = nearby }
local ctx = { world = world, dt = 1 / 60 }
for _ = 1, 120 do
  physics.run(ctx)
end

print(("stopped by the wall at %g, %g"):format(world:getStore(K.PositionDef):read(hero)))
print(("at most %d of %d solids were tested at a time"):format(mostCandidates, solids:count()))
