#include "model/finish_mesh.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "model/loose_leaves.hpp"

namespace sprawl {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr float pixels_per_radian = 935.0F;  // 1,080 rows over 60 degrees.
constexpr std::size_t fewest_indices_to_simplify = 3 * 64;

const float* positions_of(const Mesh& mesh) {
  return &mesh.vertices[0].position.x;
}

template <class Element>
void remap(std::vector<Element>& elements, const Indices& places, std::size_t count) {
  if (!elements.empty()) {
    meshopt_remapVertexBuffer(elements.data(), elements.data(), elements.size(), sizeof(Element),
                              places.data());
    elements.resize(count);
  }
}

void remap_vertices(Mesh& mesh, const Indices& places, std::size_t count) {
  meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                           places.data());
  remap(mesh.vertices, places, count);
  remap(mesh.skin, places, count);
  for (MorphTarget& morph : mesh.morphs) {
    remap(morph.deltas, places, count);
  }
}

void weld(Mesh& mesh) {
  const auto alike = [&](unsigned first, unsigned second) {
    const auto same = [&](const auto& list) {
      return list.empty() || std::ranges::equal(std::as_bytes(std::span(&list[first], 1)),
                                                std::as_bytes(std::span(&list[second], 1)));
    };
    return same(mesh.vertices) && same(mesh.skin) &&
           std::ranges::all_of(mesh.morphs, same, &MorphTarget::deltas);
  };
  Indices places(mesh.vertices.size());
  const std::size_t count =
      meshopt_generateVertexRemapCustom(places.data(), mesh.indices.data(), mesh.indices.size(),
                                        positions_of(mesh), places.size(), sizeof(Vertex), alike);
  remap_vertices(mesh, places, count);
}

/// Creases may be smoothed over, or a flat-shaded model could not be simplified at all, but not
/// the seams of textures, materials, colours and bones.
std::vector<unsigned char> seams_of(const Mesh& mesh) {
  Indices twins(mesh.vertices.size());
  meshopt_generatePositionRemap(twins.data(), positions_of(mesh), twins.size(), sizeof(Vertex));
  std::vector<unsigned char> marks(twins.size());
  for (std::size_t index = 0; index < twins.size(); ++index) {
    const Vertex& vertex = mesh.vertices[index];
    const Vertex& twin = mesh.vertices[twins[index]];
    if (vertex.uv != twin.uv || vertex.material.detail != twin.material.detail ||
        vertex.material.colour != twin.material.colour ||
        (!mesh.skin.empty() && mesh.skin[index].bones != mesh.skin[twins[index]].bones)) {
      marks[index] = meshopt_SimplifyVertex_Protect;
    }
  }
  return marks;
}

void add_coarser_levels(Mesh& mesh) {
  constexpr std::array largest_errors{0.01F, 0.04F, 0.15F};  // Shares of the mesh's size.
  constexpr std::array attribute_weights{0.3F, 0.3F, 0.3F, 0.5F, 0.5F, 0.5F};
  std::vector<std::array<float, attribute_weights.size()>> attributes;
  for (const Vertex& vertex : mesh.vertices) {
    const Colour colour = vertex.material.colour;
    const Vec3 normal = Vec3(vertex.normal[0], vertex.normal[1], vertex.normal[2]) / 127.0F;
    const Vec3 shares = Vec3(colour.red, colour.green, colour.blue) / 255.0F;
    attributes.push_back({normal.x, normal.y, normal.z, shares.r, shares.g, shares.b});
  }
  const std::vector<unsigned char> seams = seams_of(mesh);
  const float size = meshopt_simplifyScale(positions_of(mesh), seams.size(), sizeof(Vertex));
  const unsigned options =
      meshopt_SimplifyPermissive | (mesh.skin.empty() ? 0 : meshopt_SimplifyRegularize);
  float error_so_far = 0.0F;
  for (const float largest_error : largest_errors) {
    const MeshLevel finer = mesh.levels.back();
    Indices coarse(finer.index_count);
    float error = 0.0F;
    coarse.resize(meshopt_simplifyWithAttributes(
        coarse.data(), &mesh.indices[finer.first_index], finer.index_count, positions_of(mesh),
        seams.size(), sizeof(Vertex), attributes[0].data(), sizeof attributes[0],
        attribute_weights.data(), attribute_weights.size(), seams.data(),
        finer.index_count / 12 * 3, largest_error, options, &error));
    if (coarse.empty() || coarse.size() * 10 > std::size_t{finer.index_count} * 7) {
      continue;
    }
    error_so_far += error;
    // Morphs and skins bend what is flat at rest, so no level takes over from close by.
    const float nearest = size * 6.0F * static_cast<float>(mesh.levels.size());
    mesh.levels.back().farthest = std::max(error_so_far * size * pixels_per_radian, nearest);
    mesh.levels.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                           static_cast<std::uint32_t>(coarse.size())});
    mesh.indices.append_range(coarse);
  }
}

