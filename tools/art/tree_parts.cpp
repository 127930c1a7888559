#include "art/tree_parts.hpp"

#include <utility>

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr std::array<Vec2, 4> card_corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

std::uint8_t in_byte(float share) {
  return static_cast<std::uint8_t>(std::round(255.0F * glm::clamp(share, 0.0F, 1.0F)));
}

Material leaf_material(const Leaves& leaves, const CrownLight& light, float freedom,
                       float puff_radius = 0.0F) {
  Material material{leaves.colour,
                    Surface::foliage,
                    {std::to_underlying(leaves.spray), in_byte(puff_radius / puff_unit / 255.0F),
                     in_byte(freedom)}};
  material.colour.alpha = in_byte(light.openness);
  return material;
}

/// Joins the last two rows of `count` vertices, of which `last` is the very last.
void join_rows(MeshBuilder& mesh, std::uint32_t last, std::uint32_t count) {
  for (std::uint32_t high = last + 1 - count; high < last; ++high) {
    mesh.add_triangle(high - count, high - count + 1, high + 1);
    mesh.add_triangle(high - count, high + 1, high);
  }
}

void close_card(MeshBuilder& mesh, std::uint32_t last) {
  mesh.add_triangle(last - 3, last - 2, last - 1);
  mesh.add_triangle(last - 3, last - 1, last);
}

}  // namespace

void add_limb(MeshBuilder& mesh, std::span<const Knot> knots, int sides, const Wood& wood,
              const CrownLighting& lighting) {
  Vec3 first(0.6F, 0.02F, 0.8F);
  float along = 0.0F;
  for (std::size_t index = 0; index < knots.size(); ++index) {
    const auto& [centre, radius] = knots[index];
    const Vec3 before = knots[index > 0 ? index - 1 : 0].centre;
    const Vec3 axis = glm::normalize(knots[std::min(index + 1, knots.size() - 1)].centre - before);
    first = glm::normalize(first - axis * glm::dot(first, axis));
    along += glm::distance(centre, before);
    Material material{wood.colour, Surface::matte, {std::to_underlying(wood.bark)}};
    material.colour.alpha = in_byte(lighting(centre).openness);
    std::uint32_t last = 0;
    for (int side = 0; side <= sides; ++side) {
      const float turn = static_cast<float>(side) / static_cast<float>(sides);
      const Vec3 out = glm::angleAxis(2.0F * pi * turn, axis) * first;
      last = mesh.add_vertex(centre + out * radius, out, {turn, along}, material);
    }
    if (index > 0) {
      join_rows(mesh, last, sides + 1);
    }
  }
}

void add_card(MeshBuilder& mesh, const Vec3& middle, const Vec3& along, const Vec3& across,
              const Leaves& leaves, const CrownLighting& lighting) {
  std::uint32_t last = 0;
  for (const Vec2& corner : card_corners) {
    const Vec3 place = middle + across * corner.x + along * corner.y;
    const CrownLight light = lighting(place);
    last = mesh.add_vertex(place, light.normal, corner,
                           leaf_material(leaves, light, 0.6F + 0.4F * corner.y));
  }
  close_card(mesh, last);
}

void add_puff(MeshBuilder& mesh, const Knot& ball, const Leaves& leaves, const CrownLight& light) {
  const Material material = leaf_material(leaves, light, 0.5F, ball.radius);
  const float radius = static_cast<float>(material.detail[1]) * puff_unit;
  std::uint32_t last = 0;
  for (const Vec2& corner : card_corners) {
    last =
        mesh.add_vertex(ball.centre + Vec3(corner * radius, 0.0F), light.normal, corner, material);
  }
  close_card(mesh, last);
}

void add_frond(MeshBuilder& mesh, const Frond& frond, const Leaves& leaves,
               const CrownLighting& lighting) {
  const Vec3 out(std::cos(frond.bearing), 0.0F, std::sin(frond.bearing));
  const Vec3 across = glm::cross(out, up);
  const auto steps = static_cast<float>(frond.segments);
  const auto heading = [&](float share) {
    return glm::angleAxis(frond.pitch + frond.curl * share, across) * out;
  };
  Vec3 spine = frond.start;
  for (int row = 0; row <= frond.segments; ++row) {
    const float share = static_cast<float>(row) / steps;
    const Vec3 above = glm::cross(across, heading(share));
    std::uint32_t last = 0;
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
      const Vec3 place = spine + (across * side * std::cos(frond.fold) -
                                  above * std::abs(side) * std::sin(frond.fold)) *
                                     frond.half_width;
      const CrownLight light = lighting(place);
      last =
          mesh.add_vertex(place, glm::normalize(light.normal + 0.5F * above + 0.4F * side * across),
                          {side, 2.0F * share - 1.0F}, leaf_material(leaves, light, share));
    }
    if (row > 0) {
      join_rows(mesh, last, 3);
    }
    spine += heading(share + 0.5F / steps) * frond.length / steps;
  }
}

Vec3 spread_direction(int index, int count) {
  constexpr float golden_angle = 2.399963F;
  const float height = 1.0F - (2.0F * static_cast<float>(index) + 1.0F) / static_cast<float>(count);
  const float angle = golden_angle * static_cast<float>(index);
  return at_height(Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(1.0F - height * height),
                   height);
}

Vec3 scatter(Random& random) {
  return {random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
}

Colour sunned(Colour colour, float sunniness) {
  const Vec3 mixed = Vec3(colour.red, colour.green, colour.blue) / 255.0F *
                     (1.0F + sunniness * Vec3(0.17F, 0.11F, 0.02F));
  return {in_byte(mixed.r), in_byte(mixed.g), in_byte(mixed.b)};
}

}  // namespace sprawl
