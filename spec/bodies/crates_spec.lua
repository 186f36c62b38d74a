local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

local function newStage(frame, options)
  options = options or {}
  options.moverTag = Stage.Mover
  local stage = Stage.new(frame, options)
  return stage, stage:solid { -500, 100, 1000, 16 }
end

for frame in frames.each { continuous = true } do
  describe("a pushable body in " .. frame.name, function()
    local stage, hero
    before_each(function()
      stage = newStage(frame)
      hero = stage:body { 0, 86, 12, 14, vx = 60, contacts = true }
    end)

    it("is pushed with its row, gains no velocity, and lets the pusher keep its own", function()
      local far, near = stage:crate { 30, 84 }, stage:crate { 12, 84 }
      stage:tick(30, function(tick)
        hero:expect { x = tick, vx = 60, wall = near.id, wallNx = -1 }
        near:expect { x = 12 + tick, vx = 0, onGround = true }
        far:expect { x = 28 + math.max(tick, 2), vx = 0 }
      end)
    end)

    it("stops the pusher where the row ends, at a wall or at a body that is not pushable", function()
      local crate = stage:crate { 12, 84 }
      stage:crate({ 38.5, 84 }, { carries = true })
      hero:hold { vx = 60 }
      stage:tick(30)
      hero:expect { x = 10.5, vx = 0, wall = crate.id, crushed = false }
      crate:expect { x = 22.5 }
    end)

    it("goes no further than the pusher, when something else stops that", function()
      local free = stage:crate { 12, 94, 6, 6 }
      stage:solid { 12.25, 80, 16, 10 }
      stage:tick(3)
      hero:expect { x = 0.25 }
      free:expect { x = 12.25 }
    end)

    it("follows a slope up and down, and falls off a ledge", function()
      stage:solid { 40, 84, 32, 16, slope = { topLeft = 16 } }
      stage:solid { 72, 84, 40, 16 }
      stage:solid { 112, 84, 32, 8, slope = { topRight = 8 } }
      local crate, rider = stage:crate { 12, 84 }, stage:crate { 12, 68 }
      stage:tick(130, function(tick)
        local state = crate:state()
        hero:expect { x = tick, vx = 60 }
        crate:expect { x = 12 + tick, onGround = true }
        rider:expect { x = state.x, feet = state.y, onGround = true }
      end)
      stage:tick(3)
      hero:set { vx = 0 }
      stage:tick(20)
      crate:expect { feet = 100, vx = 0 }
      rider:expect { feet = 84, x = crate:state().x }
    end)

    it("blocks a body that a mover carries into it", function()
      hero:destroy()
      stage:mover { -100, 90, 100, 4, vx = 6, oneWay = true }
      local rider, crate = stage:body { -12, 76, 12, 14 }, stage:crate { 1, 84 }
      stage:tick(30)
      rider:expect { right = 1 }
      crate:expect { x = 1 }
    end)

    it("leaves one trail for a swept trigger, wherever it comes in the order", function()
      local Coin, met = K.defineTag("coin"), {}
      local crate = stage:crate { 12, 84 }
      stage:zone { 100, 90, 1, 1, tags = { Coin } }
      hero:set { vx = 60 * 200 }
      stage:tick()
      local function onEnter(_, id) met[id] = true end
      stage.space.makeTrigger({ a = Stage.Dynamic, b = Coin, swept = true, onEnter = onEnter }).run(stage.ctx)
      assert.same({ [hero.id] = true, [crate.id] = true }, met)
    end)
  end)

  describe("a carrier in " .. frame.name, function()
    local stage
    before_each(function() stage = newStage(frame) end)

    for _, way in ipairs { { 60, 0 }, { 0, -60 }, { 0, 300 }, { -90, -120 }, { 45, 90 } } do
      it(("keeps its stack in place on a lift that goes by %d, %d"):format(way[1], way[2]), function()
        stage:mover { 0, -200, 64, 8, vx = way[1], vy = way[2] }
        local places, bodies = { { 16, -248 }, { 0, -216 }, { 8, -232 }, { 16, -216 }, { 32, -216 } }, {}
        for index, place in ipairs(places) do
          bodies[index] = index == 1 and stage:body { place[1], place[2], contacts = true }
            or stage:crate({ place[1], place[2] }, { carries = true })
        end
        stage:tick(30, function(tick)
          for index, place in ipairs(places) do
            local x, y = place[1] + tick * way[1] / 60, place[2] + tick * way[2] / 60
            bodies[index]:expect({ x = x, y = y, vx = 0, vy = 0, onGround = true, crushed = false }, "body " .. index)
          end
        end)
      end)
    end

    it("takes its riders along when it walks and jumps", function()
      local top, middle = stage:body { 2, 54, 12, 14 }, stage:crate { 0, 68 }
      local bottom = stage:crate { 0, 84, vx = 60, vy = -300 }
      stage:tick(45, function()
        local state = bottom:state()
        middle:expect { x = state.x, feet = state.y, onGround = true }
        top:expect { x = state.x + 2, feet = state.y - 16, onGround = true }
      end)
      bottom:expect { x = 45, feet = 100 }
    end)

    it("jumps further in a tick than its rider is high, with more on top of that", function()
      local top, plank = stage:crate { 0, 66 }, stage:crate { 0, 82, 16, 2 }
      local bottom = stage:crate { 0, 84, vx = 60, vy = -320 }
      stage:tick()
      bottom:expect { x = 1, y = 79, vy = -300, onCeiling = false }
      plank:expect { x = 1, feet = 79 }
      top:expect { x = 1, feet = 77 }
    end)

    it("stands on a solid rider that is the other way up, and never sinks into it", function()
      local upper = stage:crate { 0, 0, vx = 60 }
      local lower = stage:crate({ 0, 16 }, { carries = true, upsideDown = true })
      stage:tick(5)
      upper:expect { feet = 16, onGround = true }
      lower:expect { y = 16, onGround = true }
    end)

    it("does not carry a rider that is the other way up into the mover that both touch", function()
      stage:mover { 16, -12, 26, 21, vx = -60 }
      local upper = stage:crate { 0, 0, 16, 9 }
      stage:crate({ 8, 9, 10, 9, vx = 180 }, { carries = true, upsideDown = true })
      stage:tick(2, function(tick) upper:expect { right = 16 - tick } end)
    end)

    it("moves before a body lands on it, even when the fall ends just flush", function()
      local flush, blocked = stage:body { 0, 67, vy = 40 }, stage:body { 0, 67, vy = 50 }
      stage:crate { 0, 84, vx = 60 }
      stage:tick(2)
      flush:expect { x = 1, feet = 84 }
      blocked:expect { x = 1, feet = 84 }
    end)

    it("is held down by a solid rider that meets a ceiling", function()
      stage:solid { -50, 50, 100, 16 }
      local bottom, top = stage:crate { 0, 84, vy = -300 }, stage:crate { 0, 68 }
      stage:tick()
      top:expect { y = 66, crushed = false }
      bottom:expect { y = 82, vy = 0, ceiling = top.id }
    end)

    it("is crushed when a lift presses its stack against a ceiling", function()
      stage:solid { -50, 0, 100, 16 }
      stage:mover { 0, 50, 16, 4, vy = -60 }
      local bottom, top = stage:crate { 0, 34 }, stage:crate { 0, 18 }
      stage:tick(2, function() bottom:expect { crushed = false } end)
      stage:tick()
      bottom:expect { y = 32, crushed = true }
      top:expect { y = 16 }
    end)

    it("leaves behind a rider that a wall stops, or that jumps", function()
      stage:solid { 20, 60, 4, 23 }
      local scraped, jumper = stage:body { 4, 70, 12, 14 }, stage:body { 0, 70, 4, 14, vy = -200 }
      stage:crate { 0, 84, vx = 60 }
      stage:tick(10)
      scraped:expect { right = 20 }
      jumper:expect { x = 0 }
    end)

    for _, heights in ipairs { { 68, 84 }, { 84, 68 } } do
      it("does not move a rider twice when both are pushed, with the first at " .. heights[1], function()
        local first, second = stage:crate { 12, heights[1] }, stage:crate { 12, heights[2] }
        stage:body { 0, 60, 12, 40, vx = 60 }
        stage:tick(10, function(tick)
          first:expect { x = 12 + tick }
          second:expect { x = 12 + tick }
        end)
      end)
    end
  end)
