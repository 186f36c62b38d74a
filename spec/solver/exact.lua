--- Tiny levels, and an exhaustive search of their exact states that shares no code with the solver. Every speed and
--- every step of the tuning is a sum of a few powers of two, so nothing is rounded and the states are few.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")

local exact = {}

local COLUMNS, ROWS = 7, 6

local INPUTS = {}
for x = -1, 1 do
  for _, buttons in ipairs { {}, { jump = true }, { down = true } } do
    INPUTS[#INPUTS + 1] = { x = x, jump = buttons.jump, down = buttons.down }
  end
end

--- A closed room of pillars, ledges and spikes. One in four has a key and a door. Returns its scene and its text.
function exact.level(random)
  local rows, spots = {}, {}
  for row = 1, ROWS do
    rows[row] = {}
  end
  for column = 1, COLUMNS do
    local height = random:pick { 0, 0, 0, 1, 2, 3, 4, 4 }
    for row = 1, ROWS do
      rows[row][column] = row > ROWS - height and "#" or random:chance(0.1) and random:pick { "#", "=" } or "."
    end
    spots[column] = { row = ROWS - height, column = column }
  end
  local hasDoor = random:chance(0.25)
  local things = { "P", "G", random:pick { "^", ".", "." }, hasDoor and "k" or ".", hasDoor and "D" or "." }
  spots = random:shuffled(spots)
  for index, character in ipairs(things) do
    rows[spots[index].row][spots[index].column] = character
  end

  local wall = ("#"):rep(COLUMNS + 2)
  for row = 1, ROWS do
    rows[row] = "#" .. table.concat(rows[row]) .. "#"
  end
  local text = wall .. "\n" .. table.concat(rows, "\n") .. "\n" .. wall
  local controller = { topSpeed = 64, acceleration = 2048, deceleration = 2048, gravity = 512, jumpCut = 0 }
  controller.jumpSpeed, controller.airControl = random:pick { 160, 224 }, random:pick { 1, 1, 0 }
  controller.coyoteTime, controller.jumpBuffer = random:pick { 0, 1 / 8 }, 0
  return games.of(text, { dt = 1 / 16, controller = controller, setup = hasDoor and games.keyAndDoor or nil }), text
end

--- A function that gives all that the rest of the game depends on, as a string.
local function keyReader(scene)
  local world, player = scene.world, scene.player
  local positions, velocities = world:getStore(K.PositionDef), world:getStore(K.VelocityDef)
  local states, grounded = world:getStore(Controllers.StateDef), world:getStore(K.GroundedDef)
  local collected, solids = world:getTag(scene.tags.collected), world:getTag(scene.tags.solid)
  return function()
    local x, y = positions:read(player)
    local vx, vy = velocities:read(player)
    local _, _, isHeld, isRising, coyote = states:read(player)
    local flags = (isHeld and 1 or 0) + (isRising and 2 or 0) + (grounded:read(player) and 4 or 0)
    return ("%a %a %a %a %a %d %d %d"):format(x, y, vx, vy, coyote, flags, collected:count(), solids:count())
  end
end

local function markFree(state)
  local pending = { state }
  while pending[1] do
    local free = table.remove(pending)
    if not free.isFree then
      free.isFree = true
      for _, parent in ipairs(free.parents) do
        pending[#pending + 1] = parent
      end
    end
  end
end

--- Returns `canWin`, `hasSoftlock`, the count of `states`, and `isStuck`, which tells that of another scene's state.
function exact.search(newScene)
  local scene = newScene()
  local world, keyOf = scene.world, keyReader(scene)
  local queue, exits, canWin = { { snapshot = world:snapshot(), parents = {} } }, {}, false
  local states = { [keyOf()] = queue[1] }
  for _, state in ipairs(queue) do
    for _, input in ipairs(INPUTS) do
      world:restore(state.snapshot)
      local status = scene.step(input)
      if status == "playing" then
        local key = keyOf()
        if not states[key] then
          states[key] = { snapshot = world:snapshot(), parents = {} }
          queue[#queue + 1] = states[key]
        end
        table.insert(states[key].parents, state)
      else
        exits[#exits + 1], canWin = state, canWin or status == "won"
      end
    end
    state.snapshot = nil
  end

  for _, state in ipairs(exits) do
    markFree(state)
  end
  local hasSoftlock = false
  for _, state in ipairs(queue) do
    hasSoftlock = hasSoftlock or not state.isFree
  end
  local function isStuck(other) return not states[keyReader(other)()].isFree end
  return { canWin = canWin, hasSoftlock = hasSoftlock, states = #queue, isStuck = isStuck }
end

--- Whether the solver gives the same answers, and the player is stuck at the end of each softlock's recording.
function exact.agrees(newScene, truth)
  local traps = Solver.findSoftlocks(newScene)
  for _, softlock in ipairs(traps.softlocks) do
    local scene = newScene()
    if not (softlock.recording:replay(scene) and truth.isStuck(scene)) then return false end
  end
  return traps.status == (truth.hasSoftlock and "found" or "none")
    and Solver.solve(newScene).status == (truth.canWin and "solved" or "not found")
end

return exact
