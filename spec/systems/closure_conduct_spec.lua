-- What a broadphase closure may do to the world in the middle of a step, and what happens when it fails.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.plain() do
  describe("a broadphase closure in " .. frame.name, function()
    local stage, wall, first, second, third, duringSecond

    before_each(function()
      local function broadphase(...)
        if select(-1, ...) == second.id and duringSecond then
          local answer = duringSecond()
          if answer then return answer end
        end
        return { wall.id }
      end
      stage, duringSecond = Stage.new(frame, { broadphase = broadphase }), nil
      wall = stage:solid { 100, -500, 16, 1000 }
      first, second = stage:body { 0, 0, vx = 60 }, stage:body { 0, 100, vx = 60, onGround = true }
      third = stage:body { 0, 200, vx = 60 }
    end)

    --- The step raises at the second body, and afterwards the world works as before.
    local function expectInterrupted(...)
      expect.fails(function() stage:tick() end, ...)
      first:expect { x = 1, vy = 20 }
      second:expect { x = 0, y = 100, w = 16, vx = 60, vy = 0, onGround = true }
      third:expect { x = 0, vy = 0 }
      duringSecond = nil
      stage:body { 0, 300 }
      stage:tick()
      second:expect { x = 1, vy = 20 }
    end

    it("sees earlier bodies moved, and its own as it was", function()
      local calls = 0
      function duringSecond()
        calls = calls + 1
        first:expect { x = 1 }
        second:expect { x = 0, y = 100, vy = 0, onGround = true }
      end
      stage:tick()
      assert.is_true(calls > 0)
    end)

    it("may loop, query and use the index", function()
      function duringSecond()
        assert.equal(3, stage.world:query(Stage.Dynamic):count())
        return stage:query { 0, 0, 200, 200 }
      end
      second:set { x = 83.5 }
      stage:tick()
      second:expect { x = 84 }
    end)

    it("may write other entities' fields, and they count at once", function()
      function duringSecond()
        wall:set { x = 16.5 }
        third:set { vx = -60 }
      end
      stage:tick()
      second:expect { x = 0.5 }
      third:expect { x = -1 }
    end)

    it("may change and step another world, with the same system", function()
      local other = Stage.new(frame)
      local twin = other:body { 500, 0, vx = 60 }
      function duringSecond()
        other:solid { 0, 0 }
        stage.system.run(other.ctx)
      end
      stage:tick()
      second:expect { x = 1, vy = 20 }
      assert.is_true(twin:state().x > 500)
    end)

    for deed, action in pairs {
      ["write its body's position"] = function() stage.positions:write(second.id, 5) end,
      ["write its body's velocity"] = function() second:get(stage.space.Velocity).vx = 5 end,
      ["write its body's shape"] = function() second:get(stage.space.Shape).w = 5 end,
      ["set its body's ground flag"] = function() stage.grounded:set(second.id, {}) end,
      ["create an entity"] = function() stage.world:createEntity() end,
      ["spawn"] = function() stage.world:spawn {} end,
      ["destroy an entity"] = function() stage.world:destroyEntity(third.id) end,
      ["add a component"] = function() stage.velocities:set(wall.id, {}) end,
      ["delete a component"] = function() stage.shapes:delete(third.id) end,
      ["add a tag"] = function() stage.statics:add(first.id) end,
      ["delete a tag"] = function() stage.statics:delete(wall.id) end,
      ["register a tag"] = function() stage.world:registerTag(K.OneWayTag) end,
      ["register a component"] = function() stage.world:registerComponent(K.BodyDef) end,
      ["step the world"] = function() stage:newSystem().run(stage.ctx) end,
    } do
      it("may not " .. deed, function()
        duringSecond = function() expect.raises(action, "broadphase") end
        stage:tick()
        first:set { x = 0, vy = 0 }
        third:set { x = 0, vy = 0 }
        second:set { x = 0, y = 100, vy = 0 }
        stage.grounded:write(second.id, true)
        duringSecond = action
        expectInterrupted("broadphase")
      end)
    end

    it("may not restore or load the world", function()
      local snapshot, save = stage.world:snapshot(), stage.world:serialize()
      function duringSecond()
        expect.raises(function() stage.world:restore(snapshot) end, "restore", "broadphase")
        stage.world:deserialize(save)
      end
      expectInterrupted("deserialize", "broadphase")
    end)

    it("has its error passed through", function()
      duringSecond = function() error("out of cheese") end
      expectInterrupted("out of cheese")
    end)

    it("has an error of its iterator passed through", function()
      function duringSecond()
        return function() error("out of cheese") end
      end
      expectInterrupted("out of cheese")
    end)

    it("is in the traceback of its error, which pcall gets as it was raised", function()
      local function inner() error("out of cheese", 0) end
      duringSecond = function() inner() end
      local function run() stage.system.run(stage.ctx) end
      local place = ("closure_conduct_spec.lua:%d:"):format(debug.getinfo(inner, "S").linedefined)
      assert.truthy(select(2, xpcall(run, debug.traceback)):find(place, 1, true))
      assert.truthy(select(2, coroutine.resume(coroutine.create(run))):find(place, 1, true))
      assert.equal("out of cheese", select(2, pcall(run)))
    end)

    it("has an error object passed through untouched", function()
      local object = {}
      duringSecond = function() error(object) end
      assert.equal(object, select(2, pcall(stage.system.run, stage.ctx)))
      assert.equal(object, select(2, xpcall(stage.system.run, debug.traceback, stage.ctx)))
    end)

    it("cannot leave the world locked by yielding", function()
      duringSecond = coroutine.yield
      assert.is_false((coroutine.resume(coroutine.create(stage.system.run), stage.ctx)))
      assert.is_true(stage.world:destroyEntity(third.id))
    end)

    if not frame.continuous then
      it("leaves its body untouched when it fails on a later axis", function()
        local calls = 0
        function duringSecond()
          calls = calls + 1
          if calls == frame.dimensions then error("out of cheese") end
        end
        expectInterrupted("out of cheese")
      end)
    end
  end)
end
