#include "population/generators.hpp"

#include <algorithm>

#include "combat/components.hpp"
#include "physics/physics_world.hpp"
#include "population/districts.hpp"
#include "population/kerbside/parking.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

using namespace kerbside;
using Waiting = Generator::Waiting;

/// Metres, unless stated.
struct GeneratorSettings {
  float longest_range = 280.0F;  ///< Within the active sectors.
  double least_radius = 400.0;   ///< Within which streets are held.
  float moved = 10.0F;           ///< From a generator, beyond which its vehicle has gone.
  float highest = 10'000.0F;
  float deepest = -12'000.0F;
  float sunk = 1.0F;      ///< A point this far under a surface still counts as on it.
  float wading = 0.3F;    ///< The deepest water that a land vehicle is put in.
  float steepest = 0.7F;  ///< The least height of the ground's normal.
  std::uint64_t ticks_between_tries = 10;
};
constexpr GeneratorSettings settings;

/// The fixed surfaces and waters above and below a point, the highest first.
std::vector<SurfaceHit> surfaces_at(const PhysicsWorld& physics, const Vec3& point) {
  constexpr std::size_t most_surfaces = 64;
  std::vector<SurfaceHit> found;
  for (float top = settings.highest; found.size() < most_surfaces;) {
    const auto hit = physics.cast_ray({point.x, top, point.z}, {0.0F, settings.deepest - top, 0.0F},
                                      {.water = true, .moving = false});
    if (!hit) {
      break;
    }
    found.push_back(*hit);
    top = hit->position.y - 0.02F;
  }
  return found;
}

const SurfaceHit* highest(std::span<const SurfaceHit> surfaces, const auto& test) {
  const auto found = std::ranges::find_if(surfaces, test);
  return found != surfaces.end() ? &*found : nullptr;
}

const SurfaceHit* highest_of(std::span<const SurfaceHit> surfaces, Hit kind) {
  return highest(surfaces, [&](const SurfaceHit& hit) { return hit.kind == kind; });
}

/// A water's surface runs on a little under its banks, where it counts for nothing.
const SurfaceHit* water_in(std::span<const SurfaceHit> surfaces, float depth) {
  const SurfaceHit* water = highest_of(surfaces, Hit::water);
  const SurfaceHit* bed = highest_of(surfaces, Hit::terrain);
  return water != nullptr && (bed == nullptr || bed->position.y < water->position.y - depth)
             ? water
             : nullptr;
}

/// The highest road, or else what lies under the point, or else the ground above it.
const SurfaceHit* land_in(std::span<const SurfaceHit> surfaces, float height) {
  if (const SurfaceHit* road = highest_of(surfaces, Hit::road)) {
    return road;
  }
  const SurfaceHit* terrain = highest_of(surfaces, Hit::terrain);
  const SurfaceHit* below = highest(surfaces, [&](const SurfaceHit& hit) {
    return hit.kind != Hit::water && hit.position.y <= height + settings.sunk &&
           (terrain == nullptr || hit.position.y >= terrain->position.y);
  });
  const SurfaceHit* land = below != nullptr ? below : terrain;
  const SurfaceHit* water = water_in(surfaces, settings.wading);
  return water != nullptr && land != nullptr && land->position.y < water->position.y ? nullptr
                                                                                     : land;
}

