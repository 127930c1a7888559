find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
add_executable(sprawl-tools main.cpp commands.cpp)
target_link_libraries(sprawl-tools
  PRIVATE sprawl sprawl_authoring CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(programs sprawl-tools)
