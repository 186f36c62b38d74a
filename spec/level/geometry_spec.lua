local seeds = require("spec.support.seeds")
local support = require("spec.level.support")

local function solidsOf(object) return support.parse(support.tmx(support.objects("Solid", object))).solids end

--- How many solids hold a point.
local function cover(solids, x, y)
  local count = 0
  for _, solid in ipairs(solids) do
    local share, slope = (x - solid.x) / solid.w, solid.slope or support.slope(0, 0, 0, 0, {}).slope
    local top = solid.y + slope.topLeft + (slope.topRight - slope.topLeft) * share
    local bottom = solid.y + solid.h - slope.bottomLeft - (slope.bottomRight - slope.bottomLeft) * share
    if share > 0 and share < 1 and y > top and y < bottom then count = count + 1 end
  end
  return count
end

--- By the crossings of a ray to the right.
local function isInside(points, x, y)
  local inside = false
  for index, a in ipairs(points) do
    local b = points[index % #points + 1]
    if (a.y > y) ~= (b.y > y) and x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) then inside = not inside end
  end
  return inside
end

describe("the solids of a shape", function()
  it("cover a concave, rotated polygon once, and nothing else", function()
    seeds.each(60, function(random)
      local points, written = {}, {}
      local corners, turn = random:integer(3, 14), random:pick { 1, -1 }
      for index = 1, corners do
        local angle, radius = turn * (index + random:number(0, 0.4)) * 2 * math.pi / corners, random:number(10, 50)
        points[index] = { x = radius * math.cos(angle), y = radius * math.sin(angle) }
        written[index] = ("%.17g,%.17g"):format(points[index].x, points[index].y)
      end
      local degrees = random:integer(-400, 400)
      local solids =
        solidsOf(('<object rotation="%d"><polygon points="%s"/></object>'):format(degrees, table.concat(written, " ")))
      local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      for _ = 1, 100 do
        local x, y = random:number(-50, 50), random:number(-50, 50)
        assert.equal(isInside(points, x, y) and 1 or 0, cover(solids, x * cos - y * sin, x * sin + y * cos))
      end
    end)
  end)

  it("never cut more than their height, also far from the origin", function()
    seeds.each(100, function(random)
      local object = '<object y="%.9f" rotation="%d"><polygon points="0,0 90,7 31,70"/></object>'
      local solids = solidsOf(object:format(random:number(1e6, 1e8), random:integer(1, 89)))
      assert.is_true(#solids > 0)
      for _, solid in ipairs(solids) do
        local slope = solid.slope
        assert.is_true(math.max(slope.topLeft + slope.bottomLeft, slope.topRight + slope.bottomRight) < solid.h + 1e-10)
      end
    end)
  end)

  it("are two triangles for a square on its corner", function()
    local half = 14.142135624
    assert.same({
      support.slope(-half, 0, half, 28.284271247, { topLeft = half, bottomLeft = 14.142135623 }),
      support.slope(0, 0, half, 28.284271247, { topRight = half, bottomRight = 14.142135623 }),
    }, solidsOf('<object width="20" height="20" rotation="45"/>'))
  end)

  it("are not cut by corners that lie elsewhere", function()
    --  ####
    --  #
    --  ########
    assert.same(
      { support.box(0, 0, 1, 3), support.box(1, 0, 3, 1), support.box(1, 2, 7, 1) },
      solidsOf('<object><polygon points="0,0 4,0 4,1 1,1 1,2 8,2 8,3 0,3"/></object>')
    )
  end)

  it("lie just inside an ellipse, and keep the straight sides of a capsule", function()
    local ellipse = solidsOf('<object width="200" height="100"><ellipse/></object>')
    for step = 1, 50 do
      local x, y = 100 * math.cos(step), 50 * math.sin(step)
      assert.same(
        { 1, 0 },
        { cover(ellipse, 100 + x * 0.98, 50 + y * 0.98), cover(ellipse, 100 + x * 1.001, 50 + y * 1.001) }
      )
    end
    assert.same(support.box(10, 0, 80, 20), solidsOf('<object width="100" height="20"><capsule/></object>')[5])
  end)

  it("cover each cell of a random grid once", function()
    seeds.each(40, function(random)
      local cells, rows = {}, {}
      for row = 1, 8 do
        cells[row] = {}
        for column = 1, 8 do
          cells[row][column] = random:chance(0.7) and "#" or "."
        end
        rows[row] = table.concat(cells[row])
      end
      local solids = support.parse(table.concat(rows, "\n")).solids
      for row = 1, 8 do
        for column = 1, 8 do
          assert.equal(cells[row][column] == "#" and 1 or 0, cover(solids, column * 16 - 8, row * 16 - 8))
        end
      end
    end)
  end)
end)

describe("an object's points", function()
  it("are closed for a polygon, and not for a polyline", function()
    local shapes = '<object><polygon points="0,0 8,0 8,8"/></object><object><polyline points="0,0 8,0 8,8"/></object>'
    local objects = support.parse(support.tmx(support.objects("routes", shapes))).objects
    assert.same(objects[1].points, objects[2].points)
    assert.is_true(objects[1].closed)
    assert.is_nil(objects[2].closed)
  end)
end)
