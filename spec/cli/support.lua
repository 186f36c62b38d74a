--- Runs the command in this process.
local dkjson = require("dkjson")
local main = require("kinematics.internal.cli")

local support = {}

local function newStream()
  local stream = { text = "" }
  function stream.write(_, ...)
    stream.text = stream.text .. table.concat { ... }
    return stream
  end
  function stream.flush() return true end
  return stream
end

--- Gives the `code`, `out` and `err` of a command, and the decoded `json` when it was asked for.
function support.run(words)
  local out, err = newStream(), newStream()
  local code =
    main(words, { out = words.out or out, err = err, isTerminal = function() return words.terminal == true end })
  local json = out.text:find("^{") and assert(dkjson.decode(out.text))
  return { code = code, out = out.text, err = err.text, json = json }
end

--- Asserts that a command is refused as bad input, with a message that holds all the given texts.
function support.refuses(words, ...)
  local result = support.run(words)
  assert(result.code == 2, ("expected exit code 2, got %d: %s"):format(result.code, result.err))
  assert(not result.err:find("traceback") and not result.err:find("kinematics/[%w_/]+%.lua:"), result.err)
  assert(not result.err:find("support%.lua"), result.err)
  for _, text in ipairs { ... } do
    assert(result.err:find(text, 1, true), ("expected %q in: %s"):format(text, result.err))
  end
  return result
end

return support
