find_package(pugixml CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_core PRIVATE sprawl_assets sprawl_scene sprawl_world sprawl_physics sprawl_animation
  sprawl_effects sprawl_vehicles sprawl_simulation sprawl_platform sprawl_gpu pugixml::pugixml)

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
add_custom_target(shaders DEPENDS ${compiled})
add_dependencies(sprawl shaders)
