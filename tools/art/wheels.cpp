#include "art/forms.hpp"
#include "art/palette.hpp"
#include "art/vehicles.hpp"
#include "art/wear.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr float radius = 0.33F;

struct WheelStyle {
  float half_width = 0.11F;
  float rim = 0.7F;  ///< Its share of the radius.
  int spokes = 5;
  float spoke = 0.15F;  ///< Half the radians that each takes of the rim.
  Material metal = chrome;
};

/// It is built lying down, with its face up.
Faces wheel(const WheelStyle& style, Detail detail) {
  const float half = style.half_width;
  const float rim = style.rim * radius;
  const Material blurred{mix(style.metal.colour, black.colour, 0.4F)};
  Faces faces;
  if (detail == Detail::coarse) {
    faces = turned({{radius, -half}, {radius, half}}, 6, {rubber});
  } else if (detail == Detail::middle) {
    faces = turned({{radius, -half}, {radius, half}}, 10, {rubber});
    add_polygon(faces, ellipse({0.0F, half + 0.006F, 0.0F}, Vec2(rim), 8), blurred);
  } else {
    faces = turned({{radius, -half},
                    {radius, 0.7F * half},
                    {0.92F * radius, half},
                    {rim, half},
                    {0.9F * rim, 0.8F * half},
                    {0.0F, 0.4F * half}},
                   14, {rubber, rubber, rubber, style.metal, black});
    add(faces,
        turned({{0.27F * rim, 0.85F * half}, {0.0F, 1.06F * half}}, 6, {style.metal}, Ends::open));
    const auto at = [](float angle, float reach, float height) {
      return Vec3(reach * std::sin(angle), height, reach * std::cos(angle));
    };
    for (int spoke = 0; spoke < style.spokes; ++spoke) {
      const float share = pi / static_cast<float>(style.spokes);
      const float angle = 2.0F * share * static_cast<float>(spoke);
      add_polygon(faces,
                  std::array{at(angle + share, 0.2F * rim, 0.95F * half),
                             at(angle - share, 0.2F * rim, 0.95F * half),
                             at(angle - style.spoke, 0.95F * rim, 0.88F * half),
                             at(angle + style.spoke, 0.95F * rim, 0.88F * half)},
                  style.metal);
    }
  }
  return placed(std::move(faces), {}, {0.0F, 0.0F, -90.0F});
}

void add_style(Art& art, const std::string& name, const std::function<Faces(Detail)>& right) {
  const std::initializer_list<float> reaches{18.0F, 70.0F, 220.0F};
  art.meshes[name + "_wheel_right"] = mesh_of(reaches, right);
  art.meshes[name + "_wheel_left"] =
      mesh_of(reaches, [&](Detail detail) { return mirrored(right(detail)); });
}

}  // namespace

void add_wheels(Art& art) {
  const std::map<std::string, WheelStyle> styles{
      {"sedan", {}},
      {"sport", {0.125F, 0.8F, 10, 0.06F, {Colour::hex(0xB99A56), Surface::metal}}},
      {"rugged", {0.115F, 0.6F, 6, 0.24F}},
      {"steel", {0.115F, 0.62F, 8, 0.3F, {Colour::hex(0xA9ADB2)}}}};
  for (const auto& [name, style] : styles) {
    add_style(art, name, [&](Detail detail) { return wheel(style, detail); });
  }
  add_style(art, "burnt",
            [](Detail detail) { return charred(wheel({.half_width = 0.09F}, detail)); });
}

}  // namespace sprawl
