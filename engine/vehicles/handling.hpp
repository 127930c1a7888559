// A vehicle's handling as components, and the rules that their fields must keep between them.
#pragma once

#include "scene/entity.hpp"
#include "vehicles/car.hpp"
#include "vehicles/vehicle_kind.hpp"

namespace sprawl {

class Scene;

/// Makes an entity a vehicle, driven by the player whose body it is. The components "chassis",
/// "engine", "gearbox", "suspension", "tyres", "brakes", "steering" and "assists" beside it set its
/// handling. After a change to any of them through `Scene::edit`, it goes on with the new values.
struct Vehicle {
  // The nodes under it that are its wheels. If all are empty, they are guessed from their names.
  std::string front_left;
  std::string front_right;
  std::string rear_left;
  std::string rear_right;

  // The rest report on it, and are what it goes on from.
  Vec3 velocity{};        ///< Metres a second.
  Vec3 spin{};            ///< Radians a second.
  float speed = 0.0F;     ///< Metres a second; negative in reverse.
  float steering = 0.0F;  ///< From -1 to 1, to the right.
  float rpm = 0.0F;
  std::int32_t gear = 0;            ///< -1 is reverse, and 0 is neutral.
  std::vector<float> wheel_angles;  ///< Radians that each has rolled.
  bool awake = false;  ///< If not, and with no driver or motion, it stays put until touched.
  std::int32_t resets = 0;

  VehicleKind kind = VehicleKind::car;

  static constexpr std::int32_t most_resets = 1'000'000'000;
};

/// Registers `Vehicle` and the components of its handling.
void add_handling_components(Scene& scene);

/// The entity's handling, with defaults for the components that it lacks, and the sedan's layout.
/// An error names the component and the field.
[[nodiscard]] Result<CarSettings> handling_of(const Scene& scene, Entity entity);

}  // namespace sprawl
