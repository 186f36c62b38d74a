--- What the assertions have in common: their options, their messages and their pictures.
local Game = require("kinematics.internal.solver.game")
local check = require("kinematics.internal.check")
local userFiles = require("kinematics.internal.files.user_files")

local common = {}

---@class kinematics.AssertionOptions: kinematics.SolverOptions
---@field picture? string

common.PICTURE = { picture = check.string }

--- As with any of luassert's assertions, the last argument may be a message.
---@param state table
---@param given any
---@return any options
function common.optionsOf(state, given)
  if type(given) ~= "string" then return given end
  state.failure_message = given
  return nil
end

---@param state table luassert's, whose `mod` is false after a `not`
---@param message string
---@return boolean
function common.fail(state, message)
  local own = rawget(state, "failure_message")
  state.failure_message = own and tostring(own) .. "\n" .. message or message
  return not state.mod
end

---@param subject kinematics.SolverSubject|kinematics.SolverGame
---@return string?
function common.titleOf(subject)
  if type(subject) == "string" then return subject end
  return type(subject) == "table" and type(subject.name) == "string" and subject.name or nil
end

---@param subject kinematics.SolverSubject|kinematics.SolverGame
---@return string
function common.nameOf(subject) return common.titleOf(subject) or Game.isOne(subject) and "the game" or "the level" end

--- Writes a picture, but never over a file that the assertion was given to read.
---@param path string
---@param svg string
---@param ... any the assertion's arguments
---@return string line for the message
function common.writePicture(path, svg, ...)
  local inputs = {}
  for _, argument in ipairs { ... } do
    if type(argument) == "string" then inputs[#inputs + 1] = argument end
  end
  local written, problem = userFiles.new(inputs):write(path, svg)
  return written and "\nPicture: " .. path or "\nNo picture: " .. tostring(problem)
end

return common
