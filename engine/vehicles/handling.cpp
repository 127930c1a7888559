#include "vehicles/handling.hpp"

#include <algorithm>

#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_gears = 18;

FieldRules within(double min, double max, std::string unit = {}) {
  return {.unit = std::move(unit), .min = min, .max = max};
}

void add_drivetrain(Scene& scene) {
  using Engine = EngineSettings;
  scene.register_component(SchemaOf<Engine>("engine")
                               .field("torque", &Engine::torque, within(1, 1e5, "N m"))
                               .field("curve", &Engine::curve, within(0, 1))
                               .field("idle_rpm", &Engine::idle_rpm, within(1, 1e4, "rpm"))
                               .field("top_rpm", &Engine::top_rpm, within(100, 3e4, "rpm"))
                               .field("inertia", &Engine::inertia, within(0.001, 100, "kg m2"))
                               .field("damping", &Engine::damping, within(0, 5, "1/s")));
  using Gears = GearboxSettings;
  scene.register_component(SchemaOf<Gears>("gearbox")
                               .field("ratios", &Gears::ratios, within(0.1, 50))
                               .field("reverse_ratio", &Gears::reverse_ratio, within(0.1, 50))
                               .field("final_ratio", &Gears::final_ratio, within(0.1, 50))
                               .field("shift_seconds", &Gears::shift_seconds, within(0.01, 5, "s"))
                               .field("shift_up", &Gears::shift_up, within(0.1, 0.99))
                               .field("shift_down", &Gears::shift_down, within(0.01, 0.9))
                               .field("front_drive", &Gears::front_drive, within(0, 1)));
}

void add_mechanics(Scene& scene) {
  using Hull = HullSettings;
  scene.register_component(SchemaOf<Hull>("chassis")
                               .field("mass", &Hull::mass, within(10, 2e5, "kg"))
                               .field("mass_height", &Hull::mass_height, within(0, 10, "m"))
                               .field("front_weight", &Hull::front_weight, within(0.1, 0.9))
                               .field("size", &Hull::size, within(0, 50, "m"))
                               .field("clearance", &Hull::clearance, within(0, 5, "m"))
                               .field("shape", &Hull::shape, {.choices = {"outline", "colliders"}})
                               .field("drag", &Hull::drag, within(0, 100, "kg/m"))
                               .field("downforce", &Hull::downforce, within(0, 100, "kg/m")));
  using Springs = SuspensionSettings;
  scene.register_component(SchemaOf<Springs>("suspension")
                               .field("travel", &Springs::travel, within(0.01, 2, "m"))
                               .field("hertz", &Springs::hertz, within(0.5, 6, "Hz"))
                               .field("damping", &Springs::damping, within(0.05, 2)));
  using Tyres = TyreSettings;
  scene.register_component(SchemaOf<Tyres>("tyres")
                               .field("radius", &Tyres::radius, within(0, 3, "m"))
                               .field("front_grip", &Tyres::front_grip, within(0.05, 5))
                               .field("rear_grip", &Tyres::rear_grip, within(0.05, 5))
                               .field("traction", &Tyres::traction, within(0.05, 5))
                               .field("grip_curve", &Tyres::grip_curve, within(0, 90))
                               .field("traction_curve", &Tyres::traction_curve, within(0, 10))
                               .field("road", &Tyres::road, within(0, 2))
                               .field("terrain", &Tyres::terrain, within(0, 2))
                               .field("building", &Tyres::building, within(0, 2))
                               .field("object", &Tyres::object, within(0, 2)));
  using Brakes = BrakeSettings;
  scene.register_component(
      SchemaOf<Brakes>("brakes")
          .field("torque", &Brakes::torque, within(0, 1e6, "N m"))
          .field("handbrake_torque", &Brakes::handbrake_torque, within(0, 1e6, "N m")));
}

void add_aids(Scene& scene) {
  using Steering = SteeringSettings;
  scene.register_component(
      SchemaOf<Steering>("steering")
          .field("lock", &Steering::lock, within(1, 60, "deg"))
          .field("cornering", &Steering::cornering, within(0.5, 100, "m/s2"))
          .field("seconds", &Steering::seconds, within(0.01, 5, "s"))
          .field("centre_seconds", &Steering::centre_seconds, within(0.01, 5, "s")));
  using Aids = AssistSettings;
  scene.register_component(
      SchemaOf<Aids>("assists")
          .field("counter_steer", &Aids::counter_steer, within(0, 1))
          .field("handbrake_grip", &Aids::handbrake_grip, within(0, 1))
          .field("grip_return_seconds", &Aids::grip_return_seconds, within(0.01, 10, "s"))
          .field("coasting_brake", &Aids::coasting_brake, within(0, 1))
          .field("holding_speed", &Aids::holding_speed, within(0.25, 5, "m/s"))
          .field("top_reverse_speed", &Aids::top_reverse_speed, within(0.5, 100, "m/s"))
          .field("wading_depth", &Aids::wading_depth, within(0, 100, "m"))
          .field("stranded_seconds", &Aids::stranded_seconds, within(0.1, 1e6, "s"))
          .field("falling_seconds", &Aids::falling_seconds, within(0.1, 1e6, "s")));
}

