-- On LuaJIT, `read` and `write` have a second path for components of numbers. These loops get it compiled.
local K = require("kinematics")
local expect = require("spec.support.expect")

local Engine = K.defineComponent("engine", { "speed", { "fuel", "number", 0 }, { "heat", "number", 0 } })
local HOT = 500
local jit = rawget(_G, "jit")

describe("read and write in a hot loop", function()
  local world, store, ids
  before_each(function()
    world, ids = K.newWorld(), {}
    store = world:registerComponent(Engine)
    for at = 1, HOT do
      ids[at] = world:spawn { [Engine] = { speed = at } }
    end
  end)

  it("are Lua functions exactly where a compiler runs", function()
    local kind = jit and jit.status() and "Lua" or "C"
    assert.same({ kind, kind }, { debug.getinfo(store.read).what, debug.getinfo(store.write).what })
  end)

  it("agree with views, and read nil where there is no component", function()
    for at, id in ipairs(ids) do
      store:write(id, at / 8, -at, 0.1)
    end
    store:delete(ids[HOT])
    for at = 1, HOT - 1 do
      local view, expected = store:get(ids[at]), { at / 8, -at, 0.1 }
      assert.same(expected, { view.speed, view.fuel, view.heat })
      assert.same(expected, { store:read(ids[at]) })
    end
    assert.same({}, { store:read(ids[HOT]) })
  end)

  it("leave the fields past the last argument alone, and store no negative zero", function()
    for _, id in ipairs(ids) do
      store:write(id, 1, 7, 8)
      store:write(id, -1 / math.huge)
      store:write(id)
      local speed, fuel, heat = store:read(id)
      assert.same({ math.huge, 7, 8 }, { 1 / speed, fuel, heat })
    end
  end)

  for shown, bad in pairs { NaN = 0 / 0, inf = math.huge, ['"1"'] = "1", ["false"] = false } do
    it("refuse " .. shown .. " on the last turn, and write none of that call", function()
      expect.raises(function()
        for at, id in ipairs(ids) do
          store:write(id, 2, 2, at < HOT and 2 or bad)
        end
      end, "store:write", "heat", shown)
      assert.same({ HOT, 0, 0 }, { store:read(ids[HOT]) })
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

  it("go on wherever the compiler gives up on a trace", function()
    finally(function() return jit and jit.opt.start("maxsnap=500") end)
    local turn = "store:write(id, store:read(id) + 1) "
    for limit = 60, 1, -1 do
      if jit then
        jit.flush()
        jit.opt.start("maxsnap=" .. limit)
      end
      -- A new loop each time, since the compiler stops trying one that has failed.
      load("local store, ids = ... for _, id in ipairs(ids) do " .. turn:rep(10) .. "end")(store, ids)
    end
    assert.equal(HOT + 600, (store:read(ids[HOT])))
  end)
end)
