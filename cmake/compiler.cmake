# Compiler, linker and output settings that every target shares.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_LINKER_TYPE MOLD)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH ${SPRAWL_PREFIX}/lib)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")

# Jolt's build needs AVX2 anyway. Contraction is off so that inlining cannot change a result.
add_compile_options(-march=x86-64-v3 -ffp-contract=off -fno-math-errno -fno-semantic-interposition
  -Wall -Wextra -Wshadow=local -Wno-missing-field-initializers -Wno-subobject-linkage
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

find_program(CCACHE ccache)
if(CCACHE)
  # With base_dir, another checkout of the same source hits the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE} base_dir=${PROJECT_SOURCE_DIR} hash_dir=false
    compiler_check=string:${CMAKE_CXX_COMPILER_VERSION} "ignore_options=-ffile-prefix-map=*")
endif()

# Files that programs read at run time; see `resource_path`.
set(SPRAWL_RESOURCES ${PROJECT_BINARY_DIR}/share/sprawl)
file(MAKE_DIRECTORY ${SPRAWL_RESOURCES})

# Makes the installed file or folder `path` the resource `name`.
function(sprawl_link_resource name path)
  file(CREATE_LINK ${path} ${SPRAWL_RESOURCES}/${name} SYMBOLIC)
endfunction()
