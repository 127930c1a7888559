// Hand edits to a map, which live in files of their own and so outlast a new import.
#pragma once

#include "core/files.hpp"
#include "map/map.hpp"

namespace sprawl {

inline constexpr int overlay_version = 1;

/// How a prefab is sized to a footprint.
enum class Fit : std::uint8_t {
  inside,  ///< One copy, as large as the rectangle round the footprint holds.
  fill,    ///< Rows of copies, about as high as the building was.
  none,    ///< One copy, at its own size.
};

struct PrefabChoice {
  std::string place;  ///< The file and the line, for messages.
  std::string prefab;
  std::vector<BuildingUse> uses;  ///< Of the footprints that it may stand on.
};

/// Puts prefabs on the footprint with an id, or on that over a point, or on all in a district.
struct Rebuilding {
  std::string place;
  StableId building = 0;
  std::optional<DVec2> point;
  Ring district;
  Fit fit = Fit::inside;
  std::vector<PrefabChoice> choices;
};

struct OverlayProp {
  std::string place;
  Prop prop;
  float yaw = 0.0F;  ///< Radians about +Y.
  float scale = 1.0F;
};

struct MapOverlay {
  std::vector<Rebuilding> rebuildings;
  std::vector<OverlayProp> props;
};

/// Appends the file's edits.
[[nodiscard]] Result<> read_overlay(const Path& file, MapOverlay& overlay);

}  // namespace sprawl
