local K = require("kinematics")
local Stage = require("spec.support.stage")
local broadphases = require("spec.support.broadphases")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

--- A stage without gravity whose broadphase is `stage.answer(stage.ctx, ...)`.
local function newStage(frame, options)
  local stage
  options = options or {}
  options.gravity = options.gravity or 0
  options.broadphase = function(...) return stage.answer(...) end
  stage = Stage.new(frame, options)
  return stage
end

for frame in frames.plain() do
  describe("the candidates of a broadphase in " .. frame.name, function()
    local stage, wall, body
    before_each(function()
      stage = newStage(frame)
      wall, body = stage:solid { 18, -50, 16, 100 }, stage:body { 0, 0, vx = 240 }
    end)

    for _, form in ipairs(broadphases) do
      it("may be " .. form.name, function()
        stage.answer = function() return form.of(stage.statics) end
        stage:tick()
        body:expect { x = 2, vx = 0 }
      end)
    end

    it("may be the ids of a query's loop", function()
      stage.answer = function(ctx) return ctx.world:query(stage.space.Position, Stage.Static):each() end
      stage:tick()
      body:expect { x = 2, vx = 0 }
    end)

    it("are all that blocks, and may be none", function()
      for _, none in ipairs { function() end, function() return nil end, function() return {} end } do
        body:set { x = 0 }
        stage.answer = none
        stage:tick()
        body:expect { x = 4, vx = 240 }
      end
    end)

    for _, state in ipairs { "no index", "an index", "an index that is behind" } do
      it("may include the body, the dead, the shapeless and the untagged, which are skipped, with " .. state, function()
        local shapeless, nowhere, untagged = stage:solid { 17, 0 }, stage:solid { 17, 0 }, stage:zone { 17, 0 }
        local dead = stage:solid { 17, 0 }
        if state ~= "no index" then stage:index() end
        stage.shapes:delete(shapeless.id)
        stage.positions:delete(nowhere.id)
        stage.statics:add(body.id)
        dead:destroy()
        stage:solid { 17, 0 } -- It may take the dead one's place in memory, but it is no candidate.
        if state == "an index" then stage:index() end
        stage.answer = function() return { body.id, dead.id, shapeless.id, nowhere.id, untagged.id, 9999, wall.id } end
        stage:tick()
        body:expect { x = 2, y = 0 }
      end)
    end

    it("are where the closure has just put them, though the index has yet to hear of it", function()
      function stage.answer()
        wall:set { x = 18 }
        stage:query { 0, 0 }
        wall:set { x = 17 }
        return { wall.id }
      end
      stage:index()
      stage:tick()
      body:expect { x = 1 }
    end)

    -- Only push-out asks again for each axis.
    for _, hasMoved in ipairs(frame.continuous and {} or { false, true }) do
      it("of a tag count where they are at each call, " .. (hasMoved and "while they move" or "once fixed"), function()
        local floor, calls = stage:solid { -100, 500, 200, 16 }, 0
        function stage.answer()
          calls = calls + 1
          if calls == 2 then
            floor:set { y = 17 }
            stage:query { 0, 0 }
          end
          return stage.statics
        end
        stage:index()
        if hasMoved then floor:set { y = 400 } end
        body:set { vy = 120 }
        stage:tick()
        body:expect { feet = 17, onGround = true }
      end)
    end

    it("may be thousands", function()
      for index = 1, 5000 do
        stage:solid { 1000 + index, 0 }
      end
      stage.statics:delete(wall.id)
      stage.statics:add(wall.id)
      stage.answer = function() return stage.statics:each() end
      stage:tick()
      body:expect { x = 2 }
    end)

    it("must be ids", function()
      for shown, answer in pairs {
        wall = { wall.id, "wall" },
        ["1.5"] = { 1.5 },
        ["-3"] = { -3 },
        table = { { id = wall.id } },
        floor = { floor = true },
        ["42"] = 42,
        solids = "solids",
        ceiling = function() return "ceiling" end,
      } do
        stage.answer = function() return answer end
        expect.raises(function() stage.system.run(stage.ctx) end, "broadphase", shown)
        body:expect { x = 0, vx = 240 }
      end
    end)

    it("must not be a tag of another world", function()
      stage.answer = function() return Stage.new(frame).statics end
      expect.raises(function() stage.system.run(stage.ctx) end, "broadphase", "world")
    end)

    if frame.dimensions == 3 then
      it("all block when there is no staticTag", function()
        stage.system = stage:newSystem { staticTag = false, broadphase = function() return { wall.id } end }
        stage.statics:delete(wall.id)
        stage:tick()
        body:expect { x = 2, vx = 0 }
      end)
    end
  end)
