local K = require("kinematics")
local expect = require("spec.support.expect")
local levels = require("spec.scene.levels")

local hold, view = levels.hold, levels.view

describe("a game's own", function()
  it("systems run last, or where they ask to", function()
    local function setup(scene)
      scene.scheduler:add { name = "score", run = print }
      scene.scheduler:add { name = "ladder", runBefore = { "controller" }, run = print }
      scene.scheduler:add { name = "wind", runAfter = { "controller" }, runBefore = { "kinematics" }, run = print }
    end
    local order = levels.scene("P\n#", { setup = setup }).scheduler:order()
    assert.same({ "ladder", "controller", "movers", "wind", "kinematics", "rules", "score" }, order)
  end)

  it("bodies are moved, and its hazards kill", function()
    for _, text in ipairs { "P...\n####", "y = 0\n####\ny = 1\nP..." } do
      local function setup(scene)
        local flat, defs = scene.dimensions == 2, scene.defs
        scene.world:spawn {
          [defs.position] = flat and { x = 50, y = 0 } or { x = 3, y = 2, z = 0.5 },
          [defs.shape] = flat and { w = 8, h = 8 } or { w = 0.5, h = 0.5, d = 0.5 },
          [defs.velocity] = { vx = flat and -60 or -3 },
          [defs.grounded] = {},
          [scene.tags.body] = true,
          [scene.tags.hazard] = true,
        }
      end
      assert.equal("dead", (hold(levels.scene(text, { setup = setup }), 60)))
    end
  end)

  it("rule opens a door for a key", function()
    local function setup(scene)
      local key, door = scene:each("coin")(), scene:each("hazard")()
      local solids, collected = scene.world:getTag(scene.tags.solid), scene.world:getTag(scene.tags.collected)
      scene.world:getTag(scene.tags.hazard):delete(door)
      solids:add(door)
      scene.scheduler:add {
        name = "door",
        run = function()
          if collected:has(key) then solids:delete(door) end
        end,
      }
    end
    local scene = levels.scene("#o.P.^G\n#######", { setup = setup })
    assert.equal("playing", (hold(scene, 60, { x = 1 })))
    hold(scene, 60, { x = -1 })
    assert.equal("won", (hold(scene, 60, { x = 1 })))
  end)

  it("rule brings the player back", function()
    local scene, deaths = levels.scene("P.^\n###"), 0
    scene.scheduler:add {
      name = "respawn",
      run = function()
        if scene:getStatus() ~= "dead" then return end
        deaths, view(scene, "position").x = deaths + 1, 2
        scene:setStatus("playing")
      end,
    }
    assert.equal("playing", (hold(scene, 35, { x = 1 })))
    assert.equal(3, deaths)
  end)

  it("inputs join the stock ones, and are idle when left out", function()
    local scene = levels.scene("P\n#", { inputs = { dash = { false, true }, aim = { -1, 1 } } })
    local seen = {}
    scene.scheduler:add {
      name = "watch",
      run = function(ctx) seen[#seen + 1] = { ctx.input.x, ctx.input.dash, ctx.input.aim } end,
    }
    scene:step { x = 1, dash = true, aim = 0.5 }
    scene.step()
    assert.same({ { 1, true, 0.5 }, { 0, false, 0 } }, seen)
    assert.same({ false, true }, scene.inputs.jump)
  end)

  it("controller takes the stock one's place, with inputs of its own", function()
    local started = 0
    local jetpack = {
      name = "jetpack",
      gravity = 600,
      init = function() started = started + 1 end,
      run = function(ctx)
        if ctx.input.thrust then ctx.world:getStore(K.VelocityDef):write(ctx.scene.player, 0, -70) end
      end,
    }
    local scene = levels.scene("G\n.\n.\nP\n#", { controller = jetpack, inputs = { thrust = { false, true } } })
    assert.same({ "jetpack", "movers", "kinematics", "rules" }, scene.scheduler:order())
    assert.same({ thrust = { false, true } }, scene.inputs)
    assert.same({ "won", 35 }, { hold(scene, 60, { thrust = true }) })
    assert.equal(1, started)
    expect.raises(function() scene:step { jump = true } end, "jump", "thrust")
  end)

  it("controller can be top-down", function()
    local function run(ctx) ctx.world:getStore(K.VelocityDef):write(ctx.scene.player, 60 * ctx.input.x) end
    local scene = levels.scene("P.G\n...\n###", { controller = { run = run, topDown = true } })
    assert.equal("won", (hold(scene, 60, { x = 1 })))
    assert.equal(2, view(scene, "position").y)
  end)
end)
