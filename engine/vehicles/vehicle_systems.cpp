#include "vehicles/vehicle_systems.hpp"

#include "core/log.hpp"
#include "scene/mirrored.hpp"
#include "scene/system.hpp"
#include "vehicles/driving.hpp"
#include "vehicles/kinds.hpp"
#include "vehicles/signals.hpp"

namespace sprawl {
namespace {

void make_cars(Scene& scene, Cars& cars) {
  const auto update = [&] {
    if (const Result<> made = cars.update(scene); !made) {
      log_warning("{}", made.error().message);
    }
  };
  update();
  if (!scene.has_resource<Mirrored>()) {
    release_struck_vehicles(scene, cars);
    update();
  }
  stir_boats(scene, cars);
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

}  // namespace

void forget_course(Scene& scene, PlayerId player) {
  auto& autopilots = scene.resource<Autopilots>();
  if (const auto found = autopilots.find(player); found != autopilots.end()) {
    found->second.forget_course();
  }
}

Cars& add_vehicles(Scene& scene) {
  add_handling_components(scene);
  add_vehicle_parts(scene);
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
  add_system(scene, {.name = "guided vehicles", .phase = Phase::physics, .before = {"physics"}},
             lead_guided_vehicles);
  scene.schedule().add_closer("turrets", Phase::physics, [&scene] { turn_turrets(scene); });
  scene.schedule().add_closer("fallen things", Phase::physics, [&scene] { catch_fallen(scene); });
  add_vehicle_signals(scene);
  return cars;
}

}  // namespace sprawl
