--- Reads the files of one level: each once, within the budget, and never in a circle.
local Budget = require("kinematics.internal.level.budget")
local document = require("kinematics.internal.level.document")
local encoding = require("kinematics.internal.text.encoding")
local readFile = require("kinematics.internal.files.read_file")
local refusal = require("kinematics.internal.level.refusal")

---@alias kinematics.LevelReader fun(path: string): string?, any

---@class kinematics.internal.Files
---@field budget kinematics.internal.Budget
---@field private reader kinematics.LevelReader
---@field private results table<string, any>
---@field private open string[] the files being read, outermost first
local Files = {}
Files.__index = Files

local function readFromDisk(path) return readFile(path, Budget.BYTES) end

--- Where `reference` leads when it is written in the file `from`. Like the editors, this folds ".." by name.
---@param from string
---@param reference string
---@return string
local function resolve(from, reference)
  local path = reference:gsub("\\", "/")
  if not path:find("^/") and not path:find("^[A-Za-z]:/") then path = (from:match("^.*/") or "") .. path end
  local parts = {}
  for part in path:gmatch("[^/]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return path:match("^/?/?") .. table.concat(parts, "/")
end

---@param reader? kinematics.LevelReader
---@return kinematics.internal.Files
function Files.new(reader)
  return setmetatable({ budget = Budget.new(), reader = reader or readFromDisk, results = {}, open = {} }, Files)
end

---@param bytes string
---@return string text
function Files:decode(bytes)
  self.budget:spend("files", 1)
  self.budget:spend("bytes", #bytes)
  local text, message = encoding.decode(bytes)
  if not text or not text:find("%S") then refusal.raise("%s", message or "it is empty") end
  ---@cast text string
  return text:match("^%s*```[A-Za-z0-9]*(\n.*)```%s*$") or text -- as copied from a chat or a README
end

---@param path string
---@return string text
function Files:read(path)
  if path:find("\0", 1, true) then refusal.raise("its name holds a zero byte") end
  local bytes, message = self.reader(path)
  if not bytes and path:find("\\", 1, true) then
    bytes, message = self.reader((path:gsub("\\", "/")))
  end
  if type(bytes) ~= "string" then refusal.raise("cannot read it: %s", tostring(message or "no such file")) end
  return self:decode(bytes --[[@as string]])
end

--- Reads a file that another one names, and returns what `interpret` makes of it.
---@generic T
---@param role string what the file should be, for messages
---@param from string
---@param reference string
---@param interpret fun(data: table, path: string): T
---@return T
function Files:follow(role, from, reference, interpret)
  if #reference > 4096 then refusal.raise("the path of the %s %s is too long", role, refusal.quote(reference)) end
  local path = resolve(from:gsub("\\", "/"), reference)
  local key = role .. ":" .. path
  if self.results[key] then return self.results[key] end

  local depth = #self.open + 1
  local result, message = refusal.catch(function()
    for _, outer in ipairs(self.open) do
      if outer == path then refusal.raise("it refers back to itself: the files form a cycle") end
    end
    if depth > 8 then refusal.raise("files name other files more than 8 deep") end
    self.open[depth] = path
    local data = document.parse(self:read(path), self.budget)
    if not data then refusal.raise("it is not XML, JSON or Lua") end
    return interpret(data --[[@as table]], path)
  end)
  self.open[depth], self.results[key] = nil, result
  if message then refusal.raise("%s %s: %s", role, refusal.shorten(path, 400), message) end
  return result
end

return Files
