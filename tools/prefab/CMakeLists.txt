find_package(pugixml CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl sprawl_map PRIVATE pugixml::pugixml)
