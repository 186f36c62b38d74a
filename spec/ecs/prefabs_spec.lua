local K = require("kinematics")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")

local Bullet, Owner = K.defineTag("bullet"), K.defineComponent("owner", { { "name", "string" }, { "value", "any" } })

local function newWorld()
  local world = K.newWorld()
  for _, def in ipairs {
    K.PositionDef,
    K.ShapeAabbDef,
    K.VelocityDef,
    K.SlopeDef,
    K.Position3DDef,
    K.ShapeAabb3Def,
    Owner,
  } do
    world:registerComponent(def)
  end
  world:registerTag(Bullet)
  return world
end

local function bullet(position)
  return {
    [K.PositionDef] = position,
    [K.ShapeAabbDef] = { w = 2, h = 3 },
    [K.VelocityDef] = { vx = 9 },
    [Owner] = { name = "turret", value = { 1, 2 } },
    [Bullet] = true,
  }
end

describe("a prefab", function()
  it("spawns what world:spawn would, whether its own position is left out, empty or given", function()
    for _, parts in ipairs { bullet(), bullet {}, bullet { x = 7, y = 7 } } do
      local world, model = newWorld(), newWorld()
      local prefab = world:newPrefab(parts)
      for x = 1, 3 do
        assert.equal(model:spawn(bullet { x = x, y = 0 }), prefab:spawn(x, -0.0))
      end
      assert.equal(model:hash(), world:hash())
    end
  end)

  it("uses its own position, or has none, when it is given none", function()
    local world = newWorld()
    local placed, bare = world:newPrefab(bullet { x = 7, y = 8 }), world:newPrefab { [Bullet] = true }
    placed:spawn(1, 2)
    assert.same({ 7, 8 }, { world:getStore(K.PositionDef):read(placed:spawn()) })
    assert.is_false(world:getStore(K.PositionDef):has(bare:spawn()))
  end)

  it("gives a 3D position for three coordinates", function()
    local world = newWorld()
    for _, parts in ipairs { { [K.ShapeAabb3Def] = { w = 1, h = 1, d = 1 } }, { [Bullet] = true } } do
      local id = world:newPrefab(parts):spawn(1, 2, 3)
      assert.same({ 1, 2, 3 }, { world:getStore(K.Position3DDef):read(id) })
      assert.is_false(world:getStore(K.PositionDef):has(id))
    end
  end)

  it("is a copy that leaves the table alone, and outlasts a restore and a load", function()
    local world, parts = newWorld(), bullet {}
    local empty, save = world:snapshot(), world:serialize()
    local prefab = world:newPrefab(parts)
    assert.same({}, parts[K.PositionDef])
    parts[Owner].name, parts[Owner].value = "changed", nil
    prefab:spawn(0, 0)
    world:restore(empty)
    world:deserialize(save)
    memory.collect()
    assert.same({ "turret", { 1, 2 } }, { world:getStore(Owner):read(prefab:spawn(0, 0)) })
  end)

  it("takes inherited parts and values", function()
    local world, parts = newWorld(), bullet()
    parts[K.VelocityDef] = setmetatable({}, { __index = { vy = 4 } })
    local id = world:newPrefab(setmetatable({}, { __index = parts })):spawn(0, 0)
    assert.same({ 0, 4 }, { world:getStore(K.VelocityDef):read(id) })
  end)

  it("lets go of its values when it is dropped, and keeps its world alive until then", function()
    local world = newWorld()
    assert.is_true(memory.isFreed(function()
      local value = {}
      world:newPrefab { [Owner] = { value = value } }
      return value
    end))
    local prefab = newWorld():newPrefab(bullet())
    memory.collect()
    assert.equal(1, prefab:spawn(0, 0))
  end)

  it("makes no garbage", function()
    local world = newWorld()
    local prefab = world:newPrefab(bullet())
    assert.equal(0, memory.garbage(100, function() world:destroyEntity(prefab:spawn(1, 2)) end))
  end)

  it("refuses bad parts when it is made, and a bad place when it spawns", function()
    local world = newWorld()
    local hash, prefab = world:hash(), world:newPrefab(bullet())
    local cube = world:newPrefab { [K.ShapeAabb3Def] = { w = 1, h = 1, d = 1 } }
    expect.raises(function() world:newPrefab() end, "world:newPrefab", "parts")
    expect.raises(function() world:newPrefab { [K.VelocityDef] = { vz = 1 } } end, "world:newPrefab", "vz")
    expect.raises(function() world:newPrefab { [K.GroundedDef] = {} } end, "grounded", "not registered")
    expect.raises(function() world:newPrefab { Bullet } end, "each key")
    local overcut = { [K.ShapeAabbDef] = { w = 1, h = 1 }, [K.SlopeDef] = { topLeft = 2 } }
    expect.raises(function() world:newPrefab(overcut) end, "topLeft")
    expect.raises(function() prefab:spawn() end, "prefab:spawn", "x", "nil")
    expect.raises(function() prefab:spawn(1, 0 / 0) end, "y", "NaN")
    expect.raises(function() prefab:spawn(1, 2, 3) end, "2D", "z")
    expect.raises(function() cube:spawn(1, 2) end, "z", "nil")
    expect.raises(function() prefab.spawn(1, 2) end, "prefab", "colon")
    assert.equal(hash, world:hash())
  end)
end)
