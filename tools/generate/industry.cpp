#include "generate/industry.hpp"

#include <algorithm>
#include <array>

namespace sprawl::city {
namespace {

constexpr auto tank_paints = std::to_array<std::uint32_t>({0xDDDDD6, 0xC4C9CB});
constexpr auto bricks = std::to_array<std::uint32_t>({0x8F4F3A, 0x7D4636});

void add_tanks(const Frame& yard, Site& site) {
  const double pitch = site.random.between(17.0F, 26.0F);
  const double height = site.random.between(8.0F, 15.0F);
  const IVec2 count(2.0 * yard.half / pitch);
  for (int index = 0; index < count.x * count.y; ++index) {
    const DVec2 place = DVec2(IVec2(index % count.x, index / count.x)) - DVec2(count - 1) / 2.0;
    const Frame tank{yard.at(place * pitch), yard.along, DVec2(0.39 * pitch)};
    site.add_building(BuildingUse::tank, tank_paints, tank_paints)
        .parts.push_back(storeys_of(tank.oval(18), 1, height));
  }
}

void add_works(const Frame& yard, Site& site) {
  site.add_building(BuildingUse::industry, bricks)
      .parts.push_back(storeys_of(yard.part({-0.55, 0.0}, {0.45, 0.9}).corners(), 4, 4.6));
  add_hall(yard.part({0.5, -0.35}, {0.5, 0.6}), site);
  const Frame stack{yard.at(yard.half * DVec2(0.4, 0.68)), yard.along, DVec2(2.3)};
  site.add_building(BuildingUse::tank, bricks)
      .parts.push_back(storeys_of(stack.oval(10), 1, site.random.between(38.0F, 62.0F)));
}

void add_depot(const Frame& yard, Site& site) {
  const double hand = site.random.chance(0.5F) ? 1.0 : -1.0;
  add_hall(yard.part({0.3 * hand, 0.0}, {0.7, site.random.between(0.75F, 1.0F)}), site);
  site.add_building(BuildingUse::offices)
      .parts.push_back(storeys_of(yard.part({-0.72 * hand, -0.68}, {0.26, 0.32}).corners(),
                                  2 + static_cast<int>(site.random.below(2)), 3.5));
  site.add_area(LandUse::car_park, yard.part({-0.72 * hand, 0.35}, {0.28, 0.65}).corners());
}

}  // namespace

void add_hall(const Frame& frame, Site& site) {
  constexpr double bay_width = 22.0;  // Metres.
  Building& hall = site.add_building(BuildingUse::industry);
  const double height = site.random.between(6.5F, 11.0F);
  const bool pitched = site.random.chance(0.55F);
  const int bays = pitched ? std::max(static_cast<int>(2.0 * frame.half.y / bay_width), 1) : 1;
  for (int bay = 0; bay < bays; ++bay) {
    const Frame part = frame.part({0.0, (2.0 * bay + 1.0) / bays - 1.0}, {1.0, 1.0 / bays});
    hall.parts.push_back(
        storeys_of(part.corners(), 1, height, pitched ? Roof::gabled : Roof::flat));
  }
}

void build_industry(const Block& block, Site& site) {
  for (const Ring& lot : lots_of(block.ground, site.random.between(5e3F, 16e3F), site.random)) {
    const std::optional<Frame> yard = frame_inside(lot, 5.0);
    const double room = yard ? std::min(yard->half.x, yard->half.y) : 0.0;
    const float kind = site.random.unit();
    if (room < 5.0) {
      continue;
    }
    if (room < 15.0 || kind < 0.3F) {
      add_hall(*yard, site);
    } else if (kind < 0.42F) {
      site.add_area(LandUse::dirt, yard->corners());
      site.add_strip(StripUse::wall, 0.4, closed_line(yard->grown(1.5).corners()));
      add_tanks(*yard, site);
    } else if (kind < 0.47F) {
      add_works(*yard, site);
    } else if (kind < 0.55F) {
      site.add_area(LandUse::car_park, yard->corners());
    } else {
      add_depot(*yard, site);
    }
  }
}

}  // namespace sprawl::city
