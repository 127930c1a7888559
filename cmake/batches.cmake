# Compiles each target's files in batches, which takes a third of the time; see scripts/batches.py.

option(SPRAWL_BATCHES "Compile several source files at once" ON)

# A few files under edit are compiled alone, so that the next edit to them costs little.
execute_process(COMMAND git ls-files --modified --others --exclude-standard -- *.cpp
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE SPRAWL_EDITED ERROR_QUIET)
string(REGEX MATCHALL "[^\n]+" SPRAWL_EDITED "${SPRAWL_EDITED}")
list(TRANSFORM SPRAWL_EDITED PREPEND ${PROJECT_SOURCE_DIR}/)
list(LENGTH SPRAWL_EDITED edited_count)
if(edited_count GREATER 8)
  set(SPRAWL_EDITED "")
endif()

# Batches those of `target`'s source files that are listed after it, by their full paths.
function(sprawl_batch target)
  if(NOT SPRAWL_BATCHES)
    return()
  endif()
  find_program(SPRAWL_PYTHON python3 HINTS ${SPRAWL_PREFIX}/bin REQUIRED)
  execute_process(COMMAND ${SPRAWL_PYTHON} -I -S ${PROJECT_SOURCE_DIR}/scripts/batches.py ${ARGN}
    OUTPUT_VARIABLE numbers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  foreach(source number IN ZIP_LISTS ARGN numbers)
    if(NOT source IN_LIST SPRAWL_EDITED)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${number})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
endfunction()
