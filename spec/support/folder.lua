--- Makes an empty folder for a spec's files, which the spec must `remove`.
local shell = require("spec.support.shell")

return function()
  local folder = { root = shell.line("mktemp -d") }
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
  function folder.list() return (shell.output("ls -A %s", folder.root):gsub("\n", " ")) end
  function folder.remove() shell.output("rm -r %s", folder.root) end
  return folder
end
