#include "cook/building_style.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace sprawl {
namespace {

struct StyleSettings {
  float tower_height = 42.0F;     ///< Metres, above which offices are clad in glass.
  float local_share = 0.75F;      ///< Of homes, which take their neighbourhood's palette.
  float shade_spread = 0.05F;     ///< Either way, between buildings of one colour.
  float dense_shop_share = 0.6F;  ///< Of blocks in dense districts, with shops below.
};
constexpr StyleSettings settings;
using Quarter = GridSquare<320>;

struct HomePalette {
  std::array<std::uint32_t, 6> walls;
  std::array<std::uint32_t, 3> tiles;
};

constexpr std::array<HomePalette, 4> home_palettes{{
    // Warm stucco under terracotta.
    {{0xE9D8B8, 0xE3C592, 0xDDAE86, 0xEEE4D0, 0xD79F84, 0xE6CFA8}, {0xB0603F, 0xA2553B, 0xBC7350}},
    // Brick under slate.
    {{0xA8664F, 0x9A5A48, 0xB98062, 0xC7A483, 0x8E6252, 0xDDD2BE}, {0x565B63, 0x68686C, 0x7D5042}},
    // Pastels.
    {{0xE8DDB0, 0xB9CBBE, 0xB4C4D2, 0xE2BFB2, 0xEDE8DC, 0xD8C59C}, {0x9C533E, 0x5E646C, 0x8A4A3C}},
    // Stone and white render.
    {{0xE8E3D8, 0xD6CBB6, 0xC5BBA9, 0xDDD5C2, 0xB9B2A6, 0xD9BF9B}, {0x646A70, 0x96583F, 0x74655A}},
}};
constexpr std::array<std::array<std::size_t, 4>, 3> palettes_by_tradition{
    {{0, 1, 2, 3}, {0, 0, 2, 0}, {1, 1, 3, 1}}};
constexpr std::array<std::uint32_t, 6> office_walls{0xDEDAD0, 0xC6C2B8, 0xB5A58F,
                                                    0x9AA1A8, 0xD3C3A6, 0xA57A62};
constexpr std::array<std::uint32_t, 6> tower_walls{0x7F98AC, 0x5F7687, 0x8FA9A8,
                                                   0xB4BCC2, 0x56606B, 0xA89A84};
constexpr std::array<std::uint32_t, 6> works_walls{0xB9BDBD, 0x92A0AA, 0xC9C2B0,
                                                   0x8A9A8C, 0xA26E58, 0xD5D6D2};
constexpr std::array<std::uint32_t, 4> civic_walls{0xE4DAC2, 0xD5C7A8, 0xEAE6DC, 0xB57C60};
constexpr std::array<std::uint32_t, 4> shed_walls{0x9A8266, 0xB7B0A2, 0x7F8A7A, 0xCFC7B6};
constexpr std::array<std::uint32_t, 3> tank_walls{0xDDDDD6, 0xC4C9CB, 0xB9B5A8};
constexpr std::array<std::uint32_t, 5> felts{0x8B8A86, 0x77797B, 0x9E9A90, 0x6A6C70, 0xA9A8A4};

/// The wall colour, the windows and the bays.
void choose_walls(const Building& building, const HomePalette& palette, Random& random,
                  BuildingStyle& style) {
  const auto set = [&](std::uint32_t wall, Facade facade, float narrowest_bay, float widest_bay) {
    style.wall = Colour::hex(wall);
    style.facade = facade;
    style.bay_width = random.between(narrowest_bay, widest_bay);
  };
  const float height = std::ranges::max(building.parts, {}, &BuildingPart::top).top;
  switch (building.use) {
    case BuildingUse::house:
      return set(random.pick(palette.walls), Facade::house, 2.8F, 3.4F);
    case BuildingUse::apartments:
    case BuildingUse::shops:
      return set(random.pick(palette.walls), Facade::apartments, 2.8F, 3.6F);
    case BuildingUse::offices:
      if (height > settings.tower_height && random.chance(0.75F)) {
        return set(random.pick(tower_walls), Facade::curtain_wall, 2.2F, 3.0F);
      }
      return set(random.pick(office_walls),
                 random.chance(0.6F) ? Facade::ribbon_windows : Facade::apartments, 2.6F, 3.4F);
    case BuildingUse::civic:
      return set(random.pick(civic_walls), Facade::apartments, 3.6F, 4.4F);
    case BuildingUse::industry:
      return set(random.pick(works_walls), Facade::shed, 5.5F, 7.0F);
    case BuildingUse::tank:
      return set(random.pick(tank_walls), Facade::shed, 3.5F, 4.5F);
    case BuildingUse::shed:
    case BuildingUse::canopy:
      return set(random.pick(shed_walls), Facade::shed, 3.5F, 4.5F);
  }
}

GroundFloor street_floor_of(BuildingUse use, bool in_dense_district, Random& random) {
  if (use == BuildingUse::industry) {
    return GroundFloor::loading_doors;
  }
  const bool block = use == BuildingUse::apartments || use == BuildingUse::offices;
  return use == BuildingUse::shops ||
                 (block && in_dense_district && random.chance(settings.dense_shop_share))
             ? GroundFloor::shopfronts
             : GroundFloor::windows;
}

}  // namespace

