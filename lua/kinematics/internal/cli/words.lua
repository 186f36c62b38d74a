--- Numbers, places and tables, as the commands print them.
local encoding = require("kinematics.internal.text.encoding")
local number = require("kinematics.internal.text.decimal").rounded

local words = {}

---@param count number
---@param noun string
---@return string
function words.counted(count, noun) return ("%s %s%s"):format(number(count), noun, count == 1 and "" or "s") end

---@param level kinematics.Level
---@return string
function words.contents(level)
  local grids = level.grids and words.counted(#level.grids, "grid") .. ", " or ""
  if level.meshes then grids = grids .. (#level.meshes == 1 and "1 mesh, " or #level.meshes .. " meshes, ") end
  return grids .. words.counted(#level.solids, "solid") .. " and " .. words.counted(#level.objects, "object")
end

---@param point kinematics.Point|kinematics.LevelBox
---@return string
function words.place(point)
  return number(point.x) .. ", " .. number(point.y) .. (point.z and ", " .. number(point.z) or "")
end

---@param box kinematics.LevelBox
---@return string
function words.box(box)
  local size = table.concat({ number(box.w), number(box.h), box.d and number(box.d) }, " x ")
  return ("%s %s %s"):format(size, box.d and "centred on" or "at", words.place(box))
end

---@param object kinematics.LevelObject
---@return string
function words.object(object)
  local name = object.name ~= "" and '"' .. object.name .. '"' or nil
  if object.class == "" then return name or "(unnamed)" end
  return name and object.class .. " " .. name or object.class
end

local function widthOf(text) return select(2, text:gsub(encoding.CHARACTER, "")) end

--- Adds rows to `lines`, indented, with their columns aligned.
---@param lines string[]
---@param rows string[][]
function words.addTable(lines, rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, math.min(widthOf(cell), 40))
    end
  end
  for _, row in ipairs(rows) do
    local line, owed = "", 0
    for column, cell in ipairs(row) do
      if cell ~= "" then
        line, owed = line .. (" "):rep(owed + 2) .. cell, 0
      end
      owed = owed + math.max(0, widths[column] - widthOf(cell)) + (cell == "" and widths[column] > 0 and 2 or 0)
    end
    lines[#lines + 1] = line
  end
end

--- Says that a trace filled up before the play ended, in a warning and in the caption of a picture.
---@param console kinematics.internal.Console
---@param name string of the level
---@param trace kinematics.Trace
---@param options { caption: string? }
function words.sayTraceIsFull(console, name, trace, options)
  local shown = ("only the first %s are shown"):format(words.counted(trace.ticks, "tick"))
  console:warn(name, { "the trace is full, so " .. shown })
  options.caption = options.caption .. "; " .. shown
end

return words
