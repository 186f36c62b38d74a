-- How long the solver takes, in processor time, and how much memory it needs.
--
--   scripts/lua bench/solver.lua [PART OF A CASE'S NAME]
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local Solver = require("kinematics.solver")
local core = require("kinematics.core")
local possible = require("spec.solver.possible")

-- Without the stone at `?`, the goal is out of reach and the rest of the room is not.
local SCREEN = [[
####################
#..................#
#.G................#
#####..............#
#..................#
#......??..........#
#..................#
#...........###....#
#..................#
#................###
#.......====.......#
#..............#...#
#....##.......##...#
#P../##..^^..###...#
####################
]]

local LIFT = { oneWay = true, move = { y = 32 } }
local COURSE = "y = 0\n" .. ("####?.....###\n"):rep(3) .. "y = 1\n.\nP...........G\n"

local function stock(text, stone)
  local level = assert(Level.parse(text, { legend = { ["?"] = stone } }))
  return function() return Scene.new(level) end
end

--- A system that does nothing is enough to rule out every short cut that the stock scene allows.
local function withSystem(text)
  local level = assert(Level.parse(text, { legend = { ["?"] = false } }))
  local function setup(scene)
    scene.scheduler:add { name = "game", run = function() end }
  end
  return function() return Scene.new(level, { setup = setup }) end
end

local function long(seed) return possible.level(seed, 200).newScene end

-- stylua: ignore
local CASES = {
  { "one screen",               "solved",    function() return stock(SCREEN, {}) end },
  { "one screen, impossible",   "not found", function() return stock(SCREEN, false) end },
  { "the same with a system",   "not found", function() return withSystem(SCREEN) end },
  { "the same with a lift",     "not found", function() return stock(SCREEN:gsub("%?", "."):gsub("=", "?"), LIFT) end },
  { "200 x 30",                 "solved",    function() return long(1) end },
  { "200 x 30 with a mover",    "solved",    function() return long(4) end },
  { "200 x 30 with a key",      "solved",    function() return long(8) end },
  { "3D course",                "solved",    function() return stock(COURSE, {}) end },
  { "3D course, impossible",    "not found", function() return stock(COURSE, false) end },
}

--- The peak is that of Lua's heap, garbage included, and of the worlds, sampled as the search goes.
local function measure(build)
  local worlds, peak = {}, 0
  local function newScene()
    local scene = build()
    worlds[#worlds + 1] = scene.world
    return scene
  end
  local function sample()
    local bytes = collectgarbage("count") * 1024
    for _, world in ipairs(worlds) do
      bytes = bytes + core.memoryOf(world)
    end
    peak = math.max(peak, bytes)
  end

  collectgarbage()
  collectgarbage()
  local started = os.clock()
  local result = Solver.solve(newScene, { onProgress = sample })
  local seconds = os.clock() - started
  sample()
  return result, seconds, peak
end

print("case                     result      seconds     ticks   states   ticks/s  states/s  peak MiB  estimate")
for _, case in ipairs(CASES) do
  local name, expected = case[1], case[2]
  if name:find(arg[1] or "", 1, true) then
    local result, seconds, peak = measure(case[3]())
    assert(result.status == expected, name .. ": " .. result.message)
    local ticks, states, format = result.ticks, result.states, "%-24s %-10s %8.2f %9d %8d %9.0f %9.0f %9.1f %9.1f"
    local mebibytes, estimate = peak / 2 ^ 20, result.memory / 2 ^ 20
    print(format:format(name, expected, seconds, ticks, states, ticks / seconds, states / seconds, mebibytes, estimate))
  end
end
