-- A small bump.lua game, ported. The comments show the bump.lua code that each part replaces.
local K = require("kinematics")

local GRAVITY, DT = 1200, 1 / 60

-- local world = bump.newWorld(64)
local stage = K.newStage()

-- world:add(item, x, y, w, h)
local function add(item, x, y, w, h)
  item.thing = stage:addSolid(x, y, w, h, { data = item })
  return item
end

add({ name = "floor" }, 0, 100, 300, 16)
add({ name = "wall" }, 200, 0, 16, 100)
add({ name = "coin", isCoin = true }, 60, 88, 8, 8)
-- if other.isLedge then return item.y + item.h <= other.y and "slide" or nil end
add({ name = "ledge" }, 150, 60, 50, 4).thing.oneWay = true

local player = add({ name = "player", vx = 0, vy = 0, bounce = 0, gravity = GRAVITY }, 0, 86, 12, 14)
local ball = add({ name = "ball", vx = 60, vy = 0, bounce = 1, gravity = 0 }, 96, 20, 4, 4)

-- return other.isCoin and "cross" or "slide"
local moveOptions = { filter = function(_, other) return other.data.isCoin and "cross" or true end }

local function update(item)
  item.vy = item.vy + item.gravity * DT
  item.ground, item.wall = nil, nil
  -- item.x, item.y, cols = world:move(item, item.x + item.vx * DT, item.y + item.vy * DT, filter)
  for _, hit in ipairs(item.thing:move(item.vx * DT, item.vy * DT, moveOptions)) do
    local other = hit.solid.data -- col.other
    if other.isCoin then
      print("picked up the " .. other.name)
      other.thing:remove() -- world:remove(other)
    elseif hit.nx ~= 0 then -- col.normal.x
      item.vx, item.wall = -item.vx * item.bounce, other
    else
      item.vy, item.ground = -item.vy * item.bounce, hit.ny < 0 and other
    end
  end
end

for frame = 1, 160 do
  player.vx = 120
  if frame == 110 and player.ground then player.vy = -360 end
  update(player)
  update(ball)
end

-- world:getRect(player)
print(("the player is at %g, %g"):format(player.thing:getBox()))
print(("on the %s, against the %s"):format(player.ground.name, player.wall.name))
print(("the ball comes back with vx = %g"):format(ball.vx))

-- world:queryRect(190, 62, 20, 20)
for _, thing in ipairs(stage:query(190, 62, 20, 20)) do
  print("in the box: the " .. thing.data.name)
end

-- world:querySegmentWithCoords(0, 10, 400, 10)[1]
local thing, t = stage:cast(0, 10, 0, 0, 400, 0)
if thing then print(("the ray meets the %s at x = %g"):format(thing.data.name, 400 * t)) end
