// The vehicles that drive about by themselves, and the lights that they obey. Positions are in
// world metres.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/entity.hpp"
#include "world/lanes.hpp"

namespace sprawl {

class Scene;

/// A vehicle of the traffic, in any tier. Near a player it is an entity, with the same id.
struct TrafficCar {
  StableId id = 0;
  std::string prefab;
  DVec3 position{};
  Vec3 direction{};
  float speed = 0.0F;           ///< Metres a second.
  float seconds_waited = 0.0F;  ///< Since it last moved.
};

[[nodiscard]] std::size_t traffic_count(const Scene& scene);
/// Those within `radius` metres of `centre`, seen from above, in order of id.
[[nodiscard]] std::vector<TrafficCar> traffic_within(const Scene& scene, const DVec2& centre,
                                                     double radius);
[[nodiscard]] std::optional<TrafficCar> find_in_traffic(const Scene& scene, StableId id);

/// Makes the traffic forget a car, which stays `Transient` and `Guided` and is the caller's to
/// steer. False if it is not the traffic's, is as long as a bus, or is busy at a junction.
bool take_from_traffic(Scene& scene, Entity car);

enum class Aspect : std::uint8_t { red, amber, green };

/// The light for one way into a junction.
struct TrafficLight {
  DVec3 position{};  ///< Of the stop line, in the outermost lane.
  Vec3 direction{};  ///< Of the vehicles that it faces.
  Aspect aspect = Aspect::red;
};

/// Those within `radius` metres of `centre`, as far as there is traffic. The nearest comes first.
[[nodiscard]] std::vector<TrafficLight> lights_within(const Scene& scene, const DVec2& centre,
                                                      double radius);
[[nodiscard]] bool has_lights(Scene& scene, LaneId crossing);
/// Whether a person may step out: its lights, if any, say so, and no car has been let across it.
[[nodiscard]] bool may_cross(Scene& scene, LaneId crossing);

/// The scene needs `add_vehicles` and `add_districts` first.
void add_traffic(Scene& scene, TileRange tiles, DrivingSide side, std::uint64_t seed);

}  // namespace sprawl
