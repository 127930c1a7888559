#include "art/forms.hpp"
#include "art/palette.hpp"
#include "art/things.hpp"
#include "art/wear.hpp"
#include "core/random.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr Colour pale_stone = Colour::hex(0xB3AB9C);
constexpr Colour dark_stone = Colour::hex(0x77736C);
constexpr Colour moss = Colour::hex(0x6E7D48);

/// Faceted, with moss on some of what faces up.
Faces boulder(const Vec3& centre, const Vec3& radii, int sides, float seed) {
  const auto roughened = [&](const Vec3& point) {
    const Vec3 boxy = glm::sign(point) * glm::pow(glm::abs(point), Vec3(0.75F));
    const Vec3 place = point * 1.9F + seed;
    return centre + radii * (0.9F * boxy + 0.24F * Vec3(noise_at(place), noise_at(place + 7.0F),
                                                        noise_at(place + 13.0F)));
  };
  Faces triangles;
  for (const Face& face : bent(egg({}, Vec3(1.0F), sides, {}), roughened)) {
    for (std::size_t index = 2; index < face.size(); ++index) {
      add_polygon(triangles,
                  std::array{face[0].position, face[index - 1].position, face[index].position}, {});
    }
  }
  return repainted(std::move(triangles), [&](const Corner& corner) -> Material {
    const Vec3 place = (corner.position - centre) / radii;
    const Colour stone =
        mix(dark_stone, pale_stone, 0.4F + 0.35F * place.y + 0.3F * noise_at(place * 3.0F));
    return {mix(stone, moss, corner.normal.y * (0.2F + noise_at(place * 2.0F + seed)))};
  });
}

Faces outcrop(Detail detail) {
  const int sides = by_detail(detail, 10, 6, 4);
  Faces faces = boulder({-0.4F, 0.9F, 0.0F}, {2.6F, 2.7F, 2.1F}, sides, 3.0F);
  add(faces, boulder({2.0F, 0.5F, 0.3F}, {1.7F, 1.8F, 1.6F}, sides * 3 / 4, 11.0F));
  if (detail != Detail::coarse) {
    add(faces, boulder({-2.6F, 0.1F, -0.9F}, {1.0F, 1.0F, 1.1F}, sides * 3 / 4, 19.0F));
  }
  return faces;
}

/// Along X, from 0 to its length.
struct Wall {
  float length = 0.0F;
  std::vector<float> heights;  ///< Metres that are left of it, at even steps from end to end.
  std::vector<Bounds<Vec2>> openings;

  [[nodiscard]] float height_at(float x) const {
    const float place = x / length * static_cast<float>(heights.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), heights.size() - 2);
    return glm::mix(heights[index], heights[index + 1], place - static_cast<float>(index));
  }

  [[nodiscard]] bool stands_at(const Vec2& point) const {
    for (const Bounds<Vec2>& opening : openings) {
      if (opening.contains(point)) {
        return false;
      }
    }
    return point.x < length && point.y < height_at(point.x);
  }
};

