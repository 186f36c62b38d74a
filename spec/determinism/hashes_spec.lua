require("spec.determinism.interpreted")

local Controllers = require("kinematics.controllers")
local K = require("kinematics")

local stored = {}
for line in io.lines("spec/determinism/hashes.txt") do
  local name, hash = line:match("^(%a+) (%x+)")
  stored[name] = hash
end

--- Marks what the bodies of a scene are doing, so that an equal hash cannot come from a scene where nothing happens.
local function observe(scene, seen)
  local world = scene.world
  local bodies = world:getStore(K.BodyDef)
  local velocities = world:getStore(scene.dimensions == 2 and K.VelocityDef or K.Velocity3DDef)
  local function see(what, happens)
    if happens then seen[("%dD %s"):format(scene.dimensions, what)] = true end
  end
  for id, contacts in world:getStore(K.ContactsDef):each() do
    local ground, wall = scene.kinds[contacts.ground], scene.kinds[contacts.wall]
    see("on a " .. tostring(ground), ground)
    see("against a " .. tostring(wall), wall)
    see("under a ceiling", contacts.onCeiling)
    see("crushed", contacts.crushed)
    see("bouncing", wall and bodies:get(id).bounce > 0 and velocities:get(id).vx * contacts.wallNx > 0)
    see("on the top step", contacts.ground == scene.pieces[9])
    see("moved by another system", wall and not scene.walkers:has(id))
  end
  see("entering, staying and leaving", scene.events[0] and scene.events[1] and scene.events[2])
end

describe("the stored hash", function()
  it("comes out of the busy scene, in which every kind of contact happens", function()
    local seen = {}
    local hash = require("spec.determinism.scene")(function(scene) observe(scene, seen) end)
    for _, what in ipairs {
      "on a slope",
      "on a oneWay",
      "on a mover",
      "on the top step",
      "against a slope",
      "against a mover",
      "against a gate",
      "under a ceiling",
      "crushed",
      "bouncing",
      "moved by another system",
      "entering, staying and leaving",
    } do
      assert.is_true(seen["2D " .. what], "2D " .. what)
      assert.is_true(seen["3D " .. what], "3D " .. what)
    end
    assert.equal(stored.scene, hash)
  end)

  it("comes out of that scene with the stock controllers, which jump in it", function()
    local jumped = {}
    local hash = require("spec.determinism.controlled")(function(scene)
      for _, state in scene.world:getStore(Controllers.StateDef):each() do
        jumped[scene.dimensions] = jumped[scene.dimensions] or state.jumped
      end
    end)
    assert.same({ [2] = true, [3] = true }, jumped)
    assert.equal(stored.controllers, hash)
  end)

  it("comes out of that scene with grids, on every solid kind of whose cells a body stands", function()
    local stoodOn, rode = { [2] = {}, [3] = {} }, {}
    local hash = require("spec.determinism.gridded")(function(scene)
      for _, contacts in scene.world:getStore(K.ContactsDef):each() do
        if contacts.groundKind > 0 then stoodOn[scene.dimensions][contacts.groundKind] = true end
        if contacts.ground == scene.raft.id then rode[scene.dimensions] = true end
      end
    end)
    local all = { true, true, true, true, true }
    assert.same({ { [2] = all, [3] = all }, { [2] = true, [3] = true } }, { stoodOn, rode })
    assert.equal(stored.grids, hash)
  end)
end)
