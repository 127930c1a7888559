find_package(OpenAL CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_library(SNDFILE sndfile REQUIRED)
sprawl_room(PUBLIC sprawl_core
  PRIVATE sprawl_scene sprawl_simulation OpenAL::OpenAL pugixml::pugixml ${SNDFILE})
