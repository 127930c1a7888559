// Sends people and vehicles to places, and after each other. See docs/navigation.md.
#pragma once

#include <vector>

#include "core/hash.hpp"
#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// "sprawl.journey", of a person or a vehicle. Add it anew, or change it through `Scene::edit`. The
/// way is not saved: it is planned again after a load.
struct Journey {
  enum class State : std::uint8_t {
    moving,
    arrived,
    unreachable,  ///< It has come as near as it can.
    stopped,      ///< It or its target is gone, dead or taken.
  };

  // The goal: a player if there is one, or else an entity, or else a point.
  Vec3 to{};  ///< World metres.
  StableId target = 0;
  std::int32_t player = -1;  ///< Counted from zero, in order of joining.

  float speed = 0.0F;  ///< Metres a second, at most. Zero suits it to the traveller and the road.
  float within =
      0.0F;            ///< Metres from the goal that count as arriving. Zero is 1, or 4 if driving.
  bool roads = true;   ///< Whether a vehicle takes them.
  bool chase = false;  ///< It hurries, and neither arriving nor failing ends it.
  bool ram = false;    ///< It does not brake for its target.
  bool as_player = false;  ///< It works a player's controls. Otherwise a player's coming stops it.

  State state = State::moving;
  std::int32_t serial = 0;  ///< Tells one order from the next.
};

/// A resource.
struct NavigationSettings {
  int steps_a_tick = 120;  ///< That all searches share. One is a shape cast and three rays.
  int most_roamers = 2;    ///< Vehicles that keep the world active round them, on a long way round.
};

/// The points that it still means to pass, in world metres. Empty while it has no plan.
[[nodiscard]] std::vector<DVec3> way_ahead(const Scene& scene, Entity traveller);

/// Registers `Journey` and `Sight`, and adds the `Outposts` that streaming reads. Needs vehicles
/// and characters. It works in a closer of `input`.
void add_navigation(Scene& scene);

}  // namespace sprawl
