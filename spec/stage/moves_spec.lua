local K = require("kinematics")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")

local function dataOf(list, key)
  local values = {}
  for index, item in ipairs(list) do
    values[index] = (key and item[key] or item).data
  end
  return table.concat(values, " ")
end

local stage, hero, coin, ghost, wall
local function build()
  stage = K.newStage { gravity = 1200 }
  hero = stage:addBody(0, 0, 10, 10, { data = "hero", solid = true, vx = 3 })
  coin, ghost = stage:addSolid(20, 0, 5, 5, { data = "coin" }), stage:addSolid(40, 0, 5, 5, { data = "ghost" })
  wall = stage:addSolid(60, -50, 10, 100, { data = "wall", category = 2 })
  stage:addZone(50, 0, 5, 5, { data = "zone" })
end

local function filter(_, other) return other == wall or other == coin and "cross" end

describe("thing:move", function()
  before_each(build)

  it("stops at the first solid, without gravity, and leaves the velocity", function()
    local hits = hero:move(100, 0)
    assert.same({ 10, 0, 3, 1, -1 }, { hero.x, hero.y, hero.vx, #hits, hits[1].nx })
    assert.is_true(hits[1].body == hero and hits[1].solid == coin and hero.wall == coin)
  end)

  it("asks its filter with handles", function()
    local asked = {}
    local hits = hero:move(100, 0, {
      filter = function(thing, other)
        asked[other] = thing
        return filter(thing, other)
      end,
    })
    assert.same({ 50, "coin wall", true }, { hero.x, dataOf(hits, "solid"), hits[1].crossed })
    assert.is_true(asked[ghost] == hero and not hits[2].crossed)
  end)

  it("moves a solid or a zone too, and takes dz in 3D", function()
    ghost:move(100, 0)
    assert.equal(55, ghost.x)
    local deep = K.newStage3D()
    local back, cube = deep:addSolid(0, 0, 5, 9, 9, 1), deep:addZone(0, 0, 0, 1, 1, 1)
    assert.equal(back, cube:move(1, 0, 9)[1].solid)
    assert.same({ 1, 4 }, { cube.x, cube.z })
    cube:move(0, 0, 9, { filter = function() end })
    assert.equal(13, cube.z)
  end)

  it("makes no garbage with a list to reuse", function()
    local options = { filter = filter, out = {} }
    local bytes = memory.garbage(50, function()
      hero:setPosition(0, 0)
      hero:move(100, 0, options)
    end)
    assert.same({ 0, "coin wall" }, { bytes, dataOf(options.out, "solid") })
  end)

  it("lets a filter move a thing of another stage", function()
    local other = K.newStage()
    local mouse = other:addBody(0, 0, 1, 1)
    other:addSolid(5, 0, 1, 1)
    local function meddle(thing, solid)
      pcall(mouse.move, mouse, 9, 0, { filter = error })
      assert.equal(hero, thing)
      return filter(thing, solid)
    end
    hero:move(100, 0, { filter = meddle })
    assert.equal(50, hero.x)
  end)

  it("raises at the caller's line, and works again afterwards", function()
    expect.raises(function() hero:move(0 / 0, 0) end, "dx", "NaN")
    expect.raises(function() hero:move(1) end, "dy")
    expect.raises(function() hero:move(1, 0, filter) end, "thing:move", "options", "function")
    expect.raises(function() hero:move(1, 0, { fitler = filter }) end, "fitler", "filter")
    expect.fails(function()
      hero:move(100, 0, { filter = function(_, other) other:remove() end })
    end, "filter")
    assert.same({ 0, true }, { hero.x, coin:isAlive() })
    hero:move(100, 0, { filter = filter })
    assert.equal(50, hero.x)
  end)
end)

describe("a list to reuse", function()
  before_each(build)

  it("may go from a query to a move, which leaves the things in it as they are", function()
    local options = { out = {} }
    local things = stage:query(0, 0, 100, 5)
    stage:query(0, 0, 100, 5, options)
    assert.same({ { body = hero, solid = coin, nx = -1, ny = 0, nz = 0 } }, hero:move(100, 0, options))
    -- Tables that a list no longer needs are kept for later moves, and the things must not be among them.
    hero:move(100, 0, { out = {}, filter = filter })
    for _, thing in ipairs(things) do
      assert.is_nil(rawget(thing, "nx"))
    end
  end)

  it("cannot be a handle", function()
    local runner = stage:addBody(0, -20, 10, 10, { controller = true })
    local index, query = stage.world:getIndex(stage.tags.solid), stage.world:query(K.PositionDef)
    for _, handle in ipairs { runner, runner.controller } do
      expect.raises(function() hero:move(100, 0, { out = handle }) end, "out", "list to fill")
      expect.raises(function() stage:query(0, 0, 100, 5, { out = handle }) end, "out", "list to fill")
      expect.raises(function() index:query(0, 0, 100, 5, handle) end, "out", "list to fill")
      expect.raises(function() query:ids(handle) end, "out", "list to fill")
      expect.raises(function() query:readColumn(K.PositionDef, "x", handle) end, "out", "list to fill")
    end
    assert.same({ 0, -20, "number" }, { hero.x, runner.y, type(runner.controller.jumpSpeed) })
  end)

  it("may have a metatable of the game's", function()
    local list = setmetatable({}, { __index = table })
    assert.equal("hero coin", dataOf(stage:query(0, 0, 30, 5, { out = list })))
    assert.equal("coin", dataOf(hero:move(100, 0, { out = list }), "solid"))
  end)
end)

describe("a stage's queries", function()
  before_each(build)

  it("list all things in a box, or those of a tag, or those that a filter takes", function()
    assert.equal("hero coin ghost wall zone", dataOf(stage:query(0, 0, 100, 5)))
    assert.equal("coin", dataOf(stage:query(19, 1, 0, 0, { margin = 2 })))
    assert.equal("zone", dataOf(stage:query(0, 0, 100, 5, { tag = stage.tags.zone })))
    local options = { out = { 1, 2, 3, 4, 5, 6, 7 }, filter = function(thing) return thing.w == 5 end }
    assert.equal(options.out, stage:query(0, 0, 100, 5, options))
    assert.equal("coin ghost zone", dataOf(options.out))
    assert.equal(0, memory.garbage(20, function() stage:query(0, 0, 100, 5, options) end))
  end)

  it("cast against the solids, but for those ignored or masked", function()
    local thing, t, nx = stage:cast(15, 1, 0, 0, 100, 0)
    assert.same({ "coin", 0.05, -1 }, { thing.data, t, nx })
    assert.equal(wall, (stage:cast(15, 1, 0, 0, 100, 0, { ignore = { coin, ghost } })))
    assert.equal(ghost, (stage:cast(15, 1, 0, 0, 100, 0, { ignore = { coin } })))
    assert.equal(wall, (stage:cast(15, 1, 0, 0, 100, 0, { mask = 2 })))
    assert.is_nil(stage:cast(15, 1, 0, 0, 0, 100))
    assert.equal("hero coin ghost wall", dataOf(stage:castAll(5, 1, 0, 0, 100, 0), "thing"))
    assert.equal(
      "coin ghost zone wall",
      dataOf(stage:castAll(5, 1, 0, 0, 100, 0, { ignore = hero, tag = stage.tags.thing }), "thing")
    )
    assert.same({ false, true }, { stage:fits(0, 0, 9, 9), stage:fits(0, 0, 9, 9, { ignore = hero }) })
  end)

  it("take a centre and a size in 3D", function()
    local deep = K.newStage3D()
    local block = deep:addSolid(0, 0, 5, 2, 2, 2, { data = "block" })
    assert.same({ "", "block" }, { dataOf(deep:query(0, 0, 3, 1, 1, 2)), dataOf(deep:query(0, 0, 3, 1, 1, 2.5)) })
    assert.same({ true, false }, { deep:fits(0, 0, 3, 1, 1, 2), deep:fits(0, 0, 3, 1, 1, 2.5) })
    local thing, t, _, _, nz = deep:cast(0, 0, 0, 1, 1, 2, 0, 0, 6)
    assert.same({ true, 0.5, -1 }, { thing == block, t, nz })
    assert.equal("block", dataOf(deep:castAll(0, 0, 0, 0, 0, 0, 0, 0, 9), "thing"))
  end)

  it("raise at the caller's line", function()
    expect.raises(function() stage:query(0, 0, 1) end, "h")
    expect.raises(function() stage:query(0, 0, 1, 1, filter) end, "stage:query", "options")
    expect.raises(function() stage:query(0, 0, 1, 1, { tag = K.PositionDef }) end, "tag")
    expect.raises(function() stage:cast(0, 0, 0, 0, 1, 1, { ignore = hero.id }) end, "stage:cast", "ignore", "thing")
    local stranger = K.newStage():addSolid(0, 0, 1, 1)
    expect.raises(function() stage:fits(0, 0, 1, 1, { ignore = { hero, stranger } }) end, "ignore", "another stage")
  end)
end)
