# The example, and a plug-in that makes mistakes. Both see only the headers that are installed.
find_package(Sprawl REQUIRED PATHS ${PROJECT_BINARY_DIR} NO_DEFAULT_PATH)
foreach(source IN ITEMS ${PROJECT_SOURCE_DIR}/examples/plugin/windmill.cpp trials.cpp)
  cmake_path(GET source STEM name)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE Sprawl::plugin)
  add_dependencies(${name} sprawl)
  add_dependencies(tests ${name})
endforeach()

# Only for the linter. A test builds it against an installation.
add_executable(orbit EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/program/orbit.cpp)
target_link_libraries(orbit PRIVATE Sprawl::plugin)
