-- Has a finalizer make the state's first world and index at the collector's N-th chance, while the module is itself
-- loading or making its first world. Prints what that index finds afterwards, or nothing if there was no such chance.
local memory = require("spec.support.memory")

local during, chance = arg[1], tonumber(arg[2])
local core = during == "newWorld" and require("kinematics.core")
local isArmed, addSolid, index

local function useFirst()
  local K = require("kinematics")
  local Solid, world = K.defineTag("solid"), K.newWorld()
  local positions, shapes = world:registerComponent(K.Position3DDef), world:registerComponent(K.ShapeAabb3Def)
  local solids = world:registerTag(Solid)
  index = world:getIndex3(Solid)
  function addSolid()
    local id = world:createEntity()
    positions:set(id, { x = 0, y = 0, z = 0 })
    shapes:set(id, { w = 1, h = 1, d = 1 })
    solids:add(id)
  end
end

local function finalize()
  if isArmed then chance = chance - 1 end
  if chance == 0 then return useFirst() end
  memory.onCollection(finalize)
end

-- A whole cycle at every chance.
if _VERSION == "Lua 5.4" then
  collectgarbage("incremental", 1, 1000, 40)
elseif memory.HAS_MODES then
  collectgarbage("incremental")
  memory.pace(1, 0) -- Lua 5.5 takes 0 for no limit.
else
  memory.pace(1, 1e6)
end
memory.onCollection(finalize)
collectgarbage()

isArmed = true
if core then
  core.newWorld()
else
  require("kinematics.core")
end
isArmed = false
memory.pace(200, 200)
memory.collect()
if not index then return end

-- Whatever was wrongly freed is now written over, so that using it shows without a sanitizer too.
local litter = {}
for number = 1, 2000 do
  litter[#litter + 1] = ("\255"):rep(number % 200) .. number
end
addSolid()
print(#index:query { center = { x = 0.5, y = 0.5, z = 0.5 }, half = { x = 1.5, y = 1.5, z = 1.5 } })
