local Stage = require("spec.support.stage")
local Watcher = require("spec.support.watcher")
local checksum = require("spec.support.checksum")
local core = require("kinematics.core")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local game = require("spec.support.game")
local read = require("spec.support.read")

--- Written by the first release from `newScene()` after three ticks. It must load for ever, so never write it again.
local FIRST_VERSION = "spec/snapshots/version_1.save"

--- Small, but with everything a save can hold: a dead id, each type of field, a crushed body, a path and a trigger.
local function newScene()
  local stage = Stage.new(frames.plain { dimensions = 2, continuous = true }(), { moverTag = Stage.Mover })
  local watcher = Watcher.new(stage, { swept = true })
  stage:solid { -50, 100, 200, 16, slope = { bottomLeft = 4 } }
  stage:mover { -8, 66, 32, 16, vy = 120 }
  local hero = watcher:player("hero", { 0, 84, vx = 60 })
  stage:zone({ 0, 0 }):destroy()
  local coin = watcher:coin("gold", { 8, 84 })
  stage:store(game.Item):set(coin.id, { amount = -3, owner = hero.id, label = "gold", data = { 1.5, shiny = true } })
  return stage, watcher, hero, coin
end

local function playedScene()
  local stage, watcher = newScene()
  stage:tick(3, function() watcher:run() end)
  return stage
end

--- The save with one byte changed, and a checksum to match: what a faulty writer might produce.
local function rewritten(save, place, byte)
  local contents = save:sub(1, place - 1) .. string.char(byte) .. save:sub(place + 1, -9)
  return contents .. checksum(contents)
end

describe("the save format", function()
  local save = playedScene().world:serialize()

  it("ends with the documented checksum", function() assert.equal(checksum(save:sub(1, -9)), save:sub(-8)) end)

  it("of the first version still loads, and plays on", function()
    local text = read(FIRST_VERSION)
    local stage, watcher, hero, coin = newScene()
    stage.world:deserialize(text)
    assert.equal(playedScene().world:hash(), stage.world:hash())
    assert.same({ 1.5, -3, false, hero.id, "gold", { 1.5, shiny = true } }, { stage:store(game.Item):read(coin.id) })
    stage:tick()
    hero:expect { x = 4, y = 84 }
    assert.equal("stay hero gold", watcher:run())
  end)

  it("of a newer version is refused as such", function()
    local world = newScene().world
    expect.raises(function() world:deserialize(rewritten(save, 9, 3)) end, "deserialize", "newer", "3")
  end)

  it("with any one false byte under a true checksum is refused cheaply, or gives a world that works", function()
    local stage, watcher = newScene()
    local world, start, refusals = stage.world, stage.world:snapshot(), 0
    local hash = world:hash()
    for place = 1, #save - 8 do
      local loaded, message = pcall(world.deserialize, world, rewritten(save, place, 255 - save:byte(place)))
      if loaded then
        local before = world:hash()
        world:deserialize(world:serialize())
        assert.equal(before, world:hash())
        -- A false number may be large enough to overflow a position, which raises as it always does.
        local ok, problem = pcall(stage.tick, stage, 2, function() watcher:run() end)
        expect.that(ok or problem:find("overflow"), "byte %d: %s", place, problem)
        world:restore(start)
      else
        refusals = refusals + 1
        expect.that(not message:find("memory"), "byte %d: %s", place, message)
      end
      expect.that(world:hash() == hash and core.memoryOf(world) < 1e6, "byte %d left its mark", place)
    end
    assert.is_true(refusals > 100)
  end)
end)
