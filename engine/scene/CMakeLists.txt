find_package(EnTT CONFIG REQUIRED GLOBAL)
find_package(hwy CONFIG REQUIRED GLOBAL)

# Highway is used through its headers alone, for the one instruction set that the build targets.
# Unless told otherwise, it counts AES as part of AVX2 and falls back to SSSE3.
add_library(sprawl_simd INTERFACE)
target_link_libraries(sprawl_simd INTERFACE hwy::hwy)
target_compile_definitions(sprawl_simd INTERFACE HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)

sprawl_room(PUBLIC sprawl_core sprawl_assets EnTT::EnTT PRIVATE sprawl_simd)
