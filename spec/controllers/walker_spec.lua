local Yard = require("spec.controllers.yard")
local expect = require("spec.support.expect")

local function speedOf(yard) return math.sqrt(yard.velocity.vx ^ 2 + yard.velocity.vz ^ 2) end

describe("the walker", function()
  it("speeds up alike in every direction, to the same top speed", function()
    for _, input in ipairs { { x = 1 }, { z = -1 }, { x = -1, z = 1 }, { x = 0.6, z = 0.8 }, { x = 30, z = -40 } } do
      local yard = Yard.walker()
      for tick = 1, 8 do
        yard:play(1, input)
        expect.near(math.min(tick, 6), speedOf(yard))
      end
      expect.near(0, yard.velocity.vx * (input.z or 0) - yard.velocity.vz * (input.x or 0))
      assert.is_true(yard.velocity.vx * (input.x or 0) + yard.velocity.vz * (input.z or 0) > 0)
    end
  end)

  it("walks slowly for a small input", function()
    local yard = Yard.walker()
    yard:play(10, { x = 0.3, z = -0.4 })
    expect.near({ vx = 1.8, vz = -2.4 }, yard.velocity)
  end)

  it("comes to an exact stop, by deceleration", function()
    local yard = Yard.walker { deceleration = 30 }
    yard:play(10, { x = 1, z = 1 })
    yard:play(4)
    expect.near(4, speedOf(yard))
    yard:play(9)
    assert.same({ 0, 0 }, { yard.velocity.vx, yard.velocity.vz })
  end)

  it("sheds a shove by deceleration, and turns by acceleration", function()
    local yard = Yard.walker { deceleration = 6 }
    yard.velocity.vx = 20
    yard:play(1, { x = 1 })
    expect.near(19.9, yard.velocity.vx)
    yard:play(1, { x = -1 })
    expect.near(18.9, yard.velocity.vx)
  end)

  it("keeps its course in the air with no airControl", function()
    local yard = Yard.walker { airControl = 0 }
    yard:play(10, { x = 1 })
    yard:play(1, { x = 1, jump = true })
    yard:play(10, { z = 1, jump = true })
    expect.near({ vx = 6, vz = 0 }, yard.velocity)
  end)

  it("jumps onto a block 1 high, but not one 1.5 high", function()
    expect.near((20 * 9 - 210 * 26 / 60) / 60, Yard.walker():jumpHeight(90))
    for height, feet in pairs { [1] = 1, [1.5] = 0 } do
      local yard = Yard.walker()
      yard:solid({ x = 0, y = height / 2, z = 11 }, { w = 4, h = height, d = 20 })
      yard:play(60, { z = 1, jump = true })
      expect.near(feet + 0.9, yard.position.y)
    end
  end)
end)
