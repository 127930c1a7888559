sprawl_room(PUBLIC sprawl_scene)
