--- The yard on bump-3dpd, as its manual has it. Its boxes are given by their lowest corner.
local DT = 1 / 60

local function slideOnSolids(_, other) return not other.hx and "slide" end

---@param bump table the library
---@param cellSize number
---@return bench.Side
return function(bump, cellSize, solids, rows)
  local world, bodies = bump.newWorld(cellSize), {}

  -- The cubes have their centres on whole numbers. Half a unit's shift lines them up with the cells.
  local function add(item, row)
    item.x, item.y, item.z = row[1] - row[4] / 2 + 0.5, row[2] - row[5] / 2, row[3] - row[6] / 2 + 0.5
    world:add(item, item.x, item.y, item.z, row[4], row[5], row[6])
    return item
  end
  for _, row in ipairs(solids) do
    add({}, row)
  end
  for i, row in ipairs(rows) do
    bodies[i] = add({ vx = row[7], vy = 0, vz = row[8], hx = row[7], hz = row[8] }, row)
  end

  local function logic(tick)
    for i = 1, #bodies do
      local b = bodies[i]
      if b.vx == 0 then
        b.hx, b.vx = -b.hx, -b.hx
      end
      if b.vz == 0 then
        b.hz, b.vz = -b.hz, -b.hz
      end
      if (tick + i) % 90 == 0 and b.onGround then b.vy = 8 end
    end
  end

  local function step()
    for i = 1, #bodies do
      local b = bodies[i]
      b.vy = math.max(b.vy - 26 * DT, -45)
      local x, y, z, collisions, count = world:move(b, b.x + b.vx * DT, b.y + b.vy * DT, b.z + b.vz * DT, slideOnSolids)
      b.x, b.y, b.z, b.onGround = x, y, z, false
      for k = 1, count do
        local normal = collisions[k].normal
        if normal.x ~= 0 then b.vx = 0 end
        if normal.z ~= 0 then b.vz = 0 end
        if normal.y ~= 0 then
          b.vy, b.onGround = 0, normal.y > 0
        end
      end
    end
  end

  local function outcome(i)
    local b, row = bodies[i], rows[i]
    return b.x + row[4] / 2 - 0.5, b.y + row[5] / 2, b.z + row[6] / 2 - 0.5
  end
  return { logic = logic, step = step, outcome = outcome }
end
