local K = require("kinematics")
local Solver = require("kinematics.solver")
local expect = require("spec.support.expect")
local games = require("spec.solver.games")

--- Two pits that are too deep to jump out of. `?` is the bottom of the second.
local PITS = [[
#............#
#P..........G#
###.####..####
###.####..####
###.####..####
###.####??####
##############]]

local NO_DROPPING = { inputs = { down = { false } } }

local function withBottom(character) return games.of((PITS:gsub("%?", character))) end

local function columnsOf(result)
  local columns = {}
  for index, softlock in ipairs(result.softlocks) do
    columns[index] = math.floor(softlock.x / 16) + 1
  end
  table.sort(columns)
  return columns
end

describe("a softlock", function()
  it("is listed once for each pit, where the player stands, with a recording that leads there", function()
    local newScene = withBottom(".")
    local result = Solver.findSoftlocks(newScene)
    assert.same({ "found", true, 2 }, { result.status, result.exhausted, #result.softlocks })
    assert.equal(4, columnsOf(result)[1])
    assert.near(9.5, columnsOf(result)[2], 0.5)
    assert.matches("^found 2 softlocks: .* in column 4 of row 6", result.message)
    for _, softlock in ipairs(result.softlocks) do
      local scene = newScene()
      assert.same({ true, "playing" }, { softlock.recording:replay(scene) })
      local x, y = scene.world:getStore(K.PositionDef):read(scene.player)
      assert.same({ x + 6, y + 7, 89 }, { softlock.x, softlock.y, y + 7 })
    end
  end)

  it("is none where the player can die, or jump out", function()
    assert.same({ 4 }, columnsOf(Solver.findSoftlocks(withBottom("^"))))
    assert.same({ 4 }, columnsOf(Solver.findSoftlocks(withBottom("#"))))
    local result = Solver.findSoftlocks(games.of("#P..G#\n##.###\n######"))
    assert.same({ "none", {}, true }, { result.status, result.softlocks, result.exhausted })
    assert.matches("^no softlocks", result.message)
  end)

  it("is none where the widest jump leads on, and is one where the gap is a tile wider", function()
    local function statusOf(tiles)
      local function row(left, right) return "#" .. left .. ("."):rep(tiles) .. right .. "#\n" end
      local text = row("...", "."):rep(4) .. row("...", "G") .. row(".==", "#") .. row("...", "#") .. row("P#.", "#")
      return Solver.findSoftlocks(games.of(text .. row("##.", "#") .. ("#"):rep(tiles + 6))).status
    end
    assert.same({ "none", "found" }, { statusOf(5), statusOf(6) })
  end)

  it("is none where a slow lift comes to the rescue", function()
    local text = "#P...G#\n" .. ("##..###\n"):rep(6) .. "##LL###\n#######"
    local lift = { L = { oneWay = true, h = 4, move = { y = -64, speed = 12 } } }
    assert.equal("none", Solver.findSoftlocks(games.of(text, nil, lift)).status)
  end)

  it("is the start of a level that can be neither won nor lost", function()
    local result = Solver.findSoftlocks(games.of(games.corridor("P..#G")))
    assert.same({ 1, 0 }, { #result.softlocks, result.softlocks[1].recording.ticks })
  end)

  it("is a room that can be entered without its key", function()
    local text = "#######\n#k.P..#\n" .. ("#####.#\n"):rep(4) .. "#GD...#\n#######"
    local result = Solver.findSoftlocks(games.of(text, { setup = games.keyAndDoor }), NO_DROPPING)
    assert.same({ 1, 105 }, { #result.softlocks, result.softlocks[1].y })
    local safe = text:gsub("k%.P%.", "..Pk")
    assert.equal("none", Solver.findSoftlocks(games.of(safe, { setup = games.keyAndDoor }), NO_DROPPING).status)
  end)

  it("is such a room too when only the pickups tell of the key", function()
    local function setup(scene)
      local positions, collected = scene.world:getStore(K.PositionDef), scene.world:getTag(scene.tags.collected)
      games.addDoors(scene, function()
        local x, y = positions:read(scene.player)
        return collected:count() == 2 and x < 52 and y > 90
      end)
    end
    local text = "#######\n#o.Po.#\n" .. ("#####.#\n"):rep(4) .. "#GD...#\n#######"
    assert.equal("found", Solver.findSoftlocks(games.of(text, { setup = setup }), NO_DROPPING).status)
  end)

  it("is found in 3D", function()
    local floor, ring = "#####\n#####\n#####\n", "#####\n#.###\n#####\n"
    local result = Solver.findSoftlocks(games.of("y = 0\n" .. floor .. "y = 1..3\n" .. ring .. "y = 4\n.\n...PG\n"))
    assert.equal(1, #result.softlocks)
    assert.near(1.5, result.softlocks[1].x, 0.21)
    assert.near(1.5, result.softlocks[1].z, 0.21)
  end)

  it("depends on the goal and the inputs", function()
    local newScene = games.of("#P..G#\n##x###\n######")
    assert.equal("found", Solver.findSoftlocks(newScene, { inputs = { jump = { false } } }).status)
    assert.equal("none", Solver.findSoftlocks(newScene, { inputs = { jump = { false } }, goal = "spot" }).status)
  end)

  it("is not ruled out when the budget runs out", function()
    local needed = Solver.findSoftlocks(games.of("#P..G#\n##.###\n######")).ticks
    local result = Solver.findSoftlocks(games.of("#P..G#\n##.###\n######"), { maxTicks = needed - 1 })
    assert.same({ "out of budget", false }, { result.status, result.exhausted })
    assert.matches("raise maxTicks", result.message)
  end)

  it("has no option for pickups", function()
    local message = expect.raises(function() Solver.findSoftlocks(withBottom("."), { pickups = true }) end)
    assert.matches('Solver.findSoftlocks: unknown option "pickups"', message, 1, true)
  end)
end)
