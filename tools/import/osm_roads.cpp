#include "import/osm_roads.hpp"

#include <algorithm>
#include <array>

namespace sprawl::osm {
namespace {

/// What a kind of highway is like where its tags do not say.
struct Highway {
  std::string_view name;
  RoadClass road_class;
  int one_way_lanes;
  float lane_width;      ///< Metres.
  float pavement_width;  ///< Metres, among buildings.
  float speed;           ///< Kilometres an hour.
};

constexpr auto highways = std::to_array<Highway>({
    {"motorway", RoadClass::motorway, 2, 3.6F, 0.0F, 110.0F},
    {"motorway_link", RoadClass::motorway, 1, 3.75F, 0.0F, 60.0F},
    {"trunk", RoadClass::primary, 2, 3.4F, 2.0F, 80.0F},
    {"trunk_link", RoadClass::primary, 1, 3.5F, 0.0F, 50.0F},
    {"primary", RoadClass::primary, 2, 3.2F, 2.2F, 50.0F},
    {"primary_link", RoadClass::primary, 1, 3.2F, 0.0F, 40.0F},
    {"secondary", RoadClass::secondary, 1, 3.1F, 2.0F, 50.0F},
    {"secondary_link", RoadClass::secondary, 1, 3.1F, 0.0F, 40.0F},
    {"tertiary", RoadClass::tertiary, 1, 3.0F, 1.8F, 50.0F},
    {"tertiary_link", RoadClass::tertiary, 1, 3.0F, 0.0F, 40.0F},
    {"unclassified", RoadClass::residential, 1, 2.7F, 1.5F, 40.0F},
    {"road", RoadClass::residential, 1, 2.7F, 1.5F, 40.0F},
    {"residential", RoadClass::residential, 1, 2.7F, 1.5F, 30.0F},
    {"living_street", RoadClass::residential, 1, 2.5F, 0.0F, 20.0F},
    {"service", RoadClass::service, 1, 2.4F, 0.0F, 20.0F},
});

constexpr double edge_margin = 24.0;       ///< Metres between a road's end and the world's edge.
constexpr double narrowest_lane = 2.4;     ///< Metres.
constexpr double widest_lane = 4.0;        ///< Metres.
constexpr float single_lane_width = 3.5F;  ///< Metres; the least for a road of one lane.

const Highway* highway_of(const Tags& tags) {
  const auto found = std::ranges::find(highways, tags["highway"], &Highway::name);
  return found == highways.end() || tags.has("area") ? nullptr : &*found;
}

bool is_roundabout(const Tags& tags) {
  return tags.is("junction", {"roundabout", "circular"});
}

bool is_reversed(const Tags& tags) {
  return tags.is("oneway", {"-1", "reverse"});
}

bool is_one_way(const Tags& tags) {
  if (tags["oneway"].empty()) {
    return is_roundabout(tags) || tags.is("highway", {"motorway", "motorway_link"});
  }
  return is_reversed(tags) || tags.is("oneway", {"yes", "true", "1", "reversible"});
}

Structure structure_of(const Tags& tags) {
  if (tags.has("bridge")) {
    return Structure::bridge;
  }
  const bool at_street_level = tags.is("tunnel", {"building_passage", "avalanche_protector"});
  return (tags.has("tunnel") && !at_street_level) || is_underground(tags) ? Structure::tunnel
                                                                          : Structure::ground;
}

/// Such as the aisles and ramps of a car park of several storeys.
bool is_indoors(const Tags& tags) {
  const bool for_parking = tags.is("service", {"parking_aisle", "driveway"}) ||
                           tags.is("access", {"private", "customers", "no"});
  return tags.is("highway", {"service"}) &&
         (tags.has("indoor") || tags.is("location", {"roof", "rooftop", "indoor"}) ||
          is_underground(tags) ||
          (for_parking && (tags.has("level") || structure_of(tags) == Structure::tunnel)));
}

std::optional<int> lane_count(std::string_view text) {
  const double lanes = parse_number(text).value_or(0.0);
  return lanes >= 1.0 && lanes <= 16.0 ? std::optional(static_cast<int>(lanes)) : std::nullopt;
}

void set_lanes(Road& road, const Tags& tags, const Highway& highway) {
  constexpr int most_lanes = 6;
  const std::optional<int> total = lane_count(tags["lanes"]);
  if (is_one_way(tags)) {
    const int usual = is_roundabout(tags) ? 1 : highway.one_way_lanes;
    road.lanes_forward = std::min(total.value_or(usual), most_lanes);
    road.lanes_backward = 0;
  } else {
    const int both = total.value_or(2) - lane_count(tags["lanes:both_ways"]).value_or(0);
    const std::optional<int> backward = lane_count(tags["lanes:backward"]);
    const int forward =
        lane_count(tags["lanes:forward"]).value_or(both - backward.value_or(both / 2));
    road.lanes_forward = std::clamp(forward, 1, most_lanes);
    road.lanes_backward = std::clamp(backward.value_or(both - forward), 1, most_lanes);
  }
  const int lanes = road.lanes_forward + road.lanes_backward;
  road.lane_width = std::max(highway.lane_width, lanes == 1 ? single_lane_width : 0.0F);
  if (const std::optional<double> width = parse_length(tags["width"]); width > 0.0) {
    const double narrowest = lanes == 1 ? 3.0 : narrowest_lane;
    road.lane_width = static_cast<float>(std::clamp(*width / lanes, narrowest, widest_lane));
  } else if (total == 1 && lanes == 2) {
    road.lane_width = narrowest_lane;
  }
}

float pavement_width(const Tags& tags, const Highway& highway, bool among_buildings) {
  bool stated = false;
  for (const char* key : {"sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right"}) {
    if (tags.has(key)) {
      return std::max(highway.pavement_width, 1.5F);
    }
    stated |= !tags[key].empty();
  }
  const bool for_walkers = !tags.has("motorroad") && !tags.is("foot", {"no"});
  return !stated && among_buildings && for_walkers ? highway.pavement_width : 0.0F;
}

Road road_of(const Element& way, const Highway& highway, const Surroundings& surroundings) {
  const Tags& tags = way.tags;
  Road road{.name = std::string(tags.has("name") ? tags["name"] : tags["ref"]),
            .road_class = highway.road_class,
            .structure = structure_of(tags)};
  const double usual_layer =
      int{road.structure == Structure::bridge} - int{road.structure == Structure::tunnel};
  road.layer =
      static_cast<int>(std::clamp(parse_number(tags["layer"]).value_or(usual_layer), -5.0, 5.0));
  set_lanes(road, tags, highway);
  const auto built_up = std::ranges::count_if(
      way.line, [&](const DVec2& point) { return surroundings.is_in_town(point); });
  const bool in_town = 2 * built_up >= std::ssize(way.line) ||
                       surroundings.zone(way.line[way.line.size() / 2]) > LandUse::farmland ||
                       tags.is("lit", {"yes"});
  road.pavement_width = pavement_width(tags, highway, in_town);
  const std::optional<double> speed = parse_speed(tags["maxspeed"]);
  road.speed_limit =
      speed > 0.0 ? static_cast<float>(std::clamp(*speed, 2.5, 40.0)) : highway.speed / 3.6F;
  return road;
}

}  // namespace

bool is_drivable(const Tags& tags) {
  return highway_of(tags) != nullptr;
}

void convert_roads(Conversion& conversion, const Surroundings& surroundings) {
  const Rect ground = conversion.map.info.tiles.area().grown(-edge_margin);
  const Rect room{ground.nearest(conversion.kept.min), ground.nearest(conversion.kept.max)};
  for (const Element& way : conversion.extract.lines) {
    const Highway* highway = highway_of(way.tags);
    if (highway == nullptr) {
      continue;
    }
    std::vector<Polyline> pieces = parts_within(way.line, room);
    if (way.line.size() < 2) {
      ++conversion.skipped["road with no length"];
    } else if (pieces.empty()) {
      ++conversion.skipped["road outside the world"];
    } else if (is_indoors(way.tags)) {
      ++conversion.skipped["indoor or underground parking aisle"];
    } else {
      Road road = road_of(way, *highway, surroundings);
      for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        road.id = piece_id(way.id, piece);
        road.points = std::move(pieces[piece]);
        if (is_reversed(way.tags)) {
          std::ranges::reverse(road.points);
        }
        conversion.map.features.roads.push_back(road);
      }
    }
  }
}

}  // namespace sprawl::osm
