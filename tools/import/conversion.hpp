// What the steps that turn an extract into a map share.
#pragma once

#include <map>
#include <string>

#include "import/extract.hpp"
#include "map/map.hpp"

namespace sprawl::osm {

struct Conversion {
  Extract extract;  ///< In world metres.
  Rect kept;        ///< Roads, buildings and trees outside it are left out.
  Map map;
  double elevation_spacing = 0.0;  ///< Metres between the samples of the finest file; zero if none.
  std::map<std::string, std::uint64_t> skipped;  ///< By reason.
};

[[nodiscard]] inline bool is_underground(const Tags& tags) {
  return tags.is("location", {"underground"}) || tags.is("parking", {"underground"}) ||
         (tags["layer"].starts_with('-') && tags["level"].starts_with('-') &&
          !tags["level"].contains(';'));
}

/// The id of one of the pieces that an element falls into. The first keeps the element's.
[[nodiscard]] inline StableId piece_id(StableId element, std::size_t piece) {
  return piece == 0 ? element : hash_pair(element, piece);
}

}  // namespace sprawl::osm
