local K = require("kinematics")
local Love = require("kinematics.love")
local Picture = require("kinematics.picture")
local Twins = require("spec.grids.twins")
local cells = require("kinematics.internal.picture.cells")
local dkjson = require("dkjson")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")
local standIn = require("spec.love.stand_in")
local support = require("spec.picture.support")
local theme = require("kinematics.internal.picture.theme")

local ROCK, DIRT, PLANK, RAMP, WATER = 1, 2, 3, 4, 5
local KINDS = { [PLANK] = { oneWay = true, h = 4 }, [RAMP] = { slope = { topLeft = 16 } }, [WATER] = { solid = false } }
local SOLIDS = { staticTag = Twins.Solid }

local function newGrid(options)
  local side = Twins.newWorld(options.d and 3 or 2)
  local grid = side.world:spawnGrid(options)
  side.solids:add(grid.id)
  return grid, side.world, side
end

local function newMeadow()
  local grid, world, side = newGrid { x = 32, w = 6, h = 3, cellSize = 16, kinds = KINDS }
  grid:fill(0, 2, 6, 1, ROCK)
  grid:set(2, 2, DIRT)
  grid:fill(0, 0, 2, 1, PLANK)
  grid:set(3, 1, RAMP)
  grid:set(5, 1, WATER)
  return grid, world, side
end

local function outlines(subject, options, ink)
  return support.outlines(support.parse(Picture.svg(subject, options)), ink)
end

describe("a picture of a grid", function()
  it("shows each kind in its shape, with like cells joined", function()
    local _, world = newMeadow()
    assert.same({ "M80 32l16 -16v16l-16 0z", "M32 32h96v16h-96z" }, outlines(world, SOLIDS, "solid"))
    assert.same({ "M32 0h32v4h-32z" }, outlines(world, SOLIDS, "one-way"))
    assert.same({ "M112 16h16v16h-16z" }, outlines(world, SOLIDS, "scenery"))
  end)

  it("is made of boxes that hold each cell once", function()
    seeds.each(4, function(random)
      local grid = newGrid { w = 11, h = 9, d = 10, cellSize = 1, kinds = { [3] = { h = 0.5 } } }
      for _ = 1, 30 do
        local x, y, z = random:integer(0, 7), random:integer(0, 5), random:integer(0, 6)
        grid:fill(x, y, z, random:integer(1, 4), random:integer(1, 4), random:integer(1, 4), random:integer(0, 3))
      end
      local boxes = cells.add({}, { kind = "solid", x = 5.5, y = 4.5, z = 5, w = 11, h = 9, d = 10 }, grid)
      for _ = 1, 300 do
        local x, y, z, count = random:number(0, 11), random:number(0, 9), random:number(0, 10), 0
        for _, box in ipairs(boxes) do
          local outside =
            math.max(math.abs(x - box.x) / box.w, math.abs(y - box.y) / box.h, math.abs(z - box.z) / box.d)
          count = count + (outside < 0.5 and 1 or 0)
        end
        local kind = grid:get(grid:cellAt(x, y, z))
        assert.equal((kind == 0 or (kind == 3 and y % 1 > 0.5)) and 0 or 1, count)
      end
    end)
  end)

  it("costs what is shown, and refuses what could never be", function()
    local grid, world = newGrid { w = 65536, h = 65536, cellSize = 16, kinds = KINDS }
    grid:fill(0, 0, 65536, 65536, RAMP)
    assert.equal(4, #outlines(world, { area = { x = 0, y = 0, w = 32, h = 32 } }, "solid"))
    expect.raises(function() Picture.svg(world) end, "drawing a grid", "smaller area")
  end)

  it("follows edits in a trace, and shows the grid as it ended", function()
    local grid, world = newMeadow()
    local trace = Picture.newTrace(world, SOLIDS)
    trace:capture()
    grid:set(0, 2, 0)
    trace:capture()
    assert.same({ "M80 32l16 -16v16l-16 0z", "M48 32h80v16h-80z" }, outlines(trace, nil, "solid"))

    local played = {}
    for _, track in ipairs(dkjson.decode(Picture.html(trace):match('id="data">(.-)</script>')).tracks) do
      for _, state in ipairs(track.states) do
        played[#played + 1] = { tick = state[1], isSeen = state[2] > 0, x = state[3][1] }
      end
    end
    local before, gone = { tick = 0, isSeen = true, x = 32 }, { tick = 2, isSeen = false, x = 32 }
    assert.same({ before, gone, { tick = 2, isSeen = true, x = 48 } }, played)

    world:destroyEntity(grid.id)
    trace:capture()
    assert.same({}, outlines(trace, nil, "solid"))
  end)

  it("follows a grid that moves", function()
    local grid, world, side = newMeadow()
    side.velocities:set(grid.id, { vx = 60 })
    local trace = Picture.newTrace(world, SOLIDS)
    for tick = 1, 5 do
      side.positions:write(grid.id, 32 + tick)
      trace:capture()
    end
    local tracks = dkjson.decode(Picture.html(trace):match('id="data">(.-)</script>')).tracks
    assert.equal(4, #tracks)
    for _, track in ipairs(tracks) do
      assert.same({ 1, { step = { 1, 0 } } }, { #track.states, track.states[1][4] })
    end
  end)
end)

describe("the debug view of a grid", function()
  after_each(function() rawset(_G, "love", nil) end)

  it("draws the cells that are on the screen, and no others", function()
    local love = standIn(64, 64)
    local grid, world = newGrid { w = 4200, h = 1200, cellSize = 16 }
    grid:set(1, 2, ROCK)
    grid:fill(100, 0, 4000, 1200, ROCK)
    world:spawn { [K.PositionDef] = { x = 0, y = 0 }, [K.ShapeAabbDef] = { w = 8, h = 8 }, [Twins.Solid] = true }
    Love.draw(world, SOLIDS)
    assert.same({ { 16, 32, 32, 32, 32, 48, 16, 48 }, { 0, 0, 8, 0, 8, 8, 0, 8 } }, love.find("fill", theme.solid))
  end)

  it("draws voxels from the side and from above", function()
    local love = standIn(64, 64)
    local grid, world = newGrid { y = -16, w = 4, h = 4, d = 4, cellSize = 4 }
    grid:fill(1, 0, 2, 2, 1, 1, ROCK)
    Love.draw(world)
    Love.draw(world, { view = "above" })
    assert.same({ { 4, 12, 12, 12, 12, 16, 4, 16 }, { 4, 8, 12, 8, 12, 12, 4, 12 } }, love.find("fill", theme.solid))
  end)
end)
