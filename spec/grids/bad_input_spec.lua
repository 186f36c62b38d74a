local K = require("kinematics")
local Twins = require("spec.grids.twins")
local expect = require("spec.support.expect")

describe("a mistake with a grid", function()
  local side, world, grid, hash
  before_each(function()
    side = Twins.newWorld(2)
    world = side.world
    grid = world:spawnGrid { w = 4, h = 3, cellSize = 16 }
    grid:set(1, 1, 5)
    hash = world:hash()
  end)

  local function refuses(action, ...)
    expect.raises(action, ...)
    assert.equal(hash, world:hash())
  end

  it("is a cell outside it", function()
    refuses(function() grid:set(4, 0, 1) end, "grid:set", "outside", "cx is 4", "0 to 3")
    refuses(function() grid:set(0, -1, 1) end, "outside", "cy is -1")
    refuses(function() grid:fill(0, 1, 4, 3, 1) end, "grid:fill", "outside", "h is 3")
    refuses(function() grid:fill(2 ^ 62, 0, 2 ^ 62, 1, 1) end, "outside")
    refuses(function() grid:fill(2, 0, -1, 1, 1) end, "w", "0 or more", "-1")
    refuses(function() grid:load(3, 0, 2, 1, "ab") end, "grid:load", "outside")
    refuses(function() grid:read(0, 0, 5, 1) end, "grid:read", "outside")
    refuses(function() grid:set(0.5, 0, 1) end, "cx", "whole number", "0.5")
    refuses(function() grid:get("1", 0) end, "cx", "whole number")
    refuses(function() grid:cellAt(0 / 0, 0) end, "x", "NaN")
  end)

  it("is a kind that there cannot be", function()
    for _, kind in ipairs { 256, -1, 1.5, "1", false } do
      refuses(function() grid:set(0, 0, kind) end, "kind", "0 to 255")
      refuses(function() grid:fill(0, 0, 2, 2, kind) end, "kind", "0 to 255")
    end
    refuses(function() grid:set(0, 0, 0, 1) end, "too many", "2D")
    refuses(function() grid:getKind(0) end, "kind", "1 to 255")
  end)

  it("is a string of the wrong length", function()
    refuses(function() grid:load(0, 0, 2, 2, "abc") end, "4 cells", "3")
    refuses(function() grid:load(0, 0, 2, 2, "abcde") end, "4 cells", "5")
    refuses(function() grid:load(0, 0, 2, 2, 1234) end, "bytes", "string")
  end)

  it("is a bad option", function()
    local function refusesOption(changes, ...)
      local options = { w = 4, h = 4, cellSize = 16 }
      for name, value in pairs(changes) do
        options[name] = value or nil
      end
      refuses(function() world:spawnGrid(options) end, "world:spawnGrid", ...)
    end
    refusesOption({ w = 2 ^ 20 + 1 }, "w", "1048576")
    refusesOption({ w = 2 ^ 20, h = 4097 }, "4294967296", "1048576 x 4097")
    refusesOption({ h = 0 }, "h", "from 1")
    refusesOption({ z = 0 }, "d", "nil")
    refusesOption({ d = 1 }, "position3d", "not registered")
    refusesOption({ cellSize = false }, "cellSize", "nil")
    refusesOption({ cellSize = 0 }, "cellSize", "0")
    refusesOption({ cellSize = { w = 4 } }, "cellSize.h")
    refusesOption({ cellSize = 1e308 }, "largest number")
    refusesOption({ x = 1 / 0 }, "x", "finite")
    refusesOption({ size = 3 }, "size", "cellSize")
    refusesOption({ kinds = { [256] = {} } }, "kinds", "256")
    refusesOption({ kinds = { [0] = {} } }, "kinds", "1 to 255")
    refusesOption({ kinds = { true } }, "kinds[1]", "table")
    refusesOption({ kinds = { { oneway = true } } }, "kinds[1]", "oneway", "oneWay")
    refusesOption({ kinds = { { z = 1 } } }, "kinds[1]", "z")
    refusesOption({ kinds = { { solid = 0 } } }, "kinds[1].solid", "boolean")
    refusesOption({ kinds = { [7] = { x = 8, w = 9 } } }, "kind 7", "within its cell")
    refusesOption({ kinds = { { h = 4, slope = { topLeft = 5 } } } }, "kind 1", "cuts away")
    refusesOption({ kinds = { { slope = { topMin = 5 } } } }, "kinds[1].slope", "topMin")
    refusesOption({ kinds = { { surface = { grip = -1 } } } }, "kinds[1].surface.grip")
    refusesOption({ kinds = { { category = -1 } } }, "kinds[1].category")
  end)

  it("is to resize it or to make it a slope", function()
    refuses(function() side.shapes:write(grid.id, 65) end, "resized", "w", "64")
    refuses(function() side.shapes:get(grid.id).h = 1 end, "resized", "h", "48")
    refuses(function() side.slopes:set(grid.id, { topLeft = 1 }) end, "cannot be a slope")
  end)

  it("is to edit it during a move", function()
    world:spawn {
      [K.PositionDef] = { x = 0, y = 0 },
      [K.ShapeAabbDef] = { w = 1, h = 1 },
      [K.VelocityDef] = {},
      [K.GroundedDef] = {},
    }
    local options = { gravity = 1, terminalVelocity = 1, staticTag = Twins.Solid }
    function options.broadphase() grid:set(1, 1, 0) end
    expect.fails(function() K.makeKinematicsSystem(options).run(side.ctx) end, "grid:set", "cannot edit a grid")
    assert.equal(5, grid:get(1, 1))
  end)

  it("is to use it while its entity is gone", function()
    local before = world:snapshot()
    world:destroyEntity(grid.id)
    expect.raises(function() grid:get(0, 0) end, "grid:get", "gone")
    assert.is_nil(world:getGrid(grid.id))
    world:restore(before)
    assert.equal(5, grid:get(1, 1))
  end)
end)
