# The programs here are built by `--target spec_programs`, which ctest does for itself.
add_custom_target(spec_programs)
add_test(NAME build COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target spec_programs --config $<CONFIG>)
set_tests_properties(build PROPERTIES FIXTURES_SETUP programs)

add_executable(stored_hash EXCLUDE_FROM_ALL determinism/scene.c)
target_link_libraries(stored_hash PRIVATE kinematics_core)
add_dependencies(spec_programs stored_hash)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS determinism/hashes.txt)
file(STRINGS determinism/hashes.txt stored_line REGEX "^scene [0-9a-f]+")
add_test(NAME stored_hash COMMAND stored_hash)
set_tests_properties(stored_hash PROPERTIES FIXTURES_REQUIRED programs PASS_REGULAR_EXPRESSION "^${stored_line}\r?\n")

if(NOT KINEMATICS_BINDING)
  return()
endif()

if(lua_version STREQUAL 5.4)
  find_program(LUA_EXECUTABLE NAMES lua5.4 lua54 lua-5.4 lua)
elseif(lua_version STREQUAL 5.5)
  find_program(LUA_EXECUTABLE NAMES lua5.5 lua55 lua-5.5 lua)
else()
  find_program(LUA_EXECUTABLE NAMES luajit)
endif()

add_test(NAME specs COMMAND ${LUA_EXECUTABLE} spec/run.lua --cpath=${PROJECT_BINARY_DIR}/?.so
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# busted succeeds when it finds nothing to run.
set_tests_properties(specs PROPERTIES FAIL_REGULAR_EXPRESSION "(^|\n)0 successes")

# Only this host needs Lua as a library, which not every installation has. It is not for LuaJIT, whose own tables can
# lose entries when they fail to grow.
find_library(LUA_LIBRARY NAMES lua5.4 lua54 lua-5.4 lua)
if(LUA_LIBRARY AND lua_version STREQUAL 5.4)
  add_executable(allocation_host EXCLUDE_FROM_ALL robustness/allocation_host.c)
  target_include_directories(allocation_host SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(allocation_host PRIVATE ${LUA_LIBRARY} ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
  set_target_properties(allocation_host PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(spec_programs allocation_host kinematics_module)

  add_test(NAME allocations COMMAND allocation_host spec/robustness/allocation_script.lua
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME solver_allocations COMMAND allocation_host spec/robustness/allocation_solver.lua
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(allocations solver_allocations PROPERTIES FIXTURES_REQUIRED programs
    ENVIRONMENT "LUA_PATH=lua/?.lua\\;lua/?/init.lua\\;./?.lua;LUA_CPATH=${PROJECT_BINARY_DIR}/?.so")
endif()
