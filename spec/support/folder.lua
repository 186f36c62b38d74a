--- Makes an empty folder for a spec's files, which the spec must `remove`.
local lfs = require("lfs")

local function namesIn(path)
  local names = {}
  for name in lfs.dir(path) do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

local function remove(path)
  if lfs.symlinkattributes(path, "mode") ~= "directory" then return assert(os.remove(path)) end
  for _, name in ipairs(namesIn(path)) do
    remove(path .. "/" .. name)
  end
  assert(lfs.rmdir(path))
end

return function()
  -- POSIX makes the file as it picks the name. Windows does not, and picks a name at the top of the drive.
  local root = os.tmpname()
  os.remove(root)
  if root:find("^\\") then root = os.getenv("TEMP") .. root .. "d" end
  assert(lfs.mkdir(root))

  local folder = { root = root }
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
  function folder.list() return (table.concat(namesIn(root), " "):gsub(".$", "%0 ")) end
  function folder.remove() remove(root) end
  return folder
end
