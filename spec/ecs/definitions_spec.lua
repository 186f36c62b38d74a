local K = require("kinematics")
local expect = require("spec.support.expect")
local game = require("spec.support.game")

describe("a definition", function()
  it("has a name", function() assert.same({ "health", "enemy" }, { game.Health.name, game.Enemy.name }) end)

  it("serves any number of worlds, which share nothing", function()
    local first, second = K.newWorld(), K.newWorld()
    first:registerComponent(game.Item)
    first:registerComponent(game.Health)
    second:registerComponent(game.Health)
    local a = first:spawn { [game.Health] = { current = 1 } }
    local b = second:spawn { [game.Health] = { current = 2 } }
    first:destroyEntity(a)
    assert.equal(2, second:getStore(game.Health):get(b).current)
  end)

  it("keeps its fields when the list it was made from changes", function()
    local fields = { { "speed", "number", 3 } }
    local def = K.defineComponent("runner", fields)
    fields[1][3], fields[2] = 4, "extra"
    local world = K.newWorld()
    local store = world:registerComponent(def)
    assert.same({ 3 }, { store:read(world:spawn { [def] = {} }) })
  end)

  it("may have many fields", function()
    local fields, values = {}, {}
    for index = 1, 60 do
      fields[index], values[index] = { "field" .. index, "integer", index }, index
    end
    local world, def = K.newWorld(), K.defineComponent("wide", fields)
    local store = world:registerComponent(def)
    assert.same(values, { store:read(world:spawn { [def] = {} }) })
  end)

  it("refuses a name that is not a string", function()
    expect.raises(function() K.defineTag(7) end, "defineTag", "name", "7")
    expect.raises(function() K.defineComponent(nil, { "x" }) end, "defineComponent", "name", "nil")
  end)

  it("refuses malformed fields", function()
    expect.raises(function() K.defineComponent("c", "speed") end, "defineComponent", "fields", "speed")
    expect.raises(function() K.defineComponent("c", { 42 }) end, "defineComponent", "field", "42")
    expect.raises(function() K.defineComponent("c", { speed = 3 }) end, "defineComponent", "field")
    expect.raises(function() K.defineComponent("c", { "speed", "speed" }) end, "defineComponent", "speed")
    expect.raises(function() K.defineComponent("c", { { "speed", "float" } }) end, "defineComponent", "speed", "float")
  end)

  it("refuses a default that its field could not hold", function()
    expect.raises(function() K.defineComponent("c", { { "speed", "number", "fast" } }) end, "speed", "fast")
    expect.raises(function() K.defineComponent("c", { { "speed", "number", 0 / 0 } }) end, "speed", "NaN")
    expect.raises(function() K.defineComponent("c", { { "lives", "integer", 1.5 } }) end, "lives", "1.5")
  end)
end)

describe("registering", function()
  local world
  before_each(function() world = K.newWorld() end)

  it("returns the store that getStore and getTag find", function()
    assert.equal(world:registerComponent(game.Health), world:getStore(game.Health))
    assert.equal(world:registerTag(game.Enemy), world:getTag(game.Enemy))
  end)

  it("works at any time, and for hundreds of definitions", function()
    local id, tags = world:createEntity(), {}
    for index = 1, 300 do
      tags[index] = world:registerTag(K.defineTag("tag" .. index))
      tags[index]:add(id)
    end
    world:destroyEntity(id)
    for _, tag in ipairs(tags) do
      assert.equal(0, tag:count())
    end
  end)

  it("refuses a name twice", function()
    world:registerComponent(game.Health)
    world:registerTag(game.Enemy)
    local twin = K.defineComponent("health", { "x" })
    expect.raises(function() world:registerComponent(game.Health) end, "registerComponent", "health")
    expect.raises(function() world:registerComponent(twin) end, "registerComponent", "health")
    expect.raises(function() world:registerTag(game.Enemy) end, "registerTag", "enemy")
  end)

  it("refuses the wrong kind of definition", function()
    expect.raises(function() world:registerComponent(game.Enemy) end, "registerComponent", "enemy")
    expect.raises(function() world:registerTag(game.Health) end, "registerTag", "health")
    expect.raises(function() world:registerTag("enemy") end, "registerTag", "enemy")
    expect.raises(function() world:registerComponent { name = "fake" } end, "registerComponent")
  end)

  it("comes before getStore and getTag, which name what is missing", function()
    expect.raises(function() world:getStore(game.Health) end, "getStore", "health", "regist")
    expect.raises(function() world:getTag(game.Enemy) end, "getTag", "enemy", "regist")
    expect.raises(function() world:getStore(nil) end, "getStore", "nil")
  end)

  it("does not let a namesake stand in for a definition", function()
    world:registerComponent(game.Health)
    expect.raises(function() world:getStore(K.defineComponent("health", { "x" })) end, "getStore", "health")
  end)
end)

describe("the built-in", function()
  for _, case in ipairs {
    { "PositionDef", "position", { x = 1, y = 2 }, { 1, 2 } },
    { "VelocityDef", "velocity", { vy = 2 }, { 0, 2 } },
    { "ShapeAabbDef", "shape-aabb", { w = 1, h = 0 }, { 1, 0 } },
    { "GroundedDef", "grounded", {}, { false } },
    { "Position3DDef", "position3d", { x = 1, y = 2, z = 3 }, { 1, 2, 3 } },
    { "Velocity3DDef", "velocity3d", { vz = 3 }, { 0, 0, 3 } },
    { "ShapeAabb3Def", "shape-aabb3", { w = 1, h = 2, d = 3 }, { 1, 2, 3 } },
    { "Grounded3Def", "grounded3d", {}, { false } },
    { "BodyDef", "kinematics.body", {}, { 1, 1, 0, false, false, false, false } },
    { "FilterDef", "kinematics.filter", {}, { 1, 0xFFFFFFFF } },
    { "SlopeDef", "kinematics.slope", { topRight = 2, bottomLeft = 3 }, { 0, 2, 3, 0 } },
    { "Slope3Def", "kinematics.slope3d", { topMax = 2, bottomMin = 3 }, { "x", 0, 2, 3, 0 } },
  } do
    it(case[1] .. " has its name, fields and defaults", function()
      local def, name, world = K[case[1]], case[2], K.newWorld()
      local store = world:registerComponent(def)
      assert.equal(name, def.name)
      assert.same(case[4], { store:read(world:spawn { [def] = case[3] }) })
    end)
  end

  it("shapes refuse a negative size by every route", function()
    for def, field in pairs { [K.ShapeAabbDef] = "h", [K.ShapeAabb3Def] = "d" } do
      local world = K.newWorld()
      local shapes = world:registerComponent(def)
      local size = { w = 1, h = 1, [field] = 1 }
      local id = world:spawn { [def] = size }
      size[field] = -2
      expect.raises(function() shapes:set(id, size) end, "set", field, "-2")
      expect.raises(function() world:spawn { [def] = size } end, "spawn", field, "-2")
      expect.raises(function() shapes:write(id, -3) end, "write", "w", "-3")
      expect.raises(function() shapes:get(id)[field] = -4 end, field, "-4")
      assert.equal(1, shapes:get(id)[field])
    end
  end)
end)
