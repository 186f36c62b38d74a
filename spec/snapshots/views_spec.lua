local K = require("kinematics")
local expect = require("spec.support.expect")

describe("the view of a destroyed entity", function()
  local world, positions
  before_each(function()
    world = K.newWorld()
    positions = world:registerComponent(K.PositionDef)
  end)

  local function spawnAt(x) return world:spawn { [K.PositionDef] = { x = x, y = 0 } } end

  it("does not pass to another entity that gets its id after a restore", function()
    local snapshot = world:snapshot()
    local id = spawnAt(1)
    local view = positions:get(id)
    world:destroyEntity(id)
    world:restore(snapshot)
    assert.equal(id, spawnAt(2))
    expect.raises(function() view.x = 3 end, "position", id)
    assert.equal(2, positions:get(id).x)
  end)

  it("works again once a restore brings the entity back, whatever was spawned meanwhile", function()
    local id = spawnAt(1)
    local view, snapshot = positions:get(id), world:snapshot()
    for spawns = 0, 2 do
      world:destroyEntity(id)
      for _ = 1, spawns do
        spawnAt(2)
      end
      world:restore(snapshot)
      assert.equal(1, view.x)
    end
  end)
end)
