-- The folder that `kinematics play` hands to LÖVE. It holds so little because `require` looks here first, also for a
-- scene script's modules. The arguments are two search paths and then the command's own, as launch.lua encodes them.
local love = require("love")

local function giveUp(message)
  io.stderr:write("kinematics: ", tostring(message), "\n")
  os.exit(2)
end

-- Whoever started the command is looking at the terminal, and there may be no screen at all.
love.errorhandler = giveUp

local words = {}
for index, word in ipairs(love.arg.parseGameArguments(arg)) do
  words[index] = word:sub(2):gsub("%x%x", function(digits) return string.char(tonumber(digits, 16)) end)
end
if #words < 3 then giveUp("start this with: kinematics play LEVEL") end
package.path = table.remove(words, 1) .. ";" .. package.path
package.cpath = table.remove(words, 1) .. ";" .. package.cpath

local loaded, problem = pcall(require, "kinematics")
if not loaded then
  local missing = tostring(problem):find("module 'kinematics.core' not found", 1, true)
  giveUp(table.concat({
    "play needs the C module built for LuaJIT, which LÖVE runs, and "
      .. (missing and "there is none" or "the one that it found did not load: " .. tostring(problem)),
    "In a checkout, scripts/love LEVEL builds it and plays. To install it, run this in a checkout:",
    "  luarocks --lua-version 5.1 make LUA_INCDIR=<the folder of luajit.h>",
  }, "\n"))
end

function love.conf(settings)
  settings.window = nil -- it opens once the level has loaded
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end

return words
