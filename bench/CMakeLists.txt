# Each workload beside its peer; see docs/performance.md.
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_library(OGRE_NEXT OgreNextMain REQUIRED)
find_file(OGRE_NULL_PLUGIN RenderSystem_NULL.so PATH_SUFFIXES lib/OGRE-Next REQUIRED)
find_path(OGRE_HEADERS OgreRoot.h PATH_SUFFIXES OGRE-Next REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sprawl-bench EXCLUDE_FROM_ALL ${sources})
sprawl_batch(sprawl-bench ${sources})
target_include_directories(sprawl-bench SYSTEM PRIVATE ${OGRE_HEADERS})
target_link_libraries(sprawl-bench PRIVATE
  sprawl CLI11::CLI11 nlohmann_json::nlohmann_json ${OGRE_NEXT})
set_source_files_properties(ogre_peer.cpp PROPERTIES
  COMPILE_DEFINITIONS OGRE_NULL_PLUGIN="${OGRE_NULL_PLUGIN}")

set_source_files_properties(scripts.cpp PROPERTIES COMPILE_DEFINITIONS
  "RUN_SCRIPTS=\"'${PROJECT_BINARY_DIR}/bin/sprawl' python '${CMAKE_CURRENT_SOURCE_DIR}/scripts.py'\"")

target_link_libraries(sprawl-bench PRIVATE Jolt::Jolt)
set_source_files_properties(jolt_peer.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
