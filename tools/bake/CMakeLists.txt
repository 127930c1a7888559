sprawl_room(PUBLIC sprawl)
