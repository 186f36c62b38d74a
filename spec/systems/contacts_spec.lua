local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

local NONE = { onWall = false, onCeiling = false, crushed = false, ground = false, wall = false, ceiling = false }
for _, side in ipairs { "ground", "wall", "ceiling" } do
  NONE[side .. "Nx"], NONE[side .. "Ny"], NONE[side .. "Nz"] = 0, 0, 0
end

for frame in frames.each() do
  describe("contacts in " .. frame.name, function()
    local stage, floor, wall, ceiling, body

    --  ==========#
    --          []#
    --  ==========#
    before_each(function()
      stage = Stage.new(frame)
      floor, ceiling = stage:solid { -100, 100, 200, 16 }, stage:solid { -100, 44, 200, 16 }
      wall = stage:solid { 50, 60, 16, 40 }
      body = stage:body { 34, 84, contacts = true }
    end)

    it("are none at first", function() body:expect(NONE) end)

    it("name the ground, with its normal", function()
      stage:tick()
      body:expect { ground = floor.id, groundNx = 0, groundNy = -1, groundNz = 0, onCeiling = false }
    end)

    it("name the floor and the wall on every tick of pushing into a corner", function()
      body:hold { vx = 1 }
      stage:tick(30, function()
        body:expect { x = 34, onGround = true, ground = floor.id }
        body:expect { onWall = true, wall = wall.id, wallNx = -1, wallNy = 0, wallNz = 0 }
      end)
    end)

    it("name a ceiling, with its normal", function()
      body:set { x = 0, y = 62, vy = -300 }
      stage:tick()
      body:expect { onCeiling = true, ceiling = ceiling.id, ceilingNx = 0, ceilingNy = 1, ground = false }
    end)

    it("last for one tick", function()
      body:set { vx = 60 }
      stage:tick()
      body:set { vx = -60, vy = -120 }
      stage:tick()
      body:expect(NONE)
    end)

    it("are given to no body that did not ask", function()
      local plain = stage:body { 0, 84 }
      stage:tick()
      assert.is_nil(plain:get(K.ContactsDef))
    end)
  end)
end
