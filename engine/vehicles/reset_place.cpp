#include "vehicles/reset_place.hpp"

#include "world/road_graph.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr float sky = 500.0F;  ///< Metres above and below a vehicle.
constexpr int rings = 32;
constexpr int spokes = 16;
constexpr float ring_spacing = 8.0F;  ///< Metres.

bool is_under_water(const PhysicsWorld& physics, const Vec3& place) {
  const auto above = physics.cast_ray(place, up * sky, {.water = true, .moving = false});
  return above && above->kind == Hit::water;
}

/// The surface there, if it is open water or fairly level ground for `room` metres to each side.
std::optional<Vec3> footing_at(const PhysicsWorld& physics, const Vec3& place, float room,
                               bool afloat) {
  std::optional<SurfaceHit> hit;
  for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1), Vec2(0, 0)}) {
    hit = physics.cast_ray(place + at_height(way * room, sky), up * -2.0F * sky,
                           {.water = true, .moving = false});
    if (!hit || (hit->kind == Hit::water) != afloat || hit->kind == Hit::building ||
        hit->kind == Hit::object || hit->normal.y < 0.9F) {
      return std::nullopt;
    }
  }
  return hit->position;
}

std::optional<Vec3> footing_round(const PhysicsWorld& physics, const Vec3& place, float room,
                                  bool afloat) {
  for (int step = 0; step < rings * spokes; ++step) {
    const int ring = 1 + step / spokes;
    const float angle = 2.0F * pi * static_cast<float>(step % spokes) / spokes;
    const Vec3 way(std::cos(angle), 0.0F, std::sin(angle));
    if (const std::optional<Vec3> found = footing_at(
            physics, place + way * (ring_spacing * static_cast<float>(ring)), room, afloat)) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

Stance reset_place(const PhysicsWorld& physics, const Cars::Entry& live, RoadGraph& roads,
                   float reach) {
  const CarSettings& settings = live.plan.settings;
  const bool boat = settings.chassis.layout.build == Build::boat;
  const Stance& refuge = live.car.refuge();
  for (const Stance& near : {live.car.stance(), refuge}) {
    if (const std::optional<LanePlace> lane = roads.nearest(near.position, near.facing, reach);
        lane && !boat) {
      return {lane->position, lane->direction};
    }
  }
  const Vec3 place = physics.to_local(refuge.position);
  const float room = settings.chassis.layout.bounds.size().z / 2.0F;
  const bool is_safe = boat ? footing_at(physics, place, room, true).has_value()
                            : !is_under_water(physics, place + up * settings.assists.wading_depth);
  const std::optional<Vec3> other =
      is_safe ? std::nullopt : footing_round(physics, place, room, boat);
  return other ? Stance{physics.to_world(*other), at_height(from_above(refuge.facing), 0.0F)}
               : refuge;
}

}  // namespace sprawl
