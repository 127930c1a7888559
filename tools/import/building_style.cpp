#include "import/building_style.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"

namespace sprawl::osm {
namespace {

constexpr double tallest = 900.0;          ///< Metres; a greater height is a typing mistake.
constexpr double most_storeys = 200.0;     ///< Likewise.
constexpr double shed_area = 28.0;         ///< Square metres; the most.
constexpr double house_area = 220.0;       ///< Square metres; the most, but for a terrace.
constexpr double terrace_depth = 9.0;      ///< Metres; the most.
constexpr double pitched_depth = 13.0;     ///< Metres; the most, of a block with a pitched roof.
constexpr double hall_area = 2500.0;       ///< Square metres; the least.
constexpr double town_built_share = 0.2;   ///< Where more is built on, blocks outnumber houses.
constexpr double pitched_roof_rise = 2.4;  ///< Metres.

/// Metres; about the width of a long building.
double depth_of(const Polygon& footprint) {
  double perimeter = 0.0;
  for (DVec2 last = footprint.outer.back(); const DVec2& corner : footprint.outer) {
    perimeter += glm::distance(std::exchange(last, corner), corner);
  }
  return 2.0 * area(footprint) / perimeter;
}

std::optional<BuildingUse> stated_use(const Tags& tags) {
  const auto is = [&](Words kinds) { return tags.is("building", kinds); };
  if (is({"roof", "carport", "canopy", "shelter"})) {
    return BuildingUse::canopy;
  }
  if (is({"storage_tank", "silo", "water_tower", "chimney"}) ||
      tags.is("man_made", {"storage_tank", "silo", "water_tower", "chimney", "gasometer"})) {
    return BuildingUse::tank;
  }
  if (is({"house", "detached", "semidetached_house", "semi", "terrace", "bungalow", "villa", "farm",
          "cabin", "static_caravan", "houseboat"})) {
    return BuildingUse::house;
  }
  if (is({"shed", "garage", "garages", "hut", "kiosk", "service", "toilets", "container", "ruins",
          "greenhouse", "transformer_tower", "allotment_house", "stable", "sty"})) {
    return BuildingUse::shed;
  }
  if (is({"apartments", "dormitory", "hotel", "flats"}) || tags.is("tourism", {"hotel"})) {
    return BuildingUse::apartments;
  }
  if (is({"industrial", "warehouse", "factory", "manufacture", "hangar", "barn", "farm_auxiliary",
          "cowshed", "parking"}) ||
      tags.is("man_made", {"works"}) || tags.is("amenity", {"parking"})) {
    return BuildingUse::industry;
  }
  if (is({"church",      "chapel",        "cathedral",    "mosque",        "temple",
          "synagogue",   "school",        "university",   "college",       "hospital",
          "public",      "civic",         "government",   "train_station", "stadium",
          "sports_hall", "sports_centre", "kindergarten", "museum",        "castle",
          "fire_station"}) ||
      tags.is("amenity", {"place_of_worship", "school", "university", "hospital", "townhall",
                          "library", "theatre", "courthouse", "police", "fire_station"}) ||
      tags.is("tourism", {"museum"})) {
    return BuildingUse::civic;
  }
  if (is({"retail", "supermarket", "mall"}) || tags.has("shop") ||
      tags.is("amenity", {"restaurant", "cafe", "pub", "bar", "fast_food", "bank", "pharmacy"})) {
    return BuildingUse::shops;
  }
  if (is({"office", "commercial"}) || tags.has("office")) {
    return BuildingUse::offices;
  }
  return std::nullopt;
}

double storey_height(BuildingUse use) {
  switch (use) {
    case BuildingUse::house:
    case BuildingUse::shed:
      return 2.8;
    case BuildingUse::apartments:
      return 3.1;
    case BuildingUse::offices:
    case BuildingUse::shops:
      return 3.7;
    case BuildingUse::civic:
      return 4.0;
    default:
      return 4.8;
  }
}

std::optional<double> within(std::optional<double> value, double least, double most) {
  return value >= least && value <= most ? value : std::nullopt;
}

std::optional<double> stated_height(const Tags& tags) {
  for (const char* key : {"height", "building:height", "est_height"}) {
    if (const std::optional<double> height = within(parse_length(tags[key]), 1.0, tallest)) {
      return height;
    }
  }
  return std::nullopt;
}

std::optional<double> stated_storeys(const Tags& tags) {
  const std::string_view text = tags[tags.has("building:levels") ? "building:levels" : "levels"];
  return within(parse_number(text), 0.5, most_storeys);
}

int plausible_storeys(BuildingUse use, const Polygon& footprint, const Surroundings& surroundings,
                      Random& random) {
  const DVec2 centre = bounds_of(footprint.outer).centre();
  const double size = area(footprint);
  const double built = std::min(surroundings.built_share(centre), 0.45);
  const auto square = GridSquare<96>::containing(centre);
  Random street(hash_pair(square.x, square.z));  // Neighbours were built together.
  switch (use) {
    case BuildingUse::shed:
    case BuildingUse::canopy:
      return 1;
    case BuildingUse::tank:
      return 2;
    case BuildingUse::industry:
      return size > hall_area / 4.0 ? 2 : 1;
    case BuildingUse::house:
      return 2 + int{street.chance(static_cast<float>(built))} - int{street.chance(0.12F)};
    default:
      break;
  }
  // Blocks rise with the density of the town, but a small or a vast one stays lower.
  const double by_density = (use == BuildingUse::apartments ? 2.4 : 1.2) + 10.0 * built;
  const double usual = surroundings.usual_storeys(centre).value_or(by_density);
  const bool vast = size > hall_area && depth_of(footprint) > 20.0;
  const double most = vast || use == BuildingUse::civic ? 4.0 : 1.0 + std::sqrt(size) / 3.5;
  return static_cast<int>(std::clamp(std::round(usual * random.between(0.75F, 1.25F)), 1.0, most));
}

}  // namespace

BuildingUse use_of(const Tags& tags, const Polygon& footprint, const Surroundings& surroundings) {
  if (const std::optional<BuildingUse> stated = stated_use(tags)) {
    return *stated;
  }
  const double size = area(footprint);
  const DVec2 centre = bounds_of(footprint.outer).centre();
  const bool tall = stated_storeys(tags) > 3.0 || stated_height(tags) > 13.0;
  if (!tall && (size < shed_area || tags.is("wall", {"no"}))) {
    return BuildingUse::shed;
  }
  if (surroundings.holds_shop(footprint)) {
    return BuildingUse::shops;
  }
  const bool for_living = tags.is("building", {"residential"});
  const std::optional<LandUse> zone = for_living ? LandUse::residential : surroundings.zone(centre);
  const bool in_town = surroundings.built_share(centre) > town_built_share;
  if (zone == LandUse::commercial) {
    return tall || size < hall_area / 4.0 ? BuildingUse::offices : BuildingUse::shops;
  }
  const bool hall = size > hall_area && depth_of(footprint) > (in_town ? 35.0 : 18.0);
  if (zone == LandUse::industrial || (!tall && !for_living && hall) ||
      (zone == LandUse::farmland && size > house_area)) {
    return BuildingUse::industry;
  }
  const bool small = size < house_area * (in_town ? 0.6 : 1.3) ||
                     (!in_town && depth_of(footprint) < terrace_depth);
  return small && !tall ? BuildingUse::house : BuildingUse::apartments;
}

BuildingPart plausible_part(StableId id, const Tags& tags, BuildingUse use,
                            const Polygon& footprint, const Surroundings& surroundings) {
  Random random(id);
  BuildingPart part{.storeys = plausible_storeys(use, footprint, surroundings, random)};
  if (tags.is("building", {"bungalow", "static_caravan", "cabin"})) {
    part.storeys = 1;
  }
  const bool church = tags.is("building", {"church", "chapel", "cathedral"}) ||
                      tags.is("amenity", {"place_of_worship"});
  const bool low_block =
      (use == BuildingUse::apartments || use == BuildingUse::shops || use == BuildingUse::civic) &&
      stated_storeys(tags) < 6.0 && stated_height(tags) < 18.0 && part.storeys > 1 &&
      part.storeys <= 6 && depth_of(footprint) < pitched_depth && random.chance(0.75F);
  if (use == BuildingUse::house || low_block || church) {
    const bool squarish = depth_of(footprint) > 0.48 * std::sqrt(area(footprint));
    part.roof = !church && random.chance(squarish ? 0.5F : 0.2F) ? Roof::hipped : Roof::gabled;
  }
  part.top = static_cast<float>(part.storeys * storey_height(use) +
                                (part.roof == Roof::flat ? 0.0 : pitched_roof_rise));
  return part;
}

BuildingPart with_tags(BuildingPart part, const Tags& tags, BuildingUse use) {
  const double guessed_rise = part.roof == Roof::flat ? 0.0 : pitched_roof_rise;
  if (tags.is("roof:shape", {"flat", "skillion"})) {
    part.roof = Roof::flat;
  } else if (tags.is("roof:shape", {"gabled", "pitched", "gambrel", "saltbox", "round"})) {
    part.roof = Roof::gabled;
  } else if (tags.has("roof:shape")) {
    part.roof = Roof::hipped;
  }
  const double rise =
      part.roof == Roof::flat
          ? 0.0
          : within(parse_length(tags["roof:height"]), 0.0, 50.0).value_or(pitched_roof_rise);
  const std::optional<double> storeys = stated_storeys(tags);
  double storey = storey_height(use);
  const double top =
      stated_height(tags).value_or(rise + (storeys ? *storeys * storey : part.top - guessed_rise));
  if (storeys && top > rise) {
    storey = std::max((top - rise) / *storeys, 2.3);
  }
  const double lowest_storey = parse_number(tags["building:min_level"]).value_or(0.0);
  const double bottom = parse_length(tags["min_height"]).value_or(lowest_storey * storey);
  part.top = static_cast<float>(std::min(top, tallest));
  part.bottom = bottom > 0.0 && bottom < part.top - 0.1 ? static_cast<float>(bottom) : 0.0F;
  part.storeys =
      std::max(static_cast<int>(std::lround((part.top - rise - part.bottom) / storey)), 1);
  return part;
}

}  // namespace sprawl::osm
