local K = require("kinematics")
local collect = require("spec.support.collect")
local core = require("kinematics.core")
local game = require("spec.support.game")
local memory = require("spec.support.memory")

local Health, Item, Enemy = game.Health, game.Item, game.Enemy

describe("the garbage collector", function()
  it("frees a world", function()
    assert.is_true(memory.isFreed(function()
      local world = game.newWorld()
      game.spawnEnemies(world, 100)
      return world
    end))
  end)

  it("frees a world that its own fields point back at", function()
    assert.is_true(memory.isFreed(function()
      local world, health, items = game.newWorld()
      local id = world:spawn { [Item] = {}, [Health] = { current = 1 } }
      items:get(id).data = { world, health, items:get(id), world:query(Health), (health:each()) }
      return world
    end))
  end)

  it("frees a world that a system has stepped, while the system lives on", function()
    local system = K.makeKinematicsSystem { gravity = 1, terminalVelocity = 1, staticTag = Enemy }
    assert.is_true(memory.isFreed(function()
      local world = game.newWorld()
      for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef } do
        world:registerComponent(def)
      end
      world:spawn { [Item] = { data = world } }
      system.run { world = world, dt = 1 }
      return world
    end))
    assert.equal("kinematics", system.name)
  end)

  for how, release in pairs {
    overwritten = function(_, items, id) items:get(id).data = nil end,
    replaced = function(_, items, id) items:set(id, {}) end,
    deleted = function(_, items, id) items:delete(id) end,
    destroyed = function(world, _, id) world:destroyEntity(id) end,
  } do
    it("frees a field's value once it is " .. how .. ", and not before", function()
      local world, _, items = game.newWorld()
      local function store()
        local value = {}
        return value, world:spawn { [Item] = { data = value } }
      end
      assert.is_false(memory.isFreed(store))
      assert.is_true(memory.isFreed(function()
        local value, id = store()
        release(world, items, id)
        return value
      end))
    end)
  end

  it("keeps a world for as long as any part of it is held", function()
    local function part(take)
      local world = game.newWorld()
      return take(world, game.spawnEnemies(world, 3))
    end
    local store = part(function(world) return world:getStore(Health) end)
    local tag = part(function(world) return world:getTag(Enemy) end)
    local query = part(function(world) return world:query(Health, Enemy) end)
    local view = part(function(world, ids) return world:getStore(Health):get(ids[3]) end)
    local step, state, first = part(function(world) return world:getStore(Health):each() end)
    memory.collect()
    assert.same({ 3, 3, 3, 3 }, { store:count(), tag:count(), query:count(), view.current })
    assert.equal(3, #collect(step, state, first))
  end)

  it("keeps a definition for as long as a world uses it", function()
    local world = K.newWorld()
    local store = world:registerComponent(K.defineComponent("brief", { { "text", "string", ("ab"):rep(30) } }))
    memory.collect()
    local id = world:createEntity()
    store:set(id, {})
    assert.equal(("ab"):rep(30), store:get(id).text)
  end)

  it("does not grow with entities that have come and gone", function()
    local world = game.newWorld()
    local function churn()
      for index = 1, 20000 do
        world:destroyEntity(world:spawn { [Item] = { label = "item " .. index, data = {} }, [Enemy] = true })
      end
      return memory.inUse() + core.memoryOf(world) / 1024
    end
    local settled = churn()
    assert.is_true(churn() - settled < 64)
  end)
end)

describe("a finalizer", function()
  -- Finalizers run in reverse order of creation, so the two orders put the world's own before and after the spec's.
  for _, order in ipairs { "older", "younger" } do
    it("that is " .. order .. " than a dying world can use it, or gets an error", function()
      local outcomes = {}
      coroutine.wrap(function()
        local uses = {}
        local function finalize()
          for index, use in ipairs(uses) do
            local ok, result = pcall(use)
            outcomes[index] = ok and result == 3 or not ok and result:find("world") ~= nil
          end
        end
        uses.older = order == "older" and memory.onCollection(finalize)
        local world, health, _, enemies = game.newWorld()
        local id = game.spawnEnemies(world, 3)[3]
        local view, query, step, state = health:get(id), world:query(Enemy), health:each()
        uses[1] = function() return view.current end
        uses[2] = function() return (health:read(id)) end
        uses[3] = function() return enemies:count() end
        uses[4] = function() return query:count() end
        uses[5] = function() return #collect(step, state) end
        uses[6] = function() return #game.spawnEnemies(world, 3) end
        uses.younger = order == "younger" and memory.onCollection(finalize)
      end)()
      memory.collect()
      assert.same({ true, true, true, true, true, true }, outcomes)
    end)
  end

  it("may change the world in the middle of any call", function()
    local world, health, items = game.newWorld()
    local query, finalized, active = world:query(Item, Health), 0, true
    local function meddle()
      if not active then return end
      finalized = finalized + 1
      for _, id in ipairs(game.spawnEnemies(world, 8)) do
        items:set(id, { label = "brief" })
        world:destroyEntity(id)
      end
    end
    for index = 1, 3000 do
      memory.onCollection(meddle)
      local id = world:spawn { [Item] = { label = "item " .. index, data = { index } }, [Health] = { current = index } }
      assert.equal("string", type(tostring(items:get(id))))
      if index % 50 == 0 then collectgarbage("step") end
    end
    local count = 0
    for _, item, life in query:each() do
      count = count + 1
      assert.same({ "item " .. count, count, count }, { item.label, item.data[1], life.current })
    end
    memory.collect()
    active = false
    assert.same({ 3000, 3000 }, { count, health:count() })
    assert.is_true(finalized >= 2999)
  end)
end)
