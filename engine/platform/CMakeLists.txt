find_package(SDL3 CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_core PRIVATE SDL3::SDL3)
