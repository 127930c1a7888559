#include "art/trees.hpp"

#include <utility>

#include "art/crowns.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr float golden_angle = 2.399963F;
constexpr Wood brown_wood{Colour::hex(0x7A6852)};

// Crowns that line streets start above the chase camera, even on a young tree.
constexpr Habit lime{.seed = 3,
                     .leaves = {Colour::hex(0x5F8440)},
                     .wood = brown_wood,
                     .fork = 3.5F,
                     .base = 4.3F,
                     .height = 11.0F,
                     .radius = 3.6F,
                     .widest = 0.35F,
                     .clumps = 34};

constexpr Habit oak{.seed = 8,
                    .leaves = {Colour::hex(0x52763C)},
                    .wood = {Colour::hex(0x6E5E4C)},
                    .trunk_radius = 0.33F,
                    .fork = 2.9F,
                    .base = 3.9F,
                    .height = 11.5F,
                    .radius = 5.4F,
                    .widest = 0.3F,
                    .roundness = 2.2F,
                    .leader = 0.2F,
                    .crookedness = 0.16F,
                    .clumps = 44,
                    .clump_radius = 1.4F};

constexpr Habit birch{.seed = 5,
                      .leaves = {Colour::hex(0x7C9A4C), Spray::fine},
                      .wood = {Colour::hex(0xE2DED2), Bark::papery},
                      .trunk_radius = 0.17F,
                      .fork = 3.8F,
                      .base = 4.0F,
                      .height = 13.0F,
                      .radius = 2.9F,
                      .widest = 0.35F,
                      .roundness = 1.6F,
                      .leader = 0.85F,
                      .crookedness = 0.14F,
                      .clumps = 32,
                      .clump_radius = 0.98F,
                      .rise = -0.9F};

constexpr Habit maple{.seed = 14,
                      .leaves = {Colour::hex(0x94583C)},
                      .wood = {Colour::hex(0x7C746A)},
                      .trunk_radius = 0.22F,
                      .fork = 3.2F,
                      .base = 4.1F,
                      .height = 10.0F,
                      .radius = 3.7F,
                      .widest = 0.42F,
                      .leader = 0.3F,
                      .clumps = 32};

constexpr Habit cherry{.seed = 21,
                       .leaves = {Colour::hex(0xEEBCCA), Spray::blossom},
                       .wood = {Colour::hex(0x5A443C), Bark::ringed},
                       .trunk_radius = 0.2F,
                       .fork = 2.4F,
                       .base = 3.9F,
                       .height = 7.8F,
                       .radius = 3.9F,
                       .widest = 0.4F,
                       .roundness = 2.3F,
                       .leader = 0.0F,
                       .crookedness = 0.1F,
                       .clumps = 32,
                       .clump_radius = 1.0F};

constexpr Habit poplar{.seed = 2,
                       .leaves = {Colour::hex(0x698C46), Spray::fine},
                       .wood = {Colour::hex(0x8A8070)},
                       .fork = 1.9F,
                       .base = 2.3F,
                       .height = 15.0F,
                       .radius = 1.9F,
                       .widest = 0.35F,
                       .roundness = 1.8F,
                       .leader = 0.85F,
                       .crookedness = 0.04F,
                       .clumps = 36,
                       .clump_radius = 0.95F,
                       .rise = 1.0F};

constexpr Habit pine{.seed = 11,
                     .leaves = {Colour::hex(0x527A42), Spray::tuft},
                     .far_spray = Spray::needles,
                     .wood = {Colour::hex(0x96684A)},
                     .trunk_radius = 0.26F,
                     .fork = 6.0F,
                     .base = 8.0F,
                     .height = 12.6F,
                     .radius = 4.7F,
                     .widest = 0.22F,
                     .leader = 0.3F,
                     .crookedness = 0.2F,
                     .clumps = 34,
                     .clump_radius = 1.2F,
                     .rise = 0.45F};

constexpr Habit cypress{.seed = 6,
                        .leaves = {Colour::hex(0x426638), Spray::tuft},
                        .far_spray = Spray::needles,
                        .wood = brown_wood,
                        .trunk_radius = 0.17F,
                        .fork = 0.9F,
                        .base = 0.9F,
                        .height = 11.5F,
                        .radius = 1.1F,
                        .widest = 0.28F,
                        .roundness = 1.5F,
                        .leader = 0.85F,
                        .crookedness = 0.02F,
                        .clumps = 40,
                        .clump_radius = 0.6F,
                        .rise = 2.0F};

