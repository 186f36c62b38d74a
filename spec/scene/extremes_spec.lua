--- A game can write any finite value into the components that the stock systems read.
local Controllers = require("kinematics.controllers")
local core = require("kinematics.core")
local levels = require("spec.scene.levels")
local paths = require("kinematics.internal.engine.paths")
local seeds = require("spec.support.seeds")

local NUMBERS = { 0, 1, -1, 0.5, 5e-324, 1e-300, 1e9, -1e9, 1e154, 1e308, -1e308 }
local INTEGERS = { 0, 1, -1, 2 ^ 53, -2 ^ 63, rawget(math, "maxinteger") }
local KINDS = { tick = INTEGERS, from = "id", next = "id", previous = "id", lastGround = "id" }

local function newScene(dimensions)
  local scene = levels.scene(levels.busy[dimensions], { controller = { inheritVelocity = 1 } })
  local mover = scene.world:getTag(scene.tags.mover):each()()
  paths.add(scene.world, mover, { { x = 1, y = 1 }, { x = 3, y = 1 }, { x = 3, y = 2 } }, { speed = 9, wait = 0.1 })
  return scene
end

describe("the stock systems", function()
  it("either raise a clear error or leave a world that can be saved and loaded", function()
    seeds.each(40, function(random)
      local dimensions = random:integer(2, 3)
      local scene = newScene(dimensions)
      local world, tuningDef = scene.world, dimensions == 2 and Controllers.PlatformerDef or Controllers.WalkerDef
      local defs = { tuningDef, Controllers.StateDef, scene.defs.route, paths.PathDef, paths.WaypointDef }
      for _, input in ipairs(levels.randomPlay(random, dimensions, 60)) do
        local def = random:pick(defs)
        local ids, name = world:query(def):ids(), random:pick((select(2, core.describe(def))))
        local view, kind = world:getStore(def):get(random:pick(ids)), KINDS[name] or NUMBERS
        if type(view[name]) == "boolean" then
          view[name] = random:chance(0.5)
        else
          view[name] = kind == "id" and random:integer(1, 40) or random:pick(kind)
        end
        scene:setStatus("playing")
        local ok, message = pcall(scene.step, input)
        assert(ok or message:find("too large"), message)
      end
      local hash = world:hash()
      world:deserialize(world:serialize())
      assert.equal(hash, world:hash())
    end)
  end)
end)
