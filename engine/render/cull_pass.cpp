#include "render/cull_pass.hpp"

#include "render/scene_instances.hpp"
#include "render/terrain_nodes.hpp"

namespace sprawl {
namespace {

/// Twins of those in shaders/sort_blended.comp.
constexpr std::uint32_t most_sorted = 2048;
constexpr std::uint32_t sorting_threads = 64;

constexpr VkPipelineStageFlags2 compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
constexpr VkPipelineStageFlags2 drawing =
    VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
    VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT;

void add_count(RenderStatistics& statistics, const std::string& name, std::uint32_t number) {
  const auto count = std::ranges::find(statistics.counts, name, &Count::name);
  (count != statistics.counts.end() ? *count : statistics.counts.emplace_back(name)).number +=
      number;
}

/// A bit for each mesh that can be seen through.
std::vector<std::uint32_t> see_through_bits(const Batches& batches, std::uint32_t id_limit) {
  std::vector<std::uint32_t> bits(id_limit / 32 + 1);
  for (const DrawGroup group : {DrawGroup::masked, DrawGroup::leafy, DrawGroup::blended}) {
    for (const std::uint32_t mesh : batches.meshes[std::to_underlying(group)]) {
      bits[mesh / 32] |= 1U << mesh % 32;
    }
  }
  return bits;
}

}  // namespace

void add_totals(const CullTotals& totals, RenderStatistics& statistics) {
  statistics.instances = totals[0].instances;
  for (int view = 0; view < most_views; ++view) {
    statistics.triangles += totals[view].triangles;
    (view == 0 ? statistics.mesh_triangles : statistics.shadow_triangles) += totals[view].triangles;
  }
  add_count(statistics, "camera_triangles", totals[0].triangles);
  add_count(statistics, "hidden_by_bake", totals[0].hidden_by_bake);
  add_count(statistics, "hidden_by_pyramid", totals[0].hidden_by_pyramid);
}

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
      sort_(gpu::make_compute_pipeline(bindings_, "sort_blended.comp")) {
  if (setup.settings.occlusion.depth_pyramid) {
    pyramid_.emplace(setup);
  }
}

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

void CullPass::resize(IVec2 size) {
  if (pyramid_) {
    pyramid_->resize(size);
  }
}

void CullPass::prepare(FrameState& state) {
  state.culled = this;
  palettes_ = state.contents.entities.palettes();
  in_two_phases_ = pyramid_ && state.frame.occlusion && state.contents.world != nullptr;
  if (in_two_phases_) {
    DepthPyramid::prepare(state);
  }
  add_count(state.statistics, "camera_triangles", state.terrain.triangles_of(0));
  add_count(state.statistics, "hidden_by_bake", state.terrain.hidden_triangles());
}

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
  order.append_range(see_through_bits(batches, meshes_.id_limit()));
  constants_ = {.batches = recording.scratch_with(batches.list).address,
                .meshes = meshes_.records(),
                .mesh_order = recording.scratch_with(order).address,
                .group_starts = group_starts_,
                .draws_per_view = draws_per_view_,
                .counters_per_view = std::max(meshes_.id_limit(), 1U) * most_mesh_levels,
                .lod_scale = lod_scale_ * state.detail * state.frame.camera.zoom()};
  const IVec2 pixels = state.targets.depth.size();
  constants_.pixels = {static_cast<std::uint16_t>(pixels.x), static_cast<std::uint16_t>(pixels.y)};
  constants_.pyramid = pyramid_ ? pyramid_->address() : 0;
  std::uint32_t candidates = 0;
  for (int view = 0; view < views; ++view) {
    constants_.first_visible[view] =
        std::exchange(candidates, candidates + batches.candidates[view]);
  }
  const std::size_t lists = in_two_phases_ ? occluders_view + 1 : views;
  const std::size_t counter_bytes = sizeof(std::uint32_t) * lists * constants_.counters_per_view;
  reserve(recording, counters_, counter_bytes);
  reserve(recording, draws_,
          sizeof(CullTotals) + sizeof(VkDrawIndexedIndirectCommand) * lists * draws_per_view_);
  reserve(recording, visible_, candidates * sizeof(Instance));
  constants_.counters = counters_.address();
  constants_.draws = draws_.address();
  constants_.visible = visible_.address();
  vkCmdFillBuffer(recording.commands(), counters_.handle(), 0, counter_bytes, 0);
  vkCmdFillBuffer(recording.commands(), draws_.handle(), 0, sizeof(CullTotals), 0);
  run_phase(state, in_two_phases_ ? Phase::occluders : Phase::only);
  return true;
}

void CullPass::cull_behind_occluders(FrameState& state) const {
  require(pyramid_.has_value(), "a second phase has a pyramid");
  state.recording.end_pass("occluders");
  pyramid_->build(state);
  state.recording.barrier(drawing, compute);
  run_phase(state, Phase::rest);
  state.recording.end_pass("depth pyramid");
}

// The instances are tested twice: once to count those of each draw, and once, when the draws have
// been laid out, to put each in its place.
void CullPass::run_phase(FrameState& state, Phase phase) const {
  gpu::Recording& recording = state.recording;
  Constants constants = constants_;
  constants.phase = phase;
  const auto dispatch = [&](const gpu::Pipeline& pipeline, std::size_t groups) {
    recording.barrier(transfer | compute, compute);
    recording.bind(pipeline, VK_PIPELINE_BIND_POINT_COMPUTE);
    bindings_.push(recording, constants);
    vkCmdDispatch(recording.commands(), groups, 1, 1);
  };
  dispatch(cull_, state.batches.list.size());
  dispatch(plan_, phase == Phase::rest ? 1 : state.views.count());
  constants.placing = 1;
  dispatch(cull_, state.batches.list.size());
  if (phase != Phase::occluders && has(DrawGroup::blended)) {
    dispatch(sort_, most_sorted / sorting_threads);
  }
  recording.barrier(transfer | compute, transfer | drawing);
  if (phase != Phase::occluders) {
    const VkBufferCopy region{0, 0, sizeof(CullTotals)};
    vkCmdCopyBuffer(recording.commands(), draws_.handle(), state.totals.handle(), 1, &region);
  }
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
