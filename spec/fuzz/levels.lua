--- Feeds mutated level files to the loader. Any bytes must quickly give a sound level, or nil and a message.
---
---   scripts/lua spec/fuzz/levels.lua SECONDS SEED [text|lua|importers|worlds|obj]
---
--- Run it from the repository's root. Files are served from memory, so a mutated path reaches nothing on the disk.
local Level = require("kinematics.level")
local Random = require("spec.support.random")
local Scene = require("kinematics.scene")
local read = require("spec.support.read")
local terrain = require("kinematics.internal.level.terrain")
local validate = require("kinematics.internal.level.validate")
local write = require("kinematics.internal.level.write")

local fuzz = {}

local FOLDER = "spec/fixtures/levels/"
local SLOW_SECONDS = 5

-- Each case is a map, followed by the files that it names.
local TERRAIN, PROPS, COIN = "tiled/tilesets/terrain.tsx", "tiled/tilesets/props.tsx", "tiled/templates/big_coin.tx"
local CASES = {
  text = { { "text/hill.txt" }, { "text/tower.txt" }, { "text/lift.lua" }, { "text/factory.lua" } },
  lua = {
    { "tiled/exported/gallery.lua" },
    { "tiled/exported/gallery_embedded.lua" },
    { "tiled/exported/infinite_zlib.lua" },
    { "text/lift.lua" },
    { "text/course.lua" },
    { "text/cellar.lua" },
  },
  importers = {
    { "tiled/gallery.tmx", TERRAIN, PROPS, COIN },
    { "tiled/exported/gallery_embedded.tmx" },
    { "tiled/exported/gallery.tmj", COIN },
    { "tiled/exported/gallery_embedded.tmj" },
    { "tiled/exported/infinite_gzip.tmx", TERRAIN },
    { "tiled/exported/infinite_zlib.tmj" },
    { "ldtk/worlds.ldtk" },
    { "ldtk/worlds.ldtk", "ldtk/worlds/Sky-Start.ldtkl", level = "Sky/Start" },
    { "misread/big-tiles.ldtk" },
    { "misread/solid-tag-on-autotiles.ldtk" },
    { "misread/parallax.tmx" },
    { "misread/list-in-class.tmj" },
  },
  obj = { { "obj/blender.obj" }, { "obj/trenchbroom.obj" }, { "obj/magicavoxel.obj" } },
  worlds = {
    { "tiled/factory.world", "tiled/factory.tmx", "misread/infinite-ground.tmx", whole = true },
    { "ldtk/worlds.ldtk", whole = true },
    { "ldtk/ferry.ldtk", whole = true },
  },
}
fuzz.TARGETS = { "text", "lua", "importers", "worlds", "obj" }

local CHOICES = {
  { layer = { "shapes", "stamps", "outer", "Props", "Entities", "land" } },
  { property = "solid" },
  { class = { "Crate", "platform", "coin" } },
  { values = { 1, "ladder" } },
}
local LEGEND = { o = "coin", ["é"] = { class = "door", solid = true }, M = { move = { x = 3 } } }
local NAMES = { "Player", "start", "coin", "door", "2" }

-- stylua: ignore
local NUMBERS = {
  "0", "-1", "1", "2", "7", "0.5", "-0.0", "45", "1e-9", "1e-320", "255", "4097", "999999999", "-999999999", "1e9",
  "1e15", "1e308", "1e999", "-1e999", "2147483649", "3758096387", "4294967295", "4294967296", "9223372036854775807",
  "-9223372036854775808", "0x10", "nan", "",
}
-- stylua: ignore
local VALUES = {
  "{}", "[]", "[[]]", "{{}}", "[1]", "{1}", "[{}]", '{"a":1}', "{a=1}", "null", "nil", "true", "false", '""', '"x"',
  '"%"', '"list"', '"class"', '"group"', '"base64"', '"csv"', "3", "[null]", "{false}",
}
-- stylua: ignore
local SNIPPETS = {
  "\0", "\t", "\r", "\n", "\255\254", "\254\255", "\239\187\191", "\194\160", "\226\128", "\128", "é", "\\", "\\u{",
  "\\ud800", "\\x", "\\300", "\\z", '"', "'", "{", "}", "[", "]", "[[", "]]", "[=[", "--", "--[[", "//", "/*", ",",
  ":", "=", "<", ">", "/>", "&", "&#0;", "%", "..", "../", "y = 1\n", "y = -3..4\n", "y = 0..99999\n", "#", "M",
  "<point/>", "<ellipse/>", "<capsule/>", "<text/>", "<tile/>", "<chunk/>", "<item/>",
  '<!DOCTYPE map [<!ENTITY a "b">]>', ' rotation="33"', ' template="../templates/big_coin.tx"',
  ' source="terrain.tsx"', ' gid="3"', '<polygon points="0,0 9,9 9,0 0,9"/>',
  '<property name="p" type="list"><item type="int" value="1"/></property>',
}

