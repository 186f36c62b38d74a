local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.plain { continuous = false } do
  describe("the index in " .. frame.dimensions .. "D", function()
    local stage, near, far
    before_each(function()
      stage = Stage.new(frame, { gravity = 0 })
      far, near = stage:solid { 32, 0 }, stage:solid { 0, 0 }
    end)

    it("finds what overlaps a box, in the tag's order", function()
      stage:zone { 0, 0 }
      assert.same({ near.id }, stage:query { 4, 4, 4, 4 })
      assert.same({ far.id, near.id }, stage:query { 8, 0, 32, 4 })
    end)

    it("finds what only touches the box when there is a margin", function()
      assert.same({}, stage:query { 16, 0 })
      assert.same({ far.id, near.id }, stage:query({ 16, 0 }, nil, 1e-6))
    end)

    it("takes an overlap by rounding alone for touching", function()
      stage:solid { 0.1, 100, 0.2, 1 }
      assert.same({}, stage:query { 0.3, 100, 1, 1 })
    end)

    it("reuses `out`, and clears the rest of it", function()
      local out = { 7, 8, 9 }
      assert.equal(out, stage:query({ 0, 0 }, out))
      assert.same({ near.id }, out)
    end)

    for change, action in pairs {
      ["a write"] = function() stage.positions:write(near.id, 5000) end,
      ["an assignment"] = function() near:get(stage.space.Position).y = 5000 end,
      ["a set"] = function() stage.shapes:set(near.id, { w = 1, h = 1, d = frame.dimensions == 3 and 1 or nil }) end,
      ["a lost position"] = function() stage.positions:delete(near.id) end,
      ["a lost shape"] = function() stage.shapes:delete(near.id) end,
      ["a lost tag"] = function() stage.statics:delete(near.id) end,
      ["a destroy"] = function() near:destroy() end,
    } do
      it("follows " .. change, function()
        assert.same({ near.id }, stage:query { 12, 12, 2, 2 })
        action()
        assert.same({}, stage:query { 12, 12, 2, 2 })
      end)
    end

    it("finds a member that gets its box after its tag", function()
      local id = stage.world:createEntity()
      stage.statics:add(id)
      assert.same({}, stage:query { 100, 100, 4, 4 })
      stage.shapes:set(id, { w = 8, h = 8, d = frame.dimensions == 3 and 8 or nil })
      stage.positions:set(id, frame.dimensions == 3 and { x = 100, y = -100, z = 0 } or { x = 100, y = 100 })
      assert.same({ id }, stage:query { 100, 100, 4, 4 })
    end)

    it("follows a member that the system moves", function()
      local crate = stage:body { 0, 100, vx = 6000, tags = { Stage.Static } }
      assert.same({ crate.id }, stage:query { 0, 100 })
      stage:tick()
      assert.same({ {}, { crate.id } }, { stage:query { 0, 100 }, stage:query { 100, 100 } })
    end)

    it("copes with any size and distance", function()
      local speck, moon = stage:solid { 1e15, 0, 1, 1e-6 }, stage:solid { -1e300, 1e290, 2e300, 1e300 }
      assert.same({ speck.id }, stage:query { 1e15 - 8, -1, 16, 2 })
      assert.same({ moon.id }, stage:query { 0, 1e295, 1, 1e295 })
      assert.same({ far.id, near.id, speck.id, moon.id }, stage:query { -1e305, -1e305, 2e305, 2e305 })
    end)

    it("refuses bad arguments", function()
      local index, world = stage:index(), stage.world
      local getIndex = frame.dimensions == 2 and world.getIndex or world.getIndex3
      expect.raises(function() getIndex(world, K.defineTag("rock")) end, "getIndex", "rock")
      expect.raises(function() getIndex(world, K.PositionDef) end, "getIndex", "position")
      expect.raises(function() index:query() end, "query", "nil")
      expect.fails(function() stage:query { 0 / 0, 0 } end, "query", "x", "NaN")
      expect.fails(function() stage:query { 0, 0, 4, -4 } end, "query", frame.dimensions == 2 and "-4" or "-2")
      expect.fails(function() stage:query({ 0, 0 }, "list") end, "query", "out", "list")
      expect.fails(function() stage:query({ 0, 0 }, nil, math.huge) end, "query", "margin", "inf")
    end)
  end)
end

describe("the 3D index", function()
  it("can follow a game's own position component", function()
    local Place = K.defineComponent("place", { "z", "y", "x" })
    local stage = Stage.new(frames.plain { dimensions = 3, continuous = false }())
    local solid = stage:solid { 0, 0 }
    stage:store(Place):set(solid.id, { x = 500, y = 0, z = 0 })
    local box = { center = { x = 500, y = 0, z = 0 }, half = { x = 1, y = 1, z = 1 } }
    assert.same({ solid.id }, stage.world:getIndex3(Stage.Static, Place):query(box))
    assert.same({}, stage.world:getIndex3(Stage.Static):query(box))
    expect.raises(function() stage.world:getIndex3(Stage.Static, K.Velocity3DDef) end, "getIndex3", "velocity3d")
  end)
end)

describe("an index's query", function()
  it("serves any index that it is called with, and nothing else", function()
    local function indexWithSolidAt(x)
      local stage = K.newStage()
      local id = stage:addSolid(x, 0, 4, 4).id
      return stage.world:getIndex(stage.tags.solid), id, stage.world
    end
    local query = indexWithSolidAt(100).query
    local other, id, world = indexWithSolidAt(0)
    collectgarbage() -- By now only `query` can be keeping the index that it came from alive.
    assert.same({ id }, query(other, 1, 1, 1, 1, {}))
    assert.same({ id }, query(other, 1, 1, 1, 1))
    assert.same({}, query(other, 101, 1, 1, 1))
    expect.raises(function() query(world, 1, 1, 1, 1, {}) end, "index:query", "self", "an index")
    expect.raises(function() query(nil, 1, 1, 1, 1, {}) end, "index:query", "self", "an index")
  end)
end)
