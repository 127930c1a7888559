# The package that `find_package(Sprawl)` reads. A plug-in links `Sprawl::plugin`.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
  set(Sprawl_FOUND FALSE)
  string(CONCAT Sprawl_NOT_FOUND_MESSAGE "A plug-in needs GCC 15 or later, and the C++ compiler is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, and start again "
    "in an empty build folder.")
  return()
endif()

if(NOT TARGET Sprawl::plugin)
  get_filename_component(_sprawl_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(Sprawl::plugin SHARED IMPORTED)
  # The options are the engine's own: an inline function must give one result on both sides.
  set_target_properties(Sprawl::plugin PROPERTIES
    IMPORTED_LOCATION "${_sprawl_root}/lib/libsprawl.so"
    IMPORTED_SONAME libsprawl.so
    INTERFACE_INCLUDE_DIRECTORIES "${_sprawl_root}/include"
    INTERFACE_COMPILE_FEATURES cxx_std_23
    INTERFACE_COMPILE_DEFINITIONS GLM_FORCE_DEPTH_ZERO_TO_ONE
    INTERFACE_COMPILE_OPTIONS "-march=x86-64-v3;-ffp-contract=off;-fno-math-errno")
  unset(_sprawl_root)
endif()
