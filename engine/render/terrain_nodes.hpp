// A frame's terrain: for each view, the nodes that it sees, drawn as instances of one small grid.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/terrain_tree.hpp"
#include "render/views.hpp"

namespace sprawl {

struct Horizon;

class TerrainNodes {
 public:
  explicit TerrainNodes(const gpu::Device& device);

  /// The streams of a pipeline that `draw` is used with.
  [[nodiscard]] static std::vector<gpu::VertexStream> vertex_streams();

  /// Only the first `view_count` views get terrain. `rows` is the picture's height in pixels.
  /// The camera does not get what `baked` hides.
  void pick(gpu::Recording& recording, TerrainTree& tree, const Views& views, int view_count,
            float rows, float horizon, const Horizon& baked);
  /// Leaves nothing to draw.
  void clear() {
    nodes_ = {};
    hidden_triangles_ = 0;
  }
  void draw(gpu::Recording& recording, int view) const;

  /// Over all views.
  [[nodiscard]] std::uint32_t triangles() const;
  [[nodiscard]] std::uint32_t triangles_of(int view) const;
  /// Those in the camera's frustum that the bake hid.
  [[nodiscard]] std::uint32_t hidden_triangles() const { return hidden_triangles_; }

 private:
  gpu::Buffer indices_;
  std::array<gpu::Scratch, most_views> nodes_;
  std::uint32_t hidden_triangles_ = 0;
};

}  // namespace sprawl