--- The first match from a random place on.
local function somewhere(random, text, pattern)
  local from, to = text:find(pattern, random:integer(1, #text + 1))
  if not from then return text:find(pattern) end
  return from, to
end

local function replacing(pattern, make)
  return function(random, text)
    local from, to = somewhere(random, text, pattern)
    if not from then return text end
    return text:sub(1, from - 1) .. make(random, text:sub(from, to), text) .. text:sub(to + 1)
  end
end

local function swapping(pattern)
  return replacing(pattern, function(random, _, text) return text:sub(somewhere(random, text, pattern)) end)
end

local function newValue(random, old) return old:sub(1, 1) .. random:pick(VALUES) end

-- Most keep the syntax whole, so that they reach the code behind the parsers.
local MUTATIONS = {
  replacing("%-?%d[%d.]*", function(random) return random:pick(NUMBERS) end),
  replacing("%-?%d[%d.]*", function(random) return tostring(random:integer(-20, 60)) end),
  replacing('[:=] ?[%w"][^,\n}]*', newValue),
  replacing("[:=]%s*%b{}", newValue),
  replacing(":%s*%b[]", newValue),
  swapping("%f[%a_][%a_]+"),
  swapping('"[%w_./ -]*"'),
  swapping("%b{}"),
  swapping(' %a+="[^"]*"'),
  swapping("<%a[^<>]*/>"),
  swapping("\n[^\n]*"),
  replacing("\n[^\n]*", function(random, line) return line:rep(random:integer(0, 3)) end),
  replacing("[>\n]", function(random, old) return old .. random:pick(SNIPPETS) end),
  replacing(".", function(random, old) return old .. random:pick(SNIPPETS):rep(random:pick { 1, 1, 1, 2, 300 }) end),
  replacing(".", function(random) return string.char(random:integer(0, 255)) end),
  replacing("..?.?.?.?.?.?.?", function(random, old) return old:sub(random:integer(1, 9)) end),
  function(random, text) return text:sub(1, random:integer(0, #text)) end,
}

local originals = {}

for _, cases in pairs(CASES) do
  for _, case in ipairs(cases) do
    for _, name in ipairs(case) do
      originals[FOLDER .. name] = read(FOLDER .. name)
    end
  end
end

--- Raises unless the outcome is one that `Level.load` promises. One of a modest size must also convert without loss,
--- and make a scene unless `Scene.new` itself has a reason against it.
local function checkOutcome(level, message)
  if level then
    local cells = 0
    for _, grid in ipairs(validate.level("the loaded level", level).grids or {}) do
      cells = cells + #grid.cells
    end
    if #level.solids + #level.objects + cells > 5000 then return end
    local plain, problem = Level.parse(write.level(level))
    if not plain then return assert(problem:find("a string in UTF-8", 1, true), problem) end
    for _, name in ipairs { "solids", "objects", "grids", "meshes", "rooms", "properties" } do
      assert(write.value(plain[name]) == write.value(level[name]), name .. " changed in conversion")
    end
    assert(#terrain.solids(level) >= #level.solids)
    local built, scene = pcall(Scene.new, level)
    assert(built or tostring(scene):find("Scene.new: ", 1, true), scene)
    if not built then return end
    for id, object in scene:each() do
      scene:step { x = 1 }
      if object.grid or not object.solid then scene:remove(id) end
    end
  else
    assert(type(message) == "string" and #message < 8000 and not message:find("%.lua:%d+:"), message)
  end
end

--- Tries one input. Returns whether it loaded, or nil and a report.
local function try(random, target, patience)
  local case = random:pick(CASES[target])
  local path = FOLDER .. random:pick(case)
  local text = originals[path]
  for _ = 1, random:pick { 1, 1, 1, 2, 3, 8 } do
    text = random:pick(MUTATIONS)(random, text)
  end
  local options = { level = case.level, legend = LEGEND, solid = CHOICES[random:integer(1, 2 * #CHOICES)] }
  options.whole, options.start, options.goal = case.whole, NAMES[random:integer(1, 30)], NAMES[random:integer(1, 30)]
  for _, name in ipairs { "tiles", "classes", "leftOut" } do
    options[name] = random:integer(1, 3) == 1
  end
  options.read = function(wanted) return wanted == path and text or originals[wanted] end

  local started = os.clock()
  local ok, result = xpcall(function()
    local level, message = Level.load(FOLDER .. case[1], options)
    local seconds = os.clock() - started
    assert(seconds < patience, ("it took %.1f seconds"):format(seconds))
    checkOutcome(level, message)
    return level ~= nil
  end, debug.traceback)
  if ok then return result end
  return nil, ("%s\nwith %s changed to:\n%q"):format(tostring(result), path, text)
end

--- Tries inputs for as long as `goOn(count)` says, and raises at the first failure.
---@param patience number the seconds that one input may take
---@return integer tried
---@return integer loaded
function fuzz.run(target, seed, patience, goOn)
  local random, tried, loaded = Random.new(seed), 0, 0
  while goOn(tried) do
    local result, report = try(random, target, patience)
    tried, loaded = tried + 1, loaded + (result and 1 or 0)
    if report then error(("%s, seed %d, input %d: %s"):format(target, seed, tried, report), 0) end
  end
  return tried, loaded
end

if ... == "spec.fuzz.levels" then return fuzz end

local seconds, seed = tonumber(arg[1] or ""), tonumber(arg[2] or "")
if not seconds or not seed or seed % 1 ~= 0 or (arg[3] and not CASES[arg[3]]) then
  io.stderr:write("usage: scripts/lua spec/fuzz/levels.lua SECONDS SEED [text|lua|importers|worlds]\n")
  os.exit(2)
end
local targets = arg[3] and { arg[3] } or fuzz.TARGETS
for _, target in ipairs(targets) do
  local stop = os.time() + seconds / #targets
  local tried, loaded = fuzz.run(target, seed, SLOW_SECONDS, function() return os.time() < stop end)
  print(("%s, seed %d: %d inputs, of which %d loaded and the rest were refused"):format(target, seed, tried, loaded))
end
