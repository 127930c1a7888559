find_package(nlohmann_json CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_core sprawl_assets sprawl_scene
  PRIVATE sprawl_simd nlohmann_json::nlohmann_json)
