--- Arguments for the API fuzzer: mostly sensible ones, so that calls get somewhere, and now and then the worst.
local K = require("kinematics")
local kit = require("spec.robustness.kit")

local values = {}

-- stylua: ignore
local EXTREMES = {
  0, -0.0, 1e-9, -1e-9, 5e-324, 1e-300, 2 ^ 24, 2 ^ 24 - 1, 2 ^ 31, -2 ^ 31, 2 ^ 32, 2 ^ 53, 2 ^ 53 - 1, 2 ^ 63,
  -2 ^ 63, 70000.1, 1e9, -1e9, 1e15, 1e19, -1e19, 4e38, -4e38, 1e154, 1e300, -1e300, 9e307, 1.7976931348623157e308,
  -1.7976931348623157e308, math.huge, -math.huge, 0 / 0, 9223372036854775807, -9223372036854775807 - 1,
}

--- Half of them are on a grid, so that boxes often touch exactly.
function values.number(fuzzer, low, high)
  local random = fuzzer.random
  if random:chance(fuzzer.wildness) then return random:pick(EXTREMES) end
  return random:chance(0.5) and random:integer(2 * low, 2 * high) / 2 or random:number(low, high)
end

local number = values.number

--- An id that the site has had, which may be dead by now.
function values.id(fuzzer, site) return fuzzer:recall(site, "id") or 1 end

local function hostile(fuzzer)
  local function meddle()
    fuzzer:interrupt()
    return fuzzer.random:chance(0.5) and number(fuzzer, 0, 3) or nil
  end
  return setmetatable({}, { __index = meddle, __newindex = meddle, __len = meddle, __eq = meddle })
end

local function cycle()
  local loop = {}
  loop[1] = loop
  return loop
end

local HANDLES = { "world", "view", "query", "index2", "index3", "iterator", "snapshot", "id", "grid", "mesh", "thing" }

--- Tables are new each time, since a call may write to one that a field still holds.
local JUNK = {
  function() return nil end,
  function(fuzzer) return fuzzer.random:chance(0.5) end,
  function(fuzzer) return fuzzer.random:pick(EXTREMES) end,
  function(fuzzer) return fuzzer.random:pick { -1, 0.5, 1, 3 } end,
  function(fuzzer) return fuzzer.random:pick { "", "x", "z", "1", "%s%n", "a\0b", "w", ("long"):rep(100) } end,
  function(fuzzer) return fuzzer.random:pick { {}, { 1, 2, "x" }, { x = 1 }, { [true] = 1 }, { { {} } }, cycle() } end,
  function(fuzzer) return fuzzer.random:pick { type, io.stdout, coroutine.create(cycle) } end,
  function(fuzzer) return fuzzer.random:pick(kit.definitions) end,
  function(fuzzer) return fuzzer.random:pick(fuzzer.sites).stores[fuzzer.random:pick(kit.definitions)] end,
  function(fuzzer) return fuzzer:recall(fuzzer.random:pick(fuzzer.sites), fuzzer.random:pick(HANDLES)) end,
  hostile,
}

function values.junk(fuzzer) return fuzzer.random:pick(JUNK)(fuzzer) end

local function between(low, high)
  return function(fuzzer) return number(fuzzer, low, high) end
end

local function oneOf(list)
  return function(fuzzer) return fuzzer.random:pick(list) end
end

local MAKERS = {
  ["x y vx vy vz weight"] = between(-8, 8),
  ["z gravityScale groundNx groundNy groundNz wallNx wallNy wallNz ceilingNx ceilingNy ceilingNz"] = between(-1, 1),
  ["w h d"] = between(0, 4),
  ["stepScale bounce grip"] = between(0, 1),
  ["topLeft topRight bottomLeft bottomRight topMin topMax bottomMin bottomMax"] = function(fuzzer)
    return fuzzer.random:chance(0.6) and 0 or number(fuzzer, 0, 2)
  end,
  ["onGround dropThrough onWall onCeiling crushed lit"] = oneOf { true, false },
  ["carries pushable upsideDown"] = oneOf { true, false, false },
  ["category mask count groundKind wallKind ceilingKind"] = oneOf { 0, 1, 1, 2, 3, 0xFFFFFFFF },
  ["ground wall ceiling owner"] = values.id,
  axis = oneOf { "x", "z" },
  label = function(fuzzer) return "label " .. fuzzer.calls end,
  extra = function(fuzzer)
    if fuzzer.random:chance(fuzzer.wildness) then return values.junk(fuzzer) end
    return fuzzer.random:pick { fuzzer.calls, 0.5, "text", false, { fuzzer.calls, key = { true } } }
  end,
}

local makerOf = {}
for names, maker in pairs(MAKERS) do
  for name in names:gmatch("%a+") do
    makerOf[name] = maker
  end
end

function values.field(fuzzer, site, name) return makerOf[name](fuzzer, site) end

--- Now and then puts junk in a table, under one of these keys or a wrong one.
function values.spoiled(fuzzer, subject, keys)
  if fuzzer.random:chance(fuzzer.wildness) then
    subject[fuzzer.random:pick { fuzzer.random:pick(keys), fuzzer.random:pick(keys), "bogus", 1 }] = values.junk(fuzzer)
  end
  return subject
end

function values.fields(fuzzer, site, names)
  local fields = {}
  for _, name in ipairs(names) do
    fields[name] = values.field(fuzzer, site, name)
  end
  return values.spoiled(fuzzer, fields, names)
end

function values.vector(fuzzer) return values.fields(fuzzer, nil, { "x", "y", "z" }) end

function values.rectangle(fuzzer) return values.fields(fuzzer, nil, { "x", "y", "w", "h" }) end

function values.box3(fuzzer)
  local half = { x = number(fuzzer, 0, 4), y = number(fuzzer, 0, 4), z = number(fuzzer, 0, 4) }
  return values.spoiled(fuzzer, { center = values.vector(fuzzer), half = half }, { "center", "half" })
end

local MOVING = { K.VelocityDef, K.Velocity3DDef }
local KINDS = {
  { kit.Solid, kit.Block },
  { kit.Solid, K.SlopeDef, K.Slope3Def },
  { kit.Solid, K.OneWayTag },
  { kit.Solid, kit.Mover, K.VelocityDef, K.Velocity3DDef },
  { kit.Coin, kit.Item },
  { kit.Walker, K.GroundedDef, K.Grounded3Def, K.ContactsDef, also = MOVING },
  { kit.Walker, K.GroundedDef, K.BodyDef, K.FilterDef, also = MOVING },
  { kit.Walker, K.GroundedDef, K.Grounded3Def, also = MOVING },
  { kit.Crate, K.GroundedDef, K.Grounded3Def, also = MOVING },
}
local BOX = { K.PositionDef, K.ShapeAabbDef, K.Position3DDef, K.ShapeAabb3Def }

--- What to spawn: one of the usual kinds of thing, with a part too many or too few at times.
function values.parts(fuzzer, site)
  local random, parts = fuzzer.random, {}
  local kind = random:pick(KINDS)
  for _, list in ipairs { BOX, kind, kind.also or {}, random:chance(0.4) and { random:pick(kit.definitions) } or {} } do
    for _, def in ipairs(list) do
      if site.stores[def] and random:chance(0.97) then
        parts[def] = not kit.fields[def] or values.fields(fuzzer, site, kit.fields[def])
      end
    end
  end
  return values.spoiled(fuzzer, parts, kit.definitions)
end

return values
