find_package(meshoptimizer CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl sprawl_map PRIVATE meshoptimizer::meshoptimizer)
