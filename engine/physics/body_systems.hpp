// Rigid bodies as entities: the `RigidBox` component, and the systems that step the physics world.
#pragma once

#include "physics/physics_world.hpp"

namespace sprawl {

class Scene;

/// Gives a root entity a box for a body from the next tick on. The entity then follows the body,
/// which is steered through the `PhysicsWorld` resource. Later changes to the fields do nothing.
struct RigidBox {
  Vec3 half_size{0.5F};   ///< Metres.
  Vec3 first_velocity{};  ///< Metres a second.
  float mass = 100.0F;    ///< Kilograms. Zero makes it fixed.
  float friction = 0.5F;
  bool may_sleep = true;
  BodyId body = BodyId::none;  ///< Set when the body is made, unless the world is full.
};

/// Adds the `PhysicsWorld` resource, whose origin must be the scene's, and the systems "make
/// bodies" and "physics". The owner of every dynamic body must be its entity.
PhysicsWorld& add_physics(Scene& scene, const PhysicsSettings& settings, Sector origin);

}  // namespace sprawl
