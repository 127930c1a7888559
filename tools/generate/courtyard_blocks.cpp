#include "generate/courtyard_blocks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sprawl::city {
namespace {

constexpr auto plasters = std::to_array<std::uint32_t>(
    {0xE6D3A8, 0xD9A871, 0xE9DFCB, 0xC98A68, 0xDDBF8C, 0xC9CDB6, 0xD8AE9C, 0xB9C4C8});
constexpr auto tiles = std::to_array<std::uint32_t>({0xA8553A, 0xB5653F, 0x96492F, 0x8A5340});

struct BlockStyle {
  double depth = 0.0;      ///< Metres from the pavement to the courtyard.
  float narrowest = 0.0F;  ///< Metres of frontage.
  float widest = 0.0F;
  double storeys = 0.0;
  bool old = false;
};

BlockStyle style_of(const Block& block, Random& random) {
  if (block.district->kind == DistrictKind::old_town) {
    return {random.between(10.0F, 12.0F), 9.0F, 17.0F, 3.4, true};
  }
  const Landscape& landscape = *block.landscape;
  const double away =
      glm::distance(block.ground[0], landscape.centre()) / (0.22 * landscape.side());
  return {random.between(12.5F, 15.5F), 17.0F, 36.0F,
          4.0 + 3.5 * std::exp(-away * away) + random.between(-0.6F, 0.6F)};
}

/// Cuts the band between the two rings square to the street. No cut falls near a corner, so corner
/// buildings wrap round it.
std::vector<Ring> lots_between(const Ring& street_side, const Ring& yard, const BlockStyle& style,
                               Random& random) {
  const auto twice_round = [](const Ring& ring) {
    Polyline line = ring;
    line.insert(line.end(), ring.begin(), ring.end());
    line.push_back(ring.front());
    return Track(std::move(line));
  };
  const Track front = twice_round(street_side);
  const Track back = twice_round(yard);
  const DVec2 lap = DVec2(front.length(), back.length()) / 2.0;
  std::vector<DVec2> cuts;  // Metres along the front and along the back.
  for (double metres = 0.0;
       metres < lap.x + (cuts.empty() ? 0.0 : cuts[0].x - style.narrowest) && metres < lap.x;) {
    const DVec2 behind = front.at(metres) + right_of(front.direction_at(metres)) * style.depth;
    const double place = std::fmod(back.nearest(behind), lap.y);
    if (glm::distance(back.at(place), behind) < 0.3) {
      cuts.emplace_back(metres, place);
      metres += random.between(style.narrowest, style.widest);
    } else {
      metres += 1.0;
    }
  }
  std::vector<Ring> lots;
  for (std::size_t index = 0; index < cuts.size() && cuts.size() > 2; ++index) {
    const DVec2 from = cuts[index];
    DVec2 to = cuts[(index + 1) % cuts.size()];
    to += lap * DVec2(glm::lessThan(to, from - 0.5));
    Ring lot = front.between(from.x, to.x);
    const Polyline rear =
        to.y > from.y + 0.1 ? back.between(from.y, to.y) : Polyline{back.at(from.y)};
    lot.insert(lot.end(), rear.rbegin(), rear.rend());
    lots.push_back(std::move(lot));
  }
  return lots;
}

void add_building(const Block& block, const BlockStyle& style, Ring lot, Site& site) {
  Random& random = site.random;
  const bool busy = block.street_at((lot[0] + lot[1]) / 2.0) <= StreetKind::high_street;
  const BuildingUse use = random.chance(busy ? 0.8F : 0.25F)   ? BuildingUse::shops
                          : !style.old && random.chance(0.12F) ? BuildingUse::offices
                                                               : BuildingUse::apartments;
  const auto storeys = std::max(
      static_cast<int>(std::lround(style.storeys + int{busy} + random.between(-1.2F, 1.2F))), 2);
  const double storey_height = random.between(3.05F, 3.45F);
  if (style.old) {
    const Roof roof = lot.size() == 4 ? Roof::gabled : Roof::hipped;
    site.add_building(use, plasters, tiles)
        .parts.push_back(storeys_of(std::move(lot), storeys, storey_height, roof));
    return;
  }
  Building& building = site.add_building(use);
  const bool pitched = use != BuildingUse::offices && lot.size() == 4 && random.chance(0.3F);
  building.parts.push_back(
      storeys_of(lot, storeys, storey_height, pitched ? Roof::gabled : Roof::flat));
  if (!pitched && random.chance(0.22F)) {
    for (Polygon& attic : offset({lot}, -2.2)) {
      if (area(attic) > 40.0) {
        building.parts.push_back(
            storeys_of(std::move(attic.outer), 1, 3.0, Roof::flat, building.parts[0].top));
      }
    }
  }
}

}  // namespace

void build_courtyard_block(const Block& block, Site& site) {
  const BlockStyle style = style_of(block, site.random);
  const Polygons yards = offset({block.ground}, -style.depth);
  std::vector<Ring> lots;
  if (yards.size() == 1 && area(yards[0]) > 60.0) {
    lots = lots_between(block.ground, clockwise(yards[0].outer), style, site.random);
    if (const std::optional<Frame> garden = frame_inside(yards[0].outer, 6.0);
        garden && !lots.empty()) {
      site.add_area(LandUse::park, garden->grown(3.0).corners());
    }
  }
  if (lots.empty()) {
    lots = lots_of(block.ground, style.widest * style.depth * 1.5, site.random);
  }
  for (Ring& lot : lots) {
    if (signed_area(lot) > 45.0) {
      add_building(block, style, std::move(lot), site);
    }
  }
}

}  // namespace sprawl::city
