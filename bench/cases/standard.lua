--- The cases that play the two standard scenes.
local baseline = require("bench.peers.baseline")
local games = require("bench.games")
local measure = require("bench.measure")
local newBump3dYard = require("bench.peers.bump_3dpd")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local function build(settings, scene)
  local size = scene == "storeys" and 512 * settings.scale or 96 * math.sqrt(settings.scale)
  return scenes[scene](measure.scaled(settings, 1000), math.max(8, math.ceil(size)), settings.seed)
end

local function againstBaseline(scene, label, options, plot)
  local function run(settings)
    local solids, rows = build(settings, scene)
    local ours, theirs = games[scene](solids, rows, options), baseline[scene](solids, rows)
    return measure.duel(settings, peers.walkersPlan(settings, #rows), ours, theirs)
  end
  return { label = scene .. ", " .. label, peer = "baseline", run = run, plot = plot }
end

local function againstBump(scene, options)
  return function(settings)
    local solids, rows = build(settings, scene)
    local theirs = scene == "yard" and newBump3dYard(settings.library, 1, solids, rows)
      or peers.walkers(peers.newSpace(settings, 16), solids, rows)
    return measure.duel(settings, peers.walkersPlan(settings, #rows), games[scene](solids, rows, options), theirs)
  end
end

local plain, withContacts = { mode = "continuous" }, { mode = "continuous", contacts = true }

---@type table<string, bench.Case>
return {
  scenes = {
    name = "scenes",
    title = "The standard scenes",
    trials = {
      againstBaseline("storeys", "push-out", { mode = "index" }),
      againstBaseline("storeys", "continuous", plain, { step = "2D step, bodies that only walk" }),
      againstBaseline("storeys", "push-out, logic on columns", { mode = "index", bulk = true }),
      againstBaseline("storeys", "tag", { mode = "tag" }),
      againstBaseline("storeys", "closure", { mode = "closure" }, { step = "2D step, broadphase in Lua" }),
      againstBaseline("yard", "push-out", { mode = "index" }),
      againstBaseline("yard", "continuous", plain, { step = "3D step, bodies that only walk" }),
      againstBaseline("yard", "closure", { mode = "closure" }),
    },
  },
  bump = {
    name = "bump",
    title = "The standard scenes against bump.lua and bump-3dpd",
    trials = {
      { label = "storeys", peer = "bump.lua", run = againstBump("storeys", plain) },
      {
        label = "storeys, with Contacts",
        peer = "bump.lua",
        run = againstBump("storeys", withContacts),
        plot = { frame = "2D frame, bodies that only walk" },
      },
      {
        label = "yard, with Contacts",
        peer = "bump-3dpd",
        run = againstBump("yard", withContacts),
        plot = { frame = "3D frame, bodies that only walk" },
      },
    },
  },
}
