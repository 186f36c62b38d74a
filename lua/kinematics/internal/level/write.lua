--- Writes plain data as Lua, the same on every run. Both `lua_data` and Lua itself read it back exactly.
local ascii = require("kinematics.internal.text.ascii")
local decimal = require("kinematics.internal.text.decimal")
local encoding = require("kinematics.internal.text.encoding")
local names = require("kinematics.internal.level.names")
local tables = require("kinematics.internal.tables")

local write = {}

local RESERVED = names.set([[and break do else elseif end false for function goto if in local nil not or repeat return
  then true until while]])
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }

--- The fields that a reader looks for first come first.
local RANK = {}
for rank, name in ipairs { "class", "name", "x", "y", "z", "w", "h", "d" } do
  RANK[name] = rank
end

local function isBefore(a, b)
  local first, second = RANK[a] or math.huge, RANK[b] or math.huge
  if first ~= second then return first < second end
  if type(a) ~= type(b) then return ascii.less(type(a), type(b)) end
  if type(a) == "boolean" then return b and not a end
  return ascii.less(a, b)
end

---@param value number
---@return string
local function numberText(value)
  if value - value ~= 0 then return value > 0 and "1e999" or "-1e999" end
  if value == 0 and 1 / value < 0 then return "-0.0" end
  if value % 1 == 0 and math.abs(value) < 2 ^ 63 then return ("%d"):format(value) end
  return decimal.exact(value)
end

local function escape(character) return ESCAPES[character] or ("\\%03d"):format(character:byte()) end

--- On one line.
---@param value any with no functions and no cycles
---@return string
function write.value(value)
  if type(value) == "string" then
    -- One stray byte would have the whole file read in another encoding.
    local special = encoding.isUtf8(value) and "[^ !#-Z%[%]^-~\128-\255]" or "[^ !#-Z%[%]^-~]"
    return '"' .. value:gsub(special, escape) .. '"'
  end
  if type(value) == "number" then return numberText(value) end
  if type(value) ~= "table" then return tostring(value) end

  local parts, listed = {}, tables.isList(value)
  for key in pairs(value) do
    parts[#parts + 1] = key
  end
  table.sort(parts, isBefore)
  for index, key in ipairs(parts) do
    local bare = type(key) == "string" and key:find("^[A-Za-z_][A-Za-z0-9_]*$") and not RESERVED[key]
    parts[index] = (listed and "" or (bare and key or "[" .. write.value(key) .. "]") .. " = ")
      .. write.value(value[key])
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

--- A grid's cells are written as numbers, a row to a line, since the file must be valid text.
---@param grid kinematics.LevelGrid
---@return string
local function gridText(grid)
  local rest, lines = tables.copy(grid), {}
  rest.cells = nil
  for from = 1, #grid.cells, grid.w do
    lines[#lines + 1] = grid.cells:sub(from, from + grid.w - 1):gsub(".", function(cell) return cell:byte() .. "," end)
  end
  return ("%s, cells = {\n      %s\n    } }"):format(write.value(rest):sub(1, -3), table.concat(lines, "\n      "))
end

--- A level as a file. What tells only of its import is left out: the format, the convention and the warnings.
---@param level kinematics.Level
---@return string
function write.level(level)
  local lines = { "return {" }
  for _, name in ipairs { "name", "dimensions", "tileSize", "bounds", "properties" } do
    if level[name] then lines[#lines + 1] = ("  %s = %s,"):format(name, write.value(level[name])) end
  end
  for _, name in ipairs { "rooms", "layers", "solids", "grids", "meshes", "objects" } do
    if level[name] then
      lines[#lines + 1] = ("  %s = {"):format(name)
      for _, entry in ipairs(level[name]) do
        lines[#lines + 1] = "    " .. (name == "grids" and gridText or write.value)(entry) .. ","
      end
      lines[#lines + 1] = "  },"
    end
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

return write
