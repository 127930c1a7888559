find_package(fmt CONFIG REQUIRED GLOBAL)
find_package(glm CONFIG REQUIRED GLOBAL)
find_package(spdlog CONFIG REQUIRED)
find_package(Taskflow CONFIG REQUIRED GLOBAL)
find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_library(XXHASH xxhash REQUIRED)

sprawl_room(
  PUBLIC fmt::fmt glm::glm-header-only
  PRIVATE spdlog::spdlog Taskflow::Taskflow PNG::PNG pugixml::pugixml ${XXHASH} ${CMAKE_DL_LIBS})
target_compile_definitions(sprawl_core PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)

if(SPRAWL_TRACY)
  find_package(Tracy CONFIG REQUIRED GLOBAL)
  target_link_libraries(sprawl_core PUBLIC Tracy::TracyClient)
endif()
