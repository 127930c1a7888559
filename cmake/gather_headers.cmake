# Fills OUTPUT/sprawl with the headers in ROOT/include/sprawl, with the engine's that they reach
# under detail/, and with version.hpp, which holds VERSION and a hash of them all.
cmake_minimum_required(VERSION 3.30)

set(folder ${OUTPUT}/sprawl)
file(GLOB waiting RELATIVE ${ROOT}/include/sprawl ${ROOT}/include/sprawl/*.hpp)
set(reached ${waiting})
set(texts "")
while(waiting)
  list(POP_FRONT waiting name)
  if(name MATCHES "^detail/(.*)")
    file(READ ${ROOT}/engine/${CMAKE_MATCH_1} text)
  else()
    file(READ ${ROOT}/include/sprawl/${name} text)
  endif()
  string(APPEND texts "${text}")

  string(REGEX MATCHALL "\n#include \"[^\"]+" included "${text}")
  list(TRANSFORM included REPLACE "\n#include \"" "detail/")
  list(REMOVE_ITEM included ${reached})
  list(APPEND reached ${included})
  list(APPEND waiting ${included})

  # A plug-in may well have a core/log.hpp of its own.
  string(REGEX REPLACE "\n#include \"([^\"]+)\"" "\n#include <sprawl/detail/\\1>" text "${text}")
  file(WRITE ${OUTPUT}/next.hpp "${text}")
  configure_file(${OUTPUT}/next.hpp ${folder}/${name} COPYONLY)  # Leaves an equal one alone.
endwhile()

file(GLOB_RECURSE stale RELATIVE ${folder} ${folder}/*)
list(REMOVE_ITEM stale version.hpp ${reached})
list(TRANSFORM stale PREPEND ${folder}/)
file(REMOVE ${OUTPUT}/next.hpp ${stale})

string(SHA1 hash "${texts}")
string(SUBSTRING ${hash} 0 8 HEADERS_HASH)
string(REPLACE "." ";" numbers ${VERSION})
list(POP_FRONT numbers MAJOR MINOR PATCH)
configure_file(${ROOT}/cmake/version.hpp.in ${folder}/version.hpp @ONLY)
