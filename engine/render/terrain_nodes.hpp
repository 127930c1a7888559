// A frame's terrain: for each view, the nodes that it sees, drawn as instances of one small grid.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/terrain_tree.hpp"
#include "render/views.hpp"

namespace sprawl {

class TerrainNodes {
 public:
  explicit TerrainNodes(const gpu::Device& device);

  /// The streams of a pipeline that `draw` is used with.
  [[nodiscard]] static std::vector<gpu::VertexStream> vertex_streams();

  /// Only the first `view_count` views get terrain. `rows` is the picture's height in pixels.
  void pick(gpu::Recording& recording, TerrainTree& tree, const Views& views, int view_count,
            float rows, float horizon);
  /// Leaves nothing to draw.
  void clear() { nodes_ = {}; }
  void draw(gpu::Recording& recording, int view) const;

  /// Over all views.
  [[nodiscard]] std::uint32_t triangles() const;

 private:
  gpu::Buffer indices_;
  std::array<gpu::Scratch, most_views> nodes_;
};

}  // namespace sprawl
