local K = require("kinematics")
local collect = require("spec.support.collect")
local expect = require("spec.support.expect")
local game = require("spec.support.game")

local DATA = { 1, 2.5, "three", nested = { [true] = false, [0.5] = "half" }, [-7] = math.huge }

--- A world with a history: holes in its ids, a tag out of order and a value of every type.
local function newSource()
  local world, _, items, enemies = game.newWorld()
  local ids = game.spawnEnemies(world, 5)
  world:destroyEntity(ids[4])
  world:destroyEntity(ids[2])
  enemies:delete(ids[1])
  enemies:add(ids[1])
  items:set(ids[3], { weight = 0.1, amount = -2 ^ 40, cursed = true, owner = ids[2], label = "a\0\n\255", data = DATA })
  items:set(ids[1], { weight = 5e-324 })
  return world, ids
end

describe("a saved world", function()
  local source, ids, save, world, health, items, enemies
  before_each(function()
    source, ids = newSource()
    save = source:serialize()
    world, health, items, enemies = game.newWorld()
  end)

  it("loads with every value, order and id to come", function()
    assert.is_true(world:deserialize(save))
    assert.same({ 0.1, -2 ^ 40, true, ids[2], "a\0\n\255", DATA }, { items:read(ids[3]) })
    assert.same({ 5e-324, 1, false }, { items:read(ids[1]) })
    assert.same({ ids[3], ids[5], ids[1] }, collect(enemies:each()))
    assert.same({ source:hash(), save }, { world:hash(), world:serialize() })
    assert.same(game.spawnEnemies(source, 4), game.spawnEnemies(world, 4))
  end)

  it("replaces all that the world held, which a snapshot can bring back", function()
    local old = game.spawnEnemies(world, 50)
    local snapshot, hash, view = world:snapshot(), world:hash(), health:get(old[50])
    world:deserialize(save)
    assert.equal(source:hash(), world:hash())
    expect.raises(function() print(view.current) end, "health")
    world:restore(snapshot)
    assert.equal(hash, world:hash())
  end)

  it("may be empty", function()
    assert.is_true(source:deserialize(world:serialize()))
    assert.same({ 0, false }, { source:getStore(game.Health):count(), source:isAlive(ids[1]) })
  end)

  --- A world like the game's, registered in another order, whose health has the given fields.
  local function withHealth(fields)
    local other = K.newWorld()
    other:registerTag(game.Asleep)
    other:registerTag(game.Enemy)
    other:registerComponent(game.Item)
    return other, fields and other:registerComponent(K.defineComponent("health", fields))
  end

  it("is matched by name, so fields may move and gain one with a default", function()
    local other, store = withHealth { "max", "current", { "shield", "integer", 7 }, { "note", "string" } }
    other:deserialize(save)
    assert.same({ 100, 3, 7 }, { store:read(ids[3]) })
  end)

  it("is refused by a world whose definitions do not fit, naming the misfit", function()
    for _, case in ipairs {
      { nil, "health" },
      { { "current" }, "max" },
      { { "current", "max", "shield" }, "shield" },
      { { "current", { "max", "boolean" } }, "max" },
    } do
      local other = withHealth(case[1])
      other:createEntity()
      local hash = other:hash()
      expect.raises(function() other:deserialize(save) end, "deserialize", "health", case[2])
      assert.equal(hash, other:hash())
    end
  end)

  describe("that is damaged", function()
    local hash
    before_each(function()
      game.spawnEnemies(world, 2)
      hash = world:hash()
    end)
    after_each(function() assert.equal(hash, world:hash()) end)

    local function refuses(text, ...)
      expect.raises(function() world:deserialize(text) end, "deserialize", ...)
    end

    it("is refused when cut at any length, or extended", function()
      for length = 0, #save - 1 do
        refuses(save:sub(1, length))
      end
      refuses(save .. "0")
      refuses(save .. save)
    end)

    it("is refused when any byte is altered or missing", function()
      for place = 1, #save do
        local before, after = save:sub(1, place - 1), save:sub(place + 1)
        refuses(before .. string.char((save:byte(place) + 1) % 256) .. after)
        refuses(before .. string.char((save:byte(place) + 128) % 256) .. after)
        refuses(before .. after)
      end
    end)

    it("is refused when it is something else altogether", function()
      refuses("return { player = { x = 1, y = 2 }, score = 100, level = 3 }", "not")
      refuses(nil, "nil")
      refuses(42, "42")
      refuses(world:snapshot())
    end)
  end)
end)
