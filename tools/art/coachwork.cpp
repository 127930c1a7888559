#include "art/coachwork.hpp"

#include <algorithm>
#include <ranges>

namespace sprawl {
namespace {

using namespace palette;

constexpr float bow = 0.2F;  ///< Metres by which the middle of a windscreen leads its edges.

/// A section of the body near an end: how far from it, how much narrower, and how much lower.
constexpr std::array<Vec3, 4> tapers{
    {{0.0F, 0.3F, 0.075F}, {0.05F, 0.15F, 0.035F}, {0.2F, 0.045F, 0.005F}, {0.5F, 0.0F, 0.0F}}};

/// A ring from its right half.
Ring whole(const Ring& right) {
  Ring ring = right;
  for (const Vec3& point : std::views::reverse(right)) {
    ring.emplace_back(-point.x, point.y, point.z);
  }
  return ring;
}

Ring section(const CarShape& shape, Detail detail, float z, float shoulder, const Vec3& taper) {
  const float nearness = 1.0F - taper.x / tapers.back().x;
  const float wide = shape.half_width - taper.y * shape.rounding;
  const float top = shoulder - taper.z * shape.rounding;
  const float low = shape.floor + 0.07F * nearness;
  // The bumper leads, and the ends lean back above it and below.
  const auto at = [&](float x, float y, float back) {
    return Vec3(x, y, z - glm::sign(z) * back * nearness * shape.rounding);
  };
  if (detail == Detail::coarse) {
    return whole({{wide - 0.06F, low, z}, at(wide - 0.06F, top, 0.1F)});
  }
  if (detail == Detail::middle) {
    return whole({at(wide - 0.04F, low, 0.03F), at(wide, top - 0.14F, 0.02F),
                  at(wide - 0.1F, top + 0.015F, 0.09F)});
  }
  return whole({at(wide - 0.06F, low, 0.06F), at(wide - 0.012F, low + 0.14F, 0.0F),
                at(wide, top - 0.14F, 0.025F), at(wide - 0.035F, top - 0.045F, 0.055F),
                at(wide - 0.12F, top, 0.095F), at(wide * 0.42F, top + 0.03F, 0.12F)});
}

Ring closed_up(Ring ring) {
  for (Vec3& point : ring) {
    point.x = 0.0F;
  }
  return ring;
}

/// The dark that is seen through an arch.
Faces wheel_well(const CarShape& shape, float z, int sides) {
  Outline outline = oval({z, shape.hub.y}, Vec2(shape.hub.y + 0.1F), sides);
  for (Vec2& point : outline) {
    point.y = std::max(point.y, shape.floor + 0.01F);
  }
  Faces faces = inside_out(slab(outline, shape.hub.x - 0.2F, shape.half_width - 0.04F, black));
  std::erase_if(faces, [](const Face& face) {
    return face[0].normal.y > 0.99F || face[0].normal.x < -0.99F;
  });
  return faces;
}

Outline flipped(Outline outline) {
  for (Vec2& point : outline) {
    point.x = -point.x;
  }
  return outline;
}

}  // namespace

Coachwork::Coachwork(const CarShape& car, Wear state, Detail level)
    : shape(car), wear(state), detail(level) {
  const auto worn = [&](Faces panels, float depth) {
    panels = bent(std::move(panels), [&](const Vec3& point) { return crushed(point); });
    return dented(std::move(panels), is_coarse() ? Wear::intact : wear, depth);
  };
  body = worn(lower_body(), 0.05F);
  cabin = worn(upper_body(), 0.03F);
}

float Coachwork::shoulder_at(float z) const {
  const auto after = std::ranges::upper_bound(shape.shoulder.begin() + 1, shape.shoulder.end() - 1,
                                              z, {}, [](const Vec2& point) { return point.x; });
  const Vec2& before = *(after - 1);
  return glm::mix(before.y, after->y, (z - before.x) / (after->x - before.x));
}

Vec3 Coachwork::crushed(Vec3 point) const {
  if (wear == Wear::intact) {
    return point;
  }
  const float from_nose = point.z - shape.shoulder.front().x;
  const float impact = 1.0F - glm::smoothstep(0.0F, 0.8F, from_nose);
  point.z += impact * (0.13F + 0.12F * point.x / shape.half_width);
  if (point.z < shape.cabin.x && point.y > shoulder_at(point.z) - 0.02F) {
    point.y += 0.15F * std::max(0.0F, 1.0F - std::abs(from_nose - 0.5F) / 0.4F);
  }
  if (wear == Wear::wrecked && point.y > shape.roof - 0.2F) {
    point.y -= 0.07F + 0.05F * point.x;
  }
  return point;
}

Faces Coachwork::lower_body() const {
  const float nose = shape.shoulder.front().x;
  const float tail = shape.shoulder.back().x;
  std::vector<std::pair<float, Vec3>> stations;
  for (std::size_t index = 0; index < tapers.size(); ++index) {
    if (detail == Detail::fine || index == 1 || (detail == Detail::middle && index == 3)) {
      const Vec3 taper = detail == Detail::coarse ? Vec3() : tapers[index];
      stations.insert(stations.end(), {{nose + taper.x, taper}, {tail - taper.x, taper}});
    }
  }
  const auto add_station = [&](float z) {
    if (z > nose + 0.6F && z < tail - 0.6F &&
        std::ranges::none_of(
            stations, [&](auto& other) { return std::abs(other.first - z) < 0.2F; })) {
      stations.emplace_back(z, tapers.back());
    }
  };
  for (const Vec2& point : shape.shoulder) {
    add_station(detail == Detail::coarse ? shape.cabin.x : point.x);
  }
  for (int step = 1; step < 10 && wear != Wear::intact && detail == Detail::fine; ++step) {
    add_station(glm::mix(nose, tail, static_cast<float>(step) / 10.0F));  // For dents.
  }
  std::ranges::sort(stations, {}, [](const auto& station) { return station.first; });
  std::vector<Ring> rings;
  rings.reserve(stations.size() + 2);
  for (const auto& [z, taper] : stations) {
    rings.push_back(section(shape, detail, z, shoulder_at(z), taper));
  }
  if (detail != Detail::coarse) {
    rings.insert(rings.begin(), closed_up(rings.front()));
    rings.push_back(closed_up(rings.back()));
  }
  return repainted(smoothed(loft(rings, {shape.paint}), 40.0F), [](const Corner& corner) {
    return corner.normal.y < -0.9F ? black : corner.material;
  });
}

Vec3 Coachwork::cabin_at(float height) const {
  const auto share = [&](float z) {
    return std::max((height - shoulder_at(z)) / (shape.roof - 0.05F - shoulder_at(z)), -0.1F);
  };
  return {glm::mix(shape.cabin.x, shape.cabin.y, share(shape.cabin.x)),
          glm::mix(shape.cabin.w, shape.cabin.z, share(shape.cabin.w)),
          glm::mix(shape.cabin_width.x, shape.cabin_width.y, std::max(share(0.0F), 0.0F))};
}

Faces Coachwork::upper_body() const {
  const auto ring = [&](float height, float inset, float rise) {
    const float curve = bow * shape.rounding;
    Vec3 size = cabin_at(height);
    const float room = (size.y - size.x) / 2.0F - 1.1F * curve;  // A short roof has little.
    const float along = inset * std::min(1.6F, room / 0.22F);
    size += Vec3(along, -along, -inset);
    const auto at = [&](float across, float z) { return Vec3(size.z * across, height + rise, z); };
    if (!is_fine()) {
      return whole({at(1.0F, size.x + 0.3F * curve), at(1.0F, size.y - 0.3F * curve)});
    }
    return whole({at(0.42F, size.x), at(0.9F, size.x + 0.55F * curve), at(1.0F, size.x + curve),
                  at(1.0F, size.y - curve), at(0.9F, size.y - 0.55F * curve), at(0.42F, size.y)});
  };
  const float foot = std::min(shoulder_at(shape.cabin.x), shoulder_at(shape.cabin.w)) - 0.1F;
  const float eaves = shape.roof - 0.07F;
  std::vector<Ring> rings{ring(foot, 0.0F, 0.0F), ring(eaves, 0.0F, is_coarse() ? 0.05F : 0.0F)};
  if (is_fine()) {
    rings.insert(rings.begin() + 1, ring(glm::mix(foot, eaves, 0.6F), -0.012F, 0.0F));
    rings.insert(rings.end(), {ring(eaves, 0.07F, 0.048F), ring(eaves, 0.22F, 0.07F)});
  } else if (!is_coarse()) {
    rings.push_back(ring(eaves, 0.12F, 0.07F));
  }
  Faces faces = loft(rings, {shape.paint});
  std::erase_if(faces, [](const Face& face) { return face[0].normal.y < -0.9F; });
  return smoothed(std::move(faces), is_coarse() ? 0.0F : 42.0F);
}

void Coachwork::draw(From from, Outline outline, const Material& material, int layer) {
  const bool is_end = from == From::front || from == From::back;
  const float end =
      std::abs((from == From::front ? shape.shoulder.front() : shape.shoulder.back()).x);
  add(trim, decal(body, {from, std::move(outline), is_end ? end - 0.55F : 0.0F}, material,
                  0.003F * static_cast<float>(layer)));
}

void Coachwork::draw_pair(From from, const Outline& right, const Material& material, int layer) {
  const bool smashed = wear != Wear::intact && from == From::front;
  draw(from, right, smashed ? black : material, layer);
  draw(from, flipped(right), material, layer);
}

void Coachwork::draw_on_cabin(From from, Outline outline, const Material& material, int layer) {
  add(parts, decal(cabin, {from, std::move(outline), -10.0F}, material,
                   0.003F * static_cast<float>(layer)));
}

void Coachwork::glaze(From from, Outline outline) {
  if (wear == Wear::wrecked && is_fine()) {
    cabin = cut(std::move(cabin), {from, std::move(outline), -10.0F});
  } else {
    draw_on_cabin(from, std::move(outline), glass);
  }
}

void Coachwork::add_side_windows() {
  const float top = shape.roof - shape.headroom - (wear == Wear::wrecked ? 0.1F : 0.0F);
  const float margin = bow * shape.rounding * (is_fine() ? 1.0F : 0.6F) + 0.02F;
  const auto front = [&](float height) { return Vec2(cabin_at(height).x + margin, height); };
  const auto back = [&](float height) {
    return Vec2(cabin_at(height).y - margin - shape.last_pillar, height);
  };
  const Vec2 low_front = front(shoulder_at(shape.cabin.x + 0.3F) + 0.035F);
  const Vec2 low_back = back(shoulder_at(shape.cabin.w - 0.4F) + 0.045F);
  const auto sill = [&](float z) {
    return glm::mix(low_front, low_back, (z - low_front.x) / (low_back.x - low_front.x));
  };
  std::array<Vec2, 2> edge{low_front, front(top)};
  for (const float z : is_coarse() ? std::vector<float>() : shape.pillars) {
    constexpr float half = 0.04F;
    glaze(From::sides, {edge[0], sill(z - half), {z - half, top}, edge[1]});
    draw_on_cabin(From::sides, {sill(z - half), sill(z + half), {z + half, top}, {z - half, top}},
                  plastic);
    edge = {sill(z + half), Vec2(z + half, top)};
  }
  glaze(From::sides, {edge[0], low_back, back(top), edge[1]});
}

void Coachwork::add_windscreen() {
  const float low = shoulder_at(shape.cabin.x) + 0.035F;
  const float top = shape.roof - shape.headroom - (wear == Wear::wrecked ? 0.11F : 0.0F);
  const Vec2 half =
      Vec2(cabin_at(low).z, cabin_at(top).z) * (wear == Wear::wrecked ? 0.82F : 0.91F);
  glaze(From::front, {{-half.x, low}, {half.x, low}, {half.y, top}, {-half.y, top}});
  const Vec2 star(0.35F * half.y, glm::mix(low, top, 0.5F));
  for (const Vec2& ray : oval({}, {0.55F * half.y, 0.45F * (top - low)}, 7)) {
    if (wear == Wear::damaged && is_fine()) {
      const Vec2 tip = star + ray * (0.8F + 0.3F * noise_at(Vec3(ray, 0.0F) * 30.0F));
      const Vec2 aside = right_of(glm::normalize(ray)) * 0.012F;
      draw_on_cabin(From::front, {star - aside, tip, star + aside}, {Colour::hex(0xB4C0C4)}, 2);
    }
  }
}

void Coachwork::add_rear_window() {
  const float low = shoulder_at(shape.cabin.w) + 0.08F;
  const float top = shape.roof - shape.headroom - (wear == Wear::wrecked ? 0.12F : 0.02F);
  const Vec2 half = Vec2(cabin_at(low).z, cabin_at(top).z) * 0.84F;
  glaze(From::back, {{-half.x, low}, {half.x, low}, {half.y, top}, {-half.y, top}});
  if (is_fine()) {
    draw_on_cabin(From::back, rectangle({-0.15F, top - 0.025F}, {0.15F, top}), tail_lamp, 2);
  }
}

void Coachwork::add_plate(From from, float height) {
  if (is_coarse() || wear == Wear::wrecked) {
    return;
  }
  if (is_fine()) {
    draw(from, rectangle({-0.255F, height - 0.012F}, {0.255F, height + 0.122F}), black);
  }
  draw(from, rectangle({-0.24F, height}, {0.24F, height + 0.11F}), white, 2);
  for (const float x : {-0.2F, -0.135F, -0.07F, 0.025F, 0.09F, 0.155F}) {
    if (is_fine()) {
      draw(from, rectangle({x, height + 0.025F}, {x + 0.042F, height + 0.085F}), plastic, 3);
    }
  }
}

void Coachwork::add_nose(float height) {
  const float top = shape.shoulder.front().y - 0.075F * shape.rounding - 0.04F;
  const float low = top - height;
  const float wide = shape.half_width;
  draw_pair(From::front,
            {{0.54F * wide, low + 0.008F},
             {0.89F * wide, low + 0.02F},
             {0.92F * wide, top + 0.012F},
             {0.48F * wide, top + 0.002F}},
            head_lamp, 2);
  if (is_coarse()) {
    draw(From::front, rectangle({-0.45F * wide, low}, {0.45F * wide, top}), black);
    return;
  }
  draw(From::front,
       {{-0.55F * wide, low - 0.015F},
        {0.55F * wide, low - 0.015F},
        {0.93F * wide, low},
        {0.97F * wide, top + 0.03F},
        {-0.97F * wide, top + 0.03F},
        {-0.93F * wide, low}},
       black);
  const float chin = shape.floor + 0.07F;
  draw(From::front,
       {{-0.7F * wide, chin},
        {0.7F * wide, chin},
        {0.58F * wide, chin + 0.15F},
        {-0.58F * wide, chin + 0.15F}},
       black);
  add_plate(From::front, std::min(chin + 0.145F, low - 0.135F));
  if (is_fine()) {
    for (const float share : {0.25F, 0.7F}) {
      const float y = glm::mix(low, top, share);
      draw(From::front, line({-0.42F * wide, y}, {0.42F * wide, y}, 0.014F), chrome, 2);
    }
    draw_pair(From::front, rectangle({0.72F * wide, chin + 0.1F}, {0.88F * wide, chin + 0.14F}),
              indicator);
  }
}

void Coachwork::add_tail(float height) {
  const float top = shape.shoulder.back().y - 0.075F * shape.rounding - 0.06F;
  const float low = top - height;
  const float wide = shape.half_width;
  const float inner = height > 0.2F ? 0.76F * wide : 0.44F * wide;
  draw_pair(From::back,
            {{inner + 0.04F, low}, {0.92F * wide, low}, {0.92F * wide, top}, {inner, top}},
            tail_lamp, 2);
  if (is_coarse()) {
    return;
  }
  draw(From::back, rectangle({-2.0F, 0.0F}, {2.0F, shape.floor + 0.19F}), plastic);
  add_plate(From::back, std::max(low - 0.12F, shape.floor + 0.22F));
  if (is_fine()) {
    const float middle = (inner + wide) / 2.0F;
    draw_pair(From::back, rectangle({middle, low - 0.035F}, {0.92F * wide, low}), indicator, 2);
    draw_pair(From::back, rectangle({inner + 0.04F, low - 0.035F}, {middle, low}), reversing_lamp,
              2);
    draw_pair(From::back,
              {{inner + 0.03F, low - 0.05F},
               {0.94F * wide, low - 0.05F},
               {0.94F * wide, top + 0.015F},
               {inner - 0.025F, top + 0.015F}},
              black);
    const float bumper = (low + shape.floor) / 2.0F - 0.02F;
    draw(From::back, line({-wide, bumper}, {wide, bumper}, 0.01F), plastic);
    draw(From::back, line({-inner, top - 0.02F}, {inner, top - 0.02F}, 0.022F), plastic);
    const Vec3 pipe(0.55F * wide, shape.floor + 0.09F, shape.shoulder.back().x);
    add(parts, rod(pipe - Vec3(0.0F, 0.0F, 0.25F), pipe, 0.038F, 6, chrome));
  }
}

void Coachwork::add_doors() {
  if (!is_fine()) {
    return;
  }
  const float low = shape.floor + 0.08F;
  const auto seam = [&](float z) {
    draw(From::sides, line({z, low}, {z, shoulder_at(z) - 0.01F}, 0.01F), plastic, 2);
  };
  draw(From::sides, rectangle({-shape.hub.z, 0.0F}, {shape.hub.z, low}), plastic);
  seam(std::max(shape.cabin.x + 0.22F, shape.hub.y + 0.12F - shape.hub.z));
  for (const float z : shape.pillars) {
    seam(z);
    const float y = shoulder_at(z) - 0.16F;
    draw(From::sides, rectangle({z - 0.25F, y}, {z - 0.08F, y + 0.032F}), gunmetal, 3);
  }
}

void Coachwork::add_mirrors(float size) {
  if (!is_fine() || wear == Wear::wrecked) {
    return;
  }
  const float z = shape.cabin.x + 0.42F * shape.rounding;
  Faces mirror = smoothed(bevelled({0.05F, 0.0F, -0.045F}, {0.2F, 0.11F * size, 0.04F}, 0.025F,
                                   size > 1.2F ? plastic : shape.paint),
                          50.0F);
  add(mirror,
      decal(mirror, {From::back, rectangle({0.07F, 0.02F}, {0.18F, 0.11F * size - 0.02F})}, glass));
  add(mirror, block({-0.05F, 0.0F, -0.02F}, {0.09F, 0.035F, 0.02F}, plastic));
  mirror = placed(std::move(mirror), {shape.cabin_width.x, shoulder_at(z) + 0.03F, z});
  add(parts, wear == Wear::intact ? mirror : Faces());
  add(parts, mirrored(mirror));
}

Faces Coachwork::finish() && {
  if (wear == Wear::damaged && is_fine()) {
    add(trim, scars(body, 9));
  }
  add(body, std::move(trim));
  if (!is_coarse()) {
    for (const float z : {-shape.hub.z, shape.hub.z}) {
      body = cut(std::move(body), {From::sides, oval({z, shape.hub.y}, Vec2(shape.hub.y + 0.065F),
                                                     is_fine() ? 14 : 8)});
      add_pair(parts, wheel_well(shape, z, is_fine() ? 10 : 6));
    }
  }
  if (wear == Wear::wrecked && is_fine()) {
    add(parts, repainted(inside_out(cabin), [](const Corner&) { return black; }));
    const Vec3 seat(0.36F, shoulder_at(0.0F), std::max(shape.cabin.y + 0.6F, shape.cabin.x + 1.2F));
    add_pair(parts, placed(block({-0.22F, -0.1F, -0.05F}, {0.22F, 0.2F, 0.05F}, steel), seat,
                           {15.0F, 0.0F, 0.0F}));
  }
  add(body, std::move(cabin));
  add(body, std::move(parts));
  return std::move(body);
}

}  // namespace sprawl