Result<> check_curve(std::string_view name, std::span<const float> pairs) {
  if (pairs.empty() || pairs.size() % 2 != 0) {
    return fail("{}: it takes pairs of numbers, and has {} numbers", name, pairs.size());
  }
  for (std::size_t first = 0; first < pairs.size(); first += 2) {
    if (first > 0 && !(pairs[first] > pairs[first - 2])) {
      return fail("{}: the pairs' first numbers must rise, but {} follows {}", name, pairs[first],
                  pairs[first - 2]);
    }
    if (pairs[first + 1] > 1.0F) {
      return fail("{}: a pair's second number is a share from 0 to 1, not {}", name,
                  pairs[first + 1]);
    }
  }
  return {};
}

Result<> check_drivetrain(const EngineSettings& engine, const GearboxSettings& gears) {
  SPRAWL_TRY(check_curve("engine.curve", engine.curve));
  if (gears.ratios.empty() || gears.ratios.size() > most_gears) {
    return fail("gearbox.ratios: it takes 1 to {} gears, not {}", most_gears, gears.ratios.size());
  }
  if (std::ranges::adjacent_find(gears.ratios, std::less_equal{}) != gears.ratios.end()) {
    return fail("gearbox.ratios: each must be smaller than the one before");
  }
  if (gears.shift_down >= gears.shift_up) {
    return fail("gearbox.shift_down: {} is not below shift_up, {}", gears.shift_down,
                gears.shift_up);
  }
  if (const float change_down = gears.shift_down * engine.top_rpm; engine.idle_rpm >= change_down) {
    return fail("engine.idle_rpm: {} is not below top_rpm times gearbox.shift_down, {:.0f}",
                engine.idle_rpm, change_down);
  }
  return {};
}

/// Code can put into a component what its schema would have refused from a file.
template <class Component>
Result<> take(const Scene& scene, Entity entity, std::string_view name, Component& settings) {
  if (scene.has<Component>(entity)) {
    settings = scene.get<Component>(entity);
  }
  return scene.component_type(name)->schema.check(&settings);
}

}  // namespace

void add_handling_components(Scene& scene) {
  scene.register_component(
      SchemaOf<Vehicle>("vehicle")
          .field("front_left", &Vehicle::front_left)
          .field("front_right", &Vehicle::front_right)
          .field("rear_left", &Vehicle::rear_left)
          .field("rear_right", &Vehicle::rear_right)
          .field("velocity", &Vehicle::velocity, within(-1000, 1000, "m/s"))
          .field("spin", &Vehicle::spin, within(-100, 100, "rad/s"))
          .field("speed", &Vehicle::speed, {.unit = "m/s"})
          .field("steering", &Vehicle::steering, within(-1, 1))
          .field("rpm", &Vehicle::rpm, {.unit = "rpm", .min = 0})
          .field("gear", &Vehicle::gear, {.min = -1})
          .field("wheel_angles", &Vehicle::wheel_angles, within(-7, 7))
          .field("awake", &Vehicle::awake)
          .field("resets", &Vehicle::resets, within(0, Vehicle::most_resets))
          .field("kind", &Vehicle::kind,
                 {.choices = {vehicle_kind_names.begin(), vehicle_kind_names.end()}})
          .server_only(
              {"velocity", "spin", "speed", "steering", "rpm", "gear", "wheel_angles", "awake"}));
  add_mechanics(scene);
  add_drivetrain(scene);
  add_aids(scene);
}

Result<CarSettings> handling_of(const Scene& scene, Entity entity) {
  CarSettings car;
  ChassisSettings& chassis = car.chassis;
  SPRAWL_TRY(take(scene, entity, "chassis", chassis.hull));
  SPRAWL_TRY(take(scene, entity, "engine", chassis.engine));
  SPRAWL_TRY(take(scene, entity, "gearbox", chassis.gearbox));
  SPRAWL_TRY(take(scene, entity, "suspension", chassis.suspension));
  SPRAWL_TRY(take(scene, entity, "tyres", chassis.tyres));
  SPRAWL_TRY(take(scene, entity, "brakes", chassis.brakes));
  SPRAWL_TRY(take(scene, entity, "steering", car.steering));
  SPRAWL_TRY(take(scene, entity, "assists", car.assists));
  SPRAWL_TRY(check_drivetrain(chassis.engine, chassis.gearbox));
  SPRAWL_TRY(check_curve("tyres.grip_curve", chassis.tyres.grip_curve));
  SPRAWL_TRY(check_curve("tyres.traction_curve", chassis.tyres.traction_curve));
  return car;
}

}  // namespace sprawl
