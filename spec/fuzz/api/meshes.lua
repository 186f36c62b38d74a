--- The API fuzzer's calls on meshes and capsules.
local K = require("kinematics")
local kit = require("spec.robustness.kit")
local values = require("spec.fuzz.api.values")

local number = values.number

local meshes = {}

local function spawn(fuzzer, site)
  local random, vertices, triangles = fuzzer.random, {}, {}
  local count = random:integer(1, 8)
  for at = 1, 3 * count do
    vertices[at] = number(fuzzer, -9, 9)
  end
  for at = 1, 3 * random:integer(0, 12) do
    triangles[at] = random:integer(1, count)
  end
  local options =
    { vertices = values.spoiled(fuzzer, vertices, { 1, 3 }), triangles = values.spoiled(fuzzer, triangles, { 1, 3 }) }
  fuzzer:keep(site, "mesh", fuzzer:call(site, K.newMesh, values.spoiled(fuzzer, options, { "vertices", "triangles" })))
  local x, y, z = number(fuzzer, -9, 9), number(fuzzer, -9, 9), number(fuzzer, -9, 9)
  local id = fuzzer:send(site, site.world, "spawnMesh", fuzzer:recall(site, "mesh"), x, y, z)
  fuzzer:keep(site, "id", id)
  return id
end

function meshes.spawn(fuzzer, site)
  local mesh = fuzzer:send(
    site,
    site.world,
    "getMesh",
    fuzzer.random:chance(0.5) and spawn(fuzzer, site) or values.id(fuzzer, site)
  )
  fuzzer:keep(site, "mesh", mesh)
  fuzzer:send(site, fuzzer:recall(site, "mesh"), fuzzer.random:pick { "read", "bounds" })
end

--- The other modes raise at a solid mesh or a capsule, so these mostly last for only a few ticks of slide mode.
function meshes.slide(fuzzer, site)
  local random, world = fuzzer.random, site.world
  local mesh, round = spawn(fuzzer, site), values.id(fuzzer, site)
  local capsules = site.stores[K.CapsuleTag]
  fuzzer:send(site, site.stores[kit.Solid], "add", mesh)
  fuzzer:send(site, capsules, "add", round)
  local options = { slide = true, gravity = 30, terminalVelocity = 50, stepHeight = number(fuzzer, 0, 1) }
  options.staticTag, options.dynamicTag, options.moverTag = kit.Solid, kit.Walker, kit.Mover
  local system = fuzzer:call(site, K.makeKinematics3DSystem, options)
  for _ = 1, system and 3 or 0 do
    fuzzer:call(nil, system.run, { world = world, dt = 1 / 20 })
  end
  if random:chance(0.1) then return end
  fuzzer:send(site, capsules, "delete", round)
  fuzzer:send(site, site.stores[kit.Solid], "delete", mesh)
end

return meshes
