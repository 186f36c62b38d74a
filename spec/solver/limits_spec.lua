--- The limits of the stock controllers, found without the solver by trying every take-off tick.
local Scene = require("kinematics.scene")
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")

--- Whether running, and holding jump from some tick on, wins.
local function someTakeOffWins(newScene)
  local scene = newScene()
  for _ = 1, 60 do
    local before, status = scene.world:snapshot(), nil
    for _ = 1, 90 do
      status = scene:step { x = 1, jump = true }
    end
    if status == "won" then return true end
    scene.world:restore(before)
    scene:step { x = 1 }
  end
  return false
end

local function largest(build, controller)
  local size = 0
  while someTakeOffWins(games.of(build(size + 1), { controller = controller })) do
    size = size + 1
  end
  return size
end

--- The goal is a whole column, so that no jump flies over it. The wall behind keeps the search small.
local function gap(tiles)
  local space = ("."):rep(tiles)
  return ("#.." .. space .. ".G\n"):rep(5) .. "#P." .. space .. ".G\n###" .. space .. "##"
end

local function wall(tiles) return ("#...G\n"):rep(3) .. ("#..##\n"):rep(tiles - 1) .. "#P.##\n#####" end

local function gap3(tiles)
  local space = ("."):rep(tiles)
  local function side(row) return ("#"):rep(tiles + 5) .. "\n" .. row .. "\n" .. ("#"):rep(tiles + 5) .. "\n" end
  local above = side("#.." .. space .. ".G")
  return "y = 0\n" .. side("###" .. space .. "##") .. "y = 1\n" .. side("#P." .. space .. ".G") .. "y = 2..5\n" .. above
end

local function statusOf(text, controller) return Solver.solve(games.of(text, { controller = controller })).status end

describe("the solver", function()
  -- stylua: ignore
  local cases = {
    { "widest gap", gap, 5 },
    { "highest wall", wall, 3 },
    { "widest gap without coyote time", gap, 5, { coyoteTime = 0 } },
    { "highest wall of a lower jump", wall, 2, { jumpSpeed = 340 } },
    { "widest gap in 3D", gap3, 5 },
  }
  for _, case in ipairs(cases) do
    local name, build, tiles, controller = case[1], case[2], case[3], case[4]
    it("agrees on the " .. name .. ", and one tile past it", function()
      assert.equal(tiles, largest(build, controller))
      assert.equal("solved", statusOf(build(tiles), controller))
      assert.equal("not found", statusOf(build(tiles + 1), controller))
    end)
  end

  it("takes the whole run-up when it is slow to gather speed", function()
    local level = {
      solids = {
        { x = -16, y = -96, w = 16, h = 112 },
        { x = 0, y = 0, w = 48, h = 16 },
        { x = 131, y = 0, w = 32, h = 16 },
      },
      objects = {
        { class = "start", x = 36, y = -16, w = 12, h = 16 },
        { class = "goal", x = 147, y = -4, w = 16, h = 4 },
      },
    }
    local controller = { topSpeed = 140, acceleration = 200, airControl = 0, coyoteTime = 0 }
    assert.equal("solved", Solver.solve(function() return Scene.new(level, { controller = controller }) end).status)
  end)

  it("scales the grain of speed to the tuning", function()
    local function grainOf(controller)
      local result =
        Solver.solve(games.of("#..#G\n" .. ("#..##\n"):rep(4) .. "#P.##\n#####", { controller = controller }))
      assert.equal("not found", result.status)
      return result.resolution.speed
    end
    assert.same({ 96, 48, 6 }, { grainOf {}, grainOf { acceleration = 300 }, grainOf { airControl = 0 } })
  end)

  it("turns round on a ledge, though braking and turning start alike", function()
    local newScene = games.of("k.P.D.G\n#######", { setup = games.keyAndDoor })
    assert.equal("solved", Solver.solve(newScene, { inputs = { jump = { false } } }).status)
  end)

  it("finds a jump that only one take-off tick makes", function()
    local function level(pixels)
      local far = { { x = 0, y = 0, w = 48, h = 16 }, { x = 48 + pixels, y = 0, w = 64, h = 16 } }
      local objects =
        { { class = "start", x = 8, y = 0 }, { class = "goal", x = 80 + pixels, y = -64, w = 16, h = 64 } }
      return function() return Scene.new { solids = far, objects = objects } end
    end
    local pixels = 80
    while someTakeOffWins(level(pixels + 1)) do
      pixels = pixels + 1
    end
    assert.is_true(pixels > 88)
    assert.equal("solved", Solver.solve(level(pixels)).status)
  end)
end)
