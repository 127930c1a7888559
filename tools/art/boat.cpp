#include <ranges>

#include "art/palette.hpp"
#include "art/stencil.hpp"
#include "art/vehicles.hpp"
#include "art/wear.hpp"

namespace sprawl {
namespace {

using namespace palette;

constexpr Material cream{Colour::hex(0xEFEADC)};
constexpr Material teak{Colour::hex(0xA9703F)};
constexpr Material navy{Colour::hex(0x1F3558)};
constexpr float sole = 0.58F;  ///< The cockpit's floor, which is well clear of the water.

/// A section of the hull: its Z, its half width, and the heights of its keel and its gunwale.
constexpr std::array<Vec4, 8> frames{{{-2.8F, 0.03F, 1.08F, 1.22F},
                                      {-2.5F, 0.3F, 0.62F, 1.2F},
                                      {-2.0F, 0.63F, 0.22F, 1.16F},
                                      {-1.3F, 0.92F, 0.04F, 1.11F},
                                      {-0.4F, 1.08F, 0.0F, 1.06F},
                                      {0.6F, 1.1F, 0.0F, 1.02F},
                                      {1.6F, 1.07F, 0.0F, 0.99F},
                                      {2.5F, 1.0F, 0.02F, 0.97F}}};

Faces hull(Detail detail) {
  std::vector<Ring> rings;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const auto [z, wide, keel, top] =
        std::array{frames[index].x, frames[index].y, frames[index].z, frames[index].w};
    if (detail == Detail::coarse && index != 0 && index != 3 && index != 7) {
      continue;
    }
    Ring right{{0.0F, keel, z}, {wide * 0.8F, glm::mix(keel, top, 0.3F), z}, {wide, top, z}};
    if (detail != Detail::coarse) {
      right.insert(right.end(), {{wide * 0.9F, top + 0.04F, z}, {0.0F, top + 0.1F * wide, z}});
    }
    Ring& ring = rings.emplace_back(right);
    for (const Vec3& point : std::views::reverse(right)) {
      ring.emplace_back(-point.x, point.y, point.z);
    }
  }
  Faces faces = loft(rings, {paint});
  for (Face& face : faces) {
    const float up = face[0].normal.y;
    for (Corner& corner : face) {
      corner.material = up > 0.5F ? cream : paint;
    }
  }
  return smoothed(std::move(faces), 28.0F);
}

Faces windscreen(Wear wear) {
  const std::array<std::array<Vec3, 2>, 4> posts{{{{{0.0F, 1.14F, -0.85F}, {0.0F, 1.52F, -0.5F}}},
                                                  {{{0.62F, 1.1F, -0.72F}, {0.56F, 1.52F, -0.4F}}},
                                                  {{{0.93F, 1.08F, -0.3F}, {0.84F, 1.46F, -0.08F}}},
                                                  {{{0.97F, 1.05F, 0.75F}, {0.95F, 1.12F, 0.7F}}}}};
  Faces right;
  for (std::size_t index = 0; index + 1 < posts.size(); ++index) {
    const auto& [foot, head] = posts[index];
    const auto& [next_foot, next_head] = posts[index + 1];
    if (wear == Wear::intact || (wear == Wear::damaged && index != 0)) {
      Faces pane;
      add_polygon(pane, std::array{foot, head, next_head, next_foot},
                  {Colour::hex(0x4C7080), Surface::glass});
      add(right, pane);
      add(right, inside_out(pane));
    }
    add(right, rod(head, next_head, 0.018F, 3, chrome));
    add(right, rod(foot, head, 0.016F, 3, chrome));
  }
  Faces faces;
  add_pair(faces, right);
  return faces;
}

Faces outboard(Detail detail) {
  Faces faces =
      smoothed(bevelled({-0.21F, 0.92F, 2.38F}, {0.21F, 1.38F, 2.98F}, 0.1F, plastic), 50.0F);
  add(faces,
      slab({{2.58F, 0.95F}, {2.86F, 0.95F}, {2.82F, 0.02F}, {2.68F, 0.02F}}, -0.05F, 0.05F, steel));
  if (detail == Detail::fine) {
    add(faces, decal(faces, {From::sides, rectangle({2.3F, 1.12F}, {3.0F, 1.19F})}, white));
    add(faces, rod({0.0F, 0.14F, 2.6F}, {0.0F, 0.14F, 2.95F}, 0.055F, 6, steel));
    for (const float angle : {0.0F, 120.0F, 240.0F}) {
      add(faces, placed(egg({0.0F, 0.08F, 0.0F}, {0.045F, 0.07F, 0.012F}, 4, chrome),
                        {0.0F, 0.14F, 2.92F}, {0.0F, 0.0F, angle}));
    }
  }
  return faces;
}

Faces cockpit(Detail detail) {
  constexpr Material vinyl{Colour::hex(0xB5452F)};
  Faces faces = inside_out(block({-0.83F, sole, -0.42F}, {0.83F, 1.04F, 2.22F}, cream));
  add(faces, decal(faces, {From::top, rectangle({-0.8F, -0.4F}, {0.8F, 2.2F})}, teak));
  add(faces, block({-0.82F, 0.92F, -0.55F}, {0.82F, 1.15F, -0.28F}, cream));
  const auto seat = [&](float left, float right, float z) {
    const auto cushion = [&](const Vec3& low, const Vec3& high) {
      return detail == Detail::fine ? smoothed(bevelled(low, high, 0.04F, vinyl), 50.0F)
                                    : block(low, high, vinyl);
    };
    add(faces, cushion({left, sole, z - 0.3F}, {right, 0.78F, z + 0.2F}));
    add(faces, placed(cushion({left, 0.0F, 0.0F}, {right, 0.5F, 0.11F}), {0.0F, 0.74F, z + 0.12F},
                      {14.0F, 0.0F, 0.0F}));
  };
  seat(0.2F, 0.7F, 0.35F);
  seat(-0.7F, -0.2F, 0.35F);
  seat(-0.8F, 0.8F, 1.85F);
  if (detail == Detail::fine) {
    add(faces,
        placed(
            turned({{0.15F, 0.0F}, {0.17F, -0.02F}, {0.19F, 0.0F}, {0.17F, 0.02F}, {0.15F, 0.0F}},
                   10, {black}, Ends::open),
            {0.45F, 1.15F, -0.06F}, {65.0F, 0.0F, 0.0F}));
    add(faces, rod({0.29F, 1.15F, -0.06F}, {0.61F, 1.15F, -0.06F}, 0.016F, 4, chrome));
    add(faces, rod({0.45F, 1.04F, -0.3F}, {0.45F, 1.15F, -0.06F}, 0.025F, 4, black));
  }
  return faces;
}

Faces boat(Wear wear, Detail detail) {
  const Outline well = rectangle({-0.82F, -0.4F}, {0.82F, 2.2F});
  Faces faces = dented(hull(detail), wear, 0.04F);
  if (detail == Detail::coarse) {
    add(faces, decal(faces, {From::top, well}, teak, 0.02F));
    return faces;
  }
  Faces trim = decal(faces, {From::sides, line({-2.9F, 1.03F}, {2.6F, 0.76F}, 0.16F)}, navy);
  add(trim, decal(faces, {From::sides, rectangle({-3.0F, -0.1F}, {3.0F, 0.42F})}, navy));
  add(trim,
      decal(faces,
            {From::top,
             {{0.0F, -2.5F}, {0.4F, -1.9F}, {0.66F, -0.95F}, {-0.66F, -0.95F}, {-0.4F, -1.9F}}},
            teak));
  if (wear == Wear::damaged && detail == Detail::fine) {
    add(trim, scars(faces, 12));
  }
  add(faces, std::move(trim));
  faces = cut(std::move(faces), {From::top, well});
  add(faces, cockpit(detail));
  add(faces, windscreen(wear));
  add(faces, outboard(detail));
  add(faces, block({-0.06F, 1.22F, -2.5F}, {0.06F, 1.29F, -2.4F}, head_lamp));
  for (std::size_t index = 0; index + 1 < frames.size() && detail == Detail::fine; ++index) {
    const auto edge = [](const Vec4& frame) { return Vec3(frame.y, frame.w, frame.x); };
    add_pair(faces, rod(edge(frames[index]), edge(frames[index + 1]), 0.028F, 4, plastic));
  }
  return faces;
}

}  // namespace

void add_boat(Art& art) {
  add_wearing(art, "boat", {35.0F, 140.0F, any_distance}, boat);
}

}  // namespace sprawl
