#include "art/heads.hpp"

#include <algorithm>

#include "art/stencil.hpp"

namespace sprawl {
namespace {

constexpr Material dark{Colour::hex(0x1B1715)};
constexpr float crown = 1.78F;

/// A level section: its height, its radii across and along, and its middle's Z.
constexpr std::array<Vec4, 7> sections{{{1.515F, 0.034F, 0.03F, -0.056F},
                                        {1.55F, 0.068F, 0.074F, -0.026F},
                                        {1.61F, 0.086F, 0.098F, -0.008F},
                                        {1.68F, 0.091F, 0.106F, -0.002F},
                                        {1.735F, 0.08F, 0.094F, 0.0F},
                                        {1.768F, 0.05F, 0.06F, 0.002F},
                                        {crown, 0.0F, 0.0F, 0.002F}}};

Ring skull_ring(float height, float grown, int sides) {
  const auto* above = std::ranges::find_if(sections.begin() + 1, sections.end() - 1,
                                           [&](const Vec4& one) { return one.x >= height; });
  const Vec4& below = *(above - 1);
  const Vec4 section = glm::mix(below, *above, (height - below.x) / (above->x - below.x));
  const float rise = grown * glm::smoothstep(1.7F, crown, height);
  return ellipse({0.0F, height + rise, section.w},
                 Vec2(section.y, section.z) * (1.0F + grown / 0.09F), sides);
}

/// Covers the skull above an edge whose heights are those at the brow, the ears and the nape.
Faces scalp(const Vec3& edge, float thickness, Detail detail, const Material& material,
            float top = crown) {
  const int sides = by_detail(detail, 12, 6, 4);
  const std::vector<float> shares = detail == Detail::fine
                                        ? std::vector{0.0F, 0.01F, 0.35F, 0.68F, 0.9F, 1.0F}
                                        : std::vector{0.01F, 0.7F, 1.0F};
  const Ring compass = ellipse({}, Vec2(1.0F), sides);
  std::vector<Ring> rings;
  for (const float share : shares) {
    Ring& ring = rings.emplace_back();
    for (int side = 0; side < sides; ++side) {
      const float back = compass[side].z;
      const float low = glm::mix(edge.y, back > 0.0F ? edge.z : edge.x,
                                 glm::smoothstep(0.1F, 0.75F, std::abs(back)));
      const float height = glm::mix(std::min(low, top), top, share);
      const bool flush = share == 0.0F || (top < crown && (share == 1.0F || low >= top));
      ring.push_back(skull_ring(height, flush ? -0.004F : thickness, sides)[side]);
    }
  }
  return smoothed(loft(rings, {material}, Ends::open), 60.0F);
}

Faces hair_of(const Outfit& outfit, Detail detail) {
  const Material hair{outfit.hair_colour};
  const int sides = by_detail(detail, 8, 4, 4);
  if (outfit.hair == Hair::balding) {
    return scalp({1.78F, 1.66F, 1.59F}, 0.009F, detail, hair, 1.725F);
  }
  const bool close = outfit.hair == Hair::cropped;
  Faces faces = scalp({1.722F, outfit.slender > 0.5F ? 1.645F : 1.665F, 1.585F},
                      close ? 0.007F : 0.014F, detail, hair);
  if (outfit.hair == Hair::parted && detail == Detail::fine) {
    add(faces, placed(egg({}, {0.07F, 0.028F, 0.055F}, 8, hair), {0.012F, 1.755F, -0.052F},
                      {-14.0F, 0.0F, -10.0F}));
  } else if (outfit.hair == Hair::long_hair) {
    add(faces, smoothed(loft({ellipse({0.0F, 1.42F, 0.1F}, {0.075F, 0.022F}, sides),
                              ellipse({0.0F, 1.52F, 0.058F}, {0.115F, 0.068F}, sides),
                              ellipse({0.0F, 1.64F, 0.032F}, {0.114F, 0.096F}, sides),
                              ellipse({0.0F, 1.73F, 0.015F}, {0.09F, 0.09F}, sides)},
                             {hair}),
                        70.0F));
  } else if (outfit.hair == Hair::ponytail) {
    add(faces, placed(egg({}, {0.034F, 0.115F, 0.036F}, sides, hair), {0.0F, 1.635F, 0.145F},
                      {-16.0F, 0.0F, 0.0F}));
  } else if (outfit.hair == Hair::bun) {
    add(faces, egg({0.0F, 1.765F, 0.088F}, Vec3(0.052F), sides, hair));
  }
  return faces;
}

Material hat_material(Hat hat) {
  if (hat == Hat::hard_hat) {
    return {Colour::hex(0xF2C230)};
  }
  return {Colour::hex(hat == Hat::cap ? 0xA8322B : 0x1D2740)};
}

Faces hat_of(Hat hat, Detail detail) {
  const Material cloth = hat_material(hat);
  const int sides = by_detail(detail, 12, 6, 4);
  const auto peak = [&](float reach, const Vec2& radii, const Material& material) {
    return loft({ellipse({0.0F, 1.703F, -reach}, radii, sides),
                 ellipse({0.0F, 1.722F, -0.6F * reach}, radii * 0.8F, sides)},
                {material});
  };
  if (hat != Hat::peaked) {
    Faces faces = scalp({1.71F, 1.7F, 1.685F}, hat == Hat::cap ? 0.015F : 0.026F, detail, cloth);
    add(faces, hat == Hat::cap ? peak(0.11F, {0.08F, 0.09F}, cloth)
                               : peak(0.018F, {0.128F, 0.158F}, cloth));
    return faces;
  }
  Faces faces = smoothed(loft({ellipse({0.0F, 1.705F, 0.0F}, {0.101F, 0.116F}, sides),
                               ellipse({0.0F, 1.745F, 0.0F}, {0.101F, 0.116F}, sides),
                               ellipse({0.0F, 1.785F, -0.006F}, {0.126F, 0.14F}, sides),
                               ellipse({0.0F, 1.805F, 0.0F}, {0.08F, 0.09F}, sides)},
                              {{Colour::hex(0xDADDE2)}, cloth}),
                         40.0F);
  add(faces, peak(0.085F, {0.085F, 0.085F}, dark));
  if (detail == Detail::fine) {
    add(faces, decal(faces, {From::front, oval({0.0F, 1.762F}, {0.018F, 0.018F}, 5)},
                     {Colour::hex(0xE3BC48)}));
  }
  return faces;
}

Faces features_of(const Outfit& outfit, const Faces& skull) {
  const Material skin{outfit.skin};
  const Material hair{outfit.hair_colour};
  const auto drawn = [&](Outline outline, const Material& material, float lift = 0.002F) {
    return decal(skull, {From::front, std::move(outline)}, material, lift);
  };
  Faces right = drawn(oval({0.037F, 1.657F}, {0.0095F, 0.0115F}, 6), dark, 0.004F);
  add(right, drawn(line({0.02F, 1.686F}, {0.06F, 1.684F}, 0.009F - 0.003F * outfit.slender),
                   {mix(outfit.hair_colour, dark.colour, 0.3F)}));
  add(right, egg({0.088F, 1.645F, 0.004F}, {0.012F, 0.027F, 0.02F}, 4, skin));
  if (outfit.glasses) {
    add(right, drawn(rectangle({0.012F, 1.639F}, {0.064F, 1.675F}, 0.008F), dark));
    add(right, drawn(rectangle({0.017F, 1.644F}, {0.059F, 1.67F}, 0.006F), {Colour::hex(0xCBD6DC)},
                     0.003F));
  }
  if (outfit.beard) {
    add(right,
        decal(skull, {From::right, {{-0.12F, 1.5F}, {0.0F, 1.5F}, {0.0F, 1.625F}, {-0.12F, 1.59F}}},
              hair));
    add(right, drawn(rectangle({0.0F, 1.5F}, {0.03F, 1.598F}), hair));
  }
  Faces faces;
  add_pair(faces, right);
  const Colour lips = mix(outfit.skin, Colour::hex(0x8A2F2F), 0.45F + 0.35F * outfit.slender);
  add(faces, drawn({{-0.024F, 1.583F}, {-0.011F, 1.572F}, {0.011F, 1.572F}, {0.024F, 1.583F}},
                   {lips}, 0.004F));
  add(faces, loft({{{-0.016F, 1.609F, -0.1F}, {0.0F, 1.613F, -0.124F}, {0.016F, 1.609F, -0.1F}},
                   {{-0.005F, 1.664F, -0.1F}, {0.0F, 1.664F, -0.104F}, {0.005F, 1.664F, -0.1F}}},
                  {skin}));
  return faces;
}

}  // namespace

Faces head_of(const Outfit& outfit, Detail detail) {
  const Material skin{outfit.skin};
  std::vector<Ring> rings;
  if (detail == Detail::coarse) {
    const Material top =
        outfit.hat == Hat::none ? Material{outfit.hair_colour} : hat_material(outfit.hat);
    return smoothed(loft({ellipse({0.0F, 1.48F, -0.02F}, Vec2(0.06F), 4),
                          ellipse({0.0F, 1.68F, 0.0F}, {0.125F, 0.14F}, 4),
                          ellipse({0.0F, 1.79F, 0.0F}, Vec2(0.07F), 4)},
                         {skin, top}),
                    80.0F);
  }
  for (std::size_t index = 0; index < sections.size(); ++index) {
    if (detail == Detail::fine || index % 2 == 0) {
      rings.push_back(skull_ring(sections[index].x, 0.0F, detail == Detail::fine ? 12 : 6));
    }
  }
  if (outfit.hair != Hair::balding) {
    rings.resize(detail == Detail::fine ? 5 : 3);  // The rest is under the hair.
  }
  Faces faces = smoothed(loft(rings, {skin}), 75.0F);
  if (detail == Detail::fine) {
    add(faces, features_of(outfit, faces));
  }
  add(faces, hair_of(outfit, detail));
  if (outfit.hat != Hat::none) {
    add(faces, hat_of(outfit.hat, detail));
  }
  return faces;
}

}  // namespace sprawl
