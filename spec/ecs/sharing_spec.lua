-- LuaJIT compiles a trace for each function and metatable that a line meets, and gives up on a line that meets many.
local K = require("kinematics")

describe("the objects of different worlds", function()
  it("share their metatables, and so their methods", function()
    local function objects()
      local world, Solid = K.newWorld(), K.defineTag("solid")
      local store, tag = world:registerComponent(K.PositionDef), world:registerTag(Solid)
      world:registerComponent(K.ShapeAabbDef)
      local view = store:get(world:spawn { [K.PositionDef] = { x = 0, y = 0 } })
      local list = { world, tag, view, world:query(Solid), world:snapshot() }
      -- On Lua 5.4 and later each store and index has its own metatable, which makes its methods faster.
      if rawget(_G, "jit") then
        list[#list + 1] = store
        list[#list + 1] = world:getIndex(Solid)
      end
      return list
    end
    local first, second = objects(), objects()
    for at, object in ipairs(first) do
      assert.equal(debug.getmetatable(object), debug.getmetatable(second[at]))
    end
  end)
end)