end

describe("the 2D push-out broadphase", function()
  local frame = frames.plain { continuous = false, dimensions = 2 }()

  it("is asked once for each axis that moves, with the target box and the body", function()
    local stage, calls = newStage(frame), {}
    stage.ctx.dt = 0.25
    local wall = stage:solid { 20, 0 }
    stage:body { 0, 100 }
    local runner, faller = stage:body { 0, 200, 4, 6, vx = 8 }, stage:body { 0, 300, 4, 6, vy = 12 }
    local blocked = stage:body { 0, 0, vx = 32, vy = 4 }
    function stage.answer(ctx, ...)
      assert.equal(stage.ctx, ctx)
      calls[#calls + 1] = { ... }
      return { wall.id }
    end
    stage:tick()
    assert.same({
      { 2, 200, 4, 6, runner.id },
      { 0, 303, 4, 6, faller.id },
      { 8, 0, 16, 16, blocked.id },
      { 4, 1, 16, 16, blocked.id },
    }, calls)

    stage.ctx.dt = 0
    stage:tick()
    assert.equal(4, #calls)
  end)
end)

describe("the 3D push-out broadphase", function()
  local frame = frames.plain { continuous = false, dimensions = 3 }()

  it("is asked for x, z and y in turn, moving or not, and may scribble on the box", function()
    local stage, calls = newStage(frame), {}
    stage.ctx.dt = 0.25
    local moving, resting = stage:body { 0, 0, 2, 4, d = 6 }, stage:body { -1, -1, 2, 2 }
    stage.positions:write(moving.id, 10, 20, 30)
    stage.velocities:write(moving.id, 4, 8, 12)
    function stage.answer(ctx, box, id)
      assert.equal(stage.ctx, ctx)
      local center, half = box.center, box.half
      calls[#calls + 1] = { center.x, center.y, center.z, half.x, half.y, half.z, id }
      center.x, half.y, box.center, box.half = 99, "tall", nil, 7
    end
    stage:tick()
    assert.same({
      { 11, 20, 30, 1, 2, 3, moving.id },
      { 11, 20, 33, 1, 2, 3, moving.id },
      { 11, 22, 33, 1, 2, 3, moving.id },
      { 0, 0, 0, 1, 1, 1, resting.id },
      { 0, 0, 0, 1, 1, 1, resting.id },
      { 0, 0, 0, 1, 1, 1, resting.id },
    }, calls)
    assert.same({ 11, 22, 33 }, { stage.positions:read(moving.id) })
  end)

  --  ####[    ]####    The body overlaps both walls, and the one taken last has the last word.
  it("has an array taken in its order, a set by ascending id, and a tag in the tag's order", function()
    local function endsAt(answer)
      local stage = newStage(frame)
      local left, right = stage:solid { -15, -50, 16, 100 }, stage:solid { 15, -50, 16, 100 }
      stage.statics:delete(left.id)
      stage.statics:add(left.id)
      local body = stage:body { 0, 0 }
      stage.answer = function() return answer(left.id, right.id, stage.statics) end
      stage:tick()
      return body:state().x
    end
    assert.equal(-1, endsAt(function(left, right) return { left, right } end))
    assert.equal(1, endsAt(function(left, right) return { right, left } end))
    assert.equal(-1, endsAt(function(left, right) return { [right] = true, [left] = true } end))
    assert.equal(1, endsAt(function(_, _, tag) return tag end))
  end)
end)

describe("a grid built with cellsForAabb", function()
  for frame in frames.plain { dimensions = 2 } do
    it("serves as a broadphase in " .. frame.name, function()
      local stage, grid = newStage(frame, { gravity = 1200 }), {}
      for column = 0, 19 do
        grid[column .. ",6"] = stage:solid({ column * 16, 96 }).id
      end
      function stage.answer(_, x, y, w, h)
        local found = {}
        for cx, cy in K.cellsForAabb(x, y, w, h, 16) do
          found[#found + 1] = grid[cx .. "," .. cy]
        end
        return found
      end
      local body = stage:body { 0, 0, vx = 120 }
      stage:tick(90)
      body:expect { x = 180, feet = 96, onGround = true }
    end)
  end
end)
