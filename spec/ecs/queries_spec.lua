local K = require("kinematics")
local collect = require("spec.support.collect")
local expect = require("spec.support.expect")
local game = require("spec.support.game")

local Health, Item, Enemy, Asleep = game.Health, game.Item, game.Enemy, game.Asleep

describe("a query", function()
  local world, items, sleepers, ids, _
  before_each(function()
    world, _, items, _, sleepers = game.newWorld()
    ids = game.spawnEnemies(world, 4)
    for _, index in ipairs { 4, 1, 3 } do
      items:set(ids[index], { amount = index * 10 })
    end
    sleepers:add(ids[3])
  end)

  it("finds the entities that have everything, in the order of its first definition", function()
    assert.same({ ids[1], ids[3], ids[4] }, collect(world:query(Health, Item):each()))
    assert.same({ ids[4], ids[1], ids[3] }, collect(world:query(Item, Health):each()))
    assert.same({ ids[3] }, collect(world:query(Enemy, Asleep):each()))
    assert.equal(3, world:query(Enemy, Item):count())
  end)

  it("gives one view for each component, and none for a tag", function()
    local rows = {}
    for id, item, health, extra in world:query(Asleep, Item, Enemy, Health):each() do
      rows[#rows + 1] = { id, item.amount, health.current, extra }
      health.current = 0
    end
    assert.same({ { ids[3], 30, 3 } }, rows)
    assert.equal(0, world:getStore(Health):get(ids[3]).current)
  end)

  it("narrows into a new query with `without`", function()
    local all = world:query(Enemy)
    local awake = all:without(Asleep)
    assert.same({ ids[1], ids[2], ids[4] }, collect(awake:each()))
    assert.same({ ids[2] }, collect(awake:without(Item):each()))
    assert.same({ ids[2] }, collect(all:without(Asleep, Item):each()))
    assert.same({ 4, 3, 0 }, { all:count(), awake:count(), all:without(Enemy):count() })
  end)

  it("follows the world from one use to the next", function()
    local query = world:query(Health, Asleep)
    assert.equal(1, query:count())
    sleepers:add(ids[2])
    world:destroyEntity(ids[3])
    assert.same({ ids[2] }, collect(query:each()))
  end)

  it("can be nested in itself", function()
    local query, visits = world:query(Item), 0
    for _ in query:each() do
      visits = visits + #collect(query:each())
    end
    assert.equal(9, visits)
  end)

  it("refuses anything but registered definitions", function()
    local Stranger = K.defineTag("stranger")
    expect.raises(function() world:query() end, "query")
    expect.raises(function() world:query(Health, Stranger) end, "query", "stranger")
    expect.raises(function() world:query(Health, "enemy") end, "query", "enemy")
    expect.raises(function() world:query(Health, nil) end, "query", "nil")
    expect.raises(function() world:query(Health):without(Stranger) end, "without", "stranger")
  end)
end)
