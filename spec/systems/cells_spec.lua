local K = require("kinematics")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")

local function cells(...)
  local names = {}
  for cx, cy in K.cellsForAabb(...) do
    names[#names + 1] = cx .. "," .. cy
  end
  return table.concat(names, " ")
end

describe("cellsForAabb", function()
  it("goes row by row", function() assert.equal("0,1 1,1 2,1 0,2 1,2 2,2", cells(10, 20, 30, 20, 16)) end)

  it("counts down from -1 left of the origin", function() assert.equal("-2,-1 -1,-1", cells(-20, -4, 8, 2, 16)) end)

  it("leaves out cells that the box only touches", function()
    assert.equal("1,2", cells(16, 32, 16, 16, 16))
    assert.equal("-1,-1", cells(-16, -16, 16, 16, 16))
    assert.equal("1,2 2,2", cells(16, 32, 16.000001, 16, 16))
  end)

  it("gives a box of no size the cell that holds it", function()
    assert.equal("1,0", cells(16, 5, 0, 0, 16))
    assert.equal("0,0 0,1", cells(0, 0, 0, 32, 16))
  end)

  it(
    "gives numbers that make the same keys on every Lua",
    function() assert.equal("0,0", cells(-1 / math.huge, 0.0, 1.0, 1.0, 16.0)) end
  )

  it("works far out, and is lazy about huge boxes", function()
    assert.equal("62500000000,-62500000000", cells(1e12, -1e12, 16, 16, 16))
    assert.same({ 0, 0 }, { K.cellsForAabb(0, 0, 1e12, 1e12, 1)() })
  end)

  it("gives overlapping boxes a cell in common", function()
    seeds.each(300, function(random)
      local size = random:pick { 0.1, 0.7, 1, 3 }
      local x, y = random:integer(-50, 50) / 10, random:integer(-50, 50) / 10
      local first = " " .. cells(x, y, 1, 1, size) .. " "
      local shared = false
      for name in cells(x + random:integer(-9, 9) / 10, y + random:integer(-9, 9) / 10, 1, 1, size):gmatch("%S+") do
        shared = shared or first:find(" " .. name .. " ", 1, true) ~= nil
      end
      assert.is_true(shared)
    end)
  end)

  it("refuses bad numbers, and cells too far out to count", function()
    expect.raises(function() K.cellsForAabb(0 / 0, 0, 1, 1, 16) end, "cellsForAabb", "x", "NaN")
    expect.raises(function() K.cellsForAabb(0, 0, 1, -1, 16) end, "cellsForAabb", "h", "-1")
    expect.raises(function() K.cellsForAabb(0, 0, 1, 1, 0) end, "cellsForAabb", "cellSize", "0")
    expect.raises(function() K.cellsForAabb(0, 0, 1, 1) end, "cellsForAabb", "cellSize", "nil")
    expect.raises(function() K.cellsForAabb(0, 1e300, 1, 1, 16) end, "cellsForAabb", "y", "1e+300")
    expect.raises(function() K.cellsForAabb(-1e300, 0, 1, 1, 16) end, "cellsForAabb", "x", "-1e+300")
  end)
end)
