-- Snapshots share what has not changed, so this hops about a branching history of a world too big to copy by accident.
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")
local game = require("spec.support.game")
local seeds = require("spec.support.seeds")

local EVERYWHERE, WINDOW = { -1e6, -1e6, 2e6, 2e6 }, { 200, 200, 300, 300 }

local function addSolid(stage, random)
  local id = stage:solid({ random:integer(0, 60) * 16, random:integer(0, 60) * 16 }).id
  stage:store(game.Item):set(id, { label = "solid " .. id })
end

--- A few changes, or now and then enough to make stores grow and close their gaps.
local function change(stage, random)
  local ids, kinds = stage:query(EVERYWHERE), { "add", "destroy", "move", "relabel", "retag" }
  local flood = random:chance(0.2) and random:pick(kinds)
  for _ = 1, flood and 400 or 5 do
    local kind, id = flood or random:pick(kinds), random:pick(ids)
    if kind == "add" or not stage.world:isAlive(id) then
      if kind ~= "destroy" then addSolid(stage, random) end
    elseif kind == "destroy" then
      stage.world:destroyEntity(id)
    elseif kind == "move" then
      stage.positions:write(id, random:number(0, 1000))
    elseif kind == "relabel" then
      stage:store(game.Item):get(id).label = "label " .. random:integer(1, 1e6)
    else
      stage.statics:delete(id)
      stage.statics:add(id)
    end
  end
end

--- A save holds the state in full, and the index is asked apart from it.
local function observe(stage) return stage.world:serialize() .. table.concat(stage:query(WINDOW), " ") end

for frame in frames.plain { continuous = false } do
  describe("a large world in " .. frame.dimensions .. "D", function()
    it("returns exactly to any snapshot of a branching history, while others are dropped", function()
      seeds.each(2, function(random)
        local stage, kept = Stage.new(frame), {}
        for _ = 1, 700 do
          addSolid(stage, random)
        end
        for _ = 1, 40 do
          local moment = kept[random:integer(1, 8)]
          if moment and random:chance(0.5) then
            stage.world:restore(moment.snapshot)
            assert.is_true(moment.observed == observe(stage))
          end
          change(stage, random)
          kept[random:integer(1, 8)] = { snapshot = stage.world:snapshot(), observed = observe(stage) }
          if random:chance(0.5) then change(stage, random) end
          if random:chance(0.1) then collectgarbage() end
        end
      end)
    end)
  end)
end
