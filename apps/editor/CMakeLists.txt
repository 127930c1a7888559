# The extension module `_sprawl_editor`: Dear ImGui, and the views that the editors show. Playing
# never loads it.

# Its package would link SDL2 too, whose symbols have the names of SDL3's.
find_library(IMGUI imgui REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sprawl_python_module(_sprawl_editor ${sources} ${PROJECT_SOURCE_DIR}/engine/script/binding.cpp)
sprawl_batch(_sprawl_editor ${sources})
target_include_directories(_sprawl_editor PRIVATE .)
target_link_libraries(_sprawl_editor PRIVATE ${IMGUI})
