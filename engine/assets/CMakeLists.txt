find_package(zstd CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_core PRIVATE zstd::libzstd_shared)
