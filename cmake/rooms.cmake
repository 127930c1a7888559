# A room is a folder with one target. The rooms of a layer link into one shared library.

# Called by a room's CMakeLists.txt. Libraries that its headers show are PUBLIC.
function(sprawl_room)
  cmake_parse_arguments(PARSE_ARGV 0 room "" "" "PUBLIC;PRIVATE")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(sprawl_${name} OBJECT ${sources})
  sprawl_batch(sprawl_${name} ${sources})
  target_include_directories(sprawl_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(sprawl_${name} PUBLIC ${room_PUBLIC} PRIVATE ${room_PRIVATE})
endfunction()

# Builds the shared `library` from the rooms under `folder`, and checks their order at each build.
function(sprawl_rooms library folder)
  add_library(${library} SHARED)
  foreach(room IN LISTS ARGN)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/${room}/CMakeLists.txt)
      add_subdirectory(${folder}/${room})
      target_link_libraries(${library} PUBLIC sprawl_${room})
    endif()
  endforeach()

  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  string(JOIN "," order ${ARGN})
  add_custom_command(OUTPUT ${folder}_order.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DORDER=${order}
      -P ${PROJECT_SOURCE_DIR}/cmake/check_room_order.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}_order.checked
    DEPENDS ${files}
    COMMENT "Checking the order of the rooms in ${folder}")
  target_sources(${library} PRIVATE ${folder}_order.checked)
endfunction()
