local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

local TOP_BIT = 0x80000000

for frame in frames.plain() do
  describe("filters in " .. frame.name, function()
    for _, case in ipairs {
      { "collide when both are default", body = {}, solid = {}, collides = true },
      { "collide when each mask has a bit of the other", body = { 6, 9 }, solid = { 3, 4 }, collides = true },
      { "collide on the top bit", body = { TOP_BIT, TOP_BIT }, solid = { TOP_BIT, TOP_BIT }, collides = true },
      { "pass when the body's mask lacks the solid", body = { 1, 1 }, solid = { 2, 1 } },
      { "pass when the solid's mask lacks the body", body = { 2, 1 }, solid = { 1, 1 } },
      { "take a solid without one for category 1", body = { 1, 2 } },
      { "take a body without one for category 1", solid = { 1, 2 } },
      { "take an entity without one to accept all", solid = { TOP_BIT, 1 }, collides = true },
    } do
      it(case[1], function()
        local function filter(bits) return bits and { category = bits[1], mask = bits[2] } end
        local stage = Stage.new(frame)
        stage:solid { -50, 20, 100, 16, filter = filter(case.solid) }
        local body = stage:body { 0, 0, filter = filter(case.body) }
        stage:tick(30)
        body:expect { y = case.collides and 4 or 155 }
      end)
    end

    it("take effect as soon as they change", function()
      local stage = Stage.new(frame)
      local trapdoor, body = stage:solid { -50, 16, 100, 16 }, stage:body { 0, 0 }
      stage:tick()
      body:expect { onGround = true }
      stage:store(K.FilterDef):set(trapdoor.id, { mask = 0 })
      stage:tick()
      body:expect { y = 1 / 3, onGround = false }
    end)
  end)
end

describe("FilterDef", function()
  it("refuses what does not fit 32 bits", function()
    local world = K.newWorld()
    world:registerComponent(K.FilterDef)
    expect.raises(function() world:spawn { [K.FilterDef] = { mask = 2 ^ 32 } } end, "spawn", "mask", "4294967296")
    expect.raises(function() world:spawn { [K.FilterDef] = { category = 0.5 } } end, "spawn", "category", "0.5")
  end)
end)
