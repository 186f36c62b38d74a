--- `assert.is_winning`, which plays stored inputs.
local Game = require("kinematics.internal.solver.game")
local Picture = require("kinematics.picture")
local Recording = require("kinematics.recording")
local boxes = require("kinematics.internal.solver.boxes")
local check = require("kinematics.internal.check")
local common = require("kinematics.internal.busted.common")
local report = require("kinematics.internal.solver.report")
local sceneSource = require("kinematics.internal.solver.subject")

local ENDINGS = { won = "won", dead = "died", playing = "was still on the way when it ended" }

---@param where string
---@param given any
---@return kinematics.Recording
local function recordingOf(where, given)
  if type(given) == "table" and type(given.each) == "function" and given.ticks then return given end
  if type(given) ~= "string" then
    check.fail(where, "recording must be a recording or its path, got %s", check.describe(given))
  end
  local recording, problem = Recording.load(given)
  return recording or check.fail(where, "%s", problem) --[[@as kinematics.Recording]]
end

--- Stops when the scene ends.
---@param scene kinematics.Scene
---@param recording kinematics.Recording
---@return kinematics.SolverPoint[] route
---@return kinematics.SceneStatus
local function play(scene, recording)
  local locate = boxes.playerLocator(scene)
  local route = { locate() }
  for _, input in recording:each() do
    local status = scene.step(input)
    route[#route + 1] = locate() or route[#route]
    if status ~= "playing" then break end
  end
  return route, scene:getStatus()
end

---@param where string
---@param state table
---@param subject kinematics.SolverGame
---@param actions any
---@return boolean
local function winsGame(where, state, subject, actions)
  local game = Game.new(where, subject)
  check.value(where, "actions", actions, check.list)
  local first, status, ticks = game:save(game:key()), "playing", 0
  while status == "playing" and ticks < #actions do
    ticks = ticks + 1
    status = game:step(actions[ticks])
  end
  game:load(first)
  if (status == "won") == state.mod then return state.mod end
  local format = "Expected the actions %sto win %s.\nThe player %s, on tick %d of %d."
  return common.fail(
    state,
    format:format(state.mod and "" or "not ", common.nameOf(subject), ENDINGS[status], ticks, #actions)
  )
end

--- Only the inputs count. The hashes are for exact replays, and would fail on any edit of the level, harmless or not.
local function winning(state, arguments)
  local where, subject = "assert.is_winning", arguments[1]
  local options = check.options(where, common.optionsOf(state, arguments[3]), common.PICTURE)
  if Game.isOne(subject) then return winsGame(where, state, subject, arguments[2]) end
  local recording, scene = recordingOf(where, arguments[2]), sceneSource(where, subject)()
  if recording.dt ~= scene.dt then
    check.fail(where, "the recording has ticks of %g s, and the scene of %g s", recording.dt, scene.dt)
  end

  local route, status = play(scene, recording)
  if (status == "won") == state.mod then return state.mod end
  local format = "Expected the recording %sto win %s.\nThe player %s, at %s on tick %d of %d."
  local last, negation = route[#route], state.mod and "" or "not "
  local message =
    format:format(negation, common.nameOf(subject), ENDINGS[status], report.place(last), #route - 1, recording.ticks)
  if options.picture then
    local mark = { x = last.x, y = last.y, z = last.z, label = status == "playing" and "stopped" or status }
    local svg = Picture.svg(scene.level, { title = common.titleOf(subject), paths = { route }, marks = { mark } })
    message = message .. common.writePicture(options.picture, svg, subject, arguments[2])
  end
  return common.fail(state, message)
end

return winning
