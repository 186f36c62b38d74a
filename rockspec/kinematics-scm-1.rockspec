rockspec_format = "3.0"
package = "kinematics"
version = "scm-1"

source = {
  -- PLACEHOLDER: there is no public repository yet. `luarocks make` does not read it, and CI puts a local one here.
  url = "git+https://example.invalid/kinematics.git",
}

description = {
  summary = "Arcade character physics for 2D and 3D, with a C core",
  detailed = [[
    An entity-component system and kinematic character movement for Lua 5.4, 5.5 and LuaJIT: slopes, one-way and
    moving platforms, triggers, snapshots that replay bit for bit, level importers and a level solver.
  ]],
  license = "MIT",
  labels = { "gamedev", "physics", "love" },
}

-- LuaJIT counts as 5.1, and LuaRocks cannot tell them apart. The build refuses any Lua but 5.4, 5.5 and LuaJIT.
dependencies = { "lua >= 5.1, < 5.6" }

build = {
  type = "cmake",
  variables = {
    CMAKE_BUILD_TYPE = "Release",
    KINEMATICS_LIBRARY = "OFF",
    KINEMATICS_SPECS = "OFF",
    LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
    INSTALL_CMOD = "$(LIBDIR)",
    INSTALL_LMOD = "$(LUADIR)",
  },
  platforms = {
    windows = { variables = { LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
  },
  install = { bin = { kinematics = "scripts/kinematics" } },
  copy_directories = { "docs" },
}
