#include "simulation/world_memory.hpp"

#include <algorithm>

#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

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

/// Without the transient and the foreign ones.
std::vector<Entity> roots_by_id(const Scene& scene) {
  std::vector<Entity> roots;
  for (const auto [entity] : scene.registry().storage<Entity>()->each()) {
    if (is_root(scene, entity) && !scene.registry().any_of<Transient, Foreign>(entity)) {
      roots.push_back(entity);
    }
  }
  std::ranges::sort(roots, {}, [&](Entity root) { return scene.id_of(root); });
  return roots;
}

bool holds_a_player(const Scene& scene, Entity root) {
  return std::ranges::any_of(scene.players().all(), [&](const Player& player) {
    return scene.alive(player.body) && root_of(scene, player.body) == root;
  });
}

}  // namespace

Result<Entity> WorldMemory::make(Scene& scene, StableId id, const Blueprint& blueprint,
                                 const Prefab& prefab, const Pose& at) {
  Result<Entity> root = instantiate(scene, prefab, {.pose = at, .id = id});
  SPRAWL_TRY(root);
  live_[scene.id_of(*root)] = {blueprint, record_prefab(prefab, scene.id_of(*root))};
  return root;
}

Result<const Prefab*> WorldMemory::prefab_named(const std::string& name) {
  if (!prefabs_.contains(name)) {
    Result<Prefab> read = blueprints_.prefab(name);
    SPRAWL_TRY(read);
    prefabs_[name] = std::move(*read);
  }
  return &prefabs_[name];
}

Result<Entity> WorldMemory::spawn(Scene& scene, const std::string& prefab, const Pose& pose) {
  const Result<const Prefab*> contents = prefab_named(prefab);
  SPRAWL_TRY(contents);
  Result<Entity> root = make(scene, 0, {Blueprint::Kind::prefab, {}, prefab}, **contents, pose);
  if (!root) {
    return fail("prefab '{}': {}", prefab, root.error().message);
  }
  return root;
}

void WorldMemory::adopt(StableId root, const std::string& prefab) {
  if (prefab.empty()) {
    live_.try_emplace(root);
    return;
  }
  live_[root] = {{Blueprint::Kind::prefab, {}, prefab}};
}

const TreeRecord& WorldMemory::original_in(const LiveTree& live, StableId root) const {
  if (live.original.empty() && live.blueprint.kind == Blueprint::Kind::prefab) {
    live.original = record_prefab(prefabs_.at(live.blueprint.prefab), root);
  }
  return live.original;
}

/// One that the designer has moved here from another sector's file starts afresh.
void WorldMemory::forget_newcomers(Sector sector, const SectorEntities& entities) {
  if (std::ranges::any_of(entities.placed,
                          [&](const auto& placed) { return stored_ids_.contains(placed.id); })) {
    std::erase_if(stored_, [&](const auto& entry) {
      const StoredTree& tree = entry.second;
      return tree.blueprint.kind == Blueprint::Kind::placed && tree.blueprint.home != sector &&
             std::ranges::binary_search(entities.placed, tree.id, {}, &PlacedEntity::id) &&
             stored_ids_.erase(tree.id) > 0;
    });
  }
}

