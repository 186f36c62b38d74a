--- Sends a level's movers back and forth.
local ceil, max, sqrt = math.ceil, math.max, math.sqrt

--- 64 units at 0.5 a tick are 128 ticks, even when the division comes out a last bit over.
local ROUNDING = 1e-9

--- How much of its travel a mover has behind it after one more tick. Each way takes a whole number of ticks, the last
--- of them short if need be, so that the same few states come round for ever.
---@param tick integer
---@param stride number the share of the travel that one tick covers
---@return number share
---@return integer tick
local function advance(tick, stride)
  local leg = max(1, ceil(1 / stride - ROUNDING))
  tick = tick + 1
  if tick < leg then return tick * stride, tick end
  if tick == leg then return 1, tick end
  if tick < 2 * leg then return 1 - (tick - leg) * stride, tick end
  return 0, 0
end

--- The system gives each mover the velocity that takes it to its next place; the kinematics system then moves it.
--- Aiming at a place, rather than turning a velocity round, keeps rounding errors from adding up.
---@param scene kinematics.Scene
---@param kinematicsName string
---@return kinematics.System
return function(scene, kinematicsName)
  local world, defs, dt, deep = scene.world, scene.defs, scene.dt, scene.dimensions == 3
  local movers, ids = world:query(defs.route, scene.tags.mover, defs.position, defs.velocity), {}
  local routes = world:getStore(defs.route)
  local positions, velocities = world:getStore(defs.position), world:getStore(defs.velocity)

  local function steer(id)
    local tick, speed, fromX, fromY, fromZ, byX, byY, byZ = routes:read(id)
    local x, y, z = positions:read(id)
    local length, vx, vy, vz = sqrt(byX * byX + byY * byY + byZ * byZ), 0, 0, 0
    if speed > 0 and length > 0 then
      local share
      share, tick = advance(tick, speed * dt / length)
      vx, vy = (fromX + byX * share - x) / dt, (fromY + byY * share - y) / dt
      if deep then vz = (fromZ + byZ * share - z) / dt end
      routes:write(id, tick)
    end
    if deep then
      velocities:write(id, vx, vy, vz)
    else
      velocities:write(id, vx, vy)
    end
  end

  return {
    name = "movers",
    runBefore = { kinematicsName },
    run = function()
      local _, count = movers:ids(ids)
      for index = 1, count do
        steer(ids[index])
      end
    end,
  }
end
