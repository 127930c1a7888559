#include "generate/side_streets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/progress.hpp"
#include "generate/street_laying.hpp"

namespace sprawl::city {
namespace {

constexpr double point_spacing = 16.0;  ///< Metres.

struct StreetPattern {
  StreetKind kind = StreetKind::street;
  DVec2 block{};              ///< Metres along the long streets, and between them.
  double bend = 0.0;          ///< Metres by which streets sway.
  double bend_scale = 400.0;  ///< Metres from one bend to the next.
  float gaps = 0.0F;          ///< The share of cross streets that is left out.
  bool staggered = false;     ///< Cross streets are set like the joints of a brick wall.
  float circular = 0.0F;      ///< The chance of rings and spokes, instead of a grid.
};

StreetPattern pattern_of(DistrictKind kind) {
  using enum StreetKind;
  switch (kind) {
    case DistrictKind::downtown:
      return {.kind = high_street, .block = {125, 90}};
    case DistrictKind::old_town:
      return {.kind = lane, .block = {88, 64}, .bend = 17, .bend_scale = 150, .gaps = 0.12F};
    case DistrictKind::blocks:
      return {.block = {128, 88}, .gaps = 0.04F, .circular = 0.18F};
    case DistrictKind::estate:
      return {.block = {210, 135}, .bend = 25, .staggered = true};
    case DistrictKind::poor:
      return {.kind = lane, .block = {135, 50}, .bend = 9, .bend_scale = 230, .staggered = true};
    case DistrictKind::villas:
      return {.kind = lane, .block = {270, 112}, .bend = 32, .bend_scale = 250, .circular = 1.0F};
    case DistrictKind::industry:
      return {.kind = high_street, .block = {250, 150}, .gaps = 0.1F};
    case DistrictKind::suburb:
      return {
          .block = {230, 88}, .bend = 42, .bend_scale = 340, .staggered = true, .circular = 0.2F};
    case DistrictKind::farms:
      return {.kind = lane, .block = {520, 420}, .bend = 30};
    default:
      return {.kind = lane, .block = {2000, 2000}};
  }
}

/// The direction of most of the district's boundary, or at a right angle to it.
DVec2 grain_of(const Ring& ring) {
  DVec2 sum{};
  for (DVec2 from = ring.back(); const DVec2& to : ring) {
    const DVec2 step = to - std::exchange(from, to);
    sum += glm::length(step) * heading(4.0 * std::atan2(step.y, step.x));
  }
  return heading(std::atan2(sum.y, sum.x) / 4.0);
}

class DistrictStreets {
 public:
  DistrictStreets(StreetGraph& graph, const District& district)
      : graph_(&graph),
        district_(&district),
        pattern_(pattern_of(district.kind)),
        random_(district.seed) {
    pattern_.block *= random_.between(0.93F, 1.1F);
  }

  void lay(const Landscape& landscape) {
    if (!random_.chance(pattern_.circular)) {
      lay_grid();
    } else if (district_->kind != DistrictKind::villas) {
      pattern_.bend /= 3.0;
      lay_circles(district_->centre);
    } else {  // Round the nearest hill, so that the long streets keep nearly level.
      lay_circles(std::ranges::min(landscape.hills(), {}, [&](const Hill& hill) {
                    return glm::distance(hill.top, district_->centre) / hill.radius;
                  }).top);
    }
  }

 private:
  void propose(Polyline line, float gaps = 0.0F) {
    for (DVec2& point : line) {
      point = warped(point, pattern_.bend, pattern_.bend_scale, district_->seed);
    }
    lay_street(*graph_, line,
               {{pattern_.kind, random_.below(1U << 30U)},
                std::clamp(0.5 * pattern_.block.y, 32.0, 50.0),
                [&](const Track& span) {
                  return contains(district_->face.ring, span.at(span.length() / 2.0)) &&
                         !random_.chance(gaps);
                }});
  }

  void propose(const DVec2& from, const DVec2& to, float gaps = 0.0F) {
    propose(subdivided(std::array{from, to}, point_spacing), gaps);
  }

