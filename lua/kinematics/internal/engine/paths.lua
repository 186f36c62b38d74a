--- Gives movers paths of several points. A path is all in the world: its waypoints are entities in a linked list.
local core = require("kinematics.core")

local paths = {
  --- On a mover: the waypoint that it left last, the ticks since, and which way along the list it goes.
  PathDef = core.builtIn["kinematics.scene.path"],
  --- A place for a mover's position, and the waypoints before and after it.
  WaypointDef = core.builtIn["kinematics.scene.waypoint"],
}

--- Puts a mover on the first of `points`, from where it visits the others in order. With `loop` it then heads for the
--- first again, and without it goes back the way it came. It rests for `wait` seconds at each point that it comes to.
--- The mover needs a velocity and the scene's mover tag as well.
---@param world kinematics.World
---@param id integer
---@param points { x: number, y: number, z: number? }[] places for the mover's position, in the world's coordinates
---@param move { speed: number, loop: boolean?, wait: number? }
function paths.add(world, id, points, move)
  -- They are registered on demand, so that a scene without paths writes the same saves as it always did.
  for _, def in ipairs { paths.PathDef, paths.WaypointDef } do
    if not world:hasStore(def) then world:registerComponent(def) end
  end

  local ids, waypoints = {}, world:getStore(paths.WaypointDef)
  for index = 1, #points do
    ids[index] = world:createEntity()
  end
  if move.loop then
    ids[0], ids[#points + 1] = ids[#points], ids[1]
  end
  for index, point in ipairs(points) do
    waypoints:set(
      ids[index],
      { x = point.x, y = point.y, z = point.z, next = ids[index + 1], previous = ids[index - 1] }
    )
  end
  world:getStore(paths.PathDef):set(id, { from = ids[1], speed = move.speed, wait = move.wait })
end

--- Destroys the waypoints of a mover's path, if it has one.
---@param world kinematics.World
---@param id integer
function paths.remove(world, id)
  if not world:hasStore(paths.PathDef) then return end
  local _, from = world:getStore(paths.PathDef):read(id)
  local waypoints, doomed = from and world:getStore(paths.WaypointDef), from and { from }
  while doomed and doomed[1] do
    local waypoint = table.remove(doomed)
    if waypoints:has(waypoint) then
      local _, _, _, following, previous = waypoints:read(waypoint)
      world:destroyEntity(waypoint)
      doomed[#doomed + 1] = following
      doomed[#doomed + 1] = previous
    end
  end
end

return paths
