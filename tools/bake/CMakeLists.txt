sprawl_room(PUBLIC sprawl PRIVATE sprawl_simd)