/// Tries the rules that need the physics, and makes the vehicle if all hold.
Waiting fire(Scene& scene, Entity entity) {
  auto& depot = scene.resource<Depot>();
  const Generator generator = scene.get<Generator>(entity);
  const Pose pose = scene.transforms().world(entity);
  if (!depot.has_ground(pose.position)) {
    return Waiting::ground;
  }
  const std::vector<SurfaceHit> surfaces =
      surfaces_at(scene.resource<PhysicsWorld>(), pose.position);
  const SurfaceHit* land = land_in(surfaces, pose.position.y);

  // The draw stands until it is used, so that the model that it waits for is the one that it takes.
  Random random(hash_pair(hash_pair(scene.resource<Streets>().seed(), scene.id_of(entity)),
                          static_cast<std::uint64_t>(generator.made)));
  const VehicleModel* model = depot.model(
      !generator.model.empty() ? generator.model
                               : scene.resource<Districts>().draw(
                                     from_above(scene.world_position(entity)),
                                     land != nullptr ? Role::parked : Role::moored, random));
  if (model == nullptr) {
    return Waiting::model;
  }
  const SurfaceHit* surface = model->floats() ? water_in(surfaces, model->draught) : land;
  if (surface == nullptr || surface->normal.y < settings.steepest) {
    return Waiting::ground;
  }
  const Vec2 facing = from_above(pose.forward()) + Vec2(0.0F, -1e-5F);
  const Pose place{surface->position, standing_on(surface->normal, facing)};
  if (depot.in_full_car_park(place.position)) {
    return Waiting::car_park;
  }
  if (!depot.is_clear(model->facts, place)) {
    return Waiting::space;
  }
  const Entity vehicle =
      depot.deliver(*model, {0, place, generator.locked, generator.alarmed}, random);
  if (vehicle == no_entity) {
    return Waiting::model;
  }
  keep(scene, vehicle);
  scene.edit<Vehicle>(vehicle, [](Vehicle& settling) { settling.awake = true; });
  scene.edit<Generator>(entity, [&](Generator& fired) {
    fired.vehicle = scene.id_of(vehicle);
    fired.uses -= fired.uses > 0 ? 1 : 0;
    fired.made = (fired.made + 1) % 1'000'000'000;
    fired.timer = 0.0F;
    fired.force = false;
  });
  return Waiting::vehicle;
}

bool has_lost_vehicle(Scene& scene, const Generator& generator, const Vec3& position) {
  const Entity vehicle = scene.find(generator.vehicle);
  if (vehicle == no_entity) {  // Unless it may only be asleep with the next sector.
    return scene.resource<Depot>().has_ground(position);
  }
  const auto* health = scene.registry().try_get<Health>(vehicle);
  return std::ranges::contains(scene.players().all(), vehicle, &Player::body) ||
         (health != nullptr && health->state == Condition::wrecked) ||
         glm::length(from_above(scene.transforms().world(vehicle).position - position)) >
             settings.moved;
}

