// The pictures that the GPU paints for trees: sprays of leaves, and each kind's impostors.
#pragma once

#include "render/art_library.hpp"
#include "render/pass.hpp"

namespace sprawl {

/// The upright cylinder that holds a tree, in metres. Its axis passes through the tree's foot.
struct TreeOutline {
  float middle = 0.0F;
  float radius = 0.0F;  ///< Zero for a tree whose pictures are yet to be painted.
  float half_height = 0.0F;
};

/// The meshes of a prefab, with a handle for each of its parts.
struct TreeSitter {
  std::span<const PrefabPart> parts;
  std::vector<MeshHandle> meshes;

  /// Once its meshes have arrived.
  [[nodiscard]] TreeOutline outline() const;
};

class TreePictures {
 public:
  explicit TreePictures(const PassSetup& setup);

  /// Drops all impostors. The GPU is idle.
  void make_room(std::uint32_t kinds);
  void put(Slots& slots);

  /// Returns whether they were yet to be painted.
  bool paint_leaves(gpu::Recording& recording);
  /// From eight sides at each of four heights: its colours, and below them its normals.
  void paint_impostors(gpu::Recording& recording, const TreeSitter& sitter, std::uint32_t kind);

 private:
  void copy_with_levels(gpu::Recording& recording, gpu::Image painted, gpu::Image& target,
                        std::uint32_t layer) const;

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  const MeshStore& meshes_;
  int impostor_side_;  ///< Texels along all of a kind's pictures.
  gpu::Image leaves_;
  gpu::Image impostors_;
  gpu::Pipeline leaf_brush_;
  gpu::Pipeline impostor_brush_;
};

}  // namespace sprawl
