#include "simulation/open_water.hpp"

#include <algorithm>
#include <ranges>

#include "physics/water.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "simulation/world_systems.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

constexpr double spacing = terrain_spacing * (1 << top_terrain_level);  ///< Metres.
constexpr std::array<IVec2, 8> ways{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

struct Launch {
  double cost = std::numeric_limits<double>::max();  ///< Metres away, and more if it is cramped.
  Stance on_the_bed;
};

/// How many samples of water there are in a row, from one on.
int clear_run(const TerrainPatch& patch, IVec2 sample, IVec2 way) {
  int run = 0;
  for (; std::min(sample.x, sample.y) >= 0 && std::max(sample.x, sample.y) < patch_samples &&
         patch.cover[sample.y * patch_samples + sample.x] == Cover::bed;
       sample += way) {
    ++run;
  }
  return run;
}

void search(const TerrainPatch& patch, const DVec2& corner, const DVec2& near, Launch& best) {
  constexpr double bank_cost = 200.0;  // Metres, for each way in which land is next to it.
  for (int index = 0; index < patch_samples * patch_samples; ++index) {
    const IVec2 sample{index % patch_samples, index / patch_samples};
    const DVec2 place = corner + DVec2(sample) * spacing;
    if (patch.cover[index] != Cover::bed || glm::distance(place, near) >= best.cost) {
      continue;
    }
    const auto run = [&](IVec2 way) { return clear_run(patch, sample, way); };
    const auto banks = static_cast<double>(std::ranges::count(ways, 1, run));
    if (const double cost = glm::distance(place, near) + banks * bank_cost; cost < best.cost) {
      best = {cost,
              {at_height(place, patch.heights[index]),
               at_height(Vec2(std::ranges::max(ways, {}, run)), 0.0F)}};
    }
  }
}

}  // namespace

bool is_boat(Scene& scene, const std::string& prefab) {
  const Result<const Prefab*> made = scene.resource<Spawner>().prefab(prefab);
  if (!made || (*made)->nodes.empty()) {
    return false;
  }
  return std::ranges::any_of((*made)->nodes[0].components, [](const PrefabComponent& component) {
    return component.type == "vehicle" &&
           std::ranges::any_of(component.fields, [](const PrefabField& field) {
             return field.name == "kind" && field.text == "boat";
           });
  });
}

Result<Stance> find_open_water(Scene& scene, const CookedWorld& world, Player& player,
                               const DVec2& near) {
  const TileRange tiles = world.info().tiles;
  std::vector<std::pair<double, int>> order;
  order.reserve(world.manifest().tiles.size());
  for (int index = 0; index < std::ssize(world.manifest().tiles); ++index) {
    order.emplace_back(glm::distance(tiles.at(index).area().nearest(near), near), index);
  }
  std::ranges::sort(order);
  Launch best;
  for (const auto& [distance, index] : order) {
    if (distance < best.cost) {
      const DVec2 corner = tiles.at(index).area().min;
      const Result<TerrainPatch> patch =
          world.terrain({Sector::containing(corner + 1.0), top_terrain_level});
      SPRAWL_TRY(patch);
      search(*patch, corner, near, best);
    }
  }
  if (best.cost == Launch().cost) {
    return fail("a boat needs water, and this world has none that is wide enough");
  }
  Stance stance = best.on_the_bed;
  player.focus = stance.position;
  SPRAWL_TRY(settle_sectors(scene));
  const auto& physics = scene.resource<PhysicsWorld>();
  if (const auto level = still_water_level(physics, physics.to_local(stance.position))) {
    stance.position.y = std::max<double>(stance.position.y, *level - Boat().draught);
  }
  return stance;
}

}  // namespace sprawl
