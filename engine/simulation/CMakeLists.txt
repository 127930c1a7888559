find_package(zstd CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_scene PRIVATE zstd::libzstd_shared)
