--- What the ground, and which way is up, do to the stock controllers.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")

local Solid, Mover, Body = K.defineTag("solid"), K.defineTag("mover"), K.defineTag("body")
local TUNING = { topSpeed = 120, acceleration = 1200, deceleration = 600, jumpSpeed = 360 }

--- A world in which boxes are given by their left edge and their bottom, with y up, whatever its dimensions.
--- With `flip` = -1 it is built upside down.
local function newRoom(dimensions, flip)
  local flat, world, room = dimensions == 2, K.newWorld(), {}
  local Position, Velocity = flat and K.PositionDef or K.Position3DDef, flat and K.VelocityDef or K.Velocity3DDef
  local Shape, Grounded = flat and K.ShapeAabbDef or K.ShapeAabb3Def, flat and K.GroundedDef or K.Grounded3Def
  for _, def in ipairs { Position, Velocity, Shape, Grounded, K.BodyDef, K.SurfaceDef } do
    world:registerComponent(def)
  end
  for _, tag in ipairs { Solid, Mover, Body } do
    world:registerTag(tag)
  end
  local up, ctx = (flat and -1 or 1) * (flip or 1), { world = world, dt = 1 / 64 }
  local control = flat and Controllers.makePlatformerSystem() or Controllers.makeWalkerSystem()
  local physics = (flat and K.makeKinematicsSystem or K.makeKinematics3DSystem) {
    continuous = true,
    gravity = 1280,
    terminalVelocity = 900,
    staticTag = Solid,
    moverTag = Mover,
    dynamicTag = Body,
  }

  local function box(x, y, w, h, parts)
    local middle = up * (y + h / 2)
    parts[Position] = flat and { x = x, y = middle - h / 2 } or { x = x + w / 2, y = middle, z = 0 }
    parts[Shape] = { w = w, h = h, d = not flat and w or nil }
    return world:spawn(parts)
  end
  function room.solid(x, y, w, h, surface) return box(x, y, w, h, { [Solid] = true, [K.SurfaceDef] = surface }) end
  function room.mover(x, y, w, h, vx, vy, surface)
    return box(
      x,
      y,
      w,
      h,
      { [Solid] = true, [Mover] = true, [Velocity] = { vx = vx, vy = up * vy }, [K.SurfaceDef] = surface }
    )
  end
  function room.crate(x, y, w, h, carries)
    return box(
      x,
      y,
      w,
      h,
      { [Solid] = true, [Body] = true, [Velocity] = {}, [Grounded] = {}, [K.BodyDef] = { carries = carries } }
    )
  end

  local hero, input, position, velocity
  function room.hero(y, tuning)
    hero = box(0, y, 8, 8, { [Body] = true, [K.BodyDef] = { upsideDown = flip == -1 } })
    for name, value in pairs(TUNING) do
      tuning[name] = tuning[name] or value
    end
    input = (flat and Controllers.addPlatformer or Controllers.addWalker)(world, hero, tuning)
    position, velocity = world:getStore(Position):get(hero), world:getStore(Velocity):get(hero)
    room.world, room.velocity, room.state = world, velocity, world:getStore(Controllers.StateDef):get(hero)
    room.play(2)
  end

  --- Gives the hero's left edge and bottom, and its velocity, with y up.
  function room.play(ticks, x, jump)
    input.x, input.jump = x or 0, jump or false
    for _ = 1, ticks do
      control.run(ctx)
      physics.run(ctx)
    end
    local middle = up * (flat and position.y + 4 or position.y)
    return { x = position.x - (flat and 0 or 4), y = middle - 4, vx = velocity.vx, vy = up * velocity.vy }
  end
  return room
end

