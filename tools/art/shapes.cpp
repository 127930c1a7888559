#include "art/shapes.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// The sum of the normals of the quadrilaterals around a point. One on the plane X = 0 counts their
/// mirror images too, so that no seam shows down the middle of a car.
Vec3 normal_at(const Sheet& sheet, std::size_t row, std::size_t column) {
  Vec3 sum{};
  for (std::size_t near = std::max<std::size_t>(row, 1) - 1; near <= row && near + 1 < sheet.size();
       ++near) {
    for (std::size_t low = std::max<std::size_t>(column, 1) - 1;
         low <= column && low + 1 < sheet[near].size(); ++low) {
      const Vec3 normal = glm::cross(sheet[near][low + 1] - sheet[near + 1][low],
                                     sheet[near + 1][low + 1] - sheet[near][low]);
      sum += normal / std::max(glm::length(normal), 1e-6F);
    }
  }
  sum.x = sheet[row][column].x == 0.0F ? 0.0F : sum.x;
  return glm::length(sum) > 0.0F ? glm::normalize(sum) : Vec3(0.0F, 1.0F, 0.0F);
}

}  // namespace

void add_sheet(MeshBuilder& mesh, const Sheet& sheet, std::span<const Material> materials) {
  struct Corner {
    Vec3 position;
    std::uint32_t vertex;
  };
  const auto add_triangle = [&](const Corner& first, const Corner& second, const Corner& third) {
    if (glm::length(glm::cross(second.position - first.position, third.position - first.position)) >
        1e-6F) {
      mesh.add_triangle(first.vertex, second.vertex, third.vertex);
    }
  };
  for (std::size_t strip = 0; strip + 1 < sheet.size(); ++strip) {
    const Material& material = materials[strip % materials.size()];
    const auto corner = [&](std::size_t row, std::size_t column) {
      const Vec3 position = sheet[row][column];
      return Corner{position,
                    mesh.add_vertex(position, normal_at(sheet, row, column), {}, material)};
    };
    std::array<Corner, 2> low{corner(strip, 0), corner(strip + 1, 0)};
    for (std::size_t column = 1; column < sheet[strip].size(); ++column) {
      const std::array<Corner, 2> high{corner(strip, column), corner(strip + 1, column)};
      add_triangle(low[0], high[0], high[1]);
      add_triangle(low[0], high[1], low[1]);
      low = high;
    }
  }
}

void add_box(MeshBuilder& mesh, const Box& box, const Material& material) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const bool far_side : {false, true}) {
      const auto corner = [&](bool first, bool second) {
        glm::bvec3 at_max;
        at_max[axis] = far_side;
        at_max[(axis + 1) % 3] = far_side ? first : second;
        at_max[(axis + 2) % 3] = far_side ? second : first;
        return FaceCorner{glm::mix(box.min, box.max, at_max)};
      };
      mesh.add_face(
          {corner(false, false), corner(true, false), corner(true, true), corner(false, true)},
          material);
    }
  }
}

void add_tube(MeshBuilder& mesh, const TubeEnd& from, const TubeEnd& to, int sides,
              const Material& material) {
  const Vec3 axis = glm::normalize(to.centre - from.centre);
  const Vec3 first = glm::normalize(glm::cross(axis, Vec3(0.6F, 0.0F, 0.8F)));
  const Vec3 second = glm::cross(axis, first);
  std::vector<std::array<std::uint32_t, 2>> seams;
  for (int side = 0; side < sides; ++side) {
    const float angle = 2.0F * pi * static_cast<float>(side) / static_cast<float>(sides);
    const Vec3 out = first * std::cos(angle) + second * std::sin(angle);
    seams.push_back({mesh.add_vertex(from.centre + out * from.radius, out, {}, material),
                     mesh.add_vertex(to.centre + out * to.radius, out, {}, material)});
  }
  for (int side = 0; side < sides; ++side) {
    const auto [low, high] = seams[side];
    const auto [next_low, next_high] = seams[(side + 1) % sides];
    mesh.add_triangle(low, next_low, next_high);
    mesh.add_triangle(low, next_high, high);
  }
}

}  // namespace sprawl
