sprawl_room(PUBLIC sprawl_core)
