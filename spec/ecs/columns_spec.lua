local K = require("kinematics")
local expect = require("spec.support.expect")
local game = require("spec.support.game")
local memory = require("spec.support.memory")

local Health, Item = game.Health, game.Item

describe("a query's columns", function()
  local world, health, items, ids, awake
  before_each(function()
    world, health, items = game.newWorld()
    ids = game.spawnEnemies(world, 4)
    world:getTag(game.Asleep):add(ids[2])
    awake = world:query(Health):without(game.Asleep)
  end)

  it("list ids and one field in the query's order, with their count", function()
    assert.same({ { ids[1], ids[3], ids[4] }, 3 }, { awake:ids() })
    assert.same({ { 1, 3, 4 }, 3 }, { awake:readColumn(Health, "current") })
  end)

  it("reuse `out`, clear the rest of it, and then make no garbage", function()
    local out = { 9, 9, 9, 9, 9 }
    assert.equal(out, (awake:readColumn(Health, "current", out)))
    assert.same({ 1, 3, 4 }, out)
    local bytes = memory.garbage(100, function()
      awake:ids(out)
      awake:writeColumn(Health, "current", (awake:readColumn(Health, "max", out)))
    end)
    assert.equal(0, bytes)
  end)

  it("write one field of every match", function()
    awake:writeColumn(Health, "current", { 10, 30, 40 })
    assert.same({ 10, 2, 30, 40 }, (world:query(Health):readColumn(Health, "current")))
    assert.equal(100, health:get(ids[1]).max)
  end)

  it("may have holes where a field is nil", function()
    for _, id in ipairs(ids) do
      items:set(id, { label = "old" })
    end
    local query = world:query(Item)
    query:writeColumn(Item, "label", { [2] = "axe" })
    assert.same({ { [2] = "axe" }, 4 }, { query:readColumn(Item, "label") })
  end)

  it("leave nothing stale in an `out` that had holes", function()
    for index, id in ipairs(ids) do
      items:set(id, { label = index == 3 and "axe" or nil })
    end
    local query = world:query(Item)
    local out = query:readColumn(Item, "label", {})
    items:delete(ids[3])
    items:delete(ids[4])
    assert.same({ {}, 2 }, { query:readColumn(Item, "label", out) })
  end)

  it("are followed by the index and turned back by a restore", function()
    world:registerComponent(K.PositionDef)
    world:registerComponent(K.ShapeAabbDef)
    local id =
      world:spawn { [K.PositionDef] = { x = 0, y = 0 }, [K.ShapeAabbDef] = { w = 1, h = 1 }, [game.Enemy] = true }
    local index, snapshot = world:getIndex(game.Enemy), world:snapshot()
    assert.same({ id }, index:query(0, 0, 1, 1))
    world:query(K.PositionDef):writeColumn(K.PositionDef, "x", { 500 })
    assert.same({ id }, index:query(500, 0, 1, 1))
    world:restore(snapshot)
    assert.same({}, index:query(500, 0, 1, 1))
  end)

  it("refuse bad input, and write nothing", function()
    expect.raises(function() awake:writeColumn(Health, "current", { 7, 8, 0 / 0 }) end, "writeColumn", "current", "NaN")
    expect.raises(function() awake:writeColumn(Health, "current", { 7, 8 }) end, "writeColumn", "3", "2")
    expect.raises(function() awake:writeColumn(Health, "current", { 7, 8, 9, 10 }) end, "writeColumn", "3", "4")
    expect.raises(function() awake:readColumn(Health, "curent") end, "readColumn", "curent")
    expect.raises(function() awake:readColumn(Item, "label") end, "readColumn", "item")
    expect.raises(function() awake:ids(5) end, "ids", "out", "5")
    assert.same({ 1, 3, 4 }, (awake:readColumn(Health, "current")))
  end)
end)
