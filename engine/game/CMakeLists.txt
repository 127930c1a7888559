find_package(pugixml CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_scene PRIVATE pugixml::pugixml)
sprawl_link_resource(games ${PROJECT_SOURCE_DIR}/games)
