--- Every case, in the order of the report.

---@class bench.Settings
---@field scale number of every count; 1 but for trying the benchmarks out
---@field rounds? integer in place of each plan's own
---@field seed? integer in place of each scene's own
---@field library? table bump.lua, bump-3dpd or bench/peers/bullet.lua, in a trial against it

---@alias bench.Figures table<string, number> times are in seconds

--- One row of a table. It runs in a process of its own on each Lua.
---@class bench.Trial
---@field label string
---@field peer? "baseline" | "grid" | "bump.lua" | "bump-3dpd" | "Bullet"
---@field run fun(settings: bench.Settings): bench.Figures
---@field plot? { step: string?, frame: string? } the figures that the plot shows, with their labels there

---@class bench.Column
---@field figure string
---@field heading string
---@field unit "ratio" | "ns" | "us" | "ms" | "bytes"

---@class bench.Case
---@field name string
---@field title string
---@field trials bench.Trial[]
---@field columns? bench.Column[] by default the two ratios and the time of the step

local game = require("bench.cases.game")
local grids = require("bench.cases.grids")
local meshes = require("bench.cases.meshes")
local standard = require("bench.cases.standard")

---@type bench.Case[]
return {
  game.game,
  game.growth,
  (require("bench.cases.situations")),
  standard.bump,
  standard.scenes,
  (require("bench.cases.move")),
  (require("bench.cases.mixed")),
  (require("bench.cases.movers")),
  (require("bench.cases.spawning")),
  (require("bench.cases.triggers")),
  (require("bench.cases.casts")),
  (require("bench.cases.snapshots")),
  (require("bench.cases.map")),
  grids.loading,
  grids.editing,
  grids.walking,
  meshes.bullet,
  meshes.growth,
}
