local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.plain { continuous = false } do
  describe("a system of " .. frame.name, function()
    for feature, solid in pairs {
      slope = { 0, 16, slope = { topLeft = 16 } },
      ["one-way"] = { 0, 16, oneWay = true },
    } do
      it("says that a " .. feature .. " solid needs continuous movement, and leaves the body as it was", function()
        local stage = Stage.new(frame)
        local body = stage:body { 0, 0, vx = 60 }
        stage:solid(solid)
        expect.raises(function() stage.system.run(stage.ctx) end, feature, "continuous")
        body:expect { x = 0, y = 0, vy = 0 }
      end)
    end

    it("does not mind those features being registered", function()
      local stage = Stage.new(frame)
      stage:tag(K.OneWayTag)
      stage:store(stage.space.Slope)
      stage:solid { 0, 16 }
      local body = stage:body { 0, 0 }
      stage:tick()
      body:expect { onGround = true }
    end)
  end)
end
