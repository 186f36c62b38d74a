local K = require("kinematics")
local Yard = require("spec.controllers.yard")
local expect = require("spec.support.expect")

local JUMP = { jump = true }

for name, up in pairs { platformer = -1, walker = 1 } do
  local newYard = Yard[name]

  describe("jumping with the " .. name, function()
    it("happens once for each press", function()
      local yard = newYard()
      assert.equal(1, yard:play(200, JUMP))
      yard:play(1)
      assert.equal(1, yard:play(1, JUMP))
      yard:play(3)
      assert.equal(0, yard:play(3, JUMP))
    end)

    it("goes higher the longer the button is held", function()
      local previous = 0
      for held = 1, 15 do
        local height = newYard():jumpHeight(held)
        assert.is_true(height > previous)
        previous = height
      end
      assert.is_true(newYard():jumpHeight(1) < newYard():jumpHeight(90) / 2)
    end)

    it("has one height with a jumpCut of 1", function()
      local full = newYard():jumpHeight(90)
      expect.near(full, newYard({ jumpCut = 1 }):jumpHeight(1))
    end)

    it("is allowed for coyoteTime after a ledge, and no longer", function()
      for coyoteTime, ticks in pairs { [0.1] = 6, [0.05] = 3, [0] = 0 } do
        for late = 1, 8 do
          local yard = newYard { coyoteTime = coyoteTime }
          yard:playUntil(false, { x = 1 })
          yard:play(late - 1, { x = 1 })
          assert.equal(late <= ticks and 1 or 0, yard:play(1, { x = 1, jump = true }))
        end
      end
    end)

    it("is remembered for jumpBuffer before a landing, and no longer", function()
      local function falling(tuning)
        local yard = newYard(tuning)
        yard:play(1, JUMP)
        return yard
      end
      local airTicks = falling():playUntil(true)
      for jumpBuffer, ticks in pairs { [0.1] = 6, [0] = 0 } do
        for early = 0, 8 do
          local yard = falling { jumpBuffer = jumpBuffer }
          yard:play(airTicks - early)
          assert.equal(early <= ticks and 1 or 0, yard:play(early + 1, JUMP))
        end
      end
    end)

    it("keeps its times at another tick length", function()
      for late = 11, 14 do
        local yard = newYard()
        yard.ctx.dt = 1 / 120
        yard:playUntil(false, { x = 1 })
        yard:play(late - 1, { x = 1 })
        assert.equal(late <= 12 and 1 or 0, yard:play(1, JUMP))
      end
    end)

    it("neither cuts nor slows a throw that was no jump", function()
      local thrown, pressing = newYard(), newYard()
      for _, yard in ipairs { thrown, pressing } do
        yard.velocity.vy = up * 1000
      end
      thrown:play(4)
      assert.equal(0, pressing:play(2, JUMP) + pressing:play(2))
      assert.equal(thrown.velocity.vy, pressing.velocity.vy)
      assert.is_true(up * thrown.velocity.vy > 900)
    end)

    it("is granted in mid-air by a game that sets coyote", function()
      local yard = newYard()
      yard:play(5, JUMP)
      yard:play(1)
      yard.state.coyote = 0.01
      assert.equal(1, yard:play(1, JUMP))
    end)

    describe("on a one-way solid", function()
      local function onLedge()
        local yard = newYard()
        yard.world:getTag(K.OneWayTag):add(yard.floor)
        yard:play(1)
        return yard, yard.position.y
      end

      it("drops through for a tap of down", function()
        local yard, from = onLedge()
        yard:play(1, { down = true })
        yard:play(30)
        assert.is_true(up * (from - yard.position.y) > 2)
        assert.is_false(yard.world:getStore(K.BodyDef):get(yard.hero).dropThrough)
      end)

      it("drops rather than jumps for down with jump, and has no coyote time after", function()
        local yard, from = onLedge()
        assert.equal(0, yard:play(1, { down = true, jump = true }) + yard:play(1) + yard:play(20, JUMP))
        assert.is_true(up * (from - yard.position.y) > 1)
      end)
    end)

    it("happens from plain ground with down held", function()
      local yard = newYard()
      assert.equal(1, yard:play(1, { down = true, jump = true }))
    end)
  end)
end
