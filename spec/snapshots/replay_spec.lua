-- A busy game, whose every decision follows from the world and the tick, must play the same from any copy of its state.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Random = require("spec.support.random")
local Stage = require("spec.support.stage")
local collect = require("spec.support.collect")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local seeds = require("spec.support.seeds")

local Coin = K.defineTag("coin")
local Score = K.defineComponent("score", { { "events", "integer", 0 }, { "last", "string" }, { "detail", "any" } })

local Game = {}
Game.__index = Game

local function buildLevel(stage, continuous)
  stage:solid { -16, 100, 232, 16 }
  stage:solid { -16, -200, 16, 300 }
  stage:solid { 200, -200, 16, 300 }
  if not continuous then return end
  stage:solid { 150, 70, 50, 30, slope = { topLeft = 30 } }
  stage:solid { 20, 60, 40, 4, oneWay = true }
  stage:mover { 70, 90, 30, 6, vx = 40, vy = -50 }
end

--- Each event is folded into the score, so that one lost, repeated or out of order changes the hash.
local function newTrigger(stage, scores, scoreId)
  local function handler(kind, weight)
    return function(ctx, body, coin)
      local events = (scores:read(scoreId) * 31 + weight + body % 1000 + coin % 1000) % 1000003
      scores:write(scoreId, events, kind, { body = body, coin = coin })
      if kind == "stay" and events % 5 == 0 then ctx.world:destroyEntity(coin) end
    end
  end
  local options = { a = Stage.Dynamic, b = Coin, swept = true }
  options.onEnter, options.onStay, options.onExit = handler("enter", 1), handler("stay", 2), handler("exit", 3)
  return stage.space.makeTrigger(options)
end

local function newGame(frame, seed)
  local stage = Stage.new(frame, frame.continuous and { moverTag = Stage.Mover, stepHeight = 4 } or nil)
  local self = setmetatable({ stage = stage, world = stage.world, seed = seed, coins = stage:tag(Coin) }, Game)
  buildLevel(stage, frame.continuous)
  self.scores, self.hero = stage:store(Score), stage:body({ 100, 40, 12, 14 }).id
  self.scores:set(self.hero, {})

  local is3D = frame.dimensions == 3
  local addController = is3D and Controllers.addWalker or Controllers.addPlatformer
  addController(self.world, self.hero, { topSpeed = 120, jumpSpeed = 360 })
  self.scheduler = K.newScheduler()
  self.scheduler:add(is3D and Controllers.makeWalkerSystem() or Controllers.makePlatformerSystem())
  self.scheduler:add(stage.system):add(newTrigger(stage, self.scores, self.hero))
  return self
end

function Game:decide(tick)
  local stage, random = self.stage, Random.new(self.seed * 10000 + tick)
  local input = self.world:getStore(Controllers.InputDef):get(self.hero)
  if random:chance(0.2) then
    input.x, input.jump = random:integer(-1, 1), random:chance(0.5)
  end

  local box = { random:number(0, 180), random:number(0, 84), 8, 8, vx = random:number(-400, 400) }
  local spawn = random:pick { "body", "body", "zone", "zone", "solid", false }
  box.tags = { spawn == "zone" and Coin or nil }
  if spawn then stage[spawn](stage, box) end

  local tag = random:pick { stage.dynamics, stage.statics, self.coins }
  local ids = collect(tag:each())
  if #ids > 7 then self.world:destroyEntity(ids[random:integer(7, #ids)]) end

  if tick % 25 == 0 then
    for id in stage.movers:each() do
      local vx, vy = stage.velocities:read(id)
      stage.velocities:write(id, -vx, -vy)
    end
  end
end

--- Plays the ticks from `first` to `last`, and gives the hash after each, by tick.
function Game:play(first, last, afterEach)
  local hashes = {}
  for tick = first, last do
    self:decide(tick)
    self.scheduler:run(self.stage.ctx)
    hashes[tick] = self.world:hash()
    if afterEach then afterEach(tick) end
  end
  return hashes
end

local function expectSame(original, again)
  for tick = 1, #original do
    expect.that(not again[tick] or again[tick] == original[tick], "the hashes part at tick %d", tick)
  end
end

local TICKS = 120

for frame in frames.plain() do
  describe("a busy game in " .. frame.name, function()
    it("plays the same again from snapshots restored in any order", function()
      seeds.each(3, function(random, seed)
        local game, snapshots = newGame(frame, seed), {}
        local hashes = game:play(1, TICKS, function(tick) snapshots[tick] = game.world:snapshot() end)
        assert.is_string(game.scores:get(game.hero).last)
        for _ = 1, 10 do
          local tick = random:integer(1, TICKS - 20)
          game.world:restore(snapshots[tick])
          assert.equal(hashes[tick], game.world:hash())
          expectSame(hashes, game:play(tick + 1, tick + 20))
          -- Wander into a future that never was, and let go of a late snapshot.
          game:play(5000, 5000 + random:integer(0, 10))
          snapshots[TICKS - random:integer(0, 19)] = nil
          collectgarbage()
        end
      end)
    end)

    it("plays the same whether or not snapshots are taken", function()
      local watched = newGame(frame, 1)
      expectSame(newGame(frame, 1):play(1, TICKS), watched:play(1, TICKS, function() watched.world:snapshot() end))
    end)

    it("plays the same again from a save loaded into a fresh world", function()
      seeds.each(3, function(_, seed)
        local game, saves = newGame(frame, seed), {}
        local hashes = game:play(1, TICKS, function(tick) saves[tick] = tick % 20 == 0 and game.world:serialize() end)
        for tick = 20, TICKS - 20, 20 do
          local fresh = newGame(frame, seed)
          fresh.world:deserialize(saves[tick])
          assert.equal(hashes[tick], fresh.world:hash())
          expectSame(hashes, fresh:play(tick + 1, tick + 20))
        end
      end)
    end)
  end)
end
