-- Bullets need not be bodies. Cast each one's move for the tick, and it cannot skip the thinnest wall.
local K = require("kinematics")

local Solid = K.defineTag("solid")
local Name = K.defineComponent("name", { { "text", "string" } })

local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.ShapeAabbDef, K.SlopeDef, Name } do
  world:registerComponent(def)
end
world:registerTag(Solid)

local function addSolid(name, x, y, w, h, slope)
  return world:spawn {
    [Name] = { text = name },
    [K.PositionDef] = { x = x, y = y },
    [K.ShapeAabbDef] = { w = w, h = h },
    [K.SlopeDef] = slope,
    [Solid] = true,
  }
end

local turret = addSolid("turret", -8, 0, 16, 100)
addSolid("pane of glass", 333, 0, 0.5, 40)
addSolid("ramp", 200, 60, 40, 40, { topLeft = 40 })

local index = world:getIndex(Solid)
local notTheTurret = { ignore = turret }

-- A bullet of no size is a ray.
local function fire(y, size)
  local x, stride = 0, 6000 / 60
  for tick = 1, 10 do
    local id, t, nx, ny = index:cast(x, y, size, size, stride, 0, notTheTurret)
    if id then
      local name = world:getStore(Name):read(id)
      return ("hit the %s on tick %d at x = %g, normal %.2f, %.2f"):format(name, tick, x + stride * t, nx, ny)
    end
    x = x + stride
  end
  return "missed"
end

print(fire(20, 0))
print(fire(80, 0))
print(fire(50, 0))
print(fire(50, 16))