for dimensions, name in pairs { [2] = "platformer", [3] = "walker" } do
  describe("the " .. name, function()
    it("speeds up and brakes by the ground's grip, but not in the air", function()
      local room = newRoom(dimensions)
      room.solid(-500, -8, 1000, 8, { grip = 0.25 })
      room.hero(0, {})
      expect.near(75, room.play(16, 1).vx)
      expect.near(37.5, room.play(16).vx)
      local takeOff = room.play(1, 0, true).vx
      expect.near(takeOff - 600 / 64, room.play(1, 0, true).vx)
    end)

    it("plays the mirror image when it is upside down", function()
      seeds.each(10, function(random)
        local rooms, x, jump = { newRoom(dimensions), newRoom(dimensions, -1) }, 0, false
        for _, room in ipairs(rooms) do
          room.solid(-64, -8, 128, 8, { vx = 16, grip = 0.5 })
          room.solid(-72, -8, 8, 512)
          room.solid(64, -8, 8, 512)
          room.mover(16, 16, 24, 4, 0, 8)
          room.hero(0, { inheritVelocity = 0.5, wallJump = dimensions == 2 or nil, wallSlide = dimensions == 2 or nil })
        end
        for _ = 1, 60 do
          x, jump = random:chance(0.3) and random:integer(-1, 1) or x, random:chance(0.5) ~= jump
          expect.near(rooms[1].play(5, x, jump), rooms[2].play(5, x, jump), 1e-6)
        end
      end)
    end)

    describe("with inheritVelocity", function()
      local grounds = {
        ["a belt"] = function(room) room.solid(-500, -8, 1000, 8, { vx = 64 }) end,
        ["a mover"] = function(room) room.mover(-500, -8, 1000, 8, 64, 0) end,
        ["a belt on a mover"] = function(room) room.mover(-500, -8, 1000, 8, 80, 0, { vx = -16 }) end,
        ["a crate that a mover carries"] = function(room)
          room.mover(-500, -16, 1000, 8, 64, 0)
          room.crate(-100, -8, 200, 8, true)
        end,
      }
      for ground, build in pairs(grounds) do
        it("keeps its share of the speed of " .. ground .. " until it lands", function()
          for _, share in ipairs { 0, 0.5, 1 } do
            local room = newRoom(dimensions)
            build(room)
            room.hero(0, { inheritVelocity = share })
            local from = room.play(1)
            expect.near({ x = from.x + 30 * share, vx = 64 * share }, room.play(30, 0, true))
            expect.near({ y = 0, vx = 0 }, room.play(7, 0, true))
          end
        end)
      end

      it("gets nothing from a body that does not carry it", function()
        local room = newRoom(dimensions)
        room.mover(-500, -16, 1000, 8, 64, 0)
        room.crate(-100, -8, 200, 8, false)
        room.hero(0, { inheritVelocity = 1 })
        assert.equal(0, room.play(5, 0, true).vx)
      end)

      it("steers on top of it, also after running off an edge", function()
        local room = newRoom(dimensions)
        room.solid(-8, -8, 40, 8, { vx = 64 })
        room.hero(0, { inheritVelocity = 1 })
        expect.near(184, room.play(30, 1).vx)
        expect.near(64, room.play(30).vx)
      end)

      it("jumps higher from a rising lift, and letting go cuts only its own part", function()
        local room = newRoom(dimensions)
        room.mover(-500, -8, 1000, 8, 0, 64)
        room.hero(0, { inheritVelocity = 1 })
        expect.near(360 + 64 - 20, room.play(1, 0, true).vy)
        expect.near(340 / 2 + 64 - 20, room.play(1).vy)
      end)

      it("loses it against a wall, and does not fly back", function()
        local room = newRoom(dimensions)
        room.solid(-500, -8, 1000, 8, { vx = 64 })
        room.solid(16, 4, 100, 100)
        room.hero(0, { inheritVelocity = 1 })
        for _ = 1, 3 do
          expect.near({ x = 8, vx = 0 }, room.play(9, 0, true))
        end
      end)

      it("leaves the velocity to the game when it is suspended, and comes back from a save", function()
        local rooms = { newRoom(dimensions), newRoom(dimensions) }
        for _, room in ipairs(rooms) do
          room.solid(-500, -8, 1000, 8, { vx = 64 })
          room.hero(0, { inheritVelocity = 1 })
        end
        rooms[1].play(5, 0, true)
        rooms[2].world:deserialize(rooms[1].world:serialize())
        expect.near(64, rooms[2].play(9, 0, true).vx)
        rooms[2].state.suspended = true
        expect.near({ 64, 0 }, { rooms[2].play(60).vx, rooms[2].state.inheritedVx })
      end)
    end)
  end)
end

describe("the walker", function()
  it("inherits along z", function()
    local room = newRoom(3)
    room.solid(-500, -8, 1000, 8, { vz = -32 })
    room.hero(0, { inheritVelocity = 0.5 })
    room.play(20, 0, true)
    expect.near({ vx = 0, vz = -16 }, room.velocity)
  end)
end)
