find_package(pugixml CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_scene PRIVATE sprawl_simd pugixml::pugixml)
