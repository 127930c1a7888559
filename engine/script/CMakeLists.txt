# The extension module `_sprawl`, on which the package in python/sprawl is built. It stays out of
# the engine's library, which must load without Python.
set(Python_EXECUTABLE ${SPRAWL_PREFIX}/bin/python)
find_package(Python 3.13 REQUIRED GLOBAL
  COMPONENTS Interpreter Development.Module Development.SABIModule Development.Embed)
find_package(nanobind CONFIG REQUIRED PATHS ${Python_SITELIB}/nanobind/cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_sprawl STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${sources})
# Types are told apart by address, so the module must share the library's.
set_target_properties(_sprawl PROPERTIES CXX_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/python)
target_compile_options(_sprawl PRIVATE -Wno-attributes)
file(GLOB bindings bind_*.cpp)  # Slow to optimise, and they only pass calls on.
set_source_files_properties(${bindings} PROPERTIES COMPILE_OPTIONS -O1)
target_compile_options(nanobind-static-abi3 PRIVATE -Wno-shadow)
target_link_libraries(_sprawl PRIVATE sprawl)
add_dependencies(programs _sprawl)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/python)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/sprawl ${PROJECT_BINARY_DIR}/lib/python/sprawl SYMBOLIC)
