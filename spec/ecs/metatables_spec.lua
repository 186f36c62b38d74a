-- A game's tables are read as a script would read them, so classes, templates and proxies all work.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

local function inheriting(parent, own) return setmetatable(own or {}, { __index = parent }) end

--- Keeps its items out of sight, and something else in itself.
local function listProxy(items)
  return setmetatable({ name = "list" }, { __index = items, __len = function() return #items end })
end

local function pairsProxy(contents)
  return setmetatable({}, { __pairs = function() return next, contents end })
end

describe("a table with a metatable", function()
  local Marked = K.defineTag("marked")
  local world, positions, velocities, bodies, marked

  before_each(function()
    world = K.newWorld()
    positions, velocities = world:registerComponent(K.PositionDef), world:registerComponent(K.VelocityDef)
    bodies, marked = world:registerComponent(K.BodyDef), world:registerTag(Marked)
  end)

  it("gives set the fields that it inherits, after its own", function()
    local id = world:createEntity()
    velocities:set(id, inheriting({ vx = 1, vy = 2, other = 3 }, { vx = 5 }))
    assert.same({ 5, 2 }, { velocities:read(id) })
    positions:set(id, pairsProxy { x = 3, y = 4 })
    assert.same({ 3, 4 }, { positions:read(id) })
  end)

  it("may have a method with the name of a field", function()
    local id = world:spawn { [K.BodyDef] = inheriting({ bounce = print }, { gravityScale = 2 }) }
    expect.near({ gravityScale = 2, bounce = 0 }, bodies:get(id))
  end)

  it("gives spawn the parts and fields that it inherits, and is not changed", function()
    local speed = inheriting { vy = 7 }
    local template = { [K.PositionDef] = { x = 1, y = 2 }, [K.VelocityDef] = speed, [Marked] = true }
    local id = world:spawn(inheriting(template, { [K.PositionDef] = { x = 3, y = 4 } }))
    assert.same({ 3, 4 }, { positions:read(id) })
    assert.same({ 0, 7 }, { velocities:read(id) })
    assert.is_true(marked:has(id))
    assert.same({ 0, 7 }, { velocities:read(world:spawn(template)) })
    assert.is_true(rawequal(speed, template[K.VelocityDef]) and next(speed) == nil)
    assert.is_false(marked:has(world:spawn(inheriting(template, { [Marked] = false }))))
  end)

  it("is checked like any other", function()
    expect.raises(function() world:spawn { [K.VelocityDef] = inheriting { vx = "fast" } } end, "velocity.vx", "fast")
    expect.raises(function() world:spawn { [K.VelocityDef] = inheriting({}, { speed = 1 }) } end, "no field", "speed")
  end)

  it("may change the world while it is read", function()
    local other
    local meddler = inheriting(function()
      other = other or world:spawn { [K.PositionDef] = { x = 8, y = 9 } }
      return 1
    end)
    local id = world:spawn { [K.VelocityDef] = meddler, [K.PositionDef] = { x = 2, y = 3 } }
    assert.same({ 2, 3 }, { positions:read(id) })
    assert.same({ 8, 9 }, { positions:read(other) })
    local killer = inheriting(function() return world:destroyEntity(id) and 1 or 2 end)
    expect.raises(function() velocities:set(id, killer) end, "not alive")
  end)

  it("gives writeColumn its items", function()
    local query = world:query(K.PositionDef)
    for _ = 1, 2 do
      world:spawn { [K.PositionDef] = { x = 0, y = 0 } }
    end
    query:writeColumn(K.PositionDef, "x", listProxy { 1, 2 })
    query:writeColumn(K.PositionDef, "y", inheriting { 3, 4 })
    assert.same(
      { { 1, 2 }, { 3, 4 } },
      { query:readColumn(K.PositionDef, "x"), (query:readColumn(K.PositionDef, "y")) }
    )
    expect.raises(function() query:writeColumn(K.PositionDef, "x", listProxy { 1 }) end, "2 entities", "1 values")
    local endless = inheriting(function() return 0 end)
    expect.raises(function() query:writeColumn(K.PositionDef, "x", endless) end, "values", "more than 2")
    local odd = setmetatable({}, { __len = function() return "two" end })
    expect.raises(function() query:writeColumn(K.PositionDef, "x", odd) end, "length", "two")
  end)

  it("gives defineComponent its fields", function()
    local Def = K.defineComponent("stats", listProxy { "speed", inheriting { "hp", "integer", 3 } })
    local stats = world:registerComponent(Def)
    assert.same({ 1.5, 3 }, { stats:read(world:spawn { [Def] = { speed = 1.5 } }) })
  end)

  it("gives a cast its options", function()
    local stage = Stage.new(frames.plain { dimensions = 2 }())
    local wall = stage:solid { 0, 0 }
    assert.is_false(stage:index():fits(1, -5, 4, 40))
    assert.is_true(stage:index():fits(1, -5, 4, 40, inheriting { ignore = wall.id }))
  end)
end)

for frame in frames.plain() do
  describe("a broadphase in " .. frame.name, function()
    local function reach(answer)
      local wall
      local stage = Stage.new(frame, { gravity = 0, broadphase = function() return answer(wall.id) end })
      wall = stage:solid { 20, -100, 16, 200 }
      local body = stage:body { 0, 0, vx = 60 }
      stage:tick(10)
      return body:state().x
    end

    it("may answer with a proxy", function()
      assert.equal(4, reach(function(id) return listProxy { id } end))
      assert.equal(4, reach(function(id) return inheriting { id } end))
      assert.equal(4, reach(function(id) return ipairs(listProxy { id }) end))
      assert.equal(4, reach(function(id) return pairsProxy { [id] = true } end))
      assert.equal(4, reach(function(id) return inheriting({ add = print }, { [id] = true }) end))
    end)

    it("may answer with a list that says it is empty", function()
      assert.equal(10, reach(function() return listProxy {} end))
      assert.equal(
        10,
        reach(function(id)
          return setmetatable({ id }, { __len = function() return 0 end })
        end)
      )
    end)
  end)
end

describe("a scene's input", function()
  it("may inherit, also when it is recorded", function()
    local function newScene() return require("kinematics.scene").new(require("kinematics.level").parse("P..\n###")) end
    local plain, stepped, recorded = newScene(), newScene(), newScene()
    plain:step { x = 1 }
    stepped:step(inheriting { x = 1, jump = print })
    require("kinematics.recording").newRecorder(recorded):step(inheriting { x = 1 })
    assert.same({ plain.world:hash(), plain.world:hash() }, { stepped.world:hash(), recorded.world:hash() })
  end)
end)
