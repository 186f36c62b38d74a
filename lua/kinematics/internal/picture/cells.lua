--- Turns the thing that stands for a grid's entity into one for each box of its cells.
local core = require("kinematics.core")

local cells = {}

local AXES, SIZES = { "x", "y", "z" }, { "w", "h", "d" }
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

--- The parts that a kind of cell can change. Any other, such as a hazard, goes for all the cells.
local BLOCKING = { solid = true, ["one-way"] = true, mover = true }

--- The arguments that name the block of a grid which reaches into an extent.
---@param corner number[]
---@param extent? kinematics.internal.Extent
---@return integer[]
local function blockWithin(grid, corner, extent)
  local counts, cellSize, block = { grid:size() }, { grid:cellSize() }, {}
  for axis, count in ipairs(counts) do
    local first, last = 0, count
    if extent then
      first = math.floor(math.max(0, math.min((extent.low[AXES[axis]] - corner[axis]) / cellSize[axis], count)))
      last = math.ceil(math.max(first, math.min((extent.high[AXES[axis]] - corner[axis]) / cellSize[axis], count)))
    end
    block[axis], block[#counts + axis] = first, last - first
  end
  return block
end

---@param whole kinematics.internal.Thing
---@param kind kinematics.CellKind
---@return kinematics.internal.Kind
local function partOf(whole, kind)
  if not BLOCKING[whole.kind] then return whole.kind end
  if not kind.solid then return "object" end
  return whole.kind == "solid" and kind.oneWay and "one-way" or whole.kind
end

--- Appends the things of a grid to a list. Each has a `block`, which is the same for as long as those cells are.
---@param list kinematics.internal.Thing[]
---@param whole kinematics.internal.Thing
---@param grid kinematics.Grid
---@param extent? kinematics.internal.Extent leaves out the cells that lie wholly outside it
---@return kinematics.internal.Thing[] list
function cells.add(list, whole, grid, extent)
  local cellSize, before, corner, kinds = { grid:cellSize() }, whole.d and 0.5 or 0, {}, {}
  for axis = 1, #cellSize do
    corner[axis] = whole[AXES[axis]] - whole[SIZES[axis]] * before
  end
  local boxes = core.gridBoxes(grid, unpack(blockWithin(grid, corner, extent)))
  for at = 0, #boxes - 1, 7 do
    local number = boxes[at + 7]
    local kind = kinds[number] or grid:getKind(number)
    local thing = { kind = partOf(whole, kind), id = whole.id, slope = kind.slope, tile = cellSize[1] }
    thing.oneWay, thing.block = kind.oneWay or whole.oneWay, table.concat(boxes, " ", at + 1, at + 7)
    for axis, size in ipairs(cellSize) do
      local length = kind[SIZES[axis]] + (boxes[at + 3 + axis] - 1) * size
      thing[SIZES[axis]] = length
      thing[AXES[axis]] = corner[axis] + boxes[at + axis] * size + kind[AXES[axis]] + length * before
    end
    kinds[number], list[#list + 1] = kind, thing
  end
  return list
end

return cells
