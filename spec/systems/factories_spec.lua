local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

local Static, Dynamic = Stage.Static, Stage.Dynamic

--- Each factory with its default name and the least it accepts.
local factories = {
  makeKinematicsSystem = { "kinematics", { gravity = 1, terminalVelocity = 9, staticTag = Static } },
  makeKinematics3DSystem = {
    "kinematics3d",
    { gravity = 1, terminalVelocity = 9, staticTag = Static, dynamicTag = Dynamic },
  },
  makeTriggerSystem = { "trigger", { a = Dynamic, b = Static } },
  makeTrigger3DSystem = { "trigger3d", { a = Dynamic, b = Static } },
}

local function optionsFor(factory, changes)
  local options = {}
  for _, source in ipairs { factories[factory][2], changes } do
    for name, value in pairs(source) do
      options[name] = value
    end
  end
  return options
end

--- The factory refuses `value` for the option, and shows it as `shown`.
local function refuses(factory, option, value, shown, others)
  local options = optionsFor(factory, others)
  options[option] = value
  expect.raises(function() K[factory](options) end, factory, option, shown)
end

for factory, facts in pairs(factories) do
  describe(factory, function()
    it("has a default name", function() assert.equal(facts[1], K[factory](facts[2]).name) end)

    it("passes on the scheduler's options", function()
      local given = { name = "mine", phase = "update", runAfter = { "input" }, runBefore = { "draw" } }
      local system = K[factory](optionsFor(factory, given))
      for name, value in pairs(given) do
        assert.same(value, system[name])
      end
    end)

    it("needs each of its required options", function()
      for option in pairs(facts[2]) do
        refuses(factory, option, nil, option)
      end
      expect.raises(function() K[factory]() end, factory)
    end)

    it("refuses unknown options and bad scheduler options", function()
      refuses(factory, "gravitee", 1, "unknown")
      refuses(factory, "name", 7, "7")
      refuses(factory, "runAfter", "input", "input")
    end)

    if factory:find("Kinematics") then
      it("refuses bad values", function()
        refuses(factory, "gravity", 0 / 0, "NaN")
        refuses(factory, "gravity", math.huge, "inf")
        refuses(factory, "gravity", "9.8", "9.8")
        refuses(factory, "terminalVelocity", 0 / 0, "NaN")
        refuses(factory, "staticTag", "static", "static")
        refuses(factory, "dynamicTag", K.PositionDef, "tag")
        refuses(factory, "broadphase", {}, "table")
        refuses(factory, "continuous", 1, "1")
      end)

      it("refuses bad values for continuous movement", function()
        local continuous = { continuous = true }
        refuses(factory, "maxSlope", -1, "-1", continuous)
        refuses(factory, "maxSlope", 90.5, "90.5", continuous)
        refuses(factory, "maxSlope", 0 / 0, "NaN", continuous)
        refuses(factory, "stepHeight", -1, "-1", continuous)
        refuses(factory, "cornerCorrection", -1, "-1", continuous)
        refuses(factory, "moverTag", true, "true", continuous)
      end)

      it("says that an option of continuous movement needs that mode", function()
        refuses(factory, "maxSlope", 30, "continuous")
        refuses(factory, "moverTag", Stage.Mover, "continuous")
        refuses(factory, "cornerCorrection", 4, "continuous")
      end)
    else
      it("refuses bad values", function()
        refuses(factory, "a", "player", "player")
        refuses(factory, "onEnter", true, "true")
        refuses(factory, "margin", 0 / 0, "NaN")
        refuses(factory, "swept", 1, "1")
      end)
    end
  end)
end

describe("options of one dimension only", function()
  it("need continuous movement in 2D", function()
    refuses("makeKinematicsSystem", "stepHeight", 4, "continuous")
    refuses("makeKinematicsSystem", "topDown", true, "continuous")
  end)

  it("are unknown in the other", function()
    refuses("makeKinematics3DSystem", "topDown", true, "unknown", { continuous = true })
    refuses("makeKinematicsSystem", "velocityDef", K.VelocityDef, "unknown")
  end)

  it("must be components with the right number fields in 3D", function()
    local Grid = K.defineComponent("grid", { "x", "y", { "z", "integer" } })
    refuses("makeKinematics3DSystem", "positionDef", K.PositionDef, "z")
    refuses("makeKinematics3DSystem", "positionDef", Grid, "z")
    refuses("makeKinematics3DSystem", "velocityDef", K.Position3DDef, "vx")
    refuses("makeTrigger3DSystem", "positionDef", K.PositionDef, "z")
  end)
end)

for frame in frames.plain() do
  describe("a system of " .. frame.name, function()
    local stage, body
    before_each(function()
      stage = Stage.new(frame)
      body = stage:body { 0, 0, vx = 60 }
    end)

    it("runs with a dot, with a colon, or in a scheduler", function()
      stage.system.run(stage.ctx)
      stage.system:run(stage.ctx)
      K.newScheduler():add(stage.system):run(stage.ctx)
      body:expect { x = 3, vy = 60 }
    end)

    it("serves several worlds", function()
      local other = Stage.new(frame)
      other.system = stage.system
      other:solid { -50, 20, 100, 16 }
      local landed = other:body { 0, 0 }
      stage:tick(30, function() other:tick() end)
      landed:expect { feet = 20 }
      body:expect { y = 155 }
    end)

    it("may have no terminal velocity", function()
      stage.system = stage:newSystem { terminalVelocity = math.huge }
      stage:tick(100)
      body:expect { vy = 2000 }
    end)

    it("moves nothing when dt is 0", function()
      stage.ctx.dt = 0
      stage:tick()
      body:expect { x = 0, y = 0, vx = 60, vy = 0 }
    end)

    it("refuses a bad ctx, and moves nothing", function()
      local run, world = stage.system.run, stage.world
      for _, case in ipairs { { 0 / 0, "NaN" }, { math.huge, "inf" }, { -1, "-1" }, { "1", "1" }, { nil, "nil" } } do
        expect.raises(function() run { world = world, dt = case[1] } end, "kinematics", "dt", case[2])
      end
      expect.raises(function() run { dt = 1 } end, "kinematics", "world", "nil")
      expect.raises(function() run() end, "kinematics", "ctx")
      body:expect { x = 0, y = 0, vy = 0 }
    end)

    it("names a definition that the world has not registered", function()
      local world, space = K.newWorld(), stage.space
      for _, def in ipairs { space.Position, space.Velocity, space.Shape } do
        world:registerComponent(def)
      end
      world:registerTag(Dynamic)
      world:registerTag(Static)
      expect.raises(function() stage.system.run { world = world, dt = 1 } end, space.Grounded.name, "regist")
      stage.system = stage:newSystem { staticTag = K.defineTag("rock") }
      expect.raises(function() stage.system.run(stage.ctx) end, "rock", "regist")
    end)

    it("stops at a body whose position would overflow, leaving it and later ones as they were", function()
      local runaway, later = stage:body { 1e308, 0, vx = 1e308 }, stage:body { 0, 0, vx = 60 }
      local before = runaway:bits()
      stage.ctx.dt = 1
      expect.raises(function() stage.system.run(stage.ctx) end, "kinematics", runaway.id)
      assert.equal(before, runaway:bits())
      body:expect { x = 60 }
      later:expect { x = 0, vy = 0 }
    end)
  end)
end
