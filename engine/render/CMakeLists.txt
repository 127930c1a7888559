find_package(pugixml CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET GLOBAL shaderc)
sprawl_room(PUBLIC sprawl_core PRIVATE sprawl_assets sprawl_scene sprawl_world sprawl_physics sprawl_animation
  sprawl_effects sprawl_vehicles sprawl_simulation sprawl_platform sprawl_gpu pugixml::pugixml
  PkgConfig::shaderc)

# Shaders become the resources shaders/NAME.spv.
find_program(GLSLC glslc REQUIRED)
file(MAKE_DIRECTORY ${SPRAWL_RESOURCES}/shaders)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  set(code ${SPRAWL_RESOURCES}/shaders/${name}.spv)
  add_custom_command(OUTPUT ${code}
    COMMAND ${GLSLC} --target-env=vulkan1.3 -O -Werror -MD -MF ${name}.d -o ${code} ${shader}
    DEPENDS ${shader}
    DEPFILE ${name}.d
    COMMENT "Compiling ${name}")
  list(APPEND compiled ${code})
endforeach()

# Games' shaders are set into this as they run, so it is kept as text too, with its includes.
set(frame ${SPRAWL_RESOURCES}/shaders/game_material.glsl)
add_custom_command(OUTPUT ${frame}
  COMMAND ${GLSLC} --target-env=vulkan1.3 -E -o ${frame} game_material.frag
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/shaders
  DEPENDS ${SPRAWL_RESOURCES}/shaders/game_material.frag.spv
  COMMENT "Expanding game_material.frag")
add_custom_target(shaders DEPENDS ${compiled} ${frame})
add_dependencies(sprawl shaders)
