#include "art/palette.hpp"
#include "art/stencil.hpp"
#include "art/things.hpp"
#include "art/wear.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr Material hydrant_red{Colour::hex(0xC8281E)};
constexpr Material dark_wood{Colour::hex(0x8A6539)};

/// Tears whatever is above `height`.
Faces snapped(Faces faces, float height, float depth) {
  return smoothed(bent(std::move(faces),
                       [=](Vec3 point) {
                         point.y += point.y > height ? depth * noise_at(point * 37.0F) : 0.0F;
                         return point;
                       }),
                  50.0F);
}

Faces picket(float height, Detail detail) {
  if (detail == Detail::fine) {
    return loft({{{-0.05F, 0, -0.01F},
                  {0.05F, 0, -0.01F},
                  {0.05F, height - 0.07F, -0.01F},
                  {0, height, -0.01F},
                  {-0.05F, height - 0.07F, -0.01F}},
                 {{-0.05F, 0, 0.01F},
                  {0.05F, 0, 0.01F},
                  {0.05F, height - 0.07F, 0.01F},
                  {0, height, 0.01F},
                  {-0.05F, height - 0.07F, 0.01F}}},
                {dull(0xEDEAE0)});
  }
  Faces faces;
  add_polygon(faces, Ring{{-0.05F, 0, 0}, {0.05F, 0, 0}, {0.05F, height, 0}, {-0.05F, height, 0}},
              dull(0xEDEAE0));
  add(faces, inside_out(faces));
  return faces;
}

Faces fence(Detail detail) {
  constexpr Material frame = dull(0xD5D1C4);
  Faces faces;
  add_pair(faces, block({1.12F, -0.3F, -0.03F}, {1.2F, 1.1F, 0.05F}, frame));
  for (const float y : {0.28F, 0.74F}) {
    add(faces, block({-1.12F, y, -0.02F}, {1.12F, y + 0.08F, 0.02F}, frame));
  }
  for (int index = -5; index <= 5; ++index) {
    add(faces, placed(picket(0.97F, detail), {0.19F * static_cast<float>(index), 0.07F, -0.03F}));
  }
  return faces;
}

Faces broken_fence(Detail detail) {
  Faces faces;
  add_pair(faces,
           snapped(block({1.12F, -0.3F, -0.03F}, {1.2F, 0.25F, 0.05F}, dull(0xD5D1C4)), 0, 0.1F));
  for (int index = -2; index <= 2; ++index) {
    const auto step = static_cast<float>(index);
    add(faces,
        placed(picket(0.7F + 0.1F * step, detail), {0.4F * step, 0.03F + 0.005F * step, 0.2F},
               {-89.0F, 47.0F * step * step - 30.0F, 0.0F}));
  }
  return faces;
}

Faces hydrant(Detail detail) {
  if (detail != Detail::fine) {
    return turned({{0.14F, -0.1F}, {0.13F, 0.66F}, {0.0F, 0.8F}}, 5, {hydrant_red});
  }
  Faces faces =
      turned({{0.17F, -0.1F},
              {0.17F, 0.06F},
              {0.11F, 0.06F},
              {0.105F, 0.56F},
              {0.15F, 0.56F},
              {0.15F, 0.6F},
              {0.115F, 0.6F},
              {0.1F, 0.68F},
              {0.03F, 0.745F},
              {0.03F, 0.8F}},
             10, {hydrant_red, hydrant_red, hydrant_red, hydrant_red, hydrant_red, white});
  add(faces, rod({-0.17F, 0.45F, 0.0F}, {0.17F, 0.45F, 0.0F}, 0.05F, 6, hydrant_red));
  add(faces, rod({-0.195F, 0.45F, 0.0F}, {0.195F, 0.45F, 0.0F}, 0.025F, 4, chrome));
  add(faces, rod({0.0F, 0.38F, 0.0F}, {0.0F, 0.38F, -0.165F}, 0.07F, 8, white));
  return faces;
}

/// A torn pipe.
Faces stub(float radius, float height, const Material& material, Detail detail) {
  if (detail != Detail::fine) {
    return turned({{radius, -0.2F}, {radius, height}}, 4, {material});
  }
  return snapped(turned({{1.35F * radius, -0.2F},
                         {1.35F * radius, 0.05F},
                         {radius, 0.05F},
                         {radius, height},
                         {0.8F * radius, height},
                         {0.0F, 0.07F}},
                        8, {material, material, material, chrome, black}),
                 0.1F, 0.4F * height);
}

