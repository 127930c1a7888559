#include "render/cull_pass.hpp"

#include "render/scene_instances.hpp"

namespace sprawl {
namespace {

/// Twin of the push constants in shaders/culling.glsl.
struct CullConstants {
  VkDeviceAddress batches = 0;
  VkDeviceAddress meshes = 0;
  VkDeviceAddress mesh_order = 0;
  VkDeviceAddress counters = 0;
  VkDeviceAddress draws = 0;
  VkDeviceAddress visible = 0;
  std::array<std::uint32_t, draw_group_count + 1> group_starts{};
  std::uint32_t draws_per_view = 0;
  std::uint32_t counters_per_view = 0;
  float lod_scale = 1.0F;
  std::uint32_t placing = 0;
  std::array<std::uint32_t, most_views> first_visible{};
};

/// Twins of those in shaders/sort_blended.comp.
constexpr std::uint32_t most_sorted = 2048;
constexpr std::uint32_t sorting_threads = 64;

constexpr VkPipelineStageFlags2 compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;

}  // namespace

std::unique_ptr<Pass> make_cull_pass(const PassSetup& setup) {
  return std::make_unique<CullPass>(setup);
}

CullPass::CullPass(const PassSetup& setup)
    : Pass({"cull", {"batches"}, {"draws"}}),
      device_(setup.device),
      bindings_(setup.bindings),
      meshes_(setup.meshes),
      lod_scale_(setup.settings.lod_scale),
      cull_(gpu::make_compute_pipeline(bindings_, "cull.comp")),
      plan_(gpu::make_compute_pipeline(bindings_, "plan_draws.comp")),
      sort_(gpu::make_compute_pipeline(bindings_, "sort_blended.comp")) {}

std::vector<gpu::VertexStream> CullPass::vertex_streams() {
  constexpr std::uint32_t material = offsetof(Vertex, material);
  return {{sizeof(Vertex),
           VK_VERTEX_INPUT_RATE_VERTEX,
           {{VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
            {VK_FORMAT_R8G8B8A8_SNORM, offsetof(Vertex, normal)},
            {VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
            {VK_FORMAT_R8G8B8A8_UNORM, material + offsetof(Material, colour)},
            {VK_FORMAT_R8G8B8A8_UINT, material + offsetof(Material, surface)}}},
          {sizeof(Instance),
           VK_VERTEX_INPUT_RATE_INSTANCE,
           {{VK_FORMAT_R32G32B32_SFLOAT, offsetof(Pose, position)},
            {VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Pose, rotation)},
            {VK_FORMAT_R32_SFLOAT, offsetof(Pose, scale)},
            {VK_FORMAT_R8G8B8A8_UNORM, offsetof(Instance, tint)},
            {VK_FORMAT_R32G32_UINT, offsetof(Instance, mesh)}}}};
}

void CullPass::reserve(gpu::Recording& recording, gpu::Buffer& buffer, std::size_t size) const {
  if (buffer.size() <= size) {
    recording.retire(
        std::exchange(buffer, gpu::Buffer(device_, 2 * size + 4096, gpu::Memory::device)));
  }
}

void CullPass::prepare(FrameState& state) {
  state.culled = this;
  palettes_ = state.contents.entities.palettes();
}

// The instances are tested twice: once to count those of each draw, and once, when the draws have
// been laid out, to put each in its place.
bool CullPass::record(FrameState& state) {
  gpu::Recording& recording = state.recording;
  const Batches& batches = state.batches;
  const int views = state.views.count();
  std::vector<std::uint32_t> order;
  for (int group = 0; group < draw_group_count; ++group) {
    order.append_range(batches.meshes[group]);
    group_starts_[group + 1] = order.size();
  }
  draws_per_view_ = order.size() * most_mesh_levels + (has(DrawGroup::blended) ? most_sorted : 0);
  CullConstants constants{.batches = recording.scratch_with(batches.list).address,
                          .meshes = meshes_.records(),
                          .mesh_order = recording.scratch_with(order).address,
                          .group_starts = group_starts_,
                          .draws_per_view = draws_per_view_,
                          .counters_per_view = std::max(meshes_.id_limit(), 1U) * most_mesh_levels,
                          .lod_scale = lod_scale_ * state.detail * state.frame.camera.zoom()};
  std::uint32_t candidates = 0;
  for (int view = 0; view < views; ++view) {
    constants.first_visible[view] =
        std::exchange(candidates, candidates + batches.candidates[view]);
  }
  const std::size_t counter_bytes = sizeof(std::uint32_t) * views * constants.counters_per_view;
  reserve(recording, counters_, counter_bytes);
  reserve(recording, draws_,
          sizeof(CullTotals) + sizeof(VkDrawIndexedIndirectCommand) * views * draws_per_view_);
  reserve(recording, visible_, candidates * sizeof(Instance));
  constants.counters = counters_.address();
  constants.draws = draws_.address();
  constants.visible = visible_.address();

  const auto dispatch = [&](const gpu::Pipeline& pipeline, std::size_t groups) {
    recording.barrier(transfer | compute, compute);
    recording.bind(pipeline, VK_PIPELINE_BIND_POINT_COMPUTE);
    bindings_.push(recording, constants);
    vkCmdDispatch(recording.commands(), groups, 1, 1);
  };
  vkCmdFillBuffer(recording.commands(), counters_.handle(), 0, counter_bytes, 0);
  vkCmdFillBuffer(recording.commands(), draws_.handle(), 0, sizeof(CullTotals), 0);
  dispatch(cull_, batches.list.size());
  dispatch(plan_, views);
  constants.placing = 1;
  dispatch(cull_, batches.list.size());
  if (has(DrawGroup::blended)) {
    dispatch(sort_, most_sorted / sorting_threads);
  }
  recording.barrier(transfer | compute, transfer | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
                                            VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
                                            VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT |
                                            VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT);
  const VkBufferCopy region{0, 0, sizeof(CullTotals)};
  vkCmdCopyBuffer(recording.commands(), draws_.handle(), state.totals.handle(), 1, &region);
  return true;
}

void CullPass::draw_group(gpu::Recording& recording, int view, DrawGroup group) const {
  const std::size_t index = std::to_underlying(group);
  const std::size_t first = std::size_t{group_starts_[index]} * most_mesh_levels;
  const std::size_t end =
      group == DrawGroup::blended ? draws_per_view_ : group_starts_[index + 1] * most_mesh_levels;
  const std::size_t command = static_cast<std::size_t>(view) * draws_per_view_ + first;
  meshes_.bind(recording);
  recording.bind_vertices(1, visible_.handle());
  recording.draw_indirect(draws_,
                          sizeof(CullTotals) + sizeof(VkDrawIndexedIndirectCommand) * command,
                          sizeof(ViewTotals) * view + sizeof(std::uint32_t) * index, end - first);
}

}  // namespace sprawl
