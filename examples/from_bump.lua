-- A small bump.lua game, ported. The comments show the bump.lua code that each part replaces.
local K = require("kinematics")

local Solid, Player, Coin = K.defineTag("solid"), K.defineTag("player"), K.defineTag("coin")
local Item = K.defineComponent("item", { { "value", "any" } }) -- the way back from an id to the game's own table

-- local world = bump.newWorld(64)
local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, K.ContactsDef, K.BodyDef, Item } do
  world:registerComponent(def)
end
for _, tag in ipairs { Solid, Player, Coin, K.OneWayTag } do
  world:registerTag(tag)
end
local positions, velocities = world:getStore(K.PositionDef), world:getStore(K.VelocityDef)

local function nameOf(id) return world:getStore(Item):read(id).name end

-- world:add(item, x, y, w, h). The other components say what a filter function used to decide.
local function add(item, x, y, w, h, parts)
  parts[Item], parts[K.PositionDef], parts[K.ShapeAabbDef] = { value = item }, { x = x, y = y }, { w = w, h = h }
  return world:spawn(parts)
end

-- if other.isWall then return "slide" end
add({ name = "floor" }, 0, 100, 300, 16, { [Solid] = true })
add({ name = "wall" }, 200, 0, 16, 100, { [Solid] = true })
-- if other.isLedge then return item.y + item.h <= other.y and "slide" or nil end
add({ name = "ledge" }, 150, 60, 50, 4, { [Solid] = true, [K.OneWayTag] = true })
-- if other.isCoin then return "cross" end
add({ name = "coin" }, 60, 88, 8, 8, { [Coin] = true })

local player = add({ name = "player" }, 0, 86, 12, 14, {
  [K.VelocityDef] = {},
  [K.GroundedDef] = {},
  [K.ContactsDef] = {},
  [Player] = true,
})
-- if item.isBall then return "bounce" end, and then reflecting its velocity by col.normal
local ball = add({ name = "ball" }, 96, 20, 4, 4, {
  [K.VelocityDef] = { vx = 60 },
  [K.GroundedDef] = {},
  [K.BodyDef] = { bounce = 1, gravityScale = 0 },
})

-- item.vy = item.vy + gravity * dt
-- item.x, item.y, cols = world:move(item, item.x + item.vx * dt, item.y + item.vy * dt, filter), for every item
local physics = K.makeKinematicsSystem { continuous = true, gravity = 1200, terminalVelocity = 900, staticTag = Solid }

-- for _, col in ipairs(cols) do if col.other.isCoin then world:remove(col.other) end end
local pickups = K.makeTriggerSystem {
  a = Player,
  b = Coin,
  swept = true,
  onEnter = function(_, _, coin)
    print("picked up the " .. nameOf(coin))
    world:destroyEntity(coin)
  end,
}

local ctx = { world = world, dt = 1 / 60 }
for tick = 1, 160 do
  local velocity = velocities:get(player)
  velocity.vx = 120
  -- if col.normal.y < 0 then item.onGround = true end
  if tick == 110 and world:getStore(K.GroundedDef):read(player) then velocity.vy = -360 end
  physics.run(ctx)
  pickups.run(ctx)
end

-- world:getRect(player), and col.other
local contacts = world:getStore(K.ContactsDef):get(player)
print(("the player is at %g, %g"):format(positions:read(player)))
print(("on the %s, against the %s"):format(nameOf(contacts.ground), nameOf(contacts.wall)))
print(("the ball comes back with vx = %g"):format(velocities:get(ball).vx))

-- world:queryRect(190, 50, 20, 20)
local solids = world:getIndex(Solid)
for _, id in ipairs(solids:query(190, 50, 20, 20)) do
  print("in the box: the " .. nameOf(id))
end

-- world:querySegmentWithCoords(0, 10, 400, 10)[1]
local id, t = solids:cast(0, 10, 0, 0, 400, 0)
print(("the ray meets the %s at x = %g"):format(nameOf(id), 400 * t))
