// The springs on which trees stand, each stored once. An instance names its own in the highest bits
// of its `palette`, and zero there is none.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "effects/trees.hpp"
#include "scene/pose.hpp"
#include "scene/render_feed.hpp"

namespace sprawl {

/// Twin of that in shaders/tree_sway.glsl.
inline constexpr std::uint32_t first_spring_bit = 20;
inline constexpr std::uint32_t spring_bits = ~0U << first_spring_bit;

/// Twin of its namesake in shaders/tree_sway.glsl.
struct TreeSpring {
  Vec3 foot{};  ///< Of the trunk, in the mesh's space.
  Vec3 up{};    ///< Likewise. Its length is the mesh's units in one of the tree's.
  Tree tree;
};

class TreeSprings {
 public:
  /// The bits for a mesh of the map's scenery, which lies at `part` in its tree.
  [[nodiscard]] std::uint32_t of_scenery(const Tree& tree, const Pose& part) {
    return bits_of(tree, part, scenery);
  }
  /// The entities whose bits may have changed, with their new bits.
  [[nodiscard]] std::map<Entity, std::uint32_t> take_changes(
      Scene& scene, std::span<const RenderChanges::Shown> added);

  [[nodiscard]] std::span<const TreeSpring> table() const { return table_; }

 private:
  /// They take turns in the table, so that the entities' springs can be dropped.
  enum Owner : std::uint8_t { scenery, entities };
  using Numbers = std::array<float, sizeof(TreeSpring) / sizeof(float)>;

  [[nodiscard]] std::uint32_t bits_of(const Tree& tree, const Pose& part, Owner owner);
  [[nodiscard]] std::uint32_t bits_of(const Scene& scene, Entity entity);

  std::vector<TreeSpring> table_;
  std::array<std::map<Numbers, std::uint32_t>, 2> places_;  ///< By `Owner`.
  std::vector<Entity> sprung_;
  std::uint64_t version_ = 0;
};

}  // namespace sprawl
