# Sets lua_headers, the folder of lua.h, and lua_version, which is 5.1 for LuaJIT.

# LuaRocks passes LUA_INCLUDE_DIR, and so does a build for LuaJIT or Lua 5.5.
if(LUA_INCLUDE_DIR)
  set(lua_headers ${LUA_INCLUDE_DIR})
else()
  get_cmake_property(cached_before CACHE_VARIABLES)
  find_package(Lua 5.4 EXACT REQUIRED)
  set(lua_headers ${LUA_INCLUDE_DIR})
  # A host may go on to look for a Lua of its own, and must not be handed this one.
  foreach(name LUA_INCLUDE_DIR LUA_LIBRARY LUA_MATH_LIBRARY)
    if(NOT is_top_level AND NOT name IN_LIST cached_before)
      unset(${name} CACHE)
    endif()
  endforeach()
endif()
if(NOT EXISTS "${lua_headers}/lua.h")
  message(FATAL_ERROR "There is no lua.h in LUA_INCLUDE_DIR, ${lua_headers}")
endif()

# Lua 5.5 works its number out from these parts, which 5.4 has as strings.
file(STRINGS "${lua_headers}/lua.h" minor REGEX "define[ \t]+LUA_VERSION_MINOR(_N)?[ \t]+\"?[45]")
if(minor MATCHES "[45]")
  set(lua_version 5.${CMAKE_MATCH_0})
elseif(EXISTS "${lua_headers}/luajit.h")
  set(lua_version 5.1)
else()
  message(FATAL_ERROR
    "kinematics needs Lua 5.4 or LuaJIT 2.1, or Lua 5.5, and ${lua_headers} has the headers of another Lua.\n"
    "  For Lua 5.4:  luarocks --lua-version 5.4 make\n"
    "  For LuaJIT:   luarocks --lua-version 5.1 make LUA_INCDIR=<the folder of luajit.h>\n"
    "With CMake alone, name the folder of the headers in LUA_INCLUDE_DIR.")
endif()
