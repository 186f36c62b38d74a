--- What one pass has seen, and so whether a state is new or is merged with an earlier one.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local core = require("kinematics.core")
local makePhases = require("kinematics.internal.solver.phases")

local fingerprint, MIX = core.fingerprint, require("kinematics.internal.solver.resolutions").MIX

--- In grains of speed: anything faster is all one.
local FASTEST = 32
--- Against a clock, coming this many ticks sooner is worth a second visit.
local SOONER = 10

--- What `look` found out about the state that the scene is in.
---@class kinematics.internal.Sight
---@field cell number its key at the resolution of the pass
---@field zone number|false a coarser key, which goes with the phases of things near by
---@field layer integer numbers the sets of facts
---@field isNewCell boolean
---@field isStill boolean
---@field onBrink boolean in the air, and still allowed to jump
---@field pace number differs when the horizontal velocity does

--- Whether the state that the scene is in is new. From then on it is not.
---@alias kinematics.internal.Look fun(
---  x: number, y: number, z: number, grounded: boolean, bag: kinematics.internal.Bag, time: integer): boolean

---@class kinematics.internal.Merging
---@field look kinematics.internal.Look
---@field sight kinematics.internal.Sight of the last look
---@field keys integer
---@field layers integer

--- A function that takes a key for a bag, unless the key has had one with all the same pickups or more.
---@param merging kinematics.internal.Merging
---@param most number of bags for one key
---@return fun(key: number, bag: kinematics.internal.Bag): boolean
local function makeClaims(merging, most)
  local fullest, others = {}, {}
  return function(key, bag)
    local held = fullest[key]
    if held == bag then return false end
    if not held then
      fullest[key], merging.keys = bag, merging.keys + 1
      return true
    end
    if held.covers[bag] then return false end
    if bag.covers[held] then
      fullest[key] = bag
      return true
    end

    local rest = others[key] or {}
    for index = 1, #rest do
      if rest[index].covers[bag] then return false end
    end
    if bag.size > held.size then
      fullest[key], bag = bag, held
    elseif #rest + 1 >= most then
      return false
    end
    rest[#rest + 1], others[key], merging.keys = bag, rest, merging.keys + 1
    return true
  end
end

--- A function that sums up, in one number, what the player can do next apart from its place and speed. Its second
--- result is how many ticks of coyote time are left.
---@param search kinematics.internal.Search
---@return fun(grounded: boolean): number, number
local function makeStance(search)
  local scene, isStock = search.scene, search.isStock
  local world, player, dt = scene.world, scene.player, scene.dt
  local states = not scene.controller.run and world:getStore(Controllers.StateDef)
  local shapes, contacts = world:getStore(scene.defs.shape), world:getStore(K.ContactsDef)
  local usesWalls = search.usesWalls

  return function(grounded)
    local stance, coyote = grounded and 1 or 0, 0
    if states then
      local suspended, _, held, rising, left, _, wall, steerLock = states:read(player)
      stance = stance + (rising and 4 or 0) + (suspended and 8 or 0) + (steerLock and steerLock > 0 and 16 or 0)
      if left and left > 0 and not grounded then
        coyote = left / dt + 0.5
        coyote = wall == 0 and coyote < 16 and coyote - coyote % 1 or -1
      end
      -- Where no jump can start, it is all one whether the button is held.
      if held and (grounded or coyote ~= 0 or usesWalls) then stance = stance + 2 end
    end
    if usesWalls and not grounded and contacts:read(player) then stance = stance + 32 end
    if not isStock then
      local width, height = shapes:read(player)
      width, height = width / search.unit * 8, height / search.unit * 8
      stance = (stance * MIX + (width - width % 1)) * MIX + (height - height % 1)
    end
    return stance, coyote
  end
end

---@param search kinematics.internal.Search at its start
---@param resolution kinematics.internal.Resolution
---@param isRace boolean a state is also new when it is reached sooner than before
---@return kinematics.internal.Merging
return function(search, resolution, isRace)
  local scene, census, unit, region, root = search.scene, search.census, search.unit, search.region, search.root
  local world, player, isStock = scene.world, scene.player, search.isStock
  local velocities, stanceOf = world:getStore(scene.defs.velocity), makeStance(search)
  local air, ground, speed = resolution.air * unit, resolution.ground * unit, resolution.speed * unit
  local contacts, movers = world:getStore(K.ContactsDef), world:getTag(scene.tags.mover)
  local brink, hasMovers = math.min(air, 2 * ground), movers:count() > 0
  local zoneSize, zoneSpeed = math.max(air, unit), math.max(speed, 10 * unit)
  local lowX, lowY, lowZ = region.x - region.halfX, region.y - region.halfY, region.z - region.halfZ
  local sizeX, sizeY, sizeZ = 2 * region.halfX, 2 * region.halfY, 2 * region.halfZ

  local sight, layers, earliest, bagNow = { layer = 1, zone = false }, {}, {}, search.bags:current()
  local merging = { sight = sight, keys = 0, layers = 0 }
  local claim = makeClaims(merging, resolution.bags)
  local claimPhases = makePhases(search, resolution, function(key) return claim(key, bagNow) end)

  local function currentLayer()
    -- What triggers remember is in every fingerprint. It follows from where things are, so it is taken out again.
    local facts = fingerprint(world, root, census.facts) - fingerprint(world, root, census.nothing)
    if facts < 0 then facts = facts + 2 ^ 53 end
    if not layers[facts] then
      merging.layers = merging.layers + 1
      layers[facts] = merging.layers
    end
    return layers[facts]
  end

  local function keyOf(key, x, y, z, vx, vy, vz, width, height, pace)
    x, y, z, vx, vy, vz = x / width, y / height, z / width, vx / pace + 0.5, vy / pace + 0.5, vz / pace + 0.5
    if vx * vx + vy * vy + vz * vz > FASTEST * FASTEST then
      vx, vy, vz = FASTEST, FASTEST, FASTEST
    end
    key = ((key * MIX + (x - x % 1)) * MIX + (y - y % 1)) * MIX + (z - z % 1)
    return ((key * MIX + (vx - vx % 1)) * MIX + (vy - vy % 1)) * MIX + (vz - vz % 1)
  end

  --- Fixed ground is a line or a plane, which is cheap to search finely. A mover sweeps as much room as the air has.
  local function isOnFixedGround()
    if not hasMovers then return true end
    local _, _, _, solid = contacts:read(player)
    return not (solid and movers:has(solid))
  end

  function merging.look(x, y, z, grounded, bag, time)
    local vx, vy, vz = velocities:read(player)
    vz = vz or 0
    -- Beyond the region every place is like its edge, or a player that can fly would never run out of places.
    local fromX, fromY, fromZ = x - lowX, y - lowY, z - lowZ
    fromX = fromX < 0 and 0 or fromX > sizeX and sizeX or fromX
    fromY = fromY < 0 and 0 or fromY > sizeY and sizeY or fromY
    fromZ = fromZ < 0 and 0 or fromZ > sizeZ and sizeZ or fromZ

    local stance, coyote = stanceOf(grounded)
    if not isStock then sight.layer = currentLayer() end
    local key, still = sight.layer * MIX + stance, vx == 0 and vy == 0 and vz == 0
    local standing = grounded or still or coyote > 0
    local width = grounded and isOnFixedGround() and ground or coyote > 0 and brink or air
    local cell = keyOf(key * MIX + coyote, fromX, fromY, fromZ, vx, vy, vz, width, air, speed)
    local isNew = claim(cell, bag)
    sight.cell, sight.isNewCell, sight.isStill, sight.onBrink = cell, isNew, still, coyote > 0
    sight.pace = vx * MIX + vz

    if claimPhases then
      bagNow = bag
      sight.zone =
        keyOf(key * MIX + (coyote > 0 and 1 or 0), fromX, fromY, fromZ, vx, vy, vz, zoneSize, zoneSize, zoneSpeed)
      isNew = claimPhases(sight.zone, x, y, z, standing) or isNew
    end
    if isRace and (isNew or time <= (earliest[cell] or 0) - SOONER) then
      earliest[cell], isNew = math.min(time, earliest[cell] or time), true
    end
    return isNew
  end
  return merging
end
