--- The limits on one level, with all the files that it names. Readers spend before they allocate, so a small file that
--- promises a huge map is refused at once.
local refusal = require("kinematics.internal.level.refusal")

---@class kinematics.internal.Budget
---@field private spent table<string, number>
local Budget = {}
Budget.__index = Budget

Budget.BYTES = 64 * 2 ^ 20
Budget.DEPTH = 100
Budget.TRIANGLES = 2000000 -- as many as the engine takes in one mesh
Budget.COORDINATE = 1e9

local LIMITS = {
  bytes = { Budget.BYTES, "64 MiB of files" },
  files = { 10000, "10,000 files" },
  tables = { 4e6, "4 million elements or tables" },
  values = { 20e6, "20 million values" },
  layers = { 10000, "10,000 layers" },
  lines = { 100000, "100,000 lines" },
  cells = { 4096 * 4096, "16,777,216 cells (4,096 x 4,096) in all layers together" },
  gridCells = { 4096 * 4096, "16,777,216 cells (4,096 x 4,096) in all grids together" },
  rooms = { 2000, "2,000 rooms" },
  shapes = { 250000, "250,000 objects, kinds of tile and tile shapes" },
  steps = { 5e6, "5 million steps to work out polygons and inherited properties" },
  triangles = { Budget.TRIANGLES, "2,000,000 triangles" },
  vertices = { 3 * Budget.TRIANGLES, "6,000,000 vertices" },
  boxes = { 2e6, "2 million solids and objects" },
}

---@return kinematics.internal.Budget
function Budget.new() return setmetatable({ spent = {} }, Budget) end

---@param kind string one of the limits
---@param amount number
function Budget:spend(kind, amount)
  local total = (self.spent[kind] or 0.0) + amount
  if total > LIMITS[kind][1] then refusal.raise("the level is too large: the limit is %s", LIMITS[kind][2]) end
  self.spent[kind] = total
end

--- For work on a level that has been allowed already.
---@type kinematics.internal.Budget
Budget.unlimited = setmetatable({ spend = function() end }, Budget)

---@param depth integer
function Budget.checkDepth(depth)
  if depth > Budget.DEPTH then refusal.raise("it is nested too deeply: the limit is %d levels", Budget.DEPTH) end
end

return Budget
