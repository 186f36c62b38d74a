# kinematics::kinematics, the static library for a C host. It links to no Lua, since the host has its own.
set(lua_folder ${PROJECT_SOURCE_DIR}/lua)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${lua_folder} ${lua_folder}/*.lua ${lua_folder}/*.js)
# Declarations are for editors. The text of script.js takes the place of the module that would read it from disk.
list(FILTER embedded EXCLUDE REGEX "^kinematics/types/|/picture/script\\.lua$")
list(TRANSFORM embedded PREPEND ${lua_folder}/ OUTPUT_VARIABLE embedded_paths)

set(embed ${CMAKE_CURRENT_LIST_DIR}/embed.cmake)
list(JOIN embedded "\n" embedded_lines)
file(CONFIGURE OUTPUT embedded.txt CONTENT "${embedded_lines}")
add_custom_command(OUTPUT embedded.c DEPENDS ${embed} ${embedded_paths} ${PROJECT_BINARY_DIR}/embedded.txt VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${lua_folder} -DLIST=embedded.txt -DOUTPUT=embedded.c -P ${embed})

add_library(kinematics STATIC ${host_sources} ${PROJECT_BINARY_DIR}/embedded.c
  $<TARGET_OBJECTS:kinematics_core> $<TARGET_OBJECTS:kinematics_binding>)
add_library(kinematics::kinematics ALIAS kinematics)
target_include_directories(kinematics SYSTEM PRIVATE ${lua_headers})
target_include_directories(kinematics PRIVATE csrc INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/csrc/include>)
target_link_libraries(kinematics PRIVATE ${maths_library})

if(is_top_level)
  include(CMakePackageConfigHelpers)
  include(GNUInstallDirs)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kinematics)
  install(TARGETS kinematics EXPORT kinematics INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES csrc/include/kinematics.h TYPE INCLUDE)
  install(EXPORT kinematics NAMESPACE kinematics:: FILE kinematicsConfig.cmake DESTINATION ${package_folder})
  write_basic_package_version_file(kinematicsConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/kinematicsConfigVersion.cmake DESTINATION ${package_folder})
endif()
