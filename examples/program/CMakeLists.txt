# cmake -B build -DCMAKE_PREFIX_PATH=ENGINE && cmake --build build && build/orbit
cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(orbit LANGUAGES CXX)

find_package(Sprawl 0.1 REQUIRED)

add_executable(orbit orbit.cpp)
target_link_libraries(orbit PRIVATE Sprawl::plugin)
