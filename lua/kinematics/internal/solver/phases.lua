--- Tells apart the moments of things that go on round the player: movers, enemies, and a game's gauges.
---
--- Each of them is looked at on its own and only from near by, so five lifts cost five times what one does, not its
--- fifth power, and a lift costs nothing at the other end of the level.
local boxes = require("kinematics.internal.solver.boxes")

local abs, MIX = math.abs, require("kinematics.internal.solver.resolutions").MIX

--- In units of the player's size. On the ground it counts sideways only, as that is where a leap is timed from.
local NEAR_IN_AIR, NEAR_ON_GROUND = 2, 8

---@param value any
---@param depth integer
---@return string
local function contentOf(value, depth)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, inner in next, depth > 0 and value or {} do
    parts[#parts + 1] = contentOf(key, depth - 1) .. "=" .. contentOf(inner, depth - 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

--- A function that gives one of a few small numbers for each value of a gauge.
---@param steps integer
---@return fun(value: any, evidence: kinematics.internal.Evidence): number
local function makeReading(steps)
  local numbers, count = {}, 0
  return function(value, evidence)
    local low, high = evidence.low, evidence.high
    if type(value) == "number" and low then
      -- The ends are steps of their own: a cooldown that has run out is not nearly a cooldown that has not.
      if value <= low then return -1 end
      local step = value < high and (value - low) / (high - low) * steps or steps
      return step - step % 1
    end
    local content = contentOf(value, 4)
    if not numbers[content] then
      count = count + 1
      numbers[content] = -1 - count
    end
    return numbers[content]
  end
end

---@param value? number
---@return integer
local function sign(value) return value and (value > 0 and 1 or value < 0 and -1) or 0 end

--- The function that it returns offers `claim` one key for each thing near a place, and says whether any was taken.
---@param search kinematics.internal.Search
---@param resolution kinematics.internal.Resolution
---@param claim fun(key: number): boolean
---@return (fun(cell: number, x: number, y: number, z: number, standing: boolean): boolean)? nil when nothing goes on
return function(search, resolution, claim)
  local scene, census, unit, region = search.scene, search.census, search.unit, search.region
  local world, defs, player = scene.world, scene.defs, scene.player
  local moving, ids = world:query(defs.velocity, defs.position):without(scene.tags.player), {}
  if search.isStock and moving:count() == 0 then return nil end

  local velocities, read, reading = world:getStore(defs.velocity), boxes.reader(scene), makeReading(resolution.steps)
  local grain, gauges, drifters = resolution.phase * unit, census.gauges, census.drifters.ids
  local isClockwork = census.drifters.isClockwork
  local origins, bulks, travels = {}, {}, {}
  for _, list in ipairs { moving:ids(), drifters } do
    for _, id in ipairs(list) do
      local box = boxes.ofEntities(scene, { id })[1]
      origins[id], bulks[id] = box, (box.halfX + box.halfY + box.halfZ) / grain
    end
  end
  for id, route in world:getStore(defs.route):each() do
    travels[id] = math.max(abs(route.byX), abs(route.byZ))
  end

  local cell, playerX, playerY, playerZ, isStanding
  local function isNear(id, x, y, z, halfX, halfY, halfZ)
    local near = isStanding and NEAR_ON_GROUND * unit + (travels[id] or 0) or NEAR_IN_AIR * unit
    if abs(x - playerX) > near + halfX or abs(z - playerZ) > near + halfZ then return false end
    return isStanding or abs(y - playerY) <= near + halfY
  end

  local function claimBody(id)
    local x, y, z, halfX, halfY, halfZ = read(id)
    if not x then return false end
    local vx, vy, vz = velocities:read(id)
    local heading, origin = sign(vx) * 9 + sign(vy) * 3 + sign(vz), origins[id]
    local bulk = (halfX + halfY + halfZ) / grain
    -- A crate that was pushed stays so, wherever the player goes next.
    local isSettled = heading == 0 and origin and not travels[id] and not isClockwork[id]
    local displaced = isSettled and (x ~= origin.x or y ~= origin.y or z ~= origin.z or bulk ~= bulks[id])
    if not (displaced or isNear(id, x, y, z, halfX, halfY, halfZ)) then return false end
    if boxes.gap(region, x, y, z, 0, 0, 0) > 0 then
      x, y, z = 0, 0, 0 -- all of the outside is one place, or what falls for ever is new for ever
    end
    local isClose = abs(x - playerX) <= NEAR_IN_AIR * unit + halfX and abs(y - playerY) <= NEAR_IN_AIR * unit + halfY
    local size = isClose and grain or 2 * grain
    x, y, z = x / size, y / size, z / size
    local key = (((cell * MIX + (x - x % 1)) * MIX + (y - y % 1)) * MIX + (z - z % 1)) * MIX + heading
    key = (key * MIX + (bulk - bulk % 1)) * MIX + (isClose and 1 or 0)
    return claim(key * MIX + (origin and id or 0)) -- ids that are yet to be made are all one, or there is no end
  end

  local function claimGauge(index, gauge, id)
    if gauge.evidence.clockwork and id ~= player then
      local x, y, z, halfX, halfY, halfZ = read(id)
      if x and not isNear(id, x, y, z, halfX, halfY, halfZ) then return false end
    end
    if not gauge.store:has(id) then return false end
    local value = reading((select(gauge.field, gauge.store:read(id))), gauge.evidence)
    return claim(((cell * MIX + value) * MIX + id) * MIX + index)
  end

  return function(key, x, y, z, standing)
    cell, playerX, playerY, playerZ, isStanding = key, x, y, z, standing
    local taken, _, count = false, moving:ids(ids)
    for index = 1, count do
      taken = claimBody(ids[index]) or taken
    end
    for index = 1, #drifters do
      taken = claimBody(drifters[index]) or taken
    end
    for index = 1, #gauges do
      for _, id in ipairs(gauges[index].ids) do
        taken = claimGauge(index, gauges[index], id) or taken
      end
    end
    return taken
  end
end
