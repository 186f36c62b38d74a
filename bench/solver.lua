-- How long the solver takes, in processor time, and how much memory it needs.
--
--   scripts/lua bench/solver.lua [PART OF A CASE'S NAME]
local K = require("kinematics")
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local Solver = require("kinematics.solver")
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

--- Four more buttons make 192 combinations. Each of them starts a cooldown, and does nothing else.
local function withButtons(text)
  local level, names, inputs = assert(Level.parse(text, { legend = { ["?"] = {} } })), { "a", "b", "c", "d" }, {}
  local Cooldowns = K.defineComponent("cooldowns", names)
  for _, name in ipairs(names) do
    inputs[name] = { false, true }
  end
  local function setup(scene)
    local store = scene.world:registerComponent(Cooldowns)
    store:set(scene.player, { a = 0, b = 0, c = 0, d = 0 })
    local cooldowns = store:get(scene.player)
    local function run(ctx)
      for _, name in ipairs(names) do
        cooldowns[name] = cooldowns[name] == 0 and ctx.input[name] and 20 or math.max(0, cooldowns[name] - 1)
      end
    end
    scene.scheduler:add { name = "game", run = run }
  end
  return function() return Scene.new(level, { setup = setup, inputs = inputs }) end
end

local function long(seed) return possible.level(seed, 200).newScene end

-- stylua: ignore
local CASES = {
  { "one screen",               "solved",    function() return stock(SCREEN, {}) end },
  { "the same with 192 inputs", "solved",    function() return withButtons(SCREEN) end },
  { "one screen, impossible",   "not found", function() return stock(SCREEN, false) end },
  { "the same with a system",   "not found", function() return withSystem(SCREEN) end },
  { "the same with a lift",     "not found", function() return stock(SCREEN:gsub("%?", "."):gsub("=", "?"), LIFT) end },
  { "200 x 30",                 "solved",    function() return long(1) end },
  { "200 x 30 with a mover",    "solved",    function() return long(4) end },
  { "200 x 30 with a key",      "solved",    function() return long(8) end },
  { "3D course",                "solved",    function() return stock(COURSE, {}) end },
  { "3D course, impossible",    "not found", function() return stock(COURSE, false) end },
}

--- The peak is the search's own count of its bytes, and the most that Lua's heap held meanwhile, garbage included.
local function measure(newScene)
  local heap = 0
  local function sample() heap = math.max(heap, collectgarbage("count") * 1024) end

  collectgarbage()
  collectgarbage()
  local started = os.clock()
  local result = Solver.solve(newScene, { onProgress = sample })
  local seconds = os.clock() - started
  sample()
  return result, seconds, result.memory + heap
end

print("case                     result      seconds     ticks   states   ticks/s  states/s  peak MiB")
for _, case in ipairs(CASES) do
  local name, expected = case[1], case[2]
  if name:find(arg[1] or "", 1, true) then
    local result, seconds, peak = measure(case[3]())
    assert(result.status == expected, name .. ": " .. result.message)
    local ticks, states, format = result.ticks, result.states, "%-24s %-10s %8.2f %9d %8d %9.0f %9.0f %9.1f"
    print(format:format(name, expected, seconds, ticks, states, ticks / seconds, states / seconds, peak / 2 ^ 20))
  end
end
