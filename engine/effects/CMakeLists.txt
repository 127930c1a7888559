find_package(pugixml CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_scene PRIVATE pugixml::pugixml)
