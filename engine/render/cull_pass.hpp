// Culls every picked instance against every view on the GPU, chooses its level of detail, and
// writes one indirect draw for each level of a mesh that a view sees. What blends gets a draw
// for each instance instead, from far to near.
#pragma once

#include "gpu/pipeline.hpp"
#include "render/batches.hpp"
#include "render/mesh_store.hpp"

namespace sprawl {

/// Twin of `ViewTotals` in shaders/culling.glsl.
struct ViewTotals {
  std::array<std::uint32_t, draw_group_count> draws{};
  std::uint32_t instances_before_blended = 0;
  std::uint32_t instances = 0;
  std::uint32_t triangles = 0;
};
using CullTotals = std::array<ViewTotals, most_views>;

class CullPass {
 public:
  CullPass(const gpu::Device& device, const gpu::Bindings& bindings, const MeshStore& meshes);

  /// The streams of a pipeline that `draw` is used with.
  [[nodiscard]] static std::vector<gpu::VertexStream> vertex_streams();

  /// `lod_scale` multiplies the distances at which meshes change level. The `CullTotals` are copied
  /// to `totals`.
  void record(gpu::Recording& recording, const Batches& batches, int views, float lod_scale,
              const gpu::Buffer& totals);

  /// Whether any mesh of the group was picked.
  [[nodiscard]] bool has(DrawGroup group) const {
    return group_starts_[std::to_underlying(group) + 1] > group_starts_[std::to_underlying(group)];
  }
  /// Draws all of the group that `view` sees, in one call.
  void draw(gpu::Recording& recording, int view, DrawGroup group) const;

 private:
  void reserve(gpu::Recording& recording, gpu::Buffer& buffer, std::size_t size) const;

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  const MeshStore& meshes_;
  gpu::Pipeline cull_;
  gpu::Pipeline plan_;
  gpu::Pipeline sort_;
  gpu::Buffer counters_;  ///< For each view, mesh and level.
  gpu::Buffer draws_;     ///< The `CullTotals`, then each view's commands.
  gpu::Buffer visible_;
  std::uint32_t draws_per_view_ = 0;
  std::array<std::uint32_t, draw_group_count + 1> group_starts_{};  ///< In the order of meshes.
};

}  // namespace sprawl
