--- A game's system may do anything to the world while C is searching it. Under the sanitizers, this is a fuzzer.
local K = require("kinematics")
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")
local seeds = require("spec.support.seeds")

local TAGS = { "solid", "mover", "pickup", "hazard", "goal" }
local EXTREMES = { 0, -1e300, 1e300, 1e-300, 2 ^ 53, -7.5 }

local function newMeddlers(scene, random)
  local world, defs = scene.world, scene.defs
  local snapshot, save, defined = world:snapshot(), world:serialize(), 0
  local function anyEntity() return random:pick(world:query(defs.position):ids()) end
  local function anyStore() return world:getStore(random:pick { defs.position, defs.velocity, defs.shape }) end
  local function anyTag() return world:getTag(scene.tags[random:pick(TAGS)]) end
  return {
    function() world:destroyEntity(anyEntity()) end,
    function() anyStore():delete(anyEntity()) end,
    function() anyStore():write(anyEntity(), random:pick(EXTREMES), random:pick(EXTREMES)) end,
    function() anyTag():add(anyEntity()) end,
    function() anyTag():delete(anyEntity()) end,
    function() world:spawn { [defs.position] = { x = random:pick(EXTREMES), y = 0 }, [defs.velocity] = {} } end,
    function() world:restore(snapshot) end,
    function() world:deserialize(save) end,
    function() collectgarbage("step") end,
    function()
      defined = defined + 1
      local late = world:registerComponent(K.defineComponent("late" .. defined, { { "value", "any" } }))
      late:set(anyEntity(), { value = random:pick { 0 / 0, 1 / 0, "text", { 1 } } })
    end,
  }
end

describe("a search whose world is meddled with", function()
  it("ends in a result, or in an error that says what is wrong", function()
    seeds.each(12, function(random, seed)
      local function setup(scene)
        local meddlers, ticks = newMeddlers(scene, random), 0
        games.every(scene, function()
          ticks = ticks + 1
          if ticks > 1210 and random:chance(0.01) then pcall(random:pick(meddlers)) end
        end)
      end
      local newScene = games.of("#######\n#oP.L#G\n#######", { setup = setup }, { L = { h = 2, move = { y = 8 } } })
      local ok, result = pcall(seed % 2 == 0 and Solver.solve or Solver.findSoftlocks, newScene, { maxTicks = 6000 })
      if ok then return assert.is_string(result.status) end
      assert(result:find("state outside its world") or result:find("would overflow"), result)
    end)
  end)
end)
