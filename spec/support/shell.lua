--- Other processes, started through the shell.
local shell = {}

shell.IS_WINDOWS = package.config:sub(1, 1) == "\\"

local function quote(word)
  if shell.IS_WINDOWS then return '"' .. tostring(word) .. '"' end
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

--- Runs a line that every platform's shell understands, with each `%s` in it replaced by the next word, quoted. Gives
--- all that it printed, and its exit code. On Windows no word may hold a double quote or an exclamation mark.
function shell.runAnywhere(format, ...)
  local words = { ... }
  local line = format:gsub("%%s", function() return quote(assert(table.remove(words, 1), "too few words")) end)
  local wrapper = shell.IS_WINDOWS and 'cmd /v:on /c "%s 2>&1 & echo :!errorlevel!"' or '(%s) 2>&1; echo ":$?"'
  local pipe = assert(io.popen(wrapper:format(line)))
  local output = pipe:read("*a")
  pipe:close()
  local text, code = output:match("^(.*):(%-?%d+) *\n$")
  if not code then error(("the shell gave no exit code for `%s`, but: %s"):format(line, output), 2) end
  return text, tonumber(code)
end

--- The same, for a line that takes a POSIX shell.
shell.run = shell.runAnywhere

--- The same for the system's own tools, which must succeed: it raises with what was printed, or gives that.
--- They need not free their memory, so a preloaded sanitizer is kept out of them.
function shell.output(format, ...)
  local text, code = shell.run("unset LD_PRELOAD; " .. format, ...)
  if code ~= 0 then error(("`%s` ended with status %d:\n%s"):format(format, code, text), 2) end
  return text
end

--- The first line of that output.
function shell.line(format, ...) return (shell.output(format, ...):match("[^\n]+")) end

local interpreter

--- The path of the Lua that runs the specs.
function shell.interpreter()
  if interpreter then return interpreter end
  local first = 0
  while arg[first - 1] do
    first = first - 1
  end
  interpreter = shell.IS_WINDOWS and arg[first] or shell.line("command -v %s", arg[first])
  return interpreter
end

--- A statement that gives another Lua the search paths that the specs have.
function shell.paths() return ("package.path, package.cpath = [[%s]], [[%s]]"):format(package.path, package.cpath) end

return shell
