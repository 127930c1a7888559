// What planning and steering are told in each tick. They know nothing of the scene.
#pragma once

#include "navigation/feeler.hpp"
#include "world/road_graph.hpp"

namespace sprawl::navigation {

struct Traveller {
  Build build;
  DVec3 position{};  ///< On the ground, under its middle.
  Quat rotation = no_rotation;
  Vec3 velocity{};
  float usual_speed = 0.0F;  ///< Metres a second, off the road.
  float cornering = 0.0F;    ///< Metres a second squared, that it is willing to use.
  float braking = 0.0F;      ///< Likewise.
  float wheelbase = 0.0F;    ///< Metres.
  float steer_limit = 0.0F;  ///< Radians, at this speed.

  [[nodiscard]] Vec3 facing() const { return rotation * Vec3(0.0F, 0.0F, -1.0F); }
  /// Metres a second; negative in reverse.
  [[nodiscard]] float speed() const { return glm::dot(velocity, facing()); }
};

struct Goal {
  DVec3 position{};
  Vec3 velocity{};
  float reach = 0.0F;  ///< Metres from `position` to the middle of a traveller who has arrived.
  float speed = 0.0F;  ///< As in `Journey`, like the rest.
  bool roads = true;
  bool chase = false;
  bool ram = false;
};

/// What a body is to a traveller.
enum class Hindrance : std::uint8_t { none, map, thing, traffic, person };

struct Surroundings {
  const PhysicsWorld& physics;
  RoadGraph& roads;
  std::function<Hindrance(const Blocker&)> judge;
  bool may_roam = false;  ///< Whether a way may lead out of the active sectors and back.
  int work = 0;           ///< Steps taken.

  /// It feels the bodies that pass `test`, which is given their `Hindrance` and their speed.
  template <class Test>
  [[nodiscard]] Feeler feeler(const Build& build, Test test) {
    const auto counts = [this, test](const Blocker& blocker) {
      const Hindrance hindrance = judge(blocker);
      return hindrance != Hindrance::none && test(hindrance, glm::length(blocker.velocity));
    };
    return {physics, build, counts, work};
  }
};

inline constexpr float standstill = 1.0F;  ///< Metres a second. What is slower is planned round.

}  // namespace sprawl::navigation
