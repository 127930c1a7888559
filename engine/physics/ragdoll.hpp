// Capsules joined by hinges and sockets, which fall as a body does.
#pragma once

#include "physics/physics_world.hpp"

namespace sprawl {

/// Its measures are those of the figure at rest, in any space. Its body's origin is `start`, and
/// is not turned at rest.
struct RagdollPart {
  int parent = -1;  ///< An earlier part, to which it is joined at `start`.
  Vec3 start{};
  Vec3 end{};
  float radius = 0.05F;  ///< Metres.
  float mass = 5.0F;     ///< Kilograms.
  bool hinged = false;
  Vec3 axis{0.0F, 1.0F, 0.0F};  ///< Of a hinge, or else the middle of the cone that it swings in.
  float swing = 1.0F;           ///< Radians: round the hinge from rest, or away from that middle.
  float twist = 0.3F;           ///< Radians each way, in a socket.

  // How it sets out.
  BodyPose pose;
  Vec3 velocity{};
};

/// Is in its world for as long as it lives, so the world must outlive it.
class Ragdoll {
 public:
  /// The world must have room for the parts.
  Ragdoll(PhysicsWorld& world, std::span<const RagdollPart> parts, std::uint64_t owner);
  Ragdoll(Ragdoll&& other) noexcept;
  Ragdoll& operator=(Ragdoll&& other) noexcept;
  ~Ragdoll();

  [[nodiscard]] BodyId body(std::size_t part) const;
  [[nodiscard]] bool awake() const;
  /// Wakes it.
  void add_velocity(const Vec3& velocity);
  /// Call it before each step for which it is in water, whose surface is at that height.
  void buoy(float surface, float seconds);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
