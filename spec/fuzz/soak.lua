--- Plays a world in which things come and go all the time, and fails if memory grows or a dead id comes back.
---
---   scripts/lua spec/fuzz/soak.lua [TICKS]
local K = require("kinematics")
local Random = require("spec.support.random")
local core = require("kinematics.core")
local invariants = require("spec.robustness.invariants")
local kit = require("spec.robustness.kit")
local memory = require("spec.support.memory")
local that = require("spec.support.expect").that

local LIVING, ROUNDS, SLOTS = 24, 10, 2 ^ 24

--- Solids appear ever further away, so an index that never gives up a cell shows as growth.
local function newcomer(random, tick)
  local x, y = random:number(-15, 15), random:number(0, 4)
  local parts = random:pick {
    kit.moving(kit.box(x, y, 0.8, 0.9, kit.Walker), random:number(-6, 6), 0),
    kit.moving(kit.box(x, y, 1, 1, kit.Crate), random:number(-6, 6), 0),
    kit.moving(kit.box(x, y, 2, 0.3, kit.Solid, kit.Mover), random:number(-2, 2), random:number(-2, 2)),
    kit.box(x, y, 2, 2, kit.Coin),
    kit.box(x + tick, y, random:pick { 1, 7, 50 }, 1, kit.Solid, kit.Block),
  }
  parts[kit.Item] = { label = "born at " .. tick, extra = { tick } }
  return parts
end

-- LuaJIT keeps compiled traces on the heap that is measured here.
if rawget(_G, "jit") then rawget(_G, "jit").off() end

local ticks = math.ceil((tonumber(arg[1]) or 1e6) / ROUNDS) * ROUNDS
local random, world, systems = Random.new(1), kit.newWorld(), kit.newSystems(nil, function() end)
local ctx, positions = { world = world, dt = 1 / 60 }, world:getStore(K.PositionDef)
world:spawn(kit.box(-50, -1, 100, 1, kit.Solid, kit.Block))
local living, dead, snapshots, newestIn, inWorld, inLua = {}, {}, {}, {}, {}, {}

print("     tick  world bytes    Lua bytes")
for tick = 1, ticks do
  local place = random:integer(1, LIVING)
  if living[place] then
    world:destroyEntity(living[place])
    -- Ever fewer are replaced, so the sample keeps ids of every age.
    if tick <= 200 or random:chance(200 / tick) then dead[random:integer(1, 100)] = living[place] end
  end
  local id = world:spawn(newcomer(random, tick))
  -- Ids ascend within each slot, which shows that none comes twice without keeping them all.
  that(id > (newestIn[id % SLOTS] or 0), "the id %.0f was given out before", id)
  living[place], newestIn[id % SLOTS] = id, id

  for _, system in ipairs(systems) do
    system.run(ctx)
  end
  local ghost = dead[tick % 100 + 1]
  that(not ghost or not (world:isAlive(ghost) or positions:has(ghost)), "entity %.0f came back to life", ghost or 0)
  if tick % 10 == 0 then table.insert(snapshots, 1, world:snapshot()) end
  if #snapshots > 8 then table.remove(snapshots) end

  if tick % (ticks / ROUNDS) == 0 then
    invariants.check(world, random)
    inLua[#inLua + 1] = memory.inUse() * 1024
    inWorld[#inWorld + 1] = core.memoryOf(world)
    print(("%9d %12.0f %12.0f"):format(tick, inWorld[#inWorld], inLua[#inLua]))
  end
end

-- Lists keep the room of their busiest moment, so a little is still added after the first rounds.
that(inWorld[ROUNDS] < 1.25 * inWorld[3], "the world grew from %d to %d bytes", inWorld[3], inWorld[ROUNDS])
that(inLua[ROUNDS] < inLua[3] + 2 ^ 17, "Lua's heap grew from %.0f to %.0f bytes", inLua[3], inLua[ROUNDS])
