sprawl_room(PUBLIC sprawl_scene PRIVATE sprawl_simd)
