// The map's trees and street furniture one by one, and the moving bodies that may run into them.
#pragma once

#include <span>
#include <vector>

#include "physics/physics_world.hpp"

namespace sprawl {

/// A solid placement of an active sector.
struct Fixture {
  Sector sector;
  Placement placement;
  Box bounds;  ///< Of its solids, relative to the origin.
};

/// Those that still stand and whose bounds touch the box, in a stable order.
[[nodiscard]] std::vector<Fixture> fixtures_within(const PhysicsWorld& physics, const Box& box);

/// Says which of the sector's placements are gone, in ascending order. It need not be active.
void set_uprooted(PhysicsWorld& physics, Sector sector, std::vector<StableId> placements);

/// A dynamic body that is awake.
struct Mover {
  BodyId body = BodyId::none;
  std::uint64_t owner = 0;
  float mass = 0.0F;  ///< Kilograms.
  Vec3 velocity{};
  BodyPose centre;  ///< Of the box that it sweeps.
  Vec3 half_size{};

  [[nodiscard]] Box bounds() const;
  [[nodiscard]] bool touches(const Box& box) const;
};

/// Those of the last step that weigh at least `least_mass`, each with all that it will sweep in the
/// coming `seconds`, in order of id.
[[nodiscard]] std::vector<Mover> heavy_movers(const PhysicsWorld& physics, float least_mass,
                                              float seconds);

}  // namespace sprawl
