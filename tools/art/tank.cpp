#include "art/palette.hpp"
#include "art/stencil.hpp"
#include "art/vehicles.hpp"
#include "art/wear.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr Material armour = dull(0xFFFFFF);
constexpr Material shaded = dull(0xC4C4C4);
constexpr Material iron{Colour::hex(0x3B3936)};
constexpr Material canvas{Colour::hex(0x8C7F5E)};

/// Patches of darker and lighter paint.
Faces camouflage(const Faces& plates, const Box& box) {
  Faces faces;
  for (int patch = 0; patch < 4; ++patch) {
    const float z = glm::mix(box.min.z, box.max.z, 0.14F + 0.25F * static_cast<float>(patch));
    const float lean = patch % 2 == 0 ? 0.35F : -0.3F;
    const float wide = 0.055F * box.size().z;
    const Material colour = dull(patch % 2 == 0 ? 0x9A9CA0 : 0xD6BBA4);
    add(faces, decal(plates,
                     {From::top,
                      {{box.min.x, z - wide + lean},
                       {0.2F, z - 1.5F * wide},
                       {box.max.x, z - wide - lean},
                       {box.max.x, z + wide - lean},
                       {-0.3F, z + 1.3F * wide},
                       {box.min.x, z + wide + lean}},
                      -1.0F},
                     colour));
    for (const float side : {-1.0F, 1.0F}) {
      const float top = z - side * lean;
      add(faces, decal(plates,
                       {side < 0.0F ? From::left : From::right,
                        {{top - wide, box.max.y},
                         {top + wide, box.max.y},
                         {top + lean + 0.5F * wide, box.min.y},
                         {top + lean - wide, box.min.y}}},
                       colour, 0.005F));
    }
  }
  return faces;
}

/// Where shells have struck, at these places in Z and Y on each side.
Faces shell_marks(const Faces& plates, const Outline& places) {
  Faces faces;
  for (const Vec2& place : places) {
    for (const Vec2& ray : oval({}, Vec2(0.45F), 7)) {
      const Vec2 aside = right_of(ray) * 0.3F;
      const Vec2 tip = place + ray * (1.0F + 0.5F * noise_at(Vec3(ray + place, 0.0F) * 9.0F));
      add(faces, decal(plates, {From::sides, {place - aside, tip, place + aside}}, rubber, 0.014F));
    }
    add(faces, decal(plates, {From::sides, oval(place, Vec2(0.07F), 6)}, steel, 0.018F));
  }
  return faces;
}

Faces hull_fittings(Wear wear) {
  Faces right = bevelled({1.2F, 1.38F, 0.9F}, {1.6F, 1.6F, 2.1F}, 0.03F, shaded);
  add(right, block({1.0F, 1.2F, -2.92F}, {1.26F, 1.38F, -2.7F}, shaded));
  add(right, rod({1.13F, 1.3F, -2.9F}, {1.13F, 1.3F, -2.93F}, 0.06F, 8, head_lamp));
  add(right, block({1.35F, 1.26F, 3.1F}, {1.55F, 1.34F, 3.2F}, tail_lamp));
  add(right, rod({0.6F, 1.0F, 3.0F}, {0.6F, 1.0F, 3.3F}, 0.1F, 6, iron));
  add(right, block({0.6F, 0.8F, -3.25F}, {0.68F, 0.95F, -3.0F}, iron));
  for (int slat = 0; slat < 6; ++slat) {
    const float z = 1.85F + 0.18F * static_cast<float>(slat);
    add(right, block({0.12F, 1.5F, z}, {0.95F, 1.585F, z + 0.09F}, iron));
  }
  Faces faces;
  add_pair(faces, right);
  add(faces, placed(turned({{0.3F, 0.0F}, {0.26F, 0.08F}}, 8, {shaded}), {0.0F, 1.44F, -1.95F},
                    {-12.0F, 0.0F, 0.0F}));
  if (wear == Wear::intact) {
    add(faces, rod({-0.9F, 1.42F, 3.22F}, {0.9F, 1.42F, 3.22F}, 0.13F, 7, canvas));
  }
  return faces;
}

