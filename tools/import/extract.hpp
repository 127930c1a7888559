// The elements of an OpenStreetMap file that a world can use, with their geometry assembled.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "import/tags.hpp"
#include "map/polyline.hpp"

namespace sprawl::osm {

enum class Kind : std::uint8_t { node = 1, way = 2, relation = 3 };

/// Editors give negative ids to elements that are not yet uploaded.
[[nodiscard]] inline StableId id_of(std::int64_t id, Kind kind) {
  return static_cast<StableId>(id) * 10 + std::to_underlying(kind);
}

struct Element {
  /// Ten times the file's id, plus 1 for a node, 2 for a way and 3 for a relation.
  StableId id = 0;
  Tags tags;
  Polyline line;    ///< Of an open way, or the one point of a node.
  Polygons shapes;  ///< Of a closed way that is an area, or of a multipolygon.

  [[nodiscard]] Rect bounds() const;
};

/// A multipolygon whose ways are not all in the file, or do not join up: those that there are.
struct Remnant {
  StableId id = 0;
  Tags tags;
  std::vector<Polyline> outer;
  std::vector<Polyline> inner;
};

/// As read, points are longitudes and latitudes. Each list is sorted by id.
struct Extract {
  std::vector<Element> nodes;
  std::vector<Element> lines;
  std::vector<Element> areas;
  std::vector<Remnant> remnants;
  Rect stated_bounds;                            ///< Degrees, from the file's header; may be empty.
  std::map<std::string, std::uint64_t> skipped;  ///< By reason.

  void for_each_point(const std::function<void(DVec2&)>& visit);
};

/// Reads XML or PBF, plain or packed with gzip or bzip2. Refuses a file that is cut off. What lies
/// far outside `wanted`, in degrees, is not kept. Without that, a large file whose header spans
/// more than a world may is refused unread.
[[nodiscard]] Result<Extract> read_extract(const Path& file, const std::optional<Rect>& wanted);

}  // namespace sprawl::osm
