--- The API fuzzer's calls on stages and their things. Each site has a stage, whose world is apart from the site's own.
local K = require("kinematics")
local values = require("spec.fuzz.api.values")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local number = values.number

local MAX_THINGS = 12
local FIELDS = { "x", "w", "vx", "vy", "pushable", "carries", "upsideDown", "category", "mask", "bounce" }

local stages = {}

local function stageOf(fuzzer, site)
  if not site.stage then
    local isFlat = fuzzer.random:chance(0.5)
    local options = { gravity = 30, slide = not isFlat and fuzzer.random:chance(0.5) or nil }
    function options.onHit() fuzzer:misbehave { site = site } end
    site.stage = (isFlat and K.newStage or K.newStage3D)(options)
  end
  return site.stage
end

--- A list of one number for each axis of the stage, added to `list`.
local function along(fuzzer, stage, low, high, list)
  list = list or {}
  for _ = 1, stage.dimensions do
    list[#list + 1] = number(fuzzer, low, high)
  end
  return list
end

function stages.add(fuzzer, site)
  local random, stage = fuzzer.random, stageOf(fuzzer, site)
  local arguments = along(fuzzer, stage, 0, 4, along(fuzzer, stage, -4, 4))
  local method = random:pick { "addSolid", "addSolid", "addBody", "addMover", "addZone" }
  local options = { data = fuzzer.calls, solid = random:chance(0.8) }
  options.controller = method == "addBody" and random:chance(0.3) or nil
  arguments[#arguments + 1] = values.spoiled(fuzzer, options, { "data", "solid", "controller", "onEnter", "path" })
  fuzzer:keep(site, "thing", fuzzer:send(nil, stage, method, unpack(arguments)))

  -- Stages stay small, so that ticks stay quick.
  if (fuzzer:send(nil, stage, "count") or 0) > MAX_THINGS then
    fuzzer:send(nil, fuzzer:guarded(function() return stage:each()() end), "remove")
  end
end

local function get(thing, name) return thing[name] end

--- A handle keeps its own state at numbers, where no metamethod can guard it.
local function set(thing, name, value)
  if type(name) ~= "number" then thing[name] = value end
end

function stages.move(fuzzer, site)
  local random, stage = fuzzer.random, stageOf(fuzzer, site)
  local arguments = along(fuzzer, stage, -6, 6)
  local options = { out = random:pick { {}, { {}, setmetatable({}, { __newindex = error }), 3 } } }
  function options.filter(_, other)
    fuzzer:misbehave { site = site }
    fuzzer:call(nil, get, other, "data")
    return random:pick { true, false, "cross" }
  end
  arguments[#arguments + 1] = values.spoiled(fuzzer, options, { "filter", "out" })
  local hits = fuzzer:send(nil, fuzzer:recall(site, "thing"), "move", unpack(arguments))
  fuzzer:send(nil, fuzzer:recall(site, "thing"), "getPosition")
  if hits and rawget(hits, 1) then fuzzer:keep(site, "thing", rawget(hits[1], "solid")) end
end

function stages.change(fuzzer, site)
  local random, stage = fuzzer.random, stageOf(fuzzer, site)
  local thing, name = fuzzer:recall(site, "thing"), random:pick(FIELDS)
  if thing then fuzzer:call(nil, set, thing, name, values.field(fuzzer, site, name)) end
  if random:chance(0.1) then
    fuzzer:keep(site, "stageSnapshot", fuzzer:send(nil, stage.world, "snapshot"))
  elseif random:chance(0.1) then
    fuzzer:send(nil, stage.world, "restore", fuzzer:recall(site, "stageSnapshot"))
  elseif thing and random:chance(0.1) then
    fuzzer:send(nil, stage.world, "destroyEntity", thing.id)
  else
    fuzzer:send(nil, stage, "step")
  end
end

return stages
