#include "art/palette.hpp"
#include "art/stencil.hpp"
#include "art/vehicles.hpp"
#include "art/wear.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr float radius = 0.32F;  ///< Of a wheel, whose hub is this far ahead or behind:
constexpr float axle = 0.72F;

/// Along Z. A section is its Z, its middle's height, its half width and its half height.
Faces pod(std::initializer_list<Vec4> sections, int sides, const Material& material) {
  std::vector<Ring> rings;
  for (const Vec4& section : sections) {
    Ring& ring = rings.emplace_back();
    for (const Vec2& point : oval({0.0F, section.y}, {section.z, section.w}, sides)) {
      ring.emplace_back(point, section.x);
    }
  }
  return smoothed(loft(rings, {material}), 65.0F);
}

Faces panels(Detail detail) {
  const int sides = detail == Detail::fine ? 10 : 5;
  Faces faces = pod({{-0.42F, 0.86F, 0.05F, 0.05F},
                     {-0.33F, 0.85F, 0.15F, 0.12F},
                     {-0.16F, 0.84F, 0.175F, 0.14F},
                     {0.0F, 0.79F, 0.13F, 0.11F},
                     {0.08F, 0.75F, 0.09F, 0.06F}},
                    sides, paint);
  add(faces, pod({{0.1F, 0.66F, 0.12F, 0.09F},
                  {0.5F, 0.74F, 0.15F, 0.07F},
                  {0.82F, 0.82F, 0.11F, 0.06F},
                  {0.98F, 0.85F, 0.06F, 0.03F}},
                 sides, paint));
  add(faces, pod({{-0.98F, 0.58F, 0.03F, 0.01F},
                  {-0.82F, 0.665F, 0.075F, 0.025F},
                  {-0.62F, 0.665F, 0.075F, 0.025F},
                  {-0.46F, 0.56F, 0.06F, 0.015F}},
                 sides / 2 + 1, paint));
  add(faces, pod({{-0.68F, 0.91F, 0.09F, 0.09F},
                  {-0.58F, 0.93F, 0.125F, 0.13F},
                  {-0.48F, 0.96F, 0.11F, 0.13F}},
                 sides, paint));
  return faces;
}

Faces fittings() {
  Faces right = rod({0.09F, 0.62F, 0.42F}, {0.11F, 0.36F, 0.6F}, 0.028F, 5, glossy(0xC4321E));
  add(right, rod({0.07F, 0.86F, -0.42F}, {0.12F, 0.56F, 0.16F}, 0.028F, 5, black));
  add(right, rod({0.06F, 0.8F, -0.42F}, {0.09F, 0.3F, -0.3F}, 0.02F, 5, black));
  add(right, rod({0.1F, 0.31F, 0.16F}, {0.29F, 0.31F, 0.16F}, 0.016F, 4, black));
  add(right, rod({0.23F, 1.07F, -0.385F}, {0.36F, 1.07F, -0.365F}, 0.021F, 5, black));
  add(right, rod({0.18F, 1.06F, -0.4F}, {0.27F, 1.21F, -0.43F}, 0.007F, 3, chrome));
  add(right, egg({0.29F, 1.23F, -0.43F}, {0.06F, 0.036F, 0.016F}, 6, plastic));
  add(right, rod({0.12F, 0.4F, 0.02F}, {0.185F, 0.4F, 0.02F}, 0.095F, 8, chrome));
  add(right, rod({0.07F, 0.58F, -0.28F}, {0.09F, 0.24F, -0.33F}, 0.022F, 5, chrome));
  add(right, rod({0.09F, 0.24F, -0.33F}, {0.16F, 0.25F, 0.32F}, 0.022F, 5, chrome));
  add(right, egg({0.17F, 0.9F, -0.58F}, {0.03F, 0.02F, 0.025F}, 4, indicator));
  add(right, egg({0.12F, 0.79F, 0.95F}, {0.03F, 0.02F, 0.025F}, 4, indicator));
  Faces faces;
  add_pair(faces, right);
  for (int fin = 0; fin < 4; ++fin) {
    const float y = 0.045F * static_cast<float>(fin);
    add(faces, placed(block({-0.17F, y, -0.1F}, {0.17F, y + 0.018F, 0.1F}, chrome),
                      {0.0F, 0.52F, -0.15F}, {-15.0F, 0.0F, 0.0F}));
  }
  add(faces, slab({{0.97F, 0.8F}, {1.03F, 0.66F}, {1.02F, 0.655F}, {0.96F, 0.795F}}, -0.08F, 0.08F,
                  white));
  add(faces, slab({{-0.56F, 1.05F}, {-0.47F, 1.2F}, {-0.49F, 1.06F}}, -0.09F, 0.09F, glass));
  return faces;
}

