--- Makes an empty folder for a spec's files, which the spec must `remove`.
local shell = require("spec.support.shell")

-- The system's tools need not free their memory, which a preloaded sanitizer would turn into a failure.
local function tool(format, ...) return shell.output("LD_PRELOAD= " .. format, ...) end

return function()
  local folder = { root = tool("mktemp -d"):match("[^\n]+") }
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
  function folder.list() return (tool("ls -A %s", folder.root):gsub("\n", " ")) end
  function folder.remove() tool("rm -r %s", folder.root) end
  return folder
end
