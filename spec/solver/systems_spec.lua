--- What a game's own systems may do to the scene that is being searched.
local K = require("kinematics")
local Solver = require("kinematics.solver")
local expect = require("spec.support.expect")
local games = require("spec.solver.games")

local corridor, every, isAt = games.corridor, games.every, games.isAt

local function statusOf(text, setup, inputs)
  return Solver.solve(games.of(text, { setup = setup, inputs = inputs }), { maxTicks = 400000 }).status
end

--- A door that asks this stays shut until the player comes, so that only the switch's own state tells of it.
local function isPast(scene, x) return scene.world:getStore(K.PositionDef):read(scene.player) > x end

describe("a game's system", function()
  for _, values in ipairs { { nil, 0 }, { nil, false }, { false, 0 }, { 0, "0" }, { true, 1 }, { nil, "" } } do
    it(
      ("may change a field of any type from %s to the %s %s"):format(
        tostring(values[1]),
        type(values[2]),
        tostring(values[2])
      ),
      function()
        local function setup(scene)
          local switch = games.add(scene, games.Anything)
          switch.value = values[1]
          every(scene, function()
            if isAt(scene, "switch") then switch.value = values[2] end
          end)
          games.addDoors(scene, function() return switch.value == values[2] and isPast(scene, 80) end)
        end
        assert.equal("solved", statusOf(corridor("s..P.DG"), setup))
      end
    )
  end

  it("may destroy a lever, which a door asks after only when the player is there", function()
    local function setup(scene)
      local lever, at = scene:each("switch")()
      every(scene, function()
        if scene.world:getStore(K.PositionDef):read(scene.player) < at.x + 4 then scene.world:destroyEntity(lever) end
      end)
      games.addDoors(scene, function() return not scene.world:isAlive(lever) and isPast(scene, 80) end)
    end
    assert.equal("solved", statusOf(corridor("s..P.DG"), setup))
  end)

  it("may take the name of a stock one", function()
    local function setup(scene)
      local door, solids = scene:each("door")(), scene.world:getTag(scene.tags.solid)
      solids:add(door)
      scene.scheduler:remove("movers")
      local function run()
        if isAt(scene, "switch") then solids:delete(door) end
      end
      scene.scheduler:add { name = "movers", runAfter = { "controller" }, runBefore = { "kinematics" }, run = run }
    end
    assert.equal("solved", statusOf(corridor("s....P.DG"), setup))
  end)

  it("may wrap the scene's step", function()
    local function setup(scene)
      local door, solids, step = scene:each("door")(), scene.world:getTag(scene.tags.solid), scene.step
      solids:add(door)
      function scene.step(...)
        if isAt(scene, "switch") then solids:delete(door) end
        return step(...)
      end
    end
    assert.equal("solved", statusOf(corridor("s....P.DG"), setup))
  end)

  for _, speed in ipairs { 1, 8 } do
    it(("may move bullets by writing their position, %d pixels a tick, to a switch far away"):format(speed), function()
      local Bullet = K.defineTag("bullet")
      local function setup(scene)
        local world, reload, isHit = scene.world, games.add(scene, games.Number), games.add(scene, games.Anything)
        local bullets, positions = world:registerTag(Bullet), world:getStore(K.PositionDef)
        every(scene, function(ctx)
          reload.value = math.max(0, reload.value - 1)
          if ctx.input.fire and reload.value == 0 then
            local x, y = positions:read(scene.player)
            reload.value = 20
            world:spawn { [K.PositionDef] = { x = x, y = y }, [Bullet] = true }
          end
          for id in bullets:each() do
            local x, y = positions:read(id)
            positions:write(id, x + speed, y)
            if x > 300 then
              isHit.value = true
              world:destroyEntity(id)
            end
          end
        end)
        games.addDoors(scene, function() return isHit.value end)
      end
      assert.equal("solved", statusOf(corridor("P.DG" .. ("."):rep(16)), setup, { fire = { false, true } }))
    end)
  end

  for name, def in pairs { position = K.PositionDef, shape = K.ShapeAabbDef } do
    it("may delete the player's " .. name .. ", which is its death", function()
      local function setup(scene)
        every(scene, function()
          local x = scene.world:getStore(K.PositionDef):read(scene.player)
          if x and x > 40 then scene.world:getStore(def):delete(scene.player) end
        end)
      end
      assert.equal("not found", statusOf(corridor("P...G"), setup))
    end)
  end

  it("may destroy the player in the first tick", function()
    local function setup(scene)
      every(scene, function() scene.world:destroyEntity(scene.player) end)
    end
    assert.equal("not found", statusOf(corridor("P.G"), setup))
  end)

  it("may slow time down, and change the input", function()
    local function setup(scene)
      local function run(ctx)
        ctx.dt = isAt(scene, "spot") and scene.dt / 4 or scene.dt
        ctx.input.x = -ctx.input.x
      end
      scene.scheduler:add { name = "slow", runBefore = { "controller" }, run = run }
    end
    assert.equal("solved", statusOf(corridor("P.x.G"), setup))
  end)

  it("may raise an error, which passes through with its traceback", function()
    local function explode() error("the cannon is broken") end
    local function setup(scene)
      every(scene, function()
        if isAt(scene, "spot") then explode() end
      end)
    end
    local _, trace = xpcall(function() statusOf(corridor("P.x.G"), setup) end, debug.traceback)
    assert.matches("the cannon is broken.*explode", trace)
  end)

  it("may not store what cannot be saved", function()
    local function setup(scene)
      local field = games.add(scene, games.Anything)
      every(scene, function() field.value = isAt(scene, "spot") and print or nil end)
    end
    assert.matches(
      "not plain data: it holds a function",
      expect.fails(function() statusOf(corridor("P.x.G"), setup) end)
    )
  end)
end)

