#include "generate/towers.hpp"

#include <algorithm>
#include <cmath>

namespace sprawl::city {
namespace {

constexpr double storey_height = 3.8;         ///< Metres.
constexpr double podium_storey_height = 4.4;  ///< Metres.
constexpr double widest_tower = 46.0;         ///< Metres.
constexpr double narrowest_tower = 15.0;      ///< Metres.

void stack(Building& building, Ring ring, int storeys) {
  building.parts.push_back(storeys_of(std::move(ring), std::max(storeys, 1), storey_height,
                                      Roof::flat, building.parts.back().top));
}

/// Steps in on all sides as it rises, and may end in a spire.
void add_stepped_shaft(Building& building, Frame shaft, int storeys, Random& random) {
  const double bevel = random.chance(0.4F) ? 0.14 : 0.0;
  for (const double share : {0.5, 0.28, 0.15, 0.07}) {
    stack(building, bevel > 0.0 ? shaft.bevelled(2.0 * bevel * shaft.half.y) : shaft.corners(),
          static_cast<int>(std::lround(share * storeys)));
    shaft.half *= random.between(0.72F, 0.84F);
  }
  if (storeys > 35) {
    shaft.half = DVec2(0.9);
    stack(building, shaft.corners(), storeys / 9);
  }
}

/// Slabs of different heights, side by side.
void add_bundled_shaft(Building& building, const Frame& shaft, int storeys, Random& random) {
  const float bottom = building.parts.back().top;
  for (const double side : {-1.0, 1.0}) {
    const auto wing = static_cast<int>(static_cast<float>(storeys) * random.between(0.55F, 0.9F));
    building.parts.push_back(storeys_of(shaft.part({0.72 * side, 0.0}, {0.28, 0.76}).corners(),
                                        wing, storey_height, Roof::flat, bottom));
  }
  building.parts.push_back(storeys_of(shaft.part({}, {0.44, 1.0}).corners(), storeys, storey_height,
                                      Roof::flat, bottom));
}

void add_shaft(Building& building, const Frame& shaft, int storeys, Random& random) {
  const float style = random.unit();
  if (style < 0.3F) {
    add_stepped_shaft(building, shaft, storeys, random);
  } else if (style < 0.48F) {
    add_bundled_shaft(building, shaft, storeys, random);
  } else if (style < 0.57F) {
    stack(building, shaft.oval(20), storeys - 2);
    stack(building, shaft.part({}, DVec2(0.7)).oval(20), 2);
  } else if (style < 0.75F) {
    stack(building, shaft.corners(), storeys * 3 / 4);
    stack(building, shaft.part({0.35, 0.0}, {0.65, 1.0}).corners(), storeys / 4);
  } else {
    stack(building, style < 0.87F ? shaft.bevelled(0.35 * shaft.half.y) : shaft.corners(), storeys);
    stack(building, shaft.part({}, DVec2(0.55)).corners(), 1);
  }
}

void add_plaza(const Ring& lot, Site& site) {
  const std::optional<Frame> plaza = frame_inside(lot, 5.0);
  if (!plaza) {
    return;
  }
  if (site.random.chance(0.45F)) {
    site.add_area(LandUse::car_park, plaza->grown(4.0).corners());
    return;
  }
  site.add_trees_around(plaza->corners(), 11.0);
}

}  // namespace

void build_towers(const Block& block, Site& site) {
  const Landscape& landscape = *block.landscape;
  const double reach = std::min(150.0 + 0.055 * landscape.side(), 900.0);   // Metres, of the peak.
  const double tallest = std::min(34.0 + 0.0035 * landscape.side(), 70.0);  // Storeys.
  Random& random = site.random;
  for (const Ring& lot : lots_of(block.ground, random.between(1900.0F, 4200.0F), random)) {
    if (signed_area(lot) < 120.0 || random.chance(0.07F)) {
      add_plaza(lot, site);
      continue;
    }
    std::optional<Frame> shaft = frame_inside(lot, random.between(1.5F, 4.5F));
    const double away = glm::distance(lot[0], landscape.centre()) / reach;
    const double prominence = std::exp(-away * away);
    const bool tower = shaft && std::min(shaft->half.x, shaft->half.y) > narrowest_tower / 2.0 &&
                       random.chance(static_cast<float>(0.35 + 0.55 * prominence));
    Building& building =
        site.add_building(random.chance(0.7F) ? BuildingUse::offices : BuildingUse::shops);
    if (!tower) {
      building.parts.push_back(
          storeys_of(lot, 5 + static_cast<int>(random.below(8)), storey_height));
      if (shaft && shaft->half.y > 5.0 && shaft->half.x > 5.0 && random.chance(0.6F)) {
        stack(building, shaft->corners(), 1 + static_cast<int>(random.below(3)));
      }
      continue;
    }
    building.use = random.chance(0.8F) ? BuildingUse::offices : BuildingUse::apartments;
    building.parts.push_back(
        storeys_of(lot, 2 + static_cast<int>(random.below(4)), podium_storey_height));
    shaft->half = glm::min(shaft->half, widest_tower / 2.0 * DVec2(1.0, 0.8));
    const double luck = 0.25 + 0.85 * std::pow(random.unit(), 2.0);
    const double storeys = std::min(10.0 + tallest * (0.25 + 0.75 * prominence) * luck,
                                    4.6 * std::min(shaft->half.x, shaft->half.y));
    add_shaft(building, *shaft, static_cast<int>(storeys), random);
  }
}

}  // namespace sprawl::city
