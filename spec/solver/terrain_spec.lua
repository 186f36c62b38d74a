--- Levels that are more than a list of fixed boxes.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")

local LEGEND = {
  [">"] = { surface = { vx = 20 } },
  I = { class = "ice", solid = true, properties = { grip = 0.05 } },
  c = { class = "crate", pushable = true },
  s = "switch",
}

local function of(text, loading, options)
  local level = assert(Level.parse(text, { legend = LEGEND, tiles = loading.tiles, classes = loading.classes }))
  return function() return Scene.new(level, options) end
end

local TILES, CLASSES = { tiles = true }, { classes = true }

describe("a grid", function()
  local function gap(tiles)
    local space = ("."):rep(tiles)
    return ("#.." .. space .. ".G\n"):rep(5) .. "#P." .. space .. ".G\n###" .. space .. "##"
  end

  it("has the same widest gap as boxes", function()
    assert.equal("solved", Solver.solve(of(gap(5), TILES)).status)
    assert.equal("not found", Solver.solve(of(gap(6), TILES)).status)
  end)

  it("walls a goal off by its cells, and not by its box", function()
    assert.matches("walled off", Solver.solve(of(games.corridor("P.#G"), TILES)).message)
    local high = Solver.solve(of("#####\n#..G#\n" .. ("#.###\n"):rep(4) .. "#P###\n#####", TILES))
    assert.equal("not found", high.status)
    assert.not_matches("walled off", high.message)
  end)

  it("has one-way cells to drop through, and pits to be stuck in", function()
    assert.equal("solved", Solver.solve(of("#P.#\n#==#\n#.G#\n####", TILES)).status)
    assert.equal(1, #Solver.findSoftlocks(of("#P..G#\n" .. ("##.###\n"):rep(4) .. "######", TILES)).softlocks)
  end)

  it("may be dug through by a game, and is the same grid whenever its cells are the same", function()
    local function digging(column)
      return function(scene)
        games.every(scene, function()
          if games.isAt(scene, "switch") then scene.grids[1]:set(column, 1, 0) end
        end)
      end
    end
    assert.equal("solved", Solver.solve(of(games.corridor("s..P.#G"), TILES, { setup = digging(6) })).status)
    assert.equal("not found", Solver.solve(of(games.corridor("s..P##G"), TILES, { setup = digging(6) })).status)
  end)
end)

describe("a crate", function()
  --- The goal is one tile too high for a jump from the floor.
  local function room(floor)
    local text = "#...........G#\n" .. ("#...........##\n"):rep(3) .. "#" .. floor .. "........##\n##############"
    return of(text, CLASSES)
  end

  it("is pushed to where it makes a step", function()
    assert.equal("solved", Solver.solve(room("Pc.")).status)
    assert.equal("not found", Solver.solve(room("P..")).status)
  end)

  it("is a softlock once it is pushed into a tunnel", function()
    local shaft = of("##..G#\n" .. ("##..##\n"):rep(3) .. "#.cP##\n######", CLASSES)
    assert.equal("solved", Solver.solve(shaft).status)
    assert.equal("found", Solver.findSoftlocks(shaft, { inputs = { down = { false } } }).status)
  end)
end)

describe("a surface", function()
  it("carries a player who does nothing", function()
    local idle = { inputs = { x = { 0 }, jump = { false } } }
    assert.equal("solved", Solver.solve(of("P...G\n>>>>>", CLASSES), idle).status)
  end)

  it("makes the grain of speed finer when it is slippery", function()
    local result = Solver.solve(of("#..#G\n" .. ("#..##\n"):rep(4) .. "#P.##\n#I###", CLASSES))
    assert.same({ "not found", 12 }, { result.status, result.resolution.speed })
  end)
end)

describe("a mover on a path", function()
  it("is ridden round its corners, and waited for at its stops", function()
    local path = { points = { { 0, 0 }, { 0, -80 }, { 112, -80 } }, speed = 60, wait = 2 }
    local text = "..........G\n..........#\n" .. (".\n"):rep(4) .. "P\n#M"
    assert.equal("solved", Solver.solve(games.of(text, nil, { M = { oneWay = true, move = path } })).status)
  end)
end)
