--- Solids and bodies of very different sizes, where no one cell size suits.
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local function trial(mode, peer, plot)
  local function run(settings)
    local solids, rows = scenes.mixed(measure.scaled(settings, 1000), measure.scaled(settings, 3000), settings.seed)
    local ours = games.storeys(solids, rows, { mode = mode })
    local theirs = peers.walkers(peers.newSpace(settings, settings.library and 32 or 128), solids, rows)
    return measure.duel(settings, peers.walkersPlan(settings, #rows), ours, theirs)
  end
  return { label = mode, peer = peer, run = run, plot = plot }
end

local plot = { step = "Mixed sizes, step" }

---@type bench.Case
return {
  name = "mixed",
  title = "Mixed sizes on a huge floor",
  trials = { trial("index", "grid", plot), trial("continuous", "grid"), trial("continuous", "bump.lua", plot) },
}
