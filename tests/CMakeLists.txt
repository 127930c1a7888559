# One test program per room: tests/ROOM/*.cpp becomes test_ROOM.
find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
add_custom_target(tests)
add_subdirectory(plugins)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE rooms)
list(REMOVE_DUPLICATES rooms)
foreach(room IN LISTS rooms)
  file(GLOB room_sources CONFIGURE_DEPENDS ${room}/*.cpp)
  add_executable(test_${room} ${room_sources})
  sprawl_batch(test_${room} ${room_sources})
  set_target_properties(test_${room} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(test_${room} PRIVATE -O0)  # Tests compile in half the time.
  target_include_directories(test_${room} PRIVATE .)
  target_link_libraries(test_${room} PRIVATE sprawl GTest::gtest_main)
  if(EXISTS ${PROJECT_SOURCE_DIR}/tools/${room})
    target_link_libraries(test_${room} PRIVATE sprawl_authoring)
  endif()
  gtest_discover_tests(test_${room} DISCOVERY_MODE PRE_TEST TEST_PREFIX ${room}.
    PROPERTIES ENVIRONMENT SPRAWL_TEST_DATA=${PROJECT_SOURCE_DIR}/../shared/data)
  add_dependencies(tests test_${room})
endforeach()
add_dependencies(test_audio sounds)

if(SPRAWL_SANITIZERS)
  return()
endif()

# The protocol's tests once more, with its decoders compiled under the sanitizers.
set(decoders channel entries inputs messages motion replay_file snapshot ../replication/own_state)
list(TRANSFORM decoders REPLACE ".+" "${PROJECT_SOURCE_DIR}/engine/net/\\0.cpp")
file(GLOB net_tests CONFIGURE_DEPENDS net/*.cpp)
add_executable(test_net_sanitized ${decoders} ${net_tests})
set_target_properties(test_net_sanitized PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_RELOCATABLE ON EXPORT_COMPILE_COMMANDS OFF
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(test_net_sanitized PRIVATE -O0 ${sanitizers})
target_link_options(test_net_sanitized PRIVATE ${sanitizers})
target_include_directories(test_net_sanitized PRIVATE .)
find_package(zstd CONFIG REQUIRED)
target_link_libraries(test_net_sanitized PRIVATE sprawl zstd::libzstd_shared GTest::gtest_main)
add_test(NAME net.sanitized COMMAND test_net_sanitized)
add_dependencies(tests test_net_sanitized)
