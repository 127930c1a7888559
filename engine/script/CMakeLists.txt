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
# Bindings are slow to optimise, and they only pass calls on.
target_compile_options(_sprawl PRIVATE -Wno-attributes -O1)
list(FILTER sources INCLUDE REGEX "/bind_[^/]*$")
sprawl_batch(_sprawl ${sources})
file(GLOB others *.cpp)
list(REMOVE_ITEM others ${sources})
set_source_files_properties(${others} PROPERTIES COMPILE_OPTIONS -O2)
target_compile_options(nanobind-static-abi3 PRIVATE -w)
target_link_libraries(_sprawl PRIVATE sprawl)
add_dependencies(programs _sprawl)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/python)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/sprawl ${PROJECT_BINARY_DIR}/lib/python/sprawl SYMBOLIC)
