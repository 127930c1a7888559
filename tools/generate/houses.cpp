#include "generate/houses.hpp"

#include <algorithm>
#include <array>

namespace sprawl::city {
namespace {

constexpr auto paints = std::to_array<std::uint32_t>(
    {0xC9B79A, 0xB5705A, 0x9DB0A6, 0xD2B069, 0x8FA3B5, 0xA9A49A, 0xC79585, 0x96604A, 0xD8D0BE});
constexpr auto tin_roofs = std::to_array<std::uint32_t>({0x8A8C8C, 0x8B5A3F, 0x6C7275, 0x7A4A38});
constexpr auto whites = std::to_array<std::uint32_t>({0xF0ECE2, 0xEBDFC6, 0xE8D2B4, 0xF2E8D8});
constexpr auto clay_roofs = std::to_array<std::uint32_t>({0xB4603C, 0xA5523A, 0xC07548, 0x555B64});
constexpr auto concretes = std::to_array<std::uint32_t>({0xC8C4B8, 0xD6CDB8, 0xB9B7B0, 0xCDB9A4});

/// Metres; each is drawn between the two values.
struct Frontage {
  Vec2 width;
  Vec2 depth;
  Vec2 setback;
  Vec2 gap;
};

Frontage frontage_of(DistrictKind kind) {
  switch (kind) {
    case DistrictKind::poor:
      return {{6.5F, 10.0F}, {8.5F, 14.0F}, {0.1F, 1.2F}, {0.15F, 1.2F}};
    case DistrictKind::villas:
      return {{19.0F, 27.0F}, {14.0F, 19.0F}, {8.0F, 15.0F}, {14.0F, 26.0F}};
    case DistrictKind::estate:
      return {{36.0F, 72.0F}, {12.5F, 14.0F}, {9.0F, 12.0F}, {14.0F, 26.0F}};
    case DistrictKind::farms:
      return {{22.0F, 30.0F}, {16.0F, 22.0F}, {8.0F, 16.0F}, {150.0F, 420.0F}};
    default:
      return {{13.0F, 17.0F}, {9.0F, 11.5F}, {4.5F, 6.5F}, {5.0F, 9.0F}};
  }
}

constexpr Frontage parade{{16.0F, 26.0F}, {11.0F, 14.0F}, {0.3F, 0.4F}, {0.3F, 2.5F}};

/// The ground that a building fills. `along` follows the street, which lies towards negative
/// `across`.
struct Plot : Frame {
  double setback = 0.0;  ///< Metres from the edge of the block.
  double gap = 0.0;      ///< Metres to the next building.
};

/// A drive `place` metres along from the middle of the plot, and perhaps a hedge or a wall.
void add_front_garden(const Plot& plot, double place, double width, std::optional<StripUse> fence,
                      Site& site) {
  constexpr double under_pavement = 1.5;  // Metres.
  const double street = -plot.half.y - plot.setback;
  site.add_strip(width > 2.0 ? StripUse::tarmac : StripUse::footpath, width,
                 {plot.at({place, 0.0}), plot.at({place, street - under_pavement})});
  if (!fence) {
    return;
  }
  const double thickness = fence == StripUse::hedge ? 0.8 : 0.3;
  for (const double side : {-1.0, 1.0}) {
    site.add_strip(*fence, thickness,
                   {plot.at({place + side * (width / 2.0 + 0.4), street + 0.9}),
                    plot.at({side * (plot.half.x + plot.gap / 2.0), street + 0.9})});
  }
}

void add_small_house(const Frame& plot, Site& site) {
  Random& random = site.random;
  Building& house = site.add_building(BuildingUse::house, paints, tin_roofs);
  const int storeys = random.pick(std::array{1, 1, 2, 2, 2, 3});
  const Roof roof = random.chance(0.55F) ? Roof::gabled : Roof::flat;
  const bool lean_to = storeys > 1 && plot.half.y > 6.0;
  const Frame main = lean_to ? plot.part({0.0, -0.3}, {1.0, 0.7}) : plot;
  house.parts.push_back(storeys_of(main.corners(), storeys, random.between(2.6F, 2.9F), roof));
  if (lean_to) {
    house.parts.push_back(storeys_of(plot.part({0.35, 0.7}, {0.65, 0.3}).corners(), 1, 2.5));
  }
}

void add_family_house(const Plot& plot, Site& site) {
  Random& random = site.random;
  Building& house = site.add_building(BuildingUse::house);
  const double hand = random.chance(0.5F) ? 1.0 : -1.0;
  const Roof roof = random.chance(0.6F) ? Roof::gabled : Roof::hipped;
  const bool garage = random.chance(0.55F);
  const Frame main = plot.part({garage ? -0.26 * hand : 0.0, 0.0}, {garage ? 0.74 : 0.9, 1.0});
  house.parts.push_back(storeys_of(main.corners(), random.chance(0.75F) ? 2 : 1, 2.8, roof));
  if (garage) {
    house.parts.push_back(
        storeys_of(plot.part({0.74 * hand, -0.2}, {0.26, 0.6}).corners(), 1, 2.7));
  }
  add_front_garden(plot, garage ? 0.74 * hand * plot.half.x : 0.0, garage ? 2.8 : 1.2,
                   random.chance(0.5F) ? std::optional(StripUse::hedge) : std::nullopt, site);
}

void add_villa(const Plot& plot, Site& site) {
  Random& random = site.random;
  const bool modern = random.chance(0.25F);
  Building& villa = site.add_building(BuildingUse::house, whites, modern ? Palette{} : clay_roofs);
  const double hand = random.chance(0.5F) ? 1.0 : -1.0;
  const Roof roof = modern ? Roof::flat : Roof::hipped;
  villa.parts.push_back(storeys_of(plot.part({0.3 * hand, 0.3}, {0.7, 0.7}).corners(),
                                   random.chance(0.2F) ? 3 : 2, 3.3, roof));
  villa.parts.push_back(
      storeys_of(plot.part({-0.7 * hand, -0.1}, {0.3, 0.9}).corners(), 1, 3.4, roof));
  if (random.chance(0.5F)) {
    villa.parts.push_back(
        storeys_of(plot.part({0.55 * hand, -0.62}, {0.3, 0.22}).corners(), 2, 3.1, roof));
  }
  add_front_garden(plot, -0.7 * hand * plot.half.x, 3.6,
                   random.chance(0.5F) ? StripUse::wall : StripUse::hedge, site);
}

void add_farm(const Plot& plot, Site& site) {
  site.add_building(BuildingUse::house, whites, clay_roofs)
      .parts.push_back(
          storeys_of(plot.part({-0.55, -0.55}, {0.45, 0.45}).corners(), 2, 2.8, Roof::gabled));
  site.add_building(BuildingUse::shed)
      .parts.push_back(
          storeys_of(plot.part({0.62, 0.0}, {0.38, 1.0}).corners(), 1, 4.5, Roof::gabled));
  site.add_area(LandUse::grass, plot.grown(9.0).corners());
  site.add_strip(StripUse::track, 4.0,
                 {plot.at({0.0, plot.half.y}), plot.at({0.0, -plot.half.y - plot.setback - 1.5})});
}

void add_slab(const Plot& plot, const District& district, Site& site) {
  Random estate(district.seed);
  const bool tower = plot.half.x < 22.0;
  const int storeys =
      tower ? 16 : estate.pick(std::array{5, 7, 9}) + 3 * int{site.random.chance(0.3F)};
  site.add_building(BuildingUse::apartments, concretes)
      .parts.push_back(
          storeys_of(plot.part({}, {tower ? 0.65 : 1.0, 1.0}).corners(), storeys, 2.9));
  const double forecourt = plot.setback / 2.0;
  site.add_area(LandUse::car_park, Frame{plot.at({0.0, -plot.half.y - forecourt - 2.0}),
                                         plot.along,
                                         {0.8 * plot.half.x, forecourt - 1.0}}
                                       .corners());
}

void add_shop(const Frame& plot, Site& site) {
  const int storeys = 2 + static_cast<int>(site.random.below(3));
  const Roof roof = site.random.chance(0.35F) ? Roof::gabled : Roof::flat;
  site.add_building(BuildingUse::shops)
      .parts.push_back(storeys_of(plot.corners(), storeys, 3.3, roof));
}

void add_home(const Plot& plot, const District& district, Site& site) {
  switch (district.kind) {
    case DistrictKind::poor:
      return add_small_house(plot, site);
    case DistrictKind::villas:
      return add_villa(plot, site);
    case DistrictKind::estate:
      return add_slab(plot, district, site);
    case DistrictKind::farms:
      return add_farm(plot, site);
    default:
      return add_family_house(plot, site);
  }
}

/// Shops come in runs, on the busy streets of districts with many people.
bool has_shops(const Block& block, const DVec2& point) {
  const DistrictKind kind = block.district->kind;
  return (kind == DistrictKind::poor || kind == DistrictKind::suburb) &&
         noise(point / 260.0, 0) > (kind == DistrictKind::poor ? -0.2 : 0.3) &&
         block.street_at(point) <= StreetKind::high_street;
}

}  // namespace

void build_houses(const Block& block, Site& site) {
  constexpr double retry_step = 2.0;  // Metres.
  const Track edge(closed_line(block.ground));
  const auto draw = [&](const Vec2& range) {
    return double{site.random.between(range.x, range.y)};
  };
  std::vector<Frame> plots;
  for (double metres = 0.0; metres < edge.length();) {
    const bool shop = has_shops(block, edge.at(metres));
    const Frontage frontage = shop ? parade : frontage_of(block.district->kind);
    const DVec2 size{draw(frontage.width), draw(frontage.depth)};
    const DVec2 start = edge.at(metres);
    const DVec2 chord = edge.at(std::fmod(metres + size.x, edge.length())) - start;
    const DVec2 along = glm::normalize(chord);
    const double setback = draw(frontage.setback);
    const Plot plot{
        {start + chord / 2.0 + right_of(along) * (setback + size.y / 2.0), along, size / 2.0},
        setback,
        draw(frontage.gap)};
    const Frame spaced = plot.grown(std::min(frontage.gap.x / 2.0, 7.0));
    const bool fits =
        glm::length(chord) > 0.985 * size.x &&
        plot.grown(frontage.setback.x * 0.5).lies_in(block.ground) &&
        std::ranges::none_of(plots, [&](const Frame& other) { return other.overlaps(spaced); });
    if (!fits) {
      metres += retry_step;
      continue;
    }
    plots.push_back(plot);
    if (shop) {
      add_shop(plot, site);
    } else {
      add_home(plot, *block.district, site);
    }
    metres += size.x + plot.gap;
  }
}

}  // namespace sprawl::city