Colour shaded(Colour colour, float factor) {
  for (std::uint8_t* channel : {&colour.red, &colour.green, &colour.blue}) {
    *channel = static_cast<std::uint8_t>(std::min(255.0F, *channel * factor));
  }
  return colour;
}

Tradition tradition_of(const WorldInfo& world) {
  constexpr std::array brick_countries{Rect{{-11.0, 50.2}, {2.0, 59.0}},     // Britain and Ireland.
                                       Rect{{2.0, 50.4}, {15.0, 57.8}},      // The North Sea plain.
                                       Rect{{-91.0, 37.0}, {-69.0, 46.0}}};  // North-east America.
  constexpr double warm_latitude = 45.0;
  if (!world.on_earth) {
    return Tradition::mixed;
  }
  if (std::ranges::any_of(brick_countries,
                          [&](const Rect& box) { return box.contains(world.origin_lonlat); })) {
    return Tradition::brick;
  }
  return std::abs(world.origin_lonlat.y) < warm_latitude ? Tradition::stucco : Tradition::mixed;
}

BuildingStyle podium_style_of(BuildingStyle tower) {
  if (tower.facade == Facade::curtain_wall) {
    tower.wall = Colour::hex(Random(tower.seed).pick(office_walls));
    tower.trim = shaded(tower.wall, 0.85F);
    tower.facade = Facade::ribbon_windows;
    tower.street_floor = GroundFloor::shopfronts;
    tower.bay_width *= 1.4;
  }
  return tower;
}

BuildingStyle style_of(const Building& building, Tradition tradition, bool in_dense_district) {
  Random random(building.id);
  const Quarter quarter = Quarter::containing(bounds_of(building).centre());
  const auto& choices = palettes_by_tradition[std::to_underlying(tradition)];
  const HomePalette& palette =
      home_palettes[random.chance(settings.local_share)
                        ? Random(hash_pair(quarter.x, quarter.z)).pick(choices)
                        : random.pick(choices)];
  const auto varied = [&](Colour colour) {
    return shaded(colour, 1.0F + random.between(-settings.shade_spread, settings.shade_spread));
  };

  BuildingStyle style;
  choose_walls(building, palette, random, style);
  style.wall = building.wall_colour.value_or(varied(style.wall));
  const bool masonry = style.facade == Facade::house || style.facade == Facade::apartments;
  style.trim = masonry ? varied(Colour::hex(0xE6E0D2)) : shaded(style.wall, 0.85F);
  style.felt = building.roof_colour.value_or(varied(Colour::hex(random.pick(felts))));
  style.tiles = building.roof_colour.value_or(
      masonry ? varied(Colour::hex(random.pick(palette.tiles))) : style.felt);
  style.street_floor = street_floor_of(building.use, in_dense_district, random);
  style.seed = static_cast<std::uint8_t>(random.next());
  return style;
}

}  // namespace sprawl
