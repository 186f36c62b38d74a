if(NOT KINEMATICS_BINDING)
  return()
endif()

if(lua_version STREQUAL 5.4)
  find_program(LUA_EXECUTABLE NAMES lua5.4 lua54 lua-5.4 lua)
else()
  find_program(LUA_EXECUTABLE NAMES luajit)
endif()

add_test(NAME specs COMMAND ${LUA_EXECUTABLE} spec/run.lua --cpath=${PROJECT_BINARY_DIR}/?.so
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# busted succeeds when it finds nothing to run.
set_tests_properties(specs PROPERTIES FAIL_REGULAR_EXPRESSION "(^|\n)0 successes")
