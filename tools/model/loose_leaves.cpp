#include "model/loose_leaves.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

namespace sprawl {
namespace {

using Piece = LooseLeaves::Piece;

struct LeafSettings {
  std::size_t fewest = 100;
  std::size_t most_triangles = 32;  ///< Of one leaf.
  float largest = 0.2F;             ///< Of the whole mesh's size.
  float flatness = 0.5F;            ///< Its outline's area over its surface's. A solid has zero.
  float tilted_share = 0.4F;        ///< Windows and signs are upright or level, and leaves are not.
};
constexpr LeafSettings leaf_settings;

/// Triangles that touch at a corner are in one piece, whatever their normals and textures.
std::vector<Piece> pieces_of(const Mesh& mesh) {
  std::vector<std::uint32_t> leaders(mesh.vertices.size());
  meshopt_generatePositionRemap(leaders.data(), &mesh.vertices[0].position.x, leaders.size(),
                                sizeof(Vertex));
  const auto leader_of = [&](std::uint32_t vertex) {
    while (leaders[vertex] != vertex) {
      vertex = leaders[vertex] = leaders[leaders[vertex]];
    }
    return vertex;
  };
  for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
    const std::uint32_t first = leader_of(mesh.indices[index / 3 * 3]);
    leaders[leader_of(mesh.indices[index])] = first;
  }
  std::vector<Piece> pieces;
  std::vector<std::uint32_t> numbers(leaders.size());  // From 1.
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::uint32_t& number = numbers[leader_of(mesh.indices[first])];
    if (number == 0) {
      pieces.emplace_back();
      number = pieces.size();
    }
    Piece& piece = pieces[number - 1];
    std::array<Vec3, 3> corners{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      piece.indices.push_back(mesh.indices[first + corner]);
      corners[corner] = mesh.vertices[piece.indices.back()].position;
      piece.bounds.add(corners[corner]);
    }
    const Vec3 facing = glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0F;
    piece.facing += facing;
    piece.area += glm::length(facing);
  }
  return pieces;
}

bool is_tilted(const Piece& piece) {
  const float rise = std::abs(piece.facing.y) / glm::length(piece.facing);
  return rise > 0.05F && rise < 0.99F;
}

/// The tiles of a roof are tilted too, but in few ways.
bool face_every_way(std::span<const Piece> pieces) {
  constexpr std::size_t fewest_ways = 24;
  std::map<std::array<int, 3>, int> ways;
  for (const Piece& piece : pieces) {
    const glm::ivec3 way(glm::round(6.0F * glm::normalize(piece.facing)));
    ++ways[{way.x, way.y, way.z}];
  }
  return ways.size() >= fewest_ways &&
         static_cast<float>(std::ranges::count_if(pieces, is_tilted)) >=
             leaf_settings.tilted_share * static_cast<float>(pieces.size());
}

}  // namespace

LooseLeaves::LooseLeaves(const Mesh& mesh) {
  if (!mesh.skin.empty() || mesh.materials.empty() ||
      (!mesh.materials[0].two_sided && mesh.materials[0].alpha == AlphaMode::opaque)) {
    return;
  }
  const float size =
      meshopt_simplifyScale(&mesh.vertices[0].position.x, mesh.vertices.size(), sizeof(Vertex));
  std::vector<Piece> found;
  std::vector<Vec3> centres;
  for (Piece& piece : pieces_of(mesh)) {
    if (piece.indices.size() <= 3 * leaf_settings.most_triangles &&
        glm::length(piece.bounds.size()) <= leaf_settings.largest * size &&
        glm::length(piece.facing) > leaf_settings.flatness * piece.area) {
      centres.push_back(piece.bounds.centre());
      found.push_back(std::move(piece));
    } else {
      wood_.append_range(piece.indices);
    }
  }
  if (found.size() < leaf_settings.fewest || !face_every_way(found)) {
    return;
  }
  std::vector<std::uint32_t> places(found.size());
  meshopt_spatialSortRemap(places.data(), &centres[0].x, centres.size(), sizeof(Vec3));
  leaves_.resize(found.size());
  for (std::size_t index = 0; index < found.size(); ++index) {
    crown_.add(centres[index]);
    span_ += std::sqrt(found[index].area) / static_cast<float>(found.size());
    leaves_[places[index]] = std::move(found[index]);
  }
}

std::vector<std::uint32_t> LooseLeaves::thin(Mesh& mesh, std::size_t step) const {
  const float growth = std::sqrt(static_cast<float>(step));
  // Larger leaves would swell the crown, so they move in by as much.
  const Vec3 shrunk =
      glm::max(1.0F - (growth - 1.0F) * span_ / glm::max(crown_.size(), span_), 0.7F);
  std::vector<std::uint32_t> indices;
  for (std::size_t number = step / 2; number < leaves_.size(); number += step) {
    const Vec3 centre = leaves_[number].bounds.centre();
    const Vec3 moved = crown_.centre() + (centre - crown_.centre()) * shrunk;
    std::map<std::uint32_t, std::uint32_t> copies;
    for (const std::uint32_t index : leaves_[number].indices) {
      const auto [copy, is_new] = copies.try_emplace(index, mesh.vertices.size());
      if (is_new) {
        Vertex vertex = mesh.vertices[index];
        vertex.position = moved + (vertex.position - centre) * growth;
        mesh.vertices.push_back(vertex);
      }
      indices.push_back(copy->second);
    }
  }
  return indices;
}

}  // namespace sprawl
