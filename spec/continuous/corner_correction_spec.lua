local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  --        ######
  --     [  ]         The head clips the block's corner by `clip`.
  describe("corner correction in " .. frame.name, function()
    local function jump(clip, options, others)
      local stage = Stage.new(frame, options or { cornerCorrection = 4 })
      stage:solid { 16, 0, 64, 16 }
      for _, solid in ipairs(others or {}) do
        stage:solid(solid)
      end
      local body = stage:body { clip, 18, vy = -320, contacts = true }
      stage:tick()
      return body
    end

    it("slips round a corner with no loss of speed", function()
      for _, clip in ipairs { 0.1, 3, 4 } do
        jump(clip):expect { x = 0, y = 13, vx = 0, vy = -300, onCeiling = false }
      end
    end)

    it("does not reach further than it was told", function()
      jump(4.000001):expect { x = 4.000001, y = 16, vy = 0, onCeiling = true }
      jump(0.1, {}):expect { x = 0.1, y = 16, vy = 0 }
    end)

    it("does not slip into a wall, or from one ceiling tile to the next", function()
      jump(3, nil, { { -15, 17, 16, 50 } }):expect { x = 3, y = 16, vy = 0 }
      jump(3, nil, { { -48, 0, 64, 16 } }):expect { x = 3, y = 16, vy = 0 }
    end)

    it(
      "finds a shaft of exactly the body's width",
      function() jump(3, nil, { { -64, 0, 64, 16 } }):expect { x = 0, y = 13, vy = -300 } end
    )

    it("leaves a falling body on the corner it lands on", function()
      local stage = Stage.new(frame, { cornerCorrection = 4 })
      stage:solid { 16, 0, 64, 16 }
      local body = stage:body { 1, -18, vy = 300 }
      stage:tick()
      body:expect { x = 1, feet = 0, onGround = true }
    end)
  end)
end
