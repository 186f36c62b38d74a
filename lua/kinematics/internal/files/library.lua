--- Loads a library that only the editors' formats or the command line need, or says what stands in the way.

--- For each module, its rock, and a first use of it that raises if it is another library of the same name. The rock
--- lzlib, for one, also installs a `zlib`.
local LIBRARIES = {
  argparse = { rock = "argparse", use = function(argparse) return argparse().parse end },
  dkjson = { rock = "dkjson", use = function(dkjson) return dkjson.decode end },
  lxp = { rock = "luaexpat", use = function(lxp) return lxp.new end },
  zlib = { rock = "lua-zlib", use = function(zlib) return zlib.inflate() end },
}

---@param module "argparse"|"dkjson"|"lxp"|"zlib"
---@param purpose string what needs it
---@param raise fun(format: string, ...: any) how the caller gives up
---@return any
return function(module, purpose, raise)
  -- A game that scripts/package has packed must not lean on the developer's machine, where a player's has nothing.
  local isPackaged, dkjson = pcall(require, "kinematics.vendor.dkjson")
  if isPackaged and module == "dkjson" then return dkjson end
  local otherwise = "save the map as JSON or Lua in Tiled, or run kinematics convert on it"
  if isPackaged and package.loaded.love and module == "lxp" then raise("LÖVE cannot read XML: %s", otherwise) end

  local rock = LIBRARIES[module].rock
  -- LuaRocks installs for its own default Lua unless it is told. To it, LuaJIT is 5.1.
  local install = ("luarocks install %s --lua-version %s"):format(rock, _VERSION:match("[%d.]+"))

  local loaded, library = pcall(require, module)
  if not loaded and tostring(library):find(("^module '%s' not found"):format(module)) then
    local advice = package.loaded.love and module == "lxp" and "; or " .. otherwise or ""
    raise("%s needs %s, which is not installed (%s)%s", purpose, rock, install, advice)
  elseif not loaded then
    raise(
      "%s needs %s, which is installed but did not load: %s",
      purpose,
      rock,
      (tostring(library):gsub("[ \t-\r]+", " "))
    )
  end

  local usable, result = pcall(LIBRARIES[module].use, library)
  if not usable or type(result) ~= "function" then
    raise("%s needs %s, but the module %s is another library's: remove it, then %s", purpose, rock, module, install)
  end
  return library
end
