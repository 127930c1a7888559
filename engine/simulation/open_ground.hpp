// Finds somewhere to stand a car where there is no road.
#pragma once

#include "physics/physics_world.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {

/// The place nearest to the world's centre in a tile that is all above the sea; failing that, the
/// middle of the highest tile.
[[nodiscard]] DVec2 likely_land(const WorldManifest& world);

struct GroundPlace {
  DVec3 position{};
  bool open = false;  ///< Dry, near level, and clear of obstacles.
};

/// The open ground nearest to `near` in the world's sectors; failing that, whatever is at `near`.
[[nodiscard]] GroundPlace find_open_ground(const PhysicsWorld& physics, const DVec2& near,
                                           const Vec3& clear_size);

/// The nearest place to stand on the pavement or the verge beside a point of a lane; failing that,
/// the point itself.
[[nodiscard]] DVec3 find_roadside(const PhysicsWorld& physics, const DVec3& lane,
                                  const Vec3& direction);

}  // namespace sprawl
