// Culls every picked instance against every view on the GPU, chooses its level of detail, and
// writes one indirect draw for each level of a mesh that a view sees. What blends gets a draw
// for each instance instead, from far to near.
#pragma once

#include "render/batches.hpp"
#include "render/mesh_store.hpp"
#include "render/pass.hpp"

namespace sprawl {

/// Twin of `ViewTotals` in shaders/culling.glsl.
struct ViewTotals {
  std::array<std::uint32_t, draw_group_count> draws{};
  std::uint32_t instances_before_blended = 0;
  std::uint32_t instances = 0;
  std::uint32_t triangles = 0;
};
using CullTotals = std::array<ViewTotals, most_views>;

/// Twin of the push constants in shaders/model_vertex.glsl. Other shaders read only `view`.
struct DrawConstants {
  std::int32_t view = 0;
  std::int32_t padding = 0;
  VkDeviceAddress meshes = 0;
  VkDeviceAddress palettes = 0;
};

class CullPass final : public Pass {
 public:
  explicit CullPass(const PassSetup& setup);

  /// The streams of a pipeline that `draw` is used with.
  [[nodiscard]] static std::vector<gpu::VertexStream> vertex_streams();

  void prepare(FrameState& state) override;
  bool record(FrameState& state) override;

  [[nodiscard]] DrawConstants constants(int view) const {
    return {.view = view, .meshes = meshes_.records(), .palettes = palettes_};
  }
  /// Whether any mesh of the group was picked.
  [[nodiscard]] bool has(DrawGroup group) const {
    return group_starts_[std::to_underlying(group) + 1] > group_starts_[std::to_underlying(group)];
  }
  /// Draws all of the group that `view` sees, in one call.
  void draw_group(gpu::Recording& recording, int view, DrawGroup group) const;

 private:
  void reserve(gpu::Recording& recording, gpu::Buffer& buffer, std::size_t size) const;

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  const MeshStore& meshes_;
  float lod_scale_;
  VkDeviceAddress palettes_ = 0;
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
