// Cars as entities: the `Vehicle` component, and the systems that drive and reset them.
#pragma once

#include <map>

#include "scene/entity.hpp"
#include "vehicles/autopilot.hpp"
#include "vehicles/car.hpp"

namespace sprawl {

class Scene;

/// Makes a root entity a car from the next tick on, driven by the player whose body it is. Nodes
/// under it named "wheel_front_left" and so on follow its wheels. The fields report on it.
struct Vehicle {
  Vec3 velocity{};        ///< Metres a second.
  float speed = 0.0F;     ///< Metres a second; negative in reverse.
  float steering = 0.0F;  ///< From -1 to 1, to the right.
  float rpm = 0.0F;
  std::int32_t gear = 0;  ///< -1 is reverse, and 0 is neutral.
  std::int32_t resets = 0;
};

/// The resource that holds the live car behind each `Vehicle`.
struct Cars {
  struct Entry {
    Car car;
    Entity entity;
    std::array<Entity, wheel_count> wheels;
  };

  CarSettings settings;
  float reset_reach = 60.0F;  ///< Metres within which a reset looks for a lane.
  std::map<StableId, Entry> live;
};

/// The resource that says whose inputs an autopilot decides.
using Autopilots = std::map<PlayerId, Autopilot>;

/// The scene needs `add_physics` first, and a `RoadGraph` resource.
void add_vehicles(Scene& scene, const CarSettings& settings);

}  // namespace sprawl
