#include "population/kerbside/depot.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "physics/physics_world.hpp"
#include "physics/triggers.hpp"
#include "population/districts.hpp"
#include "population/generators.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "world/cooked_world.hpp"
#include "world/sector_lists.hpp"

namespace sprawl::kerbside {
namespace {

constexpr std::uint64_t loading_ticks = 6;
constexpr float ground_clearance = 0.3F;  // Metres, below which a kerb or a slope is no obstacle.

/// What fails here fails again on the tick, which tells of it.
void read_ahead(const CookedWorld& world, ShapeLibrary& shapes, const std::string& name) {
  for (const Prefab prefab = world.prefab(name).value_or(Prefab{});
       const PrefabNode& node : prefab.nodes) {
    if (!node.mesh.empty()) {
      std::ignore = shapes.mesh_bounds(node.mesh);
    }
  }
}

bool encloses(std::span<const Vec2> outline, const Vec2& point) {
  bool inside = false;
  for (Vec2 from = outline.back(); const Vec2& to : outline) {
    inside ^= (from.y > point.y) != (to.y > point.y) &&
              point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y));
    from = to;
  }
  return inside;
}

}  // namespace

Depot::Depot(Scene& scene) : scene_(scene), streets_(scene.resource<Streets>()) {}

Result<VehicleModel> Depot::measure(const std::string& prefab) {
  const Result<Entity> sample = spawn_transient(scene_, prefab, {.id = hash_text(prefab, 1)});
  SPRAWL_TRY(sample);
  const std::optional<VehicleFacts> facts = vehicle_facts(scene_, *sample);
  const float draught =
      scene_.has<Boat>(*sample) ? scene_.get<Boat>(*sample).draught : Boat{}.draught;
  scene_.destroy(*sample);
  if (!facts) {
    return fail("the prefab '{}' is no vehicle", prefab);
  }
  return VehicleModel{prefab, *facts, facts->kind == VehicleKind::boat ? draught : 0.0F};
}

const VehicleModel* Depot::model(const std::string& prefab) {
  if (prefab.empty()) {
    return nullptr;
  }
  const auto [entry, is_new] = orders_.try_emplace(prefab);
  Order& order = entry->second;
  if (is_new) {
    order.due = scene_.clock().ticks + loading_ticks;
    order.loading = streets_.loader().load(
        [world = streets_.world(), &shapes = scene_.resource<ShapeLibrary>(), prefab] {
          if (world) {
            read_ahead(*world, shapes, prefab);
          }
        });
  }
  if (order.loading.valid() && scene_.clock().ticks >= order.due) {
    order.loading.get();  // A late one is waited for.
    if (Result<VehicleModel> measured = measure(prefab)) {
      order.model = std::move(*measured);
    } else {
      log_warning("generator: {}", measured.error().message);
    }
  }
  return order.model ? &*order.model : nullptr;
}

bool Depot::has_ground(const Vec3& position) const {
  constexpr double half_length = 8.0;  // Metres, of the longest vehicle.
  const DVec2 point = from_above(scene_.origin() + DVec3(position));
  const SectorRange sectors = SectorRange::touching(Rect{point, point}.grown(half_length));
  for (int index = 0; index < sectors.count(); ++index) {
    if (!scene_.resource<PhysicsWorld>().has_sector(sectors.at(index)) ||
        scene_.resource<UnsettledSectors>().sectors.contains(sectors.at(index))) {
      return false;
    }
  }
  return true;
}

template <class Test>
std::size_t Depot::vehicles_in(const Box& bounds, const Test& holds) const {
  const auto& lists = scene_.resource<SectorLists>();
  std::vector<Listing> found;
  lists.within_box(bounds, Kind::vehicle, found);
  const auto is_held = [&](Listing listing) { return holds(lists.thing(listing).bounds.centre()); };
  return std::ranges::count_if(found, is_held) +
         std::ranges::count_if(fresh_, holds, &Fresh::position);
}

bool Depot::in_full_car_park(const Vec3& position) const {
  for (const auto [entity, park] : scene_.registry().view<const CarPark>().each()) {
    const Pose& pose = scene_.transforms().world(entity);
    const auto holds = [&, to_park = inverse(pose)](const Vec3& point) {
      return Box{-park.size / 2.0F, park.size / 2.0F}.contains(to_park.apply(point));
    };
    const Box bounds = Box{pose.position, pose.position}.grown(glm::length(park.size) * pose.scale);
    if (holds(position) && std::cmp_greater_equal(vehicles_in(bounds, holds), park.capacity)) {
      return true;
    }
  }
  const NearTile* tile =
      streets_.find(Tile::containing(from_above(scene_.origin() + DVec3(position))));
  if (tile == nullptr) {
    return false;
  }
  const Vec2 corner(tile->tile.corner() - from_above(scene_.origin()));
  return std::ranges::any_of(tile->car_parks, [&](const CookedCarPark& park) {
    const std::span<const Vec2> outline = run_of(tile->outlines, park.outline);
    const auto holds = [&](const Vec3& at) { return encloses(outline, from_above(at) - corner); };
    if (!holds(position)) {
      return false;
    }
    Box bounds;
    for (const Vec2& point : outline) {
      bounds.add(at_height(corner + point, position.y));
    }
    return vehicles_in(bounds.grown(10.0F), holds) >= park.bays;
  });
}

bool Depot::is_clear(const VehicleFacts& facts, const Pose& pose, BodyId except) const {
  Box hull = facts.bounds;
  hull.min.y = std::min(std::max(hull.min.y, ground_clearance), hull.max.y - 0.1F);
  const Vec3 half = hull.size() / 2.0F;
  const auto is_near = [&, to_hull = inverse(pose)](const Fresh& other) {
    return facts.bounds.grown(other.radius).contains(to_hull.apply(other.position));
  };
  return std::ranges::none_of(fresh_, is_near) &&
         !scene_.resource<PhysicsWorld>().overlap_box({pose.apply(hull.centre()), pose.rotation},
                                                      half, {.except = except});
}

Entity Depot::deliver(const VehicleModel& model, const Delivery& delivery, Random& random) {
  const Result<Entity> made = spawn_transient(
      scene_, model.prefab,
      {.pose = delivery.pose, .tint = draw_tint(model.prefab, random), .id = delivery.id});
  if (!made) {
    log_warning("generator: {}", made.error().message);
    return no_entity;
  }
  Pose chassis = delivery.pose;
  chassis.position.y -= model.draught;
  Pose pose = compose(chassis, inverse(model.facts.mount));
  pose.rotation = glm::normalize(pose.rotation);
  scene_.transforms().teleport(*made, pose);

  VehicleState state =
      scene_.has<VehicleState>(*made) ? scene_.get<VehicleState>(*made) : VehicleState{};
  state.engine =
      state.engine == VehicleState::Engine::dead ? state.engine : VehicleState::Engine::off;
  state.locked |= random.chance(delivery.locked);
  state.alarm = random.chance(delivery.alarmed) ? VehicleState::Alarm::armed : state.alarm;
  scene_.add(*made, state);
  fresh_.push_back({delivery.pose.position, model.facts.bounds.size().x / 2.0F});
  return *made;
}

}  // namespace sprawl::kerbside
