local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")

local function play(stage, ticks)
  for _ = 1, ticks do
    stage:step()
  end
end

--- A stage with gravity, a floor whose top is y = 100, and a body that stands on it.
local function withFloor(options, stageOptions)
  stageOptions = stageOptions or {}
  stageOptions.gravity = 1200
  local stage = K.newStage(stageOptions)
  local floor = stage:addSolid(-500, 100, 1000, 16)
  local hero = stage:addBody(0, 86, 12, 14, options)
  return stage, hero, floor
end

describe("a stage", function()
  it("has no gravity and no terminal velocity by default", function()
    local still, falling = K.newStage(), K.newStage { gravity = 6000 }
    local floater, stone = still:addBody(0, 0, 1, 1), falling:addBody(0, 0, 1, 1)
    play(still, 60)
    play(falling, 60)
    assert.equal(0, floater.y)
    expect.near(6000, stone.vy)
  end)

  it("adds no rule: it gives the bits of the same world built with the full API", function()
    local stage, hero = withFloor({ controller = { jumpSpeed = 300 } }, { stepHeight = 4, terminalVelocity = 200 })
    stage:addSolid(30, 97, 10, 3)
    stage:addSolid(60, 70, 60, 30, { slope = { topLeft = 30 } })

    local world, Solid = K.newWorld(), K.defineTag("solid")
    local positions = world:registerComponent(K.PositionDef)
    world:registerComponent(K.ShapeAabbDef)
    world:registerComponent(K.SlopeDef)
    world:registerTag(Solid)
    local function box(x, y, w, h, parts)
      parts[K.PositionDef], parts[K.ShapeAabbDef] = { x = x, y = y }, { w = w, h = h }
      return world:spawn(parts)
    end
    box(-500, 100, 1000, 16, { [Solid] = true })
    box(30, 97, 10, 3, { [Solid] = true })
    box(60, 70, 60, 30, { [Solid] = true, [K.SlopeDef] = { topLeft = 30 } })
    local twin, ctx = box(0, 86, 12, 14, {}), { world = world, dt = 1 / 60 }
    local input, control =
      Controllers.addPlatformer(world, twin, { jumpSpeed = 300 }), Controllers.makePlatformerSystem()
    local physics = K.makeKinematicsSystem {
      continuous = true,
      gravity = 1200,
      terminalVelocity = 200,
      stepHeight = 4,
      staticTag = Solid,
    }

    for tick = 1, 120 do
      input.x, input.jump, hero.input.x, hero.input.jump = 1, tick > 50, 1, tick > 50
      control.run(ctx)
      physics.run(ctx)
      stage:update(1 / 60)
      assert.same({ positions:read(twin) }, { hero.x, hero.y })
    end
    assert.is_true(hero.x > 200)
  end)

  it("runs whole ticks, keeps the rest, and drops what is beyond maxTicks", function()
    local stage = K.newStage { dt = 0.1, maxTicks = 3 }
    local body = stage:addBody(0, 0, 1, 1, { vx = 10 })
    assert.same({ 0, 1, 3 }, { stage:update(0.06), stage:update(0.06), stage:update(5) })
    expect.near(4, body.x)
  end)

  it("runs a game's systems with its ctx, in the order they ask for", function()
    local stage, seen = K.newStage(), nil
    stage.scheduler:add { name = "wind", runBefore = { "kinematics" }, run = function(ctx) seen = ctx end }
    stage:step()
    assert.same({ "controller", "movers", "wind", "kinematics", "zones" }, stage.scheduler:order())
    assert.is_true(seen.stage == stage and seen.world == stage.world and seen.dt == 1 / 60)
  end)

  it("carries a rider on a mover, by its velocity or along a path", function()
    local path = { points = { { 5, 5 }, { x = 35, y = 5 }, { 35, -25 } }, speed = 60 }
    local places = { [{ vx = 40, vy = -20 }] = { x = 40, y = 66 }, [{ path = path }] = { x = 30, y = 56 } }
    for options, place in pairs(places) do
      local stage = K.newStage { gravity = 1200 }
      local lift, rider = stage:addMover(0, 100, 40, 8, options), stage:addBody(0, 86, 12, 14)
      play(stage, 60)
      expect.near(place, rider)
      assert.equal(lift, rider.ground)
    end
  end)

  it("removes a path's waypoints with its mover", function()
    local stage = K.newStage()
    local lift = stage:addMover(0, 0, 9, 9, { path = { points = { { 0, 0 }, { 5, 0 }, { 5, 5 } }, speed = 60 } })
    play(stage, 7)
    lift:remove()
    for id = 1, 4 do
      assert.is_false(stage.world:isAlive(id))
    end
  end)

  it("tells a zone of each body that enters, stays and leaves, also at speed", function()
    local stage, log = K.newStage(), {}
    local function note(what)
      return function(zone, body) log[#log + 1] = ("%s %s %s"):format(body.data, what, zone.data) end
    end
    stage:addZone(
      10,
      0,
      1,
      9,
      { data = "pond", onEnter = note("enters"), onStay = note("is in"), onExit = note("leaves") }
    )
    stage:addBody(9, 0, 1, 1, { vx = 45, data = "duck" })
    stage:addBody(0, 5, 1, 1, { vx = 6000, data = "arrow" })
    play(stage, 4)
    local expected = "duck enters pond, arrow enters pond, arrow leaves pond, duck is in pond, duck is in pond, "
    assert.equal(expected .. "duck leaves pond", table.concat(log, ", "))
  end)

  it("lets a handler remove its zone or the body, and makes a zone of any thing with a handler", function()
    local stage, hero = withFloor { vx = 60 }
    local coin = stage:addZone(14, 90, 4, 4, { onEnter = function(zone) zone:remove() end })
    local enemy, left = stage:addBody(40, 86, 12, 14), nil
    function enemy.onEnter(_, body) body:remove() end
    function enemy.onExit(_, body) left = body end
    play(stage, 40)
    assert.same({ false, false, true }, { coin:isAlive(), hero:isAlive(), left == hero })
  end)

  it("gives onHit handles", function()
    local log = {}
    local function onHit(ctx, hit)
      local count = ctx.stage:count()
      log[#log + 1] = { count, hit.body.data, hit.solid.data, hit.nx, hit.ny }
    end
    local stage, _, floor = withFloor({ data = "hero", vx = 60 }, { onHit = onHit })
    floor.data = "floor"
    stage:addSolid(20, 0, 10, 100, { data = "wall" })
    play(stage, 30)
    assert.same({ { 3, "hero", "floor", 0, -1 }, { 3, "hero", "wall", -1, 0 } }, log)
  end)

  it("makes a pushable body solid", function()
    local stage, hero = withFloor { vx = 60 }
    local crate = stage:addBody(12, 84, 16, 16, { pushable = true })
    play(stage, 30)
    expect.near({ 30, 42 }, { hero.x, crate.x })
  end)

  it("lists and counts its things", function()
    local stage, hero, floor = withFloor()
    local zone, listed = stage:addZone(0, 0, 1, 1), {}
    for thing in stage:each() do
      listed[#listed + 1] = thing.id
      thing:remove()
    end
    assert.same({ floor.id, hero.id, zone.id }, listed)
    assert.equal(0, stage:count())
  end)

  it("is the same in 3D", function()
    local stage, touched = K.newStage3D { gravity = 26, stepHeight = 0.5 }, nil
    local floor = stage:addSolid(0, -0.5, 0, 100, 1, 100)
    stage:addSolid(0, 0.2, 10, 10, 0.4, 16)
    stage:addZone(0, 1, 3, 1, 1, 1, { onEnter = function(_, body) touched = body end })
    local lift = stage:addMover(9, 0, 0, 1, 1, 1, { path = { points = { { 0, 0, 0 }, { 0, 0, 9 } }, speed = 2 } })
    local hero = stage:addBody(0, 0.9, 0, 0.6, 1.8, 0.6, { controller = { acceleration = 1e9 } })
    stage:step()
    assert.equal(floor, hero.ground)
    hero.input.z = 1
    play(stage, 59)
    expect.near({ 0, 1.3, 5.9, 0.6, 1.8, 0.6 }, { hero:getBox() })
    expect.near(2, lift.z)
    assert.equal(hero, touched)
  end)

  it("can be drawn by the debug view", function()
    local love = require("spec.love.stand_in")(320, 200)
    finally(function() rawset(_G, "love", nil) end)
    local stage = withFloor()
    stage:addZone(50, 50, 9, 9)
    require("kinematics.love").draw(stage)
    local solids = love.find("fill", require("kinematics.internal.picture.theme").solid)
    assert.same({ { -500, 100, 500, 100, 500, 116, -500, 116 } }, solids)
  end)

  it("makes no garbage in a steady tick", function()
    local stage, hero = withFloor { controller = true }
    stage:addZone(-500, 0, 1000, 100, { onStay = function() end })
    assert.equal(0, memory.garbage(100, function() return stage:update(1 / 50), hero:drawPosition() end))
  end)

  it("is freed with its things", function()
    assert.is_true(memory.isFreed(function()
      local stage, hero = withFloor { controller = true }
      hero.data = stage
      hero:move(0, 1, { filter = function() return stage ~= nil end })
      return stage
    end))
  end)

  it("refuses bad arguments at the caller's line, and adds nothing", function()
    local stage, deep = K.newStage(), K.newStage3D()
    local hash = stage.world:hash()
    expect.raises(function() K.newStage { gravty = 1 } end, "newStage", "gravty", "gravity")
    expect.raises(function() K.newStage { staticTag = K.OneWayTag } end, "newStage", "staticTag")
    expect.raises(function() K.newStage3D { topDown = true } end, "newStage3D", "topDown")
    expect.raises(function() K.newStage { dt = 0 } end, "newStage", "dt")
    expect.raises(function() stage.addSolid(0, 0, 1, 1) end, "stage:addSolid", "colon")
    expect.raises(function() stage:addSolid(0, 0, -1, 1) end, "stage:addSolid", "w", "-1")
    expect.raises(function() stage:addBody(0, "1", 1, 1) end, "stage:addBody", "y")
    expect.raises(function() deep:addBody(0, 0, 1, 1) end, "stage:addBody", "h", "nil")
    expect.raises(function() stage:addBody(0, 0, 1, 1, "hero") end, "options", "hero")
    expect.raises(function() stage:addSolid(0, 0, 1, 1, { oneway = true }) end, "oneway", "oneWay")
    expect.raises(function() stage:addSolid(0, 0, 1, 1, { vx = 1 }) end, "stage:addSolid", "vx")
    expect.raises(function() stage:addSolid(0, 0, 1, 1, { slope = { topLeft = 2 } }) end, "topLeft")
    expect.raises(function() stage:addBody(0, 0, 1, 1, { bounce = 2 }) end, "bounce", "0 to 1")
    expect.raises(function() stage:addBody(0, 0, 1, 1, { controller = { speed = 2 } }) end, "controller", "topSpeed")
    expect.raises(function() stage:addZone(0, 0, 1, 1, { onEnter = true }) end, "onEnter", "function")
    local short = { points = { { 0, 0 }, { 1 } }, speed = 1 }
    expect.raises(function() stage:addMover(0, 0, 1, 1, { path = short }) end, "y of point 2")
    expect.raises(function() stage:addMover(0, 0, 1, 1, { path = { points = short.points } }) end, "speed")
    expect.raises(function() stage:update() end, "stage:update", "seconds")
    expect.raises(function() stage:get("hero") end, "stage:get", "id")
    assert.equal(hash, stage.world:hash())
  end)
end)
