--- The program behind scripts/bench, which builds the modules and says where they are.
local argparse = require("argparse")
local cases = require("bench.cases.init")
local json = require("dkjson")
local page = require("bench.report.page")
local plot = require("bench.report.plot")
local tables = require("bench.report.tables")

local root = arg[0]:match("^(.*)bench[/\\]run%.lua$")

local function fail(message)
  io.stderr:write("bench: ", message, "\n")
  os.exit(1)
end

local function readFile(path)
  local file, message = io.open(path, "rb")
  local text = file and file:read("*a")
  if file then file:close() end
  return text, message or (path .. " is not a file")
end

local function writeFile(path, text)
  local file, message = io.open(path, "wb")
  if not (file and file:write(text) and file:close()) then fail(message or ("could not write " .. path)) end
end

--- A converter for argparse, from a library's file or folder to its file.
local function library(name)
  return function(path)
    if readFile(path .. "/" .. name) then return path .. "/" .. name end
    local text, message = readFile(path)
    return text and path, message
  end
end

local function numberIn(least, most, whole)
  return function(text)
    local number = tonumber(text)
    if number and number >= least and number <= most and not (whole and number % 1 ~= 0) then return number end
    return nil,
      ("expected a %s from %s to %s, got '%s'"):format(whole and "whole number" or "number", least, most, text)
  end
end

local function parseArguments()
  local names = {}
  for i, case in ipairs(cases) do
    names[i] = case.name
  end
  local parser = argparse("scripts/bench", "Times kinematics against its peers. docs/performance.md has the method.")
  parser
    :argument("cases", "Only these of: " .. table.concat(names, ", ") .. ".")
    :args("*")
    :argname("<case>")
    :choices(names)
  parser:option("--bump", "The file bump.lua, or its folder."):argname("<path>"):convert(library("bump.lua"))
  parser
    :option("--bump-3dpd", "The file bump-3dpd.lua, or its folder.")
    :argname("<path>")
    :convert(library("bump-3dpd.lua"))
  parser:flag("--bullet", "Also against Bullet, which needs g++, pkg-config and libbullet-dev.")
  parser:option("--seed", "Lay the scenes out differently."):convert(numberIn(1, 2147483646, true))
  parser:option("--scale", "Shrink the scenes, to try the benchmarks out.", "1"):convert(numberIn(0.01, 1))
  parser:flag("--markdown", "Print Markdown tables.")
  parser:option("--plot", "Draw the main ratios."):argname("<svg>")
  parser:flag("--docs", "Rewrite the tables and the plot of docs/performance.md.")
  parser:option("--lua"):args(3):count("+"):hidden(true) -- a name, an interpreter and the folder of its build
  parser:option("--machine", nil, ""):hidden(true)

  local options = parser:parse()
  local hasPeers = options.bump and options.bump_3dpd and options.bullet
  if options.docs and (#options.cases > 0 or options.scale ~= 1 or not hasPeers) then
    parser:error("--docs takes a whole run: every case at full scale, with --bump, --bump-3dpd and --bullet")
  end
  return options
end

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

--- A process for each trial gives it a heap and compiled traces that no other trial has shaped.
local function runTrial(lua, request)
  local paths = ("package.path = %q; package.cpath = %q .. package.cpath"):format(package.path, lua[3] .. "/?.so;")
  local command = { quote(lua[2]), "-e", quote(paths), quote(root .. "bench/trial.lua"), quote(json.encode(request)) }
  local process = assert(io.popen(table.concat(command, " ")))
  local figures = json.decode(process:read("*a"))
  process:close()
  return figures
end

local options = parseArguments()
local libraries = { ["bump.lua"] = options.bump or false, ["bump-3dpd"] = options.bump_3dpd or false }
libraries.Bullet = options.bullet and root .. "bench/peers/bullet.lua" or false

local function isWanted(case)
  for _, name in ipairs(options.cases) do
    if name == case.name then return true end
  end
  return #options.cases == 0
end

local luas = {}
for i, lua in ipairs(options.lua) do
  luas[i] = lua[1]
end

---@return bench.Result
local function runCase(caseNumber, case)
  local rows = {}
  for trialNumber, trial in ipairs(case.trials) do
    local path = libraries[trial.peer]
    if path ~= false then
      local request =
        { case = caseNumber, trial = trialNumber, scale = options.scale, seed = options.seed, library = path }
      local row = { trial = trial }
      for i, lua in ipairs(options.lua) do
        row[i] = runTrial(lua, request) or fail(("%s (%s) failed on %s"):format(case.name, trial.label, lua[1]))
      end
      rows[#rows + 1] = row
    end
  end
  return { case = case, rows = rows }
end

print(options.machine)
local results = {}
for caseNumber, case in ipairs(cases) do
  if isWanted(case) then
    local result = runCase(caseNumber, case)
    results[#results + 1] = result
    print(("\n%s%s (%s)\n"):format(options.markdown and "### " or "", case.title, case.name))
    local render = options.markdown and tables.markdown or tables.text
    print(#result.rows > 0 and render(result, luas) or "This case needs --bump, --bump-3dpd or --bullet.")
    io.stdout:flush()
  end
end

if options.plot then writeFile(options.plot, plot(results, luas)) end
if options.docs then
  local path = root .. "docs/performance.md"
  writeFile(path, page.rewrite(assert(readFile(path)), results, luas, options.machine))
  writeFile(root .. "docs/images/performance.svg", plot(results, luas))
end