Faces hull(Wear wear, Detail detail) {
  const auto deck = [](float x, float top) {
    return Ring{{x, 1.08F, -3.2F}, {x, top - 0.17F, -2.4F}, {x, top, -1.6F},
                {x, top, 3.0F},    {x, 1.25F, 3.15F},       {x, 1.08F, 3.1F}};
  };
  Faces faces = loft(
      {deck(-1.65F, 1.38F), deck(-1.15F, 1.55F), deck(1.15F, 1.55F), deck(1.65F, 1.38F)}, {armour});
  add(faces,
      slab({{-3.2F, 1.08F}, {3.1F, 1.08F}, {2.8F, 0.45F}, {-2.5F, 0.45F}}, -1.05F, 1.05F, shaded));
  if (detail == Detail::coarse) {
    return faces;
  }
  for (int plate = 0; plate < 12; ++plate) {
    const int row = plate / 2;
    const float z = static_cast<float>(row) - 3.0F;
    const float x = plate % 2 == 0 ? 1.66F : -1.66F;
    if (wear == Wear::intact || plate % (wear == Wear::damaged ? 5 : 3) != 2) {
      const float skew = wear == Wear::intact ? 0.0F : 14.0F * noise_at({x, z, 0.5F});
      const Outline side{{0.02F, 0.0F},
                         {0.98F, 0.0F},
                         {0.98F, row == 5 ? -0.2F : -0.42F},
                         {0.02F, row == 0 ? -0.2F : -0.42F}};
      add(faces, placed(slab(side, -0.025F, 0.025F, armour), {x, 1.16F, z}, {skew, 0.0F, skew}));
    }
  }
  faces = flattened(faces);
  const Faces plates = faces;
  add(faces, camouflage(plates, {{-1.7F, 0.7F, -3.2F}, {1.7F, 1.5F, 3.1F}}));
  if (wear == Wear::damaged) {
    add(faces, scars(plates, 15));
    add(faces, shell_marks(plates, {{-1.5F, 1.1F}, {1.4F, 1.0F}}));
  }
  if (detail == Detail::fine) {
    add(faces, hull_fittings(wear));
  }
  return faces;
}

Faces turret_fittings(Wear wear) {
  Faces faces = bevelled({-0.75F, 0.72F, -0.6F}, {-0.4F, 0.98F, -0.25F}, 0.03F, shaded);
  add(faces, decal(faces, {From::front, rectangle({-0.7F, 0.84F}, {-0.45F, 0.93F})}, glass));
  add(faces, placed(turned({{0.3F, 0.0F}, {0.27F, 0.06F}}, 8, {shaded}), {-0.45F, 0.8F, 0.45F}));
  add(faces, block({-0.8F, 0.3F, 1.6F}, {0.8F, 0.62F, 1.95F}, shaded));
  for (int tube = 0; tube < 3; ++tube) {
    const Vec3 foot(1.02F, 0.42F, 0.16F * static_cast<float>(tube) - 0.1F);
    add_pair(faces, rod(foot, foot + Vec3(0.16F, 0.24F, -0.14F), 0.05F, 5, iron));
  }
  if (wear != Wear::wrecked) {
    add(faces, rod({-0.65F, 0.72F, 1.78F}, {0.3F, 0.72F, 1.78F}, 0.14F, 7, canvas));
    add(faces, rod({-0.7F, 0.75F, 1.3F}, {-0.72F, 2.1F, 1.42F}, 0.01F, 3, black));
    add(faces, rod({0.45F, 0.95F, -0.05F}, {0.45F, 1.18F, -0.05F}, 0.025F, 4, iron));
    add(faces, block({0.4F, 1.15F, -0.25F}, {0.5F, 1.26F, 0.15F}, iron));
    add(faces, rod({0.45F, 1.21F, -0.25F}, {0.45F, 1.23F, -0.85F}, 0.02F, 4, iron));
  }
  return faces;
}

Faces turret(Wear wear, Detail detail) {
  const auto ring = [](float height, float wide, float front, float back) {
    return Ring{{0.4F * wide, height, front},  {wide, height, 0.4F * front},
                {wide, height, 0.5F * back},   {0.72F * wide, height, back},
                {-0.72F * wide, height, back}, {-wide, height, 0.5F * back},
                {-wide, height, 0.4F * front}, {-0.4F * wide, height, front}};
  };
  Faces faces = flattened(loft({ring(0.0F, 0.95F, -1.05F, 1.15F), ring(0.28F, 1.18F, -1.38F, 1.7F),
                                ring(0.8F, 0.92F, -0.85F, 1.55F)},
                               {shaded, armour}));
  if (detail == Detail::coarse) {
    return faces;
  }
  const Faces plates = faces;
  add(faces, camouflage(plates, {{-1.2F, 0.0F, -1.4F}, {1.2F, 0.8F, 1.7F}}));
  add(faces,
      decal(plates, {From::sides, {{0.42F, 0.53F}, {0.6F, 0.35F}, {0.78F, 0.53F}, {0.6F, 0.71F}}},
            white, 0.008F));
  if (wear == Wear::damaged) {
    add(faces, scars(plates, 6));
    add(faces, shell_marks(plates, {{-0.3F, 0.45F}}));
  }
  const Vec3 cupola(0.45F, 0.8F, 0.35F);
  add(faces, placed(turned({{0.38F, 0.0F}, {0.38F, 0.07F}, {0.36F, 0.14F}, {0.3F, 0.17F}}, 10,
                           {shaded, glass, black}),
                    cupola));
  add(faces,
      placed(placed(turned({{0.34F, 0.0F}, {0.2F, 0.07F}}, 10, {armour}), {0.0F, 0.0F, -0.3F}),
             cupola + Vec3(0.0F, 0.15F, 0.3F), {wear == Wear::wrecked ? 105.0F : 0.0F, 0, 0}));
  if (detail == Detail::fine) {
    add(faces, turret_fittings(wear));
  }
  return faces;
}

