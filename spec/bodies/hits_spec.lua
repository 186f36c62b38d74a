local K = require("kinematics")
local Stage = require("spec.support.stage")
local core = require("kinematics.core")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local memory = require("spec.support.memory")

for frame in frames.each { continuous = true } do
  describe("onHit in " .. frame.name, function()
    local stage, hits, tiles
    before_each(function()
      hits, tiles = {}, {}
      stage = Stage.new(frame, {
        moverTag = Stage.Mover,
        onHit = function(ctx, hit)
          assert.equal(stage.ctx, ctx)
          hits[#hits + 1] = stage:hitOut(hit)
        end,
      })
      for tile = 0, 9 do
        tiles[tile] = stage:solid({ tile * 16, 100 }).id
      end
    end)

    --- Runs some ticks, which must give exactly these hits.
    local function expectHits(ticks, expected)
      hits = {}
      stage:tick(ticks)
      assert.equal(#expected, #hits)
      expect.near(expected, hits, 1e-6)
    end

    it("tells of a landing once, with the speed before it, and not of walking on", function()
      local body = stage:body { 2, 85.5, 12, 14, vx = 60, vy = 100 }
      expectHits(100, { { body = body.id, solid = tiles[0], nx = 0, ny = -1, nz = 0, speed = 120 } })
    end)

    it("gives a hit for each solid that a side meets at the same instant", function()
      stage:body { 10, 80, 12, 14, vy = 600 }
      expectHits(5, { { solid = tiles[0] }, { solid = tiles[1] } })
    end)

    it("tells of a wall once while the body leans on it, and again after it has let go", function()
      local wall, body = stage:solid { 30, 0, 16, 100 }, stage:body { 2, 86, 12, 14 }
      stage:tick()
      body:hold { vx = 90 }
      expectHits(30, { { solid = wall.id, nx = -1, ny = 0, speed = 90 } })
      stage.ctx.dt = 0
      expectHits(1, {})
      stage.ctx.dt = 1 / 60
      expectHits(1, {})
      body:hold { vx = 0 }
      expectHits(1, {})
      body:hold { vx = 30 }
      expectHits(5, { { solid = wall.id, speed = 30 } })
    end)

    it("tells of a head bump, and then of the landing", function()
      local block, body = stage:solid { 0, 60 }, stage:body { 2, 86, 12, 14 }
      stage:tick()
      body:set { vy = -300 }
      expectHits(60, { { solid = block.id, ny = 1, speed = 240 }, { solid = tiles[0], ny = -1 } })
    end)

    it("tells of a ramp that a rising body runs into", function()
      local ramp = stage:solid { 20, 36, 64, 64, slope = { topLeft = 64 } }
      stage:body { 0, 70, 12, 14, vx = 3000, vy = -80 }
      expectHits(1, { { solid = ramp.id, nx = -0.5 ^ 0.5, ny = -0.5 ^ 0.5, speed = 2940 * 0.5 ^ 0.5 } })
    end)

    it("tells of a mover that runs into a body, at the mover's speed", function()
      local body = stage:body { 18, 86, 12, 14 }
      local door = stage:mover { 0, 50, 10, 50, vx = 120 }
      stage:tick()
      expectHits(20, { { body = body.id, solid = door.id, nx = 1, speed = 120 } })
    end)

    it("tells the pusher of a crate once, and the crate of the wall that it reaches", function()
      local wall, crate = stage:solid { 40, 0, 16, 100 }, stage:crate { 16, 84 }
      local hero = stage:body { 2, 86, 12, 14 }
      stage:tick()
      hero:hold { vx = 60 }
      expectHits(11, { { body = hero.id, solid = crate.id, speed = 60 }, { body = crate.id, solid = wall.id } })
    end)

    it("remembers what touches through a restore and a load", function()
      stage:body { 2, 85, 12, 14, vy = 100 }
      local before = stage.world:snapshot()
      expectHits(3, { {} })
      local after, save = stage.world:snapshot(), stage.world:serialize()
      stage.world:restore(before)
      stage.world:deserialize(save)
      expectHits(3, {})
      stage.world:restore(before)
      expectHits(3, { {} })
      stage.world:restore(after)
      expectHits(3, {})
    end)
  end)
end

for frame in frames.plain { continuous = true } do
  describe("a handler of hits in " .. frame.name, function()
    local function newStage(onHit)
      local stage = Stage.new(frame, { onHit = onHit })
      stage:solid { 0, 100 }
      stage:solid { 16, 100, 200, 16 }
      return stage, stage:body { 8, 84 }, stage:body { 40, 84, vx = 60 }
    end

    it("runs after all bodies have moved, and may destroy them", function()
      local calls = 0
      local stage, first, second
      stage, first, second = newStage(function(ctx, hit)
        if hit.body == first.id then second:expect { x = 41 } end
        calls = calls + 1
        ctx.world:destroyEntity(hit.body)
      end)
      stage:tick(2)
      assert.equal(2, calls)
    end)

    it("may run the system again, and move entities", function()
      local stage, first, bodies = nil, nil, {}
      stage, first = newStage(function(ctx, hit)
        bodies[#bodies + 1] = hit.body
        stage:move(first, { 0, 1 })
        stage.system.run(ctx)
      end)
      stage:tick()
      assert.equal(3, #bodies)
    end)

    it("may raise, which leaves the tick done", function()
      local stage, _, second = newStage(function() error("on purpose") end)
      expect.fails(function() stage:tick() end, "on purpose")
      stage:tick()
      second:expect { x = 42 }
    end)

    it("costs no garbage, and no memory in a steady game", function()
      local stage, first = newStage(function() end)
      first:get(stage.space.Velocity).vy = 0
      stage:store(K.BodyDef):set(first.id, { bounce = 1 })
      first:set { vy = 200 }
      stage:tick(100)
      local before = { core.memoryOf(stage.world) }
      assert.equal(0, memory.garbage(50, function() stage.system.run(stage.ctx) end))
      assert.same(before, { core.memoryOf(stage.world) })
    end)
  end)
end

it("onHit needs continuous movement", function()
  for frame in frames.plain { continuous = false } do
    expect.fails(function() Stage.new(frame, { onHit = print }) end, "onHit", "continuous = true")
  end
end)
