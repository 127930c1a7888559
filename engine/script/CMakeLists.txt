# The extension module `_sprawl`, on which the package in python/sprawl is built.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sprawl_python_module(_sprawl ${sources})
list(FILTER sources INCLUDE REGEX "/bind_[^/]*$")
sprawl_batch(_sprawl ${sources})
file(GLOB others *.cpp)
list(REMOVE_ITEM others ${sources})
set_source_files_properties(${others} PROPERTIES COMPILE_OPTIONS -O2)
target_compile_options(nanobind-static-abi3 PRIVATE -w)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/python)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/sprawl ${PROJECT_BINARY_DIR}/lib/python/sprawl SYMBOLIC)
