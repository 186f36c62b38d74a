local K = require("kinematics")
local expect = require("spec.support.expect")
local game = require("spec.support.game")

local Health, Item, Enemy = game.Health, game.Item, game.Enemy

describe("entities", function()
  local world, health, items, enemies
  before_each(function()
    world, health, items, enemies = game.newWorld()
  end)

  it("get ascending whole ids above 0", function()
    local last = 0
    for _ = 1, 1000 do
      local id = world:createEntity()
      expect.that(id > last and id % 1 == 0 and world:isAlive(id), "%s came after %s", id, last)
      last = id
    end
  end)

  it("lose their components and tags at once when destroyed", function()
    local id = game.spawnEnemies(world, 1)[1]
    assert.is_true(world:destroyEntity(id))
    assert.same({ false, false, false }, { world:isAlive(id), health:has(id), enemies:has(id) })
    assert.same({ 0, 0 }, { health:count(), enemies:count() })
    assert.is_false(world:destroyEntity(id))
  end)

  it("never get an id that was used before", function()
    local used = {}
    for _ = 1, 70000 do
      local id = world:createEntity()
      expect.that(not used[id] and id > 0 and id < 2 ^ 53, "got id %s", id)
      used[id] = true
      world:destroyEntity(id)
    end
  end)

  it("cannot be reached through the id of a destroyed one", function()
    local old = game.spawnEnemies(world, 1)[1]
    world:destroyEntity(old)
    local new = game.spawnEnemies(world, 1)[1]
    assert.is_false(world:destroyEntity(old))
    assert.is_nil(health:get(old))
    assert.is_nil(health:read(old))
    health:delete(old)
    enemies:delete(old)
    assert.same({ true, true, true }, { world:isAlive(new), health:has(new), enemies:has(new) })
  end)

  it("answer to an id that has become a float, as after a trip through JSON", function()
    local id = game.spawnEnemies(world, 1)[1]
    assert.equal(1, health:get(id + 0.0).current)
  end)

  it("are not alive before they are made", function()
    assert.is_false(world:isAlive(1))
    assert.is_false(world:isAlive(2 ^ 53 - 1))
  end)

  it("refuse what is not an id", function()
    for shown, bad in pairs { hero = "hero", ["1.5"] = 1.5, NaN = 0 / 0, ["1e+300"] = 1e300, ["true"] = true } do
      expect.raises(function() world:destroyEntity(bad) end, "destroyEntity", shown)
      expect.raises(function() health:set(bad, { current = 1 }) end, "set", shown)
      expect.raises(function() health:get(bad) end, "get", shown)
      expect.raises(function() health:read(bad) end, "read", shown)
      expect.raises(function() health:write(bad, 1) end, "write", shown)
      expect.raises(function() health:delete(bad) end, "delete", shown)
      expect.raises(function() enemies:add(bad) end, "add", shown)
      expect.raises(function() enemies:has(bad) end, "has", shown)
    end
  end)

  it("take nothing new once destroyed", function()
    local id = game.spawnEnemies(world, 1)[1]
    world:destroyEntity(id)
    expect.raises(function() health:set(id, { current = 1 }) end, "set", id)
    expect.raises(function() health:write(id, 1) end, "write", id)
    expect.raises(function() enemies:add(id) end, "add", id)
  end)

  describe("spawned", function()
    it("have all that was listed", function()
      local id = world:spawn { [Health] = { current = 3 }, [Item] = { label = "key" }, [Enemy] = true }
      assert.same({ 3, "key", true }, { health:get(id).current, items:get(id).label, enemies:has(id) })
      assert.is_true(world:isAlive(world:spawn {}))
    end)

    it("are all or nothing, and use up no id when they are nothing", function()
      local Stranger = K.defineTag("stranger")
      local function spawn(extraKey, extraValue)
        return { [Health] = { current = 3 }, [Enemy] = true, [extraKey] = extraValue }
      end
      expect.raises(function() world:spawn(spawn(Item, { weight = "heavy" })) end, "spawn", "weight", "heavy")
      expect.raises(function() world:spawn(spawn(Item, { colour = 1 })) end, "spawn", "item", "colour")
      expect.raises(function() world:spawn(spawn(Item, true)) end, "spawn", "item", "true")
      expect.raises(function() world:spawn(spawn(game.Asleep, "yes")) end, "spawn", "asleep", "yes")
      expect.raises(function() world:spawn(spawn(Stranger, true)) end, "spawn", "stranger")
      expect.raises(function() world:spawn(spawn("item", {})) end, "spawn", "item")
      expect.raises(function() world:spawn(7) end, "spawn", "7")
      assert.same({ 0, 0, 0 }, { health:count(), items:count(), enemies:count() })
      assert.equal(K.newWorld():createEntity(), world:createEntity())
    end)
  end)

  it("tell a dot from a colon, and one kind of object from another", function()
    expect.raises(function() world.createEntity() end, "createEntity")
    expect.raises(function() health.get(1) end, "get")
    expect.raises(function() world.spawn(health, {}) end, "spawn")
    expect.raises(function() health.read(world, 1) end, "read")
    expect.raises(function() health.read(enemies, 1) end, "read")
    expect.raises(function() enemies.add(io.stdout, 1) end, "add")
  end)
end)
