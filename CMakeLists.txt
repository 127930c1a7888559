cmake_minimum_required(VERSION 3.30)
project(sprawl VERSION 0.1.0 LANGUAGES CXX)

set(SPRAWL_PREFIX "" CACHE PATH "Where the libraries are installed")
set(SPRAWL_CHECK_PREFIX "" CACHE PATH "Where test frameworks and benchmark peers are installed")
option(SPRAWL_TRACY "Send zones to the Tracy profiler, which opens a port" OFF)
list(PREPEND CMAKE_PREFIX_PATH ${SPRAWL_PREFIX} ${SPRAWL_CHECK_PREFIX})

include(cmake/compiler.cmake)
include(cmake/sanitizers.cmake)
include(cmake/batches.cmake)
include(cmake/rooms.cmake)
include(cmake/python.cmake)

add_custom_target(programs)
add_custom_target(generated)  # Whatever must exist before a linter can parse the source.

# A room may include only the rooms that come before it.
sprawl_rooms(sprawl engine
  core assets scene world physics animation effects
  vehicles characters combat navigation population simulation
  platform gpu render ui audio controls plugins game client
  store net replication online cluster)
add_subdirectory(engine/processor)
add_subdirectory(engine/script)
sprawl_rooms(sprawl_authoring tools
  map import generate art model prefab roads cook bake)
add_subdirectory(tools/sounds)

add_subdirectory(apps)
if(SPRAWL_CHECK_PREFIX)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
sprawl_settle_sanitizers(${PROJECT_SOURCE_DIR})
