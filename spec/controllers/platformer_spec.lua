local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Yard = require("spec.controllers.yard")
local expect = require("spec.support.expect")

describe("the platformer", function()
  for _, physics in ipairs { "continuous", "push-out" } do
    describe("with " .. physics .. " movement", function()
      it("reaches top speed in six ticks and stops in six", function()
        local yard = Yard.platformer({}, physics)
        for tick = 1, 8 do
          yard:play(1, { x = -1 })
          assert.equal(-math.min(20 * tick, 120), yard.velocity.vx)
        end
        yard:play(5)
        assert.equal(-20, yard.velocity.vx)
        yard:play(1)
        assert.equal(0, yard.velocity.vx)
      end)

      it("jumps 51 pixels", function() expect.near(51, Yard.platformer({}, physics):jumpHeight(90)) end)
    end)
  end

  it("takes a part of the input as that part of top speed, and more than all of it as all", function()
    local yard = Yard.platformer()
    yard:play(10, { x = -0.25 })
    assert.equal(-30, yard.velocity.vx)
    yard:play(10, { x = -7 })
    assert.equal(-120, yard.velocity.vx)
  end)

  it("speeds up and turns by acceleration, and sheds speed by deceleration", function()
    local yard = Yard.platformer { acceleration = 600, deceleration = 60 }
    local function after(vx, x)
      yard.velocity.vx = vx
      yard:play(1, { x = x })
      return yard.velocity.vx
    end
    expect.near(
      { 60, 40, 49, 299, -299 },
      { after(50, 1), after(50, -1), after(50, 0), after(300, 1), after(-300, -1) }
    )
  end)

  it("steers less in the air with less airControl", function()
    local yard = Yard.platformer { airControl = 0.25 }
    yard:play(1, { jump = true })
    yard:play(4, { jump = true, x = 1 })
    expect.near(20, yard.velocity.vx)
  end)

  it("follows a change to its tuning component", function()
    local yard = Yard.platformer()
    yard.world:getStore(Controllers.PlatformerDef):get(yard.hero).topSpeed = 40
    yard:play(10, { x = 1 })
    assert.equal(40, yard.velocity.vx)
  end)

  it("gives the same bits for an input of -0 as for 0", function()
    local plus, minus = Yard.platformer(), Yard.platformer()
    plus:play(1, { x = 0 })
    minus:play(1, { x = -1 / math.huge })
    assert.equal(1 / plus.velocity.vx, 1 / minus.velocity.vx)
  end)

  for name, side in pairs { left = -1, right = 1 } do
    describe("beside a wall on its " .. name, function()
      --- Has been falling for a third of a second, pushing against the wall.
      local function atWall(tuning)
        local yard = Yard.platformer(tuning)
        yard:solid({ x = side > 0 and 12 or -16, y = -1000 }, { w = 16, h = 1000 })
        yard.position.y = -500
        yard:play(20, { x = side })
        return yard
      end

      it("neither slides nor jumps unless asked", function()
        local yard = atWall()
        assert.equal(400, yard.velocity.vy)
        assert.equal(0, yard:play(5, { x = side, jump = true }))
      end)

      it("slides while it pushes, and falls when it lets go", function()
        local yard = atWall { wallSlide = true, wallSlideSpeed = 40 }
        assert.equal(40 + 20, yard.velocity.vy)
        assert.equal(0, yard:play(5, { x = side, jump = true }))
        yard:play(3)
        assert.equal(40 + 4 * 20, yard.velocity.vy)
      end)

      it("jumps off, and cannot steer back for wallJumpTime", function()
        local yard = atWall { wallJump = true, wallJumpSpeed = 150 }
        assert.equal(1, yard:play(1, { x = side, jump = true }))
        expect.near({ vx = -150 * side, vy = -340 }, yard.velocity)
        yard:play(9, { x = side, jump = true })
        assert.equal(-150 * side, yard.velocity.vx)
        yard:play(1, { x = side, jump = true })
        assert.equal(-130 * side, yard.velocity.vx)
      end)

      it("may still jump off for the coyote time after steering away", function()
        for wait = 1, 8 do
          local yard = atWall { wallJump = true }
          yard:play(wait, { x = -side })
          assert.equal(wait <= 6 and 1 or 0, yard:play(1, { x = -side, jump = true }))
          if wait <= 6 then assert.equal(-120 * side, yard.velocity.vx) end
        end
      end)

      it("jumps straight up from the floor", function()
        local yard = atWall { wallJump = true }
        yard:playUntil(true, { x = side })
        assert.equal(1, yard:play(3, { x = side, jump = true }))
        assert.equal(0, yard.position.x)
      end)
    end)
  end

  it("runs over a hill without leaving the ground", function()
    local yard = Yard.platformer()
    local slopes = yard.world:getStore(K.SlopeDef)
    slopes:set(yard:solid({ x = -52, y = -32 }, { w = 32, h = 32 }), { topRight = 32 })
    slopes:set(yard:solid({ x = -84, y = -32 }, { w = 32, h = 32 }), { topLeft = 32 })
    local highest = 0
    for _ = 1, 70 do
      yard:play(1, { x = -1 })
      assert.is_true(yard.grounded.onGround)
      highest = math.min(highest, yard.position.y + 14)
    end
    expect.near({ -32, -14 }, { highest, yard.position.y })
  end)
end)
