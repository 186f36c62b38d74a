local K = require("kinematics")
local expect = require("spec.support.expect")
local game = require("spec.support.game")

local NAN, INFINITY = 0 / 0, math.huge

--- For each type, values it holds, and values it refuses with the way an error shows them.
local types = {
  number = {
    holds = { 0, -1.25, 0.1, 1e308, 5e-324 },
    refuses = { { NAN, "NaN" }, { INFINITY, "inf" }, { -INFINITY, "-inf" }, { "12", "12" }, { true, "true" } },
  },
  integer = {
    holds = { 0, -7, 0xFFFFFFFF, 9007199254740991, -9007199254740991 },
    refuses = { { 1.5, "1.5" }, { NAN, "NaN" }, { INFINITY, "inf" }, { 1e300, "1e+300" }, { "12", "12" } },
  },
  boolean = { holds = { true, false }, refuses = { { 1, "1" }, { "true", "true" }, { {}, "table" } } },
  entity = { holds = { 1 }, refuses = { { -1, "-1" }, { 1.5, "1.5" }, { "hero", "hero" } }, mayBeNil = true },
  string = {
    holds = { "", "axe", "a\0b\255", ("long"):rep(1000) },
    refuses = { { 12, "12" }, { false, "false" } },
    mayBeNil = true,
  },
  any = { holds = { false, 0, INFINITY, "text", {}, print, io.stdout }, refuses = {}, mayBeNil = true },
}

for name, kind in pairs(types) do
  describe("a field of type " .. name, function()
    local Box = K.defineComponent("box", { { "content", name } })
    local world, boxes, id
    before_each(function()
      world = K.newWorld()
      boxes = world:registerComponent(Box)
      id = world:spawn { [Box] = { content = kind.holds[1] } }
    end)

    it("gives back what it was given, by every route", function()
      for _, value in ipairs(kind.holds) do
        assert.equal(value, boxes:read(world:spawn { [Box] = { content = value } }))
        boxes:set(id, { content = value })
        assert.equal(value, boxes:get(id).content)
        boxes:write(id, kind.holds[1])
        assert.equal(kind.holds[1], boxes:read(id))
        boxes:get(id).content = value
        assert.equal(value, boxes:read(id))
      end
    end)

    for _, case in ipairs(kind.refuses) do
      local value, shown = case[1], case[2]
      it("refuses the " .. type(value) .. " " .. shown .. " by every route", function()
        expect.raises(function() world:spawn { [Box] = { content = value } } end, "spawn", "content", shown)
        expect.raises(function() boxes:set(id, { content = value }) end, "set", "content", shown)
        expect.raises(function() boxes:write(id, value) end, "write", "content", shown)
        expect.raises(function() boxes:get(id).content = value end, "content", shown)
        assert.same({ 1, kind.holds[1] }, { boxes:count(), boxes:read(id) })
      end)
    end

    if kind.mayBeNil then
      it("may be nil", function()
        boxes:get(id).content = nil
        assert.is_nil(boxes:get(id).content)
        assert.is_nil(boxes:get(world:spawn { [Box] = {} }).content)
      end)
    else
      it("may not be nil", function()
        expect.raises(function() boxes:get(id).content = nil end, "content", "nil")
        expect.raises(function() boxes:set(id, {}) end, "set", "content")
      end)
    end
  end)
end

describe("fields", function()
  it("of whole numbers come back without a decimal point", function()
    local world, _, items = game.newWorld()
    local owner = world:createEntity()
    local item = items:get(world:spawn { [game.Item] = { amount = 3.0, owner = owner + 0.0 } })
    assert.same({ "3", tostring(owner) }, { tostring(item.amount), tostring(item.owner) })
  end)

  it("of strings and of any value may have defaults", function()
    local Sign = K.defineComponent("sign", { { "text", "string", "Keep out" }, { "lit", "any", false } })
    local world = K.newWorld()
    local signs = world:registerComponent(Sign)
    assert.same({ "Keep out", false }, { signs:read(world:spawn { [Sign] = {} }) })
  end)

  it("keep each entity's own values while others come and go", function()
    local world, _, items = game.newWorld()
    local ids = {}
    for index = 1, 500 do
      ids[index] = world:spawn { [game.Item] = { amount = index, label = "item " .. index, data = { index } } }
      if index % 3 ~= 1 then world:destroyEntity(ids[index - 1]) end
    end
    collectgarbage()
    assert.equal(167, items:count())
    for _, item in items:each() do
      assert.same({ "item " .. item.amount, { item.amount } }, { item.label, item.data })
    end
  end)
end)
