--- Holds the manual to the product: it covers the API, its links lead somewhere, and its examples print what they say.
local K = require("kinematics")
local core = require("kinematics.core")
local read = require("spec.support.read")
local find = require("spec.support.find")
local sortedKeys = require("kinematics.internal.tables").sortedKeys

local REFERENCE = { "docs/api.md", "docs/systems.md", "docs/saves.md", "docs/stage.md" }
local WITH_EXAMPLES = {
  "README.md",
  "docs/getting-started.md",
  "docs/from-bump.md",
  "docs/slide.md",
  "docs/stage.md",
  "docs/api.md",
  "docs/systems.md",
  "docs/movement.md",
  "docs/continuous.md",
  "docs/bodies.md",
  "docs/grids.md",
  "docs/saves.md",
  "docs/levels.md",
  "docs/editors.md",
  "docs/scenes.md",
  "docs/controllers.md",
}

local function readAll(paths)
  local texts = {}
  for index, path in ipairs(paths) do
    texts[index] = read(path)
  end
  return table.concat(texts, "\n")
end

--- The distinct captures of a pattern, sorted.
local function captures(text, pattern)
  local found = {}
  for capture in text:gmatch(pattern) do
    found[capture] = true
  end
  return sortedKeys(found)
end

--- One object of each class, with the name that the reference gives it.
local function specimens()
  local world = K.newWorld()
  for _, def in ipairs { K.ShapeAabbDef, K.Position3DDef, K.ShapeAabb3Def } do
    world:registerComponent(def)
  end
  return {
    { class = "World", called = "world", object = world },
    { class = "Store", called = "store", object = world:registerComponent(K.PositionDef) },
    { class = "Tag", called = "tag", object = world:registerTag(K.OneWayTag) },
    { class = "Prefab", called = "prefab", object = world:newPrefab {} },
    { class = "Query", called = "query", object = world:query(K.PositionDef) },
    { class = "Index", called = "index", object = world:getIndex(K.OneWayTag) },
    { class = "Index3", called = "index", object = world:getIndex3(K.OneWayTag) },
    { class = "Scheduler", called = "scheduler", object = K.newScheduler() },
    { class = "FixedStep", called = "fixedStep", object = K.newFixedStep() },
  }
end

local function methodsOf(object)
  local methods = sortedKeys(debug.getmetatable(object).__index)
  if methods[1] == "__index" then table.remove(methods, 1) end
  return methods
end

--- A factory lists its options when it is given one that it does not know.
local function optionsOf(factory)
  local _, message = pcall(factory, { noSuchOption = true })
  return captures(assert(message:match("the options are (.*)%)"), message), "%w+")
end

