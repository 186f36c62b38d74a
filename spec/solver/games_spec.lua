--- The solver on scenes that a game has added to. Corridors one tile high keep the searches that run dry short.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Solver = require("kinematics.solver")
local expect = require("spec.support.expect")
local games = require("spec.solver.games")

local Number, Anything = games.Number, games.Anything
local add, corridor, every, isAt = games.add, games.corridor, games.every, games.isAt

local function solve(text, setup, legend)
  return Solver.solve(games.of(text, { setup = setup }, legend), { maxTicks = 400000 })
end

describe("movers", function()
  local FERRY = { F = { move = { x = 160, speed = 20 } } }

  it("are waited for, however slow", function()
    local newScene = games.of("G...............P\n#FF............##", nil, FERRY)
    local result = Solver.solve(newScene)
    assert.is_true(result.recording.ticks > 600)
  end)

  it("are timed from far above", function()
    local text = "#P.#\n##.#\n" .. ("##.#\n"):rep(12) .. "##.########\n#.........#\n#........G#\n#^^^^^^FF^#"
    assert.equal("solved", solve(text, nil, { F = { move = { x = -96, speed = 30 }, y = -2 } }).status)
  end)

  it("do not keep a search from running dry", function()
    local result = solve("#######\n#P..#G#\n#F..###", nil, { F = { move = { x = 16 } } })
    assert.equal("not found", result.status)
  end)
end)

