#include "simulation/world_memory.hpp"

#include <algorithm>

#include "scene/prefabs.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// Of a sector, from the scene's origin. It is exact, since the origin is a sector's corner too.
Vec3 corner_in(const Scene& scene, Sector sector) {
  return {at_height(sector.corner(), 0.0) - scene.origin()};
}

Sector sector_of(const Scene& scene, Entity root) {
  return Sector::containing(
      from_above(scene.origin() + DVec3(scene.transforms().local(root).position)));
}

bool is_root(const Scene& scene, Entity entity) {
  return scene.transforms().parent(entity) == no_entity;
}

std::vector<Entity> roots_by_id(const Scene& scene) {
  std::vector<Entity> roots;
  for (const auto [entity] : scene.registry().storage<Entity>()->each()) {
    if (is_root(scene, entity)) {
      roots.push_back(entity);
    }
  }
  std::ranges::sort(roots, {}, [&](Entity root) { return scene.id_of(root); });
  return roots;
}

}  // namespace

Result<Entity> WorldMemory::make(Scene& scene, StableId id, const Blueprint& blueprint,
                                 const Prefab& prefab, const Pose& at) {
  Result<Entity> root = instantiate(scene, prefab, {.pose = at, .id = id});
  SPRAWL_TRY(root);
  TreeRecord original = record_tree(scene, *root);
  original.front().pose.position = prefab.nodes.front().position;
  live_[scene.id_of(*root)] = {blueprint, std::move(original)};
  return root;
}

Result<Entity> WorldMemory::spawn(Scene& scene, const std::string& prefab, const Pose& pose) {
  const Result<Prefab> contents = blueprints_.prefab(prefab);
  SPRAWL_TRY(contents);
  Result<Entity> root = make(scene, 0, {Blueprint::Kind::prefab, {}, prefab}, *contents, pose);
  if (!root) {
    return fail("prefab '{}': {}", prefab, root.error().message);
  }
  return root;
}

Result<> WorldMemory::wake_sector(Scene& scene, Sector sector, const SectorEntities& entities) {
  // One that the designer has moved here from another sector's file starts afresh.
  if (std::ranges::any_of(entities.placed,
                          [&](const auto& placed) { return stored_ids_.contains(placed.id); })) {
    std::erase_if(stored_, [&](const auto& entry) {
      const StoredTree& tree = entry.second;
      return tree.blueprint.kind == Blueprint::Kind::placed && tree.blueprint.home != sector &&
             std::ranges::binary_search(entities.placed, tree.id, {}, &PlacedEntity::id) &&
             stored_ids_.erase(tree.id) > 0;
    });
  }
  for (const PlacedEntity& placed : entities.placed) {
    if (live_.contains(placed.id) || stored_ids_.contains(placed.id) ||
        destroyed_.contains(placed.id) || scene.find(placed.id) != no_entity) {
      continue;
    }
    const Result<Entity> root = make(scene, placed.id, {Blueprint::Kind::placed, sector},
                                     placed.prefab, {corner_in(scene, sector)});
    if (!root) {
      return fail("entity {} of sector {}_{}: {}", placed.id, sector.x, sector.z,
                  root.error().message);
    }
  }
  Waking waking;
  if (stored_.contains(sector)) {
    waking.homes.emplace(sector, entities);
  }
  for (auto [entry, end] = stored_.equal_range(sector); entry != end;) {
    if (Result<> back = bring_back(scene, entry->second, waking); !back) {
      live_.erase(entry->second.id);  // It stays stored, so that a save made now still has it.
      return back;
    }
    stored_ids_.erase(entry->second.id);
    entry = stored_.erase(entry);
  }
  resolve_links(scene, waking.links);
  return {};
}

/// Nothing if the designer has since removed the entity.
Result<std::optional<Prefab>> WorldMemory::prefab_of(const StoredTree& tree, Waking& waking) const {
  if (tree.blueprint.kind == Blueprint::Kind::prefab) {
    return blueprints_.prefab(tree.blueprint.prefab);
  }
  auto home = waking.homes.find(tree.blueprint.home);
  if (home == waking.homes.end()) {
    Result<SectorEntities> read = blueprints_.placed(tree.blueprint.home);
    SPRAWL_TRY(read);
    home = waking.homes.emplace(tree.blueprint.home, std::move(*read)).first;
  }
  const std::vector<PlacedEntity>& all = home->second.placed;
  const auto placed = std::ranges::lower_bound(all, tree.id, {}, &PlacedEntity::id);
  return placed == all.end() || placed->id != tree.id ? std::nullopt
                                                      : std::optional(placed->prefab);
}

Result<> WorldMemory::bring_back(Scene& scene, const StoredTree& tree, Waking& waking) {
  TreeRecord record;
  if (tree.blueprint.kind != Blueprint::Kind::none) {
    const Result<std::optional<Prefab>> prefab = prefab_of(tree, waking);
    SPRAWL_TRY(prefab);
    if (!*prefab) {
      return {};
    }
    const Result<Entity> unchanged = make(scene, tree.id, tree.blueprint, **prefab, {});
    SPRAWL_TRY(unchanged);
    scene.destroy(*unchanged);
    record = live_[tree.id].original;
  }
  record = with_changes(std::move(record), tree.changes);
  if (record.empty()) {
    return fail("entity {} has no root", tree.id);
  }
  record.front().pose.position += corner_in(scene, tree.sector);
  return restore_tree(scene, record, waking.links).transform([](Entity) {});
}

