sprawl_room(PUBLIC sprawl_scene)

# The build folder holds the headers and the CMake package just as an installation does.
set(include ${PROJECT_BINARY_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/include/*.hpp ${PROJECT_SOURCE_DIR}/engine/*.hpp)
add_custom_command(OUTPUT ${include}/sprawl/version.hpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${include}
    -DVERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/gather_headers.cmake
  DEPENDS ${headers} ${PROJECT_SOURCE_DIR}/cmake/gather_headers.cmake
    ${PROJECT_SOURCE_DIR}/cmake/version.hpp.in
  COMMENT "Gathering the headers for plug-ins")
add_custom_target(plugin_headers DEPENDS ${include}/sprawl/version.hpp)
add_dependencies(sprawl_plugins plugin_headers)
add_dependencies(generated plugin_headers)
target_include_directories(sprawl_plugins SYSTEM PRIVATE ${include})

file(MAKE_DIRECTORY ${include})
foreach(library IN ITEMS entt fmt glm)
  file(CREATE_LINK ${SPRAWL_PREFIX}/include/${library} ${include}/${library} SYMBOLIC)
endforeach()

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Sprawl)
configure_file(${PROJECT_SOURCE_DIR}/cmake/SprawlConfig.cmake ${package}/SprawlConfig.cmake COPYONLY)
write_basic_package_version_file(${package}/SprawlConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
