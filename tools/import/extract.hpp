// The elements of an OpenStreetMap file that a world can use, with their geometry assembled.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "import/tags.hpp"
#include "map/polyline.hpp"

namespace sprawl::osm {

struct Element {
  /// Ten times the file's id, plus 1 for a node, 2 for a way and 3 for a relation.
  StableId id = 0;
  Tags tags;
  Polyline line;    ///< Of an open way, or the one point of a node.
  Polygons shapes;  ///< Of a closed way that is an area, or of a multipolygon.

  [[nodiscard]] Rect bounds() const;
};

/// As read, points are longitudes and latitudes. Each list is sorted by id.
struct Extract {
  std::vector<Element> nodes;
  std::vector<Element> lines;
  std::vector<Element> areas;
  Rect stated_bounds;                            ///< Degrees, from the file's header; may be empty.
  std::map<std::string, std::uint64_t> dropped;  ///< What could not be assembled, by reason.

  void for_each_point(const std::function<void(DVec2&)>& visit);
};

/// Reads XML or PBF, plain or packed with gzip or bzip2. Refuses a file that is cut off.
[[nodiscard]] Result<Extract> read_extract(const Path& file);

}  // namespace sprawl::osm
