#include "simulation/simulation.hpp"

#include <algorithm>

#include "animation/animator.hpp"
#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "combat/breakables.hpp"
#include "combat/combat.hpp"
#include "core/log.hpp"
#include "effects/effects.hpp"
#include "effects/material_shader.hpp"
#include "effects/sky.hpp"
#include "effects/trees.hpp"
#include "navigation/journey.hpp"
#include "physics/body_systems.hpp"
#include "population/districts.hpp"
#include "population/generators.hpp"
#include "population/traffic.hpp"
#include "scene/cases.hpp"
#include "scene/mirrored.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "simulation/open_ground.hpp"
#include "simulation/open_water.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

constexpr double lane_reach = 300.0;  ///< Metres from a wanted start.

/// Each use of chance has a stream of its own, so that a new one changes no other.
std::uint64_t seed_for(std::string_view use, std::uint64_t seed, PlayerId player) {
  return hash_text(use, hash_pair(seed, std::to_underlying(player)));
}

/// A place on a lane near `wanted` at which no other player, nor a vehicle near one, stands.
Stance clear_of_others(Scene& scene, PlayerId id, const Stance& wanted, Random& random) {
  constexpr float room = 6.0F;  // Metres.
  constexpr int most_tries = 200;
  const auto is_taken = [&](const DVec3& place) {
    std::vector<Listing> vehicles;
    scene.resource<SectorLists>().within_radius(Vec3(place - scene.origin()), room / 2.0F,
                                                Kind::vehicle, vehicles);
    return !vehicles.empty() ||
           std::ranges::any_of(scene.players().all(), [&](const Player& other) {
             return other.id != id && other.body != no_entity &&
                    glm::distance(other.focus, place) < room;
           });
  };
  Stance stance = wanted;
  for (int tried = 1;
       scene.players().all().size() > 1 && tried <= most_tries && is_taken(stance.position);
       ++tried) {
    const DVec2 aside(random.between(-1, 1), random.between(-1, 1));
    const DVec2 near = from_above(wanted.position) + aside * (2.0 * room + 2.0 * tried);
    if (const auto lane = scene.resource<RoadGraph>().nearest(near, 2.0 * room)) {
      stance = {lane->position, lane->direction};
    }
  }
  return stance;
}

}  // namespace

void SimulationSettings::suit_a_server() {
  physics.most_bodies = 262'144;
  world.origin_reach = std::numeric_limits<float>::infinity();
  world.stream.memory_budget = std::size_t{8} << 30U;
}

Result<WorldSource> WorldSource::from(const std::shared_ptr<const CookedWorld>& world) {
  Result<SectorSource> sectors = cooked_sectors(world);
  SPRAWL_TRY(sectors);
  return WorldSource{world->manifest(),
                     std::move(*sectors),
                     [world](Tile tile) { return world->lanes(tile); },
                     {[world](Sector sector) { return world->entities(sector); },
                      [world](std::string_view name) { return world->prefab(name); }},
                     world,
                     world};
}

