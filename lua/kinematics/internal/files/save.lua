--- Writes a file whole or not at all: the text goes to a neighbour first, which then takes the file's name.

local WINDOWS = package.config:sub(1, 1) == "\\"

---@param path string
---@return boolean
local function exists(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close() == true
end

--- A name beside `path` that no file has.
---@param path string
---@return string
local function spareName(path)
  local number = 1
  while exists(("%s.%d.tmp"):format(path, number)) do
    number = number + 1
  end
  return ("%s.%d.tmp"):format(path, number)
end

---@param path string
---@param text string
---@return boolean? written
---@return string? problem
local function write(path, text)
  local file, problem = io.open(path, "wb")
  if not file then return nil, problem end
  local written, writeProblem = file:write(text)
  local closed, closeProblem = file:close() -- a full disk may show only now
  return written and closed, writeProblem or closeProblem
end

---@param from string
---@param to string
---@return boolean? moved
---@return string? problem
local function replace(from, to)
  if not (WINDOWS and exists(to)) then return os.rename(from, to) end
  -- Windows renames onto free names only.
  local old = spareName(to)
  local moved, problem = os.rename(to, old)
  if not moved then return nil, problem end
  moved, problem = os.rename(from, to)
  if moved then
    os.remove(old)
  else
    os.rename(old, to)
  end
  return moved, problem
end

---@param path string
---@param text string
---@return true? saved
---@return string? message
return function(path, text)
  if path == "" or path:find("\0", 1, true) then return nil, "cannot write the file: its name is not valid" end
  local done, problem
  if path:find("^/dev/[^/]*$") or path:find("^/dev/fd/") then
    done, problem = write(path, text) -- a device such as /dev/stdout must be written to, never replaced
  else
    local spare = spareName(path)
    done, problem = write(spare, text)
    if done then
      done, problem = replace(spare, path)
    end
    if not done then os.remove(spare) end
  end
  if done then return true end
  return nil, ("cannot write %s: %s"):format(path, (tostring(problem):gsub("^.*: ", "")))
end
