local K = require("kinematics")
local Stage = require("spec.support.stage")
local Watcher = require("spec.support.watcher")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local geometry = require("spec.support.geometry")
local seeds = require("spec.support.seeds")

local Player, Coin = Watcher.Player, Watcher.Coin

for frame in frames.plain { continuous = false } do
  describe("a trigger in " .. frame.dimensions .. "D", function()
    local stage
    before_each(function() stage = Stage.new(frame) end)

    it("reports an enter, stays, and an exit", function()
      local watcher = Watcher.new(stage, { onEnter = function(ctx) assert.equal(stage.ctx, ctx) end })
      local hero = watcher:player("hero", { 0, 0 })
      watcher:coin("gold", { 16, 0 })
      assert.equal("", watcher:run())
      hero:set { x = 1 }
      assert.equal("enter hero gold", watcher:run())
      assert.equal("stay hero gold", watcher:run())
      hero:set { x = 32 }
      assert.equal("exit hero gold", watcher:run())
      assert.equal("", watcher:run())
    end)

    it("reports exits before enters, and each kind in the order of a and then of b", function()
      local watcher = Watcher.new(stage)
      local ann, bob = watcher:player("ann", { 0, 0 }), watcher:player("bob", { 0, 0 })
      watcher:coin("new", { 100, 0 })
      watcher:coin("right", { 8, 0 })
      watcher:coin("left", { -8, 0 })
      stage:tag(Player):delete(ann.id)
      stage:tag(Player):add(ann.id)
      assert.equal("enter bob right, enter bob left, enter ann right, enter ann left", watcher:run())
      ann:set { x = 100 }
      bob:set { x = 100 }
      local exits = "exit bob right, exit bob left, exit ann right, exit ann left"
      assert.equal(exits .. ", enter bob new, enter ann new", watcher:run())
    end)

    it("reports each pair once within one tag, even when the tag's order changes", function()
      local watcher = Watcher.new(stage, { b = Player })
      local ann = watcher:player("ann", { 0, 0 })
      watcher:player("bob", { 8, 0 })
      assert.equal("enter ann bob", watcher:run())
      stage:tag(Player):delete(ann.id)
      stage:tag(Player):add(ann.id)
      assert.matches("^stay %a+ %a+$", watcher:run())
    end)

    it("never pairs an entity with itself", function()
      local watcher = Watcher.new(stage)
      stage:tag(Coin):add(watcher:player("midas", { 0, 0 }).id)
      assert.equal("", watcher:run())
    end)

    it("counts standing on something only with a margin", function()
      local strict, generous = Watcher.new(stage), Watcher.new(stage, { name = "generous", margin = 0.01 })
      generous:player("hero", { 0, 0.1, 1, 0.2 })
      generous:coin("plate", { 0, 0.3 })
      assert.equal("", strict:run())
      assert.equal("enter hero plate", generous:run())
    end)

    for loss, action in pairs {
      ["is destroyed"] = function(coin) coin:destroy() end,
      ["loses its tag"] = function(coin) stage:tag(Coin):delete(coin.id) end,
      ["loses its shape"] = function(coin) stage.shapes:delete(coin.id) end,
    } do
      it("reports an exit when a member " .. loss, function()
        local watcher = Watcher.new(stage)
        watcher:player("hero", { 0, 0 })
        local coin = watcher:coin("gold", { 0, 0 })
        watcher:run()
        action(coin)
        watcher:coin("heir", { 0, 0 })
        assert.equal("exit hero gold, enter hero heir", watcher:run())
      end)
    end

    it("gives a coin that a handler destroys to the first player only", function()
      local watcher = Watcher.new(stage, { onEnter = function(ctx, _, coin) ctx.world:destroyEntity(coin) end })
      watcher:player("ann", { 0, 0 })
      watcher:player("bob", { 0, 0 })
      watcher:coin("gold", { 0, 0 })
      assert.equal("enter ann gold", watcher:run())
      assert.equal("exit ann gold", watcher:run())
      assert.equal("", watcher:run())
    end)

    it("owes an exit, but no stay, to a pair that a handler broke up", function()
      local watcher = Watcher.new(stage, { onStay = function(ctx, _, coin) ctx.world:destroyEntity(coin) end })
      watcher:player("ann", { 0, 0 })
      watcher:player("bob", { 0, 0 })
      watcher:coin("gold", { 0, 0 })
      watcher:run()
      assert.equal("stay ann gold", watcher:run())
      assert.equal("exit ann gold, exit bob gold", watcher:run())
    end)

    it("leaves what a handler spawns for the next run", function()
      local watcher
      watcher = Watcher.new(stage, { onEnter = function() watcher:coin("more", { 0, 0 }) end })
      watcher:player("hero", { 0, 0 })
      watcher:coin("gold", { 0, 0 })
      assert.equal("enter hero gold", watcher:run())
      assert.equal("enter hero more, stay hero gold", watcher:run())
    end)

    it("neither repeats nor loses an event when a handler raises", function()
      local function fail(_, _, coin)
        if coin == stage.cursed then error("cursed") end
      end
      local watcher = Watcher.new(stage, { onEnter = fail, onExit = fail })
      local hero = watcher:player("hero", { 0, 0 })
      stage.cursed = watcher:coin("ruby", { 0, 0 }).id
      watcher:coin("gold", { 0, 0 })
      expect.fails(function() watcher:run() end, "cursed")
      assert.equal("enter hero ruby, enter hero gold, stay hero ruby", watcher:run())
      hero:set { x = 100 }
      expect.fails(function() watcher:run() end, "cursed")
      assert.equal("exit hero ruby, exit hero gold", watcher:run())
    end)

    it("needs only the handlers it is given", function()
      local exits = 0
      local function onExit() exits = exits + 1 end
      local trigger = stage.space.makeTrigger { a = Stage.Dynamic, b = Stage.Static, onExit = onExit }
      local wall = stage:solid { 0, 0 }
      stage:body { 0, 0 }
      trigger:run(stage.ctx)
      wall:destroy()
      trigger:run(stage.ctx)
      assert.equal(1, exits)
    end)

    it("remembers in the world, under its name", function()
      local watcher = Watcher.new(stage)
      watcher:player("hero", { 0, 0 })
      watcher:coin("gold", { 0, 0 })
      watcher:run()
      assert.matches("^stay", Watcher.new(stage):run())
      assert.matches("^enter", Watcher.new(stage, { name = "second" }):run())

      watcher.stage = Stage.new(frame)
      watcher:player("hero", { 0, 0 })
      watcher:coin("gold", { 0, 0 })
      assert.equal("enter hero gold", watcher:run())
    end)

    it("names a tag that the world has not registered", function()
      local trigger = stage.space.makeTrigger { a = Stage.Dynamic, b = K.defineTag("gem") }
      expect.raises(function() trigger.run(stage.ctx) end, "trigger", "gem", "regist")
    end)

    it("agrees with brute force while things wander, appear and vanish", function()
      seeds.each(5, function(random)
        local inside, actors = {}, {}
        local function note(before, after)
          return function(_, a, b)
            assert.equal(before, inside[a .. " " .. b])
            inside[a .. " " .. b] = after
          end
        end
        stage = Stage.new(frame)
        local watcher =
          Watcher.new(stage, { onEnter = note(nil, true), onStay = note(true, true), onExit = note(true) })
        for _ = 1, 40 do
          for _ = 1, 5 do
            local slot, box = random:integer(1, 20), { random:integer(0, 8) * 8, random:integer(0, 8) * 8 }
            if actors[slot] and random:chance(0.3) then actors[slot] = actors[slot]:destroy() end
            actors[slot] = actors[slot] or watcher[slot <= 6 and "player" or "coin"](watcher, "", box)
            actors[slot]:set { x = box[1] }
          end
          watcher:run()
          local expected = {}
          for a = 1, 6 do
            for b = 7, 20 do
              if actors[a] and actors[b] and geometry.overlaps(actors[a]:state(), actors[b]:state(), 0) then
                expected[actors[a].id .. " " .. actors[b].id] = true
              end
            end
          end
          assert.same(expected, inside)
        end
      end)
    end)
  end)
end

describe("a 3D trigger", function()
  it("can use a game's own position component", function()
    local Place = K.defineComponent("place", { "z", "y", "x" })
    local stage = Stage.new(frames.plain { dimensions = 3, continuous = false }())
    local watcher = Watcher.new(stage, { positionDef = Place })
    stage:store(Place):set(watcher:player("hero", { 0, 0 }).id, { x = 1, y = 2, z = 3 })
    stage:store(Place):set(watcher:coin("gold", { 900, 0 }).id, { x = 1, y = 2, z = 3 })
    assert.equal("enter hero gold", watcher:run())
  end)
end)
