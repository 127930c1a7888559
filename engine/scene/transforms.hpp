// The hierarchy of poses. Every entity has a node in it. "World" poses here are relative to the
// scene's origin; add `Scene::origin` for world metres.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/error.hpp"
#include "core/large_vector.hpp"
#include "scene/entity.hpp"
#include "scene/packed_trees.hpp"
#include "scene/pose.hpp"

namespace sprawl {

class Jobs;

/// Any number of threads may read, or one may write.
class Transforms {
 public:
  /// Relative to the parent, or to the origin for a root.
  [[nodiscard]] const Pose& local(Entity entity) const { return locals_[node_of(entity)]; }
  /// As of the last `update`, or the entity's creation if that is later.
  [[nodiscard]] const Pose& world(Entity entity) const { return worlds_[node_of(entity)]; }
  /// The world pose to draw: that of the tick before the latest at 0, and of the latest at 1.
  [[nodiscard]] Pose between_ticks(Entity entity, float fraction) const;

  void set_local(Entity entity, const Pose& pose) { begin_move(node_of(entity)) = pose; }
  void set_position(Entity entity, const Vec3& position) {
    begin_move(node_of(entity)).position = position;
  }
  void set_rotation(Entity entity, const Quat& rotation) {
    begin_move(node_of(entity)).rotation = rotation;
  }
  /// Like `set_local`, but the entity is never drawn on its way there.
  void teleport(Entity entity, const Pose& pose);

  /// `no_entity` for a root.
  [[nodiscard]] Entity parent(Entity entity) const;
  [[nodiscard]] bool has_children(Entity entity) const {
    return nodes_[node_of(entity)].first_child != no_node;
  }
  /// The entity and all below it, parents first.
  [[nodiscard]] std::vector<Entity> subtree(Entity entity) const;
  /// Keeps the entity where it is in the world. `no_entity` makes it a root. Refuses a loop.
  [[nodiscard]] Result<> set_parent(Entity entity, Entity parent);

  /// Has the entity listed in `moved` from now on. `Render` and `Lod` ask for this themselves.
  void watch(Entity entity);
  /// The watched entities whose world pose the last `update` recomputed, in an order that does not
  /// depend on the threads. Some may have been destroyed since.
  [[nodiscard]] std::span<const Entity> moved() const { return moved_; }
  /// How many world poses the last `update` recomputed.
  [[nodiscard]] std::size_t recomputed() const { return recomputed_; }

  // The scene calls the rest.

  /// Whether it is the root of a tree that takes the fast path; see packed_trees.hpp.
  [[nodiscard]] bool is_packed(Entity entity) const { return packed_.size_at(node_of(entity)) > 0; }
  void add(Entity entity, Entity parent, const Pose& local);
  /// Its children must have been removed.
  void remove(Entity entity);
  /// Makes the present poses the ones that `between_ticks` starts from.
  void begin_tick();
  /// Recomputes the world poses of the subtrees that have moved.
  void update(Jobs& jobs);
  /// Subtracts `offset` from every world position. Nothing counts as having moved.
  void shift_origin(const Vec3& offset);

 private:
  static constexpr std::uint32_t no_node = most_entities;
  static constexpr std::uint32_t removed_tag = 0xFF;

  /// What an update reads of the hierarchy. Nodes are numbered by `index_of` their entity.
  struct Node {
    std::uint32_t parent = no_node;
    std::uint32_t first_child = no_node;
    std::uint32_t next_sibling = no_node;
  };
  /// What setting a pose reads.
  struct Mark {
    std::uint32_t move : 24 = no_node;    ///< Valid only if that `Move` names this node.
    std::uint32_t tag : 8 = removed_tag;  ///< A digest of the version, to catch stale handles.
  };
  struct ColdNode {
    std::uint32_t previous_sibling = no_node;
    std::uint32_t version = 0;
  };
  /// A node whose local pose was set in this tick.
  struct Move {
    Pose before;
    std::uint32_t node;
    std::uint32_t place_in_due;  ///< Valid only if that place names this node.
  };
  class Sweep;

  [[nodiscard]] static std::uint32_t tag_of(Entity entity) { return version_of(entity) % 128; }
  [[nodiscard]] std::uint32_t node_of(Entity entity) const {
    const std::uint32_t node = index_of(entity);
    require(node < marks_.size() && marks_[node].tag == tag_of(entity), "the entity is alive");
    return node;
  }
  [[nodiscard]] Entity entity_at(std::uint32_t node) const {
    return entity_from(node, cold_nodes_[node].version);
  }
  // Marks are checked against the lists that they point into, so clearing a list clears them all.
  [[nodiscard]] const Move* move_of(std::uint32_t node) const {
    const std::uint32_t move = marks_[node].move;
    return move < moves_.size() && moves_[move].node == node ? &moves_[move] : nullptr;
  }
  [[nodiscard]] bool is_due(std::uint32_t node) const {
    const Move* move = move_of(node);
    return move != nullptr && move->place_in_due < due_.size() && due_[move->place_in_due] == node;
  }
  /// The bits of `watched_` for 1 to 64 consecutive nodes.
  [[nodiscard]] std::uint64_t watched_among(std::uint32_t first, std::uint32_t count) const {
    const std::uint64_t low = watched_[first / 64] >> (first % 64);
    const std::uint64_t high = watched_[first / 64 + 1] << 1U << (63 - first % 64);
    return (low | high) & (~std::uint64_t{0} >> (64 - count));
  }
  [[nodiscard]] Pose blended_world(std::uint32_t node, float fraction) const;
  Pose& begin_move(std::uint32_t node);
  void attach(std::uint32_t node, std::uint32_t parent);
  void detach(std::uint32_t node);

  LargeVector<Node> nodes_;
  LargeVector<ColdNode> cold_nodes_;
  LargeVector<Mark> marks_;
  std::vector<std::uint64_t> watched_;  ///< A bit for each node, and a word to spare.
  PackedTrees packed_;
  LargeVector<Pose> locals_;
  LargeVector<Pose> worlds_;
  LargeVector<Move> moves_;
  std::vector<std::uint32_t> due_;  ///< Nodes set since the last update; `no_node` if removed.
  std::vector<Entity> moved_;
  std::size_t recomputed_ = 0;
};

}  // namespace sprawl
