--- `kinematics check`: finds out whether levels can be finished.
local Outputs = require("kinematics.internal.cli.outputs")
local Picture = require("kinematics.picture")
local Solver = require("kinematics.solver")
local UserFiles = require("kinematics.internal.files.user_files")
local failure = require("kinematics.internal.cli.failure")
local figure = require("kinematics.internal.solver.figure")
local flags = require("kinematics.internal.cli.flags")
local json = require("kinematics.internal.cli.json")
local playTrace = require("kinematics.internal.picture.trace").play
local rules = require("kinematics.internal.check")
local subjects = require("kinematics.internal.cli.subjects")
local tuning = require("kinematics.internal.cli.tuning")
local words = require("kinematics.internal.cli.words")

local check = { summary = "Find out whether levels can be finished." }

local MIB = 2 ^ 20
local MAX_LISTED = 20

--- The statuses and their exit codes. Of several, the one that comes first here is the command's.
local STATUSES =
  { { "bad input", failure.BAD_INPUT }, { "not found", 1 }, { "softlock", 1 }, { "out of budget", 3 }, { "solved", 0 } }

--- What a search for softlocks makes of a level that was solved.
local WITH_SOFTLOCKS = { none = "solved", found = "softlock", ["out of budget"] = "out of budget" }

--- One level to check, or the reason why it could not be read.
---@class kinematics.internal.Job
---@field path string
---@field subject? kinematics.internal.Subject
---@field outputs? table<string, string>
---@field problem? string

---@param parser table
function check.describe(parser)
  parser:usage("Usage: kinematics check [options] LEVEL...")
  parser:epilog(
    "Exits with 0 when all are solved, 1 for not found or a softlock, 2 for bad input, 3 for out of budget."
  )
  parser:group(
    "The search",
    parser:option("--goal", "Reach an object of this class or name, in place of winning."):argname("NAME"),
    parser:flag("--all-levels", "Check every level of an LDtk project."),
    parser:flag("--no-pickups", "Stop at the goal, and do not look for the pickups."),
    parser:flag("--softlocks", "Also look for places where the player can neither win nor die."),
    flags.addNumber(parser, "--max-ticks", "How many ticks each search may simulate.", rules.count),
    flags.addNumber(parser, "--max-seconds", "How much processor time each search may take.", rules.positive),
    flags.addNumber(parser, "--max-memory", "How many MiB the search may hold.", rules.positive)
  )
  parser:group(
    "What to write ({name} is the level's name, - is standard output)",
    parser:option("--record", "The recording into the first softlock, or else the one that solves."):argname("FILE"),
    parser:option("--html", "A replay of that recording, or else of the nearest approach."):argname("FILE"),
    parser:option("--svg", "A picture of the reachable area with that route."):argname("FILE")
  )
  subjects.describe(parser, true)
  tuning.describe(parser)
end

