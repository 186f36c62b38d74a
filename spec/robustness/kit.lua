--- The definitions and systems that the fuzzers and the allocation test share. Between them they use every feature.
local K = require("kinematics")

local kit = {}

kit.Item = K.defineComponent("item", {
  { "weight", "number", 1 },
  { "count", "integer", 0 },
  { "lit", "boolean", false },
  { "owner", "entity" },
  { "label", "string", "none" },
  { "extra", "any" },
})
kit.Solid, kit.Block, kit.Mover = K.defineTag("solid"), K.defineTag("block"), K.defineTag("mover")
kit.Walker, kit.Crate, kit.Coin = K.defineTag("walker"), K.defineTag("crate"), K.defineTag("coin")

kit.tags = { kit.Solid, kit.Block, kit.Mover, kit.Walker, kit.Crate, kit.Coin, K.OneWayTag }

-- stylua: ignore
local FIELDS = {
  { K.PositionDef, "x y" }, { K.Position3DDef, "x y z" },
  { K.VelocityDef, "vx vy" }, { K.Velocity3DDef, "vx vy vz" },
  { K.ShapeAabbDef, "w h" }, { K.ShapeAabb3Def, "w h d" },
  { K.GroundedDef, "onGround" }, { K.Grounded3Def, "onGround" },
  { K.SlopeDef, "topLeft topRight bottomLeft bottomRight" }, { K.Slope3Def, "axis topMin topMax bottomMin bottomMax" },
  { K.BodyDef, "gravityScale stepScale bounce dropThrough carries pushable upsideDown" },
  { K.FilterDef, "category mask" }, { K.SurfaceDef, "vx vz grip" },
  { K.ContactsDef, "onWall onCeiling crushed ground wall ceiling groundNx groundNy groundNz wallNx wallNy wallNz "
    .. "ceilingNx ceilingNy ceilingNz groundKind wallKind ceilingKind" },
  { kit.Item, "weight count lit owner label extra" },
}

