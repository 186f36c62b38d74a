cmake_minimum_required(VERSION 3.20)
project(kinematics VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(KINEMATICS_WERROR "Treat warnings as errors" OFF)
option(KINEMATICS_BINDING "Build the Lua module, and not only the core" ON)
option(KINEMATICS_SPECS "Offer the specs to ctest" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add rounds differently, and every machine must get the same bits.
if(MSVC)
  add_compile_options(/W3 /fp:strict)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                      -Wmissing-prototypes $<$<BOOL:${KINEMATICS_WERROR}>:-Werror>)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_compile_options(-fno-plt) # saves a jump in every call to Lua
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} csrc/*.c)
list(FILTER core_sources EXCLUDE REGEX ^csrc/lua/)
add_library(kinematics_core STATIC ${core_sources})
target_include_directories(kinematics_core PUBLIC csrc)
target_link_libraries(kinematics_core PUBLIC $<$<BOOL:${UNIX}>:m>)

if(KINEMATICS_BINDING)
  # LuaRocks passes LUA_INCLUDE_DIR, and so does a build for LuaJIT.
  if(NOT LUA_INCLUDE_DIR)
    find_package(Lua 5.4 EXACT REQUIRED)
  endif()
  if(NOT EXISTS "${LUA_INCLUDE_DIR}/lua.h")
    message(FATAL_ERROR "There is no lua.h in LUA_INCLUDE_DIR, ${LUA_INCLUDE_DIR}")
  endif()

  file(STRINGS "${LUA_INCLUDE_DIR}/lua.h" is_lua_54 REGEX "define[ \t]+LUA_VERSION_NUM[ \t]+504")
  if(is_lua_54)
    set(lua_version 5.4)
  elseif(EXISTS "${LUA_INCLUDE_DIR}/luajit.h")
    set(lua_version 5.1)
  else()
    message(FATAL_ERROR
      "kinematics needs Lua 5.4 or LuaJIT 2.1, and ${LUA_INCLUDE_DIR} has the headers of another Lua.\n"
      "  For Lua 5.4:  luarocks --lua-version 5.4 make\n"
      "  For LuaJIT:   luarocks --lua-version 5.1 make LUA_INCDIR=<the folder of luajit.h>\n"
      "With CMake alone, name the folder of the headers in LUA_INCLUDE_DIR.")
  endif()

  file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS csrc/lua/*.c)
  add_library(kinematics_module MODULE ${binding_sources})
  target_include_directories(kinematics_module SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(kinematics_module PRIVATE kinematics_core)
  set_target_properties(kinematics_module PROPERTIES
    PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/kinematics)

  # The interpreter that loads the module supplies Lua's functions. Only Windows must be told where they are.
  if(WIN32)
    target_link_libraries(kinematics_module PRIVATE ${LUA_LIBRARY})
  elseif(APPLE)
    target_link_options(kinematics_module PRIVATE -undefined dynamic_lookup)
  else()
    # While closing, LuaJIT unloads a module before it has run all finalizers, and one of them may still call us.
    target_link_options(kinematics_module PRIVATE LINKER:-z,nodelete)
  endif()

  set(INSTALL_CMOD lib/lua/${lua_version} CACHE STRING "Where C modules are installed")
  set(INSTALL_LMOD share/lua/${lua_version} CACHE STRING "Where Lua modules are installed")
  install(TARGETS kinematics_module LIBRARY DESTINATION ${INSTALL_CMOD}/kinematics)
  install(DIRECTORY lua/kinematics DESTINATION ${INSTALL_LMOD})
endif()

if(KINEMATICS_SPECS)
  enable_testing()
  add_subdirectory(spec)
endif()
