--- The part of a search's budget that is watched from outside its loop: the time, and reports of progress.
local budget = {}

--- In ticks.
local PROGRESS_EVERY = 20000

--- How many ticks to search for between two calls of a watcher.
budget.SLICE = 500

--- Starts the clock. The function that it returns reports progress when that is due, and says whether the time is up.
---@param options kinematics.SolverOptions with the defaults
---@return fun(progress: kinematics.SolverProgress): boolean
function budget.watcher(options)
  local deadline, nextReport = options.maxSeconds and os.clock() + options.maxSeconds, PROGRESS_EVERY
  return function(progress)
    if options.onProgress and progress.ticks >= nextReport then
      nextReport = progress.ticks + PROGRESS_EVERY
      options.onProgress(progress)
    end
    return deadline ~= nil and os.clock() >= deadline
  end
end

return budget
