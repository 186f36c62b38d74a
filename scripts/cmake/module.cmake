# kinematics/core.so or core.dll, the module that an interpreter loads.
add_library(kinematics_module MODULE)
target_link_libraries(kinematics_module PRIVATE kinematics_core kinematics_binding)
# A generator expression keeps Visual Studio and Xcode from adding a folder for each configuration.
set_target_properties(kinematics_module PROPERTIES
  PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/kinematics>)

# The interpreter that loads the module supplies Lua's functions. Only Windows must be told where they are.
if(WIN32)
  target_link_libraries(kinematics_module PRIVATE ${LUA_LIBRARY})
elseif(APPLE)
  target_link_options(kinematics_module PRIVATE LINKER:-undefined,dynamic_lookup)
else()
  target_link_options(kinematics_module PRIVATE LINKER:-z,nodelete) # see csrc/lua/pin.h
endif()

if(is_top_level)
  set(INSTALL_CMOD lib/lua/${lua_version} CACHE STRING "Where C modules are installed")
  set(INSTALL_LMOD share/lua/${lua_version} CACHE STRING "Where Lua modules are installed")
  install(TARGETS kinematics_module LIBRARY DESTINATION ${INSTALL_CMOD}/kinematics)
  install(DIRECTORY lua/kinematics DESTINATION ${INSTALL_LMOD})
else()
  set_target_properties(kinematics_module PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
