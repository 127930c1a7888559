#include "render/terrain_nodes.hpp"

#include <algorithm>

#include "core/profile.hpp"
#include "render/horizon.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t node_triangles = 2 * node_cells * node_cells;

}  // namespace

TerrainNodes::TerrainNodes(const gpu::Device& device)
    : indices_(device, sizeof(std::uint16_t) * 3 * node_triangles, gpu::Memory::upload) {
  constexpr int row = node_cells + 1;
  auto* next = reinterpret_cast<std::uint16_t*>(indices_.data());
  for (int cell = 0; cell < node_cells * node_cells; ++cell) {
    for (const int corner : {0, row, row + 1, 0, row + 1, 1}) {
      *next++ = cell / node_cells * row + cell % node_cells + corner;
    }
  }
}

std::vector<gpu::VertexStream> TerrainNodes::vertex_streams() {
  return {{sizeof(TerrainNode),
           VK_VERTEX_INPUT_RATE_INSTANCE,
           {{VK_FORMAT_R32G32B32_SINT, offsetof(TerrainNode, first_cell)},
            {VK_FORMAT_R32_SFLOAT, offsetof(TerrainNode, detail)},
            {VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(TerrainNode, edge_details)},
            {VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(TerrainNode, corner_details)},
            {VK_FORMAT_R8G8B8A8_UINT, offsetof(TerrainNode, edge_steps)},
            {VK_FORMAT_R16G16B16A16_UINT, offsetof(TerrainNode, slots)},
            {VK_FORMAT_R16G16_UINT, offsetof(TerrainNode, surface_level)}}}};
}

void TerrainNodes::pick(gpu::Recording& recording, TerrainTree& tree, const Views& views,
                        int view_count, float rows, float horizon, const Horizon& baked) {
  SPRAWL_ZONE("pick terrain");
  struct Seen {
    float distance;
    std::uint32_t views;
    const TerrainTree::Leaf* leaf;
  };
  std::vector<Seen> seen;
  hidden_triangles_ = 0;
  const float pixels_per_metre = rows / (2.0F * views.half_extent().y);
  for (const TerrainTree::Leaf& leaf : tree.select(views.eye(), pixels_per_metre)) {
    const float distance = glm::length(from_above(leaf.bounds.nearest({})));
    std::uint32_t mask = views.seeing(leaf.bounds, {}) & ((1U << view_count) - 1);
    if ((mask & 1U) != 0 && distance <= horizon && baked.hides(leaf.bounds)) {
      mask &= ~1U;
      hidden_triangles_ += node_triangles;
    }
    if (mask != 0 && distance <= horizon) {
      seen.push_back({distance, mask, &leaf});
    }
  }
  std::ranges::stable_sort(seen, {}, &Seen::distance);

  std::array<std::vector<TerrainNode>, most_views> nodes;
  for (const Seen& one : seen) {
    const TerrainNode node = tree.node_of(*one.leaf);
    for (int view = 0; view < view_count; ++view) {
      if ((one.views >> view & 1U) != 0) {
        nodes[view].push_back(node);
      }
    }
  }
  for (int view = 0; view < most_views; ++view) {
    nodes_[view] = recording.scratch_with(nodes[view]);
  }
}

void TerrainNodes::draw(gpu::Recording& recording, int view) const {
  const gpu::Scratch& nodes = nodes_[view];
  if (!nodes.bytes.empty()) {
    recording.bind_vertices(0, nodes.buffer, nodes.offset);
    vkCmdBindIndexBuffer(recording.commands(), indices_.handle(), 0, VK_INDEX_TYPE_UINT16);
    recording.draw_indexed(3 * node_triangles, nodes.bytes.size() / sizeof(TerrainNode));
  }
}

std::uint32_t TerrainNodes::triangles() const {
  std::uint32_t count = 0;
  for (int view = 0; view < most_views; ++view) {
    count += triangles_of(view);
  }
  return count;
}

std::uint32_t TerrainNodes::triangles_of(int view) const {
  return nodes_[view].bytes.size() / sizeof(TerrainNode) * node_triangles;
}

}  // namespace sprawl