end

for frame in frames.plain { continuous = true } do
  describe("crates in " .. frame.name, function()
    it("ride a lift in a tower of 1,000", function()
      local stage, top = newStage(frame), nil
      stage:mover { 0, 0, 16, 8, vx = 30, vy = -60 }
      for level = 1000, 1, -1 do
        local crate = stage:crate { 0, -16 * level }
        top = top or crate
      end
      stage:tick(10)
      top:expect { x = 5, y = -16010, onGround = true }
    end)

    it("are pushed in a row of 20,000, which needs no deep recursion", function()
      local stage, last = newStage(frame), nil
      stage:solid { 0, 50, 400000, 4 }
      stage:body { 0, 36, 12, 14, vx = 60 }
      for place = 0, 19999 do
        last = stage:crate { 12 + 16 * place, 34 }
      end
      stage:tick(2)
      last:expect { x = 14 + 16 * 19999 }
    end)

    it("are all put back when a broadphase raises in the middle of a push", function()
      for failingCall = 1, math.huge do
        local calls = 0
        local stage = newStage(frame, {
          broadphase = function(ctx)
            calls = calls + 1
            if calls == failingCall then error("on purpose") end
            return Stage.solidTag(ctx)
          end,
        })
        local bodies = { stage:body { 0, 86, 12, 14, vx = 60 }, stage:crate { 12, 84 }, stage:crate { 28, 84 } }
        bodies[4] = stage:crate { 28, 68 }
        local finished = pcall(stage.tick, stage)
        local moved = bodies[1]:state().x
        assert(moved == 0 or moved == 1)
        for index, x in ipairs { 0, 12, 28, 28 } do
          bodies[index]:expect({ x = x + moved }, "call " .. failingCall)
        end
        if finished then break end
      end
    end)
  end)
end

describe("a pushable body in a top-down world", function()
  it("is pushed along either axis", function()
    local stage = Stage.new({ dimensions = 2, continuous = true }, { topDown = true, gravity = 0 })
    local east, south = stage:crate { 16, 0 }, stage:crate { 100, 16 }
    stage:body { 0, 0, vx = 60 }
    stage:body { 100, 0, vy = 60 }
    stage:tick(10)
    east:expect { x = 26, y = 0 }
    south:expect { x = 100, y = 26 }
  end)
end)

for frame in frames.plain { continuous = false } do
  for _, field in ipairs { "carries", "pushable" } do
    it(field .. " is refused in " .. frame.name .. ", before anything moves", function()
      local stage = Stage.new(frame)
      local first, crate = stage:body { 50, 0, vx = 60 }, stage:crate({ 0, 0 }, { [field] = true })
      expect.raises(function() stage.system.run(stage.ctx) end, field, crate.id, "continuous = true")
      expect.fails(function() stage:move(crate, { 1, 0 }) end, field, "continuous = true")
      first:expect { x = 50, y = 0 }
      crate:expect { x = 0, y = 0 }
    end)
  end
end