Result<bool> WorldMemory::wake_sector(Scene& scene, SectorWaking& waking, std::size_t nodes) {
  const Sector sector = waking.sector;
  const auto has_room = [&scene, nodes, before = scene.entity_count()] {
    return scene.entity_count() - before < nodes;
  };
  if (waking.placed == 0) {
    forget_newcomers(sector, *waking.entities);
    waking.placed =
        is_in_territory(scene, sector.area().centre()) ? 0 : waking.entities->placed.size();
  }
  for (; waking.placed < waking.entities->placed.size() && has_room(); ++waking.placed) {
    const PlacedEntity& placed = waking.entities->placed[waking.placed];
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
  for (auto [entry, end] = stored_.equal_range(sector); entry != end && has_room();) {
    SPRAWL_TRY(bring_back(scene, entry->second, waking));  // Or it stays stored, for a save.
    stored_ids_.erase(entry->second.id);
    entry = stored_.erase(entry);
  }
  resolve_links(scene, waking.links);
  std::erase_if(waking.links, [&](const PendingLink& link) {
    return scene.find(link.target) != no_entity || link.target == 0;
  });
  return waking.placed == waking.entities->placed.size() && !stored_.contains(sector);
}

/// Null if the designer has since removed the entity.
Result<const Prefab*> WorldMemory::prefab_of(const StoredTree& tree, SectorWaking& waking) {
  if (tree.blueprint.kind == Blueprint::Kind::prefab) {
    return prefab_named(tree.blueprint.prefab);
  }
  const Sector home = tree.blueprint.home;
  const bool at_home = waking.entities != nullptr && home == waking.sector;
  if (!at_home && !waking.homes.contains(home)) {
    Result<SectorEntities> read = blueprints_.placed(home);
    SPRAWL_TRY(read);
    waking.homes[home] = std::move(*read);
  }
  const std::vector<PlacedEntity>& all = (at_home ? *waking.entities : waking.homes[home]).placed;
  const auto placed = std::ranges::lower_bound(all, tree.id, {}, &PlacedEntity::id);
  return placed == all.end() || placed->id != tree.id ? nullptr : &placed->prefab;
}

Result<> WorldMemory::bring_back(Scene& scene, const StoredTree& tree, SectorWaking& waking) {
  TreeRecord original;
  if (tree.blueprint.kind != Blueprint::Kind::none) {
    const Result<const Prefab*> prefab = prefab_of(tree, waking);
    SPRAWL_TRY(prefab);
    if (*prefab == nullptr) {
      return {};
    }
    SPRAWL_TRY(check_nodes(**prefab));
    original = record_prefab(**prefab, tree.id);
  }
  TreeRecord record = with_changes(original, tree.changes);
  if (record.empty()) {
    return fail("entity {} has no root", tree.id);
  }
  record.front().pose.position += corner_in(scene, tree.sector);
  for (const EntityRecord& node : record) {  // A mirror may outlast its tree's move to this cell.
    if (const Entity other = scene.find(node.id); scene.has<Foreign>(other)) {
      scene.destroy(other);
    }
  }
  SPRAWL_TRY(restore_tree(scene, record, waking.links));
  if (!original.empty()) {
    live_[tree.id] = {tree.blueprint, std::move(original)};
  }
  return {};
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
      placed && !destroyed_.contains(tree.id) &&
      glm::distance(position, live.original.front().pose.position + to_home) < rounding;
  if (in_place) {
    tree.sector = live.blueprint.home;
    position = live.original.front().pose.position;
  }
  tree.changes = changes_between(scene, original_in(live, tree.id), now);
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

bool WorldMemory::store_strays(Scene& scene, const std::function<bool(Sector)>& is_active,
                               std::size_t nodes) {
  if (sweeps_left_ == 0) {
    return true;
  }
  const std::size_t before = scene.entity_count();
  auto entry = live_.lower_bound(next_to_sweep_);
  for (std::size_t looks = 0;
       entry != live_.end() && looks / 8 < nodes && before - scene.entity_count() < nodes;
       ++looks) {
    const Entity root = scene.find(entry->first);
    if (root != no_entity && (!is_root(scene, root) || is_active(sector_of(scene, root)) ||
                              holds_a_player(scene, root))) {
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
  next_to_sweep_ = entry == live_.end() ? 0 : entry->first;
  sweeps_left_ -= entry == live_.end() ? 1 : 0;
  return sweeps_left_ == 0;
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

std::vector<std::pair<StableId, DVec2>> WorldMemory::outside(const Scene& scene,
                                                             const Rect& area) const {
  std::vector<std::pair<StableId, DVec2>> found;
  for (const Entity root : roots_by_id(scene)) {
    const DVec3 place = scene.origin() + DVec3(scene.transforms().local(root).position);
    if (place != DVec3() || knows(scene.id_of(root))) {
      found.emplace_back(scene.id_of(root), from_above(place));
    }
  }
  for (const auto& [sector, tree] : stored_) {
    found.emplace_back(tree.id, sector.area().centre());
  }
  std::erase_if(found, [&](const auto& tree) { return area.contains(tree.second); });
  return found;
}

std::optional<StoredTree> WorldMemory::pack(const Scene& scene, StableId root) {
  if (sleeps(root)) {
    const StoredTree& tree =
        std::ranges::find(stored_, root, [](const auto& one) { return one.second.id; })->second;
    if (tree.blueprint.kind == Blueprint::Kind::placed) {
      destroyed_.insert(root);
    }
    return tree;
  }
  const Entity entity = scene.find(root);
  if (entity == no_entity || !is_root(scene, entity) || scene.has<Foreign>(entity)) {
    return std::nullopt;
  }
  if (blueprint_of(root).kind == Blueprint::Kind::placed) {
    destroyed_.insert(root);
  }
  return stored_form(scene, entity);
}

void WorldMemory::give_up(StableId root) {
  forget(root);
  live_.erase(root);
}

Result<> WorldMemory::take_in(Scene& scene, const StoredTree& tree, bool present) {
  const auto make_way = [&](StableId id) {
    scene.destroy(scene.find(id));
    give_up(id);
  };
  make_way(tree.id);
  for (const EntityChange& entity : tree.changes.entities) {
    make_way(entity.id);
  }
  if (tree.blueprint.kind == Blueprint::Kind::placed) {
    destroyed_.insert(tree.id);
  }
  if (!present) {
    stored_ids_.insert(tree.id);
    stored_.emplace(tree.sector, tree);
    return {};
  }
  SectorWaking waking;
  SPRAWL_TRY(bring_back(scene, tree, waking));
  resolve_links(scene, waking.links);
  return {};
}

const TreeRecord* WorldMemory::original_of(const Scene& scene, Entity node) const {
  for (; node != no_entity; node = scene.transforms().parent(node)) {
    if (const auto tree = live_.find(scene.id_of(node)); tree != live_.end()) {
      return &original_in(tree->second, tree->first);
    }
  }
  return nullptr;
}

Blueprint WorldMemory::blueprint_of(StableId root) const {
  const auto found = live_.find(root);
  return found != live_.end() ? found->second.blueprint : Blueprint{};
}

Result<const Prefab*> WorldMemory::prefab_for(const Blueprint& blueprint, StableId root) {
  constexpr std::size_t most_files = 64;
  if (consulted_.homes.size() > most_files) {
    consulted_.homes.clear();
  }
  return prefab_of({root, blueprint}, consulted_);
}

WorldChanges WorldMemory::changes(const Scene& scene, const std::set<Entity>& left_out) const {
  WorldChanges all{.destroyed = {destroyed_.begin(), destroyed_.end()}};
  for (const Entity root : roots_by_id(scene)) {
    if (left_out.contains(root)) {
      continue;
    }
    StoredTree tree = stored_form(scene, root);
    // A player's body is named even if it is unchanged, so that `recall` brings it back at once.
    for (const Player& player : scene.players().all()) {
      if (const StableId body = scene.id_of(player.body);
          body != 0 && root_of(scene, player.body) == root &&
          !std::ranges::contains(tree.changes.entities, body, &EntityChange::id)) {
        tree.changes.entities.push_back({body});
      }
    }
    if (!tree.changes.empty()) {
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
  SectorWaking waking;
  const auto is_present = [&](const EntityChange& entity) { return present.contains(entity.id); };
  for (const StoredTree& tree : changes.trees) {
    if (present.contains(tree.id) || std::ranges::any_of(tree.changes.entities, is_present) ||
        tree.blueprint.kind == Blueprint::Kind::none) {
      SPRAWL_TRY(bring_back(scene, tree, waking));
    } else if (stored_ids_.insert(tree.id).second) {
      stored_.emplace(tree.sector, tree);
    }
  }
  resolve_links(scene, waking.links);
  return {};
}

}  // namespace sprawl
