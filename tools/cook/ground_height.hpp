// The height at which a thing stands in a cooked sector.
#pragma once

#include <memory>

#include "core/files.hpp"
#include "world/sector_pieces.hpp"
#include "world/terrain.hpp"

namespace sprawl {

class GroundHeight {
 public:
  [[nodiscard]] static Result<GroundHeight> read(const Path& world, Sector sector);

  /// Of the terrain, or of a road or pavement that lies on it. `point` is from the sector's corner.
  [[nodiscard]] float at(Vec2 point) const;

 private:
  std::unique_ptr<TerrainPatch> terrain_;
  std::vector<std::array<Vec3, 3>> roads_;  ///< Triangles that look up.
};

}  // namespace sprawl
