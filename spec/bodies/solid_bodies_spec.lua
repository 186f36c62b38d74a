-- Bodies that are also solids, with no option set.
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

local PLAIN = {}

for frame in frames.each { continuous = true } do
  describe("solid bodies in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame, { moverTag = Stage.Mover }) end)

    for _, oneWay in ipairs { false, true } do
      for _, heights in ipairs { { 84, 68 }, { 68, 84 } } do
        it(("rise together on a lift (one-way: %s, first at %d)"):format(oneWay, heights[1]), function()
          stage:mover { 0, 100, 64, 8, vy = -60, oneWay = oneWay }
          local first, second = stage:crate({ 0, heights[1] }, PLAIN), stage:crate({ 0, heights[2] }, PLAIN)
          stage:tick(60, function(tick)
            first:expect { y = heights[1] - tick, crushed = false, onGround = true }
            second:expect { y = heights[2] - tick, crushed = false, onGround = true }
          end)
        end)
      end
    end

    it("are pushed in a row by a door, and crushed only once the row meets a wall", function()
      stage:solid { -100, 100, 300, 16 }
      stage:solid { 52, 0, 16, 100 }
      stage:mover { -16, 60, 16, 40, vx = 60 }
      local far, near = stage:crate({ 16, 84 }, PLAIN), stage:crate({ 0, 84 }, PLAIN)
      stage:tick(20, function(tick)
        near:expect { x = tick, crushed = false, vx = 0 }
        far:expect { x = 16 + tick, crushed = false, vx = 0 }
      end)
      stage:tick()
      near:expect { x = 20, crushed = true }
      far:expect { x = 36, crushed = false }
    end)

    it("do not push each other by walking", function()
      stage:solid { -100, 100, 300, 16 }
      local walker, other = stage:crate({ 0, 84 }, PLAIN):hold { vx = 60 }, stage:crate({ 20, 84 }, PLAIN)
      stage:tick(30)
      walker:expect { x = 4, wall = other.id }
      other:expect { x = 20 }
    end)

    it("never press a body through the floor that it stands on", function()
      stage:solid { -200, 100, 500, 16 }
      local body = stage:body { 20, 86, 12, 14, contacts = true }
      local crate = stage:crate({ 0, -40, 64, 48, d = 200 }, PLAIN)
      stage:tick(60, function() body:expect { feet = 100, crushed = false } end)
      body:expect { right = 0 }
      crate:expect { feet = 100 }
    end)

    it("crush a body that has no way out, until there is one", function()
      stage:solid { -200, 100, 500, 16 }
      stage:solid { -16, 0, 16, 100 }
      stage:solid { -16, 36, 100, 16 }
      local wall = stage:solid { 64, 0, 16, 100 }
      for _, z in ipairs(frame.dimensions == 3 and { -48, 32 } or {}) do
        stage:solid { -16, 0, 100, 100, z = z, d = 16 }
      end
      local body = stage:body { 26, 86, 12, 14, contacts = true }
      stage:crate({ 0, 52, 64, 48 }, PLAIN)
      body:hold { vx = 60, vy = -100 }
      stage:tick(5)
      body:expect { x = 26, y = 86, crushed = true }
      wall:destroy()
      body:hold(nil)
      stage:tick()
      body:expect { x = 64, y = 86, crushed = false }
    end)
  end)
end
