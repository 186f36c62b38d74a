--- The sorted paths of the files that end in `suffix`, among and inside the given files and folders. It raises on none.
local lfs = require("lfs")

return function(suffix, ...)
  local paths = {}
  local function visit(path)
    if lfs.attributes(path, "mode") ~= "directory" then
      if path:sub(-#suffix) == suffix then paths[#paths + 1] = path end
      return
    end
    for name in lfs.dir(path) do
      if name ~= "." and name ~= ".." then visit(path .. "/" .. name) end
    end
  end
  for _, path in ipairs { ... } do
    visit(path)
  end
  assert(#paths > 0, "no file ends in " .. suffix)
  table.sort(paths)
  return paths
end
