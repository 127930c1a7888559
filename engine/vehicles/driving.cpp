#include "vehicles/driving.hpp"

#include <algorithm>
#include <unordered_map>

#include "scene/spawner.hpp"
#include "vehicles/kinds.hpp"
#include "vehicles/reset_place.hpp"
#include "vehicles/signals.hpp"
#include "vehicles/vehicle_systems.hpp"
#include "vehicles/wheel_poses.hpp"

namespace sprawl {
namespace {

using Engine = VehicleState::Engine;

void reset(Scene& scene, Cars::Entry& live, RoadGraph& roads, float reach) {
  live.car.reset(reset_place(scene.resource<PhysicsWorld>(), live, roads, reach));
  mount_entity(scene, live.entity, live.plan, live.car.chassis().pose());
  scene.transforms().teleport(live.entity, Pose(scene.transforms().local(live.entity)));
  std::int32_t& resets = scene.registry().get<Vehicle>(live.entity).resets;
  resets = (resets + 1) % Vehicle::most_resets;
}

bool is_dead(const Scene& scene, Entity vehicle) {
  return part_of<VehicleState>(scene, vehicle).engine == Engine::dead;
}

bool asks_for_motion(const Controls& controls) {
  return controls.throttle > 0.0F || controls.brake > 0.0F || controls.steer != 0.0F ||
         controls.reset;
}

/// Null `input` stands for an empty seat.
void drive(Scene& scene, Cars::Entry& live, const PlayerInput* input) {
  constexpr float stalling_brake = 0.4F;
  const PlayerInput given = input != nullptr ? *input : PlayerInput{};
  const bool has_pedal = given.throttle_steps > 0 || given.brake_steps > 0;
  const bool has_power = !is_dead(scene, live.entity);
  const Build build = live.plan.settings.chassis.layout.build;
  ChassisControls controls = live.car.decide(given);
  if (!has_power) {
    controls.throttle = 0.0F;
    controls.brake = std::max(controls.brake, given.brake());
  }
  // It was being driven, or is a wreck. One that was parked rolls when it is pushed.
  if (!has_power ||
      (input == nullptr && part_of<VehicleState>(scene, live.entity).engine == Engine::running)) {
    controls.brake = std::max(controls.brake, stalling_brake);
  }
  if (build == Build::motorcycle) {
    balance(scene, live, input != nullptr && has_power, controls);
  } else if (build == Build::tank) {
    steer_tracks(scene, live, has_pedal, has_power, controls);
  } else if (build == Build::boat) {
    const bool held = given.held(Button::handbrake);
    const float power = has_power && !held ? given.throttle() - given.brake() : 0.0F;
    sail(scene, live, power, held);
    controls = {.throttle = power};
  }
  live.throttle = std::abs(controls.throttle);
  if (controls.throttle != 0.0F) {
    start_engine(scene, live.entity);
  }
  show_pedals(scene, live.entity, has_pedal && controls.brake > 0.0F, controls.throttle < 0.0F);
  live.car.chassis().control(controls);
}

void drive_by_player(Scene& scene, const Cars& cars, Cars::Entry& live, const Player& driver,
                     RoadGraph& roads) {
  PlayerInput input = driver.input;
  if (scene.resource<PlayerOrders>()[driver.id].frozen) {
    input = {};
    input.hold(Button::handbrake);
  } else if ((driver.pressed(Button::reset) || live.car.stranded()) &&
             !is_dead(scene, live.entity)) {
    reset(scene, live, roads, cars.reset_reach);
  }
  live.car.watch_for_trouble();
  drive(scene, live, &input);
}

void drive_by_controls(Scene& scene, const Cars& cars, Cars::Entry& live, RoadGraph& roads) {
  auto& controls = scene.registry().get<Controls>(live.entity);
  if (std::exchange(controls.reset, false) && !is_dead(scene, live.entity)) {
    reset(scene, live, roads, cars.reset_reach);
  }
  live.car.watch_for_trouble();
  controls.stranded = live.car.stranded();
  PlayerInput input = PlayerInput::from_axes(controls.throttle, controls.brake, controls.steer);
  input.hold(Button::handbrake, controls.handbrake);
  drive(scene, live, &input);
}

/// A boat has no gearbox to tell of it.
float rpm_of(const Scene& scene, const Cars::Entry& live, const ChassisMotion& motion) {
  const ChassisSettings& chassis = live.plan.settings.chassis;
  if (chassis.layout.build != Build::boat) {
    return motion.rpm;
  }
  const float pace = std::abs(live.car.speed()) / part_of<Boat>(scene, live.entity).top_speed;
  const float wanted = glm::mix(chassis.engine.idle_rpm, chassis.engine.top_rpm,
                                live.throttle * (0.5F + 0.5F * std::min(pace, 1.0F)));
  return glm::mix(scene.get<Vehicle>(live.entity).rpm, wanted, 4.0F * tick_seconds);
}

void report(Scene& scene, const Cars::Entry& live) {
  const Chassis& chassis = live.car.chassis();
  const ChassisMotion motion = chassis.motion();
  if (!std::isfinite(
          motion.rpm + motion.wheel_angles[0] +
          glm::length(motion.velocity.linear + motion.velocity.angular + motion.pose.position))) {
    // The solver has failed, so it is made anew where it last was.
    scene.edit<Vehicle>(live.entity, [](Vehicle& lost) { lost.velocity = lost.spin = {}; });
    return;
  }
  // Written in place, since an edit would make the car anew.
  auto& vehicle = scene.registry().get<Vehicle>(live.entity);
  vehicle.velocity = motion.velocity.linear;
  vehicle.spin = motion.velocity.angular;
  vehicle.speed = live.car.speed();
  vehicle.steering = live.car.steering();
  vehicle.rpm = rpm_of(scene, live, motion);
  vehicle.gear = motion.gear;
  vehicle.wheel_angles.assign(motion.wheel_angles.begin(), motion.wheel_angles.end());
  vehicle.awake = motion.awake;
  mount_entity(scene, live.entity, live.plan, motion.pose);
  if (!live.hulk) {
    pose_wheels(scene, live.entity, live.plan, chassis.wheel_poses(), motion.wheel_angles);
  }
}

}  // namespace

void drive_cars(Cars& cars, Scene& scene, RoadGraph& roads) {
  const std::span<const Player> players = scene.players().all();
  const auto rouse = [&](Entity entity) {
    if (Cars::Entry* live = cars.find(scene, entity)) {
      cars.rouse(scene, *live);
    }
  };
  std::unordered_map<Entity, const Player*> drivers(players.size());
  for (const Player& player : players) {
    rouse(player.body);
    drivers.emplace(player.body, &player);
  }
  for (const auto& [entity, controls] : scene.registry().storage<Controls>().each()) {
    if (asks_for_motion(controls)) {
      rouse(entity);
    }
  }
  for (const auto& [id, entry] : cars.awake) {
    Cars::Entry& live = *entry;
    if (live.hulk) {
      continue;
    }
    if (const auto driver = drivers.find(live.entity); driver != drivers.end()) {
      drive_by_player(scene, cars, live, *driver->second, roads);
    } else if (scene.has<Controls>(live.entity)) {
      drive_by_controls(scene, cars, live, roads);
    } else if (live.car.chassis().awake() || cars.boats.contains(id)) {
      drive(scene, live, nullptr);
    }
  }
}

void report_cars(Cars& cars, const PhysicsWorld& physics, Scene& scene) {
  const auto& vehicles = scene.registry().storage<Vehicle>();
  const auto& guided = scene.registry().storage<GuidedBody>();
  for (const MovedBody& moved : physics.moved()) {
    // One that went at the end of the control phase keeps its car until the next tick.
    if (const Entity entity{moved.owner}; vehicles.contains(entity) && !guided.contains(entity)) {
      if (Cars::Entry* live = cars.find(scene, entity);
          live != nullptr && live->car.chassis().body() == moved.body) {
        cars.rouse(scene, *live);
        report(scene, *live);
      }
    }
  }
  std::erase_if(cars.awake, [](const auto& awake) {
    Cars::Entry& live = *awake.second;
    live.car.chassis().rest();
    live.awake = live.car.chassis().awake();
    return !live.awake;
  });
}

}  // namespace sprawl
