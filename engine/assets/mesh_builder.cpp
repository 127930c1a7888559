#include "assets/mesh_builder.hpp"

#include "core/error.hpp"

namespace sprawl {

std::uint32_t MeshBuilder::add_vertex(const Vec3& position, const Vec3& normal, const Vec2& uv,
                                      const Material& material) {
  const glm::vec<3, std::int8_t> packed(glm::round(normal * 127.0F));
  mesh_.vertices.push_back({position, {packed.x, packed.y, packed.z, 0}, uv, material});
  mesh_.bounds.add(position);
  return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
}

void MeshBuilder::add_triangle(std::uint32_t first, std::uint32_t second, std::uint32_t third) {
  mesh_.indices.insert(mesh_.indices.end(), {first, second, third});
}

void MeshBuilder::add_face(std::span<const FaceCorner> corners, const Material& material) {
  Vec3 twice_area{};
  for (std::size_t corner = 2; corner < corners.size(); ++corner) {
    twice_area += glm::cross(corners[corner - 1].position - corners[0].position,
                             corners[corner].position - corners[0].position);
  }
  if (glm::length(twice_area) < 1e-6F) {
    return;
  }
  const Vec3 normal = glm::normalize(twice_area);
  const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
  for (const FaceCorner& corner : corners) {
    add_vertex(corner.position, normal, corner.uv, material);
  }
  for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
    add_triangle(first, first + corner - 1, first + corner);
  }
}

std::uint32_t MeshBuilder::indices_in_levels() const {
  return mesh_.levels.empty() ? 0
                              : mesh_.levels.back().first_index + mesh_.levels.back().index_count;
}

void MeshBuilder::end_level(float farthest) {
  require(mesh_.levels.size() < most_mesh_levels, "a mesh has at most four levels");
  const std::uint32_t first = indices_in_levels();
  mesh_.levels.push_back(
      {first, static_cast<std::uint32_t>(mesh_.indices.size()) - first, farthest});
}

Mesh MeshBuilder::finish() && {
  if (indices_in_levels() < mesh_.indices.size()) {
    end_level(MeshLevel{}.farthest);
  }
  return std::move(mesh_);
}

}  // namespace sprawl