describe("things that move by themselves", function()
  it("are timed when a system writes their position", function()
    local function setup(scene)
      local clock, saw = add(scene, Number), scene:each("enemy")()
      scene.world:getTag(scene.tags.hazard):add(saw)
      every(scene, function()
        clock.value = clock.value + 1
        scene.world:getStore(K.PositionDef):get(saw).y = clock.value % 200 > 170 and -16 or 16
      end)
    end
    assert.is_true(solve(corridor("P...e...G"), setup).recording.ticks > 170)
  end)

  it("are timed when they blink", function()
    local function setup(scene)
      local clock, flames, hazards = add(scene, Number), {}, scene.world:getTag(scene.tags.hazard)
      for id in scene:each("enemy") do
        flames[#flames + 1] = id
      end
      every(scene, function()
        clock.value = (clock.value + 1) % 180
        for index, id in ipairs(flames) do
          local set = (clock.value + index * 50) % 180 < 22 and hazards.delete or hazards.add
          set(hazards, id)
        end
      end)
    end
    assert.equal("solved", solve(corridor("P..e..e..e..G"), setup).status)
  end)
end)

describe("a door", function()
  it(
    "is opened with a key that lies the other way",
    function() assert.equal("solved", solve(corridor("k..........P.D.G"), games.keyAndDoor).status) end
  )

  it("stays shut when the key is behind it, with coins and a score", function()
    local result = solve(corridor("oooooPoooooDkG"), function(scene)
      games.keyAndDoor(scene)
      local score, collected = add(scene, Number), scene.world:getTag(scene.tags.collected)
      every(scene, function()
        for id in collected:each() do
          score.value = score.value + 10
          scene.world:destroyEntity(id)
        end
      end)
    end)
    assert.equal("not found", result.status)
    assert.equal("key", result.unreached[1].class)
  end)

  it("is opened by every coin", function()
    local function setup(scene)
      games.addDoors(scene, function() return scene.world:getTag(scene.tags.pickup):count() == 0 end)
    end
    assert.equal("solved", solve(corridor("o.o.oPo.o.DG"), setup).status)
  end)

  it("is opened by a switch that sets a field", function()
    local function setup(scene)
      local switch = add(scene, Number)
      every(scene, function() switch.value = isAt(scene, "switch") and 1 or switch.value end)
      games.addDoors(scene, function() return switch.value == 1 end)
    end
    assert.equal("solved", solve(corridor("s....P.DG"), setup).status)
  end)

  for name, open in pairs {
    moved = function(world, door) world:getStore(K.PositionDef):write(door, 0, -1000) end,
    shrunk = function(world, door) world:getStore(K.ShapeAabbDef):write(door, 16, 1) end,
  } do
    it("is " .. name .. " out of the way by a switch that remembers nothing", function()
      local function setup(scene)
        local door = scene:each("door")()
        scene.world:getTag(scene.tags.solid):add(door)
        every(scene, function()
          if isAt(scene, "switch") then open(scene.world, door) end
        end)
      end
      assert.equal("solved", solve(corridor("s...............P.DG"), setup).status)
    end)
  end

  it("is opened by what a table holds", function()
    local function setup(scene)
      local bag = add(scene, Anything)
      bag.value = {}
      every(scene, function()
        if isAt(scene, "switch") and not bag.value.key then bag.value = { key = true } end
      end)
      games.addDoors(scene, function() return bag.value.key end)
    end
    assert.equal("solved", solve(corridor("s....P.DG"), setup).status)
  end)

  it("that shuts again is reached in time, or is not", function()
    local function openFor(ticks)
      return function(scene)
        local timer = add(scene, Number)
        every(scene, function() timer.value = isAt(scene, "switch") and ticks or math.max(0, timer.value - 1) end)
        games.addDoors(scene, function() return timer.value > 0 end)
      end
    end
    assert.equal("solved", solve(corridor("s..P.D.G"), openFor(50)).status)
    assert.equal("not found", solve(corridor("s..P.D.G"), openFor(15)).status)
  end)
end)

describe("a counter that never repeats", function()
  local function withClock(more)
    return function(scene)
      local clock = add(scene, Number)
      every(scene, function(ctx) clock.value = clock.value + ctx.dt end)
      if more then more(scene, clock) end
    end
  end

  it("is left out, and named", function()
    local result = solve(corridor("P#G"), withClock())
    assert.equal("not found", result.status)
    assert.same({ "number.value" }, result.resolution.ignored)
    assert.matches("leaving out number.value", result.message, 1, true)
  end)

  it("is found when only play moves it", function()
    local result = solve(corridor("P#G"), function(scene)
      local jumps, state = add(scene, Number), scene.world:getStore(Controllers.StateDef):get(scene.player)
      every(scene, function() jumps.value = jumps.value + (state.jumped and 1 or 0) end)
    end)
    assert.equal("not found", result.status)
    assert.same({ "number.value" }, result.resolution.ignored)
  end)

  it("is waited for", function()
    local result = solve(
      corridor("P.DG"),
      withClock(function(scene, clock)
        games.addDoors(scene, function() return clock.value > 30 end)
      end)
    )
    assert.is_true(result.recording.ticks > 1800)
  end)

  it("is raced against", function()
    local result = solve(
      "P..^..#..^..G\n#############",
      withClock(function(scene, clock)
        local function run()
          if clock.value > 1.7 then scene:setStatus("dead") end
        end
        scene.scheduler:add { name = "limit", run = run }
      end)
    )
    assert.equal("solved", result.status)
  end)

  it("may be the ids of bullets", function()
    local result = solve(corridor("P.#G"), function(scene)
      local world, reload, bullets = scene.world, add(scene, Number), scene.world:getTag(scene.tags.hazard)
      every(scene, function()
        reload.value = (reload.value + 1) % 30
        if reload.value > 0 then return end
        for id in bullets:each() do
          world:destroyEntity(id)
        end
        bullets:add(world:spawn { [K.PositionDef] = { x = 0, y = 0 }, [K.ShapeAabbDef] = { w = 2, h = 2 } })
      end)
    end)
    assert.equal("not found", result.status)
  end)
end)

describe("a game's own moves", function()
  it("include a double jump", function()
    local function setup(scene)
      local world, used = scene.world, add(scene, Number)
      local state = world:getStore(Controllers.StateDef):get(scene.player)
      local function run(ctx)
        if world:getStore(K.GroundedDef):read(scene.player) then
          used.value = 0
        elseif ctx.input.jump and not state.jumpHeld and state.coyote == 0 and used.value == 0 then
          used.value, state.coyote = 1, ctx.dt
        end
      end
      scene.scheduler:add { name = "double jump", runBefore = { "controller" }, run = run }
    end
    assert.equal("solved", solve("...G\n" .. ("...#\n"):rep(5) .. "P..#\n####", setup).status)
  end)

  it("include wall jumps", function()
    local text = "#..G\n" .. ("#..#\n"):rep(10) .. "#P.#\n####"
    assert.equal("solved", Solver.solve(games.of(text, { controller = { wallJump = true } })).status)
  end)

  it("may take the stock controller's place under its name", function()
    local function setup(scene)
      local velocities = scene.world:getStore(K.VelocityDef)
      local function run(ctx) velocities:write(scene.player, ctx.input.x * 180, ctx.input.jump and 0 or 90) end
      scene.scheduler:remove("controller")
      scene.scheduler:add { name = "controller", runBefore = { "kinematics" }, run = run }
    end
    assert.equal("solved", solve("P............\n.............\n............G\n^^^^^^^^^^^^#", setup).status)
  end)

  it("include dropping through, which the stock scene has too", function()
    local text = "#P.#\n#==#\n#.G#\n####"
    -- Any system of a game's own, even an idle one, makes the solver stop assuming what the player can do.
    local function addIdleSystem(scene)
      every(scene, function() end)
    end
    assert.equal("solved", solve(text, addIdleSystem).status)
    assert.equal("solved", solve(text).status)
  end)

  it("may be flight, with inputs of its own", function()
    local function fly(ctx)
      local velocity = ctx.world:getStore(K.VelocityDef):get(ctx.scene.player)
      velocity.vx = 90
      if ctx.input.flap then velocity.vy = -200 end
    end
    local options = { controller = { run = fly, gravity = 600 }, inputs = { flap = { false, true } } }
    assert.equal("solved", Solver.solve(games.of("....^...G\n.........\nP...^....\n#^^^^^^^^", options)).status)
    assert.equal("not found", Solver.solve(games.of("....###\nP...#G#\n#...###", options)).status)
  end)

  it("may be seen from above", function()
    local function walk(ctx)
      ctx.world:getStore(K.VelocityDef):write(ctx.scene.player, ctx.input.x * 60, ctx.input.y * 60)
    end
    local options = { controller = { run = walk, topDown = true }, inputs = { x = { 0, -1, 1 }, y = { 0, -1, 1 } } }
    assert.equal("solved", Solver.solve(games.of("#######\n#P#..G#\n#.#.###\n#...#.#\n#######", options)).status)
  end)
end)

describe("state outside the world", function()
  local function refuses(text, setup)
    assert.matches("the scene keeps state outside its world", expect.fails(function() solve(text, setup) end))
  end

  it("is never taken for solved", function()
    refuses(corridor("s....P.DG"), function(scene)
      local isOpen = false
      every(scene, function() isOpen = isOpen or isAt(scene, "switch") end)
      games.addDoors(scene, function() return isOpen end)
    end)
  end)

  it("is never taken for not found", function()
    refuses(corridor("P.........G"), function(scene)
      local ticks = 0
      every(scene, function()
        ticks = ticks + 1
        if ticks > 200 then scene:setStatus("dead") end
      end)
    end)
  end)

  it("is found between two fresh scenes", function()
    local built = 0
    refuses(corridor("PG"), function(scene)
      built = built + 1
      add(scene, Number).value = built
    end)
  end)

  it("does not include what a system's init builds", function()
    local result = solve(corridor("P..G"), function(scene)
      local number
      local function init() number = add(scene, Number) end
      scene.scheduler:add { name = "late", init = init, run = function() number.value = 1 end }
    end)
    assert.equal("solved", result.status)
  end)
end)
