local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("a body that starts inside a solid in " .. frame.name, function()
    local function escape(solids, box)
      local stage = Stage.new(frame, { gravity = 0 })
      for _, solid in ipairs(solids) do
        stage:solid(solid)
      end
      local body = stage:body(box)
      stage:tick()
      return body
    end

    it(
      "gets out, and then moves as usual",
      function()
        escape({ { 0, 0, 100, 16 } }, { 10, -4, vx = -60 }):expect { x = 9, y = -16, vx = -60, onGround = true }
      end
    )

    it("leaves by the nearest side", function()
      local block = { { 0, 0, 100, 100 } }
      escape(block, { 2, 40 }):expect { x = -16, y = 40, vx = 0 }
      escape(block, { 80, 40 }):expect { x = 100, y = 40 }
      escape(block, { 40, 80 }):expect { x = 40, y = 100 }
    end)

    it("breaks a tie upwards, then downwards, then along x", function()
      escape({ { 0, 0 } }, { 0, 0 }):expect { x = 0, y = -16 }
      escape({ { 0, -10, 16, 26 } }, { 0, 0 }):expect { x = 0, y = 16 }
      if frame.dimensions == 3 then
        local body = escape({ { 0, -100, 100, 200, z = 0, d = 100 } }, { -12, 0, z = -12 })
        body:expect(frame.axis == "x" and { x = -16, z = -12 } or { x = -12, z = -16 })
      end
    end)

    --  [_][_][_][_][_]    Sideways is the shortest way out of each tile, but only into the next.
    --       ^ body
    it("takes the shortest move that clears every solid", function()
      local tiles = {}
      for column = -5, 5 do
        tiles[#tiles + 1] = { column * 16, 0 }
      end
      escape(tiles, { 14, 5, 4, 4 }):expect { x = 14, y = -4 }
    end)

    it(
      "does not leave one solid for another that it did not touch",
      function() escape({ { -100, 0, 200, 16 }, { -100, -40, 200, 30 } }, { 0, -4 }):expect { x = 0, y = 16 } end
    )

    it("finds its way out from deep in a mass of tiles", function()
      local tiles = {}
      for index = 0, 21 * 21 - 1 do
        tiles[#tiles + 1] = { index % 21 * 16, math.floor(index / 21) * 16 }
      end
      escape(tiles, { 200, 150 }):expect { x = 336, y = 150 }
    end)

    it(
      "leaves a slope by its face, not by its box",
      function() escape({ { 0, 0, 128, 64, slope = { topLeft = 64 } } }, { 48, 20 }):expect { x = 48, feet = 32 } end
    )

    it("stays where it is in a one-way solid", function()
      local ledge = { 0, 0, 100, 16, oneWay = true }
      escape({ ledge }, { 10, -4 }):expect { x = 10, y = -4, onGround = false }
    end)
  end)
end
