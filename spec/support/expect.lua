--- Assertions that luassert lacks.
local expect = {}

--- Case is ignored. A word must start where a word starts, and a short one such as "x" must also end where one ends.
local function mentions(message, word)
  word = tostring(word):lower()
  local pattern = word:gsub("%p", "%%%0")
  if word:find("^%w") then pattern = "%f[%w]" .. pattern end
  if #word <= 2 and word:find("%w$") then pattern = pattern .. "%f[%W]" end
  return message:lower():find(pattern) ~= nil
end

local function messageOf(action, ...)
  local ok, message = pcall(action)
  if ok then error("expected an error, but there was none", 3) end
  message = tostring(message)
  for _, word in ipairs { ... } do
    if not mentions(message:gsub("^.-:%d+: ", "", 1), word) then
      error(("expected the error to mention '%s', got: %s"):format(tostring(word), message), 3)
    end
  end
  return message
end

--- `action` raises an error that mentions all the given words.
function expect.fails(action, ...)
  local message = messageOf(action, ...)
  return message
end

--- The same, and the error blames a line of `action` itself rather than one of the library.
function expect.raises(action, ...)
  local message = messageOf(action, ...)
  local source = debug.getinfo(action, "S")
  local file, line = message:match("^(.-):(%d+): ")
  line = tonumber(line)
  if file ~= source.short_src or line < source.linedefined or line > source.lastlinedefined then
    error(("expected an error at %s:%d, got: %s"):format(source.short_src, source.linedefined, message), 2)
  end
  return message
end

local function show(value) return type(value) == "number" and ("%.17g"):format(value) or tostring(value) end

--- Describes the first field of `expected` that `actual` does not match, or gives nil. Other fields are ignored.
--- `actual` may be a live view.
function expect.mismatch(expected, actual, tolerance, path)
  if type(expected) == "table" and (type(actual) == "table" or type(actual) == "userdata") then
    for key, value in pairs(expected) do
      local problem = expect.mismatch(value, actual[key], tolerance, path and path .. "." .. key or tostring(key))
      if problem then return problem end
    end
    return nil
  end
  if expected == actual then return nil end
  if type(expected) == "number" and type(actual) == "number" and math.abs(expected - actual) <= tolerance then
    return nil
  end
  return ("expected %s to be %s, got %s"):format(path or "the value", show(expected), show(actual))
end

--- A number, or the fields that `expected` lists, match to within `tolerance` (1e-9 when left out).
function expect.near(expected, actual, tolerance)
  local problem = expect.mismatch(expected, actual, tolerance or 1e-9)
  if problem then error(problem, 2) end
end

--- A cheap assertion for inner loops: the message is only formatted on failure.
function expect.that(condition, format, ...)
  if not condition then error(format:format(...), 2) end
end

return expect
