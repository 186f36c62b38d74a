--- The cases that play the two standard scenes.
local baseline = require("bench.peers.baseline")
local games = require("bench.games")
local measure = require("bench.measure")
local newBump3dYard = require("bench.peers.bump_3dpd")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local MODES = { "index", "continuous", "tag", "closure" }

--- A scene with `times` the standard number of solids and of bodies.
local function build(settings, scene, times)
  local share = times * settings.scale
  local size = scene == "storeys" and 512 * share or 96 * math.sqrt(share)
  return scenes[scene](measure.scaled(settings, 1000 * times), math.max(8, math.ceil(size)), settings.seed)
end

--- A trial of each scene in each mode. `plots` holds the `plot` of some of them, by label.
local function againstBaseline(modes, times, options, plots)
  local trials = {}
  for _, scene in ipairs { "storeys", "yard" } do
    for _, mode in ipairs(modes) do
      local function run(settings)
        local solids, rows = build(settings, scene, times)
        local ours = games[scene](solids, rows, { mode = mode, contacts = options.contacts, bulk = options.bulk })
        local plan = peers.walkersPlan(settings, #rows)
        return measure.duel(settings, plan, ours, baseline[scene](solids, rows))
      end
      local label = scene .. ", " .. mode
      trials[#trials + 1] = { label = label, peer = "baseline", run = run, plot = plots[label] }
    end
  end
  return trials
end

local function againstBump(scene, options)
  return function(settings)
    local solids, rows = build(settings, scene, 1)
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
    trials = againstBaseline(MODES, 1, {}, {
      ["storeys, index"] = { step = "2D step", frame = "2D whole frame" },
      ["storeys, continuous"] = { step = "2D step, continuous" },
      ["storeys, closure"] = { step = "2D step, broadphase in Lua" },
      ["yard, index"] = { step = "3D step", frame = "3D whole frame" },
      ["yard, continuous"] = { step = "3D step, continuous" },
      ["yard, closure"] = { step = "3D step, broadphase in Lua" },
    }),
  },
  large = {
    name = "large",
    title = "The standard scenes at ten times the size",
    trials = againstBaseline(MODES, 10, {}, {}),
  },
  contacts = {
    name = "contacts",
    title = "The standard scenes with Contacts on every body",
    trials = againstBaseline(MODES, 1, { contacts = true }, {
      ["storeys, continuous"] = { step = "2D step, continuous, with Contacts" },
      ["yard, continuous"] = { step = "3D step, continuous, with Contacts" },
    }),
  },
  bulk = {
    name = "bulk",
    title = "The standard scenes with game logic on columns",
    trials = againstBaseline({ "index" }, 1, { bulk = true }, {}),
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
        plot = { frame = "2D whole frame, with Contacts" },
      },
      { label = "yard", peer = "bump-3dpd", run = againstBump("yard", plain) },
      {
        label = "yard, with Contacts",
        peer = "bump-3dpd",
        run = againstBump("yard", withContacts),
        plot = { frame = "3D whole frame, with Contacts" },
      },
    },
  },
}