--- Reads every level before anything is written, so that one level's output cannot be another's input.
---@param arguments table
---@param files kinematics.internal.UserFiles
---@return kinematics.internal.Job[]
local function readJobs(arguments, files)
  local jobs = {}
  local function open(path, within)
    local subject, problem = failure.attempt(function() return subjects.open(path, arguments, files, within) end)
    return { path = path, subject = subject, problem = problem }
  end
  for _, path in ipairs(arguments.paths) do
    local job = open(path)
    local levels = arguments.all_levels and job.subject and job.subject.level.levels
    if not levels then jobs[#jobs + 1] = job end
    for _, within in ipairs(levels or {}) do
      jobs[#jobs + 1] = open(path, within)
    end
  end
  return jobs
end

---@generic Result
---@param question fun(subject: kinematics.SolverSubject, options: table): Result
---@param options table those that only this question has
---@param subject kinematics.internal.Subject
---@param arguments table
---@param console kinematics.internal.Console
---@return Result
local function search(question, options, subject, arguments, console)
  options.goal, options.maxTicks, options.maxSeconds = arguments.goal, arguments.max_ticks, arguments.max_seconds
  options.maxMemory = arguments.max_memory and arguments.max_memory * MIB
  function options.onProgress(progress)
    local stage = progress.solved and "solved, now pickups" or ("pass %d of %d"):format(progress.pass, progress.passes)
    local spent = math.floor(100 * progress.ticks / progress.maxTicks)
    console:progress(("%s, %d states, %d%% of the ticks: %s"):format(stage, progress.states, spent, subject.title))
  end
  local result, message = failure.attempt(function() return question(subject.newScene, options) end)
  console:progress("")
  if message then failure.raise("%s", flags.reword(message)) end
  result.message = flags.reword(result.message)
  return result
end

---@param lines string[]
---@param result kinematics.SolverResult
local function addUnreached(lines, result)
  local count = #result.unreached
  if count == 0 then return end
  local format = result.exhausted and "  could not reach %s:" or "  ran out of budget before reaching %s:"
  lines[#lines + 1] = format:format(words.counted(count, "pickup"))
  for index = 1, math.min(count, MAX_LISTED) do
    local pickup = result.unreached[index]
    lines[#lines + 1] = ("    %s at %s"):format(words.object(pickup), words.place(pickup))
  end
  if count > MAX_LISTED then lines[#lines + 1] = ("    and %d more; --json has all"):format(count - MAX_LISTED) end
end

---@param subject kinematics.internal.Subject
---@param result kinematics.SolverResult
---@param traps? kinematics.SoftlockResult
---@param paths table<string, string>
---@param outputs kinematics.internal.Outputs
---@param console kinematics.internal.Console
local function writeFiles(subject, result, traps, paths, outputs, console)
  local softlock = traps and traps.softlocks[1]
  local recording = softlock and softlock.recording or result.recording
  if not recording then paths.record = nil end
  outputs:write(paths.record, function() return assert(recording):serialize() end)
  if not (paths.svg or paths.html) then return end

  local trace = Picture.newTrace(subject.newScene())
  local isWhole = playTrace(trace, assert(recording or result.attempt), true)
  local options = figure.reach(result, subject.title)
  options.caption = result.message
  if traps and softlock then options = figure.softlocks(traps, subject.title) end
  if not isWhole then words.sayTraceIsFull(console, subject.name, trace, options) end
  table.remove(options.paths, 1) -- The trace draws the first route, with its landings.
  outputs:write(paths.svg, function() return Picture.svg(trace, options) end)
  outputs:write(paths.html, function() return Picture.html(trace, options) end)
end

---@param traps kinematics.SoftlockResult
---@return table entry for the JSON
local function describeSoftlocks(traps)
  local places = {}
  for index, softlock in ipairs(traps.softlocks) do
    places[index] = { x = softlock.x, y = softlock.y, z = softlock.z, ticks = softlock.recording.ticks }
  end
  return { status = traps.status, message = traps.message, places = places, exhausted = traps.exhausted }
end

---@param job kinematics.internal.Job
---@param arguments table
---@param console kinematics.internal.Console
---@param outputs kinematics.internal.Outputs
---@return table entry for the JSON
local function checkOne(job, arguments, console, outputs)
  local subject, paths = job.subject, job.outputs
  if not (subject and paths) then return failure.raise("%s", job.problem) or {} end
  local level = subject.level
  console:warn(subject.name, level.warnings)
  local isChosen = arguments.level or arguments.all_levels or subject.scripted or level.rooms
  if level.levels and #level.levels > 1 and not isChosen then
    console:warn(
      subject.name,
      { ("this is only the first of %d levels; --all-levels checks each"):format(#level.levels) }
    )
  end
  local function ask(question, options)
    return failure.about(subject.name, function() return search(question, options, subject, arguments, console) end)
  end

  local result = ask(Solver.solve, { pickups = not arguments.no_pickups })
  local lines = { subject.name .. ": " .. result.message }
  if not arguments.no_pickups then addUnreached(lines, result) end
  console:say(lines)
  local traps = arguments.softlocks and ask(Solver.findSoftlocks, {}) or nil
  if traps then console:say { "  " .. traps.message } end
  failure.about(subject.name, function() writeFiles(subject, result, traps, paths, outputs, console) end)

  local unreached = {}
  for index, pickup in ipairs(result.unreached) do
    unreached[index] = { class = pickup.class, name = pickup.name, x = pickup.x, y = pickup.y, z = pickup.z }
  end
  return {
    level = level.name,
    status = traps and result.status == "solved" and WITH_SOFTLOCKS[traps.status] or result.status,
    message = result.message,
    ticks = result.recording and result.recording.ticks,
    nearest = result.nearest,
    unreached = not arguments.no_pickups and unreached or nil,
    softlocks = traps and describeSoftlocks(traps),
    exhausted = result.exhausted,
    resolution = result.resolution,
    search = { ticks = result.ticks, states = result.states, memory = result.memory },
    warnings = level.warnings,
    files = json.object(paths),
  }
end

---@param arguments table
---@param console kinematics.internal.Console
---@return integer code
function check.run(arguments, console)
  if arguments.level and arguments.all_levels then failure.raise("give --level or --all-levels, not both") end
  if arguments.whole and arguments.all_levels then failure.raise("give --whole or --all-levels, not both") end
  local files = UserFiles.new()
  local jobs, outputs = readJobs(arguments, files), Outputs.new(files, console)
  for _, job in ipairs(jobs) do
    job.outputs = job.subject and outputs:plan(arguments, { "record", "svg", "html" }, job.subject)
  end

  local entries, counts = {}, {}
  for index, job in ipairs(jobs) do
    local entry, message = failure.attempt(function() return checkOne(job, arguments, console, outputs) end)
    if message then
      console:complain(message)
      entry = { status = "bad input", message = message, level = job.subject and job.subject.level.name }
    end
    entry.path, counts[entry.status] = job.path, (counts[entry.status] or 0) + 1
    entries[index] = entry
  end

  local worst, tally = nil, {}
  for _, status in ipairs(STATUSES) do
    if counts[status[1]] then
      worst = worst or status
      table.insert(tally, 1, counts[status[1]] .. " " .. status[1])
    end
  end
  ---@cast worst -nil
  local total = #jobs > 1 and ("%d levels: %s"):format(#jobs, table.concat(tally, ", ")) or nil
  console:report({ status = worst[1], levels = entries }, { total })
  return worst[2]
end

return check
