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
    local ended = play(kit.Mover)
    assert.is_true(ended[1] > 1)
    assert.same(ended, play(Other))
  end)
end)

describe("a vast body, far out on one axis between solids that are further still,", function()
  for _, far in ipairs { "x", "y", "z" } do
    it("finishes its tick when that axis is " .. far, function()
      local Solid, Body = K.defineTag("solid"), K.defineTag("body")
      local world = K.newWorld()
      local positions = world:registerComponent(K.Position3DDef)
      for _, def in ipairs { K.Velocity3DDef, K.ShapeAabb3Def, K.Grounded3Def } do
        world:registerComponent(def)
      end
      world:registerTag(Solid)
      world:registerTag(Body)
      local function spawn(at, size, tag)
        local shape = { w = size, h = size, d = size }
        return world:spawn { [K.Position3DDef] = at, [K.ShapeAabb3Def] = shape, [K.Velocity3DDef] = {}, [tag] = true }
      end
      spawn({ x = -1e9, y = -1e9, z = -1e9 }, 1, Solid)
      spawn({ x = 1e9, y = 1e9, z = 1e9 }, 1, Solid)
      local at = { x = 0, y = 0, z = 0 }
      at[far] = 1e8
      local body = spawn(at, 1e7, Body)

      local physics =
        K.makeKinematics3DSystem { gravity = 1, terminalVelocity = 9, staticTag = Solid, dynamicTag = Body }
      physics.run { world = world, dt = 1 }
      assert.same({ at.x, at.y - 1, at.z }, { positions:read(body) })
    end)
  end
end)
