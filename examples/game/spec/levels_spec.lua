require("kinematics.busted")
local game = require("examples.game.init")

--- The same level, after `change(scene)`.
local function changed(name, change)
  local newScene = game.sceneOf(name)
  return function()
    local scene = newScene()
    change(scene)
    return scene
  end
end

local WALKING = { inputs = { jump = { false } } }

describe("the game", function()
  for _, name in ipairs(game.levels) do
    it(
      "lets " .. name .. " be finished, with no pickup out of reach",
      function() assert.is_completable(game.sceneOf(name), { pickups = true }) end
    )
  end

  it(
    "makes the player jump in the meadow",
    function() assert.is_not_completable(game.sceneOf("1-meadow.txt"), WALKING) end
  )

  it("keeps the cellar door shut without the key", function()
    local keyless = changed("5-cellar.txt", function(scene) scene.world:destroyEntity((scene:each("key")())) end)
    assert.is_reachable(keyless, "door", WALKING)
    assert.is_not_completable(keyless, WALKING)
  end)

  it(
    "keeps the tower for players with the full jump",
    function() assert.is_not_completable(game.sceneOf("3-tower.txt", { jumpSpeed = 250 })) end
  )

  it(
    "is still won by the recorded run past the guards",
    function() assert.is_winning(game.sceneOf("6-guards.txt"), "examples/game/recordings/6-guards.txt") end
  )
end)
