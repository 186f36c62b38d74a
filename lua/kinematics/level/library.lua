--- Loads the libraries that only the editors' formats need.
local refusal = require("kinematics.level.refusal")

local LIBRARIES = {
  lxp = { rock = "luaexpat", purpose = "XML" },
  dkjson = { rock = "dkjson", purpose = "JSON" },
  zlib = { rock = "lua-zlib", purpose = "compressed layers" },
}

---@param module "lxp"|"dkjson"|"zlib"
---@return table
return function(module)
  local ok, library = pcall(require, module)
  if not ok then
    local rock, purpose = LIBRARIES[module].rock, LIBRARIES[module].purpose
    refusal.raise("reading %s needs %s, which did not load (luarocks install %s)", purpose, rock, rock)
  end
  return library
end