describe("a game with many inputs", function()
  --- Three buttons flip switches that do nothing, and `dash` crosses the gap.
  local function setup(scene)
    local Lamps =
      K.defineComponent("lamps", { { "a", "boolean", false }, { "b", "boolean", false }, { "c", "boolean", false } })
    local lamps, velocity = games.add(scene, Lamps), scene.world:getStore(K.VelocityDef):get(scene.player)
    local function run(ctx)
      for _, name in ipairs { "a", "b", "c" } do
        lamps[name] = lamps[name] ~= ctx.input[name]
      end
      if ctx.input.dash then velocity.vx = 300 end
    end
    scene.scheduler:add { name = "abilities", runAfter = { "controller" }, runBefore = { "kinematics" }, run = run }
  end
  local BUTTON = { false, true }
  local INPUTS = { a = BUTTON, b = BUTTON, c = BUTTON, dash = BUTTON }
  local STOCK_ONLY = { inputs = { a = { false }, b = { false }, c = { false }, dash = { false } } }

  it("is solved with the stock ones when they are enough", function()
    local newScene = games.of("#P....G\n##...##", { setup = setup, inputs = INPUTS })
    local narrowed = Solver.solve(newScene, STOCK_ONLY)
    assert.equal(narrowed.ticks, Solver.solve(newScene).ticks)
  end)

  it("is solved with one more soon after", function()
    local newScene =
      games.of(("#..........G\n"):rep(4) .. "#P.........G\n##........##", { setup = setup, inputs = INPUTS })
    assert.equal("not found", Solver.solve(newScene, STOCK_ONLY).status)
    assert.equal("solved", Solver.solve(newScene, { maxTicks = 100000 }).status)
  end)

  it("is solved when two are needed at once", function()
    local function both(scene)
      games.every(scene, function(ctx)
        if ctx.input.a and ctx.input.c and isAt(scene, "spot") then scene:setStatus("won") end
      end)
    end
    assert.equal("solved", statusOf(corridor("P.x#G"), both, INPUTS))
  end)
end)