StoredTree WorldMemory::stored_form(const Scene& scene, Entity root) const {
  static const LiveTree unknown;
  const auto found = live_.find(scene.id_of(root));
  const LiveTree& live = found == live_.end() ? unknown : found->second;
  const bool placed = live.blueprint.kind == Blueprint::Kind::placed;
  StoredTree tree{scene.id_of(root), live.blueprint, sector_of(scene, root)};
  TreeRecord now = record_tree(scene, root);
  Vec3& position = now.front().pose.position;
  position -= corner_in(scene, tree.sector);

  // Far from the origin, floats have rounded the place of even a thing that has never moved.
  constexpr float rounding = 2e-3F;  // Metres.
  const Vec3 to_home(at_height(live.blueprint.home.corner() - tree.sector.corner(), 0.0));
  const bool in_place =
      placed && glm::distance(position, live.original.front().pose.position + to_home) < rounding;
  if (in_place) {
    tree.sector = live.blueprint.home;
    position = live.original.front().pose.position;
  }
  tree.changes = changes_between(scene, live.original, now);
  if (!in_place) {  // Even if it has the same place in another sector.
    std::vector<EntityChange>& entities = tree.changes.entities;
    if (entities.empty() || entities.front().id != tree.id) {
      entities.insert(entities.begin(),
                      {.id = tree.id, .pose = {position, now.front().pose.rotation, 0.0F}});
    }
    entities.front().moved = true;
  }
  return tree;
}

void WorldMemory::store_strays(Scene& scene, const std::function<bool(Sector)>& is_active) {
  for (auto entry = live_.begin(); entry != live_.end();) {
    const Entity root = scene.find(entry->first);
    if (root != no_entity && (!is_root(scene, root) || is_active(sector_of(scene, root)) ||
                              std::ranges::contains(scene.players().all(), root, &Player::body))) {
      ++entry;
      continue;
    }
    if (root == no_entity && entry->second.blueprint.kind == Blueprint::Kind::placed) {
      destroyed_.insert(entry->first);
    } else if (root != no_entity) {
      if (StoredTree tree = stored_form(scene, root); !tree.changes.empty()) {
        stored_ids_.insert(tree.id);
        stored_.emplace(tree.sector, std::move(tree));
      }
      scene.destroy(root);
    }
    entry = live_.erase(entry);
  }
}

void WorldMemory::forget(StableId root) {
  if (stored_ids_.erase(root) == 0) {
    return;
  }
  const auto entry =
      std::ranges::find(stored_, root, [](const auto& stored) { return stored.second.id; });
  if (entry->second.blueprint.kind == Blueprint::Kind::placed) {
    destroyed_.insert(root);
  }
  stored_.erase(entry);
}

std::optional<Pose> WorldMemory::original_pose(const Scene& scene, Entity node) const {
  Entity root = node;
  while (!is_root(scene, root)) {
    root = scene.transforms().parent(root);
  }
  const auto tree = live_.find(scene.id_of(root));
  if (tree == live_.end()) {
    return std::nullopt;
  }
  const TreeRecord& original = tree->second.original;
  const auto found = std::ranges::find(original, scene.id_of(node), &EntityRecord::id);
  return found == original.end() ? std::nullopt : std::optional(found->pose);
}

WorldChanges WorldMemory::changes(const Scene& scene) const {
  WorldChanges all{.destroyed = {destroyed_.begin(), destroyed_.end()}};
  for (const Entity root : roots_by_id(scene)) {
    if (StoredTree tree = stored_form(scene, root); !tree.changes.empty()) {
      all.trees.push_back(std::move(tree));
    }
  }
  for (const auto& [sector, tree] : stored_) {
    all.trees.push_back(tree);
  }
  // One that has been given a parent is now a new part of that parent's tree.
  for (const auto& [id, live] : live_) {
    const Entity entity = scene.find(id);
    if (live.blueprint.kind == Blueprint::Kind::placed &&
        (entity == no_entity || !is_root(scene, entity))) {
      all.destroyed.push_back(id);
    }
  }
  return all;
}

Result<> WorldMemory::recall(Scene& scene, const WorldChanges& changes,
                             const std::set<StableId>& present) {
  destroyed_ = {changes.destroyed.begin(), changes.destroyed.end()};
  Waking waking;
  for (const StoredTree& tree : changes.trees) {
    if (present.contains(tree.id) || tree.blueprint.kind == Blueprint::Kind::none) {
      SPRAWL_TRY(bring_back(scene, tree, waking));
    } else if (stored_ids_.insert(tree.id).second) {
      stored_.emplace(tree.sector, tree);
    }
  }
  resolve_links(scene, waking.links);
  return {};
}

}  // namespace sprawl
