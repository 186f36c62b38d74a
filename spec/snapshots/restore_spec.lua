local K = require("kinematics")
local Stage = require("spec.support.stage")
local Watcher = require("spec.support.watcher")
local collect = require("spec.support.collect")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local game = require("spec.support.game")
local memory = require("spec.support.memory")

describe("restoring a snapshot", function()
  local world, health, items, enemies, sleepers, ids, snapshot
  before_each(function()
    world, health, items, enemies, sleepers = game.newWorld()
    ids = game.spawnEnemies(world, 3)
    items:set(ids[1], { label = "axe", owner = ids[2] })
    snapshot = world:snapshot()
  end)

  it("turns back values, entities, components, tags and their order, any number of times", function()
    for _ = 1, 3 do
      items:write(ids[1], 9, 9, true, nil, "club", {})
      world:destroyEntity(ids[2])
      enemies:delete(ids[1])
      enemies:add(ids[1])
      sleepers:add(ids[3])
      health:delete(ids[3])
      local new = game.spawnEnemies(world, 100)
      world:restore(snapshot)
      assert.same({ 1.5, 1, false, ids[2], "axe" }, { items:read(ids[1]) })
      assert.same({ ids, ids, {} }, { collect(health:each()), collect(enemies:each()), collect(sleepers:each()) })
      assert.same({ true, false, false }, { world:isAlive(ids[2]), world:isAlive(new[1]), world:isAlive(new[100]) })
    end
  end)

  it("makes the same ids again", function()
    local function play()
      world:destroyEntity(ids[3])
      world:destroyEntity(ids[1])
      return game.spawnEnemies(world, 5)
    end
    local first = play()
    world:restore(snapshot)
    assert.same(first, play())
  end)

  it("goes forwards and between branches too", function()
    health:write(ids[1], 10)
    local left = world:snapshot()
    world:restore(snapshot)
    health:write(ids[2], 20)
    local right = world:snapshot()
    for _, case in ipairs { { left, 10, 2 }, { right, 1, 20 }, { snapshot, 1, 2 }, { left, 10, 2 } } do
      world:restore(case[1])
      assert.same({ case[2], case[3] }, { health:get(ids[1]).current, health:get(ids[2]).current })
    end
  end)

  it("keeps the views of survivors", function()
    local view = health:get(ids[1])
    view.current = 50
    world:restore(snapshot)
    assert.equal(1, view.current)
    view.current = 60
    assert.equal(60, (health:read(ids[1])))
  end)

  it("ends the views of entities it removes, even once their ids are made again", function()
    local id = game.spawnEnemies(world, 1)[1]
    local view = health:get(id)
    world:restore(snapshot)
    expect.raises(function() print(view.current) end, "health", id)
    assert.equal(id, game.spawnEnemies(world, 1)[1])
    expect.raises(function() view.current = 5 end, "health", id)
    assert.equal(1, health:get(id).current)
  end)

  it("keeps `any` values by reference, and alive", function()
    items:get(ids[1]).data = { charges = 3 }
    local charged = world:snapshot()
    items:get(ids[1]).data.charges = 2
    world:destroyEntity(ids[1])
    memory.collect()
    world:restore(charged)
    assert.same({ charges = 2 }, items:get(ids[1]).data)
  end)

  it("empties a store that was registered since, and leaves it usable", function()
    local late = world:registerTag(K.defineTag("late"))
    late:add(ids[1])
    world:restore(snapshot)
    assert.equal(0, late:count())
    late:add(ids[2])
    assert.same({ ids[2] }, collect(late:each()))
  end)

  it("in the middle of a loop never makes it visit the dead, or anything twice", function()
    game.spawnEnemies(world, 50)
    local visited = {}
    for id in enemies:each() do
      assert.same({ true }, { world:isAlive(id), visited[id] })
      visited[id] = true
      world:restore(snapshot)
    end
    assert.is_true(visited[ids[1]])
  end)

  it("refuses anything but a snapshot of this world, and changes nothing", function()
    local foreign, hash = game.newWorld():snapshot(), world:hash()
    expect.raises(function() world:restore(foreign) end, "restore", "another world")
    expect.raises(function() world:restore {} end, "restore", "snapshot", "table")
    expect.raises(function() world:restore() end, "restore", "snapshot", "nil")
    expect.raises(function() world:restore(health) end, "restore", "snapshot")
    assert.equal(hash, world:hash())
  end)
end)

describe("a snapshot", function()
  it("is freed with its world, even when the world holds it", function()
    assert.is_true(memory.isFreed(function()
      local world, _, items = game.newWorld()
      local id = world:spawn { [game.Item] = { data = world } }
      items:get(id).data = world:snapshot()
      return world
    end))
  end)

  it("that is dropped lets go of its values by the next change to the world", function()
    local world, _, items = game.newWorld()
    local id = world:spawn { [game.Item] = {} }
    assert.is_true(memory.isFreed(function()
      local value = {}
      items:get(id).data = value
      world:snapshot()
      items:get(id).data = nil
      memory.collect()
      world:createEntity()
      return value
    end))
  end)
end)

for frame in frames.plain() do
  describe("restoring in " .. frame.name, function()
    it("brings the index back", function()
      local stage = Stage.new(frame)
      local moved, destroyed = stage:solid { 0, 0 }, stage:solid { 20, 0 }
      local snapshot = stage.world:snapshot()
      moved:set { x = 500 }
      destroyed:destroy()
      local added = stage:solid { 40, 0 }
      assert.same({ added.id }, stage:query { 0, 0, 100, 16 })
      stage.world:restore(snapshot)
      assert.same({ moved.id, destroyed.id }, stage:query { 0, 0, 100, 16 })
    end)

    it("brings back what a trigger remembers, and the path that a swept one tests", function()
      local stage = Stage.new(frame, { gravity = 0 })
      local watcher = Watcher.new(stage, { swept = true })
      watcher:coin("wire", { 100, 0, 2, 64 })
      watcher:player("bullet", { 80, 10, 4, 4, vx = 3000 })
      stage:tick()
      local passed = stage.world:snapshot()
      assert.equal("enter bullet wire", watcher:run())
      local entered = stage.world:snapshot()
      stage:tick()
      assert.equal("exit bullet wire", watcher:run())

      stage.world:restore(passed)
      assert.equal("enter bullet wire", watcher:run())
      stage.world:restore(entered)
      stage:tick()
      assert.equal("exit bullet wire", watcher:run())
    end)

    it("can be done by a trigger's handler, as at a checkpoint", function()
      local stage, checkpoint = Stage.new(frame), nil
      local watcher = Watcher.new(stage, { onEnter = function(ctx) ctx.world:restore(checkpoint) end })
      local hero = watcher:player("hero", { 0, 0 })
      watcher:coin("spike", { 100, 0 })
      watcher:coin("spike", { 108, 0 })
      checkpoint = stage.world:snapshot()
      local hash = stage.world:hash()
      hero:set { x = 100 }
      assert.equal("enter hero spike", watcher:run())
      assert.equal(hash, stage.world:hash())
      assert.equal("", watcher:run())
    end)
  end)
end
