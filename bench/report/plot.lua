--- The main ratios as SVG: bars on a logarithmic axis, which point right for a win and left for a loss.
local tables = require("bench.report.tables")

local WIDTH, LEFT, RIGHT, TOP, ROW, BAR = 860, 290, 800, 84, 28, 11
local COLOURS, INK, FAINT = { "#1f6fb5", "#e08a1e" }, "#1f2328", "#d8dee4"

local GROUPS = {
  { title = "Against bump.lua and bump-3dpd", ["bump.lua"] = true, ["bump-3dpd"] = true },
  { title = "Against Lua written by hand for each case", baseline = true, grid = true },
}

--- The rows of a group: a label, and a ratio for each Lua.
local function rowsOf(results, group)
  local rows = {}
  for _, result in ipairs(results) do
    for _, row in ipairs(result.rows) do
      for _, figure in ipairs { "step", "frame" } do
        local label = group[row.trial.peer] and row.trial.plot and row.trial.plot[figure]
        if label then
          local ratios = { label = label }
          for i, figures in ipairs(row) do
            ratios[i] = figures[figure] or 1
          end
          rows[#rows + 1] = ratios
        end
      end
    end
  end
  return rows
end

local function decades(ratio) return math.log(math.max(ratio, 1e-3)) / math.log(10) end

---@param results bench.Result[]
---@param luas string[]
---@return string
return function(results, luas)
  local groups, low, high, bottom = {}, -1, 1, TOP
  for _, group in ipairs(GROUPS) do
    local rows = rowsOf(results, group)
    for _, row in ipairs(rows) do
      -- The margin leaves room for the figure beside a bar.
      for _, ratio in ipairs(row) do
        low, high = math.min(low, decades(ratio) - 0.4), math.max(high, decades(ratio))
      end
    end
    if #rows > 0 then
      groups[#groups + 1], bottom = { title = group.title, rows = rows }, bottom + (#rows + 1) * ROW + 8
    end
  end

  local parts = {}
  local function add(format, ...) parts[#parts + 1] = format:format(...) end
  local function xOf(ratio) return LEFT + (decades(ratio) - low) / (high - low) * (RIGHT - LEFT) end
  local function text(x, y, words, attributes)
    add('<text x="%.1f" y="%.1f" %s>%s</text>', x, y, attributes or "", words)
  end
  local function box(x, y, w, h, colour)
    add('<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>', x, y, w, h, colour)
  end

  add('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%d"', WIDTH, bottom + 32, WIDTH)
  add('  font-family="Helvetica, Arial, sans-serif" font-size="13" fill="%s">', INK)
  box(0, 0, WIDTH, bottom + 32, "#fff")
  text(16, 30, "The speed of kinematics, as a multiple of each peer's", 'font-size="17" font-weight="bold"')
  for i, lua in ipairs(luas) do
    box(16 + (i - 1) * 90, 45, BAR, BAR, COLOURS[i])
    text(32 + (i - 1) * 90, 55, lua)
  end
  text(xOf(1) - 8, TOP - 8, "← slower", 'text-anchor="end"')
  text(xOf(1) + 8, TOP - 8, "faster →")
  for decade = math.ceil(low), math.floor(high) do
    box(xOf(10 ^ decade) - 0.5, TOP, 1, bottom - TOP, decade == 0 and INK or FAINT)
    text(xOf(10 ^ decade), bottom + 18, ("%g×"):format(10 ^ decade), 'text-anchor="middle"')
  end

  local y = TOP
  for _, group in ipairs(groups) do
    text(16, y + 20, group.title, 'font-weight="bold"')
    for _, row in ipairs(group.rows) do
      y = y + ROW
      text(28, y + 17, row.label)
      for i, ratio in ipairs(row) do
        local x, top, wins = xOf(ratio), y + 1 + (i - 1) * (BAR + 1), ratio >= 1
        box(math.min(x, xOf(1)), top, math.abs(x - xOf(1)), BAR, COLOURS[i])
        local attributes = ('font-size="11" text-anchor="%s"'):format(wins and "start" or "end")
        text(x + (wins and 4 or -4), top + BAR - 1.5, tables.ratio(ratio), attributes)
      end
    end
    y = y + ROW + 8
  end
  add("</svg>\n")
  return table.concat(parts, "\n")
end
