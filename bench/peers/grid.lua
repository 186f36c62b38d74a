--- A spatial hash in plain Lua, for what the baseline cannot play: solids of any size, which come, go and move.
--- It is written for speed: it checks no argument, and makes no garbage once its cells exist.
local floor, ceil, abs, min, max = math.floor, math.ceil, math.abs, math.min, math.max

local ROW = 65536

--- When an interval that moves by `delta` begins and ceases to overlap another.
local function crossing(from, size, delta, otherFrom, otherSize)
  local near, far = otherFrom - size - from, otherFrom + otherSize - from
  if delta > 0 then return near / delta, far / delta end
  if delta < 0 then return far / delta, near / delta end
  return near < 0 and far > 0 and -math.huge or math.huge, math.huge
end

---@param cellSize number
---@return bench.Space
return function(cellSize)
  local space, cells, found, visit = {}, {}, {}, 0

  local function span(x, y, w, h)
    return floor(x / cellSize), floor(y / cellSize), floor((x + w) / cellSize), floor((y + h) / cellSize)
  end

  function space.add(item)
    local left, top, right, bottom = span(item.x, item.y, item.w, item.h)
    for cx = left, right do
      for cy = top, bottom do
        local cell = cells[cx * ROW + cy] or {}
        cells[cx * ROW + cy], cell[#cell + 1] = cell, item
      end
    end
  end

  function space.remove(item)
    local left, top, right, bottom = span(item.x, item.y, item.w, item.h)
    for cx = left, right do
      for cy = top, bottom do
        local cell, at = cells[cx * ROW + cy], 1
        while cell[at] ~= item do
          at = at + 1
        end
        cell[at] = cell[#cell]
        cell[#cell] = nil
      end
    end
  end

  function space.update(item, x, y)
    local left, top, right, bottom = span(item.x, item.y, item.w, item.h)
    local newLeft, newTop, newRight, newBottom = span(x, y, item.w, item.h)
    local refile = left ~= newLeft or top ~= newTop or right ~= newRight or bottom ~= newBottom
    if refile then space.remove(item) end
    item.x, item.y = x, y
    if refile then space.add(item) end
  end

  -- Nothing looks for bodies, so they stay out of the cells.
  function space.addBody() end
  function space.removeBody() end
  function space.updateBody(body, x, y)
    body.x, body.y = x, y
  end

  local function query(x, y, w, h)
    local count, left, top, right, bottom = 0, span(x, y, w, h)
    visit = visit + 1
    for cx = left, right do
      for cy = top, bottom do
        local cell = cells[cx * ROW + cy]
        for k = 1, cell and #cell or 0 do
          local s = cell[k]
          if x < s.x + s.w and x + w > s.x and y < s.y + s.h and y + h > s.y and s.visit ~= visit then
            count = count + 1
            found[count], s.visit = s, visit
          end
        end
      end
    end
    return found, count
  end
  space.query = query

  function space.move(body, dx, dy)
    local x, y, w, h = body.x + dx, body.y + dy, body.w, body.h
    local _, count = query(x, body.y, w, h)
    for k = 1, count do
      local s = found[k]
      x, body.vx = dx > 0 and min(x, s.x - w) or max(x, s.x + s.w), 0
    end
    _, count = query(x, y, w, h)
    for k = 1, count do
      local s = found[k]
      y, body.vy = dy > 0 and min(y, s.y - h) or max(y, s.y + s.h), 0
    end
    body.x, body.y, body.ground = x, y, count > 0 and dy > 0 and found[1]
  end

  -- Goes a cell at a time, so that a long cast ends at its first hit.
  function space.cast(x, y, w, h, dx, dy)
    local pieces, first = ceil(max(abs(dx), abs(dy)) / cellSize), math.huge
    local px, py = dx / pieces, dy / pieces
    for piece = 0, pieces - 1 do
      local _, count = query(x + px * piece + min(px, 0), y + py * piece + min(py, 0), w + abs(px), h + abs(py))
      for k = 1, count do
        local s = found[k]
        local enterX, leaveX = crossing(x, w, dx, s.x, s.w)
        local enterY, leaveY = crossing(y, h, dy, s.y, s.h)
        local enter = max(enterX, enterY)
        if enter >= 0 and enter < min(leaveX, leaveY, first) then first = enter end
      end
      if first <= (piece + 1) / pieces then return first end
    end
    return nil
  end

  return space
end
