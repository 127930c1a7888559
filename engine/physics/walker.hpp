// A person in the physics world: the capsule that others meet, and the one that finds its own way.
#pragma once

#include "physics/physics_world.hpp"

namespace sprawl {

/// That of people's capsules and ragdolls, which pass through each other.
inline constexpr int person_layer = 30;

struct WalkerSettings {
  float height = 1.8F;       ///< Metres.
  float radius = 0.3F;       ///< Metres.
  float step_height = 0.4F;  ///< Metres.
  float steepest = 0.8F;     ///< Radians.
  float mass = 75.0F;        ///< Kilograms.

  bool operator==(const WalkerSettings&) const = default;
};

/// A kinematic body that stands on `feet`. Vehicles pass through it; see `find_strikes`.
[[nodiscard]] Result<BodyId> add_capsule(PhysicsWorld& world, const WalkerSettings& settings,
                                         const Vec3& feet, std::uint64_t owner);
/// Puts it there without waking it, which costs the step nothing.
void place_capsule(PhysicsWorld& world, BodyId capsule, const Vec3& feet);

struct Support {
  bool firm = false;   ///< It stands on something that is level enough.
  bool fixed = false;  ///< And that cannot move.
  Vec3 velocity{};     ///< Of what it stands on.
};

/// Slides along walls, climbs steps and pushes what is light. The world must outlive it.
class Walker {
 public:
  Walker(PhysicsWorld& world, const WalkerSettings& settings, std::uint64_t owner);
  Walker(Walker&& other) noexcept;
  Walker& operator=(Walker&& other) noexcept;
  ~Walker();

  /// Call it before each `move`. With `among_movers` off, it meets only what is fixed.
  Support stand_at(const Vec3& feet, bool among_movers);
  /// Returns where its feet have got to. With `steps`, it follows the ground up and down.
  Vec3 move(const Vec3& velocity, float seconds, bool steps);
  [[nodiscard]] Support support() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// A vehicle or a heavy body that is about to reach a capsule.
struct Strike {
  std::uint64_t person = 0;  ///< These two are owners.
  std::uint64_t striker = 0;
  Vec3 velocity{};     ///< Of the striker, at that point.
  Vec3 normal{};       ///< Towards the person.
  float speed = 0.0F;  ///< Metres a second at which they meet.
};

/// After a step, in order of the bodies' ids. Kinematic vehicles count only near one of `walkers`.
[[nodiscard]] std::vector<Strike> find_strikes(const PhysicsWorld& world, float least_speed,
                                               std::span<const Vec3> walkers);

/// The height of the water's surface above a point, unless something fixed lies between.
[[nodiscard]] std::optional<float> water_above(const PhysicsWorld& world, const Vec3& point);

}  // namespace sprawl
