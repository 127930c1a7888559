// The members of `Simulation` that save and resume a game.
#include <algorithm>
#include <charconv>

#include "physics/physics_world.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"
#include "vehicles/cars.hpp"

namespace sprawl {
namespace {

/// Whether a world of these tiles can hold it. Scripts may have put things far outside them.
bool lies_within(const SavedGame& game, TileRange tiles) {
  const auto is_known = [&](Sector sector) { return tiles.contains(tile_of(sector)); };
  const auto is_real = [](const EntityChange& change) {
    return !change.moved || std::isfinite(glm::length(DVec3(change.pose.position)));
  };
  const auto is_placeable = [&](const StoredTree& tree) {
    const Blueprint& blueprint = tree.blueprint;
    return tree.id != 0 && blueprint.kind <= Blueprint::Kind::prefab &&
           (blueprint.kind != Blueprint::Kind::placed || is_known(blueprint.home)) &&
           std::ranges::all_of(tree.changes.entities, is_real);
  };
  return is_known(game.origin) && std::ranges::all_of(game.changes.trees, is_placeable) &&
         std::ranges::all_of(game.players, [](const SavedPlayer& player) {
           return std::isfinite(glm::length(player.focus));
         });
}

bool needs_no_world(const SavedGame& game) {
  return game.origin == Sector{} &&
         std::ranges::all_of(game.changes.trees, [](const StoredTree& tree) {
           return tree.blueprint.kind == Blueprint::Kind::none;
         });
}

std::string described(const std::string& world) {
  return world.empty() ? "no world" : fmt::format("the world '{}'", world);
}

/// Gives each its old id, and leaves unused the ids of those who had left.
Result<> restore_players(Scene& scene, const SavedGame& game) {
  constexpr std::uint32_t most_joins = 1U << 24U;
  auto saved = game.players.begin();
  for (std::uint32_t joined = 0; joined < std::min(game.players_joined, most_joins); ++joined) {
    if (saved != game.players.end() && saved->id == PlayerId{joined}) {
      scene.players().add(saved->focus, scene.find(saved->body));
      ++saved;
    } else {
      scene.players().remove(scene.players().add({}));
    }
  }
  return saved == game.players.end() ? Result<>() : fail("its players' ids are out of order");
}

void collect_links(const Scene& scene, StableId id, std::span<const PrefabComponent> components,
                   std::vector<PendingLink>& links) {
  for (const PrefabComponent& component : components) {
    const ComponentType* type = scene.component_type(component.type);
    for (const PrefabField& saved : component.fields) {
      const Field* field = type != nullptr ? type->schema.find(saved.name) : nullptr;
      if (field != nullptr && field->type == FieldType::entity) {
        StableId target = 0;
        std::from_chars(saved.text.data(), saved.text.data() + saved.text.size(), target);
        links.push_back({scene.find(id), component.type, saved.name, target});
      }
    }
  }
}

/// Trees come back one sector at a time, so a field may refer to one that came after its own.
void link_across_sectors(Scene& scene, const WorldChanges& changes) {
  std::vector<PendingLink> links;
  for (const StoredTree& tree : changes.trees) {
    for (const EntityChange& entity : tree.changes.entities) {
      collect_links(scene, entity.id, entity.added, links);
      collect_links(scene, entity.id, entity.changed, links);
    }
  }
  resolve_links(scene, links);
}

}  // namespace

SavedGame Simulation::save_without(const std::set<Entity>& roots) const {
  return {.world_name = world_ ? world_->manifest.info.name : "",
          .seed = settings_.seed,
          .ticks = scene_->clock().ticks,
          .ids_issued = scene_->ids_issued(),
          .origin = physics().origin(),
          .changes = world_ ? scene_->resource<WorldMemory>().changes(*scene_, roots)
                            : WorldMemory({}).changes(*scene_, roots),
          .players_joined = std::to_underlying(Players(scene_->players()).add({}))};
}

SavedGame Simulation::save_world(std::set<Entity> theirs) const {
  for (const Player& player : scene_->players().all()) {
    if (scene_->alive(player.body)) {
      theirs.insert(root_of(*scene_, player.body));
    }
  }
  return save_without(theirs);
}

SavedGame Simulation::save() const {
  SavedGame game = save_without({});
  for (const Player& player : scene_->players().all()) {
    game.players.push_back({.focus = player.focus,
                            .body = scene_->id_of(player.body),
                            .autopilot = autopilot(player.id) != nullptr,
                            .id = player.id});
  }
  return game;
}

Result<> Simulation::resume(const SavedGame& game) {
  require(scene_->entity_count() == 0 && scene_->players().all().empty(),
          "a game is resumed in a new simulation");
  const std::string world = world_ ? world_->manifest.info.name : "";
  if (game.world_name != world) {
    return fail("it was saved in {}, not in {}", described(game.world_name),
                world.empty() || game.world_name.empty() ? described(world) : "'" + world + "'");
  }
  if (!(world_ ? lies_within(game, world_->manifest.info.tiles) : needs_no_world(game))) {
    return fail("it has something outside {}", world_ ? described(world) : "an empty scene");
  }
  settings_.seed = game.seed;
  scene_->resume(game.ticks, game.ids_issued);
  move_origin(*scene_, game.origin);
  std::set<StableId> bodies;
  for (const SavedPlayer& player : game.players) {
    bodies.insert(player.body);
  }
  SPRAWL_TRY(world_ ? scene_->resource<WorldMemory>().recall(*scene_, game.changes, bodies)
                    : WorldMemory({}).recall(*scene_, game.changes, bodies));
  SPRAWL_TRY(restore_players(*scene_, game));
  for (const SavedPlayer& player : game.players) {
    set_autopilot(player.id, player.autopilot);
  }
  if (world_) {
    SPRAWL_TRY(settle_sectors(*scene_));
    link_across_sectors(*scene_, game.changes);
  }
  scene_->transforms().update(scene_->resource<Jobs>());
  settle_cases(*scene_);
  return scene_->resource<Cars>().update(*scene_);
}

}  // namespace sprawl
