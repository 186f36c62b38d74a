--- Runs the command, in this process or as a program, on files in a folder of the spec's own.
local dkjson = require("dkjson")
local main = require("kinematics.cli")

local support = {}

local function quote(word) return "'" .. word:gsub("'", "'\\''") .. "'" end

--- Runs a line of the shell. Gives all that it printed, and its exit code.
function support.shell(format, ...)
  local words = { ... }
  local line = format:gsub("%%s", function() return quote(table.remove(words, 1)) end)
  local pipe = assert(io.popen(("(%s) 2>&1; echo $?"):format(line)))
  local text, code = pipe:read("*a"):match("^(.-)(%d+)\n$")
  pipe:close()
  return text, tonumber(code)
end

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

function support.newFolder()
  local folder = { root = support.shell("mktemp -d"):match("[^\n]+") }
  function folder.path(name) return folder.root .. "/" .. name end
  function folder.write(name, text)
    local file = assert(io.open(folder.path(name), "wb"))
    file:write(text)
    file:close()
    return folder.path(name)
  end
  function folder.read(name)
    local file = io.open(folder.path(name), "rb")
    local text = file and file:read("*a")
    return file and file:close() and text
  end
  function folder.list() return (support.shell("ls -A %s", folder.root):gsub("\n", " ")) end
  function folder.remove() support.shell("rm -r %s", folder.root) end
  return folder
end

return support
