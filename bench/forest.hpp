// The hierarchy that the transform workloads share, and what each side must do with it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "scene/pose.hpp"

namespace sprawl::bench {

/// A root, three children, and two under each of those.
inline constexpr std::array<int, 10> parents_in_tree{-1, 0, 0, 0, 1, 1, 2, 2, 3, 3};
inline constexpr std::size_t nodes_per_tree = parents_in_tree.size();

struct RootMove {
  std::uint32_t tree;
  Vec3 position;
};

/// One side's copy of the hierarchy. It is made from the local poses, tree after tree.
class Forest {
 public:
  virtual ~Forest() = default;

  /// Moves the roots, and makes every world transform current.
  virtual void frame(std::span<const RootMove> moves) = 0;
  /// Where a point in the node's own space is in the world.
  [[nodiscard]] virtual Vec3 to_world(std::size_t node, const Vec3& point) const = 0;
};

enum class Trees : std::uint8_t {
  bare,
  drawn,      ///< Each root has a mesh and levels of detail, and each frame feeds a renderer.
  scattered,  ///< All the roots are made before any child, so that no tree is packed.
};

enum class EnttMethod : std::uint8_t { sweep_all, dirty_tags };

class OgrePeer;

[[nodiscard]] std::unique_ptr<Forest> sprawl_forest(std::span<const Pose> locals, int threads,
                                                    Trees trees = Trees::bare);
[[nodiscard]] std::unique_ptr<Forest> entt_forest(std::span<const Pose> locals, int threads,
                                                  EnttMethod method);
[[nodiscard]] std::unique_ptr<Forest> ogre_forest(std::span<const Pose> locals, int threads,
                                                  OgrePeer& ogre);

}  // namespace sprawl::bench
