#include "render/mesh_clusters.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace sprawl {
namespace {

struct ClusterSettings {
  std::size_t fewest_split = 192;  ///< Triangles. Fewer are not worth two draws.
  float narrowest_split = 40.0F;   ///< Metres between the middles of its outermost triangles.
};
constexpr ClusterSettings settings;

class Cutter {
 public:
  explicit Cutter(const Mesh& mesh) : mesh_(mesh), places_(mesh.vertices.size(), unplaced) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      Bounds<Vec2> bounds;
      for (const std::uint32_t vertex : std::span(mesh.indices).subspan(first, 3)) {
        bounds.add(from_above(mesh.vertices[vertex].position));
      }
      middles_.push_back(bounds.centre());
    }
  }

  /// Halves the ground that the triangles stand on, again and again.
  void cut(std::span<std::uint32_t> triangles, std::vector<Mesh>& clusters) {
    Bounds<Vec2> bounds;
    for (const std::uint32_t triangle : triangles) {
      bounds.add(middles_[triangle]);
    }
    const int axis = bounds.size().x > bounds.size().y ? 0 : 1;
    if (triangles.size() < settings.fewest_split ||
        bounds.size()[axis] < settings.narrowest_split) {
      clusters.push_back(gather(triangles));
      return;
    }
    const std::size_t beyond = std::ranges::stable_partition(triangles, [&](std::uint32_t one) {
                                 return middles_[one][axis] < bounds.centre()[axis];
                               }).size();
    cut(triangles.first(triangles.size() - beyond), clusters);
    cut(triangles.last(beyond), clusters);
  }

 private:
  static constexpr std::uint32_t unplaced = ~0U;

  [[nodiscard]] Mesh gather(std::span<const std::uint32_t> triangles) {
    Mesh cluster;
    std::vector<std::uint32_t> taken;
    for (const std::uint32_t triangle : triangles) {
      for (const std::uint32_t vertex : std::span(mesh_.indices).subspan(3UZ * triangle, 3)) {
        if (places_[vertex] == unplaced) {
          places_[vertex] = taken.size();
          taken.push_back(vertex);
        }
        cluster.indices.push_back(places_[vertex]);
      }
    }
    for (const std::uint32_t vertex : taken) {
      cluster.bounds.add(cluster.vertices.emplace_back(mesh_.vertices[vertex]).position);
      places_[vertex] = unplaced;
    }
    const auto kept_before = [&](std::uint32_t index) {
      return 3 * static_cast<std::uint32_t>(std::ranges::lower_bound(triangles, index / 3) -
                                            triangles.begin());
    };
    for (const MeshLevel& level : mesh_.levels) {
      const std::uint32_t first = kept_before(level.first_index);
      cluster.levels.push_back(
          {first, kept_before(level.first_index + level.index_count) - first, level.farthest});
    }
    return cluster;
  }

  const Mesh& mesh_;
  std::vector<Vec2> middles_;
  std::vector<std::uint32_t> places_;  ///< Of each vertex, in the cluster that is being gathered.
};

}  // namespace

std::vector<Mesh> clusters_of(const Mesh& mesh) {
  std::vector<std::uint32_t> triangles(mesh.indices.size() / 3);
  std::iota(triangles.begin(), triangles.end(), 0U);
  std::vector<Mesh> clusters;
  if (!triangles.empty()) {
    Cutter(mesh).cut(triangles, clusters);
  }
  return clusters;
}

}  // namespace sprawl
