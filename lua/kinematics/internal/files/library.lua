--- Loads a library that only the editors' formats or the command line need, or says what to install.
local ROCKS = { argparse = "argparse", dkjson = "dkjson", lxp = "luaexpat", zlib = "lua-zlib" }

---@param module "argparse"|"dkjson"|"lxp"|"zlib"
---@param purpose string what needs it
---@param raise fun(format: string, ...: any) how the caller gives up
---@return any
return function(module, purpose, raise)
  local ok, library = pcall(require, module)
  if not ok then
    raise("%s needs %s, which did not load (luarocks install %s)", purpose, ROCKS[module], ROCKS[module])
  end
  return library
end
