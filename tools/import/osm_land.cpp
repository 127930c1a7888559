#include "import/osm_land.hpp"

#include <algorithm>
#include <array>

namespace sprawl::osm {
namespace {

constexpr double least_area = 8.0;        ///< Square metres.
constexpr double tree_row_spacing = 9.0;  ///< Metres.

struct LandRule {
  std::string_view key;
  std::string_view values;  ///< Each has a space before and after it.
  LandUse use;
};

/// The first that fits is taken.
constexpr auto land_rules = std::to_array<LandRule>({
    {"amenity", " parking ", LandUse::car_park},
    {"highway", " pedestrian footway ", LandUse::square},
    {"place", " square ", LandUse::square},
    {"amenity", " marketplace ", LandUse::square},
    {"leisure", " pitch track playground ", LandUse::pitch},
    {"natural", " beach sand dune shingle mud ", LandUse::beach},
    {"natural", " bare_rock scree rock glacier ", LandUse::rock},
    {"landuse", " quarry ", LandUse::rock},
    {"natural", " wood ", LandUse::wood},
    {"landuse", " forest ", LandUse::wood},
    {"leisure", " park garden dog_park ", LandUse::park},
    {"landuse", " cemetery orchard village_green ", LandUse::park},
    {"amenity", " grave_yard ", LandUse::park},
    {"natural", " scrub heath wetland ", LandUse::scrub},
    {"natural", " grassland fell ", LandUse::grass},
    {"landuse", " grass meadow recreation_ground greenfield flowerbed allotments ", LandUse::grass},
    {"leisure", " golf_course common recreation_ground ", LandUse::grass},
    {"aeroway", " aerodrome ", LandUse::grass},
    {"aeroway", " apron ", LandUse::square},
    {"landuse", " industrial railway port garages depot ", LandUse::industrial},
    {"landuse", " construction brownfield landfill ", LandUse::dirt},
    {"landuse", " commercial retail ", LandUse::commercial},
    {"landuse", " residential ", LandUse::residential},
    {"amenity", " school university college hospital ", LandUse::residential},
    {"landuse", " farmland farm farmyard vineyard plant_nursery greenhouse_horticulture ",
     LandUse::farmland},
});

void add_tree(Conversion& conversion, StableId id, const DVec2& position) {
  if (conversion.kept.grown(-1.0).contains(position)) {
    conversion.map.features.props.push_back({id, "tree", position});
  }
}

}  // namespace

std::optional<LandUse> land_use_of(const Tags& tags) {
  if (tags.has("building") || tags.has("indoor") || is_underground(tags) ||
      tags.is("parking", {"multi-storey", "rooftop"})) {
    return std::nullopt;
  }
  for (const LandRule& rule : land_rules) {
    if (tags.has(rule.key) && rule.values.contains(fmt::format(" {} ", tags[rule.key]))) {
      return rule.use;
    }
  }
  return std::nullopt;
}

void convert_land(Conversion& conversion) {
  const Rect ground = conversion.map.info.tiles.area();
  for (const Element& element : conversion.extract.areas) {
    const std::optional<LandUse> use = land_use_of(element.tags);
    if (!use) {
      continue;
    }
    for (const Polygon& drawn : element.shapes) {
      for (Polygon& shape : intersection(drawn, polygon_of(ground))) {
        if (area(shape) >= least_area) {
          conversion.map.features.areas.push_back(
              {element.id, std::string(element.tags["name"]), *use, std::move(shape)});
        }
      }
    }
  }
  for (const Element& node : conversion.extract.nodes) {
    if (node.tags["natural"] == "tree") {
      add_tree(conversion, node.id, node.line[0]);
    }
  }
  for (const Element& row : conversion.extract.lines) {
    if (row.tags["natural"] != "tree_row") {
      continue;
    }
    std::size_t trees = 0;
    for (const Polyline& part : parts_within(row.line, ground)) {
      for (const DVec2& position : subdivided(part, tree_row_spacing)) {
        add_tree(conversion, hash_pair(row.id, trees++), position);
      }
    }
  }
}

}  // namespace sprawl::osm
