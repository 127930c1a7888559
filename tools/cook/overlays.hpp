// A world's overlays, matched to its map: which footprints take which prefabs.
#pragma once

#include <map>
#include <unordered_map>

#include "cook/building_model.hpp"
#include "core/jobs.hpp"
#include "map/overlay.hpp"

namespace sprawl {

struct Replacement {
  std::vector<const BuildingModel*> models;  ///< At least one.
  Fit fit = Fit::inside;
};

class Overlays {
 public:
  /// Warns of edits that match nothing, since a new import may have dropped their buildings.
  [[nodiscard]] static Result<Overlays> read(const Content& content, TileRange tiles, Jobs& jobs);

  Overlays() = default;
  Overlays(Overlays&&) = default;  // A copy would point into the original.

  /// Null if it stays as the map has it.
  [[nodiscard]] const Replacement* replacement(const Building& building) const;
  [[nodiscard]] std::span<const OverlayProp> props(Tile tile) const;
  /// A hash of all that the overlays do to the tile's own features.
  [[nodiscard]] std::uint64_t key(Tile tile) const;

 private:
  struct TileEdits {
    std::unordered_map<StableId, Replacement> buildings;
    std::vector<OverlayProp> props;
    std::vector<const Rebuilding*> matched;  ///< Only while reading.
    std::uint64_t key = 0;
  };
  struct Measured {
    BuildingModel model;
    std::uint64_t key = 0;
  };

  [[nodiscard]] Result<> measure(const Content& content, const MapOverlay& edits);
  [[nodiscard]] Result<> match(const Path& world, const MapOverlay& edits, Tile tile);

  std::map<std::string, Measured> models_;
  std::map<Tile, TileEdits> tiles_;
};

/// `place` begins the error.
[[nodiscard]] Result<> check_prefab(const Content& content, const std::string& prefab,
                                    std::string_view place);

}  // namespace sprawl
