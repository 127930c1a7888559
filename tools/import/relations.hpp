// Lists a file's multipolygons with their members, which GDAL does not report.
#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"
#include "import/tags.hpp"

namespace sprawl::osm {

struct Relation {
  std::int64_t id = 0;
  Tags tags;
  std::vector<std::int64_t> outer_ways;
  std::vector<std::int64_t> inner_ways;
};

/// `file` is a result of `plain_file` that GDAL has read without an error.
[[nodiscard]] std::vector<Relation> read_multipolygons(const Path& file);

}  // namespace sprawl::osm
