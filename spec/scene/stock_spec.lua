local expect = require("spec.support.expect")
local levels = require("spec.scene.levels")
local memory = require("spec.support.memory")
local stock = require("kinematics.internal.scene.stock")

--- Loads the library's Lua files afresh, as a game that reloads its code does, and gives the named module.
local function reloaded(name)
  local before = {}
  for key, module in pairs(package.loaded) do
    if key:find("^kinematics") then
      before[key], package.loaded[key] = module, nil
    end
  end
  local fresh = require(name)
  for key, module in pairs(before) do
    package.loaded[key] = module
  end
  return fresh
end

describe("a scene's stock systems", function()
  it("count a player without a position or a shape as dead", function()
    for _, text in ipairs { "P\n#", "y = 0\n#\ny = 1\nP" } do
      for _, part in ipairs { "position", "shape" } do
        local scene = levels.scene(text)
        scene.world:getStore(scene.defs[part]):delete(scene.player)
        assert.equal("dead", scene:step())
      end
    end
  end)

  it("raise when a mover's velocity would overflow", function()
    local scene = levels.scene("P.m\n#..")
    for id in scene.world:getTag(scene.tags.mover):each() do
      levels.view(scene, "route", id).fromX = 1e308
    end
    expect.raises(function() scene:step() end, "movers", "velocity", "finite")
  end)

  it("are told apart from a game's own of the same name", function()
    local scene = levels.scene("P\n#")
    assert.equal(4, #stock.runsOf(scene))
    scene.scheduler:remove("movers")
    scene.scheduler:add { name = "movers", runBefore = { "kinematics" }, run = print }
    assert.is_nil(stock.runsOf(scene))
    assert.is_nil(stock.runsOf(levels.scene("P\n#", { setup = function(wrapped) wrapped.step = print end })))
    assert.is_nil(stock.runsOf(levels.scene("P\n#", { controller = { run = print } })))
  end)

  it("keep no scene alive", function()
    assert.is_true(memory.isFreed(function() return levels.scene("P\n#") end))
  end)
end)

describe("after the library is reloaded", function()
  it("a new controller drives a live world", function()
    local scene, Controllers = levels.scene("P\n#"), reloaded("kinematics.controllers")
    Controllers.addPlatformer(scene.world, scene.player, { topSpeed = 7 }).x = 1
    Controllers.makePlatformerSystem().run(scene.ctx)
    assert.equal(7, levels.view(scene, "velocity").vx)
  end)

  it("a new scene's definitions name the stores of a live one", function()
    local old = levels.scene("P.m\n#..")
    local new = reloaded("kinematics.scene").new(old.level)
    for _, group in ipairs { "tags", "defs" } do
      for name, def in pairs(new[group]) do
        assert.is_true(old.world:hasStore(def), name)
      end
    end
    new.scheduler:run(old.ctx)
    new:step()
    assert.equal(new.world:hash(), old.world:hash())
  end)
end)