/// Boughs spiral up a straight trunk. The lower ones are longer, and sag.
Mesh spruce_mesh() {
  constexpr float base = 2.9F;
  constexpr float height = 14.0F;
  constexpr float radius = 3.9F;
  constexpr Colour needles = Colour::hex(0x446E44);
  const auto reach_at = [](float level) { return 0.45F + radius * (height - level) / height; };
  const CrownLighting lighting = [&](const Vec3& place) {
    const Vec2 out = from_above(place) / reach_at(std::min(place.y, height));
    return CrownLight{glm::normalize(at_height(out, 0.35F)),
                      0.08F + 0.3F * place.y / height + 0.62F * glm::dot(out, out)};
  };
  MeshBuilder mesh;
  Random random(4);
  for (int level = 0; level < 3; ++level) {
    const std::array<Knot, 3> trunk{
        {{up * -0.4F, 0.36F}, {up * 0.7F, 0.23F}, {up * height, 0.02F}}};
    add_limb(mesh, trunk, std::array{8, 5, 3}[level], {Colour::hex(0x6C5644)}, lighting);
    const int boughs = std::array{120, 64, 28}[level];
    for (int index = 0; index < boughs; ++index) {
      const float fall = std::pow(static_cast<float>(index) / static_cast<float>(boughs), 0.8F);
      const float from = glm::mix(height - 0.5F, base, fall);
      const float length = reach_at(from) * random.between(0.85F, 1.2F);
      add_frond(mesh,
                {.start = up * from,
                 .bearing = golden_angle * static_cast<float>(index) + random.between(-0.2F, 0.2F),
                 .pitch = index < 2 ? 1.3F : glm::mix(0.1F, -0.62F, std::sqrt(fall)),
                 .curl = 0.5F,
                 .length = length,
                 .half_width = (0.15F + 0.25F * length) * std::array{1.0F, 1.25F, 1.8F}[level],
                 .fold = 0.8F,
                 .segments = level == 0 ? 2 : 1},
                {sunned(needles, random.between(-0.6F, 0.6F)), Spray::bough}, lighting);
    }
    for (int index = 0; index < 8; ++index) {
      const float from = glm::mix(base + 0.7F, height - 1.6F, static_cast<float>(index) / 7.0F);
      add_puff(mesh, {up * from, reach_at(from) * std::array{0.42F, 0.5F, 0.58F}[level]},
               {needles, Spray::needles}, {up, 0.25F + 0.2F * from / height});
    }
    mesh.end_level(tree_reaches[level]);
  }
  return std::move(mesh).finish();
}

/// Young fronds stand upright in the middle, and the oldest hang and turn brown.
Mesh palm_mesh() {
  constexpr Vec3 top{0.7F, 9.0F, 0.2F};
  const CrownLighting lighting = [&](const Vec3& place) {
    const Vec3 out = (place - top) / 3.5F;
    return CrownLight{glm::normalize(out + 0.5F * up), 0.5F + 0.5F * glm::length(out)};
  };
  MeshBuilder mesh;
  for (int level = 0; level < 3; ++level) {
    const auto knot = [&](float share, float radius) {
      return Knot{at_height(from_above(top) * share * share, top.y * share), radius};
    };
    std::vector trunk{knot(-0.05F, 0.36F), knot(0.55F, 0.17F), knot(1.02F, 0.19F)};
    if (level < 2) {
      trunk = {trunk[0],          knot(0.08F, 0.22F), knot(0.35F, 0.18F), knot(0.65F, 0.16F),
               knot(0.9F, 0.16F), knot(0.96F, 0.32F), knot(1.04F, 0.1F)};
    }
    add_limb(mesh, trunk, std::array{9, 5, 3}[level], {Colour::hex(0x9C8868), Bark::ringed},
             lighting);
    Random random(9);
    const int fronds = std::array{34, 24, 14}[level];
    for (int index = 0; index < fronds; ++index) {
      const float age = (static_cast<float>(index) + 0.5F) / static_cast<float>(fronds);
      add_frond(
          mesh,
          {.start = top,
           .bearing = golden_angle * static_cast<float>(index),
           .pitch = glm::mix(1.4F, -0.45F, age),
           .curl = -random.between(0.9F, 1.4F),
           .length = random.between(3.3F, 3.9F),
           .half_width = std::array{0.62F, 0.7F, 0.9F}[level],
           .fold = glm::mix(0.2F, 0.7F, age),
           .segments = std::array{6, 3, 2}[level]},
          {age > 0.92F ? Colour::hex(0x9C8C4C) : sunned(Colour::hex(0x58823E), 0.7F - 1.3F * age),
           Spray::frond},
          lighting);
    }
    mesh.end_level(tree_reaches[level]);
  }
  return std::move(mesh).finish();
}

Mesh grow(Species species) {
  switch (species) {
    case Species::lime:
      return grow_crown(lime);
    case Species::oak:
      return grow_crown(oak);
    case Species::birch:
      return grow_crown(birch);
    case Species::maple:
      return grow_crown(maple);
    case Species::cherry:
      return grow_crown(cherry);
    case Species::poplar:
      return grow_crown(poplar);
    case Species::spruce:
      return spruce_mesh();
    case Species::pine:
      return grow_crown(pine);
    case Species::cypress:
      return grow_crown(cypress);
    case Species::palm:
      return palm_mesh();
  }
  std::unreachable();
}

}  // namespace

Mesh tree_mesh(Species species) {
  constexpr Vec3 room_to_sway{0.8F, 0.0F, 0.8F};
  Mesh mesh = grow(species);
  mesh.bounds = {mesh.bounds.min - room_to_sway, mesh.bounds.max + room_to_sway};
  return mesh;
}

}  // namespace sprawl