/// Courses of stones, over a footing for sloping ground. From afar a run of stones is one block.
Faces masonry(const Wall& wall, Detail detail) {
  constexpr float course = 0.4F;
  constexpr float step = 0.4F;
  constexpr float half = 0.27F;
  const Material mean{mix(dark_stone, pale_stone, 0.6F)};
  Random random(wall.heights.size());
  Faces faces = block({0.0F, -1.5F, -half}, {wall.length, 0.0F, half}, {dark_stone});
  for (int row = 0; row < 12; ++row) {
    const float y = course * static_cast<float>(row);
    const auto stands = [&](int cell) {
      return wall.stands_at({step * (static_cast<float>(cell) + 0.5F), y + course / 2.0F});
    };
    for (int cell = 0; step * static_cast<float>(cell) < wall.length;) {
      const int first = cell++;
      if (!stands(first)) {
        continue;
      }
      while (stands(cell) && (detail != Detail::fine || (cell + row) % 2 != 0)) {
        ++cell;
      }
      const bool fine = detail == Detail::fine;
      const float depth = half + (fine ? random.between(-0.025F, 0.025F) : 0.0F);
      const Colour stone = mix(mix(dark_stone, pale_stone, random.between(0.3F, 1.0F)), moss,
                               random.between(0.0F, 0.6F) - 0.35F * y);
      add(faces, block({step * static_cast<float>(first), y, -depth},
                       {step * static_cast<float>(cell), y + course, depth},
                       fine ? Material{stone} : mean));
    }
  }
  for (int fallen = 0; fallen < 4 && detail == Detail::fine; ++fallen) {
    add(faces,
        placed(block({-0.33F, -0.2F, -0.2F}, {0.33F, 0.16F, 0.2F}, mean),
               {random.between(0.5F, wall.length - 0.5F), 0.0F, fallen % 2 == 0 ? 0.7F : -0.8F},
               {random.between(-20.0F, 20.0F), random.between(0.0F, 180.0F), 12.0F}));
  }
  return faces;
}

Faces ruin_wall(Detail detail) {
  return placed(
      masonry({8.0F, {1.4F, 3.1F, 3.0F, 2.9F, 1.7F, 2.0F, 0.7F}, {{{2.0F, 1.2F}, {2.8F, 2.4F}}}},
              detail),
      {-4.0F, 0.0F, 0.0F});
}

Faces ruin_house(Detail detail) {
  const Bounds<Vec2> door{{3.6F, 0.0F}, {5.2F, 2.4F}};
  const auto window = [](float x) { return Bounds<Vec2>{{x, 1.2F}, {x + 0.8F, 2.4F}}; };
  Faces faces =
      placed(masonry({8.8F, {3.0F, 3.0F, 3.1F, 3.0F, 1.9F, 1.1F}, {window(1.2F), door}}, detail),
             {-4.4F, 0.0F, -3.2F});
  add(faces,
      placed(masonry({8.8F, {3.0F, 2.9F, 1.5F, 0.8F, 2.0F, 2.9F, 2.6F}, {window(7.2F)}}, detail),
             {-4.4F, 0.0F, 3.2F}));
  add(faces, placed(masonry({6.0F, {2.9F, 4.5F, 2.9F}, {window(2.4F)}}, detail),
                    {-4.1F, 0.0F, 3.0F}, {0.0F, 90.0F, 0.0F}));
  add(faces, placed(masonry({6.0F, {2.6F, 2.2F, 1.2F, 1.0F}}, detail), {4.1F, 0.0F, 3.0F},
                    {0.0F, 90.0F, 0.0F}));
  constexpr Material beam{Colour::hex(0x3E3026)};
  add(faces, rod({-4.2F, 3.9F, 0.0F}, {1.5F, 0.0F, 0.8F}, 0.15F, 4, beam));
  add(faces, rod({-2.6F, 2.9F, -3.4F}, {-2.8F, 2.9F, 3.4F}, 0.13F, 4, beam));
  return faces;
}

/// A splinter, lying flat.
Faces shard(const Vec3& half, const Material& material, Detail detail) {
  const int sides = detail == Detail::fine ? 5 : 3;
  return smoothed(bent(loft({ellipse({0.0F, -half.y, 0.0F}, from_above(half), sides),
                             ellipse({0.0F, half.y, 0.0F}, from_above(half), sides)},
                            {material}),
                       [&](Vec3 point) {
                         const float reach =
                             0.9F + 0.3F * noise_at(Vec3(point.x, 0, point.z) * 23.0F);
                         return point * Vec3(reach, 1.0F, reach);
                       }),
                  0.0F);
}

