# Builds everything under the sanitizers that SPRAWL_SANITIZERS names; see scripts/sanitize.py.

set(SPRAWL_SANITIZERS "" CACHE STRING "As for -fsanitize: address,undefined or thread")

if(SPRAWL_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG")
  # Jolt has no type information to check its objects by.
  add_compile_options(-fsanitize=${SPRAWL_SANITIZERS} -fno-sanitize=vptr -fno-omit-frame-pointer
    -Wno-tsan -Wno-maybe-uninitialized)
  add_link_options(-fsanitize=${SPRAWL_SANITIZERS})
endif()

add_library(sanitizer_settings OBJECT EXCLUDE_FROM_ALL tests/support/sanitizer_settings.cpp)
target_compile_definitions(sanitizer_settings PRIVATE
  REPORTS="${PROJECT_BINARY_DIR}/reports" SUPPRESSIONS="${PROJECT_SOURCE_DIR}/tests/support")

# Gives each program under `folder` its settings, since tests run them with no environment.
function(sprawl_settle_sanitizers folder)
  if(NOT SPRAWL_SANITIZERS)
    return()
  endif()
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
      target_link_libraries(${target} PRIVATE sanitizer_settings)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    sprawl_settle_sanitizers(${inner})
  endforeach()
endfunction()
