--- `kinematics run`: plays inputs through a level, and says what happened.
local Outputs = require("kinematics.internal.cli.outputs")
local Picture = require("kinematics.picture")
local Recording = require("kinematics.recording")
local UserFiles = require("kinematics.internal.files.user_files")
local failure = require("kinematics.internal.cli.failure")
local json = require("kinematics.internal.cli.json")
local number = require("kinematics.internal.text.decimal").rounded
local readInputScript = require("kinematics.internal.cli.input_script")
local subjects = require("kinematics.internal.cli.subjects")
local things = require("kinematics.internal.picture.things")
local tuning = require("kinematics.internal.cli.tuning")
local words = require("kinematics.internal.cli.words")

local run = { summary = "Play a recording or a short script of inputs." }

local DIFFERS = 1
local MAX_TRACED_TICKS = 1000000
local OUTCOMES = { playing = "still playing", won = "won", dead = "dead" }

---@param parser table
function run.describe(parser)
  parser:usage("Usage: kinematics run [options] LEVEL (--input STEPS | --recording FILE)")
  parser:epilog("Exits with 0 however the play ends, 1 when it differs from the recording, and 2 on bad input.")
  local input = parser:option("--input", 'Steps such as "right 30, right jump 12, wait 10".'):argname("STEPS")
  local recording = parser:option("--recording", "A recording to replay."):argname("FILE")
  parser:mutex(input, recording)
  parser:group("What to play", input, recording)
  parser:group(
    "What to write (- is standard output)",
    parser:option("--html", "A replay."):argname("FILE"),
    parser:option("--svg", "A picture with the path."):argname("FILE"),
    parser:option("--csv", "Position, velocity and contacts by tick."):argname("FILE"),
    parser:option("--record", "A recording of this play."):argname("FILE")
  )
  subjects.describe(parser)
  tuning.describe(parser)
end

---@param path string
---@param files kinematics.internal.UserFiles
---@return kinematics.Recording
local function readRecording(path, files)
  local bytes, problem = files.read(path)
  if not bytes then failure.raise("%s: cannot read it: %s", path, problem) end
  local recording, message = Recording.parse(bytes --[[@as string]])
  if not recording then failure.raise("%s: %s", path, message) end
  return recording --[[@as kinematics.Recording]]
end

--- Steps the scene until it ends or the inputs run out.
---@param scene kinematics.Scene
---@param nextInput fun(): integer?, table?
---@param trace? kinematics.Trace
---@param recorder? kinematics.Recorder
---@return table summary
local function play(scene, nextInput, trace, recorder)
  local world, ticks, landings = scene.world, 0, 0
  local grounded = world:getStore(scene.defs.grounded)
  for tick, input in nextInput do
    if scene:getStatus() ~= "playing" then break end
    local stood = grounded:read(scene.player)
    local stepper = recorder or scene
    stepper:step(input)
    if trace and not trace.full then trace:capture() end
    ticks, landings = tick, landings + (grounded:read(scene.player) and not stood and 1 or 0)
  end

  local summary = { status = scene:getStatus(), ticks = ticks, seconds = ticks * scene.dt, landings = landings }
  summary.collected = world:getTag(scene.tags.collected):count()
  summary.pickups = summary.collected + world:getTag(scene.tags.pickup):count()
  summary.hash = failure.attempt(function() return world:hash() end) -- a game's `any` fields may forbid it
  if world:isAlive(scene.player) then
    local player = things.newReader(world, {}, scene):read(scene.player)
    summary.position = { x = player.x, y = player.y, z = player.z }
    summary.velocity = { x = player.vx or 0, y = player.vy or 0, z = player.vz }
    summary.contacts, summary.crushed = {}, player.crushed
    for index, contact in ipairs(player.contacts or {}) do
      summary.contacts[index] = contact.side
    end
  end
  return summary
end

---@param summary table
---@return string
local function outcomeOf(summary)
  local outcome = summary.crushed and "crushed" or OUTCOMES[summary.status]
  return ("%s after %s (%s s)"):format(outcome, words.counted(summary.ticks, "tick"), number(summary.seconds))
end

---@param name string
---@param summary table
---@return string[]
local function inWords(name, summary)
  local lines, rows = { name .. ": " .. outcomeOf(summary) }, {}
  if summary.position then
    rows = {
      { "position", words.place(summary.position) },
      { "velocity", words.place(summary.velocity) },
      { "contacts", #summary.contacts > 0 and table.concat(summary.contacts, ", ") or "none" },
    }
  end
  rows[#rows + 1] = { "landings", number(summary.landings) }
  if summary.pickups > 0 then
    rows[#rows + 1] = { "pickups", ("%d of %d"):format(summary.collected, summary.pickups) }
  end
  words.addTable(lines, rows)
  return lines
end

---@param arguments table
---@param console kinematics.internal.Console
---@return integer? code
function run.run(arguments, console)
  if not (arguments.input or arguments.recording) then
    failure.raise('say what to play: --input "right 30, right jump 12" or --recording FILE')
  end
  local files = UserFiles.new()
  local subject, outputs = subjects.open(arguments.paths, arguments, files), Outputs.new(files, console)
  local recording = arguments.recording and readRecording(arguments.recording, files)
  local paths = outputs:plan(arguments, { "html", "svg", "csv", "record" }, subject)
  local traced = paths.html or paths.svg or paths.csv
  if traced and recording and recording.ticks > MAX_TRACED_TICKS then
    failure.raise("%s has more than %d ticks, too many to draw or list", arguments.recording, MAX_TRACED_TICKS)
  end
  console:warn(subject.name, subject.level.warnings)

  local function newScene() return subject.newScene(recording and recording.dt) end
  local scene = failure.about(subject.name, newScene)
  local nextInput = recording and recording:each() or readInputScript(arguments.input, scene.inputs)
  local trace = traced and Picture.newTrace(scene)
  local recorder
  local summary = failure.about(subject.name, function()
    recorder = paths.record and Recording.newRecorder(scene)
    local played = play(scene, nextInput, trace, recorder)
    -- On a scene of its own, so that the play above goes on past a difference and shows where it leads.
    if recording then
      local matched, message = recording:replay(newScene())
      played.difference = not matched and message or nil
    end
    return played
  end)

  console:say(inWords(subject.name, summary))
  local options = { title = subject.title, caption = outcomeOf(summary) }
  if trace and trace.ticks < summary.ticks then
    words.sayTraceIsFull(console, subject.name, trace, options)
    summary.tracedTicks = trace.ticks
  end
  outputs:write(paths.html, function() return Picture.html(trace, options) end)
  outputs:write(paths.svg, function() return Picture.svg(trace, options) end)
  outputs:write(paths.csv, function() return Picture.csv(trace) end)
  outputs:write(paths.record, function() return recorder:finish():serialize() end)
  summary.path, summary.files = arguments.paths, json.object(paths)
  console:report(summary, {})
  if not summary.difference then return nil end
  console:complain(
    ("%s: %s. Are the level and the tuning as they were recorded?"):format(arguments.recording, summary.difference)
  )
  return DIFFERS
end

return run
