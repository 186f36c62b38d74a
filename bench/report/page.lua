--- Rewrites the parts of docs/performance.md that lie between `<!-- bench NAME -->` and `<!-- end -->`.
local tables = require("bench.report.tables")

local page = {}

local function fill(text, name, content)
  local _, from = text:find("<!-- bench " .. name .. " -->\n", 1, true)
  local to = from and text:find("<!-- end -->", from, true)
  if not to then error(("the page has no place for %s"):format(name), 0) end
  return text:sub(1, from) .. "\n" .. content .. "\n\n" .. text:sub(to)
end

---@param text string
---@param results bench.Result[]
---@param luas string[]
---@param machine string
---@return string
function page.rewrite(text, results, luas, machine)
  for _, result in ipairs(results) do
    text = fill(text, result.case.name, tables.markdown(result, luas))
  end
  return fill(text, "machine", machine)
end

return page
