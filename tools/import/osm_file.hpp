// Brings an OpenStreetMap file into a form that GDAL reads correctly.
#pragma once

#include "core/files.hpp"

namespace sprawl::osm {

/// Returns `file` itself, or a copy in the folder `scratch`. The copy is unpacked from gzip or
/// bzip2, has its nodes before its ways and relations, and lacks what an editor marked as deleted.
[[nodiscard]] Result<Path> plain_file(const Path& file, const Path& scratch);

}  // namespace sprawl::osm
