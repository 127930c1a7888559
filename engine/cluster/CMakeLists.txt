sprawl_room(PUBLIC sprawl_scene)
# `sprawl cluster` starts this when it is given no Valkey.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ${SPRAWL_PREFIX}/bin/valkey-server ${PROJECT_BINARY_DIR}/bin/valkey-server SYMBOLIC)
