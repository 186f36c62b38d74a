--- One best-first search at one resolution.
---
--- From a state, each action is held for as long as it leads to new states, which are kept along the way. A leap or a
--- run-up is held to its end even through states that were seen, so that merging never shortens a jump.
local Heap = require("kinematics.internal.solver.heap")
local K = require("kinematics")
local Tree = require("kinematics.internal.solver.tree")
local core = require("kinematics.core")
local makeMerging = require("kinematics.internal.solver.merging")

local fingerprint, sqrt, MIX = core.fingerprint, math.sqrt, require("kinematics.internal.solver.resolutions").MIX

--- In ticks: how long an action is held at most, and how long while it finds nothing new.
local LONGEST_HOLD, PATIENCE = 120, 30
--- In ticks: how long the player waits in each place for something new to come round; the same where a clock may be
--- running unseen; and that again at the first such place.
local WAIT, WAIT_FOR_COUNTERS, FIRST_WAIT = 240, 600, 3600
--- In cells of distance: how far a crowded place is put back, and how far a pickup brings a state forward.
local CROWDING, PICKUP = 3, 4

--- A state that is yet to be expanded.
---@class kinematics.internal.Pending
---@field snapshot kinematics.Snapshot
---@field bag kinematics.internal.Bag
---@field grounded boolean
---@field onBrink boolean
---@field isStill boolean
---@field cell number|false false when it was kept for a new phase alone
---@field zone number|false
---@field followed kinematics.internal.Action|false the action that has been held on from it already

---@class kinematics.internal.Pass
---@field tree kinematics.internal.Tree
---@field open kinematics.internal.Heap
---@field merging kinematics.internal.Merging
---@field expand fun(): boolean false when there is nothing left to try

--- A function that ranks a state: the lower, the sooner it is expanded. Nearness to the goal comes first, but every
--- state that is kept in a place puts that place back, so a dead end or a locked door cannot hold the search for long.
---@param search kinematics.internal.Search
---@param isFinest boolean
---@param isRace boolean
---@return fun(place: integer, layer: integer, standing: boolean, bag: kinematics.internal.Bag, time: integer): number
local function makeRanking(search, isFinest, isRace)
  local distances, mindsPickups, crowds = search.distances, search.mindsPickups, {}
  -- The fullest bag makes the others needless, so a search that may have to see everything begins with it.
  local bonus = not mindsPickups and 0 or isFinest and 1e6 or PICKUP
  return function(place, layer, standing, bag, time)
    local crowd = (layer * MIX + (mindsPickups and bag.kinds or 0)) * MIX + (standing and place or -place)
    local count = (crowds[crowd] or 0) + 1
    crowds[crowd] = count
    return (distances[place] or 0) + (isRace and time / 8 or CROWDING * sqrt(count)) - bonus * bag.size
  end
end

--- A function that says how long to do nothing for. Once in each place it is a long time.
---@param search kinematics.internal.Search
---@param isFinest boolean
---@return fun(state: kinematics.internal.Pending): integer
local function makeWaiting(search, isFinest)
  local waited, hasCounters = {}, search.census.hasCounters
  return function(state)
    local key = state.zone and state.zone * MIX + (search.mindsPickups and state.bag.size or 0)
    if not key or waited[key] then return PATIENCE end
    local isFirst = next(waited) == nil
    waited[key] = true
    return not hasCounters and WAIT or isFirst and isFinest and FIRST_WAIT or WAIT_FOR_COUNTERS
  end
end

--- A function that says whether an action could make a difference. Only of the stock scene is that known beforehand.
---@param search kinematics.internal.Search
---@return fun(input: table, state: kinematics.internal.Pending, vy: number): any
local function makeSieve(search)
  local scene = search.scene
  if not search.isStock or search.options.inputs then
    return function() return true end
  end
  local hasOneWays, up = scene.world:getTag(K.OneWayTag):count() > 0, scene.dimensions == 3 and 1 or -1
  return function(input, state, vy)
    if input.down and not (hasOneWays and state.grounded) then return false end
    return not input.jump or state.grounded or state.onBrink or vy * up > 0 or search.usesWalls
  end
end

