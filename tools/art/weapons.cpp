#include "art/forms.hpp"
#include "art/palette.hpp"
#include "art/things.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr Material olive{Colour::hex(0x55603A)};
constexpr Material yellow{Colour::hex(0xE0B52A)};
constexpr Material brass{Colour::hex(0xD2A648), Surface::metal};
constexpr Material tracer{Colour::hex(0xFFB050), Surface::lamp, {0, 64}};

/// Turned about Z. The profile's heights run towards -Z.
Faces pointed(const std::vector<Vec2>& profile, Detail detail,
              const std::vector<Material>& materials) {
  return placed(turned(profile, detail == Detail::fine ? 8 : 4, materials), {},
                {-90.0F, 0.0F, 0.0F});
}

Faces handle(float z, const Material& material) {
  return slab({{z - 0.03F, 0.05F}, {z + 0.015F, 0.05F}, {z + 0.04F, -0.06F}, {z - 0.008F, -0.06F}},
              -0.015F, 0.015F, material);
}

Faces pistol(Detail detail) {
  Faces faces = block({-0.016F, 0.05F, -0.18F}, {0.016F, 0.088F, 0.025F}, gunmetal);
  add(faces, handle(0.0F, black));
  if (detail == Detail::fine) {
    add(faces, block({-0.013F, 0.035F, -0.16F}, {0.013F, 0.05F, 0.0F}, black));
    add(faces, slab(line({-0.08F, 0.04F}, {-0.06F, 0.005F}, 0.006F), -0.005F, 0.005F, black));
    add(faces, block({-0.005F, 0.002F, -0.062F}, {0.005F, 0.008F, -0.015F}, black));
    add(faces, block({-0.003F, 0.088F, -0.172F}, {0.003F, 0.097F, -0.16F}, black));
    add(faces, rod({0.0F, 0.07F, -0.17F}, {0.0F, 0.07F, -0.19F}, 0.009F, 6, black));
  }
  return faces;
}

Faces rifle(Detail detail) {
  constexpr Material stock{Colour::hex(0x7A6A4C)};
  Faces faces = block({-0.02F, 0.035F, -0.2F}, {0.02F, 0.1F, 0.07F}, gunmetal);
  add(faces, rod({0.0F, 0.07F, -0.2F}, {0.0F, 0.07F, -0.68F}, 0.012F, 4, black));
  add(faces, slab({{0.07F, 0.09F}, {0.27F, 0.085F}, {0.27F, -0.03F}, {0.07F, 0.045F}}, -0.018F,
                  0.018F, stock));
  add(faces, slab({{-0.1F, 0.04F}, {-0.17F, 0.04F}, {-0.21F, -0.1F}, {-0.145F, -0.125F}}, -0.013F,
                  0.013F, black));
  if (detail == Detail::fine) {
    add(faces, handle(0.0F, stock));
    add(faces, bevelled({-0.025F, 0.04F, -0.45F}, {0.025F, 0.098F, -0.2F}, 0.012F, stock));
    add(faces, rod({0.0F, 0.132F, -0.15F}, {0.0F, 0.132F, -0.01F}, 0.02F, 6, black));
    add(faces, block({-0.008F, 0.1F, -0.11F}, {0.008F, 0.12F, -0.05F}, black));
    add(faces, rod({0.0F, 0.07F, -0.62F}, {0.0F, 0.07F, -0.68F}, 0.018F, 6, gunmetal));
  }
  return faces;
}

Faces launcher(Detail detail) {
  Faces faces =
      placed(pointed({{0.0F, -0.5F},
                      {0.075F, -0.6F},
                      {0.048F, -0.46F},
                      {0.048F, 0.3F},
                      {0.048F, 0.34F},
                      {0.048F, 0.48F},
                      {0.066F, 0.5F},
                      {0.066F, 0.6F},
                      {0.0F, 0.55F}},
                     detail, {black, plastic, olive, yellow, olive, plastic, plastic, black}),
             {0.0F, 0.13F, 0.0F});
  if (detail == Detail::fine) {
    add(faces, handle(0.0F, black));
    add(faces, block({-0.02F, 0.05F, -0.2F}, {0.02F, 0.09F, 0.06F}, plastic));
    add(faces, block({-0.09F, 0.14F, -0.06F}, {-0.04F, 0.2F, 0.08F}, plastic));
  }
  return faces;
}

Faces fuse(float height) {
  Faces faces = rod({0.0F, height - 0.01F, 0.0F}, {0.0F, height + 0.022F, 0.0F}, 0.014F, 5, chrome);
  add(faces, slab(line({0.0F, height + 0.024F}, {0.052F, height - 0.055F}, 0.006F), -0.008F, 0.008F,
                  chrome));
  return faces;
}

