find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# The library has taken the target name `sprawl`.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sprawl_program ${sources})
sprawl_batch(sprawl_program ${sources})
set_target_properties(sprawl_program PROPERTIES OUTPUT_NAME sprawl)
target_include_directories(sprawl_program PRIVATE .)
target_compile_definitions(sprawl_program PRIVATE SPRAWL_VERSION="${PROJECT_VERSION}")
target_link_libraries(sprawl_program PRIVATE
  sprawl CLI11::CLI11 nlohmann_json::nlohmann_json Python::Python)
add_dependencies(sprawl_program _sprawl)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK sprawl ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/sprawl-python SYMBOLIC)
add_dependencies(programs sprawl_program)
