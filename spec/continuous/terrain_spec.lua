-- On ground with no wall in it, a body's path can be worked out exactly: its feet are at the highest point under it.
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")
local seeds = require("spec.support.seeds")

local LENGTH, BEDROCK = 40, 60

--- Pieces `{ x, w, left, right }` in tenths, with the heights of their ends. Neighbours meet, or are a step apart.
local function randomTerrain(random, stepTenths)
  local pieces, x, height = {}, 0, 0
  while x < LENGTH * 10 do
    local w = random:integer(stepTenths > 0 and 15 or 1, 30)
    local rise = random:pick { 0, w, -w, random:integer(-w, w) }
    pieces[#pieces + 1] = { x = x / 10, w = w / 10, left = height / 10, right = (height + rise) / 10 }
    x, height = x + w, height + rise + random:pick { 0, 0, stepTenths, -stepTenths }
  end
  return pieces
end

local function build(stage, pieces, random)
  for _, piece in ipairs(random:shuffled(pieces)) do
    local top = math.min(piece.left, piece.right)
    local slope = piece.left ~= piece.right and { topLeft = piece.left - top, topRight = piece.right - top } or nil
    stage:solid { piece.x, top, piece.w, BEDROCK - top, slope = slope }
  end
end

--- The highest ground between `left` and `right`; y points down.
local function groundUnder(pieces, left, right)
  local highest = math.huge
  for _, piece in ipairs(pieces) do
    local from, to = math.max(left, piece.x), math.min(right, piece.x + piece.w)
    if to > from then
      local gradient = (piece.right - piece.left) / piece.w
      highest = math.min(highest, piece.left + gradient * ((gradient > 0 and from or to) - piece.x))
    end
  end
  return highest
end

local function pace(frame, random, stepTenths)
  local stage = Stage.new(frame, { gravity = 26, stepHeight = stepTenths > 0 and stepTenths / 10 })
  local pieces, width = randomTerrain(random, stepTenths), random:integer(1, 14) / 10
  build(stage, pieces, random)

  -- Right on the edge of a step, either level is a fair answer, so a walk over steps keeps off the tenths.
  local x = stepTenths > 0 and 20.0005 or 20
  local body = stage:body { x, groundUnder(pieces, x, x + width) - 1.7, width, 1.7, onGround = true }
  for _ = 1, 100 do
    local stride = random:integer(-10, 10) * random:pick { 0.01, 0.1, 0.1, 1 }
    if x + stride < 0 or x + stride + width > LENGTH then stride = -stride end
    x = x + stride
    body:set { vx = stride * 60 }
    stage:tick()
    body:expect { x = x, feet = groundUnder(pieces, x, x + width), vx = stride * 60, vy = 0, onGround = true }
  end
end

for frame in frames.each { continuous = true } do
  describe("a body pacing to and fro at any speed in " .. frame.name, function()
    it("follows random hills exactly", function()
      seeds.each(25, function(random) pace(frame, random, 0) end)
    end)

    it("follows random hills with steps in them exactly", function()
      seeds.each(10, function(random) pace(frame, random, random:integer(1, 5)) end)
    end)
  end)
end
