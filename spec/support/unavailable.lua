--- A helper for busted, for platforms that lack something which some specs use: `--helper=spec.support.unavailable`.
--- A spec that fails after asking for such a thing is reported as pending, with the reason. Any other failure stands.
local busted = require("busted")
local shell = require("spec.support.shell")

local reason, reasonBeforeTest

for module, name in pairs { lxp = "luaexpat", zlib = "lua-zlib" } do
  if not package.searchpath(module, package.cpath) then
    table.insert(rawget(package, "searchers") or rawget(package, "loaders"), function(wanted)
      if wanted == module then reason = "it needs " .. name end
    end)
  end
end

if shell.IS_WINDOWS then
  function shell.run()
    reason = "it needs a POSIX shell"
    error(reason)
  end
end

--- Has `excuse` called with the reason, in place of a failure of the element that has one.
local function watch(element, excuse)
  local run = element.run
  function element.run()
    reason = nil
    local finished, problem = pcall(run)
    if finished then return end
    if not reason then error(problem, 0) end
    excuse(reason)
  end
end

busted.subscribe({ "describe", "start" }, function(block)
  watch(block, function(why) busted.pending("the rest, since " .. why) end)
  local describe = block.run
  function block.run()
    describe()
    for _, hook in ipairs(block.before_each or {}) do
      watch(hook, function(why) reasonBeforeTest = why end)
    end
  end
  return nil, true
end)

busted.subscribe({ "test", "start" }, function(test)
  local why = reasonBeforeTest
  reasonBeforeTest = nil
  if test.descriptor ~= "it" then return nil, true end
  watch(test, test.env.pending)
  if why then test.run = function() test.env.pending(why) end end
  return nil, true
end)
