local collect = require("spec.support.collect")
local game = require("spec.support.game")

local Health, Enemy, Asleep = game.Health, game.Enemy, game.Asleep

for name, sourceOf in pairs {
  ["a store"] = function(world) return world:getStore(Health) end,
  ["a tag"] = function(world) return world:getTag(Enemy) end,
  ["a query"] = function(world) return world:query(Health, Enemy):without(Asleep) end,
} do
  describe("a loop over " .. name, function()
    local world, source, ids
    before_each(function()
      world = game.newWorld()
      source, ids = sourceOf(world), game.spawnEnemies(world, 3)
    end)

    --- The ids that the loop visits when `action` runs on its first turn.
    local function visitsAfter(action)
      local visited = {}
      for id in source:each() do
        visited[#visited + 1] = id
        if #visited == 1 then action() end
      end
      return visited
    end

    it("visits the survivors once, and nothing new", function()
      local new
      local visited = visitsAfter(function()
        world:destroyEntity(ids[1])
        world:destroyEntity(ids[1])
        world:destroyEntity(ids[2])
        new = game.spawnEnemies(world, 1)[1]
      end)
      assert.same({ ids[1], ids[3] }, visited)
      assert.same({ false, false }, { world:isAlive(ids[1]), world:isAlive(ids[2]) })
      assert.same({ ids[3], new }, collect(source:each()))
    end)

    it("skips an entity that left and came back before its turn", function()
      local visited = visitsAfter(function()
        world:getStore(Health):delete(ids[2])
        world:getTag(Enemy):delete(ids[2])
        world:getStore(Health):set(ids[2], { current = 1 })
        world:getTag(Enemy):add(ids[2])
      end)
      assert.same({ ids[1], ids[3] }, visited)
    end)

    it("still visits an entity whose component was replaced", function()
      assert.same(ids, visitsAfter(function() world:getStore(Health):set(ids[2], { current = 9 }) end))
    end)

    it("keeps its place while thousands come and go", function()
      local visited = visitsAfter(function()
        world:destroyEntity(ids[1])
        for _ = 1, 3 do
          for _, id in ipairs(game.spawnEnemies(world, 2000)) do
            world:destroyEntity(id)
          end
        end
      end)
      assert.same(ids, visited)
    end)

    it("may destroy everything as it goes", function()
      game.spawnEnemies(world, 997)
      local visits = 0
      for id in source:each() do
        visits = visits + 1
        world:destroyEntity(id)
      end
      assert.same({ 1000, 0 }, { visits, source:count() })
    end)

    it("sees what an inner loop removed", function()
      local visited = visitsAfter(function()
        for id in source:each() do
          if id ~= ids[3] then world:destroyEntity(id) end
        end
      end)
      assert.same({ ids[1], ids[3] }, visited)
    end)

    it("leaves nothing locked when it ends early", function()
      assert.has_error(function() visitsAfter(error) end)
      for id in source:each() do
        if id == ids[2] then break end
      end
      world:destroyEntity(ids[1])
      assert.same({ ids[2], ids[3] }, collect(source:each()))
    end)

    it("can wait in a coroutine while the world moves on", function()
      local resume = coroutine.wrap(function()
        for id in source:each() do
          coroutine.yield(id)
        end
      end)
      assert.equal(ids[1], resume())
      world:destroyEntity(ids[2])
      game.spawnEnemies(world, 100)
      collectgarbage()
      assert.same({ ids[3] }, collect(resume))
    end)
  end)
end

describe("a loop over a query", function()
  it("skips an entity that stops matching before its turn, and one that gains a definition meanwhile", function()
    local world, _, _, enemies, sleepers = game.newWorld()
    local ids = game.spawnEnemies(world, 5)
    enemies:delete(ids[4])
    local visited = {}
    for id in world:query(Health, Enemy):without(Asleep):each() do
      visited[#visited + 1] = id
      enemies:delete(ids[2])
      sleepers:add(ids[3])
      enemies:add(ids[4])
    end
    assert.same({ ids[1], ids[5] }, visited)
  end)
end)
