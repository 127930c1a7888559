#include "generate/open_spaces.hpp"

#include <algorithm>
#include <array>

namespace sprawl::city {
namespace {

constexpr auto stones = std::to_array<std::uint32_t>({0xD3C8AE, 0xBFB49E, 0xA9705A});
constexpr auto church_roofs = std::to_array<std::uint32_t>({0x6A9A87, 0x555B64});

/// An uneven oval within `frame`.
Ring blob(const Frame& frame, Random& random) {
  constexpr int sides = 40;
  const std::uint64_t seed = random.next();
  Ring ring;
  for (int side = 0; side < sides; ++side) {
    const DVec2 outward = heading(full_turn * side / sides);
    ring.push_back(frame.at(frame.half * outward * (0.74 + 0.26 * noise(1.3 * outward, seed))));
  }
  return ring;
}

void add_pond(const Frame& frame, const Landscape& landscape, Site& site) {
  Ring shore = blob(frame, site.random);
  const auto height = [&](const DVec2& point) { return landscape.height(point); };
  const auto [lowest, highest] = std::ranges::minmax(shore, {}, height);
  if (height(highest) - height(lowest) < 2.5F) {
    site.add_area(LandUse::water, std::move(shore));
    site.features.areas.back().water_level = height(lowest) - 0.6F;
  }
}

/// A walk round the lawn, and paths to it from the streets.
void add_paths(const Block& block, const Frame& lawn, Site& site) {
  constexpr double path_spacing = 130.0;  // Metres.
  const Track walk(closed_line(blob(lawn.part({}, DVec2(1.05)), site.random)));
  site.add_strip(StripUse::footpath, 3.0, walk.between(0.0, walk.length()));
  const Track street(closed_line(block.face->ring));
  const int paths = std::max(static_cast<int>(street.length() / path_spacing), 3);
  for (int path = 0; path < paths; ++path) {
    const DVec2 gate = street.at(street.length() * (path + 0.5) / paths);
    site.add_strip(StripUse::footpath, 2.2, {gate, walk.at(walk.nearest(gate))});
  }
}

}  // namespace

void build_fields(const Block& block, Site& site) {
  for (Ring& field : lots_of(block.ground, site.random.between(25e3F, 60e3F), site.random)) {
    const Polygons crop = offset({field}, -3.0);
    if (crop.empty()) {
      continue;
    }
    if (site.random.chance(0.45F)) {
      site.add_strip(StripUse::hedge, 1.5, closed_line(crop[0].outer));
    }
    site.add_area(site.random.pick(std::array{LandUse::farmland, LandUse::farmland, LandUse::grass,
                                              LandUse::scrub, LandUse::dirt}),
                  std::move(field));
  }
}

void build_park(const Block& block, Site& site) {
  site.add_area(LandUse::park, block.face->ring);
  const std::optional<Frame> lawn = frame_inside(block.ground, 8.0);
  const double room = lawn ? std::min(lawn->half.x, lawn->half.y) : 0.0;
  if (room > 8.0) {
    add_paths(block, *lawn, site);
  }
  if (room < 30.0) {
    return;
  }
  add_pond(lawn->part({0.05, 0.0}, {0.48, 0.48}), *block.landscape, site);
  site.add_area(LandUse::wood, blob(lawn->part({-0.55, -0.4}, {0.45, 0.6}), site.random));
  site.add_area(LandUse::wood, blob(lawn->part({0.5, -0.68}, {0.5, 0.32}), site.random));
  Frame pitch = lawn->part({-0.78, 0.78}, {0.22, 0.22});
  pitch.half = glm::min(pitch.half, DVec2(50.0, 32.0));
  site.add_area(LandUse::pitch, pitch.corners());
}

void build_church_square(const Frame& frame, Site& site) {
  const Frame church{frame.centre, frame.along, glm::min(frame.half * 0.62, DVec2(24.0, 12.0))};
  Building& building = site.add_building(BuildingUse::civic, stones, church_roofs);
  building.parts.push_back(
      storeys_of(church.part({0.17, 0.0}, {0.83, 0.7}).corners(), 2, 6.5, Roof::gabled));
  building.parts.push_back(
      storeys_of(church.part({0.45, 0.0}, {0.2, 1.1}).corners(), 2, 5.5, Roof::gabled));
  Frame tower = church.part({-0.83, 0.0}, {0.17, 0.0});
  tower.half.y = tower.half.x;
  building.parts.push_back(
      storeys_of(tower.corners(), 5, site.random.between(5.5F, 8.0F), Roof::hipped));
  site.add_trees_around(frame.corners(), 12.0);
  site.add_area(LandUse::square, church.grown(9.0).corners());
}

void build_school(const Frame& frame, Site& site) {
  const Frame wings{frame.at({-0.55 * frame.half.x, 0.0}), frame.along,
                    glm::min(frame.half * DVec2(0.42, 0.95), DVec2(30.0))};
  Building& school = site.add_building(BuildingUse::civic);
  school.parts.push_back(storeys_of(wings.part({-0.7, 0.0}, {0.3, 1.0}).corners(), 3, 3.8));
  for (const double side : {-0.76, 0.76}) {
    school.parts.push_back(storeys_of(wings.part({0.3, side}, {0.7, 0.24}).corners(), 2, 3.8));
  }
  site.add_area(LandUse::square, wings.grown(2.0).corners());
  site.add_area(LandUse::pitch, frame.part({0.48, 0.0}, {0.48, 0.85}).corners());
}

void build_supermarket(const Frame& frame, Site& site) {
  Frame shop = frame.part({0.55, 0.0}, {0.45, 1.0});
  shop.half = glm::min(shop.half, DVec2(38.0, 30.0));
  site.add_building(BuildingUse::shops).parts.push_back(storeys_of(shop.corners(), 1, 6.5));
  site.add_area(LandUse::car_park, frame.grown(2.0).corners());
}

}  // namespace sprawl::city
