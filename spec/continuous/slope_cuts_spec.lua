local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.plain { continuous = true } do
  describe("a slope's cuts in " .. frame.name, function()
    local is3D = frame.dimensions == 3
    local top, bottom = is3D and "topMin" or "topLeft", is3D and "bottomMin" or "bottomLeft"
    local stage, slopes, id
    before_each(function()
      stage = Stage.new(frame)
      id, slopes = stage:solid({ 0, 0, slope = { topLeft = 10 } }).id, stage:store(stage.space.Slope)
    end)

    it("may not be negative", function()
      expect.raises(function() slopes:set(id, { [top] = -1 }) end, "set", top, "-1")
    end)

    it("may not add up to more than the box, whichever is written last", function()
      expect.raises(function() slopes:set(id, { [top] = 17 }) end, "set", top, "17", "16")
      expect.raises(function() slopes:get(id)[bottom] = 7 end, bottom, "16")
      expect.raises(function() stage.shapes:write(id, 16, 9) end, "write", "slope", "9")
      local size = { w = 4, h = 4, d = is3D and 4 or nil }
      local components = { [stage.space.Shape] = size, [stage.space.Slope] = { [top] = 5 } }
      expect.raises(function() stage.world:spawn(components) end, "spawn", top, "5")
      assert.same({ 10, 0, 16 }, { slopes:get(id)[top], slopes:get(id)[bottom], stage.shapes:get(id).h })
      assert.equal(1, slopes:count())
    end)

    it(
      "may add up to the box but for rounding",
      function()
        assert.is_true(slopes:has(stage:solid({ 0, 0, 1, 0.3, slope = { topLeft = 0.1, bottomLeft = 0.2 } }).id))
      end
    )

    if is3D then
      it("run along x or z", function()
        expect.raises(function() slopes:set(id, { axis = "y" }) end, "set", "axis", "y")
        expect.raises(function() slopes:get(id).axis = nil end, "axis", "nil")
      end)
    end
  end)
end