Faces plank(Detail detail) {
  if (detail != Detail::fine) {
    return block({-0.06F, -0.015F, -0.35F}, {0.06F, 0.015F, 0.35F}, wood);
  }
  Faces faces = block({-0.06F, -0.015F, -0.2F}, {0.06F, 0.015F, 0.35F}, wood);
  add(faces, placed(slab({{-0.2F, -0.06F}, {-0.2F, 0.06F}, {-0.4F, 0.04F}}, -0.015F, 0.015F,
                         {Colour::hex(0xD8B98A)}),
                    {}, {0.0F, 0.0F, 90.0F}));
  return faces;
}

Faces bent_sheet(float size, const Material& material, Detail detail) {
  const Vec3 half(0.6F * size, 0.008F, size);
  Faces faces =
      placed(shard(half, material, detail), {-0.25F * size, 0.0F, 0.0F}, {0.0F, 0.0F, -18.0F});
  add(faces, placed(shard(half * 0.8F, material, detail), {0.45F * size, 0.0F, 0.0F},
                    {0.0F, 160.0F, -30.0F}));
  return faces;
}

Faces tyre(Detail detail) {
  if (detail != Detail::fine) {
    return turned({{0.31F, -0.1F}, {0.31F, 0.1F}}, 6, {rubber});
  }
  return turned({{0.19F, -0.08F},
                 {0.28F, -0.1F},
                 {0.31F, -0.06F},
                 {0.31F, 0.06F},
                 {0.28F, 0.1F},
                 {0.19F, 0.08F},
                 {0.19F, -0.08F}},
                10, {rubber}, Ends::open);
}

Faces branch(Detail detail) {
  constexpr Material bark{Colour::hex(0x65503E)};
  constexpr Material leaves{Colour::hex(0x628C40), Surface::foliage};
  Faces faces = rod({0.0F, 0.0F, 0.5F}, {0.0F, 0.0F, -0.3F}, 0.03F, 3, bark);
  add(faces, egg({0.0F, 0.03F, -0.35F}, {0.24F, 0.14F, 0.26F}, 4, leaves));
  if (detail == Detail::fine) {
    add(faces, rod({0.0F, 0.0F, 0.2F}, {0.25F, 0.05F, -0.05F}, 0.018F, 3, bark));
    add(faces, egg({0.28F, 0.06F, -0.08F}, {0.17F, 0.1F, 0.17F}, 4, leaves));
  }
  return faces;
}

}  // namespace

void add_rubble(Art& art) {
  art.meshes["rock"] = mesh_of({60.0F, 900.0F}, [](Detail detail) {
    return boulder({0.0F, 0.4F, 0.0F}, {1.1F, 0.95F, 0.9F}, by_detail(detail, 8, 5, 5), 1.0F);
  });
  art.meshes["rock_large"] = mesh_of({150.0F, 600.0F, any_distance}, outcrop);
  art.meshes["ruin_wall"] = mesh_of({90.0F, any_distance}, ruin_wall);
  art.meshes["ruin_house"] = mesh_of({90.0F, any_distance}, ruin_house);
  const auto add_debris = [&](const std::string& kind, const std::function<Faces(Detail)>& build) {
    art.meshes["debris_" + kind] = mesh_of({25.0F, 220.0F}, build);
  };
  add_debris("plank", plank);
  add_debris("metal", [](Detail detail) { return bent_sheet(0.2F, steel, detail); });
  add_debris("panel", [](Detail detail) { return bent_sheet(0.4F, dull(0x8C8884), detail); });
  add_debris("glass", [](Detail detail) {
    return shard({0.08F, 0.004F, 0.14F}, {Colour::hex(0x9CC4CC), Surface::glass}, detail);
  });
  add_debris("stone", [](Detail detail) {
    return boulder({}, {0.16F, 0.11F, 0.13F}, by_detail(detail, 5, 3, 3), 5.0F);
  });
  add_debris("tyre", tyre);
  add_debris("branch", branch);
}

}  // namespace sprawl
