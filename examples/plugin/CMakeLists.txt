# cmake -B build -DCMAKE_PREFIX_PATH=ENGINE && cmake --build build && sprawl play game
cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(windmill LANGUAGES CXX)

find_package(Sprawl 0.1 REQUIRED)

add_library(windmill MODULE windmill.cpp)
target_link_libraries(windmill PRIVATE Sprawl::plugin)
set_target_properties(windmill PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/game/plugins)
