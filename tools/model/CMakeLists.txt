find_package(assimp CONFIG REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl PRIVATE assimp::assimp GDAL::GDAL meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json pugixml::pugixml)