Faces motorcycle(Wear wear, Detail detail) {
  if (detail == Detail::coarse) {
    return slab({{-0.65F, 1.0F}, {-0.3F, 0.3F}, {0.3F, 0.3F}, {0.95F, 0.85F}}, -0.15F, 0.15F,
                glossy(0x909090));
  }
  const int sides = detail == Detail::fine ? 8 : 4;
  Faces faces = dented(panels(detail), wear, 0.03F);
  if (wear == Wear::damaged && detail == Detail::fine) {
    add(faces, scars(faces, 6));
  }
  add(faces, pod({{0.02F, 0.78F, 0.08F, 0.04F},
                  {0.25F, 0.76F, 0.155F, 0.05F},
                  {0.5F, 0.83F, 0.14F, 0.055F},
                  {0.8F, 0.87F, 0.085F, 0.035F}},
                 sides, black));
  add(faces, slab({{-0.27F, 0.27F}, {0.2F, 0.25F}, {0.24F, 0.62F}, {-0.3F, 0.72F}}, -0.135F, 0.135F,
                  gunmetal));
  add(faces, rod({0.0F, 0.91F, -0.67F}, {0.0F, 0.91F, -0.695F}, 0.078F, sides, head_lamp));
  add(faces, block({-0.06F, 0.82F, 0.96F}, {0.06F, 0.87F, 1.0F}, tail_lamp));
  Faces right = rod({0.09F, radius, -axle}, {0.09F, 1.02F, -0.44F}, 0.024F, sides / 2 + 1, chrome);
  add(right, rod({0.0F, 1.03F, -0.43F}, {0.33F, 1.07F, -0.37F}, 0.014F, sides / 2 + 1, chrome));
  add(right,
      slab({{0.15F, 0.34F}, {axle, 0.29F}, {axle, 0.35F}, {0.15F, 0.43F}}, 0.085F, 0.12F, steel));
  add(right, rod({0.16F, 0.25F, 0.3F}, {0.19F, 0.42F, 0.86F}, 0.05F, sides, chrome));
  add_pair(faces, right);
  if (detail == Detail::fine) {
    add(faces, fittings());
  }
  return faces;
}

Faces wheel(Detail detail) {
  Faces faces;
  if (detail == Detail::fine) {
    faces = turned({{0.205F, 0.0F},
                    {0.23F, -0.045F},
                    {0.28F, -0.068F},
                    {radius, -0.025F},
                    {radius, 0.025F},
                    {0.28F, 0.068F},
                    {0.23F, 0.045F},
                    {0.205F, 0.0F}},
                   16, {chrome, rubber, rubber, rubber, rubber, rubber, chrome}, Ends::open);
    add(faces, turned({{0.11F, -0.035F}, {0.11F, 0.035F}}, 8, {chrome}));
    for (const Vec3& end : ellipse({}, Vec2(0.22F), 5)) {
      add(faces, rod({}, end, 0.018F, 3, gunmetal));
    }
  } else {
    faces =
        turned({{radius, -0.06F}, {radius, 0.06F}}, detail == Detail::middle ? 10 : 6, {rubber});
  }
  if (detail == Detail::middle) {
    add(faces, turned({{0.13F, -0.065F}, {0.13F, 0.065F}}, 5, {chrome}));
  }
  return placed(std::move(faces), {}, {0.0F, 0.0F, -90.0F});
}

}  // namespace

void add_motorcycle(Art& art) {
  add_wearing(art, "motorcycle", {22.0F, 80.0F, 400.0F}, motorcycle);
  add_burnable(art, "motorcycle_wheel", {22.0F, 80.0F, 400.0F}, wheel);
}

}  // namespace sprawl
