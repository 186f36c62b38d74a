--- Does for the command on Windows what a POSIX system does for every program.
local ascii = require("kinematics.internal.text.ascii")

---@param word string
---@return boolean
local function isAscii(word) return not word:find("[\128-\255]") end

--- The words as they were typed. Lua has them in the code page, with question marks for what that lacks.
---@param windows kinematics.internal.CoreWindows
---@param words string[]
---@return string[]
local function inUnicode(windows, words)
  local line, typed = windows.arguments(), {}
  for index, word in ipairs(words) do
    typed[index] = line[#line - #words + index]
    -- The words need not have come from the command line at all.
    if not typed[index] or (isAscii(typed[index]) and typed[index] ~= word) then return words end
  end
  return typed
end

--- The paths that a pattern stands for, in order. As in a POSIX shell, one that matches nothing stands for itself.
---@param windows kinematics.internal.CoreWindows
---@param word string
---@return string[]
local function expand(windows, word)
  local folder, name = word:match("^(.-)([^/\\:]*)$")
  local paths = {}
  for _, match in ipairs(name:find("[*?]") and not word:find("^%-") and windows.matches(word) or {}) do
    if match:sub(1, 1) ~= "." then paths[#paths + 1] = folder .. match end
  end
  table.sort(paths, ascii.less)
  return #paths > 0 and paths or { word }
end

--- Makes standard output carry a file's bytes as they are, and returns the words in UTF-8 with wildcards expanded.
---@param words string[] the process's arguments
---@return string[]
return function(words)
  -- Without the C module, the command goes on to say that it is missing.
  local loaded, core = pcall(require, "kinematics.core")
  local windows = loaded and core.files and core.files.windows
  if not windows then return words end
  windows.useBinaryOutput()
  local expanded = {}
  for _, word in ipairs(inUnicode(windows, words)) do
    for _, path in ipairs(expand(windows, word)) do
      expanded[#expanded + 1] = path
    end
  end
  return expanded
end
