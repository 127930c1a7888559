// Entities as plain values, read and written through their schemas, and the difference between two
// such records. Sleeping sectors and saves keep only differences, so whatever play has not changed
// follows later edits of a prefab.
#pragma once

#include <vector>

#include "assets/prefab.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "scene/entity.hpp"
#include "scene/pose.hpp"

namespace sprawl {

class Scene;

struct EntityRecord {
  StableId id = 0;
  StableId parent = 0;
  Pose pose;
  /// A field that is left out has its default, and of two values the later counts. One that refers
  /// to an entity holds its stable id as text.
  std::vector<PrefabComponent> components;
};

/// An entity and all below it, parents first.
using TreeRecord = std::vector<EntityRecord>;

/// For an entity that the earlier record lacks, this is all of it.
struct EntityChange {
  StableId id = 0;
  bool is_new = false;
  bool moved = false;  ///< Whether `parent` and `pose` count.
  StableId parent = 0;
  Pose pose;  ///< With a scale of zero if that has not changed.
  std::vector<PrefabComponent> added;
  std::vector<PrefabComponent> changed;  ///< With only the fields that have.
  std::vector<std::string> removed;      ///< Components.

  void members(this auto& self, auto& visit) {
    visit(self.id, self.is_new, self.moved, self.parent, self.pose, self.added, self.changed,
          self.removed);
  }
};

struct TreeChanges {
  std::vector<EntityChange> entities;  ///< Parents first.
  std::vector<StableId> destroyed;

  [[nodiscard]] bool empty() const { return entities.empty() && destroyed.empty(); }
  void members(this auto& self, auto& visit) { visit(self.entities, self.destroyed); }
};

[[nodiscard]] TreeRecord record_tree(const Scene& scene, Entity root);

/// Of what `instantiate` would make with that id at the origin. The prefab must pass `check_nodes`.
[[nodiscard]] TreeRecord record_prefab(const Prefab& prefab, StableId root);

/// Only fields that are `saved` count.
[[nodiscard]] TreeChanges changes_between(const Scene& scene, const TreeRecord& before,
                                          const TreeRecord& after);

/// `record` may have been edited since the changes were taken: those to entities and components
/// that it no longer has are dropped.
[[nodiscard]] TreeRecord with_changes(TreeRecord record, const TreeChanges& changes);

/// A field that refers to an entity, which may be in a tree that is restored later.
struct PendingLink {
  Entity entity = no_entity;
  std::string component;
  std::string field;
  StableId target = 0;
};

/// Returns the root. An error leaves no entity behind.
[[nodiscard]] Result<Entity> restore_tree(Scene& scene, const TreeRecord& record,
                                          std::vector<PendingLink>& links);
/// One whose target is not in the scene becomes `no_entity`.
void resolve_links(Scene& scene, const std::vector<PendingLink>& links);

}  // namespace sprawl