Faces crate(Detail detail) {
  constexpr float half = 0.45F;
  if (detail != Detail::fine) {
    return block({-half, 0.0F, -half}, {half, 2.0F * half, half}, wood);
  }
  Faces side;  // Round the origin, looking towards +X.
  for (int board = 0; board < 4; ++board) {
    const float y = 0.19F * static_cast<float>(board) - 0.375F;
    add_polygon(
        side,
        Ring{{0.425F, y, -0.4F},
             {0.425F, y + 0.18F, -0.4F},
             {0.425F, y + 0.18F, 0.4F},
             {0.425F, y, 0.4F}},
        {mix(wood.colour, Colour::hex(0xD0AC76), static_cast<float>(board * 2 % 3) / 2.0F)});
  }
  add(side, slab(line({-0.38F, -0.38F}, {0.38F, 0.38F}, 0.09F), 0.42F, 0.445F, dark_wood));
  Faces faces = block(Vec3(-0.42F), Vec3(0.42F), {Colour::hex(0x43301C)});
  for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
    add(faces, placed(side, {}, {0.0F, turn, 0.0F}));
    for (const Box& batten :
         {Box{{0.36F, -half, 0.36F}, Vec3(half)}, Box{{0.36F, 0.36F, -0.36F}, {half, half, 0.36F}},
          Box{{0.36F, -half, -0.36F}, {half, -0.36F, 0.36F}}}) {
      add(faces, placed(block(batten.min, batten.max, dark_wood), {}, {0.0F, turn, 0.0F}));
    }
  }
  for (const float turn : {-90.0F, 90.0F}) {
    add(faces, placed(side, {}, {0.0F, 0.0F, turn}));
  }
  return placed(std::move(faces), {0.0F, half, 0.0F});
}

Faces broken_crate(Detail detail) {
  Faces faces;
  for (int board = 0; board < (detail == Detail::fine ? 9 : 3); ++board) {
    const auto step = static_cast<float>(board);
    add(faces,
        placed(block({-0.4F, 0.0F, 0.0F}, {0.4F - 0.04F * step, 0.025F, 0.09F + board % 2 * 0.08F},
                     board % 2 == 0 ? dark_wood : wood),
               {0.45F * std::sin(2.4F * step), 0.012F * step, 0.45F * std::cos(1.7F * step)},
               {0.0F, 67.0F * step, 2.0F * step - 6.0F}));
  }
  return faces;
}

Faces barrel(Detail detail) {
  constexpr Material red = glossy(0xC23020);
  if (detail != Detail::fine) {
    return turned({{0.3F, 0.0F}, {0.3F, 0.9F}}, 6, {red});
  }
  Faces faces = turned({{0.3F, 0.0F},
                        {0.285F, 0.03F},
                        {0.285F, 0.26F},
                        {0.305F, 0.28F},
                        {0.285F, 0.3F},
                        {0.285F, 0.6F},
                        {0.305F, 0.62F},
                        {0.285F, 0.64F},
                        {0.285F, 0.87F},
                        {0.3F, 0.9F},
                        {0.275F, 0.9F},
                        {0.275F, 0.87F}},
                       12, {red, red, red, red, white, red});
  Faces signs;
  for (const From from : {From::front, From::back}) {
    add(signs, decal(faces, {from, {{0.0F, 0.31F}, {0.14F, 0.45F}, {0.0F, 0.59F}, {-0.14F, 0.45F}}},
                     {Colour::hex(0xF2B21E)}));
    add(signs, decal(faces,
                     {from,
                      {{0.01F, 0.54F},
                       {-0.045F, 0.44F},
                       {-0.025F, 0.39F},
                       {0.025F, 0.39F},
                       {0.045F, 0.44F}}},
                     black, 0.006F));
  }
  add(faces, std::move(signs));
  add(faces, rod({0.16F, 0.87F, 0.0F}, {0.16F, 0.89F, 0.0F}, 0.04F, 6, chrome));
  return faces;
}

