// Culls every picked instance against every view on the GPU, chooses its level of detail, and
// writes one indirect draw for each level of a mesh that a view sees. What blends gets a draw
// for each instance instead, from far to near.
//
// With a depth pyramid, the camera's instances are culled in two phases. The first picks those that
// look large, as occluders. Once the colour pass has drawn them, the second tests the rest against
// their depth. No phase looks at an earlier frame.
#pragma once

#include "render/batches.hpp"
#include "render/depth_pyramid.hpp"
#include "render/mesh_store.hpp"
#include "render/pass.hpp"

namespace sprawl {

/// Twin of `ViewTotals` in shaders/culling.glsl.
struct ViewTotals {
  std::array<std::uint32_t, draw_group_count> draws{};
  std::uint32_t instances_before_blended = 0;
  std::uint32_t instances = 0;
  std::uint32_t triangles = 0;
  std::uint32_t hidden_by_bake = 0;  ///< Triangles.
  std::uint32_t hidden_by_pyramid = 0;
};

/// Stands for a view where the camera's occluders are drawn. View 0 then draws the rest, but its
/// totals count both.
inline constexpr int occluders_view = most_views;
using CullTotals = std::array<ViewTotals, most_views + 1>;

/// For a frame that is done.
void add_totals(const CullTotals& totals, RenderStatistics& statistics);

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

  void resize(IVec2 size) override;
  void prepare(FrameState& state) override;
  bool record(FrameState& state) override;

  /// Whether view 0 has nothing to draw until `cull_behind_occluders`.
  [[nodiscard]] bool in_two_phases() const { return in_two_phases_; }
  /// Follows the drawing of `occluders_view`. Nothing may be rendering.
  void cull_behind_occluders(FrameState& state) const;

  [[nodiscard]] DrawConstants constants(int view) const {
    return {.view = view == occluders_view ? 0 : view,
            .meshes = meshes_.records(),
            .palettes = palettes_};
  }
  /// Whether any mesh of the group was picked.
  [[nodiscard]] bool has(DrawGroup group) const {
    return group_starts_[std::to_underlying(group) + 1] > group_starts_[std::to_underlying(group)];
  }
  /// Draws all of the group that `view` sees, in one call.
  void draw_group(gpu::Recording& recording, int view, DrawGroup group) const;

 private:
  /// Twin of the constants in shaders/culling.glsl.
  enum class Phase : std::uint16_t { only, occluders, rest };

  /// Twin of the push constants in shaders/culling.glsl.
  struct Constants {
    VkDeviceAddress batches = 0;
    VkDeviceAddress meshes = 0;
    VkDeviceAddress mesh_order = 0;
    VkDeviceAddress counters = 0;
    VkDeviceAddress draws = 0;
    VkDeviceAddress visible = 0;
    VkDeviceAddress pyramid = 0;
    std::array<std::uint32_t, draw_group_count + 1> group_starts{};
    std::uint32_t draws_per_view = 0;
    std::uint32_t counters_per_view = 0;
    float lod_scale = 1.0F;
    std::array<std::uint16_t, 2> pixels{};
    Phase phase = Phase::only;
    std::uint16_t placing = 0;
    std::array<std::uint32_t, most_views> first_visible{};
  };

  void reserve(gpu::Recording& recording, gpu::Buffer& buffer, std::size_t size) const;
  void run_phase(FrameState& state, Phase phase) const;

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  const MeshStore& meshes_;
  float lod_scale_;
  VkDeviceAddress palettes_ = 0;
  gpu::Pipeline cull_;
  gpu::Pipeline plan_;
  gpu::Pipeline sort_;
  std::optional<DepthPyramid> pyramid_;
  bool in_two_phases_ = false;
  Constants constants_;
  gpu::Buffer counters_;  ///< For each view, mesh and level.
  gpu::Buffer draws_;     ///< The `CullTotals`, then each view's commands.
  gpu::Buffer visible_;
  std::uint32_t draws_per_view_ = 0;
  std::array<std::uint32_t, draw_group_count + 1> group_starts_{};  ///< In the order of meshes.
};

}  // namespace sprawl
