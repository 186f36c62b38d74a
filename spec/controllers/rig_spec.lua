local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Yard = require("spec.controllers.yard")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")

local kinds = {
  platformer = { Controllers.addPlatformer, Controllers.makePlatformerSystem, K.VelocityDef },
  walker = { Controllers.addWalker, Controllers.makeWalkerSystem, K.Velocity3DDef },
}

for name, kind in pairs(kinds) do
  local newYard, add, makeSystem, velocityDef = Yard[name], kind[1], kind[2], kind[3]

  describe("the " .. name .. " in a world", function()
    it("leaves a suspended body to the game", function()
      local yard = newYard()
      yard.state.suspended, yard.velocity.vx = true, 2
      assert.equal(0, yard:play(10, { x = -1, jump = true }))
      assert.equal(2, yard.velocity.vx)
    end)

    it("does not take a button held through a suspension for a press", function()
      local yard = newYard()
      yard.state.suspended = true
      yard:play(2, { jump = true })
      yard.state.suspended = false
      assert.equal(0, yard:play(10, { x = -1, jump = true }))
      assert.is_true(yard.velocity.vx < 0)
    end)

    it("settles into one state", function()
      local yard = newYard()
      yard:play(10, { x = -1, jump = true })
      yard:play(100)
      local hash = yard.world:hash()
      yard:play(7)
      assert.equal(hash, yard.world:hash())
    end)

    it("makes no garbage", function()
      local yard = newYard(name == "platformer" and { wallSlide = true, wallJump = true } or {})
      local inputs, tick = yard.world:getStore(Controllers.InputDef), 0
      local bytes = memory.garbage(200, function()
        tick = tick + 1
        inputs:write(yard.hero, tick % 20 < 10 and 1 or -1, tick % 50 < 20, tick % 7 == 0)
        yard.controller.run(yard.ctx)
        yard.physics.run(yard.ctx)
      end)
      assert.equal(0, bytes)
    end)

    it("raises, and keeps the velocity, when it would overflow", function()
      local yard = newYard()
      local tunings = yard.world:getStore(name == "walker" and Controllers.WalkerDef or Controllers.PlatformerDef)
      tunings:get(yard.hero).acceleration, yard.input.x = -1e308, 1
      expect.raises(function() yard.controller.run { world = yard.world, dt = 10 } end, name, "velocity", "finite")
      assert.equal(0, yard.velocity.vx)
    end)

    it("drives each body by its own tuning and input", function()
      local yard = newYard { topSpeed = 1 }
      local other = yard.world:createEntity()
      add(yard.world, other, { topSpeed = 3 }).x = -1
      yard:play(10, { x = 1 })
      assert.same({ 1, -3 }, { yard.velocity.vx, (yard.world:getStore(velocityDef):read(other)) })
    end)

    it("keeps the components that a body has", function()
      local yard = newYard()
      local body = yard.world:getStore(K.BodyDef):get(yard.hero)
      yard.velocity.vx, body.gravityScale = 5, 2
      add(yard.world, yard.hero)
      assert.equal(5, yard.velocity.vx)
      yard:play(1, { down = true })
      expect.near({ gravityScale = 2, dropThrough = true }, body)
    end)

    it("passes over a body that lacks a part", function()
      for _, def in ipairs { Controllers.InputDef, Controllers.StateDef, velocityDef } do
        local yard = newYard()
        yard.world:getStore(def):delete(yard.hero)
        local hash = yard.world:hash()
        yard.controller.run(yard.ctx)
        assert.equal(hash, yard.world:hash())
      end
    end)

    it("serves several worlds, an empty one too, and keeps none alive", function()
      local system, first, second = makeSystem(), newYard { topSpeed = 0.5 }, newYard { topSpeed = 0.25 }
      first.input.x, second.input.x = 1, 1
      system.run(first.ctx)
      assert.is_true(memory.isFreed(function()
        local world = K.newWorld()
        system.run { world = world, dt = 1 }
        return world
      end))
      system:run(second.ctx)
      system:run(first.ctx)
      assert.same({ 0.5, 0.25 }, { first.velocity.vx, second.velocity.vx })
    end)

    it("takes the scheduler's options", function()
      assert.equal(name, makeSystem().name)
      local options = { name = "hero", phase = "input", runAfter = { "a" }, runBefore = { "b" } }
      expect.near(options, makeSystem(options))
    end)

    it("refuses bad arguments, and changes nothing", function()
      local world = K.newWorld()
      local id, gone = world:createEntity(), world:createEntity()
      world:destroyEntity(gone)
      expect.raises(function() add(world, id, { jumpHeight = 3 }) end, "Controllers.add", "jumpHeight", "jumpSpeed")
      expect.raises(function() add(world, id, { topSpeed = -1 }) end, "topSpeed", "-1")
      expect.raises(function() add(world, id, { jumpCut = 2 }) end, "jumpCut", "0 to 1")
      expect.raises(function() add(world, id, { coyoteTime = 0 / 0 }) end, "coyoteTime", "NaN")
      expect.raises(function() add(world, gone) end, "not alive")
      expect.raises(function() add(world, "hero") end, "id", "hero")
      expect.raises(function() add({}, id) end, "world")
      expect.raises(function() makeSystem { gravity = 1 } end, "gravity")
      expect.raises(function() makeSystem().run { world = world } end, "ctx.dt", "nil")
      expect.raises(function() makeSystem().run { dt = 1 } end, "ctx.world", "nil")
      expect.raises(function() makeSystem():run() end, "ctx")
      expect.fails(function() world:getStore(Controllers.InputDef) end, "kinematics.controller-input")
    end)
  end)
end

describe("both controllers in one world", function()
  it("each drive their own bodies only", function()
    local yard = Yard.platformer()
    local other = yard.world:createEntity()
    Controllers.addWalker(yard.world, other).x = 1
    yard:play(1, { x = 1 })
    Controllers.makeWalkerSystem().run(yard.ctx)
    assert.same({ 20, 1 }, { yard.velocity.vx, (yard.world:getStore(K.Velocity3DDef):read(other)) })
  end)
end)
