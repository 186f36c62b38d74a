# A C program with kinematics inside. It uses an installed copy, or with -DKINEMATICS_SOURCE=FOLDER a checkout.
cmake_minimum_required(VERSION 3.20)
project(host LANGUAGES C)

# The host chooses the Lua. A checkout is built with the same headers, which it finds in LUA_INCLUDE_DIR.
find_package(Lua 5.4 EXACT REQUIRED)

if(KINEMATICS_SOURCE)
  add_subdirectory(${KINEMATICS_SOURCE} kinematics)
else()
  find_package(kinematics 0.2 REQUIRED)
endif()

add_executable(host main.c)
target_include_directories(host PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(host PRIVATE kinematics::kinematics ${LUA_LIBRARIES})
