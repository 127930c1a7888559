#include "art/forms.hpp"

#include <algorithm>

namespace sprawl {
namespace {

Vec2 around(int step, int steps) {
  const float angle = 2.0F * pi * (static_cast<float>(step) + 0.5F) / static_cast<float>(steps);
  return {std::sin(angle), std::cos(angle)};
}

float six_volumes(const Faces& faces, const Vec3& from) {
  float sum = 0.0F;
  for (const Face& face : faces) {
    sum += glm::dot(face[0].position - from, area_vector(face));
  }
  return sum;
}

}  // namespace

Faces loft(const std::vector<Ring>& rings, const std::vector<Material>& materials, Ends ends) {
  const auto material = [&](std::size_t strip) {
    return materials[std::min(strip, materials.size() - 1)];
  };
  Faces faces;
  for (std::size_t strip = 0; strip + 1 < rings.size(); ++strip) {
    const Ring& near = rings[strip];
    const Ring& far = rings[strip + 1];
    for (std::size_t side = 0; side < near.size(); ++side) {
      const std::size_t next = (side + 1) % near.size();
      std::array quad{near[side], near[next], far[next], far[side]};
      if (2 * side >= near.size()) {  // So that the diagonals of a symmetrical form are too.
        std::ranges::rotate(quad, quad.begin() + 1);
      }
      add_polygon(faces, quad, material(strip));
    }
  }
  Faces caps;
  add_polygon(caps, Ring(rings.front().rbegin(), rings.front().rend()), material(0));
  add_polygon(caps, rings.back(), material(rings.size() - 2));
  const bool inwards = six_volumes(faces, rings[0][0]) + six_volumes(caps, rings[0][0]) < 0.0F;
  if (ends == Ends::closed) {
    add(faces, std::move(caps));
  }
  return inwards ? inside_out(std::move(faces)) : faces;
}

Ring ellipse(const Vec3& centre, const Vec2& radii, int sides) {
  Ring ring;
  for (const Vec2& point : oval(from_above(centre), radii, sides)) {
    ring.push_back(at_height(point, centre.y));
  }
  return ring;
}

Outline oval(const Vec2& centre, const Vec2& radii, int sides) {
  Outline outline(sides);
  for (int side = 0; side < sides; ++side) {
    outline[side] = centre + radii * around(side, sides);
  }
  return outline;
}

Outline rectangle(const Vec2& low, const Vec2& high, float bevel) {
  if (bevel == 0.0F) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
  }
  return {{low.x + bevel, low.y},   {high.x - bevel, low.y},  {high.x, low.y + bevel},
          {high.x, high.y - bevel}, {high.x - bevel, high.y}, {low.x + bevel, high.y},
          {low.x, high.y - bevel},  {low.x, low.y + bevel}};
}

Outline line(const Vec2& from, const Vec2& to, float width) {
  const Vec2 aside = right_of(glm::normalize(to - from)) * width / 2.0F;
  return {from - aside, to - aside, to + aside, from + aside};
}

Faces block(const Vec3& low, const Vec3& high, const Material& material) {
  return slab(rectangle({low.z, low.y}, {high.z, high.y}), low.x, high.x, material);
}

Faces bevelled(const Vec3& low, const Vec3& high, float bevel, const Material& material) {
  const auto ring = [&](float height, float inset) {
    Ring points;
    for (const Vec2& point : rectangle(from_above(low) + inset, from_above(high) - inset,
                                       std::max(bevel - inset, 1e-6F))) {
      points.push_back(at_height(point, height));
    }
    return points;
  };
  return loft({ring(low.y, bevel), ring(low.y + bevel, 0.0F), ring(high.y - bevel, 0.0F),
               ring(high.y, bevel)},
              {material});
}

Faces slab(const Outline& side, float left, float right, const Material& material) {
  std::vector<Ring> rings(2);
  for (const Vec2& point : side) {
    rings[0].emplace_back(left, point.y, point.x);
    rings[1].emplace_back(right, point.y, point.x);
  }
  return loft(rings, {material});
}

Faces turned(const std::vector<Vec2>& profile, int sides, const std::vector<Material>& materials,
             Ends ends) {
  std::vector<Ring> rings;
  rings.reserve(profile.size());
  for (const Vec2& point : profile) {
    rings.push_back(ellipse({0.0F, point.y, 0.0F}, Vec2(point.x), sides));
  }
  return smoothed(loft(rings, materials, ends),
                  std::max(380.0F / static_cast<float>(sides), 42.0F));
}

Faces rod(const Vec3& from, const Vec3& to, float radius, int sides, const Material& material) {
  const Vec3 along = to - from;
  const float slope = std::atan2(glm::length(from_above(along)), along.y);
  return placed(turned({{radius, 0.0F}, {radius, glm::length(along)}}, sides, {material}), from,
                glm::degrees(Vec3(slope, std::atan2(along.x, along.z), 0.0F)));
}

Faces egg(const Vec3& centre, const Vec3& radii, int sides, const Material& material) {
  const int bands = std::max(sides / 2, 3);
  std::vector<Ring> rings;
  for (int band = 0; band <= bands; ++band) {
    const float angle = pi * static_cast<float>(band) / static_cast<float>(bands);
    rings.push_back(ellipse(centre + Vec3(0.0F, radii.y * std::cos(angle), 0.0F),
                            from_above(radii) * std::sin(angle), sides));
  }
  return smoothed(loft(rings, {material}), 85.0F);
}

}  // namespace sprawl
