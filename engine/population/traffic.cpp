#include "population/traffic.hpp"

#include <algorithm>

#include "population/districts.hpp"
#include "population/traffic/census.hpp"
#include "population/traffic/light_poles.hpp"
#include "population/traffic/scene_surroundings.hpp"
#include "scene/scene.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace traffic {
namespace {

constexpr double longest_step =
    100.0;                          ///< Metres. A player who goes further in a tick has arrived.
constexpr int guest_horizon = 120;  ///< Points of an autopilot's course.

/// The resource.
struct Traffic {
  Traffic(Scene& owner, TileRange tiles, DrivingSide side, std::uint64_t seed)
      : scene(owner),
        surroundings(owner),
        flow(side, surroundings),
        stage(owner, flow),
        poles(owner, flow),
        census(owner, flow, stage, tiles, seed) {}

  void tick();
  void follow_autopilots();
  [[nodiscard]] bool follow(StableId id, Autopilot& autopilot, Entity body);

  Scene& scene;
  SceneSurroundings surroundings;
  Flow flow;
  Stage stage;
  LightPoles poles;
  Census census;
  std::map<StableId, Model> guests;
  bool was_populated = false;
  bool has_run = false;
};

/// Whether the car has a place in the traffic.
bool Traffic::follow(StableId id, Autopilot& autopilot, Entity body) {
  const Course& course = autopilot.course();
  std::vector<Link*> way;
  for (int ahead = 0; ahead < std::min(guest_horizon, course.points_left()); ++ahead) {
    if (way.empty() || way.back()->lane.id() != course.at(ahead).lane) {
      way.push_back(flow.streets().find(course.at(ahead).lane));
    }
    if (way.back() == nullptr) {
      way.pop_back();
      break;
    }
  }
  const std::optional<Model> model = way.empty() ? std::nullopt : measure(scene, body);
  if (!model) {
    return false;
  }
  const Pose pose = compose(scene.transforms().world(body), inverse(model->root));
  const Vec3 off_point = scene.origin() + DVec3(pose.position) - course.at(0).position;
  const float along = course.at(0).along +
                      std::clamp(glm::dot(off_point, course.shape_at(0).direction), -1.0F, 1.0F);
  const float speed = scene.get<Vehicle>(body).speed;
  const Motorist& car = flow.follow_guest(id, guests[id] = *model, std::move(way), along, speed);
  // It steers for a point ahead, and left to itself runs wide in a tight turn, into those who wait.
  const float astray = cross(from_above(course.shape_at(0).direction), from_above(off_point)) -
                       car.detour.aside_at(car.odometer);
  const float aside = car.detour.aside_at(car.odometer + 3.0 + 0.45 * speed);
  autopilot.advise({car.advised_speed, aside - std::clamp(astray, -1.5F, 1.5F)});
  return true;
}

void Traffic::follow_autopilots() {
  std::vector<StableId> present;
  for (auto& [id, autopilot] : scene.resource<Autopilots>()) {
    const Player* player = scene.players().find(id);
    if (player != nullptr && scene.alive(player->body) &&
        !scene.resource<PlayerOrders>()[id].frozen &&
        follow(scene.id_of(player->body), autopilot, player->body)) {
      present.push_back(scene.id_of(player->body));
    }
  }
  std::erase_if(guests, [&](const auto& entry) {
    Motorist* car = flow.find(entry.first);
    if (car != nullptr && !std::ranges::contains(present, entry.first)) {
      flow.remove(*std::exchange(car, nullptr));
    }
    return car == nullptr;
  });
}

void Traffic::tick() {
  const auto& districts = scene.resource<Districts>();
  // It starts a tick late, when what stands in the streets has been listed.
  const bool on = std::exchange(was_populated, districts.populated()) && districts.populated();
  has_run = has_run || on;
  if (!has_run) {
    return;
  }
  std::vector<DVec3> foci;
  bool at_once = false;
  for (const Player& player : on ? scene.players().all() : std::span<Player>()) {
    foci.push_back(player.focus);
    at_once = at_once || flow.remoteness(from_above(player.focus)) > longest_step;
  }
  at_once = at_once && !scene.players().are_many();  // Somebody is always arriving.
  stage.notice();
  flow.advance(scene.clock().ticks, std::move(foci));
  census.update(on ? districts.population().radius : 0.0, at_once);
  follow_autopilots();
  stage.update(at_once);
  poles.update(at_once);
}

const Traffic* traffic_of(const Scene& scene) {
  return scene.has_resource<Traffic>() ? &scene.resource<Traffic>() : nullptr;
}

Crossing* crossing_of(const Scene& scene, LaneId id) {
  const Traffic* traffic = traffic_of(scene);
  return traffic != nullptr ? traffic->flow.streets().crossing(id) : nullptr;
}

TrafficCar describe(const Motorist& car, std::uint64_t now) {
  const Spot spot = car.spot(now + 1);
  return {car.id, car.model->prefab, spot.position, spot.direction, car.speed, car.seconds_still};
}

}  // namespace
}  // namespace traffic

