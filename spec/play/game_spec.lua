-- scripts/check-play drives the same in a real window.
local Console = require("kinematics.internal.cli.console")
local Game = require("kinematics.internal.play.game")
local Level = require("kinematics.level")
local Recording = require("kinematics.recording")
local Scene = require("kinematics.scene")
local Screen = require("kinematics.internal.play.screen")
local Search = require("kinematics.internal.play.search")
local failure = require("kinematics.internal.cli.failure")
local newFolder = require("spec.support.folder")
local parse = require("kinematics.internal.cli.parse")
local standIn = require("spec.love.stand_in")
local theme = require("kinematics.internal.picture.theme")

local LEVEL = "P......G\n########"

local function newChannel()
  local items = {}
  return {
    push = function(_, item) items[#items + 1] = item end,
    pop = function() return table.remove(items, 1) end,
    peek = function() return items[1] end,
    getCount = function() return #items end,
  }
end

describe("kinematics play", function()
  local folder, love, game, screen, printed, threads

  before_each(function()
    folder, love, printed, threads = newFolder(), standIn(640, 400), "", {}
    -- A thread does its work only when it is waited for.
    local function newThread()
      local thread = {}
      function thread.start(_, job, news, stop)
        threads[#threads + 1] = thread
        function thread.wait()
          if not thread.ended then Search.work(job, news, stop) end
          thread.ended = true
        end
      end
      function thread.isRunning() return not thread.ended end
      return thread
    end
    love.thread = { newChannel = newChannel, newThread = newThread }
  end)
  after_each(function()
    folder.remove()
    rawset(_G, "love", nil)
  end)

  local function frames(count)
    for _ = 1, count do
      game:update(1 / 60)
      screen:update(1 / 60)
    end
    screen:draw()
    assert.same({}, love.stack)
  end

  local function hold(key, count)
    game:press(key)
    screen:press(key)
    frames(count or 1)
    game:release(key)
  end

  local function open(...)
    local stream = { flush = function() return true end }
    function stream.write(_, ...)
      printed = printed .. table.concat { ... }
      return stream
    end
    local console = Console.new { out = stream, err = stream, isTerminal = function() return false end }
    game = Game.new(parse({ "play", ... }, console), console)
    screen = Screen.new(game)
    frames(1)
  end

  local function save(name, text)
    folder.write(name, text)
    frames(17)
  end

  local function playerX()
    local scene = game.playtest.scene
    return (scene.world:getStore(scene.defs.position):read(scene.player))
  end

  it("reloads a saved level, and keeps the player", function()
    open(folder.write("a.txt", LEVEL))
    hold("right", 10)
    frames(20)
    local x = playerX()
    assert.same({}, love.find("fill", theme.hazard))
    save("a.txt", "P....^.G\n########")
    assert.same({ x, 1 }, { playerX(), #love.find("fill", theme.hazard) })
    frames(60)
    assert.matches("^[^\n]*a.txt: reloaded, with the player still at [%d.]+, 2\n$", printed)
  end)

  it("keeps the last good level while the file is broken, unplayable or gone", function()
    open(folder.write("a.txt", LEVEL))
    for text, cause in pairs { ["P?\255\254"] = "line 1, column 2", ["..G\n###"] = "no start", [""] = "a.txt" } do
      local scene = game.playtest.scene
      save("a.txt", text)
      assert.matches(cause, love.text(), 1, true)
      assert.matches("last level that loaded", love.text())
      assert.equal(scene, game.playtest.scene)
    end
    os.remove(folder.path("a.txt"))
    hold("right", 70)
    assert.matches("cannot read it.*a.txt: won after", printed)
    hold("return")
    assert.equal(2, playerX())
    save("a.txt", LEVEL)
    assert.not_matches("last level", love.text())
    assert.equal(4, select(2, printed:gsub("kinematics: ", "")))
  end)

  it("watches a map's tileset, also one that is yet to be made", function()
    local map = [[<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" source="%s"/><layer name="solid" width="1" height="1"><data encoding="csv">1</data></layer>
      <objectgroup><object id="1" name="start" x="0" y="-16" width="16" height="16"/></objectgroup></map>]]
    local tileset = '<tileset name="set" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>'
    folder.write("a.tsx", tileset)
    open(folder.write("a.tmx", map:format("a.tsx")))
    save("a.tsx", "<tileset")
    assert.matches("a.tsx", game.problem)
    save("a.tsx", tileset)
    assert.is_nil(game.problem)
    save("a.tmx", map:format("b.tsx"))
    local earlier = game.subject
    save("b.tsx", tileset)
    assert.is_true(game.problem == nil and game.subject ~= earlier)
  end)

  it("reloads a scene script's modules, and outlives an error in its systems", function()
    local path = package.path
    finally(function()
      package.path, package.loaded.own_rule = path, nil
    end)
    package.path = folder.path("?.lua;") .. path
    folder.write("own_rule.lua", "return function(ctx) assert(not ctx.input.jump, 'no jumping') end")
    local script = [[
      local Level, Scene, rule = require("kinematics.level"), require("kinematics.scene"), require("own_rule")
      local function setup(scene) scene.scheduler:add { name = "own", run = rule } end
      return function() return Scene.new(assert(Level.load(%q)), { setup = setup }) end]]
    open(folder.write("scene.lua", script:format(folder.write("a.txt", LEVEL))), "--script")
    hold("space", 5)
    assert.matches("no jumping", love.text())
    assert.equal(2, game.playtest.tick)
    hold("r", 2)
    assert.not_matches("no jumping", love.text())

    save("own_rule.lua", "return function() end")
    hold("space", 5)
    assert.is_nil(game.crash)
    save("a.txt", "P^\n##")
    assert.equal(1, #love.find("fill", theme.hazard))
    assert.equal(Scene, require("kinematics.scene"))
  end)

  it("saves a recording that replays with the same tuning", function()
    open(folder.write("a.txt", LEVEL), "--top-speed", "200", "--record", folder.path("{name}.rec"))
    hold("right", 60)
    hold("f2")
    assert.matches("saved %d+ ticks in .*a.rec", love.text())
    local scene = Scene.new(assert(Level.parse(LEVEL)), { controller = { topSpeed = 200 } })
    assert.same({ true, "won" }, { assert(Recording.load(folder.path("a.rec"))):replay(scene) })
  end)

  it("refuses to start without a level to play, or with a recording that would take its place", function()
    local function refusal(...)
      local words = { ... }
      return select(2, failure.attempt(function() open(words[1], words[2], words[3]) end))
    end
    assert.matches("none.txt: cannot read it", refusal(folder.path("none.txt")))
    assert.matches("a.txt: .*no start", refusal(folder.write("a.txt", "G\n#")))
    assert.matches("will not overwrite", refusal(folder.write("a.txt", LEVEL), "--record", folder.path("a.txt")))
  end)

  it("shows the solver's route as a ghost, and solves again after each reload, one search at a time", function()
    open(folder.write("a.txt", LEVEL), "--solve")
    assert.matches("solving", love.text())
    folder.write("a.txt", "broken") -- the search is of the level that is being played
    threads[1].wait()
    frames(1)
    local before = love.find("fill", theme.path)[1]
    frames(10)
    assert.is_true(love.find("fill", theme.path)[1][1] > before[1])
    assert.matches("a.txt: solved in", printed)

    save("a.txt", LEVEL .. "#")
    save("a.txt", "..#.\n..#.\n..#.\n..#.\n..#.\nP.#G\n####")
    assert.same({ 2, {} }, { #threads, love.find("fill", theme.path) })
    threads[2].wait()
    frames(1)
    threads[3].wait()
    frames(1)
    assert.matches("not found", love.text())
    assert.equal(1, #love.find("fill", theme.body))
    hold("g")
    assert.not_matches("not found", love.text())
  end)

  it("says why a level cannot be solved, and ends a search before it quits", function()
    open(folder.write("a.txt", "P\n#"))
    hold("g")
    threads[1].wait()
    frames(1)
    assert.matches("no goal", love.text())
    save("a.txt", LEVEL)
    game:close()
    assert.is_true(threads[2].ended)
  end)

  it("keeps the player in sight in a long level, at any zoom", function()
    open(folder.write("a.txt", "P\n" .. ("#"):rep(400)))
    for _, key in ipairs { "=", "=", "-", "-", "-", "return" } do
      for _, step in ipairs { { "right", 150 }, { key, 1 } } do
        hold(step[1], step[2])
        local box = love.find("fill", theme.player)[1]
        assert.is_true(box[1] >= 0 and box[3] <= 640 and box[2] >= 0 and box[6] <= 400)
      end
    end
  end)

  it("shows 3D in two panels, through the ceiling, and the debug view on Tab", function()
    open(folder.write("a.txt", "y = 3\n#\ny = 1\nP\ny = 0\n#"))
    local solids = {}
    for _, item in ipairs(love.drawn) do
      if item.colour == theme.edge and item.opacity == 1 then solids[item.scissor] = (solids[item.scissor] or 0) + 1 end
    end
    assert.same({ [0] = 1, [188] = 2 }, solids)
    assert.matches("from above.*from the side", love.text())
    assert.same({}, love.find("dot", theme.contact))
    hold("tab")
    assert.equal(1, #love.find("line", theme.contact)) -- from above, the normal points at the eye
    assert.matches("position 0.5, 1.9, 0.5\nvelocity 0, 0, 0\nground, normal 0, 1, 0", love.text())
  end)
end)
