local K = require("kinematics")
local Rig = require("spec.slide.rig")
local model = require("spec.slide.model")
local seeds = require("spec.support.seeds")
local shapes = require("spec.slide.shapes")

local GAP = 0.001

for _, kind in ipairs { "capsule", "box" } do
  describe("a " .. kind .. " among movers and bodies in slide mode", function()
    local rig
    before_each(function()
      rig = Rig.new { stepHeight = 0.3 }
      rig:mesh(shapes.floor())
    end)

    local function block(x0, y0, z0, x1, y1, z1, parts)
      return rig:mesh(shapes.box(shapes.empty(), x0, y0, z0, x1, y1, z1), parts)
    end

    local function assertAt(id, x, y, z, tolerance)
      local atX, atY, atZ = rig:feet(id)
      local isThere = math.max(math.abs(atX - x), math.abs(atY - y), math.abs(atZ - z)) <= (tolerance or GAP)
      assert(isThere, ("it is at %.5f, %.5f, %.5f"):format(atX, atY, atZ))
    end

    it("rides a sloping mesh that goes any way, at any speed", function()
      for _, velocity in ipairs { { 2, 3, -1 }, { -3, -4, 0 }, { 300, -500, 100 }, { 0, 900, 0 } } do
        local vx, vy, vz = velocity[1], velocity[2], velocity[3]
        local deck = rig:mesh(shapes.profile(shapes.empty(), { { -2, 999 }, { 2, 1001 } }), Rig.moving(0, 0, 0))
        local rider = rig:body(kind, 0, 1000.3, 0)
        rig:run(20)
        local x, y, z = rig:feet(rider)
        rig.velocities:write(deck, vx, vy, vz)
        for _ = 1, 60 do
          rig:run()
          assert.equal(deck, rig.contacts:get(rider).ground)
        end
        assertAt(rider, x + vx, y + vy, z + vz, 1e-6)
        assert.same({ 0, 0, 0 }, { rig.velocities:read(rider) })
        rig.world:destroyEntity(deck)
      end
    end)

    it("is left on the floor by a lift that sinks through it, and taken up again", function()
      local lift = block(-1, 0, -1, 1, 1, 1, Rig.moving(0, -2, 0))
      local rider = rig:body(kind, 0, 1, 0)
      rig:run(60)
      assertAt(rider, 0, 0, 0)
      rig.velocities:write(lift, 0, 2, 0)
      rig:run(60)
      assertAt(rider, 0, 1, 0)
      assert.is_false(rig.contacts:get(rider).crushed)
    end)

    it("is not taken along by a mover that is flush inside the floor", function()
      block(-3, -1, -3, 3, 0, 3, Rig.moving(1, 0, 0))
      local hero = rig:body(kind, 0, 0, 0)
      rig:run(30)
      assertAt(hero, 0, 0, 0)
    end)

    it("is pushed by a sheet, however fast, and up a ramp", function()
      rig:mesh(shapes.profile(shapes.empty(), { { 2, 0 }, { 6, 2 }, { 40, 2 } }))
      for _, ticks in ipairs { 1, 60 } do
        local wall = shapes.wall(shapes.empty(), { { -1, -5 }, { -1, 5 } }, -9, 9)
        local sheet, hero = rig:mesh(wall, Rig.moving(300 / ticks, 0, 0)), rig:body(kind, 0, 0, 0)
        rig:run(ticks)
        assert.near(4.4, (rig:feet(hero)), GAP)
        assert.is_true(select(2, rig:feet(hero)) > 1.19)
        assert.same({ sheet, false }, { rig.contacts:get(hero).wall, rig.contacts:get(hero).crushed })
        rig.world:destroyEntity(sheet)
      end
    end)

    it("is crushed by a press, stays out of the floor, and is freed", function()
      local press = rig:box(-2, 2, -2, 2, 4, 2, Rig.moving(0, -1, 0))
      local hero = rig:body(kind, 0, 0, 0)
      rig:run(11)
      assert.is_false(rig.contacts:get(hero).crushed)
      rig:run(30)
      assert.is_true(rig.contacts:get(hero).crushed)
      assertAt(hero, 0, 0, 0)
      rig.velocities:write(press, 0, 1, 0)
      rig:run(41)
      assert.is_false(rig.contacts:get(hero).crushed)
      assertAt(hero, 0, 0, 0)
    end)

    it("is crushed against a wall, and never pushed through it", function()
      rig:mesh(shapes.wall(shapes.empty(), { { 2, -5 }, { 2, 5 } }, 0, 9))
      block(-3, 0, -4, -1, 5, 4, Rig.moving(3, 0, 0))
      local hero, wasCrushed = rig:body(kind, 0, 0, 0), false
      for _ = 1, 150 do
        rig:run()
        wasCrushed = wasCrushed or rig.contacts:get(hero).crushed
        assert.is_true(rig:feet(hero) <= 1.6 + 1e-6)
      end
      assert.is_true(wasCrushed)
    end)

    it("stays inside a closed mesh that is shaken about", function()
      seeds.each(3, function(random)
        rig = Rig.new { stepHeight = 0.3 }
        local shape = shapes.cave(random, 6, 8)
        local cabin, hero = rig:mesh(shape, Rig.moving(0, 0, 0)), rig:body(kind, 0, -1, 0)
        local triangles, startX, startY, startZ = model.triangles(shape), rig.positions:read(cabin)
        for _ = 1, 12 do
          local speed = 10 ^ random:number(0, 3.5)
          rig.velocities:write(
            cabin,
            speed * random:number(-1, 1),
            speed * random:number(-1, 1),
            speed * random:number(-1, 1)
          )
          for _ = 1, 6 do
            rig:steer(hero, random:number(-9, 9), random:number(-9, 9), 1)
            local x, y, z = rig.positions:read(hero)
            local cabinX, cabinY, cabinZ = rig.positions:read(cabin)
            local center = { x - cabinX + startX, y - cabinY + startY, z - cabinZ + startZ }
            assert(not rig.contacts:get(hero).crushed, "it was crushed")
            assert(model.encloses(triangles, center), "it got out")
            assert(not model.meets(triangles, kind, center, { 0.4, 0.9, 0.4 }, -1e-6), "it is inside")
          end
        end
      end)
    end)

    it("is carried by a belt, along its slope", function()
      rig:mesh(shapes.profile(shapes.empty(), { { -9, 10 }, { 9, 1 } }), { [K.SurfaceDef] = { vx = 2, vz = 1 } })
      local hero = rig:body(kind, 0, 5.8, 0)
      rig:run(20)
      local x, y, z = rig:feet(hero)
      rig:run(60)
      assertAt(hero, x + 2, y - 1, z + 1)
    end)

    it("pushes a row of crates up to a wall", function()
      block(6, 0, -5, 7, 3, 5)
      local parts = { [Rig.Solid] = true, [K.BodyDef] = { pushable = true } }
      local first, second = rig:body("box", 2, 0, 0, parts), rig:body("box", 3, 0, 0, parts)
      local hero = rig:body(kind, 0, 0, 0, { [Rig.Solid] = true })
      rig:steer(hero, 3, 0, 60)
      assertAt(hero, 3, 0, 0, 2 * GAP)
      rig:steer(hero, 3, 0, 60)
      assertAt(second, 5.6, 0, 0)
      assertAt(first, 4.8, 0, 0, 2 * GAP)
      assertAt(hero, 4, 0, 0, 3 * GAP)
    end)

    it("stands on a body that carries it", function()
      local rider = rig:body(kind, 0, 1.8, 0, { [Rig.Solid] = true })
      local horse = rig:body("box", 0, 0, 0, { [Rig.Solid] = true, [K.BodyDef] = { carries = true } })
      rig:mesh(shapes.profile(shapes.empty(), { { 1, 0 }, { 3, 1 }, { 9, 1 } }))
      rig:steer(horse, 5, 0, 60, function() assert.equal(horse, rig.contacts:get(rider).ground) end)
      assertAt(rider, 5, 2.8, 0, 2 * GAP)
    end)

    it("is pushed by a mover together with the bodies in its way", function()
      block(-2, 0, -4, -1, 5, 4, Rig.moving(3, 0, 0))
      local far, hero = rig:body(kind, 1, 0, 0, { [Rig.Solid] = true }), rig:body(kind, 0, 0, 0, { [Rig.Solid] = true })
      for _ = 1, 60 do
        rig:run()
        assert.is_false(rig.contacts:get(hero).crushed)
      end
      assertAt(hero, 2.4, 0, 0)
      assertAt(far, 3.2, 0, 0, 2 * GAP)
    end)

    it("is pushed in a row by a mover that goes further in a tick than the row is long", function()
      block(-2, 0, -4, -1, 5, 4, Rig.moving(600, 0, 0))
      local row = {}
      for place = 1, 4 do
        row[place] = rig:body(kind, place - 1, 0, 0, { [Rig.Solid] = true })
      end
      rig:run(2)
      for place, body in ipairs(row) do
        assert.is_false(rig.contacts:get(body).crushed)
        assertAt(body, 19.4 + 0.8 * (place - 1), 0, 0, 4 * GAP)
      end
    end)

    it("is pushed by many movers that overtake each other within a tick", function()
      for number = 1, 40 do
        block(-number / 4 - 0.5, 0, -4, -number / 4 - 0.4, 5, 4, Rig.moving(60 * number / 2, 0, 0))
      end
      local hero = rig:body(kind, 0, 0, 0)
      rig:run()
      assert.is_false(rig.contacts:get(hero).crushed)
      assertAt(hero, 10, 0, 0)
    end)

    it("leaves a body that it is inside, but not through a wall", function()
      rig:mesh(shapes.wall(shapes.empty(), { { -0.41, -5 }, { -0.41, 5 } }, 0, 9))
      local hero = rig:body(kind, 0, 0, 0, { [Rig.Solid] = true })
      rig:body(kind, 0.3, 0, 0, { [Rig.Solid] = true })
      rig:run()
      local x, _, z = rig:feet(hero)
      assert.is_true(x > -0.011 and math.abs(z) > 0.7)
    end)
  end)
end
