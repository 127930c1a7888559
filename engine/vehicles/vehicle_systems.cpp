#include "vehicles/vehicle_systems.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "scene/hierarchy.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

void make_cars(Scene& scene, Cars& cars) {
  if (const Result<> made = cars.update(scene); !made) {
    log_warning("{}", made.error().message);
  }
}

void run_autopilots(Autopilots& autopilots, Scene& scene, const Cars& cars, RoadGraph& roads) {
  Players& players = scene.players();
  std::erase_if(autopilots, [&](const auto& entry) { return !players.find(entry.first); });
  for (auto& [id, autopilot] : autopilots) {
    Player& player = *players.find(id);
    Orders& orders = scene.resource<PlayerOrders>()[id];
    PlayerInput others = player.input;  // The buttons that do not drive are still the player's.
    others.hold(Button::handbrake, false);
    others.hold(Button::reset, false);
    if (orders.frozen) {
      player.input = {};
    } else if (const Cars::Entry* live = cars.find(scene, player.body)) {
      player.input = autopilot.decide(live->car.stance(), live->car.speed(), live->plan.settings,
                                      roads, &orders.waypoints);
    }
    player.input.buttons |= others.buttons;
  }
}

Stance reset_place(const Car& car, RoadGraph& roads, float reach) {
  for (const Stance& near : {car.stance(), car.refuge()}) {
    if (const std::optional<LanePlace> lane = roads.nearest(near.position, near.facing, reach)) {
      return {lane->position, lane->direction};
    }
  }
  return car.refuge();
}

void drive_cars(Cars& cars, Scene& scene, RoadGraph& roads) {
  const std::span<const Player> players = scene.players().all();
  for (auto& [id, live] : cars.live) {
    const auto driver = std::ranges::find(players, live.entity, &Player::body);
    if (driver == players.end()) {
      if (live.car.chassis().awake()) {
        live.car.drive({});
      }
      continue;
    }
    if (scene.resource<PlayerOrders>()[driver->id].frozen) {
      PlayerInput held;
      held.hold(Button::handbrake);
      live.car.drive(held);
      continue;
    }
    if (driver->pressed(Button::reset) || live.car.stranded()) {
      live.car.reset(reset_place(live.car, roads, cars.reset_reach));
      mount_entity(scene, live.entity, live.plan, live.car.chassis().pose());
      scene.transforms().teleport(live.entity, Pose(scene.transforms().local(live.entity)));
      std::int32_t& resets = scene.registry().get<Vehicle>(live.entity).resets;
      resets = (resets + 1) % Vehicle::most_resets;
    }
    live.car.drive(driver->input);
  }
}

/// Each node turns about its hub, wherever its own origin and its parent are.
void pose_wheels(Scene& scene, const Cars::Entry& live) {
  Transforms& transforms = scene.transforms();
  const std::array<BodyPose, wheel_count> hubs = live.car.chassis().wheel_poses();
  for (std::size_t index = 0; index < wheel_count; ++index) {
    const VehiclePlan::Wheel& wheel = live.plan.wheels[index];
    if (!scene.alive(wheel.node) || !lies_under(scene, wheel.node, live.entity)) {
      continue;
    }
    Pose from_hub = wheel.in_chassis;
    from_hub.position -= live.plan.settings.chassis.layout.hubs[index];
    const Pose in_root =
        compose(live.plan.mount, compose({hubs[index].position, hubs[index].rotation}, from_hub));
    Pose local =
        compose(inverse(pose_within(scene, transforms.parent(wheel.node), live.entity)), in_root);
    local.scale = wheel.local.scale;
    if (is_sound(local)) {
      transforms.set_local(wheel.node, local);
    }
  }
}

void report_cars(const Cars& cars, const PhysicsWorld& physics, Scene& scene) {
  for (const auto& [id, live] : cars.live) {
    const Chassis& chassis = live.car.chassis();
    // One that went at the end of the control phase keeps its car until the next tick.
    if (!scene.has<Vehicle>(live.entity) ||
        !std::ranges::binary_search(physics.moved(), chassis.body(), {}, &MovedBody::body)) {
      continue;
    }
    const ChassisMotion motion = chassis.motion();
    if (!std::isfinite(
            motion.rpm + motion.wheel_angles[0] +
            glm::length(motion.velocity.linear + motion.velocity.angular + motion.pose.position))) {
      // The solver has failed, so it is made anew where it last was.
      scene.edit<Vehicle>(live.entity, [](Vehicle& lost) { lost.velocity = lost.spin = {}; });
      continue;
    }
    // Written in place, since an edit would make the car anew.
    auto& vehicle = scene.registry().get<Vehicle>(live.entity);
    vehicle.velocity = motion.velocity.linear;
    vehicle.spin = motion.velocity.angular;
    vehicle.speed = live.car.speed();
    vehicle.steering = live.car.steering();
    vehicle.rpm = motion.rpm;
    vehicle.gear = motion.gear;
    vehicle.wheel_angles.assign(motion.wheel_angles.begin(), motion.wheel_angles.end());
    vehicle.awake = motion.awake;
    mount_entity(scene, live.entity, live.plan, motion.pose);
    pose_wheels(scene, live);
  }
}

}  // namespace

void forget_course(Scene& scene, PlayerId player) {
  auto& autopilots = scene.resource<Autopilots>();
  if (const auto found = autopilots.find(player); found != autopilots.end()) {
    found->second.forget_course();
  }
}

Cars& add_vehicles(Scene& scene) {
  add_handling_components(scene);
  auto& cars = scene.add_resource<Cars>(scene);
  scene.add_resource<Autopilots>();
  scene.add_resource<PlayerOrders>();
  add_system(scene, {.name = "autopilots", .phase = Phase::input}, run_autopilots);
  add_system(scene, {.name = "make cars", .phase = Phase::control, .before = {"make bodies"}},
             make_cars);
  add_system(scene, {.name = "drive cars", .phase = Phase::control, .after = {"make bodies"}},
             drive_cars);
  add_system(scene,
             {.name = "report cars",
              .phase = Phase::physics,
              .after = {"physics"},
              .before = {"triggers"}},
             report_cars);
  return cars;
}

}  // namespace sprawl
