// The components that a vehicle may have besides its handling, and what other rooms do with one.
// Each function takes any entity, and does nothing or gives nothing for what is no vehicle.
#pragma once

#include <optional>
#include <string>

#include "physics/queries.hpp"
#include "scene/entity.hpp"
#include "scene/pose.hpp"
#include "vehicles/vehicle_kind.hpp"

namespace sprawl {

class Scene;

/// "sprawl.vehicle_state". Change it through `Scene::edit`. A vehicle without one always drives,
/// and its lamps are always lit.
struct VehicleState {
  enum class Engine : std::uint8_t { off, running, dead };
  enum class Alarm : std::uint8_t { none, armed, sounding };
  enum class Lamps : std::uint8_t { automatic, off, on };

  Engine engine = Engine::off;  ///< A pedal starts one that is off.
  bool locked = false;
  Alarm alarm = Alarm::none;
  float alarm_seconds = 20.0F;  ///< For which it sounds, before it is armed again.
  float alarm_sounded = 0.0F;   ///< Seconds so far.
  Lamps lamps = Lamps::automatic;
  bool hazards = false;
  bool siren = false;
  bool horn = false;
};

/// "sprawl.controls". Drives a vehicle that is no player's body. It may be written in place.
struct Controls {
  float throttle = 0.0F;  ///< From 0 to 1.
  float brake = 0.0F;     ///< Likewise. Once the vehicle has stopped, it reverses.
  float steer = 0.0F;     ///< From -1 to 1, to the right. With no pedal, a tank turns on the spot.
  bool handbrake = false;
  Vec3 aim{};             ///< For the turret: a direction in the world. Zero leaves it as it is.
  bool reset = false;     ///< Puts it back on the road, once.
  bool stranded = false;  ///< Reports that it is flipped, beached or sunk.
};

/// "sprawl.turret". Turns two nodes towards the aim of the driver, or of the `Controls`. Angles
/// are degrees from straight ahead, to the left and upwards.
struct Turret {
  std::string node = "turret";
  std::string barrel = "barrel";
  float traverse_rate = 40.0F;  ///< Degrees a second.
  float left = 180.0F;          ///< With both at 180, it turns all the way round.
  float right = 180.0F;
  float elevation_rate = 25.0F;  ///< Degrees a second.
  float up = 25.0F;
  float down = 10.0F;

  float yaw = 0.0F;
  float pitch = 0.0F;
  bool on_target = false;  ///< Whether the barrel lies along the aim.
};

/// "sprawl.tracks", of a tank.
struct Tracks {
  float turn_rate = 45.0F;       ///< Degrees a second, at full steering.
  float strength = 100.0F;       ///< The damage that breaks one.
  float repair_seconds = 10.0F;  ///< After which a broken one is whole again. Zero is never.

  bool left_broken = false;
  bool right_broken = false;
  float left_damage = 0.0F;
  float right_damage = 0.0F;
  float repaired = 0.0F;  ///< Seconds so far.
};

/// "sprawl.balance", of a motorcycle.
struct Balance {
  float lean = 45.0F;        ///< Degrees, at most.
  float lean_rate = 120.0F;  ///< Degrees a second, at most.
  float stand = 8.0F;        ///< Degrees to the left, on its stand.
};

/// "sprawl.boat".
struct Boat {
  float draught = 0.3F;        ///< Metres of it under water, at rest.
  float thrust = 4500.0F;      ///< Newtons.
  float top_speed = 16.0F;     ///< Metres a second, at which the water takes all the thrust.
  float turn_rate = 50.0F;     ///< Degrees a second, at full steering.
  float bank = 10.0F;          ///< Degrees that it leans into its tightest turn.
  float sink_seconds = 12.0F;  ///< In which it fills, once its switch is "wrecked". Zero is never.
  float flooded = 0.0F;        ///< From 0 to 1.
};

void add_vehicle_parts(Scene& scene);

/// A chassis faces -Z, with its origin on the ground, or at the keel, and in its middle.
struct VehicleFacts {
  VehicleKind kind = VehicleKind::car;
  Pose mount;              ///< Of the chassis in the entity's space.
  Box bounds;              ///< Metres, in the chassis's space. A tank's has no turret or barrel.
  float wheelbase = 0.0F;  ///< Metres.
  float mass = 0.0F;       ///< Kilograms.
};

/// Of a real or a `Guided` vehicle. One that has had no tick yet is measured now, which is slow.
[[nodiscard]] std::optional<VehicleFacts> vehicle_facts(Scene& scene, Entity vehicle);
/// Radians through which full steering turns the front wheels. Other kinds turn as if they had.
[[nodiscard]] float steer_limit(const Scene& scene, Entity vehicle, float speed);
/// Of a real or a `Guided` vehicle; none before its first tick.
[[nodiscard]] BodyId vehicle_body(const Scene& scene, Entity vehicle);

/// Adds to its velocity and its spin, takes away any `Guided`, and sets off an armed alarm.
void push_vehicle(Scene& scene, Entity vehicle, const Vec3& velocity, const Vec3& spin = {});
/// Unless it is dead.
void start_engine(Scene& scene, Entity vehicle);
/// Adds a `VehicleState` if there is none.
void kill_engine(Scene& scene, Entity vehicle);
/// If it is armed.
void sound_alarm(Scene& scene, Entity vehicle);
/// Damages the track that `point`, relative to the scene's origin, lies on. False if it is on none.
bool damage_track(Scene& scene, Entity tank, const Vec3& point, float damage);

}  // namespace sprawl
