# Not a room: a library of its own, built for any x86-64, which the loader starts before all others.
add_library(sprawl_processor SHARED check.cpp)
target_compile_options(sprawl_processor PRIVATE -march=x86-64)
target_link_options(sprawl_processor PRIVATE LINKER:-z,initfirst LINKER:--as-needed)
target_link_libraries(sprawl PRIVATE sprawl_processor)
