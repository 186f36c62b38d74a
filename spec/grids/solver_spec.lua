local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local Solver = require("kinematics.solver")

local DIRT, BEDROCK = 1, 2

--- A level with a block of dirt, `{ cx, cy, w, h }`. `fire` digs the cell below the player, or with `x` the one ahead.
local function diggingGame(text, dirt, bedrock)
  local level = assert(Level.parse(text))
  local function setup(scene)
    local world = scene.world
    local grid = world:spawnGrid { w = 40, h = 40, cellSize = 16 }
    world:getTag(scene.tags.solid):add(grid.id)
    grid:fill(dirt[1], dirt[2], dirt[3], dirt[4], DIRT)
    if bedrock then grid:set(bedrock[1], bedrock[2], BEDROCK) end
    local function dig(ctx)
      local x, y = world:getStore(scene.defs.position):read(scene.player)
      local cx, cy = grid:cellAt(x + 6 + 16 * ctx.input.x, y + (ctx.input.x == 0 and 23 or 7))
      if ctx.input.fire and grid:get(cx, cy) == DIRT then grid:set(cx, cy, 0) end
    end
    scene.scheduler:add { name = "dig", run = dig }
  end
  return function() return Scene.new(level, { setup = setup, inputs = { fire = { false, true } } }) end
end

local function shaft(depth) return "#P#\n" .. ("#.#\n"):rep(depth) .. "#G#\n###" end

describe("the solver, in a game that digs,", function()
  for name, newScene in pairs {
    ["through a floor"] = diggingGame(shaft(1), { 1, 1, 1, 1 }),
    ["down a deep shaft"] = diggingGame(shaft(30), { 1, 1, 1, 30 }),
    ["along a tunnel"] = diggingGame(
      ("#"):rep(24) .. "\n#P" .. ("."):rep(20) .. "G#\n" .. ("#"):rep(24),
      { 2, 1, 20, 1 }
    ),
    ["round what cannot be dug"] = diggingGame("#P..#\n#...#\n#...#\n#G###\n#####", { 1, 1, 3, 2 }, { 1, 1 }),
  } do
    it("finds the way " .. name, function()
      local result = Solver.solve(newScene)
      assert.equal("solved", result.status)
      assert.same({ true, "won" }, { result.recording:replay(newScene()) })
    end)
  end

  it(
    "finds none through bedrock",
    function() assert.equal("not found", Solver.solve(diggingGame(shaft(3), { 1, 1, 1, 3 }, { 1, 3 })).status) end
  )
end)
