local K = require("kinematics")
local Stage = require("spec.support.stage")
local core = require("kinematics.core")
local frames = require("spec.support.frames")
local memory = require("spec.support.memory")

local function idle() end

for frame in frames.plain() do
  describe("a steady tick of " .. frame.name, function()
    local function newStage(options)
      local stage, ids = Stage.new(frame, options), {}
      for column = 0, 49 do
        ids[#ids + 1] = stage:solid({ column * 16, 100 }).id
        stage:body { column * 8, 60, vx = 30, contacts = true, tags = { column % 10 == 0 and Stage.Static or nil } }
      end
      return stage, ids
    end

    it("makes no garbage with the index", function()
      local stage = newStage()
      assert.equal(0, memory.garbage(100, function() stage.system.run(stage.ctx) end))
    end)

    it("allocates nothing in C either", function()
      local stage = newStage()
      stage:tick(100)
      local before = { core.memoryOf(stage.world) }
      stage:tick(200)
      assert.same(before, { core.memoryOf(stage.world) })
    end)

    it("makes no garbage with a closure that makes none", function()
      local stage, ids
      stage, ids = newStage { broadphase = function() return ids end }
      assert.equal(0, memory.garbage(100, function() stage.system.run(stage.ctx) end))
    end)

    it("makes no garbage in a trigger", function()
      local stage = newStage()
      local trigger = stage.space.makeTrigger { a = Stage.Dynamic, b = Stage.Static, margin = 1, onStay = idle }
      stage:tick(30)
      assert.equal(0, memory.garbage(100, function() trigger.run(stage.ctx) end))
    end)

    it("keeps memory flat through a fall of 100,000 ticks", function()
      local stage = Stage.new(frame)
      stage:solid { 100, 0 }
      local body = stage:body { 0, 0, vy = 900, tags = { Stage.Static } }
      stage:tick(1000)
      local before, bytesInC = memory.inUse(), core.memoryOf(stage.world)
      stage:tick(99000)
      assert.is_true(memory.inUse() - before < 64)
      assert.equal(bytesInC, (core.memoryOf(stage.world)))
      body:expect { y = 1500000 }
    end)

    -- A cost that grew with area or distance would keep this from ever finishing.
    it("does not mind a vast solid among 10,000 small ones, or a speed of 1e12", function()
      local stage = Stage.new(frame)
      stage:solid { -5e5, 100, 1e6, 1e6, d = 1e6 }
      for index = 0, 9999 do
        stage:solid { index % 100 * 2, -1000 - math.floor(index / 100) * 2, 1, 1, d = 1 }
      end
      local walker, comet = stage:body { 0, 84, vx = 60 }, stage:body { 0, -500, vx = 1e12 }
      stage:tick(60)
      walker:expect { x = 60, feet = 100, onGround = true }
      assert.near(1e12, comet:state().x, 1)
    end)
  end)
end

describe("game logic", function()
  it("makes no garbage with read, write and a reused query result", function()
    local stage = Stage.new(frames.plain()())
    local id, index, out = stage:solid({ 0, 0 }).id, stage:index(), {}
    local positions = stage.world:getStore(K.PositionDef)
    local bytes = memory.garbage(100, function()
      local x, y = positions:read(id)
      positions:write(id, x + 1, y)
      index:query(x, y, 8, 8, out)
    end)
    assert.same({ 0, { id } }, { bytes, out })
  end)
end)
