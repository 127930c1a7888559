// The fast path of the transform hierarchy. A tree is packed when its nodes have consecutive
// numbers, parents first, as those of an instantiated prefab have. Eight packed trees of one shape
// are composed side by side, one in each SIMD lane, without following a single link.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/pose.hpp"

namespace sprawl {

class PackedTrees {
 public:
  static constexpr std::uint32_t largest = 64;  ///< Nodes in a packed tree.

  /// How many nodes the tree has, if `node` is the root of a packed one; otherwise zero.
  [[nodiscard]] std::uint32_t size_at(std::uint32_t node) const { return sizes_[node]; }

  /// Notes a node that has no children yet.
  void add_root(std::uint32_t node);
  void add_child(std::uint32_t node, std::uint32_t parent);
  /// Notes that the tree with `node` in it has been changed in any other way.
  void unpack(std::uint32_t node);

  enum class Stores : std::uint8_t {
    cached,
    streamed,  ///< Past the caches, which saves reading what is about to be overwritten.
  };

  /// Recomputes the world poses of the packed trees among `tops` that it can put in batches, and
  /// appends those to `done`. Appends the other tops to `rest`.
  void compose(std::span<const std::uint32_t> tops, const Pose* locals, Pose* worlds, Stores stores,
               std::vector<std::uint32_t>& done, std::vector<std::uint32_t>& rest) const;

 private:
  /// The root of the packed tree that holds `node`; or else a node whose size is zero.
  [[nodiscard]] std::uint32_t root_of(std::uint32_t node) const;
  void sort_into_batches(std::span<const std::uint32_t> tops, std::vector<std::uint32_t>& batched,
                         std::vector<std::uint32_t>& rest) const;

  std::vector<std::uint8_t> sizes_;
  std::vector<std::uint8_t> parent_gaps_;  ///< How far back the parent is, while they are packed.
};

}  // namespace sprawl
