#include "vehicles/vehicle_systems.hpp"

#include <algorithm>

#include "scene/prefabs.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

constexpr std::array<std::string_view, wheel_count> wheel_nodes{
    "wheel_front_left", "wheel_front_right", "wheel_rear_left", "wheel_rear_right"};

Stance stance_of(const Pose& pose, const PhysicsWorld& physics) {
  return {physics.to_world(pose.position), pose.forward()};
}

void make_cars(const Matches<Vehicle>& vehicles, Scene& scene, PhysicsWorld& physics, Cars& cars) {
  for (const auto& [entity, vehicle] : vehicles.left) {
    std::erase_if(cars.live, [&](const auto& live) { return live.second.entity == entity; });
  }
  std::vector<Entity> entered = vehicles.entered;
  std::ranges::sort(entered, {}, [&](Entity entity) { return scene.id_of(entity); });
  for (const Entity entity : entered) {
    Cars::Entry entry{
        Car(physics, cars.settings, stance_of(scene.transforms().local(entity), physics),
            std::to_underlying(entity)),
        entity};
    std::ranges::transform(wheel_nodes, entry.wheels.begin(),
                           [&](std::string_view name) { return find_node(scene, entity, name); });
    cars.live.emplace(scene.id_of(entity), std::move(entry));
  }
}

void run_autopilots(Autopilots& autopilots, Players& players, View<const Vehicle> vehicles,
                    const Transforms& transforms, const PhysicsWorld& physics, const Cars& cars,
                    RoadGraph& roads) {
  std::erase_if(autopilots, [&](const auto& entry) { return !players.find(entry.first); });
  for (auto& [id, autopilot] : autopilots) {
    if (Player& player = *players.find(id); vehicles.contains(player.body)) {
      player.input =
          autopilot.decide(stance_of(transforms.local(player.body), physics),
                           vehicles.get<const Vehicle>(player.body).speed, cars.settings, roads);
    }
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

/// Takes the physics world, since the cars change it.
void drive_cars(Cars& cars, PhysicsWorld& /*physics*/, const Players& players,
                View<Vehicle> vehicles, Transforms& transforms, RoadGraph& roads) {
  for (auto& [id, live] : cars.live) {
    const std::span<const Player> all = players.all();
    const auto driver = std::ranges::find(all, live.entity, &Player::body);
    if (driver != all.end() && (driver->pressed(Button::reset) || live.car.stranded())) {
      live.car.reset(reset_place(live.car, roads, cars.reset_reach));
      const BodyPose pose = live.car.chassis().pose();
      transforms.teleport(live.entity, {pose.position, pose.rotation});
      ++vehicles.get<Vehicle>(live.entity).resets;
    }
    live.car.drive(driver != all.end() ? driver->input : PlayerInput{});
  }
}

void report_cars(const Cars& cars, Scene& scene) {
  Transforms& transforms = scene.transforms();
  for (const auto& [id, live] : cars.live) {
    if (!scene.has<Vehicle>(live.entity)) {
      continue;  // It went at the end of the control phase, and its car goes in the next tick.
    }
    const Chassis& chassis = live.car.chassis();
    scene.edit<Vehicle>(live.entity, [&](Vehicle& vehicle) {
      vehicle.velocity = chassis.velocity().linear;
      vehicle.speed = live.car.speed();
      vehicle.steering = live.car.steering();
      vehicle.rpm = chassis.rpm();
      vehicle.gear = chassis.gear();
    });
    const std::array<BodyPose, wheel_count> poses = chassis.wheel_poses();
    for (std::size_t wheel = 0; wheel < poses.size(); ++wheel) {
      const Pose pose{poses[wheel].position, poses[wheel].rotation};
      if (scene.alive(live.wheels[wheel]) && transforms.local(live.wheels[wheel]) != pose) {
        transforms.set_local(live.wheels[wheel], pose);
      }
    }
  }
}

}  // namespace

void add_vehicles(Scene& scene, const CarSettings& settings) {
  scene.register_component(
      SchemaOf<Vehicle>("vehicle")
          .field("velocity", &Vehicle::velocity, {.unit = "m/s", .replicated = true})
          .field("speed", &Vehicle::speed, {.unit = "m/s"})
          .field("steering", &Vehicle::steering, {.min = -1, .max = 1, .replicated = true})
          .field("rpm", &Vehicle::rpm, {.unit = "rpm", .min = 0, .replicated = true})
          .field("gear", &Vehicle::gear, {.min = -1})
          .field("resets", &Vehicle::resets, {.min = 0}));
  scene.add_resource<Cars>().settings = settings;
  scene.add_resource<Autopilots>();
  add_system(scene, {.name = "autopilots", .phase = Phase::input}, run_autopilots);
  add_system(scene, {.name = "make cars", .phase = Phase::control, .after = {"make bodies"}},
             make_cars);
  add_system(scene, {.name = "drive cars", .phase = Phase::control, .after = {"make cars"}},
             drive_cars);
  add_system(scene, {.name = "report cars", .phase = Phase::physics, .after = {"physics"}},
             report_cars);
}

}  // namespace sprawl
