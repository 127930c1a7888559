find_package(pugixml CONFIG REQUIRED)
find_package(GEOS CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl PRIVATE pugixml::pugixml GEOS::geos_c)