std::size_t traffic_count(const Scene& scene) {
  const traffic::Traffic* state = traffic::traffic_of(scene);
  return state != nullptr ? state->flow.size() - state->guests.size() : 0;
}

std::vector<TrafficCar> traffic_within(const Scene& scene, const DVec2& centre, double radius) {
  constexpr double overrun = 60.0;  // Metres that a far car may have gone past its lane's end.
  std::vector<TrafficCar> cars;
  if (const traffic::Traffic* state = traffic::traffic_of(scene)) {
    for (const traffic::Link* link : state->flow.streets().near(centre, radius + overrun)) {
      for (const traffic::Motorist* car : link->cars) {
        TrafficCar found = traffic::describe(*car, state->flow.now());
        if (!car->guest && glm::distance(from_above(found.position), centre) <= radius) {
          cars.push_back(std::move(found));
        }
      }
    }
  }
  std::ranges::sort(cars, {}, &TrafficCar::id);
  return cars;
}

std::optional<TrafficCar> find_in_traffic(const Scene& scene, StableId id) {
  const traffic::Traffic* state = traffic::traffic_of(scene);
  const traffic::Motorist* car = state != nullptr ? state->flow.find(id) : nullptr;
  if (car == nullptr || car->guest) {
    return std::nullopt;
  }
  return traffic::describe(*car, state->flow.now());
}

bool take_from_traffic(Scene& scene, Entity car) {
  return scene.has_resource<traffic::Traffic>() &&
         scene.resource<traffic::Traffic>().stage.give_away(car);
}

std::vector<TrafficLight> lights_within(const Scene& scene, const DVec2& centre, double radius) {
  std::vector<TrafficLight> lights;
  if (const traffic::Traffic* state = traffic::traffic_of(scene)) {
    for (const traffic::Link* link :
         traffic::lit_approaches(state->flow.streets(), centre, radius)) {
      lights.push_back(traffic::light_of(*link, state->flow.now()));
    }
  }
  const auto distance = [&](const TrafficLight& light) {
    return glm::distance(from_above(light.position), centre);
  };
  std::erase_if(lights, [&](const TrafficLight& light) { return distance(light) > radius; });
  std::ranges::stable_sort(lights, {}, distance);
  return lights;
}

bool has_lights(Scene& scene, LaneId crossing) {
  const traffic::Crossing* found = traffic::crossing_of(scene, crossing);
  return found != nullptr && found->walk.lit();
}

bool may_cross(Scene& scene, LaneId crossing) {
  constexpr std::uint64_t remembered = 90;  // Ticks for which cars give way to one who has asked.
  traffic::Crossing* found = traffic::crossing_of(scene, crossing);
  const std::uint64_t now = scene.clock().ticks;
  if (found == nullptr) {
    return true;
  }
  if (!found->walk.lets_walk(now)) {
    found->walk.call(traffic::Caller::person, now);
    return false;
  }
  if (found->closed_until > now) {
    return false;
  }
  found->wanted_until = now + remembered;
  return found->holders == 0;
}

void add_traffic(Scene& scene, TileRange tiles, DrivingSide side, std::uint64_t seed) {
  auto& state =
      scene.add_resource<traffic::Traffic>(scene, tiles, side, hash_text("traffic", seed));
  scene.schedule().add_closer("traffic", Phase::input, [&state] { state.tick(); });
}

}  // namespace sprawl
