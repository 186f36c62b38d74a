cmake_minimum_required(VERSION 3.20)

# As part of a host's project, this one changes none of its settings, installs nothing and adds no tests.
string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR} is_top_level)
if(is_top_level)
  project(kinematics VERSION 0.2.0 LANGUAGES C)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  project(kinematics LANGUAGES C) # A version here would become that of a host that has none.
endif()

option(KINEMATICS_WERROR "Treat warnings as errors" OFF)
option(KINEMATICS_BINDING "Build the Lua module, and not only the core" ON)
option(KINEMATICS_LIBRARY "Build the static library for C hosts" ON)
option(KINEMATICS_SPECS "Offer the specs to ctest" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # Static functions in different files share names.

# Every machine must get the same bits, whatever flags a host has set. Fused multiply-add rounds differently.
if(MSVC)
  add_compile_options(/fp:strict)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  set(warnings /W3)
else()
  add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
  set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wmissing-prototypes
               $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion> # In C, an enum is how to name a number.
               $<$<BOOL:${KINEMATICS_WERROR}>:-Werror>)
endif()
if(is_top_level)
  add_compile_options(${warnings})
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_compile_options(-fno-plt) # saves a jump in every call to Lua
endif()
add_compile_definitions($<$<AND:$<CONFIG:Debug>,$<BOOL:${is_top_level}>>:KINEMATICS_ASSERTIONS>)
if(UNIX)
  set(maths_library m)
else()
  set(maths_library "")
endif()

# The core knows no Lua. csrc/lua is the binding, and csrc/lua/host is what only a C host needs.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} csrc/*.c)
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} csrc/lua/*.c)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} csrc/lua/host/*.c)
list(REMOVE_ITEM core_sources ${binding_sources})
list(REMOVE_ITEM binding_sources ${host_sources})

add_library(kinematics_core OBJECT ${core_sources})
target_include_directories(kinematics_core PUBLIC csrc)
target_link_libraries(kinematics_core PUBLIC ${maths_library})

if(KINEMATICS_BINDING)
  include(scripts/cmake/find_lua.cmake)
  add_library(kinematics_binding OBJECT ${binding_sources})
  target_include_directories(kinematics_binding PRIVATE csrc)
  target_include_directories(kinematics_binding SYSTEM PRIVATE ${lua_headers})

  include(scripts/cmake/module.cmake)
  if(KINEMATICS_LIBRARY)
    include(scripts/cmake/library.cmake)
  endif()
endif()

if(KINEMATICS_SPECS AND is_top_level)
  enable_testing()
  add_subdirectory(spec)
endif()
