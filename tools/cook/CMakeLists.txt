find_package(meshoptimizer CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl sprawl_map PRIVATE meshoptimizer::meshoptimizer)
sprawl_link_resource(content ${PROJECT_SOURCE_DIR}/content)
