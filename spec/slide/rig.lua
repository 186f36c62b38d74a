--- A 3D world in slide mode, with short ways to fill it.
local K = require("kinematics")

local Solid, Mover, Dynamic = K.defineTag("solid"), K.defineTag("mover"), K.defineTag("dynamic")

local Rig = { DT = 1 / 60, Solid = Solid, Mover = Mover, Dynamic = Dynamic }
Rig.__index = Rig

local function merged(base, more)
  for key, value in pairs(more or {}) do
    base[key] = value
  end
  return base
end

--- `options` are those of the system.
function Rig.new(options)
  local world = K.newWorld()
  local self = setmetatable({ world = world, ctx = { world = world, dt = Rig.DT } }, Rig)
  self.positions, self.velocities = world:registerComponent(K.Position3DDef), world:registerComponent(K.Velocity3DDef)
  self.grounded, self.contacts = world:registerComponent(K.Grounded3Def), world:registerComponent(K.ContactsDef)
  for _, def in ipairs { K.ShapeAabb3Def, K.Slope3Def, K.BodyDef, K.FilterDef, K.SurfaceDef } do
    world:registerComponent(def)
  end
  for _, tag in ipairs { Solid, Mover, Dynamic, K.OneWayTag, K.CapsuleTag } do
    world:registerTag(tag)
  end
  local defaults = {
    slide = true,
    gravity = 30,
    terminalVelocity = math.huge,
    staticTag = Solid,
    dynamicTag = Dynamic,
    moverTag = Mover,
  }
  self.system = K.makeKinematics3DSystem(merged(defaults, options))
  self.index = world:getIndex3(Solid)
  return self
end

function Rig:give(id, parts)
  for def, values in pairs(parts or {}) do
    if values == true then
      self.world:getTag(def):add(id)
    else
      self.world:getStore(def):set(id, values)
    end
  end
  return id
end

--- The parts that make a solid move.
function Rig.moving(vx, vy, vz) return { [Mover] = true, [K.Velocity3DDef] = { vx = vx, vy = vy, vz = vz } } end

--- `shape` is what K.newMesh takes.
function Rig:mesh(shape, parts, x, y, z)
  return self:give(self.world:spawnMesh(K.newMesh(shape), x, y, z), merged({ [Solid] = true }, parts))
end

--- A solid box between two corners.
function Rig:box(x0, y0, z0, x1, y1, z1, parts)
  return self.world:spawn(merged({
    [K.Position3DDef] = { x = (x0 + x1) / 2, y = (y0 + y1) / 2, z = (z0 + z1) / 2 },
    [K.ShapeAabb3Def] = { w = x1 - x0, h = y1 - y0, d = z1 - z0 },
    [Solid] = true,
  }, parts))
end

--- A body of `kind` "capsule" or "box" whose lowest point is at `x, y, z`. It is 0.8 wide and 1.8 high.
function Rig:body(kind, x, y, z, parts)
  local shape = parts and parts[K.ShapeAabb3Def] or { w = 0.8, h = 1.8, d = 0.8 }
  return self.world:spawn(merged({
    [K.Position3DDef] = { x = x, y = y + shape.h / 2, z = z },
    [K.ShapeAabb3Def] = shape,
    [K.Velocity3DDef] = {},
    [K.Grounded3Def] = {},
    [K.ContactsDef] = {},
    [K.CapsuleTag] = kind == "capsule" or nil,
    [Dynamic] = true,
  }, parts))
end

function Rig:feet(id)
  local x, y, z = self.positions:read(id)
  return x, y - select(2, self.world:getStore(K.ShapeAabb3Def):read(id)) / 2, z
end

function Rig:onGround(id) return (self.grounded:read(id)) end

function Rig:run(ticks)
  for _ = 1, ticks or 1 do
    self.system.run(self.ctx)
  end
end

--- Sets the horizontal velocity before each tick, as a controller would, and calls `after` after it.
function Rig:steer(id, vx, vz, ticks, after)
  for tick = 1, ticks do
    self.velocities:write(id, vx, select(2, self.velocities:read(id)), vz)
    self:run()
    if after then after(tick) end
  end
end

return Rig