--- `fields` has the names of each component's fields, in order, and nothing for a tag.
kit.components, kit.definitions, kit.fields = {}, {}, {}
for number, entry in ipairs(FIELDS) do
  local def, names = entry[1], {}
  for name in entry[2]:gmatch("%a+") do
    names[#names + 1] = name
  end
  kit.components[number], kit.definitions[number], kit.fields[def] = def, def, names
end
for _, def in ipairs(kit.tags) do
  table.insert(kit.definitions, def)
end

-- It is not among the tags that are handed out at random, since only slide mode can play a world that has a capsule.
table.insert(kit.definitions, K.CapsuleTag)

function kit.register(world, def)
  if kit.fields[def] then return world:registerComponent(def) end
  return world:registerTag(def)
end

function kit.store(world, def)
  if kit.fields[def] then return world:getStore(def) end
  return world:getTag(def)
end

function kit.newWorld(definitions)
  local world = K.newWorld()
  for _, def in ipairs(definitions or kit.definitions) do
    kit.register(world, def)
  end
  return world
end

--- Systems of both dimensions and both modes. Without `broadphase` and `handler` they run no Lua.
function kit.newSystems(broadphase, handler)
  local systems = {}
  for _, make in ipairs { K.makeKinematicsSystem, K.makeKinematics3DSystem } do
    systems[#systems + 1] = make {
      continuous = true,
      gravity = 30,
      terminalVelocity = math.huge,
      stepHeight = 0.6,
      cornerCorrection = 0.3,
      staticTag = kit.Solid,
      dynamicTag = kit.Walker,
      moverTag = kit.Mover,
      onHit = handler and function(ctx, hit) handler(ctx, hit.body, hit.solid) end,
      broadphase = broadphase,
    }
    systems[#systems + 1] = make {
      gravity = 30,
      terminalVelocity = 20,
      staticTag = kit.Block,
      dynamicTag = kit.Crate,
      broadphase = broadphase,
    }
  end
  for _, make in ipairs { K.makeTriggerSystem, K.makeTrigger3DSystem } do
    systems[#systems + 1] =
      make { a = kit.Walker, b = kit.Coin, swept = true, onEnter = handler, onStay = handler, onExit = handler }
  end
  return systems
end

--- The parts of a box that is in both the 2D and the 3D world, with y up in both, and these tags.
function kit.box(x, y, w, h, ...)
  local parts = {
    [K.PositionDef] = { x = x, y = -y - h },
    [K.ShapeAabbDef] = { w = w, h = h },
    [K.Position3DDef] = { x = x + w / 2, y = y + h / 2, z = 0 },
    [K.ShapeAabb3Def] = { w = w, h = h, d = 2 },
  }
  for _, tag in ipairs { ... } do
    parts[tag] = true
  end
  return parts
end

--- Gives the parts of a box a velocity, and what else a body or a mover needs.
function kit.moving(parts, vx, vy)
  parts[K.VelocityDef], parts[K.Velocity3DDef] = { vx = vx, vy = -vy }, { vx = vx, vy = vy }
  if parts[kit.Mover] then return parts end
  parts[K.GroundedDef], parts[K.Grounded3Def], parts[K.ContactsDef], parts[K.BodyDef] = {}, {}, {}, {}
  return parts
end

--- A small level with one of everything, as a list of what to spawn. Its press crushes a body within ten ticks.
function kit.level()
  local ramp = kit.box(4, 0, 2, 1, kit.Solid)
  ramp[K.SlopeDef], ramp[K.Slope3Def] = { topLeft = 1 }, { topMin = 1 }
  local hero = kit.moving(kit.box(3, 0, 0.8, 0.9, kit.Walker), 6, 0)
  hero[K.FilterDef] = { mask = 3 }
  hero[kit.Item] = { owner = 1, label = "hero", extra = { 1.5, "two", nested = { [true] = false, [-7] = {} } } }
  local plain = kit.moving(kit.box(-2, 0.1, 0.8, 0.9, kit.Walker), 2, 0)
  plain[K.ContactsDef], plain[K.BodyDef] = nil, nil
  local belt = kit.box(20, 0, 8, 0.5, kit.Solid)
  belt[K.SurfaceDef] = { vx = 2 }
  local function crate(x, y, vx)
    local parts = kit.moving(kit.box(x, y, 1, 1, kit.Solid, kit.Walker), vx, 0)
    parts[K.BodyDef] = { carries = true, pushable = true }
    return parts
  end
  return {
    kit.box(-20, -1, 60, 1, kit.Solid, kit.Block),
    ramp,
    kit.box(8, 1, 3, 0.2, kit.Solid, K.OneWayTag),
    kit.moving(kit.box(-5, 1, 3, 2, kit.Solid, kit.Mover), 0, -3),
    kit.moving(kit.box(-4, 0, 0.8, 0.9, kit.Walker), 0, 0),
    kit.moving(kit.box(12, 0.5, 1, 1, kit.Crate), -2, 0),
    kit.box(3, 0, 4, 2, kit.Coin),
    belt,
    crate(21, 0.5, 3),
    crate(22, 0.5, 0),
    crate(22, 1.5, 0),
    plain,
    hero,
  }
end

--- Calls `spawn(options)` for a 2D and a 3D grid in the way of that level's bodies, and fills them with `edit`, which
--- takes a grid, the name of a method and its arguments.
function kit.addGrids(spawn, edit)
  local function kinds(slope) return { [2] = { slope = slope }, [3] = { oneWay = true, h = 0.25, category = 2 } } end
  local flat = spawn { x = -3, y = -2, w = 140, h = 4, cellSize = 0.5, kinds = kinds { topLeft = 0.5 } }
  edit(flat, "fill", 0, 3, 130, 1, 1)
  edit(flat, "load", 14, 2, 4, 1, "\2\1\0\3")
  local deep = spawn { x = -3, z = -1, w = 40, h = 4, d = 4, cellSize = 0.5, kinds = kinds { topMin = 0.5 } }
  edit(deep, "fill", 0, 0, 0, 35, 1, 4, 1)
  edit(deep, "load", 6, 1, 1, 4, 1, 1, "\2\1\0\3")
  return flat, deep
end

return kit