describe("the reference", function()
  local reference = readAll(REFERENCE)

  it(
    "has every name of the module, and no other",
    function() assert.same(sortedKeys(K), captures(reference, "`K%.(%w+)")) end
  )

  for _, specimen in ipairs(specimens()) do
    it(
      "has every method of " .. specimen.class .. ", and no other",
      function() assert.same(methodsOf(specimen.object), captures(reference, "`" .. specimen.called .. ":(%w+)")) end
    )
  end

  it("has every built-in's name, and its fields in their order", function()
    for key, def in pairs(K) do
      if type(def) == "userdata" then
        local world = K.newWorld()
        world[key:find("Tag$") and "registerTag" or "registerComponent"](world, def)
        local name, cell = reference:match("\n| `K%." .. key .. "` | `(.-)` |(.-)|")
        local fields = {}
        for field in assert(cell, key):gmatch("`(%w+)`") do
          fields[#fields + 1] = field
        end
        assert.same({ def.name, select(3, core.storesOf(world))[1] }, { name, fields })
      end
    end
  end)

  it("has every option of the system factories", function()
    for _, key in ipairs(captures(table.concat(sortedKeys(K), " "), "make%w+")) do
      for _, option in ipairs(optionsOf(K[key])) do
        assert(reference:find("`" .. option .. "`", 1, true), key .. " has the option " .. option)
      end
    end
  end)
end)

describe("the annotations", function()
  local source = readAll(find(".lua", "lua/kinematics/types", "lua/kinematics/internal"))

  it("declare every function and field of the C module, and no other", function()
    local declared = captures(source, "\nfunction core%.(%w+)")
    for field in source:match("@class kinematics%.internal%.Core\n(.-)local core"):gmatch("@field (%w+)") do
      declared[#declared + 1] = field
    end
    table.sort(declared)
    assert.same(sortedKeys(core), declared)
  end)

  it("describe every constant of the module", function()
    local init = read("lua/kinematics/init.lua")
    for key, value in pairs(K) do
      assert(type(value) == "function" or init:find("\n *%-%-%- [^\n]+\n *" .. key .. " = "), key)
    end
  end)

  for _, specimen in ipairs(specimens()) do
    it("declare every method of " .. specimen.class .. ", and no other", function()
      local declared = captures(source, "\n%-%-%-[^\n]*\nfunction " .. specimen.class .. ":(%w+)")
      assert.same(methodsOf(specimen.object), declared)
    end)
  end
end)

describe("the links", function()
  local function prose(path) return (read(path):gsub("```.-```", "")) end

  local function hasHeading(path, anchor)
    for heading in ("\n" .. prose(path)):gmatch("\n#+ ([^\n]+)") do
      if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then return true end
    end
    return false
  end

  local function leadsSomewhere(page, target)
    local path, anchor = target:match("^([^#]*)#?(.*)$")
    path = path == "" and page or page:gsub("[^/]*$", "") .. path
    if not require("lfs").attributes(path) then return false end
    return anchor == "" or not path:find("%.md$") or hasHeading(path, anchor)
  end

  for _, page in ipairs(find(".md", "README.md", "docs", "examples")) do
    it("of " .. page .. " lead somewhere", function()
      local text, dead = prose(page):gsub("`[^`\n]*`", ""), {}
      for _, pattern in ipairs { "%]%(([^)%s]+)", 'src="(.-)"', 'href="(.-)"', "\n%[[^%]\n]+%]: (%S+)" } do
        for target in text:gmatch(pattern) do
          if not target:find("^%a+:") and not leadsSomewhere(page, target) then dead[#dead + 1] = target end
        end
      end
      assert.same({}, dead)
    end)
  end
end)

-- A block that requires "kinematics" is a whole program. Any other that states its output, with `-->`, goes on from the
-- last such program. One that is marked "continued" becomes part of that program.
describe("the examples", function()
  --- Spacing is free, and LuaJIT prints 86.0 as 86.
  local function normal(line) return (line:gsub("%s+", " "):gsub("(%d)%.0%f[%D]", "%1")) end

  local function statedBy(code)
    local lines = {}
    for line in code:gmatch("%-%-> ([^\n]*)") do
      lines[#lines + 1] = normal(line)
    end
    return lines
  end

  local function printedBy(code)
    local lines = {}
    local function print(...)
      local values = { ... }
      for index = 1, select("#", ...) do
        values[index] = tostring(values[index])
      end
      lines[#lines + 1] = normal(table.concat(values, " "))
    end
    assert(load(code, "=example", "t", setmetatable({ print = print }, { __index = _G })))()
    return lines
  end

  for _, page in ipairs(WITH_EXAMPLES) do
    it("of " .. page .. " print what they state", function()
      local opening, count = "", 0
      for mark, block in read(page):gmatch("```lua ?(%a*)\n(.-)```") do
        local isWhole = block:find('require("kinematics")', 1, true)
        local canRun = not rawget(_G, "jit") or not block:find("string.unpack", 1, true)
        if (isWhole or block:find("-->", 1, true)) and canRun then
          local code = isWhole and block or opening .. block
          assert.same(statedBy(code), printedBy(code), block)
          opening, count = (isWhole or mark == "continued") and code or opening, count + 1
        end
      end
      assert.is_true(count > 0)
    end)
  end
end)
