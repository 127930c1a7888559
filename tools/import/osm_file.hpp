// Brings an OpenStreetMap file into a form that GDAL reads correctly.
#pragma once

#include <iosfwd>
#include <string>

#include "core/files.hpp"

namespace sprawl::osm {

inline constexpr int chunk_size = 1 << 20;  ///< Bytes.

/// Shorter only at the end of the input.
[[nodiscard]] std::string read_chunk(std::istream& input, int size = chunk_size);
[[nodiscard]] bool is_pbf(const Path& file);

/// Returns `file` itself, or a copy in the folder `scratch`. The copy is unpacked from gzip or
/// bzip2, has its nodes before its ways and relations, and lacks what an editor marked as deleted.
[[nodiscard]] Result<Path> plain_file(const Path& file, const Path& scratch);

}  // namespace sprawl::osm
