local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local levels = require("spec.scene.levels")

local hold, view = levels.hold, levels.view
local RIGHT = { x = 1 }

--- A row of things on a floor, which may have holes.
local rows = {
  ["2D"] = function(things, floor) return levels.scene(things .. "\n" .. floor) end,
  ["3D"] = function(things, floor) return levels.scene("y = 0\n" .. floor .. "\ny = 1\n" .. things) end,
}

for name, row in pairs(rows) do
  describe("a " .. name .. " scene", function()
    it("is won at the goal, and then stands still", function()
      local scene = row("P..G.", "#####")
      assert.equal("won", (hold(scene, 60, RIGHT)))
      local hash = scene.world:hash()
      assert.equal("won", scene:step(RIGHT))
      assert.same({ "won", hash }, { scene:getStatus(), scene.world:hash() })
    end)

    it("is lost in a hazard, which a jump clears", function()
      assert.equal("dead", (hold(row("P.^..G", "######"), 60, RIGHT)))
      assert.equal("won", (hold(row("P.^..G", "######"), 90, { x = 1, jump = true })))
    end)

    it("is lost by a fall, once the player is wholly below the level", function()
      for _, x in ipairs { 1, -1 } do
        local scene = row("P.....", "#....#")
        hold(scene, 30, { x = x })
        assert.equal("dead", (hold(scene, 60)))
        local y, vy = view(scene, "position").y, view(scene, "velocity").vy
        local depth = name == "2D" and y - 32 or -(y + 0.9)
        assert.is_true(depth > 0 and depth <= math.abs(vy) / 60)
      end
    end)

    it(
      "has an open top, and runs without a goal",
      function() assert.equal("playing", (hold(row("P", "#"), 100, { jump = true }))) end
    )

    it("collects the pickups that the player touches", function()
      local scene = row("oPoo.G.o", "########")
      hold(scene, 60, RIGHT)
      local pickups, collected, found =
        scene.world:getTag(scene.tags.pickup), scene.world:getTag(scene.tags.collected), {}
      for id in scene:each("coin") do
        assert.not_equal(pickups:has(id), collected:has(id))
        found[#found + 1] = collected:has(id)
      end
      assert.same({ false, true, true, false }, found)
    end)

    it("carries an idle player on a lift", function()
      local scene = row("P", "M")
      local player, lift = view(scene, "position"), view(scene, "position", scene.entities.solids[1])
      local gap, from, furthest = player.y - lift.y, lift.y, 0
      for _ = 1, 400 do
        assert.equal("playing", scene:step())
        assert.is_true(view(scene, "grounded").onGround)
        expect.near(gap, player.y - lift.y)
        furthest = math.max(furthest, math.abs(lift.y - from))
      end
      expect.near(name == "2D" and 32 or 2, furthest)
    end)

    it("is lost when the game destroys the player", function()
      local scene = row("P", "#")
      scene.scheduler:add {
        name = "smite",
        runBefore = { "controller" },
        run = function(ctx) ctx.world:destroyEntity(scene.player) end,
      }
      assert.same({ "dead", "dead", "dead" }, { scene:step(), scene:step(), scene:getStatus() })
    end)
  end)
end

describe("a scene", function()
  local FLOOR, START = { x = -100, y = 0, w = 200, h = 16 }, { class = "start", x = 0, y = 0 }

  it("is lost when the goal and a hazard are reached together", function()
    local objects =
      { START, { class = "hazard", x = 20, y = -9, w = 9, h = 9 }, { class = "goal", x = 20, y = -9, w = 9, h = 9 } }
    assert.equal("dead", (hold(Scene.new { solids = { FLOOR }, objects = objects }, 60, RIGHT)))
  end)

  it("is won at a goal that is a point, in the air or on the floor", function()
    for _, y in ipairs { -5, 0 } do
      local objects = { START, { class = "goal", x = 40, y = y } }
      assert.equal("won", (hold(Scene.new { solids = { FLOOR }, objects = objects }, 60, RIGHT)))
    end
  end)

  it("lets no fall skip a thin hazard", function()
    for y = -100, -80 do
      local objects = { { class = "start", x = 0, y = -2000 }, { class = "hazard", x = -50, y = y, w = 100 } }
      local scene = Scene.new({ solids = { FLOOR }, objects = objects }, { controller = { height = 2 } })
      assert.equal("dead", (hold(scene, 200)))
    end
  end)

  it("is lost on a hazard that is also solid, but not beside one that is not", function()
    local objects = { START, { class = "hazard", x = 30, y = 0, w = 16, h = 16 } }
    assert.equal("dead", (hold(Scene.new { solids = { FLOOR }, objects = objects }, 40, RIGHT)))
    objects[2] = { class = "hazard", x = 6, y = -16, w = 16, h = 16 }
    assert.equal("playing", (hold(Scene.new { solids = { FLOOR }, objects = objects }, 40)))
  end)

  it("is lost under a crusher", function()
    local press = { x = -20, y = -40, w = 40, h = 10, move = { y = 30, speed = 60 } }
    assert.same({ "dead", 17 }, { hold(Scene.new { solids = { FLOOR, press }, objects = { START } }, 60) })
  end)

  it("walks along z in 3D", function()
    local scene = levels.scene("y = 0\n#\n#\n#\ny = 1\nP\n.\nG")
    assert.equal("won", (hold(scene, 60, { z = 1 })))
  end)

  describe("with a mover", function()
    local function withMover(move)
      local scene =
        Scene.new { solids = { FLOOR, { x = 500.1, y = 0.3, w = 16, h = 16, move = move } }, objects = { START } }
      return scene, view(scene, "position", scene.entities.solids[2]), view(scene, "route", scene.entities.solids[2])
    end

    it("sends it at its speed to the end of its travel and back", function()
      local scene, place = withMover { x = 30, y = -40, speed = 60 }
      for tick = 1, 200 do
        scene:step()
        local along = 50 - math.abs(tick % 100 - 50)
        expect.near({ x = 500.1 + 0.6 * along, y = 0.3 - 0.8 * along }, place)
      end
    end)

    it("comes round to the very same state, whatever the speed", function()
      for speed, period in pairs { [37] = 2 * 35, [1e6] = 2, [21] = 120 } do
        local scene, place = withMover { x = -21, speed = speed }
        hold(scene, period + period / 2)
        expect.near(479.1, place.x)
        local hash = scene.world:hash()
        hold(scene, 20 * period)
        assert.equal(hash, scene.world:hash())
      end
    end)

    it("holds it while its route has no speed", function()
      local scene, place, route = withMover { x = 100, speed = 60 }
      hold(scene, 10)
      route.speed = 0
      hold(scene, 10)
      expect.near(510.1, place.x)
      route.speed = 60
      hold(scene, 10)
      expect.near(520.1, place.x)
    end)
  end)

  it("refuses bad input, and changes nothing", function()
    local scene = levels.scene("P\n#")
    local hash = scene.world:hash()
    expect.raises(function() scene:step { x = 1, jmup = true } end, "scene:step", "jmup", "down, jump, x")
    expect.raises(function() scene:step { z = 1 } end, '"z"')
    expect.raises(function() scene:step { x = 0 / 0 } end, "input x", "NaN")
    expect.raises(function() scene:step { x = true } end, "input x", "true")
    expect.raises(function() scene:step { jump = 1 } end, "input jump", "boolean")
    expect.raises(function() scene:step("left") end, "input", "left")
    expect.raises(function() scene:setStatus("lost") end, "scene:setStatus", "lost")
    expect.raises(function() scene.getStatus() end, "colon")
    assert.equal(hash, scene.world:hash())
  end)
end)
