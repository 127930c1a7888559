sprawl_room(PUBLIC sprawl_map)
