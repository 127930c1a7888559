find_package(OpenSSL 3.2 REQUIRED GLOBAL)
find_package(zstd CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_scene PRIVATE OpenSSL::SSL zstd::libzstd_shared)