/// Each has a third of the leaves. A crown is a blur of them, so it may change by more than a
/// pixel.
void add_thinner_levels(Mesh& mesh, const LooseLeaves& leaves) {
  constexpr float leaf_pixels = 16.0F;  // Across a leaf of a level, where that takes over.
  constexpr float wood_pixels = 3.0F;   // Of error there.
  constexpr std::size_t fewest_leaves = 30;
  const float size =
      meshopt_simplifyScale(positions_of(mesh), mesh.vertices.size(), sizeof(Vertex));
  for (std::size_t step = 3;
       mesh.levels.size() < most_mesh_levels && leaves.count() / step >= fewest_leaves; step *= 3) {
    const float span = leaves.span() * std::sqrt(static_cast<float>(step));
    const float distance = std::max(span * pixels_per_radian / leaf_pixels,
                                    2.0F * size * static_cast<float>(mesh.levels.size()));
    Indices coarse = leaves.wood();
    coarse.resize(meshopt_simplify(
        coarse.data(), coarse.data(), coarse.size(), positions_of(mesh), mesh.vertices.size(),
        sizeof(Vertex), coarse.size() / (3 * step) * 3, wood_pixels * distance / pixels_per_radian,
        meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPrune));
    coarse.append_range(leaves.thin(mesh, step));
    mesh.levels.back().farthest = distance;
    mesh.levels.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                           static_cast<std::uint32_t>(coarse.size())});
    mesh.indices.append_range(coarse);
  }
}

}  // namespace

void finish_mesh(Mesh& mesh, bool lods) {
  weld(mesh);
  mesh.levels = {{0, static_cast<std::uint32_t>(mesh.indices.size())}};
  if (lods && mesh.indices.size() >= fewest_indices_to_simplify) {
    if (const LooseLeaves leaves(mesh); leaves.count() > 0) {
      add_thinner_levels(mesh, leaves);
    } else {
      add_coarser_levels(mesh);
    }
  }
  // Triangles that blend are drawn in the artist's order.
  if (mesh.materials.empty() || mesh.materials[0].alpha != AlphaMode::blend) {
    for (const MeshLevel& level : mesh.levels) {
      std::uint32_t* first = &mesh.indices[level.first_index];
      meshopt_optimizeVertexCache(first, first, level.index_count, mesh.vertices.size());
    }
  }
  Indices places(mesh.vertices.size());
  remap_vertices(mesh, places,
                 meshopt_optimizeVertexFetchRemap(places.data(), mesh.indices.data(),
                                                  mesh.indices.size(), places.size()));
  for (const Vertex& vertex : mesh.vertices) {
    mesh.bounds.add(vertex.position);
  }
}

Mesh collision_mesh(std::span<const Vec3> points, Indices indices) {
  constexpr std::size_t most = 3 * 20'000;
  constexpr std::size_t most_to_simplify_with_care = 15 * most;
  Mesh mesh{.indices = std::move(indices)};
  for (const Vec3& point : points) {
    mesh.vertices.push_back({point});
  }
  weld(mesh);
  Indices& kept = mesh.indices;
  if (kept.size() > most && kept.size() <= most_to_simplify_with_care) {
    kept.resize(meshopt_simplify(kept.data(), kept.data(), kept.size(), positions_of(mesh),
                                 mesh.vertices.size(), sizeof(Vertex), most, 0.02F));
  }
  if (kept.size() > most) {
    kept.resize(meshopt_simplifySloppy(kept.data(), kept.data(), kept.size(), positions_of(mesh),
                                       mesh.vertices.size(), sizeof(Vertex), most, 1.0F));
  }
  if (kept.empty()) {
    return {};
  }
  finish_mesh(mesh, false);
  return mesh;
}

}  // namespace sprawl
