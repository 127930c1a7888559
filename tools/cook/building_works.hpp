// What the makers of one building's walls and roofs share.
#pragma once

#include "cook/building_style.hpp"
#include "cook/face_writer.hpp"
#include "cook/site.hpp"
#include "core/random.hpp"

namespace sprawl {

/// Metres round a footprint. Roads, ground and other buildings beyond these must not change how it
/// is built, except through its district, since a sector is kept while nothing within them changes.
inline constexpr double building_sight = 32.0;
inline constexpr double building_ground_sight = 8.0;
inline constexpr double lot_sight = 60.0;  ///< Likewise round the lot of a prefab, for its street.

struct BuildingWorks {
  const Site& site;
  const Building& building;
  BuildingStyle style;
  FaceWriter faces;
  Random random;
  bool in_one_sector = true;
  bool seen_from_afar = true;  ///< Whether it goes into its sector's outline.

  /// A building that is cut between sectors may leave the site's margin, so it stands on the bare
  /// land, on which all tiles agree.
  [[nodiscard]] double ground_at(const DVec2& point) const {
    return in_one_sector ? site.ground.height_at(point) : site.source.elevation(point);
  }
  [[nodiscard]] Layers main_layers() const { return {true, true, seen_from_afar}; }
};

}  // namespace sprawl
