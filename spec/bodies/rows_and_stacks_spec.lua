-- Random rows and stacks, whose right places take only a little arithmetic. Each is spawned in a random order.
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local seeds = require("spec.support.seeds")

--- Spawns the boxes as solid bodies in a random order, and gives those in the order of the boxes.
local function spawnShuffled(stage, random, boxes)
  local byBox, bodies = {}, {}
  for _, box in ipairs(random:shuffled(boxes)) do
    box.d = 16
    byBox[box] = stage:crate(box, box.tuning)
  end
  for index, box in ipairs(boxes) do
    bodies[index] = byBox[box]
  end
  return bodies
end

--- Boxes that stand at y = 0 from x = 0 on, some flush and some apart. Also gives the sum of their widths.
local function planRow(random, tuning)
  local boxes, x, width = {}, 0, 0
  for index = 1, random:integer(2, 30) do
    local w, h = random:number(4, 20), random:number(12, 20)
    boxes[index] = { x, -h, w, h, tuning = tuning }
    x, width = x + w + random:pick { 0, 0, random:number(0, 3) }, width + w
  end
  return boxes, width, x
end

--- Checks a row whose first box has been pressed on to `x`.
local function expectPacked(boxes, bodies, x)
  for index, box in ipairs(boxes) do
    x = math.max(x, box[1])
    bodies[index]:expect({ x = x, feet = 0, crushed = false }, "body " .. index)
    x = x + box[3]
  end
end

--- Towers on y = 0 from x = 0 to at most 150, in which each box overhangs the one below by a little.
local function planTowers(random)
  local boxes = {}
  for tower = 0, random:integer(0, 4) do
    local y = 0
    for _ = 1, random:integer(1, 6) do
      local h, inset = random:pick { 16, random:number(2, 20) }, random:pick { 0, random:number(0, 8) }
      y = y - h
      boxes[#boxes + 1] = { 30 * tower + inset, y, random:pick { 30 - inset, 16 }, h }
    end
  end
  return boxes
end

local layouts = { { name = "slide mode", dimensions = 3, axis = "x", continuous = true, slide = true } }
for frame in frames.each { continuous = true, axis = "x" } do
  layouts[#layouts + 1] = frame
end

for _, frame in ipairs(layouts) do
  describe("in " .. frame.name, function()
    local function newStage()
      local stage = Stage.new(frame, { moverTag = Stage.Mover, slide = frame.slide })
      stage.tolerance = 1e-6
      return stage
    end

    it("a door packs a row of solid bodies, and crushes none while the row is free", function()
      seeds.each(3, function(random)
        local stage, speed = newStage(), random:pick { random:number(3, 12), random:number(30, 90) }
        local boxes, width, length = planRow(random, random:pick { {}, { pushable = true, carries = true } })
        local wall, thickness = length + speed * random:number(0, 3), random:pick { 1, 50 }
        stage:solid { -100, 0, 2000, 16 }
        stage:solid { wall, -50, 1, 50 }
        stage:mover { -thickness, -50, thickness, 50, vx = 60 * speed }
        local bodies = spawnShuffled(stage, random, boxes)
        stage:tick(math.floor((wall - width) / speed), function(tick) expectPacked(boxes, bodies, tick * speed) end)
        stage:tick()
        bodies[1]:expect { x = wall - width, crushed = true }
      end)
    end)

    it("a walker pushes a row as far as it is free", function()
      seeds.each(3, function(random)
        local stage, speed = newStage(), random:number(3, 12)
        local boxes, width, length = planRow(random)
        local wall = length + random:number(0, 20)
        stage:solid { -100, 0, 1000, 16 }
        stage:solid { wall, -50, 1, 50 }
        local bodies = spawnShuffled(stage, random, boxes)
        bodies[1]:hold { vx = 60 * speed }
        stage:tick(20, function(tick) expectPacked(boxes, bodies, math.min(tick * speed, wall - width)) end)
      end)
    end)

    it("towers keep their places on a lift that swerves", function()
      seeds.each(3, function(random)
        local stage, boxes = newStage(), planTowers(random)
        local lift = stage:mover { 0, 0, 150, 4, oneWay = random:chance(0.5) }
        local bodies = spawnShuffled(stage, random, boxes)
        stage:tick(15, function()
          local at = lift:state()
          for index, box in ipairs(boxes) do
            local place =
              { x = at.x + box[1], y = at.y + box[2], z = at.z + at.d / 2 - 8, onGround = true, crushed = false }
            if frame.dimensions == 2 then place.z = nil end
            bodies[index]:expect(place, "body " .. index)
          end
          local function speed() return random:pick { 0, random:number(-100, 100), random:number(-2000, 2000) } end
          lift:set { vx = speed(), vy = speed(), vz = speed() }
        end)
      end)
    end)

    it("stacks keep their places on a lift that goes further in a tick than their crates are high", function()
      for _, case in ipairs {
        { { vy = -1662 }, { 0, -5.25, 16, 5.25 }, { 6, -10.25, 24, 5 }, { 0, -26.25, 30, 16 } },
        { { vx = 1453, vy = 1562 }, { 0, -16, 16, 16 }, { 0, -19.75, 16, 3.75 }, { 32.5, -16, 27.5, 16 } },
      } do
        local stage, velocity, bodies = newStage(), table.remove(case, 1), {}
        local lift = stage:mover { 0, 0, 150, 4 }
        for index, box in ipairs(case) do
          box.d = 16
          bodies[index] = stage:crate(box)
        end
        stage:tick()
        lift:set(velocity)
        stage:tick()
        for index, box in ipairs(case) do
          local place = { x = lift:state().x + box[1], y = lift:state().y + box[2], onGround = true, crushed = false }
          bodies[index]:expect(place, "body " .. index)
        end
      end
    end)

    it("towers that are pushed over hills end the same in any order of spawning", function()
      seeds.each(2, function(random)
        local boxes, hills, speed = planTowers(random), {}, random:number(60, 300)
        boxes[#boxes + 1] = { -12, -14, 12, 14 }
        for index = 1, 3 do
          local w, h = random:number(10, 30), random:number(1, 9)
          hills[#hills + 1] = { 100 + 60 * index - w, -h, w, h, slope = { topLeft = h } }
          hills[#hills + 1] = { 100 + 60 * index, -h, w, h, slope = { topRight = h } }
        end
        local function play()
          local stage = newStage()
          stage:solid { -100, 0, 1000, 16 }
          for index = 3, #hills do
            stage:solid(hills[index])
          end
          local bodies, places = spawnShuffled(stage, random, boxes), {}
          bodies[#bodies]:hold { vx = speed }
          stage:tick(60)
          for index, body in ipairs(bodies) do
            local state = body:state()
            places[index] = { x = state.x, y = state.y }
          end
          return places
        end
        expect.near(play(), play(), 1e-6)
      end)
    end)
  end)
end
