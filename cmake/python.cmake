# Extension modules. They stay out of the engine's library, which must load without Python.
set(Python_EXECUTABLE ${SPRAWL_PREFIX}/bin/python)
find_package(Python 3.13 REQUIRED GLOBAL
  COMPONENTS Interpreter Development.Module Development.SABIModule Development.Embed)
find_package(nanobind CONFIG REQUIRED PATHS ${Python_SITELIB}/nanobind/cmake)

function(sprawl_python_module name)
  nanobind_add_module(${name} STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${ARGN})
  # Types are told apart by address, so a module must share the library's.
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/python)
  # Bindings are slow to optimise, and they only pass calls on.
  target_compile_options(${name} PRIVATE -Wno-attributes -O1)
  target_link_libraries(${name} PRIVATE sprawl)
  add_dependencies(programs ${name})
endfunction()
