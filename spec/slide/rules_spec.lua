local K = require("kinematics")
local Rig = require("spec.slide.rig")
local expect = require("spec.support.expect")
local shapes = require("spec.slide.shapes")

local GAP = 0.001

local function near(expected, tolerance, ...)
  for at, value in ipairs(expected) do
    assert.near(value, (select(at, ...)), tolerance)
  end
end

for _, kind in ipairs { "capsule", "box" } do
  describe("a " .. kind .. " in slide mode", function()
    local rig, floor
    local function begin(options)
      rig = Rig.new(options)
      floor = rig:mesh(shapes.floor())
    end
    before_each(function() begin { stepHeight = 0.3 } end)

    local function ramp(degrees, parts)
      return rig:mesh(shapes.profile(shapes.empty(), { { 1, 0 }, { 11, 10 * math.tan(math.rad(degrees)) } }), parts)
    end

    it("lands, and tells on what", function()
      local hero = rig:body(kind, 0, 3, 0)
      rig:run(40)
      near({ 0, 0, 0 }, GAP, rig:feet(hero))
      assert.is_true(rig:onGround(hero))
      assert.same({ floor, 1 }, { rig.contacts:get(hero).ground, rig.contacts:get(hero).groundNy })
      near({ 0, 0, 0 }, 0, rig.velocities:read(hero))
    end)

    it("stands without gravity and without time, and not once it jumps", function()
      begin { gravity = 0 }
      local hero = rig:body(kind, 0, 0, 0)
      rig.ctx.dt = 0
      rig:run()
      assert.is_true(rig:onGround(hero))
      rig.velocities:write(hero, 0, 1, 0)
      rig:run()
      assert.is_false(rig:onGround(hero))
    end)

    it("keeps the part of its velocity that runs along a wall", function()
      local cos, sin = math.cos(math.rad(10)), math.sin(math.rad(10))
      local wall =
        rig:mesh(shapes.wall(shapes.empty(), { { -5 * cos, 1 + 5 * sin }, { 30 * cos, 1 - 30 * sin } }, 0, 3))
      local hero = rig:body(kind, 0, 0, 0, { [K.Velocity3DDef] = { vx = 6 } })
      rig:run(120)
      near({ 6 * cos * cos, 0, -6 * cos * sin }, 1e-9, rig.velocities:read(hero))
      rig:steer(hero, 6, 0, 1)
      local contacts = rig.contacts:get(hero)
      assert.equal(wall, contacts.wall)
      near({ -sin, 0, -cos }, 1e-9, contacts.wallNx, contacts.wallNy, contacts.wallNz)
    end)

    it("goes along the diagonal, and not one axis after the other", function()
      begin { gravity = 0 }
      local post = rig:box(4, 0, 4, 6, 9, 6)
      local hero = rig:body(kind, 0, 1, 0.5, { [K.Velocity3DDef] = { vx = 600, vz = 600 } })
      rig:run()
      assert.equal(post, rig.contacts:get(hero).wall)
    end)

    it("walks up ground of maxSlope, and neither walks nor jumps up any steeper", function()
      ramp(45)
      local hero = rig:body(kind, 0, 0, 0)
      rig:steer(hero, 5, 0, 60)
      assert.near(5, (rig:feet(hero)), 1e-9)

      begin { stepHeight = 0.3 }
      ramp(47)
      hero = rig:body(kind, 0, 0, 0)
      rig:steer(hero, 5, 0, 60, function() assert.near(0, select(2, rig:feet(hero)), GAP) end)
      rig.velocities:write(hero, 0, 6, 0)
      rig:steer(hero, 50, 0, 60, function() assert.is_true(select(2, rig:feet(hero)) < 0.6) end)
      assert.is_true(rig:onGround(hero))
    end)

    it("slides down a steep face, and stands in a wedge of them", function()
      rig:mesh(shapes.profile(shapes.empty(), { { -3, 9 }, { 0, 1 }, { 4, 9 } }))
      local hero = rig:body(kind, -2, 9, 0)
      rig:run(20)
      assert.is_false(rig:onGround(hero))
      rig:run(80)
      assert.is_true(rig:onGround(hero))
      assert.near(1, rig.contacts:get(hero).groundNy, 1e-9)
      local x, y = rig:feet(hero)
      rig:steer(hero, 0, 3, 20)
      near({ x, y, 1 }, GAP, rig:feet(hero))
    end)

    it("climbs a step, but nothing higher, even by pressing on", function()
      for _, speed in ipairs { 0.3, 5, 60 } do
        for _, height in ipairs { 0.3, 0.31 } do
          begin { stepHeight = 0.3 }
          rig:box(0.5, 0, -9, 400, height, 9)
          local hero = rig:body(kind, 0, 0, 0)
          rig:steer(hero, speed, 0, 200)
          assert.near(height == 0.3 and height or 0, select(2, rig:feet(hero)), GAP)
        end
      end
    end)

    it("climbs stairs while it presses against the wall beside them", function()
      rig:mesh(shapes.wall(shapes.stairs(4, 0.25, 0.3), { { -9, 0.4 }, { 9, 0.4 } }, 0, 9))
      local hero = rig:body(kind, 0, 0, 0)
      rig:steer(hero, 4, 4, 60)
      near({ 4, 1, 0 }, GAP, rig:feet(hero))
    end)

    it("falls off a ledge that is higher than a step", function()
      begin { stepHeight = 0.1 }
      rig:box(-9, 0, -9, 1, 0.4, 9)
      local hero, wasInAir = rig:body(kind, 0, 0.4, 0), false
      rig:steer(hero, 20, 0, 20, function() wasInAir = wasInAir or not rig:onGround(hero) end)
      assert.is_true(wasInAir)
    end)

    it("passes exactly between boxes, and over their seams and a grid's", function()
      rig = Rig.new()
      for x = -1, 9 do
        rig:box(x, -1, -1, x + 1, 0, 1)
        rig:box(x, 0, 0.5, x + 1, 2, 1)
      end
      local grid = rig.world:spawnGrid { x = -1, y = 0, z = -1.5, w = 11, h = 3, d = 2, cellSize = 1 }
      grid:fill(0, 0, 0, 11, 3, 1, 1)
      grid:fill(3, 2, 1, 8, 1, 1, 1)
      rig:give(grid.id, { [Rig.Solid] = true })
      local hero = rig:body(kind, 0, 0, 0, { [K.ShapeAabb3Def] = { w = 1, h = 2, d = 1 } })
      rig:steer(hero, 7.5, 7.5, 32)
      rig:steer(hero, 7.5, -7.5, 32)
      near({ 8, 0, 0 }, 1e-9, rig:feet(hero))
    end)

    it("walks over slopes of boxes on both axes", function()
      rig:box(1, 0, -2, 5, 2, 2, { [K.Slope3Def] = { axis = "x", topMin = 2 } })
      rig:box(5, 0, -2, 9, 2, 2)
      rig:box(5, 0, 2, 9, 2, 6, { [K.Slope3Def] = { axis = "z", topMax = 2 } })
      local hero = rig:body(kind, 0, 0, 0)
      local function stands() assert.is_true(rig:onGround(hero)) end
      rig:steer(hero, 7, 0, 60, stands)
      near({ 7, 2, 0 }, GAP, rig:feet(hero))
      rig:steer(hero, 0, 7, 60, stands)
      near({ 7, 0, 7 }, GAP, rig:feet(hero))
    end)

    it("is stopped by a sloping ceiling without being thrown aside", function()
      local roof = rig:mesh(shapes.profile(shapes.empty(), { { -4, 1.5 }, { 4, 3.5 } }))
      local hero = rig:body(kind, 0, 0, 0, { [K.Velocity3DDef] = { vy = 60 } })
      rig:run()
      assert.equal(roof, rig.contacts:get(hero).ceiling)
      near({ 0, 0, 0 }, 0, rig.velocities:read(hero))
      assert.equal(0, (rig:feet(hero)))
    end)

    it("jumps through a one-way mesh, stands on it, and drops through", function()
      rig:mesh(shapes.floor(), { [K.OneWayTag] = true }, 0, 2, 0)
      local hero = rig:body(kind, 0, 0, 0, { [K.Velocity3DDef] = { vy = 13, vx = 1 } })
      rig:run(60)
      near({ 1, 2, 0 }, GAP, rig:feet(hero))
      rig:give(hero, { [K.BodyDef] = { dropThrough = true } })
      rig:run()
      rig:give(hero, { [K.BodyDef] = {} })
      rig:run(59)
      near({ 2, 0, 0 }, GAP, rig:feet(hero))
    end)

    it("passes a mesh that its filter leaves out", function()
      rig:mesh(shapes.box(shapes.empty(), 2, 0, -2, 3, 3, 2), { [K.FilterDef] = { category = 2 } })
      local hero = rig:body(kind, 0, 0, 0, { [K.Velocity3DDef] = { vx = 6 } })
      local ghost = rig:body(kind, 0, 0, 0, { [K.Velocity3DDef] = { vx = 6 }, [K.FilterDef] = { mask = 1 } })
      rig:run(60)
      near({ 1.6, 6 }, GAP, rig:feet(hero), (rig:feet(ghost)))
    end)

    it("bounces off a wall by its true normal, and off the ground until it rests", function()
      rig:mesh(shapes.wall(shapes.empty(), { { -2, -5 }, { 8, 5 } }, 0, 9))
      local ball = rig:body(kind, 0, 1, 0, { [K.Velocity3DDef] = { vx = 6 }, [K.BodyDef] = { bounce = 0.5 } })
      local bounced = false
      for _ = 1, 120 do
        rig:run()
        bounced = bounced or select(2, rig.velocities:read(ball)) > 1
      end
      assert.is_true(bounced)
      near({ 1.5, 0, 4.5 }, 1e-9, rig.velocities:read(ball))
    end)

    it("leaves a solid that it starts inside by the shortest way, and gains no velocity", function()
      local hero = rig:body(kind, 0, -0.3, 0)
      rig:mesh(shapes.wall(shapes.empty(), { { 5, -5 }, { 15, 5 } }, 0, 9))
      local other = rig:body(kind, 9.9, 0, 0.1)
      rig:run()
      near({ 0, 0, 0 }, GAP, rig:feet(hero))
      local out = kind == "box" and 0.4 or 0.4 / math.sqrt(2)
      near({ 10 - out, 0, out }, GAP, rig:feet(other))
      near({ 0, 0, 0 }, 0, rig.velocities:read(other))
    end)

    it("collides when it has no size", function()
      local speck = rig:body(kind, 0, 5, 0, { [K.ShapeAabb3Def] = { w = 0, h = 0, d = 0 } })
      rig:run(60)
      near({ 0, 0, 0 }, GAP, rig:feet(speck))
    end)

    it("walks on the ceiling when it is upside down", function()
      rig:mesh(shapes.profile(shapes.empty(), { { -9, 4 }, { 1, 4 }, { 3, 3 }, { 20, 3 } }))
      local hero = rig:body(kind, 0, 0, 0, { [K.BodyDef] = { upsideDown = true } })
      rig:run(40)
      rig:steer(hero, 6, 0, 60, function() assert.is_true(rig:onGround(hero)) end)
      near({ 6, 3 - 1.8, 0 }, GAP, rig:feet(hero))
      assert.equal(-1, rig.contacts:get(hero).groundNy)
    end)

    it("gets the same result with a broadphase closure", function()
      local function play(options)
        begin(options)
        ramp(20)
        rig:mesh(shapes.box(shapes.empty(), 6, 0, -9, 7, 9, 9), Rig.moving(-2, 0, 0))
        local hero = rig:body(kind, 0, 1, 0)
        rig:steer(hero, 5, 1, 90)
        return { rig:feet(hero) }
      end
      assert.same(play {}, play { broadphase = function(_, box) return rig.index:query(box) end })
    end)

    it("reports a landing and a wall once each", function()
      local hits = {}
      begin { onHit = function(_, hit) hits[#hits + 1] = { hit.solid, hit.nx, hit.ny, hit.speed } end }
      local wall = rig:mesh(shapes.wall(shapes.empty(), { { 5, -9 }, { 5, 0 }, { 5, 9 } }, 0, 9))
      local hero = rig:body(kind, -1, 0.08, 0)
      rig:steer(hero, 6, 0, 90)
      assert.same({ { floor, 0, 1, 2 }, { wall, -1, 0, 6 } }, hits)
    end)

    it("is moved at once by system:move, which reports what it hit and crossed", function()
      local wall = rig:mesh(shapes.wall(shapes.empty(), { { 0, -5 }, { 20, 15 } }, 0, 9))
      local mist = rig:mesh(shapes.box(shapes.empty(), 1, 0, -1, 2, 3, 1))
      local hero = rig:body(kind, 0, 0, 0)
      local hits =
        rig.system:move(rig.ctx, hero, 9, 0, 0, { filter = function(_, id) return id ~= mist or "cross" end })
      assert.same({ 2, mist, true, wall }, { #hits, hits[1].solid, hits[1].crossed, hits[2].solid })
      local slid = (4 + (kind == "box" and 0.8 or 0.4 * math.sqrt(2))) / 2
      near({ 9 - slid, 0, slid }, GAP, rig:feet(hero))
    end)

    it("survives speeds past all reason", function()
      for _, speed in ipairs { 1e12, 1e100, 1e300 } do
        begin { stepHeight = 0.3 }
        rig:mesh(shapes.box(shapes.empty(), -5, -1, -5, 5, 5, 5))
        local hero = rig:body(kind, 0, 1, 0, { [K.Velocity3DDef] = { vx = speed, vy = -speed, vz = speed / 3 } })
        rig:run(2)
        near({ 4.6, 0, 4.6 }, GAP, rig:feet(hero))
      end
    end)
  end)
end

describe("a capsule", function()
  it("slips past a door frame that it clips", function()
    local rig = Rig.new()
    rig:mesh(shapes.floor())
    rig:box(2, 0, 0.39, 2.2, 3, 5)
    local hero = rig:body("capsule", 0, 0, 0)
    rig:steer(hero, 5, 0, 60)
    assert.near(5, (rig:feet(hero)), 0.02)
  end)

  it("is round as a solid too, and as wide as its smallest side", function()
    local rig = Rig.new()
    rig:mesh(shapes.floor())
    local pillar = rig:box(2, -3, -1, 6, 6, 1, { [K.CapsuleTag] = true })
    local hero = rig:body("capsule", 0, 0, 0.3)
    local nearest = math.huge
    rig:steer(hero, 5, 0, 120, function()
      local x, _, z = rig:feet(hero)
      nearest = math.min(nearest, math.sqrt((x - 4) ^ 2 + z ^ 2))
      assert.is_true(rig.contacts:get(hero).wall == nil or rig.contacts:get(hero).wall == pillar)
    end)
    assert.near(1.4, nearest, GAP)
    assert.is_true(rig:feet(hero) > 7)
  end)
end)

describe("the other modes", function()
  for name, options in pairs { ["push-out"] = {}, continuous = { continuous = true } } do
    local function newRig(broadphase)
      local rig = Rig.new()
      local all = { gravity = 30, terminalVelocity = 50, staticTag = Rig.Solid, dynamicTag = Rig.Dynamic }
      all.continuous, all.broadphase = options.continuous, broadphase
      rig.system = K.makeKinematics3DSystem(all)
      rig:box(-50, -1, -50, 50, 0, 50)
      return rig
    end

    it("say that a mesh or a capsule needs slide mode, once they meet it, in " .. name, function()
      local rig = newRig()
      local room = rig:mesh(shapes.wall(shapes.empty(), { { -9, -14 }, { 14, 9 } }, 0, 3))
      local hero = rig:body("box", 0, 0, 0)
      rig:steer(hero, 3, 0, 60)
      expect.fails(function() rig:steer(hero, 3, 0, 60) end, ("entity %d"):format(room), "mesh", "slide = true")

      rig = newRig()
      rig:box(4, 0, -1, 5, 3, 1, { [K.CapsuleTag] = true })
      hero = rig:body("box", 0, 0, 0)
      rig:steer(hero, 3, 0, 60)
      expect.fails(function() rig:steer(hero, 3, 0, 60) end, "capsule", "slide = true")

      rig = newRig()
      rig:body("capsule", 0, 9, 0)
      expect.fails(function() rig:run() end, "capsule", "slide = true")
    end)

    it("say so of a capsule body for which the broadphase lists nothing, in " .. name, function()
      local rig = newRig(function() return {} end)
      rig:body("capsule", 0, 9, 0)
      expect.fails(function() rig:run() end, "capsule", "slide = true")
    end)
  end

  it("keep cornerCorrection to themselves", function()
    expect.fails(function() Rig.new { cornerCorrection = 0.1 } end, "cornerCorrection", "slide")
  end)
end)
