--- The results of a case as a table, in plain text or Markdown.
local tables = {}

---@class bench.Result
---@field case bench.Case
---@field rows { trial: bench.Trial, [integer]: bench.Figures }[] with the figures of each Lua in turn

local DEFAULT_COLUMNS = {
  { figure = "step", heading = "step", unit = "ratio" },
  { figure = "frame", heading = "frame", unit = "ratio" },
  { figure = "stepTime", heading = "ns", unit = "ns" },
}

local function whole(number)
  local grouped = ("%.0f"):format(number):reverse():gsub("%d%d%d", "%0,"):reverse()
  return (grouped:gsub("^(-?),", "%1"))
end

--- Two significant digits, or all the whole ones.
---@param ratio number
---@return string
function tables.ratio(ratio)
  return (ratio >= 9.95 and "%.0f×" or ratio >= 0.995 and "%.1f×" or ratio >= 0.0995 and "%.2f×" or "%.3f×"):format(
    ratio
  )
end

local writers = {
  ratio = tables.ratio,
  bytes = whole,
  ns = function(seconds) return whole(seconds * 1e9) end,
  us = function(seconds) return whole(seconds * 1e6) end,
  ms = function(seconds) return whole(seconds * 1e3) end,
}

--- Lines of cells, the headings first, and how many columns on the left hold words.
local function cellsOf(result, luas)
  local columns, hasPeer = result.case.columns or DEFAULT_COLUMNS, result.case.trials[1].peer ~= nil
  local headings = { "", hasPeer and "Against" or nil }
  local wordColumns = #headings
  for _, lua in ipairs(luas) do
    for at, column in ipairs(columns) do
      headings[#headings + 1] = (at == 1 and lua .. ": " or "") .. column.heading
    end
  end
  local compares = result.rows[1][1].same ~= nil
  headings[#headings + 1] = compares and "Same" or nil

  local lines = { headings }
  for _, row in ipairs(result.rows) do
    local cells, same = { row.trial.label, row.trial.peer }, 1
    for _, figures in ipairs(row) do
      for _, column in ipairs(columns) do
        -- JSON has no infinity, which a round too short for the clock can give.
        local figure = figures[column.figure]
        cells[#cells + 1] = figure and writers[column.unit](figure) or "?"
      end
      same = math.min(same, figures.same or 1)
    end
    cells[#cells + 1] = compares and ("%d%%"):format(math.floor(same * 100 + 1e-9)) or nil
    lines[#lines + 1] = cells
  end
  return lines, wordColumns
end

local function joined(lines, before, between, after)
  local rows = {}
  for i, cells in ipairs(lines) do
    rows[i] = before .. table.concat(cells, between) .. after
  end
  return rows
end

---@param result bench.Result
---@param luas string[]
---@return string
function tables.markdown(result, luas)
  local lines, wordColumns = cellsOf(result, luas)
  local rule = "|" .. ("---|"):rep(wordColumns) .. ("--:|"):rep(#lines[1] - wordColumns)
  local rows = joined(lines, "| ", " | ", " |")
  table.insert(rows, 2, rule)
  return table.concat(rows, "\n")
end

local function widthOf(text) return #text:gsub("[\128-\191]", "") end

---@param result bench.Result
---@param luas string[]
---@return string
function tables.text(result, luas)
  local lines, wordColumns = cellsOf(result, luas)
  for column = 1, #lines[1] do
    local width = 0
    for _, cells in ipairs(lines) do
      width = math.max(width, widthOf(cells[column]))
    end
    for _, cells in ipairs(lines) do
      local padding = (" "):rep(width - widthOf(cells[column]))
      cells[column] = column <= wordColumns and cells[column] .. padding or padding .. cells[column]
    end
  end
  return table.concat(joined(lines, "", "  ", ""), "\n")
end

return tables