Faces barrel(Detail detail) {
  if (detail == Detail::coarse) {
    return rod({}, {0.0F, 0.0F, -3.9F}, 0.11F, 4, armour);
  }
  Faces faces = placed(
      turned({{0.16F, 0.2F},
              {0.14F, 0.6F},
              {0.1F, 0.62F},
              {0.092F, 1.7F},
              {0.14F, 1.8F},
              {0.14F, 2.25F},
              {0.086F, 2.35F},
              {0.078F, 3.6F},
              {0.115F, 3.64F},
              {0.115F, 3.9F},
              {0.07F, 3.9F},
              {0.0F, 3.8F}},
             detail == Detail::fine ? 10 : 5,
             {canvas, armour, armour, shaded, shaded, shaded, armour, iron, iron, iron, black}),
      {}, {-90.0F, 0.0F, 0.0F});
  add(faces, bevelled({-0.36F, -0.24F, -0.32F}, {0.36F, 0.24F, 0.25F}, 0.08F, shaded));
  return faces;
}

Faces road_wheel(Detail detail) {
  constexpr float radius = 0.36F;
  Faces faces;
  if (detail == Detail::fine) {
    faces = turned({{0.0F, -0.24F},
                    {0.09F, -0.22F},
                    {0.12F, -0.14F},
                    {0.3F, -0.22F},
                    {radius, -0.22F},
                    {radius, 0.22F},
                    {0.3F, 0.22F},
                    {0.12F, 0.14F},
                    {0.09F, 0.22F},
                    {0.0F, 0.24F}},
                   12, {shaded, shaded, armour, rubber, rubber, rubber, armour, shaded});
    for (const Vec3& bolt : ellipse({}, Vec2(0.2F), 3)) {
      add(faces,
          rod(bolt - Vec3(0.0F, 0.195F, 0.0F), bolt + Vec3(0.0F, 0.195F, 0.0F), 0.04F, 4, black));
    }
  } else {
    faces = turned({{radius, -0.22F}, {radius, 0.22F}}, 8, {shaded});
  }
  return placed(std::move(faces), {}, {0.0F, 0.0F, -90.0F});
}

/// Links along a line in Z and Y.
Faces links(const Outline& path, Detail detail) {
  Faces faces;
  for (std::size_t index = 0; index + 1 < path.size(); ++index) {
    const Vec2 from = path[index];
    const Vec2 to = path[index + 1];
    add(faces, slab(line(from, to, 0.04F), -0.27F, 0.27F, iron));
    const int count = detail == Detail::fine ? static_cast<int>(glm::distance(from, to) / 0.2F) : 0;
    for (int link = 0; link < count && std::min(from.y, to.y) < 1.0F; ++link) {
      const auto at = [&](float share) {
        return glm::mix(from, to, (static_cast<float>(link) + share) / static_cast<float>(count));
      };
      add(faces, slab(line(at(0.2F), at(0.8F), 0.08F), -0.29F, 0.29F, {Colour::hex(0x55514B)}));
    }
  }
  return faces;
}

Faces track(Detail detail, bool broken) {
  const Outline loop{{-2.2F, 0.04F},  {2.2F, 0.04F}, {2.92F, 0.48F},
                     {3.08F, 0.75F},  {2.9F, 1.03F}, {-2.85F, 1.03F},
                     {-3.04F, 0.78F}, {-2.9F, 0.5F}, {-2.2F, 0.04F}};
  if (detail == Detail::coarse) {
    return slab({loop[0], loop[1], loop[3], loop[4], loop[5], loop[6]}, -0.28F, 0.28F, iron);
  }
  Faces faces = links(broken ? Outline{{-4.3F, 0.2F},
                                       {-3.9F, 0.04F},
                                       loop[1],
                                       {2.9F, 0.3F},
                                       {3.3F, 0.04F},
                                       {4.4F, 0.04F}}
                             : loop,
                      detail);
  for (const float z : {-2.72F, 2.76F}) {
    const int sides = detail == Detail::fine ? 10 : 6;
    add(faces, rod({-0.21F, 0.74F, z}, {0.21F, 0.74F, z}, 0.27F, sides, iron));
    add(faces, rod({-0.24F, 0.74F, z}, {0.24F, 0.74F, z}, 0.12F, sides / 2, steel));
  }
  return faces;
}

}  // namespace

void add_tank(Art& art) {
  // Tanks are few, and are watched from afar.
  const std::initializer_list<float> reaches{70.0F, 350.0F, any_distance};
  add_wearing(art, "tank", reaches, hull);
  add_wearing(art, "tank_turret", reaches, turret);
  add_burnable(art, "tank_barrel", reaches, barrel);
  add_burnable(art, "tank_wheel", {40.0F, 350.0F}, road_wheel);
  art.meshes["tank_track"] = mesh_of(reaches, [](Detail detail) { return track(detail, false); });
  art.meshes["tank_track_broken"] =
      mesh_of(reaches, [](Detail detail) { return track(detail, true); });
}

}  // namespace sprawl
