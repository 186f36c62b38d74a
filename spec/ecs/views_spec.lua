local expect = require("spec.support.expect")
local game = require("spec.support.game")

describe("a view", function()
  local world, health, ids, view
  before_each(function()
    world, health = game.newWorld()
    ids = game.spawnEnemies(world, 3)
    view = health:get(ids[2])
  end)

  it("writes through, and sees every other write", function()
    view.current = 7
    assert.equal(7, (health:read(ids[2])))
    health:write(ids[2], 8)
    assert.equal(8, view.current)
    health:set(ids[2], { current = 9 })
    assert.equal(9, view.current)
  end)

  it("survives the store's growth and its neighbours' removal", function()
    local crowd = game.spawnEnemies(world, 5000)
    assert.equal(2, view.current)
    world:destroyEntity(ids[1])
    for _, id in ipairs(crowd) do
      world:destroyEntity(id)
    end
    game.spawnEnemies(world, 10)
    view.current = view.current + 40
    assert.same({ 42, 3 }, { health:get(ids[2]).current, health:get(ids[3]).current })
  end)

  it("stays with its entity when it came from a loop", function()
    local views = {}
    for _, each in health:each() do
      views[#views + 1] = each
    end
    assert.same({ 1, 2, 3 }, { views[1].current, views[2].current, views[3].current })
  end)

  it("can be given as the values of set and spawn, which copy it", function()
    health:set(ids[1], view)
    health:set(ids[2], view)
    local clone = world:spawn { [game.Health] = view }
    view.current = 50
    assert.same({ 2, 2 }, { health:get(ids[1]).current, health:get(clone).current })
  end)

  it("prints its component, fields and values", function()
    view.current = 12.5
    for _, part in ipairs { "health", "current", "12.5", "max", "100" } do
      assert.matches(part, tostring(view), 1, true)
    end
  end)

  it("refuses a field that the component lacks", function()
    expect.raises(function() view.curent = 1 end, "health", "curent")
    expect.raises(function() print(view.curent) end, "health", "curent")
    expect.raises(function() view[1] = 1 end, "health", "1")
  end)

  it("raises once the component is deleted, but still prints", function()
    health:delete(ids[2])
    expect.raises(function() print(view.current) end, "health", ids[2])
    expect.raises(function() view.current = 1 end, "health", ids[2])
    assert.matches("health", tostring(view))
  end)

  it("does not pass to an entity that takes a destroyed one's place", function()
    world:destroyEntity(ids[2])
    local heir = game.spawnEnemies(world, 1)[1]
    expect.raises(function() view.current = 99 end, "health", ids[2])
    assert.equal(1, health:get(heir).current)
  end)
end)
