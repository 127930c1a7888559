sprawl_room(PUBLIC sprawl_core sprawl_assets)
