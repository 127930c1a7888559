#include "simulation/open_ground.hpp"

namespace sprawl {
namespace {

std::optional<SurfaceHit> top_at(const PhysicsWorld& physics, const DVec2& place) {
  constexpr float sky = 10'000.0F;  // Metres.
  return physics.cast_ray(physics.to_local(at_height(place, sky)), {0.0F, -2.0F * sky, 0.0F},
                          {.water = true});
}

}  // namespace

DVec2 likely_land(const WorldManifest& world) {
  const TileRange tiles = world.info.tiles;
  DVec2 best = tiles.area().centre();
  std::pair best_rank{false, std::numeric_limits<double>::lowest()};
  for (int index = 0; index < static_cast<int>(world.tiles.size()); ++index) {
    const DVec2 middle = tiles.at(index).area().centre();
    const bool dry = world.tiles[index].lowest >= 0.0F;
    const std::pair rank{dry, dry ? -glm::distance(middle, tiles.area().centre())
                                  : double{world.tiles[index].highest}};
    if (rank > best_rank) {
      best_rank = rank;
      best = dry ? tiles.at(index).area().nearest(tiles.area().centre()) : middle;
    }
  }
  return best;
}

GroundPlace find_open_ground(const PhysicsWorld& physics, const DVec2& near,
                             const Vec3& clear_size) {
  constexpr int tries = 4000;
  constexpr double golden_angle = 2.399963229728653;
  constexpr double spread = 5.0;       // Metres; the last try is some 300 m out.
  constexpr float level = 0.97F;       // The cosine of 14 degrees.
  constexpr float over_bumps = 0.75F;  // Metres.
  for (int index = 0; index < tries; ++index) {
    const double angle = golden_angle * index;
    const std::optional<SurfaceHit> top =
        top_at(physics, near + spread * std::sqrt(index) * DVec2(std::cos(angle), std::sin(angle)));
    if (top && top->kind <= Hit::road && top->normal.y > level &&
        !physics.overlap_box({top->position + Vec3(0.0F, over_bumps + clear_size.y / 2.0F, 0.0F)},
                             clear_size / 2.0F)) {
      return {physics.to_world(top->position), true};
    }
  }
  const std::optional<SurfaceHit> top = top_at(physics, near);
  return {at_height(near, top ? top->position.y : 0.0)};
}

DVec3 find_roadside(const PhysicsWorld& physics, const DVec3& lane, const Vec3& direction) {
  constexpr float step = 0.25F;  // Metres.
  constexpr float kerb = 0.06F;  // Metres, at least.
  constexpr int steps = 64;
  constexpr int steps_in = 4;  // Past the road's edge.
  const Vec3 right = glm::normalize(at_height(right_of(from_above(direction)), 0.0F));
  std::pair nearest{steps, lane};
  for (const Vec3& way : {right, -right}) {
    Vec3 place = physics.to_local(lane);
    for (int taken = 0, off_road = 0; taken < nearest.first; ++taken) {
      const auto ground = physics.cast_ray(place + way * step + Vec3(0.0F, 0.5F, 0.0F),
                                           {0.0F, -1.2F, 0.0F}, {.moving = false});
      if (!ground ||
          physics.cast_ray(place + Vec3(0.0F, 0.5F, 0.0F), way * step, {.moving = false})) {
        break;
      }
      const bool edge =
          ground->kind != Hit::road || (taken > 0 && ground->position.y > place.y + kerb);
      off_road += off_road > 0 || edge ? 1 : 0;
      place = ground->position;
      if (off_road >= steps_in &&
          !physics.overlap_box({place + Vec3(0.0F, 1.1F, 0.0F)}, {0.4F, 0.7F, 0.4F})) {
        nearest = {taken, physics.to_world(place)};
      }
    }
  }
  return nearest.second;
}

}  // namespace sprawl
