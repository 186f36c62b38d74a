--- Runs a Lua script in a process of its own, on the Lua and the paths that the specs have. It returns what the script
--- printed, and raises with that when the script fails.

local function quote(word) return "'" .. tostring(word):gsub("'", "'\\''") .. "'" end

return function(...)
  local first = 0
  while arg[first - 1] do
    first = first - 1
  end
  local words = { arg[first], "-e", ("package.path, package.cpath = %q, %q"):format(package.path, package.cpath), ... }
  for place, word in ipairs(words) do
    words[place] = quote(word)
  end
  local pipe = assert(io.popen(table.concat(words, " ") .. ' 2>&1; echo " $?"'))
  local output, code = pipe:read("*a"):match("^(.*) (%d+)\n$")
  pipe:close()
  if code ~= "0" then error(("%s ended with status %s:\n%s"):format(..., code, output), 2) end
  return output
end
