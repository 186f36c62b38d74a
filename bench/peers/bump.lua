--- bump.lua as its manual has it: every item in one world, and `world:move` with a filter.
local function slideOnSolids(_, other) return not other.heading and "slide" end

---@param bump table the library
---@param cellSize number
---@return bench.Space
return function(bump, cellSize)
  local space, world = {}, bump.newWorld(cellSize)

  function space.add(item) world:add(item, item.x, item.y, item.w, item.h) end
  function space.remove(item) world:remove(item) end
  function space.update(item, x, y)
    item.x, item.y = x, y
    world:update(item, x, y)
  end
  space.addBody, space.removeBody, space.updateBody = space.add, space.remove, space.update

  function space.query(x, y, w, h) return world:queryRect(x, y, w, h) end

  function space.move(body, dx, dy)
    local x, y, collisions, count = world:move(body, body.x + dx, body.y + dy, slideOnSolids)
    body.x, body.y, body.ground = x, y, false
    for k = 1, count do
      local normal = collisions[k].normal
      if normal.x ~= 0 then
        body.vx = 0
      else
        body.vy = 0
      end
      if normal.y < 0 then body.ground = collisions[k].other end
    end
  end

  function space.cast(x, y, w, h, dx, dy)
    if w == 0 then
      local hit = world:querySegmentWithCoords(x, y, x + dx, y + dy)[1]
      return hit and hit.ti1
    end
    local hit = world:project(nil, x, y, w, h, x + dx, y + dy)[1]
    return hit and hit.ti
  end

  return space
end
