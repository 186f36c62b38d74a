local K = require("kinematics")
local expect = require("spec.support.expect")
local game = require("spec.support.game")

--- The hash of a small world after `change(parts)`.
local function hashAfter(change)
  local world, health, items, enemies, sleepers = game.newWorld()
  local ids = game.spawnEnemies(world, 2)
  items:set(ids[1], { label = "axe" })
  change { world = world, health = health, item = items:get(ids[1]), enemies = enemies, sleepers = sleepers, ids = ids }
  return world:hash()
end

local function hashWith(data)
  return hashAfter(function(parts) parts.item.data = data end)
end

describe("a world's hash", function()
  local plain = hashAfter(function() end)

  it("is a printable string", function() assert.matches("^%w+$", plain) end)

  it("does not depend on how the state came about", function()
    local roundabout = hashAfter(function(parts)
      parts.world:snapshot()
      parts.world:hash()
      for _ = 1, 100 do
        parts.item.label, parts.item.data = "club", {}
        parts.enemies:delete(parts.ids[2])
        parts.enemies:add(parts.ids[2])
      end
      parts.item.label, parts.item.data = "axe", nil
    end)
    assert.equal(plain, roundabout)
  end)

  it("does not depend on the order of registering", function()
    local first, second = K.newWorld(), K.newWorld()
    first:registerTag(game.Enemy)
    first:registerComponent(game.Health)
    second:registerComponent(game.Health)
    second:registerTag(game.Enemy)
    game.spawnEnemies(first, 2)
    game.spawnEnemies(second, 2)
    assert.equal(first:hash(), second:hash())
  end)

  it("survives a field with a default being appended", function()
    local function hashOf(fields)
      local world, def = K.newWorld(), K.defineComponent("health", fields)
      world:registerComponent(def)
      world:spawn { [def] = { current = 3 } }
      return world:hash()
    end
    assert.equal(hashOf { "current" }, hashOf { "current", { "shield", "number", 7 } })
  end)

  it("is different after each kind of change", function()
    local seen = { [plain] = "no change" }
    for name, change in pairs {
      ["the last bit of a number"] = function(parts) parts.item.weight = 1.5 + 2 ^ -52 end,
      ["an integer"] = function(parts) parts.item.amount = 2 end,
      ["a boolean"] = function(parts) parts.item.cursed = true end,
      ["an entity"] = function(parts) parts.item.owner = parts.ids[2] end,
      ["a string"] = function(parts) parts.item.label = "axf" end,
      ["an empty string"] = function(parts) parts.item.label = "" end,
      ["no string"] = function(parts) parts.item.label = nil end,
      ["a tag"] = function(parts) parts.sleepers:add(parts.ids[1]) end,
      ["a tag on another entity"] = function(parts) parts.sleepers:add(parts.ids[2]) end,
      ["a lost component"] = function(parts) parts.health:delete(parts.ids[2]) end,
      ["a bare entity"] = function(parts) parts.world:createEntity() end,
      ["the ids to come"] = function(parts) parts.world:destroyEntity(parts.world:createEntity()) end,
      ["a tag's order"] = function(parts)
        parts.enemies:delete(parts.ids[1])
        parts.enemies:add(parts.ids[1])
      end,
    } do
      local hash = hashAfter(change)
      expect.that(not seen[hash], "%s hashes like %s", name, seen[hash])
      seen[hash] = name
    end
  end)

  it("takes plain data by content, in whatever order it was filled", function()
    local forwards, backwards, shared = {}, {}, { 1 }
    for index = 1, 50 do
      forwards["key" .. index], forwards[index] = index, { index }
      backwards["key" .. 51 - index], backwards[51 - index] = 51 - index, { 51 - index }
    end
    assert.equal(hashWith(forwards), hashWith(backwards))
    assert.equal(hashWith { shared, shared }, hashWith { { 1 }, { 1 } })
  end)

  it("takes 3 and 3.0 for the same, as LuaJIT must", function() assert.equal(hashWith { 3 }, hashWith { 3.0 }) end)

  it("tells plain data apart", function()
    local seen = { [plain] = 0 }
    for index, data in ipairs {
      false,
      0,
      "",
      "0",
      {},
      { {} },
      { 1, 2 },
      { 2, 1 },
      { "ab", "c" },
      { "a", "bc" },
      { x = 1 },
    } do
      local hash = hashWith(data)
      expect.that(not seen[hash], "value %d hashes like value %s", index, seen[hash])
      seen[hash] = index
    end
  end)
end)

describe("hash and serialize", function()
  local cycle, deep = {}, {}
  cycle.self = cycle
  for _ = 1, 100000 do
    deep = { deep }
  end

  for name, value in pairs {
    ["a function"] = print,
    ["a coroutine"] = coroutine.create(function() end),
    ["a file in a table"] = { log = { io.stdout } },
    ["a table as a key"] = { [{}] = 1 },
    ["an object with a metatable"] = setmetatable({}, {}),
    ["a cycle"] = cycle,
    ["endless nesting"] = deep,
  } do
    it("refuse " .. name .. ", naming the field", function()
      local world = game.newWorld()
      world:spawn { [game.Item] = { data = value } }
      expect.raises(function() world:hash() end, "hash", "item", "data")
      expect.raises(function() world:serialize() end, "serialize", "item", "data")
    end)
  end
end)