Simulation::Simulation(Jobs& jobs, const SimulationSettings& settings,
                       std::optional<WorldSource> world)
    : settings_(settings), world_(std::move(world)) {
  const TileRange tiles = world_ ? world_->manifest.info.tiles : TileRange{};
  const Sector origin = world_ ? Sector::containing(tiles.area().centre()) : Sector{};
  scene_ = std::make_unique<Scene>(jobs, at_height(origin.corner(), 0.0));
  if (settings.mirrored) {
    scene_->add_resource<Mirrored>();
  }
  add_physics(*scene_, settings.physics, origin, world_ ? world_->art : nullptr);
  add_sector_lists(*scene_, origin);
  add_animation(*scene_, world_ ? world_->art.get() : nullptr);
  add_effects(*scene_);
  add_sky(*scene_);
  add_material_shaders(*scene_);
  add_trees(*scene_);
  scene_->add_resource<RoadGraph>(tiles, world_ ? world_->lanes : [](Tile) { return LaneTile{}; });
  Cars& cars = add_vehicles(*scene_);
  add_characters(*scene_);
  add_breakables(*scene_, world_ ? world_->manifest.prefabs : std::vector<std::string>());
  add_combat(*scene_);
  add_navigation(*scene_);
  add_districts(*scene_, world_ ? world_->cooked : nullptr);
  add_generators(*scene_, world_ ? world_->cooked : nullptr, settings.seed);
  add_pedestrians(*scene_);
  if (world_) {
    add_traffic(*scene_, tiles, world_->manifest.info.driving_side, settings.seed);
    for (const ComponentDeclaration& component : world_->manifest.components) {
      if (const Result<> declared = declare_component(*scene_, component); !declared) {
        log_warning("{}", declared.error().message);  // The cooker has refused what it could.
      }
    }
    auto& memory = scene_->add_resource<WorldMemory>(world_->blueprints);
    scene_->add_resource<Spawner>(
        [&memory](const std::string& name) { return memory.prefab_named(name); },
        [&memory, &scene = *scene_](Entity root, const std::string& name) {
          memory.adopt(scene.id_of(root), name);
        });
    cars.originals = [&memory, &scene = *scene_](Entity node) {
      return memory.original_of(scene, node);
    };
    add_streaming(*scene_, tiles, world_->sectors, settings.world, {"autopilots"});
  }
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Result<PlayerId> Simulation::add_player(const DVec3& focus) {
  const PlayerId player = scene_->players().add(focus);
  if (world_) {
    SPRAWL_TRY(settle_sectors(*scene_));
  }
  return player;
}

Result<PlayerId> Simulation::add_driver(std::optional<DVec2> near) {
  const PlayerId id = scene_->players().add({});
  const Result<Entity> car = respawn(id, {settings_.vehicle, near});
  if (!car) {
    scene_->players().remove(id);
  }
  return car.transform([id](Entity) { return id; });
}

/// Moves the player's focus to it.
Result<Entity> Simulation::make_car(PlayerId id, const Respawn& how) {
  Random random(seed_for("start", settings_.seed, id));
  auto& roads = scene_->resource<RoadGraph>();
  std::optional<Stance> known = how.exactly;
  if (!known && world_->cooked && is_boat(*scene_, how.vehicle)) {
    const Result<Stance> afloat =
        find_open_water(*scene_, *world_->cooked, *scene_->players().find(id),
                        how.near.value_or(world_->manifest.info.tiles.area().centre()));
    SPRAWL_TRY(afloat);
    known = *afloat;
  } else if (!known) {
    known = (how.near ? roads.nearest(*how.near, lane_reach)
                      : pick_start(roads, world_->manifest, random, settings_.autopilot.routes))
                .transform([](const LanePlace& at) { return Stance{at.position, at.direction}; });
    known = known.transform(
        [&](const Stance& wanted) { return clear_of_others(*scene_, id, wanted, random); });
    SPRAWL_TRY(roads.status());
  }
  const DVec2 inland = world_->manifest.info.tiles.area()
                           .grown(-2.0 * settings_.world.edge_margin)
                           .nearest(how.near.value_or(likely_land(world_->manifest)));
  Stance stance = known.value_or(Stance{at_height(inland, 0.0)});
  Player& player = *scene_->players().find(id);
  player.focus = stance.position;
  SPRAWL_TRY(settle_sectors(*scene_));

  Result<Entity> car = spawn(how.vehicle, stance.position, stance.rotation());
  SPRAWL_TRY(car);
  if (scene_->has<Character>(*car)) {
    if (!how.exactly) {
      player.focus = known ? find_roadside(physics(), stance.position, stance.facing)
                           : find_open_ground(physics(), inland, Vec3(1.0F)).position;
      Pose pose = scene_->transforms().local(*car);
      pose.position = physics().to_local(player.focus);
      scene_->transforms().teleport(*car, pose);
    }
    return car;
  }
  if (!scene_->has<Vehicle>(*car)) {
    scene_->add<Vehicle>(*car);
  }
  settle_cases(*scene_);
  const Result<VehiclePlan> plan = scene_->resource<Cars>().plan(*scene_, *car);
  if (!plan) {
    scene_->destroy(*car);
    return fail("prefab '{}': {}", how.vehicle, plan.error().message);
  }
  if (const ChassisLayout& layout = plan->settings.chassis.layout; !known) {
    stance.position = find_open_ground(physics(), inland, layout.bounds.size() * 1.2F).position;
    stance.position.y += layout.radii[0];  // The ground need not be level.
    player.focus = stance.position;
  }
  mount_entity(*scene_, *car, *plan, {physics().to_local(stance.position), stance.rotation()});
  scene_->transforms().teleport(*car, Pose(scene_->transforms().local(*car)));
  return car;
}

Result<Entity> Simulation::respawn(PlayerId id, const Respawn& how) {
  Player* player = scene_->players().find(id);
  require(world_.has_value() && player != nullptr, "a player respawns in a world");
  const Rect area = world_->manifest.info.tiles.area();
  const std::optional<DVec2> wanted = how.exactly ? from_above(how.exactly->position) : how.near;
  if (wanted && !area.contains(*wanted)) {
    return fail("{}, {} is outside the world, which runs from {}, {} to {}, {}", wanted->x,
                wanted->y, area.min.x, area.min.y, area.max.x, area.max.y);
  }
  const DVec3 old_focus = player->focus;
  Result<Entity> car = make_car(id, how);
  if (!car) {
    player->focus = old_focus;
    SPRAWL_TRY(scene_->alive(player->body) ? settle_sectors(*scene_) : Result<>());
    return car;
  }
  destroy_body(*scene_, *player);
  player->body = *car;
  if (scene_->clock().ticks == 0) {  // Later, this would hide moves from the tick's own update.
    scene_->transforms().update(scene_->resource<Jobs>());
  }
  forget_course(*scene_, id);
  start_engine(*scene_, *car);
  return scene_->resource<Cars>().update(*scene_).transform([&] { return *car; });
}

Result<Entity> Simulation::spawn(const std::string& prefab, const DVec3& position,
                                 const Quat& rotation) {
  require(world_.has_value(), "prefabs come from a world");
  Result<Entity> root = scene_->resource<WorldMemory>().spawn(
      *scene_, prefab, {physics().to_local(position), rotation});
  SPRAWL_TRY(root);
  for (const Entity entity : scene_->transforms().subtree(*root)) {
    if (scene_->has<Body>(entity)) {
      scene_->edit<Body>(entity, [](Body& body) { body.awake = body.kind == BodyKind::dynamic; });
    }
    if (scene_->has<Vehicle>(entity)) {
      scene_->edit<Vehicle>(entity, [](Vehicle& vehicle) { vehicle.awake = true; });
    }
  }
  return root;
}

void Simulation::set_autopilot(PlayerId player, bool on) {
  auto& autopilots = scene_->resource<Autopilots>();
  if (on) {
    const std::uint64_t seed = seed_for("tour", settings_.seed + scene_->clock().ticks, player);
    autopilots.try_emplace(player, seed, settings_.autopilot);
  } else if (Player* driver = scene_->players().find(player);
             autopilots.erase(player) > 0 && driver) {
    driver->input = {};
  }
}

const Autopilot* Simulation::autopilot(PlayerId player) const {
  const auto& autopilots = scene_->resource<Autopilots>();
  const auto found = autopilots.find(player);
  return found != autopilots.end() ? &found->second : nullptr;
}

Result<> Simulation::tick() {
  scene_->tick();
  if (world_) {
    SPRAWL_TRY(scene_->resource<ActiveSectors>().status);
  }
  return scene_->resource<RoadGraph>().status();
}

PhysicsWorld& Simulation::physics() {
  return scene_->resource<PhysicsWorld>();
}

const PhysicsWorld& Simulation::physics() const {
  return scene_->resource<PhysicsWorld>();
}

const SectorLists& Simulation::sector_lists() const {
  return scene_->resource<SectorLists>();
}

StreamStatistics Simulation::streaming() const {
  return world_ ? scene_->resource<ActiveSectors>().stream.statistics() : StreamStatistics{};
}

}  // namespace sprawl
