-- What the fuzzers have found, each cut down to its cause.
local K = require("kinematics")
local kit = require("spec.robustness.kit")

describe("a mover that two systems move, through two tags,", function()
  it("carries its rider alike, whichever system the world met first", function()
    local Other = K.defineTag("other")
    local function system(moverTag)
      return K.makeKinematicsSystem {
        continuous = true,
        gravity = 30,
        terminalVelocity = 90,
        staticTag = kit.Solid,
        moverTag = moverTag,
      }
    end
    local function play(metFirst)
      local world = kit.newWorld()
      world:registerTag(Other)
      local ctx = { world = world, dt = 1 / 60 }
      system(metFirst).run(ctx)
      world:spawn(kit.moving(kit.box(0, 0, 4, 1, kit.Solid, kit.Mover, Other), 3, 0))
      local rider = world:spawn(kit.moving(kit.box(1, 1, 1, 1), 0, 0))
      for _, moverTag in ipairs { kit.Mover, Other, Other } do
        system(moverTag).run(ctx)
      end
      return { world:getStore(K.PositionDef):read(rider) }
    end
    assert.same(play(kit.Mover), play(Other))
  end)
end)
