find_package(Freetype REQUIRED)
find_package(harfbuzz CONFIG REQUIRED)
sprawl_room(PUBLIC sprawl_core PRIVATE Freetype::Freetype harfbuzz::harfbuzz)

sprawl_link_resource(regular.ttf ${SPRAWL_PREFIX}/fonts/Ubuntu-R.ttf)
sprawl_link_resource(bold.ttf ${SPRAWL_PREFIX}/fonts/Ubuntu-B.ttf)
sprawl_link_resource(monospaced.ttf ${SPRAWL_PREFIX}/fonts/UbuntuMono-R.ttf)
