--- Doors that open by a count, which the search leaves out at first.
local K = require("kinematics")
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")

local Presses = K.defineComponent("presses", { { "count", "integer", 0 }, { "isHeld", "boolean", false } })

--- `onPress` gives the next count. `isOpen` is asked with the count in every tick.
local function withPresses(text, isOpen, onPress)
  local function setup(scene)
    local presses = games.add(scene, Presses)
    games.every(scene, function(ctx)
      if ctx.input.fire and not presses.isHeld then
        presses.count = onPress and onPress(presses.count, scene) or presses.count + 1
      end
      presses.isHeld = ctx.input.fire
    end)
    games.addDoors(scene, function() return isOpen(presses.count, scene) end)
  end
  return games.of(text, { setup = setup, inputs = { fire = { false, true } } })
end

local function atLeast(needed)
  return function(count) return count >= needed end
end

local SHORT = games.corridor("PDG")
local WALKING = { inputs = { jump = { false }, down = { false } } }

describe("a door that counts", function()
  for _, needed in ipairs { 12, 15, 255 } do
    it(("opens after %d presses"):format(needed), function()
      local result = Solver.solve(withPresses(SHORT, atLeast(needed)), needed > 15 and WALKING or nil)
      assert.equal("solved", result.status)
      assert.is_true(result.recording.ticks >= 2 * needed - 1)
    end)
  end

  it("is not found beyond 256 values, and the counter is named", function()
    local result = Solver.solve(withPresses(SHORT, atLeast(2000)), WALKING)
    assert.same({ "not found", { "presses.count" } }, { result.status, result.resolution.ignored })
  end)

  it("may want one exact count, brought from elsewhere", function()
    local function onPress(count, scene) return games.isAt(scene, "switch") and count + 1 or count end
    local function isOpen(count, scene) return count == 37 and not games.isAt(scene, "switch") end
    assert.equal("solved", Solver.solve(withPresses(games.corridor("s..P.DG"), isOpen, onPress), WALKING).status)
  end)

  it("may have a dial that goes round", function()
    local function isOpen(count) return count == 43 end
    local newScene = withPresses(SHORT, isOpen, function(count) return (count + 1) % 50 end)
    assert.equal("solved", Solver.solve(newScene).status)
  end)

  it("may count down", function()
    local newScene = withPresses(SHORT, function(count) return count <= -30 end, function(count) return count - 1 end)
    assert.equal("solved", Solver.solve(newScene).status)
  end)

  it("may keep its count in a table", function()
    local function setup(scene)
      local bag = games.add(scene, games.Anything)
      bag.value = { presses = 0 }
      games.every(scene, function(ctx)
        if ctx.input.fire then bag.value = { presses = bag.value.presses + 1 } end
      end)
      games.addDoors(scene, function() return bag.value.presses >= 40 end)
    end
    assert.equal("solved", Solver.solve(games.of(SHORT, { setup = setup, inputs = { fire = { false, true } } })).status)
  end)

  it("may want two counts at once, and open some time after", function()
    local Lock = K.defineComponent("lock", { { "a", "integer", 0 }, { "b", "integer", 0 }, { "delay", "integer", 0 } })
    local function setup(scene)
      local lock = games.add(scene, Lock)
      games.every(scene, function(ctx)
        local name = games.isAt(scene, "switch") and "a" or "b"
        lock[name] = lock[name] + (ctx.input.fire and 1 or 0)
        if lock.a >= 20 and lock.b >= 30 then lock.delay = lock.delay + 1 end
      end)
      games.addDoors(scene, function() return lock.delay > 100 end)
    end
    local newScene = games.of(games.corridor("s.PDG"), { setup = setup, inputs = { fire = { false, true } } })
    assert.equal("solved", Solver.solve(newScene, WALKING).status)
  end)

  it("may stand between two jumps that only fine play makes", function()
    local text = ("#........#........G\n"):rep(4) .. "#P.......D........G\n###.....####.....##"
    assert.equal("solved", Solver.solve(withPresses(text, atLeast(20))).status)
  end)
end)
