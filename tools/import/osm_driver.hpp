// Reads an OpenStreetMap file's elements through GDAL, which assembles their geometry.
#pragma once

#include "import/extract.hpp"

namespace sprawl::osm {

/// `file` is a result of `plain_file`, and errors do not name it. The lists come unsorted, and
/// there are no remnants. See `read_extract` for `wanted`.
[[nodiscard]] Result<Extract> read_with_driver(const Path& file, const Path& scratch,
                                               const std::optional<Rect>& wanted);

}  // namespace sprawl::osm
