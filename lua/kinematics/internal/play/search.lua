--- Runs the solver on a thread of LÖVE's, which has a Lua state of its own and so builds the scene for itself.
local Solver = require("kinematics.solver")
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")
local subjects = require("kinematics.internal.cli.subjects")

local THREAD = [[
local job, news, stop = ...
package.path, package.cpath = job.path, job.cpath
require("kinematics.internal.play.search").work(job, news, stop)
]]

--- What the thread has last told of. All but `message` come with its answer.
---@class kinematics.internal.SearchNews
---@field message string
---@field status? "solved"|"not found"|"out of budget"|"failed"
---@field route? kinematics.Point[] the player's centre from tick 0 on

---@class kinematics.internal.ThreadedSearch
---@field news kinematics.internal.SearchNews
---@field private thread table
---@field private channel table from the thread
---@field private stop table a channel to the thread; anything in it stops the search
local Search = {}
Search.__index = Search

--- The thread's side.
---@param job { arguments: table, contents: table<string, string|false> }
---@param news table
---@param stop table
function Search.work(job, news, stop)
  local function onProgress(progress)
    if stop:peek() then failure.raise("stopped") end
    news:push { message = ("solving: %d states so far"):format(progress.states) }
  end
  local result, message = failure.attempt(function()
    -- The level as it is being played, whatever has become of its files.
    local files = { read = function(path) return job.contents[path] or nil, "it is not there" end }
    local subject = subjects.open(job.arguments.paths, job.arguments, files)
    return Solver.solve(function() return subject.newScene() end, { onProgress = onProgress })
  end)
  if not result then
    return news:push {
      status = "failed",
      message = flags.reword(message --[[@as string]]),
    }
  end
  news:push { status = result.status, message = result.message, route = result.route }
end

---@param arguments table the command's
---@param contents table<string, string|false> of the level's files
---@return kinematics.internal.ThreadedSearch
function Search.start(arguments, contents)
  local threads = rawget(_G, "love").thread
  local self = { thread = threads.newThread(THREAD), channel = threads.newChannel(), stop = threads.newChannel() }
  self.news = { message = "solving" }
  local job = { path = package.path, cpath = package.cpath, arguments = arguments, contents = contents }
  self.thread:start(job, self.channel, self.stop)
  return setmetatable(self, Search)
end

--- Takes in the thread's news.
---@return boolean answered just now
function Search:poll()
  local before = self.news.status
  for _ = 1, self.channel:getCount() do
    self.news = self.channel:pop()
  end
  return self.news.status ~= before
end

--- Asks the thread to end, which it does at its next report of progress.
function Search:cancel() self.stop:push(true) end

---@return boolean
function Search:isRunning() return self.thread:isRunning() end

function Search:wait() self.thread:wait() end

return Search