Faces grenade(Detail detail) {
  Faces faces = turned(
      {{0.018F, -0.055F}, {0.042F, -0.03F}, {0.046F, 0.01F}, {0.04F, 0.027F}, {0.018F, 0.05F}},
      detail == Detail::fine ? 8 : 4, {olive, olive, yellow, olive});
  add(faces, detail == Detail::fine ? fuse(0.05F) : Faces());
  return faces;
}

Faces tear_gas(Detail detail) {
  constexpr Material tin{Colour::hex(0x9BA3A8)};
  Faces faces = turned(
      {{0.038F, -0.075F}, {0.038F, 0.0F}, {0.038F, 0.035F}, {0.038F, 0.06F}, {0.015F, 0.07F}},
      detail == Detail::fine ? 8 : 4, {tin, {Colour::hex(0xC8281E)}, tin});
  add(faces, detail == Detail::fine ? fuse(0.07F) : Faces());
  return faces;
}

Faces molotov(Detail detail) {
  constexpr Material bottle{Colour::hex(0x2F6B35), Surface::glass};
  const int sides = detail == Detail::fine ? 8 : 4;
  Faces faces = turned({{0.04F, -0.12F},
                        {0.04F, -0.07F},
                        {0.04F, 0.0F},
                        {0.04F, 0.03F},
                        {0.015F, 0.075F},
                        {0.014F, 0.14F}},
                       sides, {bottle, white, bottle});
  add(faces, rod({0.0F, 0.13F, 0.0F}, {0.03F, 0.19F, 0.02F}, 0.016F, 4, white));
  add(faces, egg({0.035F, 0.205F, 0.022F}, {0.022F, 0.04F, 0.022F}, 4, tracer));
  return faces;
}

Faces remote_charge(Detail detail) {
  constexpr Material putty{Colour::hex(0xC9B58A)};
  Faces faces = block({-0.04F, 0.02F, -0.055F}, {0.04F, 0.045F, 0.055F}, plastic);
  add(faces, egg({0.0F, 0.048F, -0.03F}, Vec3(0.014F), 4,
                 {Colour::hex(0xFF2414), Surface::lamp, {0, 32}}));
  if (detail != Detail::fine) {
    add(faces, block({-0.08F, -0.025F, -0.11F}, {0.08F, 0.025F, 0.11F}, putty));
    return faces;
  }
  add_pair(faces, bevelled({0.0F, -0.025F, -0.11F}, {0.08F, 0.025F, 0.11F}, 0.008F, putty));
  for (const float z : {-0.09F, 0.065F}) {
    add(faces, block({-0.082F, -0.027F, z}, {0.082F, 0.027F, z + 0.025F}, black));
  }
  add(faces, rod({0.025F, 0.04F, 0.04F}, {0.03F, 0.12F, 0.05F}, 0.003F, 3, chrome));
  return faces;
}

Faces rocket(Detail detail) {
  Faces faces = pointed({{0.0F, -0.45F},
                         {0.028F, -0.32F},
                         {0.026F, 0.04F},
                         {0.055F, 0.13F},
                         {0.055F, 0.17F},
                         {0.05F, 0.21F},
                         {0.008F, 0.35F}},
                        detail, {tracer, steel, olive, yellow, olive});
  for (const float turn : {45.0F, 135.0F, 225.0F, 315.0F}) {
    if (detail == Detail::fine) {
      add(faces, placed(slab({{0.15F, 0.02F}, {0.3F, 0.02F}, {0.33F, 0.1F}, {0.26F, 0.1F}}, -0.003F,
                             0.003F, steel),
                        {}, {0.0F, 0.0F, turn}));
    }
  }
  return faces;
}

/// With the streak of its tracer, by which it is seen in flight.
Faces shot(Detail detail, float radius, float streak, const Material& casing) {
  return pointed({{0.0F, -streak},
                  {0.8F * radius, -3.5F * radius},
                  {radius, -3.4F * radius},
                  {radius, 0.5F * radius},
                  {0.0F, 4.0F * radius}},
                 detail, {tracer, brass, casing});
}

}  // namespace

void add_weapons(Art& art) {
  const auto add_thing = [&](const char* name, float reach,
                             const std::function<Faces(Detail)>& build) {
    art.meshes[name] = mesh_of({15.0F, reach}, build);
  };
  add_thing("pistol", 80.0F, pistol);
  add_thing("rifle", 150.0F, rifle);
  add_thing("launcher", 200.0F, launcher);
  add_thing("grenade", 120.0F, grenade);
  add_thing("tear_gas", 120.0F, tear_gas);
  add_thing("molotov", 200.0F, molotov);
  add_thing("remote_charge", 150.0F, remote_charge);
  add_thing("rocket", 800.0F, rocket);
  add_thing("tank_shell", 3000.0F,
            [](Detail detail) { return shot(detail, 0.065F, 3.0F, gunmetal); });
  add_thing("bullet", 400.0F, [](Detail detail) { return shot(detail, 0.012F, 1.2F, brass); });
}

}  // namespace sprawl
