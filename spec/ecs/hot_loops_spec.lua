-- On LuaJIT, `read` and `write` have a second path, and these loops are long enough to be compiled.
local K = require("kinematics")
local expect = require("spec.support.expect")

local Mixed = K.defineComponent(
  "mixed",
  { "speed", { "score", "integer", 0 }, { "awake", "boolean", false }, { "target", "entity" } }
)
local HOT = 500

describe("read and write in a hot loop", function()
  local world, store, ids
  before_each(function()
    world, ids = K.newWorld(), {}
    store = world:registerComponent(Mixed)
    for at = 1, HOT do
      ids[at] = world:spawn { [Mixed] = { speed = at } }
    end
  end)

  it("are Lua functions exactly where a compiler runs", function()
    local jit = rawget(_G, "jit")
    local kind = jit and jit.status() and "Lua" or "C"
    assert.same({ kind, kind }, { debug.getinfo(store.read).what, debug.getinfo(store.write).what })
  end)

  it("agree with views on every type", function()
    for at, id in ipairs(ids) do
      store:write(id, at / 8, -at, at % 2 == 0, at % 3 == 0 and ids[1] or nil)
    end
    for at, id in ipairs(ids) do
      local view, expected = store:get(id), { at / 8, -at, at % 2 == 0, at % 3 == 0 and ids[1] or nil }
      assert.same(expected, { view.speed, view.score, view.awake, view.target })
      assert.same(expected, { store:read(id) })
    end
  end)

  it("leave the fields past the last argument alone, and store no negative zero", function()
    for _, id in ipairs(ids) do
      store:write(id, 1, 7, true, id)
      store:write(id, -1 / math.huge)
      store:write(id)
      local speed, score, awake, target = store:read(id)
      assert.same({ math.huge, 7, true, id }, { 1 / speed, score, awake, target })
    end
  end)

  for name, values in pairs {
    speed = { 0 / 0, 1, true, 1 },
    score = { 1, 1.5, true, 1 },
    awake = { 1, 1, 1, 1 },
    target = { 1, 1, true, 0 },
  } do
    it("refuse a bad " .. name .. " on the last turn, and write none of that call", function()
      expect.raises(function()
        for at, id in ipairs(ids) do
          local given = at == HOT and values or { 2, 2, true, id }
          store:write(id, given[1], given[2], given[3], given[4])
        end
      end, "store:write", name)
      assert.same({ HOT, 0, false }, { store:read(ids[HOT]) })
    end)
  end

  it("serve the store that is given as self, whichever the method came from", function()
    local positions = world:registerComponent(K.PositionDef)
    for at, id in ipairs(ids) do
      positions:set(id, { x = 0, y = 0 })
      store.write(positions, id, -at, 5)
      assert.same({ -at, 5 }, { store.read(positions, id) })
      assert.equal(at, (store:read(id)))
    end
  end)

  it("are seen by snapshots and by the index", function()
    local Solid = K.defineTag("solid")
    local positions, shapes = world:registerComponent(K.PositionDef), world:registerComponent(K.ShapeAabbDef)
    local solids = world:registerTag(Solid)
    for _, id in ipairs(ids) do
      positions:set(id, { x = 0, y = 0 })
      shapes:set(id, { w = 1, h = 1 })
      solids:add(id)
    end
    local index, snapshot, hash = world:getIndex(Solid), world:snapshot(), world:hash()
    for _, id in ipairs(ids) do
      positions:write(id, 100, 0)
    end
    assert.same(ids, index:query(100, 0, 1, 1))
    world:restore(snapshot)
    assert.equal(hash, world:hash())
  end)

  it("keep their values apart from those of a finalizer that reads the same store", function()
    for at, id in ipairs(ids) do
      store:write(id, at, at, at > HOT / 2, id)
    end
    local newproxy, finalized = rawget(_G, "newproxy"), 0
    local function meddle() finalized = finalized + store:read(ids[1]) end

    -- With this much litter the collector stays at its finalizers, and then each exit from a trace runs some.
    collectgarbage("stop")
    for _ = 1, 20 * HOT do
      local litter = newproxy and newproxy(true) or setmetatable({}, { __gc = meddle })
      getmetatable(litter).__gc = meddle
    end
    collectgarbage("restart")
    repeat
      collectgarbage("step", 0)
    until finalized > 0
    if newproxy then rawget(_G, "jit").flush() end
    for at = 1, HOT do
      local speed, _, _, target = store:read(ids[at])
      expect.that(speed == at and target == ids[at], "entity %d has another's values", at)
    end
    collectgarbage()
  end)
end)
