--- Starts LÖVE on the folder `app`, and waits for it.
local failure = require("kinematics.internal.cli.failure")

local WINDOWS = package.config:sub(1, 1) == "\\"
local OLDEST_LOVE = 11

---@param word string
---@return string
local function quote(word) return WINDOWS and '"' .. word .. '"' or "'" .. word:gsub("'", "'\\''") .. "'" end

--- Windows' shell drops the first and the last quote of a line.
---@param program string
---@param rest string
---@return string
local function commandLine(program, rest)
  local line = quote(program) .. " " .. rest
  return WINDOWS and '"' .. line .. '"' or line
end

--- In hexadecimal, after a mark that keeps an empty word, neither a shell nor LÖVE finds any meaning in a word.
---@param word string
---@return string
local function encode(word)
  return "x" .. word:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
end

--- LÖVE runs LuaJIT. Its C modules lie where this Lua's do, but for the version in the name of a folder.
---@return string
local function modulesForLove()
  if rawget(_G, "jit") then return package.cpath end
  local places = {}
  for place in package.cpath:gmatch("[^;]+") do
    local other = place:gsub("([/\\])lua5%.4([/\\]%?)", "%1luajit%2"):gsub("([/\\]lua[/\\])5%.4([/\\])", "%15.1%2")
    places[#places + 1] = other ~= place and other or nil
  end
  return table.concat(places, ";")
end

---@param program string
local function checkLove(program)
  local pipe = assert(io.popen(commandLine(program, "--version 2>&1")))
  local answer = pipe:read("*a")
  pipe:close()
  local version, major = answer:match("LOVE ((%d+)[%d.]*)")
  if not version then
    local advice = "Install it (Debian: apt install love), or name its program with --love."
    failure.raise("play needs LÖVE, and %s did not start it: %s\n%s", program, answer:match("[^\r\n]*"), advice)
  elseif tonumber(major) < OLDEST_LOVE then
    failure.raise("play needs LÖVE %d or later, and %s is %s", OLDEST_LOVE, program, version)
  end
end

---@param program? string
---@param words string[] the command's arguments, which the app parses again
---@return integer code
return function(program, words)
  program = program or WINDOWS and "lovec" or "love" -- on Windows only lovec has a console to print to
  local main = rawget(package, "searchpath")("kinematics.internal.play.app.main", package.path)
  if not main then failure.raise("play needs the library's Lua files on disk, for LÖVE to read") end
  checkLove(program)

  local folder = main:match("^(.*)[/\\]")
  local line = { quote(folder), encode(package.path), encode(modulesForLove()) }
  for _, word in ipairs(words) do
    line[#line + 1] = encode(word)
  end
  -- Lua 5.4 gives a verdict first, and LuaJIT only the status of wait().
  local status, _, code = os.execute(commandLine(program, table.concat(line, " "))) --[[@as any]]
  code = code or status
  return code == 0 and 0 or failure.BAD_INPUT
end
