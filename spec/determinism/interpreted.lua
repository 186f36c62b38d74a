--- On arm64, LuaJIT fuses multiplications and additions in the code that it compiles. Once this is required, the scenes
--- of this folder and their random numbers stay interpreted. The library's Lua is still compiled.
local jit = rawget(_G, "jit")
if not jit then return end

jit.off(require("spec.support.random").number)
table.insert(rawget(package, "loaders"), 1, function(name)
  local path = name:find("^spec%.determinism%.") and package.searchpath(name, package.path)
  local chunk = path and assert(loadfile(path))
  if chunk then jit.off(chunk, true) end
  return chunk
end)
