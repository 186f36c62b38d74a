-- Steps a world from stacks of many depths, while a finalizer queries its index whenever the collector runs.
-- Growing a stack runs the collector, so some queries come just as a step sets out. Prints how many there were.
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local newproxy = rawget(_G, "newproxy")

local stage = Stage.new(frames.plain { dimensions = 2 }(), { broadphase = function() end })
local solid = stage:solid { 0, 100 }
stage:body { 0, 0 }

local index, out, right, wrong = stage:index(), {}, 0, 0
local leaveGarbage

local function finalize()
  if index:query(0, 100, 1, 1, out)[1] == solid.id then
    right = right + 1
  else
    wrong = wrong + 1
  end
  leaveGarbage()
end

function leaveGarbage()
  if newproxy then
    getmetatable(newproxy(true)).__gc = finalize
  else
    setmetatable({}, { __gc = finalize })
  end
end

leaveGarbage()
if not newproxy then collectgarbage("generational", 1) end
if _VERSION >= "Lua 5.5" then collectgarbage("param", "minormul", 1) end

-- Its arguments take up stack.
local function step(...)
  stage.system.run(stage.ctx)
  return ...
end

for depth = 1, 20000 do
  coroutine.wrap(step)(unpack({}, 1, depth % 40))
end
print(right, wrong)
