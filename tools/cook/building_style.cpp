#include "cook/building_style.hpp"

#include <algorithm>
#include <span>

#include "core/random.hpp"

namespace sprawl {
namespace {

struct StyleSettings {
  float tower_height = 42.0F;  ///< Metres, above which a building is a tower.
  float local_share = 0.7F;    ///< Of homes, which are built as their quarter's are.
  float shade_spread = 0.06F;  ///< Either way, between buildings of one colour.
  /// Of blocks with shops below, by `DistrictKind`.
  std::array<float, district_kind_count> shop_share{0.0F, 0.08F, 0.45F, 0.8F, 0.0F};
};
constexpr StyleSettings settings;
using Quarter = GridSquare<320>;

template <std::size_t Count>
using Hexes = std::array<std::uint32_t, Count>;

constexpr Hexes<8> warm_stucco{0xE6D2AC, 0xE0B878, 0xD9A070, 0xEBE0C8,
                               0xCE8A68, 0xE4C690, 0xDBA995, 0xC9A068};
constexpr Hexes<8> pastels{0xE4D6A0, 0xA9BFAE, 0xA5B9C9, 0xDDB2A2,
                           0xE9E3D5, 0xD3BC8C, 0xEBE7DE, 0x8FA3A6};
constexpr Hexes<7> bricks{0xA05C45, 0x8F4E3C, 0xB07353, 0xBF9D72, 0x7A4E40, 0x9A6350, 0xA9866A};
constexpr Hexes<6> stones{0xDDD0B4, 0xD0C0A0, 0xC2B8A6, 0xE0D8C6, 0xB3A793, 0xCFB48E};
constexpr Hexes<6> renders{0xE6E3DA, 0xDCD3C0, 0xC9CAC6, 0xE2D0B4, 0xD6B79C, 0xEAE6DE};
constexpr Hexes<6> concretes{0xD9D6CD, 0xBDB9AF, 0xA99F8F, 0x8A8F94, 0xCBBDA3, 0x5C6065};
constexpr Hexes<8> glasses{0x5F87A8, 0x42607C, 0x649694, 0x9DAEBA,
                           0x3C444E, 0x9A8262, 0x4C7A94, 0x7892A4};
constexpr Hexes<7> sheets{0xB9BDBD, 0x74909F, 0xC9C2B0, 0x70887A, 0x9C5F4C, 0xD5D6D2, 0x566C84};
constexpr Hexes<5> timbers{0x8A7058, 0xB7B0A2, 0x6F7F6C, 0xCFC7B6, 0x8A4A3C};
constexpr Hexes<3> tank_paints{0xDDDDD6, 0xC4C9CB, 0xB9B5A8};
constexpr Hexes<5> clays{0xAE5F3E, 0x9E533A, 0xB87250, 0x8E4E3C, 0xA8694A};
constexpr Hexes<5> slates{0x50565F, 0x62646A, 0x474C55, 0x6B6159, 0x69747E};
constexpr Hexes<6> felts{0x85847F, 0x66686B, 0x9C978B, 0x55575B, 0xB2B1AC, 0x86746A};

/// One way to build.
struct Manner {
  Family family;
  Cladding cladding;
  std::span<const std::uint32_t> walls;
  float clay_share = 0.0F;  ///< Of its pitched roofs. The rest are slate.
};

/// Each has the four vernaculars: warm stucco, brick, pastels and stone.
constexpr std::array<Manner, 4> houses{{{Family::house, Cladding::stucco, warm_stucco, 1.0F},
                                        {Family::house, Cladding::brick, bricks, 0.3F},
                                        {Family::house, Cladding::boards, pastels, 0.3F},
                                        {Family::house, Cladding::stone, stones, 0.4F}}};
constexpr std::array<Manner, 4> blocks{{{Family::shuttered, Cladding::stucco, warm_stucco, 1.0F},
                                        {Family::tenement, Cladding::brick, bricks, 0.25F},
                                        {Family::shuttered, Cladding::stucco, pastels, 0.8F},
                                        {Family::mansion, Cladding::stone, stones, 0.1F}}};
constexpr std::array<std::array<std::size_t, 5>, 3> vernaculars_by_tradition{
    {{0, 1, 2, 3, 1}, {0, 0, 2, 0, 3}, {1, 1, 3, 1, 2}}};

constexpr Manner flats{Family::balconied, Cladding::stucco, renders, 0.8F};
constexpr Manner brick_flats{Family::balconied, Cladding::brick, bricks};
constexpr Manner curtain{Family::curtain, Cladding::sheet_metal, glasses};
constexpr Manner finned{Family::finned, Cladding::sheet_metal, glasses};
constexpr Manner stone_piers{Family::piers, Cladding::stone, stones};
constexpr Manner brick_piers{Family::piers, Cladding::brick, bricks};
constexpr Manner grid{Family::grid, Cladding::concrete, concretes};
constexpr Manner ribbon{Family::ribbon, Cladding::concrete, concretes};
constexpr Manner loft{Family::loft, Cladding::brick, bricks};
constexpr Manner works{Family::shed, Cladding::sheet_metal, sheets};

constexpr std::array office_towers{curtain,     curtain,     curtain, finned, finned,
                                   stone_piers, brick_piers, grid,    ribbon, stone_piers};
constexpr std::array home_towers{flats, flats, brick_flats, finned, brick_piers};
constexpr std::array downtown_blocks{stone_piers, brick_piers, grid,      loft,
                                     blocks[3],   blocks[3],   blocks[1], ribbon};
constexpr std::array outlying_offices{ribbon, ribbon, grid, curtain};
constexpr std::array civic_halls{Manner{Family::civic, Cladding::stone, stones, 0.3F},
                                 Manner{Family::civic, Cladding::stone, stones, 0.3F},
                                 Manner{Family::civic, Cladding::brick, bricks}};

Manner manner_of(const Building& building, DistrictKind district, std::size_t vernacular,
                 Random& random) {
  const BuildingPart& tallest = *std::ranges::max_element(building.parts, {}, &BuildingPart::top);
  const bool tower = tallest.top > settings.tower_height;
  const bool flat = tallest.roof == Roof::flat;
  const bool urban = district == DistrictKind::town || district == DistrictKind::downtown;
  switch (building.use) {
    case BuildingUse::house:
      return houses[vernacular];
    case BuildingUse::apartments:
    case BuildingUse::shops:
      if (tower) {
        return random.pick(home_towers);
      }
      if (building.use == BuildingUse::shops && flat &&
          (district == DistrictKind::downtown || (!urban && tallest.storeys <= 2))) {
        return urban ? random.pick(downtown_blocks) : ribbon;
      }
      if (flat && random.chance(urban && tallest.storeys < 9 ? 0.25F : 0.85F)) {
        return vernacular == 1 ? brick_flats : flats;
      }
      return blocks[vernacular];
    case BuildingUse::offices:
      if (tower) {
        return random.pick(office_towers);
      }
      if (!flat) {
        return blocks[vernacular];
      }
      return urban ? random.pick(downtown_blocks) : random.pick(outlying_offices);
    case BuildingUse::civic:
      return flat && !urban ? grid : random.pick(civic_halls);
    case BuildingUse::industry:
      return tallest.storeys > 1 && random.chance(urban ? 0.8F : 0.4F) ? loft : works;
    case BuildingUse::tank:
      return {Family::shed, Cladding::concrete, tank_paints};
    default:
      return {Family::shed, Cladding::boards, timbers};
  }
}

/// Metres: the least and the most, by `Family`.
constexpr std::array<std::array<float, 2>, family_count> bay_widths{{{2.8F, 3.4F},
                                                                     {2.4F, 3.0F},
                                                                     {2.8F, 3.4F},
                                                                     {2.7F, 3.3F},
                                                                     {3.2F, 4.0F},
                                                                     {3.8F, 4.6F},
                                                                     {3.6F, 4.4F},
                                                                     {5.0F, 6.4F},
                                                                     {2.8F, 3.6F},
                                                                     {2.6F, 3.6F},
                                                                     {2.4F, 3.2F},
                                                                     {2.4F, 3.2F},
                                                                     {2.0F, 3.0F}}};

/// Whether it is the red or the brown of fired clay.
bool is_fired(Colour colour) {
  return colour.red > 1.3 * colour.green && colour.red > 1.5 * colour.blue && colour.red < 200;
}

void choose_roofs(const Building& building, const Manner& manner, Random& random,
                  BuildingStyle& style) {
  const auto varied = [&](std::uint32_t colour) {
    return shaded(Colour::hex(colour), 1.0F + 1.5F * settings.shade_spread * random.between(-1, 1));
  };
  const bool hall = style.family == Family::shed;
  style.felt = building.roof_colour.value_or(varied(random.pick(felts)));
  style.tiles = building.roof_colour.value_or(
      varied(random.pick(random.chance(manner.clay_share) ? clays : slates)));
  style.tiling = is_fired(style.tiles) ? Tiling::pantiles : Tiling::slates;
  style.decking = random.pick(std::array{Decking::felt, Decking::felt, Decking::gravel,
                                         hall ? Decking::felt : Decking::pavers});
  if (hall) {
    style.tiles = style.felt;
    style.tiling = Tiling::seamed_metal;
  } else if (!style.is_old() && !building.roof_colour && random.chance(0.12F)) {
    style.felt = varied(0x6C7B45);
    style.decking = Decking::sedum;
  }
}

GroundFloor street_floor_of(BuildingUse use, DistrictKind district, Random& random) {
  if (use == BuildingUse::industry) {
    return GroundFloor::loading_doors;
  }
  const bool block = use == BuildingUse::apartments || use == BuildingUse::offices;
  return use == BuildingUse::shops ||
                 (block && random.chance(settings.shop_share[std::to_underlying(district)]))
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
  if (tower.is_glass()) {
    Random random(tower.seed);
    const Manner manner = random.pick(std::array{stone_piers, grid, ribbon});
    tower.wall = Colour::hex(random.pick(manner.walls));
    tower.trim = shaded(tower.wall, 1.04F);
    tower.family = manner.family;
    tower.cladding = manner.cladding;
    tower.street_floor = GroundFloor::shopfronts;
    tower.bay_width *= 1.4;
  }
  return tower;
}

BuildingStyle style_of(const Building& building, Tradition tradition, DistrictKind district) {
  Random random(building.id);
  const Quarter quarter = Quarter::containing(bounds_of(building).centre());
  const auto& choices = vernaculars_by_tradition[std::to_underlying(tradition)];
  const std::size_t vernacular = random.chance(settings.local_share)
                                     ? Random(hash_pair(quarter.x, quarter.z)).pick(choices)
                                     : random.pick(choices);
  const Manner manner = manner_of(building, district, vernacular, random);
  const float shade = 1.0F + random.between(-settings.shade_spread, settings.shade_spread);

  BuildingStyle style{.family = manner.family, .cladding = manner.cladding};
  style.wall = building.wall_colour.value_or(shaded(Colour::hex(random.pick(manner.walls)), shade));
  if (building.wall_colour && !style.is_glass() && is_fired(style.wall)) {
    style.cladding = Cladding::brick;
  } else if ((building.wall_colour && style.cladding == Cladding::brick) ||
             (style.cladding == Cladding::boards && tradition == Tradition::stucco)) {
    style.cladding = Cladding::stucco;
  }
  const bool contrast = style.family != Family::shed && style.cladding != Cladding::stone &&
                        style.cladding != Cladding::concrete && !style.is_glass();
  style.trim = contrast ? shaded(Colour::hex(0xDFD8C8), shade) : shaded(style.wall, 1.03F);
  const auto [narrowest, widest] = bay_widths[std::to_underlying(style.family)];
  style.bay_width = random.between(narrowest, widest);
  choose_roofs(building, manner, random, style);
  style.street_floor = street_floor_of(building.use, district, random);
  style.seed = static_cast<std::uint8_t>(random.next());
  return style;
}

}  // namespace sprawl
