--- One best-first search at one resolution.
---
--- From a state, each action is held for as long as it leads to new states, which are kept along the way. A leap or a
--- run-up is held to its end even through states that were seen, so that merging never shortens a jump.
local Heap = require("kinematics.solver.heap")
local K = require("kinematics")
local Tree = require("kinematics.solver.tree")
local core = require("kinematics.core")
local makeMerging = require("kinematics.solver.merging")

local fingerprint, sqrt = core.fingerprint, math.sqrt

--- In ticks: how long an action is held at most, how long when it finds nothing new, and how long the player waits.
local LONGEST_HOLD, PATIENCE, WAIT, WAIT_FOR_COUNTERS, FIRST_WAIT = 120, 30, 240, 600, 3600
--- In cells of distance: how far a crowded place is put back, and how far a pickup brings a state forward.
local CROWDING, PICKUP = 3, 4

---@class kinematics.internal.Pass
---@field tree kinematics.internal.Tree
---@field open kinematics.internal.Heap
---@field merging kinematics.internal.Memory
---@field expand fun(): boolean false when there is nothing left to try

---@param search kinematics.internal.Search at its start
---@param resolution kinematics.internal.Resolution
---@param isFinest boolean
---@return kinematics.internal.Pass
return function(search, resolution, isFinest)
  local scene, root, census, actions, area = search.scene, search.root, search.census, search.actions, search.area
  local world, player, step, isMet, isStock = scene.world, scene.player, scene.step, search.goal.isMet, search.isStock
  local positions, velocities = world:getStore(scene.defs.position), world:getStore(scene.defs.velocity)
  local groundeds, pickups = world:getStore(scene.defs.grounded), world:getTag(scene.tags.pickup)
  local shiftX, shiftY = search.shiftX, search.shiftY
  local airTicks, groundTicks, effects = resolution.airTicks, resolution.groundTicks, census.effects
  local isRace, locate = isFinest and census.hasCounters, search.field:locator()
  local hasPickups, mindsPickups = not isStock or pickups:count() > 0, search.mindsPickups
  local pickupBonus = not mindsPickups and 0 or isFinest and 1e6 or PICKUP

  local tree, open, merging = Tree.new(), Heap.new(), makeMerging(search, resolution, isRace)
  local look, sight, times = merging.look, merging.sight, tree.times
  local firstBag = search.bags:current()
  -- Of the states that are yet to be expanded.
  local pending, crowds, waited = {}, {}, {}

  local function keep(parent, action, time, x, y, z, grounded, bag)
    local node, place = tree:add(parent, action, time), locate(x, y, z)
    local standing = grounded or sight.onBrink
    local crowd = (sight.layer * math.pi + (mindsPickups and bag.kinds or 0)) * math.pi + (standing and place or -place)
    crowds[crowd] = (crowds[crowd] or 0) + 1
    local priority = isRace and time / 8 or CROWDING * sqrt(crowds[crowd])
    open:push(node, priority + (search.distances[place] or 0) - pickupBonus * bag.size)

    local state = {
      snapshot = world:snapshot(),
      bag = bag,
      grounded = grounded,
      standing = standing,
      isStill = sight.isStill,
      cell = sight.isNewCell and sight.cell,
      zone = sight.zone,
      followed = false,
    }
    pending[node] = state
    area:add(x, y, z)
    search:notice(tree, node, state.snapshot, place, sight.layer, bag)
    return node, state
  end

  --- How long to do nothing for. Once in each place it is a long time, for whatever may come round.
  local function patienceAtRest(state)
    local key = state.zone and state.zone * math.pi + (mindsPickups and state.bag.number or 0)
    if not key or waited[key] then return PATIENCE end
    local isFirst = next(waited) == nil
    waited[key] = true
    return census.hasCounters and (isFirst and isFinest and FIRST_WAIT or WAIT_FOR_COUNTERS) or WAIT
  end

  --- Goes on with an action whose first tick has been played.
  local function hold(node, state, action, status)
    local start, input, bag, wasGrounded = times[node], action.input, state.bag, state.grounded
    local isStraight = state.standing and (state.isStill or action.steering == tree.actions[node].steering)
    local isWait = state.isStill and action.effort == 0
    local patience = isWait and patienceAtRest(state) or PATIENCE
    local tick, lookedAt, keptAt, onBrink, lastPace = 1, 0, 0, state.standing and not wasGrounded, -1
    local last = state

    while status ~= "dead" do
      if hasPickups and pickups:count() ~= bag.left then bag = search:collect() end
      if not search.solution and isMet(status) then
        search:succeed(tree, tree:add(node, action, start + tick))
        break
      end
      if status ~= "playing" then break end

      local grounded = groundeds:read(player)
      if tick - lookedAt >= (grounded and groundTicks or airTicks) or grounded ~= wasGrounded or onBrink then
        local x, y, z = positions:read(player)
        x, y, z = x + shiftX, y + shiftY, z or 0
        local isNew = look(x, y, z, grounded, mindsPickups and bag or firstBag, start + tick)
        if last ~= state then last.followed = action end
        if isNew then
          node, last = keep(node, action, start + tick, x, y, z, grounded, bag)
          keptAt = tick
        end

        local landed = grounded and not wasGrounded
        lookedAt, wasGrounded, onBrink = tick, grounded, sight.onBrink
        if landed then isStraight = false end
        local goesOn = isNew
        if not isNew then
          local isStuck = last.cell and last.cell == sight.cell or not last.cell and last.zone == sight.zone
          goesOn = (isStuck or isWait and sight.isStill) and tick - keptAt < patience
          if not goesOn and isStraight and not grounded then goesOn = true end
          if not goesOn and grounded and state.grounded and action.effort > 0 then
            local vx, _, vz = velocities:read(player)
            local pace = vx * vx + (vz or 0) * (vz or 0)
            goesOn, lastPace = lastPace >= 0 and pace > lastPace, pace
          end
        end
        if not goesOn or tick >= LONGEST_HOLD and not (isWait and sight.isStill) then break end
      end
      tick, status = tick + 1, step(input)
    end
    if last ~= state and tick > keptAt then last.followed = action end
    search.ticks = search.ticks + tick - 1
  end

  local contacts, hasOneWays = world:getStore(K.ContactsDef), world:getTag(K.OneWayTag):count() > 0
  --- Whether the stock controller, left to itself, could make anything of an action.
  local function isOfUse(action, state, rising)
    local input = action.input
    if input.down and not (hasOneWays and state.grounded) then return false end
    return not input.jump or state.standing or rising or scene.controller.wallJump
  end

  local function expand()
    local node = open:pop()
    if not node then return false end
    local state = pending[node]
    pending[node] = nil
    world:restore(state.snapshot)
    local _, vy = velocities:read(player)
    local rising = vy * (scene.dimensions == 3 and 1 or -1) > 0
    -- Two actions that do the same on their first tick are taken for one, and so is one that does nothing.
    local outcomes = {}
    for index = 1, #actions do
      local action = actions[index]
      if not isStock or isOfUse(action, state, rising) then
        world:restore(state.snapshot)
        local status = step(action.input)
        search.ticks = search.ticks + 1
        local outcome = fingerprint(world, root, effects)
        if not outcomes[outcome] and action ~= state.followed then hold(node, state, action, status) end
        outcomes[outcome] = true
      end
    end
    return true
  end

  local x, y, z = positions:read(player)
  x, y, z = x + shiftX, y + shiftY, z or 0
  local grounded = groundeds:read(player)
  look(x, y, z, grounded, firstBag, 0)
  keep(0, actions[1], 0, x, y, z, grounded, firstBag)
  return { tree = tree, open = open, merging = merging, expand = expand }
end