void run_timer(Generator& generator, std::uint64_t tick) {
  const auto now = static_cast<std::int32_t>(tick % 2'000'000'000 + 1);
  if (generator.timed_to > 0 && now > generator.timed_to) {
    const float seconds = static_cast<float>(now - generator.timed_to) * tick_seconds;
    generator.timer = std::max(generator.timer - seconds, 0.0F);
  }
  generator.timed_to = generator.timer > 0.0F ? now : 0;
}

/// The first of the cheap rules that holds it back.
std::optional<Waiting> first_obstacle(const Generator& generator, double distance) {
  if (generator.vehicle != 0) {
    return Waiting::vehicle;
  }
  if (generator.uses == 0) {
    return Waiting::uses;
  }
  if (generator.force) {
    return std::nullopt;
  }
  if (generator.timer > 0.0F) {
    return Waiting::timer;
  }
  if (distance > generator.range) {
    return Waiting::player;
  }
  return distance < generator.too_close ? std::optional(Waiting::too_close) : std::nullopt;
}

void run_generators(Scene& scene) {
  constexpr float vehicle_height = 1.5F;  // Metres.
  const std::uint64_t tick = scene.clock().ticks;
  std::vector<std::pair<StableId, Entity>> ready;
  for (auto [entity, generator] : scene.registry().view<Generator>().each()) {
    if (generator.vehicle != 0 &&
        has_lost_vehicle(scene, generator, scene.transforms().world(entity).position)) {
      generator.vehicle = 0;
      generator.timer = generator.delay;
    }
    run_timer(generator, tick);
    const StableId id = scene.id_of(entity);
    if (const auto obstacle =
            first_obstacle(generator, distance_to_players(scene, scene.world_position(entity)))) {
      generator.waiting = *obstacle;
    } else if (generator.waiting < Waiting::seen || generator.waiting == Waiting::model ||
               (tick + id) % settings.ticks_between_tries == 0) {
      ready.emplace_back(id, entity);
    }
  }
  std::ranges::sort(ready);
  for (const auto& [id, entity] : ready) {
    const Generator& generator = scene.get<Generator>(entity);
    const bool seen =
        generator.hidden && !generator.force &&
        in_plain_view(scene, scene.world_position(entity), vehicle_height, settings.longest_range);
    const Waiting waiting = seen ? Waiting::seen : fire(scene, entity);
    scene.registry().get<Generator>(entity).waiting = waiting;
  }
}

void add_components(Scene& scene) {
  const FieldRules distance{.unit = "m", .min = 0, .max = settings.longest_range};
  const FieldRules seconds{.unit = "s", .min = 0, .max = 86'400};
  const FieldRules share{.min = 0, .max = 1};
  scene.register_component(
      SchemaOf<Generator>("sprawl.generator")
          .field("model", &Generator::model)
          .field("uses", &Generator::uses, {.min = -1})
          .field("range", &Generator::range, distance)
          .field("too_close", &Generator::too_close, distance)
          .field("hidden", &Generator::hidden)
          .field("timer", &Generator::timer, seconds)
          .field("delay", &Generator::delay, seconds)
          .field("force", &Generator::force)
          .field("locked", &Generator::locked, share)
          .field("alarmed", &Generator::alarmed, share)
          .field("vehicle", &Generator::vehicle)
          .field("made", &Generator::made, {.min = 0, .max = 1e9})
          .field("waiting", &Generator::waiting,
                 {.choices = {"vehicle", "uses", "timer", "player", "too_close", "seen", "ground",
                              "model", "car_park", "space"}})
          .field("timed_to", &Generator::timed_to, {.min = 0})
          .server_only());
  scene.register_component(SchemaOf<CarPark>("sprawl.car_park")
                               .field("size", &CarPark::size, {.unit = "m", .min = 0, .max = 500})
                               .field("capacity", &CarPark::capacity, {.min = 0}));
}

}  // namespace

std::vector<Berth> berths_within(Scene& scene, const DVec2& centre, double radius) {
  return scene.resource<Parking>().berths(centre, radius);
}

std::vector<Resident> parked_census(Scene& scene) {
  std::vector<Resident> parked;
  for (const Berth& berth : berths_within(scene, {}, std::numeric_limits<double>::infinity())) {
    if (berth.vehicle != 0) {
      parked.push_back({berth.vehicle, berth.position});
    }
  }
  return parked;
}

void add_generators(Scene& scene, std::shared_ptr<const CookedWorld> world, std::uint64_t seed) {
  add_components(scene);
  auto& streets = scene.add_resource<Streets>(std::move(world), seed);
  auto& depot = scene.add_resource<Depot>(scene);
  auto& parking = scene.add_resource<Parking>(scene);
  const auto& districts = scene.resource<Districts>();
  scene.schedule().add_closer("streets", Phase::input, [&] {
    const double radius = districts.populated() ? districts.population().radius : 0.0;
    const bool needed = districts.populated() || !scene.registry().storage<Generator>().empty();
    streets.update(scene, needed ? std::max(radius, settings.least_radius) : 0.0);
    parking.steer_arrivals();
  });
  // Late, when the sector lists and the world poses are those of this tick.
  scene.schedule().add_closer("generators", Phase::late, [&] {
    depot.begin_tick();
    run_generators(scene);
    parking.update();
  });
}

}  // namespace sprawl
