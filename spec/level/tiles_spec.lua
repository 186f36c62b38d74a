local Level = require("kinematics.level")
local Random = require("spec.support.random")
local support = require("spec.level.support")
local terrain = require("kinematics.internal.level.terrain")

local box, layer, parse, refused, tmx = support.box, support.layer, support.parse, support.refused, support.tmx

local TILES = { tiles = true }

local function digits(grid)
  return (grid.cells:gsub(".", function(cell) return cell:byte() end):gsub(("."):rep(grid.w), "%0 "))
end

describe("with the tiles option", function()
  local factory = support.load("tiled/factory.tmx", TILES)

  it("a tile layer is a grid that spans the map, whose kinds keep their class and properties", function()
    local grid = factory.grids[1]
    assert.same(
      { 1, box(0, 0, 12, 4), 16, "Collision" },
      { #factory.grids, support.boxOf(grid), grid.cellSize, grid.layer }
    )
    assert.equal("000000000000 500000000000 500000000010 223344222222 ", digits(grid))
    assert.same({
      { class = "ramp", properties = {}, slope = support.slope(0, 0, 0, 0, { topLeft = 16 }).slope },
      { class = "stone", properties = {} },
      { class = "belt", properties = { vx = 30 } },
      { class = "ice", properties = { grip = 0.1 } },
      { class = "ladder", properties = {}, solid = false },
    }, grid.kinds)
  end)

  it("a tile that no kind can express stays solids, with a warning", function()
    assert.same({ box(176, 40, 8, 8), "stairs" }, { support.boxOf(factory.solids[1]), factory.solids[2].class })
    assert.equal(1, #factory.warnings)
    assert.matches("tile 5 is made of several boxes or slopes, so it stays a solid", factory.warnings[1])
    for words, level in pairs {
      ["reaches out of its cell"] = parse("L", { tiles = true, legend = { L = { w = 20 } } }),
      ['the character "M" moves'] = parse("M", { tiles = true, legend = { M = { move = { x = 4 } } } }),
      ["can be pushed"] = parse("c", { tiles = true, legend = { c = { pushable = true } } }),
      ["two of its layers overlap"] = parse("y = 0..1\n#\ny = 1\n.", TILES),
    } do
      assert.same({ 1, true }, { #level.solids, level.warnings[1]:find(words, 1, true) ~= nil }, words)
    end
  end)

  it("so does the 256th kind, though passable ones give way first", function()
    local tiles, cells = {}, {}
    for id = 1, 257 do
      tiles[id] = ('<tile id="%d" type="%s%d"/>'):format(id - 1, id == 1 and "water" or "rock", id)
      cells[id] = id
    end
    local text = tmx(support.tileset(table.concat(tiles)) .. layer("Solid", table.concat(cells, ",")))
    local level = parse(text:gsub('width="2" height="2"', 'width="257" height="1"'), TILES)
    assert.same({ 255, 0, "rock257" }, { #level.grids[1].kinds, level.grids[1].cells:byte(1), level.solids[1].class })
    assert.matches("tile 256 would be one kind more than a grid's 255", level.warnings[1])
  end)

  it("an infinite map spans its tiles, unless they are too far apart for a grid", function()
    local grid = support.load("tiled/exported/infinite_gzip.tmx", TILES).grids[1]
    assert.same(box(-32, -16, 53, 35), support.boxOf(grid))
    local chunk = '<chunk x="%d" y="%d" width="1" height="1">1</chunk>'
    local far = ('<layer name="Solid"><data>%s%s</data></layer>'):format(chunk:format(0, 0), chunk:format(9e6, 9e6))
    local level = parse(tmx(support.tileset() .. far, 'infinite="1"'), TILES)
    assert.same({ 0, 2 }, { #level.grids, #level.solids })
    assert.matches('layer "Solid" is no grid: the level is too large', level.warnings[1])
  end)

  it("each room of a world has its own grids, and an auto-layer has none", function()
    local level, places = support.load("ldtk/worlds.ldtk", { tiles = true, whole = true }), {}
    for index, grid in ipairs(level.grids) do
      places[index] = grid.room .. " " .. grid.layer
    end
    assert.same({ "Under/Cave Props", "Under/Cave Collisions", "Under/Start Collisions" }, places)
    assert.same({ level.rooms[2].x, level.rooms[2].y }, { level.grids[3].x, level.grids[3].y })
  end)

  it("the empty cells of a layer with an offset do not put off the player's death", function()
    local text = tmx(support.tileset() .. layer("Solid", "0,1,0,0"):gsub("<layer", '<layer offsetx="4" offsety="9"'))
    assert.same({ box(0, 0, 36, 32), box(0, 0, 36, 32) }, { parse(text).bounds, parse(text, TILES).bounds })
  end)

  it("cells need not be square", function()
    local text = tmx(support.tileset() .. layer("Solid", "0,0,1,1")):gsub('tileheight="16"', 'tileheight="8"')
    local level = parse(text, TILES)
    assert.same({ { w = 16, h = 8 }, {} }, { level.grids[1].cellSize, level.solids })
    assert.same(box(0, 8, 32, 8), support.boxOf(terrain.solids(level)[1]))
  end)

  it("a 3D text level is one grid", function()
    local grid = parse("y = -1\n##\n#\ny = 1..2\n.=", TILES).grids[1]
    assert.same({ 0, -1, 0, 2, 4, 2 }, { grid.x, grid.y, grid.z, grid.w, grid.h, grid.d })
    assert.equal("11 00 02 02 10 00 00 00 ", digits(grid))
  end)

  it("the same places are solid as without it, and the objects are the same", function()
    local function cover(level)
      local covered = {}
      for _, solid in ipairs(terrain.solids(level)) do
        for x = solid.x, solid.x + solid.w - 4, 4 do
          for y = solid.y, solid.y + solid.h - 4, 4 do
            covered[("%d %d"):format(x, y)] = (solid.oneWay and "one-way")
              or (solid.slope and solid.slope.topLeft)
              or "box"
          end
        end
      end
      return covered
    end
    local random, legend = Random.new(5), { _ = { y = 8 }, o = "coin" }
    for _ = 1, 30 do
      local text = ("......\n")
        :rep(5)
        :gsub("%.", function() return random:pick { ".", "#", "#", "=", "/", "\\", "_", "o", "^" } end)
      local boxes, cells = parse(text, { legend = legend }), parse(text, { legend = legend, tiles = true })
      assert.same(
        { cover(boxes), boxes.objects, boxes.bounds, {} },
        { cover(cells), cells.objects, cells.bounds, cells.solids }
      )
    end
  end)
end)

describe("a grid that a script wrote", function()
  it("may list its cells as numbers", function()
    local grid = support.load("text/cellar.lua").grids[1]
    assert.same({ "0200 1131 ", box(0, 0, 16, 4) }, { digits(grid), support.boxOf(grid.kinds[2]) })
  end)

  it("is refused when it is wrong, with the field at fault", function()
    local text = support.bytesOf("text/cellar.lua")
    for words, change in pairs {
      ["its size calls for 8 cells, but it has 7"] = { "3, 1 }", "3 }" },
      ["cells[7] must be 0 or one of the 3 kinds, got 4"] = { "3, 1 }", "4, 1 }" },
      ["cells[2] must be 0 or one of the 3 kinds, got 9"] = { "cells = %b{}", 'cells = "\\1\\9\\0\\0\\0\\0\\0\\0"' },
      ["kinds[2] reaches out of its cell"] = { "h = 4 }", "h = 17 }" },
      ["level.objects[3].grid is 2, but level.grids is shorter"] = { "grid = 1", "grid = 2" },
      ["level.solids[1].object is 9, but level.objects is shorter"] = { "object = 2", "object = 9" },
    } do
      refused(words, Level.parse((text:gsub(change[1], change[2]))))
    end
  end)
end)
