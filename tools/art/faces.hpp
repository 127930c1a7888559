// Loose polygons, which can be bent, cut and painted before they become a mesh.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "assets/mesh_builder.hpp"

namespace sprawl {

struct Corner {
  Vec3 position{};
  Vec3 normal{};
  Material material;
};

/// Convex, nearly flat, and counter-clockwise from the front.
using Face = std::vector<Corner>;
using Faces = std::vector<Face>;

/// Flat-shaded. Repeated points are merged, and a face with no area is left out.
void add_polygon(Faces& faces, std::span<const Vec3> points, const Material& material);
void add(Faces& faces, Faces more);
/// Adds `right`, and its mirror image in the plane X = 0.
void add_pair(Faces& faces, const Faces& right);

/// Its length is twice the face's area.
[[nodiscard]] Vec3 area_vector(const Face& face);

/// Turns by degrees about Z, X and then Y, as a prefab's node does.
[[nodiscard]] Quat turn_of(const Vec3& degrees);
[[nodiscard]] Faces placed(Faces faces, const Vec3& position, const Vec3& degrees = {});
[[nodiscard]] Faces mirrored(Faces faces);
[[nodiscard]] Faces inside_out(Faces faces);
/// Moves every corner, and leaves the normals as they are.
[[nodiscard]] Faces bent(Faces faces, const std::function<Vec3(const Vec3&)>& moved);
/// Gives new normals, which are shared across edges of less than `crease` degrees.
[[nodiscard]] Faces smoothed(Faces faces, float crease);
[[nodiscard]] Faces repainted(Faces faces, const std::function<Material(const Corner&)>& paint);

/// From -1 to 1. It changes smoothly, over about one unit.
[[nodiscard]] float noise_at(const Vec3& place);
[[nodiscard]] Colour mix(Colour from, Colour to, float share);

/// Returns the positions of the vertices that it added, in order.
std::vector<Vec3> add_faces(MeshBuilder& mesh, const Faces& faces);

/// How much a level of detail shows.
enum class Detail : std::uint8_t { fine, middle, coarse };

template <class Value>
constexpr Value by_detail(Detail detail, Value fine, Value middle, Value coarse) {
  if (detail == Detail::fine) {
    return fine;
  }
  return detail == Detail::middle ? middle : coarse;
}

inline constexpr float any_distance = MeshLevel{}.farthest;

/// Has a level for each of `reaches`, in metres, from the finest.
[[nodiscard]] Mesh mesh_of(std::initializer_list<float> reaches,
                           const std::function<Faces(Detail)>& build);

}  // namespace sprawl
