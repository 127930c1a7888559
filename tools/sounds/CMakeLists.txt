# Synthesises the built-in sounds into the resource folder `sounds`.
file(GLOB sources CONFIGURE_DEPENDS *.py *.xml)
add_custom_command(OUTPUT ${SPRAWL_RESOURCES}/sounds/sounds.xml
  COMMAND ${SPRAWL_PREFIX}/bin/python -B -E -s -m sounds ${SPRAWL_RESOURCES}/sounds
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/..
  DEPENDS ${sources}
  COMMENT "Synthesising the built-in sounds")
add_custom_target(sounds DEPENDS ${SPRAWL_RESOURCES}/sounds/sounds.xml)
add_dependencies(programs sounds)
