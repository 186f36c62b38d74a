--- What `kinematics play` does, apart from drawing: it plays a level, reloads it, records it and has it solved.
local Love = require("kinematics.love")
local Outputs = require("kinematics.internal.cli.outputs")
local Search = require("kinematics.internal.play.search")
local Watch = require("kinematics.internal.play.watch")
local failure = require("kinematics.internal.cli.failure")
local kindOf = require("kinematics.core").files.kindOf
local player = require("kinematics.internal.love.player")
local subjects = require("kinematics.internal.cli.subjects")
local words = require("kinematics.internal.cli.words")

--- In seconds.
local WATCH_EVERY, NOTICE_LASTS = 0.25, 4

---@class kinematics.internal.PlayedGame
---@field arguments table
---@field subject kinematics.internal.Subject the last one that loaded
---@field playtest kinematics.Playtest
---@field problem? string why the files as they are now did not load
---@field crash? string what the scene raised; it stands still until it is rewound, restarted or reloaded
---@field notice? string shown for a few seconds
---@field solving boolean the ghost is wanted
---@field search? kinematics.internal.ThreadedSearch
---@field private console kinematics.internal.Console
---@field private loaded kinematics.internal.Watch the files of `subject`
---@field private watch kinematics.internal.Watch the files of the last attempt to load
---@field private cancelled? kinematics.internal.ThreadedSearch one whose thread may not have ended yet
---@field private status? kinematics.SceneStatus as last told
---@field private sinceWatch number
---@field private sinceNotice number
local Game = {}
Game.__index = Game

---@private
---@param text string
function Game:tell(text)
  self.notice, self.sinceNotice = text, 0
  self.console:say { self.subject.name .. ": " .. text }
end

---@private
function Game:dropSearch()
  if not self.search then return end
  self.search:cancel()
  self.cancelled, self.search = self.search, nil
end

--- Reads the level. If that raises, the last one stays, and only the files to watch have changed.
---@private
---@return boolean? kept whether the player is where they were
function Game:load()
  self.watch:forgetModules()
  self.watch = Watch.new()
  local subject, kept = subjects.open(self.arguments.paths, self.arguments, self.watch.files), nil
  local function newScene() return subject.newScene() end
  failure.about(subject.name, function()
    if self.playtest then kept = self.playtest:reload(newScene) end
    self.playtest = self.playtest or Love.newPlaytest(newScene)
  end)
  self.subject, self.loaded, self.problem, self.crash = subject, self.watch, nil, nil
  self.console:warn(subject.name, subject.level.warnings)
  self:dropSearch()
  return kept
end

---@private
function Game:reload()
  local kept, problem = failure.attempt(function() return self:load() end)
  if problem then
    self.problem, self.notice = problem, nil
    return self.console:complain(problem)
  end
  local box = player.box(self.playtest.scene)
  self:tell(kept and box and "reloaded, with the player still at " .. words.place(box) or "reloaded, from the start")
end

--- Raises if the recording could not be written there.
---@private
---@return string path
function Game:recordingPath()
  local path, number = self.arguments.record, 0
  while not self.arguments.record and (number == 0 or (kindOf(path) or "nothing") ~= "nothing") do
    number = number + 1
    path = ("%s-%d.recording"):format(self.subject.stem, number)
  end
  return Outputs.new(self.loaded.files, self.console):plan({ record = path }, { "record" }, self.subject).record
end

---@private
function Game:record()
  local saved, problem = failure.attempt(function()
    local recording, message = self.playtest:getRecording()
    if not recording then failure.raise("%s", message) end
    ---@cast recording -nil
    local path = self:recordingPath()
    Outputs.new(self.loaded.files, self.console):write(path, function() return recording:serialize() end)
    return ("saved %s in %s"):format(words.counted(recording.ticks, "tick"), path)
  end)
  self.notice, self.sinceNotice = saved or problem, 0
  if problem then self.console:complain(problem) end
end

--- Raises unless the level loads and can be played.
---@param arguments table
---@param console kinematics.internal.Console
---@return kinematics.internal.PlayedGame
function Game.new(arguments, console)
  local self = { arguments = arguments, console = console, watch = Watch.new(), solving = arguments.solve == true }
  self.sinceWatch, self.sinceNotice = 0, 0
  setmetatable(self, Game):load()
  if arguments.record then self:recordingPath() end
  return self
end

---@param key string
function Game:press(key)
  self.playtest:press(key)
  if key == "f2" then
    self:record()
  elseif key == "g" then
    self.solving = not self.solving
    if self.search and not self.search.news.status then self:dropSearch() end
  elseif key == "r" or key == "return" then
    self.crash = nil
  end
end

---@param key string
function Game:release(key) self.playtest:release(key) end

---@private
---@param seconds number
function Game:play(seconds)
  local playtest = self.playtest
  local status, crash = failure.attempt(function()
    playtest:update(seconds)
    return playtest.scene:getStatus()
  end)
  if crash then
    self.crash = crash
    self.console:complain(crash)
  elseif status ~= self.status and status ~= "playing" then
    self.console:say { ("%s: %s after %s"):format(self.subject.name, status, words.counted(playtest.tick, "tick")) }
  end
  self.status = status
end

--- One search runs at a time, however often the level is saved.
---@private
function Game:solve()
  if self.cancelled and self.cancelled:isRunning() then return end
  self.search = self.search or Search.start(self.arguments, self.loaded.contents)
  if self.search:poll() then self.console:say { self.subject.name .. ": " .. self.search.news.message } end
end

---@param seconds number
function Game:update(seconds)
  self.sinceWatch, self.sinceNotice = self.sinceWatch + seconds, self.sinceNotice + seconds
  if self.sinceNotice > NOTICE_LASTS then self.notice = nil end
  if self.sinceWatch >= WATCH_EVERY then
    self.sinceWatch = 0
    if self.watch:hasChanged() then self:reload() end
  end
  if not self.crash then self:play(seconds) end
  if self.solving then self:solve() end
end

--- The process must not end under a thread that is running.
function Game:close()
  self:dropSearch()
  if self.cancelled then self.cancelled:wait() end
end

return Game
