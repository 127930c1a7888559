// The members of `Simulation` that save and resume a game.
#include <algorithm>

#include "physics/physics_world.hpp"
#include "scene/cases.hpp"
#include "simulation/simulation.hpp"
#include "vehicles/cars.hpp"

namespace sprawl {
namespace {

/// Whether everything lies where a simulation can hold it. The tests fail on NaN.
bool lies_within(const SavedGame& game, TileRange tiles) {
  constexpr float far = 1e5F;  // Metres.
  const auto is_known = [&](Sector sector) { return tiles.contains(tile_of(sector)); };
  const auto is_near = [](const EntityChange& change) {
    return !change.moved || glm::length(change.pose.position) < far;
  };
  const auto is_placeable = [&](const StoredTree& tree) {
    const Blueprint& blueprint = tree.blueprint;
    // What has flown far out of the world merely stays stored.
    const bool wakes_at_once = blueprint.kind == Blueprint::Kind::none ||
                               std::ranges::contains(game.players, tree.id, &SavedPlayer::body);
    return tree.id != 0 &&
           (!wakes_at_once || tiles.area().grown(far).contains(tree.sector.corner())) &&
           blueprint.kind <= Blueprint::Kind::prefab &&
           (blueprint.kind != Blueprint::Kind::placed || is_known(blueprint.home)) &&
           std::ranges::all_of(tree.changes.entities, is_near);
  };
  return is_known(game.origin) && std::ranges::all_of(game.changes.trees, is_placeable) &&
         std::ranges::all_of(game.players, [&](const SavedPlayer& player) {
           return tiles.area().grown(far).contains(from_above(player.focus)) &&
                  std::abs(player.focus.y) < far;
         });
}

}  // namespace

SavedGame Simulation::save() const {
  require(world_.has_value(), "a game is saved in a world");
  SavedGame game{.world_name = world_->manifest.info.name,
                 .seed = settings_.seed,
                 .ticks = scene_->clock().ticks,
                 .ids_issued = scene_->ids_issued(),
                 .origin = physics().origin(),
                 .changes = scene_->resource<WorldMemory>().changes(*scene_)};
  for (const Player& player : scene_->players().all()) {
    game.players.push_back(
        {player.focus, scene_->id_of(player.body), autopilot(player.id) != nullptr});
  }
  return game;
}

Result<> Simulation::resume(const SavedGame& game) {
  require(world_.has_value() && scene_->entity_count() == 0 && scene_->players().all().empty(),
          "a game is resumed in a new simulation with a world");
  const WorldInfo& info = world_->manifest.info;
  if (game.world_name != info.name) {
    return fail("it was saved in the world '{}', not in '{}'", game.world_name, info.name);
  }
  if (!lies_within(game, info.tiles)) {
    return fail("it has something outside the world '{}'", info.name);
  }
  settings_.seed = game.seed;
  scene_->resume(game.ticks, game.ids_issued);
  move_origin(*scene_, game.origin);
  std::set<StableId> bodies;
  for (const SavedPlayer& player : game.players) {
    bodies.insert(player.body);
  }
  SPRAWL_TRY(scene_->resource<WorldMemory>().recall(*scene_, game.changes, bodies));
  for (const SavedPlayer& player : game.players) {
    set_autopilot(scene_->players().add(player.focus, scene_->find(player.body)), player.autopilot);
  }
  SPRAWL_TRY(settle_sectors(*scene_));
  settle_cases(*scene_);
  return scene_->resource<Cars>().update(*scene_);
}

}  // namespace sprawl
