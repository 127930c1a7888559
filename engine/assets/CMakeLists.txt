find_package(zstd CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_core PRIVATE zstd::libzstd_shared)

# The code that decides what a cache holds: the cooker, and the headers of the cooked formats.
file(GLOB_RECURSE cooker CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/tools/*.?pp
  ${PROJECT_SOURCE_DIR}/content/prefabs/*.xml
  ${PROJECT_SOURCE_DIR}/engine/assets/*.?pp
  ${PROJECT_SOURCE_DIR}/engine/world/*.hpp
  ${PROJECT_SOURCE_DIR}/engine/core/bytes.hpp)
list(JOIN cooker "\n" lines)
file(CONFIGURE OUTPUT cooker.txt CONTENT "${lines}")
add_custom_command(OUTPUT cache_version.cpp
  COMMAND ${CMAKE_COMMAND} -DLIST=cooker.txt -DOUTPUT=cache_version.cpp
    -P ${PROJECT_SOURCE_DIR}/cmake/hash_cooker.cmake
  DEPENDS ${cooker} ${CMAKE_CURRENT_BINARY_DIR}/cooker.txt
  COMMENT "Hashing the cooker")
target_sources(sprawl_assets PRIVATE cache_version.cpp)
