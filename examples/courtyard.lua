-- Slide mode: a capsule goes along a slanted wall, round a pillar and up a spiral ramp, and rides a moving platform.
-- The meshes are made here. Those of a level come from an OBJ file, in the same form.
local K = require("kinematics")
local Scene = require("kinematics.scene")

--- A ribbon between two lines, of which `edgesAt` gives one point each, for a share from 0 to 1.
local function ribbon(name, pieces, edgesAt)
  local mesh = { name = name, vertices = {}, triangles = {} }
  for piece = 0, pieces do
    for _, coordinate in ipairs(edgesAt(piece / pieces)) do
      table.insert(mesh.vertices, coordinate)
    end
    for _, corner in ipairs(piece > 0 and { -1, 0, 2, -1, 2, 1 } or {}) do
      table.insert(mesh.triangles, 2 * piece + corner)
    end
  end
  return mesh
end

local floor = ribbon("floor", 1, function(t) return { 30 * t - 22, 0, -8, 30 * t - 22, 0, 8 } end)
local wall = ribbon("wall", 1, function(t) return { 8 * t - 20, 0, 2 - 4 * t, 8 * t - 20, 3, 2 - 4 * t } end)
local pillar = ribbon("pillar", 24, function(t)
  local x, z = math.cos(2 * math.pi * t) - 8, math.sin(2 * math.pi * t) - 2
  return { x, 0, z, x, 4, z }
end)
local ramp = ribbon("ramp", 32, function(t)
  local sin, cos = math.sin(2 * math.pi * t), math.cos(2 * math.pi * t)
  return { 5 * sin, 4 * t, -5 * cos, 2 * sin, 4 * t, -2 * cos }
end)
local platform = ribbon("platform", 1, function(t) return { 3 * t, 4, -5, 3 * t, 4, -2 } end)
platform.move = { points = { { x = 0, y = 0, z = 0 }, { x = 6, y = 2, z = 0 } }, speed = 3, wait = 1 }

---@type kinematics.LevelSketch
local level = {
  solids = {},
  meshes = { floor, wall, pillar, ramp, platform },
  objects = {
    { class = "start", x = -20, y = 0, z = 0 },
    { class = "goal", x = 7.5, y = 7, z = -3.5, w = 1, h = 1, d = 1 },
  },
}
local scene = Scene.new(level)
local position, contacts = scene.world:getStore(K.Position3DDef), scene.world:getStore(K.ContactsDef)

local touched = {}
local function step(input)
  scene:step(input)
  for _, side in ipairs { "ground", "wall" } do
    local mesh, at = scene:identify(contacts:get(scene.player)[side]), position:get(scene.player)
    if mesh and not touched[mesh] then print(("on the %s with its centre at y = %.1f"):format(mesh.name, at.y)) end
    touched[mesh or side] = true
  end
end

--- Heads straight for a place, whatever is in the way.
local function walkTo(x, z)
  for _ = 1, 600 do
    local at = position:get(scene.player)
    local distance = math.sqrt((x - at.x) ^ 2 + (z - at.z) ^ 2)
    if distance < 0.3 then return end
    step { x = (x - at.x) / distance, z = (z - at.z) / distance }
  end
end

local function waitUntil(isDone)
  for _ = 1, 600 do
    if not isDone() then step {} end
  end
end

walkTo(-10, -1.8)
walkTo(-1, -3.5)
for turn = 0.1, 0.97, 0.07 do
  walkTo(3.5 * math.sin(2 * math.pi * turn), -3.5 * math.cos(2 * math.pi * turn))
end
waitUntil(function() return position:get(scene.entities.meshes[5]).x > 2 end)
waitUntil(function() return position:get(scene.entities.meshes[5]).x < 1.51 end)
walkTo(1.5, -3.5)
waitUntil(function() return scene:getStatus() ~= "playing" end)
print(scene:getStatus())
