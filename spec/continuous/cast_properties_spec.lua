local Room = require("spec.support.random_room")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local geometry = require("spec.support.geometry")
local seeds = require("spec.support.seeds")

local SLACK = 1e-6

local function randomProbe(room, random)
  local function between(low, high) return random:number(low, high) * room.unit end
  local probe = { x = between(0, 220), y = between(0, 140), z = 0, w = between(1, 20), h = between(1, 20), d = 1 }
  if room.is3D then
    probe.z, probe.d = between(0, 44), between(1, 20)
  end
  local motion = { between(-99, 99), between(-99, 99), room.is3D and between(-30, 30) or 0 }
  return probe, { probe.x, probe.y, probe.w, probe.h, z = probe.z, d = probe.d }, motion
end

local function moved(box, motion, t)
  local x, y, z = box.x + motion[1] * t, box.y + motion[2] * t, box.z + motion[3] * t
  return { x = x, y = y, z = z, w = box.w, h = box.h, d = box.d }
end

local function isFree(room, box)
  for _, solid in ipairs(room.solids) do
    if not solid.oneWay and geometry.penetrates(box, solid, SLACK) then return false end
  end
  return true
end

local function checkHit(room, probe, motion, hit)
  expect.near(1, hit.nx ^ 2 + hit.ny ^ 2 + hit.nz ^ 2)
  expect.that(hit.nx * motion[1] + hit.ny * motion[2] + hit.nz * motion[3] < 0, "the normal looks away")
  local pressed = moved(moved(probe, motion, hit.t), { hit.nx, hit.ny, hit.nz }, -SLACK)
  for _, solid in ipairs(room.solids) do
    if solid.actor.id == hit.id and geometry.penetrates(pressed, solid, 0) then return end
  end
  error(("%s is no solid that the box meets"):format(hit.id))
end

for frame in frames.each { continuous = true, axis = "x", mirrored = false } do
  describe("in a random room in " .. frame.name, function()
    it("a box fits where geometry says so, and a cast is free up to a solid that it really meets", function()
      local hits = 0
      seeds.each(10, function(random, seed)
        local room = Room.new(frame, seed)
        for _ = 1, 40 do
          local probe, box, motion = randomProbe(room, random)
          assert.equal(isFree(room, probe), room.stage:fits(box))
          if isFree(room, probe) then
            local hit = room.stage:cast(box, motion)
            for step = 1, 20 do
              local t = (hit and hit.t or 1) * step / 20
              expect.that(isFree(room, moved(probe, motion, t)), "the cast is inside a solid at %g", t)
            end
            if hit then
              checkHit(room, probe, motion, hit)
              hits = hits + 1
            end
          end
        end
      end)
      assert.is_true(hits > 0)
    end)
  end)
end