Faces burst_barrel(Detail detail) {
  return charred(
      snapped(turned({{0.3F, 0.0F}, {0.3F, 0.2F}, {0.38F, 0.4F}, {0.28F, 0.2F}, {0.0F, 0.03F}},
                     detail == Detail::fine ? 14 : 5, {steel, steel, black}),
              0.3F, 0.17F));
}

/// `lit` counts lenses from the top; any other number leaves all dark.
Faces traffic_light(int lit, Detail detail) {
  constexpr std::array colours{Colour::hex(0xFF2414), Colour::hex(0xFFA514), Colour::hex(0x14E878)};
  const bool fine = detail == Detail::fine;
  Faces faces =
      fine ? turned({{0.085F, -0.4F}, {0.085F, 0.8F}, {0.055F, 0.86F}, {0.05F, 2.6F}}, 6, {steel})
           : turned({{0.08F, -0.4F}, {0.06F, 2.6F}}, 3, {steel}, Ends::open);
  add(faces, block({-0.17F, 2.56F, -0.14F}, {0.17F, 3.54F, 0.08F}, black));
  if (fine) {
    Faces board = block({-0.28F, 2.48F, -0.02F}, {0.28F, 3.62F, 0.0F}, plastic);
    add(faces, decal(board, {From::front, rectangle({-0.3F, 2.4F}, {0.3F, 3.7F})}, white));
    add(faces,
        decal(board, {From::front, rectangle({-0.245F, 2.515F}, {0.245F, 3.585F})}, black, 0.006F));
    add(faces, std::move(board));
    add(faces, block({-0.06F, 1.05F, -0.11F}, {0.06F, 1.27F, 0.0F}, {Colour::hex(0xE8B91E)}));
  }
  for (int lens = 0; lens < 3; ++lens) {
    const Vec3 centre(0.0F, 3.36F - 0.31F * static_cast<float>(lens), -0.14F);
    const Material glow = lens == lit ? Material{colours[lens], Surface::lamp, {0, 24}}
                                      : Material{mix(colours[lens], black.colour, 0.85F)};
    if (fine || lens == lit) {
      add(faces, placed(turned({{fine ? 0.12F : 0.18F, 0.0F}, {0.0F, 0.06F}}, fine ? 10 : 5, {glow},
                               Ends::open),
                        centre, {-90.0F, 0.0F, 0.0F}));
    }
    if (fine) {
      add(faces,
          placed(slab({{0.0F, 0.11F}, {0.0F, 0.145F}, {-0.17F, 0.115F}}, -0.13F, 0.13F, black),
                 centre));
    }
  }
  return faces;
}

Faces tree_stump(Detail detail) {
  constexpr Material bark{Colour::hex(0x65503E)};
  return snapped(
      turned({{0.36F, -0.3F}, {0.27F, 0.12F}, {0.24F, 0.5F}, {0.12F, 0.6F}, {0.0F, 0.5F}},
             detail == Detail::fine ? 9 : 4, {bark, bark, {Colour::hex(0xD8B98A)}}),
      0.3F, 0.24F);
}

}  // namespace

void add_street_furniture(Art& art) {
  const auto add_thing = [&](const char* name, const std::function<Faces(Detail)>& build) {
    art.meshes[name] = mesh_of({45.0F, 260.0F}, build);
  };
  add_thing("fence", fence);
  add_thing("fence_broken", broken_fence);
  add_thing("hydrant", hydrant);
  add_thing("hydrant_broken",
            [](Detail detail) { return stub(0.12F, 0.17F, hydrant_red, detail); });
  add_thing("crate", crate);
  add_thing("crate_broken", broken_crate);
  add_thing("barrel", barrel);
  add_thing("barrel_broken", burst_barrel);
  add_thing("post_stump", [](Detail detail) { return stub(0.07F, 0.25F, steel, detail); });
  add_thing("street_lamp_broken", [](Detail detail) { return stub(0.11F, 0.35F, steel, detail); });
  add_thing("tree_stump", tree_stump);
  for (int lit = -1; const char* name : {"traffic_light", "traffic_light_red",
                                         "traffic_light_amber", "traffic_light_green"}) {
    add_thing(name, [lit](Detail detail) { return traffic_light(lit, detail); });
    ++lit;
  }
}

}  // namespace sprawl
