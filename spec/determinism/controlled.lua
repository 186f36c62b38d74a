--- The busy scene again, with a stock controller in each of its walkers.
local Controllers = require("kinematics.controllers")
local Random = require("spec.support.random")
local play = require("spec.determinism.scene")

local KINDS = {
  [2] = { add = Controllers.addPlatformer, make = Controllers.makePlatformerSystem, def = Controllers.PlatformerDef },
  [3] = { add = Controllers.addWalker, make = Controllers.makeWalkerSystem, def = Controllers.WalkerDef },
}

local function tuningFor(dimensions, random)
  local tuning = { airControl = random:number(0.3, 1), jumpCut = random:number(0.2, 0.9) }
  if dimensions == 2 then
    tuning.wallSlide, tuning.wallJump = random:chance(0.5), random:chance(0.5)
  end
  return tuning
end

local function press(input, dimensions, random)
  input.x = random:number(-1.2, 1.2)
  input.jump = random:chance(0.4)
  input.down = random:chance(0.1)
  if dimensions == 3 then input.z = random:number(-1.2, 1.2) end
end

--- Returns the hash. `watch(scene)` is called after each tick.
return function(watch)
  local random, systems = Random.new(1), {}
  return play(function(scene)
    local world, dimensions, kind = scene.world, scene.dimensions, KINDS[scene.dimensions]
    systems[world] = systems[world] or kind.make()
    systems[world].run { world = world, dt = 1 / 60 }

    local tunings, inputs = world:getStore(kind.def), world:getStore(Controllers.InputDef)
    for id in scene.walkers:each() do
      if not tunings:has(id) then kind.add(world, id, tuningFor(dimensions, random)) end
      if random:chance(0.07) then press(inputs:get(id), dimensions, random) end
    end
    if watch then watch(scene) end
  end)
end
