local roles = require("kinematics.internal.level.roles")

describe("the role of an object", function()
  local function roleOf(object)
    return roles.of {
      class = object.class or "",
      name = object.name or "",
      properties = object.properties or {},
      layer = object.layer,
    }
  end

  it("follows the usual names, as a class or a name", function()
    for role, names in pairs {
      start = { "start", "Player", "player-start", "Spawn Point", "mainPlayer", "PLAYER_1", "hero" },
      goal = { "goal", "Exit", "ExitDoor", "level_end", "FinishLine" },
      hazard = { "hazard", "Spikes", "KillZone", "lava_pit" },
      pickup = { "coin", "CoinEntity", "red key", "power-up" },
      [false] = { "EnemySpawn", "PlayerBullet", "ExitSign", "KeyDoor", "trapDoor", "monkey", "point", "ladder" },
    } do
      for _, name in ipairs(names) do
        assert.equal(role or nil, roleOf { class = name }, name)
        assert.equal(role or nil, roleOf { name = name }, name)
      end
    end
  end)

  it("goes by a property first, then the class, then the name", function()
    assert.equal("hazard", roleOf { class = "coin", properties = { isLethal = true } })
    assert.equal("pickup", roleOf { class = "coin", name = "exit", properties = { isLethal = "false" } })
  end)

  it("goes by the layer only when there is nothing else", function()
    assert.equal("pickup", roleOf { layer = "Exits/Coins" })
    assert.is_nil(roleOf { name = "camera", layer = "Player" })
  end)
end)
