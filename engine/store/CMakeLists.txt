find_package(OpenSSL 3.2 REQUIRED GLOBAL)
find_library(SQLITE sqlite3 REQUIRED)
find_library(MARIADB mariadb PATH_SUFFIXES mariadb REQUIRED)
find_library(HIREDIS hiredis REQUIRED)
sprawl_room(PUBLIC sprawl_core PRIVATE OpenSSL::Crypto ${SQLITE} ${MARIADB} ${HIREDIS})
# The client library loads its ways of logging in from here.
sprawl_link_resource(mysql ${SPRAWL_PREFIX}/lib/mariadb/plugin)