---@param search kinematics.internal.Search at its start
---@param resolution kinematics.internal.Resolution
---@param isFinest boolean
---@return kinematics.internal.Pass
return function(search, resolution, isFinest)
  local scene, root, actions, effects = search.scene, search.root, search.actions, search.census.effects
  local world, player, step, isMet = scene.world, scene.player, scene.step, search.goal.isMet
  local positions, velocities = world:getStore(scene.defs.position), world:getStore(scene.defs.velocity)
  local groundeds, pickups = world:getStore(scene.defs.grounded), world:getTag(scene.tags.pickup)
  local hasPickups, firstBag = not search.isStock or pickups:count() > 0, search.bags:current()
  local airTicks, groundTicks, maxTicks = resolution.airTicks, resolution.groundTicks, search.options.maxTicks
  local isRace, locate = isFinest and search.census.hasCounters, search.field:locator()
  local rank, patienceAtRest, isOfUse =
    makeRanking(search, isFinest, isRace), makeWaiting(search, isFinest), makeSieve(search)

  local tree, open, merging = Tree.new(), Heap.new(), makeMerging(search, resolution, isRace)
  local look, sight = merging.look, merging.sight
  ---@type table<integer, kinematics.internal.Pending>
  local pending = {}

  --- Keeps the state that the scene is in, unless it merges with an earlier one.
  ---@return integer? node
  local function visit(parent, action, time, grounded, bag)
    local x, y, z = positions:read(player)
    x, y, z = x + search.shiftX, y + search.shiftY, z or 0
    if not look(x, y, z, grounded, search.mindsPickups and bag or firstBag, time) then return nil end

    local node, place, snapshot = tree:add(parent, action, time), locate(x, y, z), world:snapshot()
    open:push(node, rank(place, sight.layer, grounded or sight.onBrink, bag, time))
    pending[node] = {
      snapshot = snapshot,
      bag = bag,
      grounded = grounded,
      onBrink = sight.onBrink,
      isStill = sight.isStill,
      cell = sight.isNewCell and sight.cell,
      zone = sight.zone,
      followed = false,
    }
    search.area:add(x, y, z)
    search:notice(tree, node, snapshot, place, sight.layer, bag)
    return node
  end

  --- Goes on with an action whose first tick has been played.
  ---@param isLeap boolean it starts from the ground without braking or turning
  ---@return integer ticks played in all
  local function hold(node, state, action, status, isLeap)
    local start, input, bag, last = tree.times[node], action.input, state.bag, state
    local isWait, isRunUp = state.isStill and action.effort == 0, state.grounded and action.effort > 0
    local patience = isWait and patienceAtRest(state) or PATIENCE
    local tick, lookedAt, keptAt, wasGrounded, onBrink, pace = 1, 0, 0, state.grounded, state.onBrink, -1

    while status ~= "dead" do
      if hasPickups and pickups:count() ~= bag.left then bag = search:collect() end
      if not search.solution and isMet(status) then search:succeed(tree, tree:add(node, action, start + tick)) end
      if status ~= "playing" or search.ticks + tick >= maxTicks then break end

      local grounded = groundeds:read(player)
      if onBrink or grounded ~= wasGrounded or tick - lookedAt >= (grounded and groundTicks or airTicks) then
        local kept = visit(node, action, start + tick, grounded, bag)
        if kept then
          last.followed = last ~= state and action or last.followed
          node, last, keptAt = kept, pending[kept], tick
        end
        local isWaiting = isWait and sight.isStill
        if grounded and not wasGrounded or tick >= LONGEST_HOLD and not isWaiting then break end

        -- A slow player takes several looks to get out of the cell that it started in.
        local hasNotLeft = last.cell == sight.cell or not last.cell and last.zone == sight.zone
        local isUnderWay = grounded and isRunUp and sight.pace ~= pace or isLeap and not grounded
        if not (kept or isUnderWay or (hasNotLeft or isWaiting) and tick - keptAt < patience) then break end
        lookedAt, wasGrounded, onBrink, pace = tick, grounded, sight.onBrink, sight.pace
      end
      tick, status = tick + 1, step(input)
    end
    if last ~= state and tick > keptAt then last.followed = action end
    return tick
  end

  local function expand()
    local node = open:pop()
    if not node then return false end
    local state, outcomes = pending[node], {}
    pending[node] = nil
    world:restore(state.snapshot)
    local vx, vy, vz = velocities:read(player)
    vz = vz or 0
    if not search.isStock and search.census.drifters:glance() then search.isStale = true end

    for index = 1, #actions do
      local action = actions[index]
      if isOfUse(action.input, state, vy) and search.ticks < maxTicks then
        world:restore(state.snapshot)
        local status, played = step(action.input), 1
        -- A button that changes nothing on its first tick is not held any longer.
        local outcome = fingerprint(world, root, effects) % 2 ^ 40 * MIX + action.steering
        if not outcomes[outcome] and action ~= state.followed then
          local nextX, _, nextZ = velocities:read(player)
          local keepsOn = nextX and nextX * vx + (nextZ or 0) * vz >= (vx * vx + vz * vz) * 0.999
          played = hold(node, state, action, status, keepsOn and (state.grounded or state.onBrink))
        end
        outcomes[outcome], search.ticks = true, search.ticks + played
      end
    end
    return true
  end

  visit(0, actions[1], 0, groundeds:read(player), firstBag)
  return { tree = tree, open = open, merging = merging, expand = expand }
end