  void lay_grid() {
    Frame frame{district_->centre, grain_of(district_->face.ring)};
    if (district_->kind != DistrictKind::downtown && random_.chance(0.5F)) {
      frame.along = right_of(frame.along);
    }
    Rect box;
    for (const DVec2& point : district_->face.ring) {
      box.add(
          {glm::dot(point - frame.centre, frame.along), cross(frame.along, point - frame.centre)});
    }
    const IVec2 count = glm::max(IVec2(glm::round(box.size() / pattern_.block)), 1);
    const DVec2 block = box.size() / DVec2(count);
    const Rect beyond = box.grown(2.0 * pattern_.bend + 10.0);
    for (int row = 1; row < count.y; ++row) {
      const double across = box.min.y + row * block.y;
      propose(frame.at({beyond.min.x, across}), frame.at({beyond.max.x, across}));
    }
    for (int column = 1; column < count.x && !pattern_.staggered; ++column) {
      const double along = box.min.x + column * block.x;
      propose(frame.at({along, beyond.min.y}), frame.at({along, beyond.max.y}), pattern_.gaps);
    }
    // Staggered streets each cross two rows.
    for (int row = 0; row < count.y && pattern_.staggered; row += 2) {
      for (int column = 0; column < count.x; ++column) {
        const double along = box.min.x + (column + (row % 4 == 0 ? 1.0 : 0.5)) * block.x;
        const double across = box.min.y + row * block.y;
        propose(frame.at({along, across - 0.45 * block.y}),
                frame.at({along, across + 2.45 * block.y}));
      }
    }
  }

  void lay_circles(const DVec2& hub) {
    const auto from_hub = [&](const DVec2& point) { return glm::distance(point, hub); };
    const auto [nearest, farthest] = std::ranges::minmax(district_->face.ring, {}, from_hub);
    const double outermost = from_hub(farthest) + 2.0 * pattern_.bend + 10.0;
    const bool inside = contains(district_->face.ring, hub);
    const DVec2 grain = grain_of(district_->face.ring);
    const double bearing = std::atan2(grain.y, grain.x);
    if (inside) {  // Whole rings need something to hang on.
      propose(hub - grain * outermost, hub + grain * outermost);
    }
    const int first =
        inside ? 1 : std::max(static_cast<int>(from_hub(nearest) / pattern_.block.y), 1);
    const auto rings = static_cast<int>(outermost / pattern_.block.y) + 1;
    const DVec2 away = hub - district_->centre;
    const double start = inside ? bearing - 0.5 : std::atan2(away.y, away.x);
    for (int ring = first; ring < rings; ++ring) {
      const double radius = ring * pattern_.block.y;
      const auto points = static_cast<int>(full_turn * radius / point_spacing);
      Polyline line;
      for (int point = 0; point < points * 5 / 4; ++point) {
        line.push_back(hub + radius * heading(start + full_turn * point / points));
      }
      propose(std::move(line));
    }
    for (int ring = first - (inside ? 0 : 1); ring < rings; ++ring) {
      const double radius = (ring + 0.5) * pattern_.block.y;
      const auto spokes =
          std::bit_floor(static_cast<unsigned>(1.4 * full_turn * radius / pattern_.block.x) + 1U);
      const double twist = district_->kind == DistrictKind::villas ? 0.5 * (ring % 2) : 0.0;
      for (unsigned spoke = 0; spoke < spokes; ++spoke) {
        const DVec2 outward = heading(bearing + full_turn * (spoke + twist) / spokes);
        if (contains(district_->face.ring, hub + outward * radius)) {
          propose(hub + outward * (radius - pattern_.block.y),
                  hub + outward * (radius + pattern_.block.y));
        }
      }
    }
  }

  StreetGraph* graph_;
  const District* district_;
  StreetPattern pattern_;
  Random random_;
};

/// Where a pattern met its district's edge badly, streets were refused and blocks are too large.
void divide_large_blocks(StreetGraph& graph, const Districts& districts) {
  constexpr int rounds = 3;
  for (int round = 0; round < rounds; ++round) {
    for (std::uint64_t count = 0; const Face& block : graph.faces()) {
      const District& district = districts.around(block);
      const StreetPattern pattern = pattern_of(district.kind);
      Random random(hash_pair(district.seed + round, ++count));
      if (signed_area(block.ring) > 1.9 * pattern.block.x * pattern.block.y) {
        split_face(graph, block, {{pattern.kind, random.below(1U << 30U)}}, pattern.bend / 3,
                   random);
      }
    }
  }
}

}  // namespace

void lay_side_streets(StreetGraph& graph, const Districts& districts, const Landscape& landscape) {
  Progress progress("Laying streets", districts.all().size());
  for (const District& district : districts.all()) {
    DistrictStreets(graph, district).lay(landscape);
    progress.advance();
  }
  divide_large_blocks(graph, districts);
}

}  // namespace sprawl::city
