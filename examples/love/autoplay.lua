-- Plays the game by pressing its keys, and raises unless all goes as planned.
local K = require("kinematics")

--- Gives a function that plays one frame. That returns true until the end, and the name of any moment worth a picture.
return function(game, playtest, press, release)
  local scene, down = playtest.scene, {}
  local position = scene.world:getStore(K.PositionDef):get(scene.player)
  local grounded = scene.world:getStore(K.GroundedDef):get(scene.player)

  --- Holds these keys, and no others, for some frames.
  local function hold(frames, ...)
    for _, key in ipairs(down) do
      release(key)
    end
    down = { ... }
    for _, key in ipairs(down) do
      press(key)
    end
    for _ = 1, frames do
      playtest:update(scene.dt)
      coroutine.yield(true)
    end
  end

  local function expect(moment, condition)
    local format = "autoplay: %s is not as planned: %s at %.1f, %.1f on tick %d, with %d coins"
    assert(
      condition,
      format:format(moment, scene:getStatus(), position.x, position.y, playtest.tick, (game.coins(scene)))
    )
    coroutine.yield(true, moment)
  end

  return coroutine.wrap(function()
    hold(85, "right")
    expect("hill", game.coins(scene) == 2 and grounded.onGround)

    hold(42, "right")
    local safeTick, safeHash = playtest.tick, scene.world:hash()
    hold(30, "right")
    expect("dead", scene:getStatus() == "dead")

    hold(playtest.tick - safeTick, "r")
    expect("rewinding", scene.world:hash() == safeHash)

    hold(36, "right", "space")
    hold(20, "right")
    hold(58)
    hold(22, "right")
    hold(1, "tab")
    hold(70)
    expect("lift", grounded.onGround and position.y < 150)

    hold(40)
    hold(12, "left", "space")
    hold(30, "left")
    hold(20, "left", "space")
    hold(22, "left")
    hold(22, "left", "space")
    expect("ledges", not grounded.onGround)

    hold(14, "left", "space")
    hold(12, "left")
    hold(36, "left", "space")
    hold(60, "left")
    expect("won", scene:getStatus() == "won" and game.coins(scene) == 7)
  end)
end
