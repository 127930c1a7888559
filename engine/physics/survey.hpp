// The fixed shapes of one area of a world at a time, for tools that ask what is where.
#pragma once

#include <memory>

#include "physics/physics_world.hpp"

namespace sprawl {

/// Surveys are independent, so each thread may have its own.
class Survey {
 public:
  explicit Survey(std::shared_ptr<const CookedWorld> world);

  /// Loads all that can reach into `area`, drops the rest, and moves the origin to its middle.
  /// Sectors that are already there are kept, and those outside the world are left out.
  [[nodiscard]] Result<> cover(const Rect& area);

  /// Ask this for rays, sweeps and overlaps, with `to_local` and `to_world` for positions.
  [[nodiscard]] const PhysicsWorld& physics() const { return physics_; }

 private:
  std::shared_ptr<const CookedWorld> world_;
  std::optional<PrefabSolids> prefabs_;
  PhysicsWorld physics_;
};

}  // namespace sprawl
