#include "map/feature_reader.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "map/source.hpp"
#include "map/source_reading.hpp"

namespace sprawl {
namespace {

constexpr double farthest = 1e6;  ///< Metres from the origin.

void check_place(const XmlElement& element, const Rect& bounds, Tile tile) {
  if (bounds.empty()) {
    return;
  }
  if (const double size = std::max(bounds.size().x, bounds.size().y); size > largest_feature) {
    element.refuse(fmt::format("spans {:.0f} m, but the limit is {} m; split it", std::ceil(size),
                               largest_feature));
  } else if (const Tile home = Tile::containing(bounds.centre()); home != tile) {
    element.refuse(fmt::format("has its centre in another tile; move it to {}",
                               features_file("", home).string()));
  }
}

void check_within(const XmlElement& element, const Rect& bounds, Tile tile) {
  if (const Rect room = tile.area(); !room.contains(bounds.min) || !room.contains(bounds.max)) {
    element.refuse(fmt::format("leaves its tile, which has x from {} to {} and z from {} to {}",
                               room.min.x, room.max.x, room.min.y, room.max.y));
  }
}

/// Without repeats.
std::vector<DVec2> read_points(const XmlElement& element, const char* attribute) {
  const std::vector<double> numbers = element.coordinates(attribute, "x,z", farthest);
  std::vector<DVec2> points;
  points.reserve(numbers.size() / 2);
  for (std::size_t index = 0; index < numbers.size(); index += 2) {
    points.emplace_back(numbers[index], numbers[index + 1]);
  }
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

Ring read_ring(const XmlElement& element) {
  Ring ring = read_points(element, "outline");
  if (ring.size() > 1 && ring.front() == ring.back()) {
    ring.pop_back();
  }
  if (ring.size() < 3) {
    element.refuse("needs at least three different points in its outline");
  }
  return ring;
}

Polygon read_shape(const XmlElement& element) {
  Polygon shape{read_ring(element)};
  for (const XmlElement& hole : element.children()) {
    hole.allow({"outline"});
    shape.holes.push_back(read_ring(hole));
    if (!bounds_of(shape.outer).overlaps(bounds_of(shape.holes.back()))) {
      hole.refuse("lies outside the outline");
    }
  }
  return shape;
}

std::optional<Colour> read_colour(const XmlElement& element, const char* attribute) {
  if (!element.has(attribute)) {
    return std::nullopt;
  }
  const std::string_view text = element.text(attribute);
  const char* end = text.data() + text.size();
  std::uint32_t rgb = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end) {
    element.refuse(fmt::format("has {}=\"{}\", which is not of the form #rrggbb", attribute, text));
  }
  return Colour::hex(rgb);
}

BuildingPart read_part(const XmlElement& element) {
  element.allow({"bottom", "top", "storeys", "roof", "outline"}, {"hole"});
  BuildingPart part{.shape = read_shape(element),
                    .bottom = static_cast<float>(element.number("bottom", {0, 1000}, 0.0)),
                    .top = static_cast<float>(element.number("top", {0.5, 1000})),
                    .roof = element.choice<Roof>("roof", roof_names, "flat")};
  const float height = part.top - part.bottom;
  if (height <= 0.0F) {
    element.refuse("needs a top above its bottom");
  }
  part.storeys = element.integer("storeys", {1, 400}, std::max(static_cast<int>(height / 3.0F), 1));
  return part;
}

Area read_area(const XmlElement& element, Tile tile) {
  element.allow({"id", "name", "use", "water-level", "outline"}, {"hole"});
  Area area{.id = element.positive("id"),
            .name = std::string(element.text("name", "")),
            .use = element.choice<LandUse>("use", land_use_names),
            .shape = read_shape(element)};
  if (element.has("water-level")) {
    area.water_level = static_cast<float>(element.number("water-level", height_range));
    if (area.use != LandUse::water) {
      element.refuse("has a water-level, but its use is not water");
    }
  }
  check_within(element, bounds_of(area.shape.outer), tile);
  return area;
}

Strip read_strip(const XmlElement& element, Tile tile) {
  element.allow({"id", "use", "width", "points"});
  Strip strip{.id = element.positive("id"),
              .use = element.choice<StripUse>("use", strip_use_names),
              .width = static_cast<float>(element.number("width", {0.1, 100})),
              .points = read_points(element, "points")};
  if (strip.points.size() < 2) {
    element.refuse("needs at least two different points");
  }
  check_within(element, bounds_of(strip.points), tile);
  return strip;
}

template <class Feature>
void sort_by_id(std::vector<Feature>& features) {
  if (!std::ranges::is_sorted(features, {}, &Feature::id)) {
    std::ranges::stable_sort(features, {}, &Feature::id);
  }
}

}  // namespace

Road read_road(const XmlElement& element, Tile tile, bool edited) {
  if (edited) {
    element.allow(
        {"id", "name", "class", "structure", "open", "layer", "lanes-forward", "lanes-backward",
         "lane-width", "pavement-width", "speed-limit", "points", "through"},
        {"junction"});
  } else {
    element.allow({"id", "name", "class", "structure", "open", "layer", "lanes-forward",
                   "lanes-backward", "lane-width", "pavement-width", "speed-limit", "points"});
  }
  Road road{.id = element.positive("id"),
            .name = std::string(element.text("name", "")),
            .road_class = element.choice<RoadClass>("class", road_class_names, "residential"),
            .structure = element.choice<Structure>("structure", structure_names, "ground"),
            .layer = element.integer("layer", {-9, 9}, 0),
            .lanes_forward = element.integer("lanes-forward", {1, 8}, 1),
            .lanes_backward = element.integer("lanes-backward", {0, 8}, 1),
            .lane_width = static_cast<float>(element.number("lane-width", {1.5, 8}, 3.0)),
            .pavement_width = static_cast<float>(element.number("pavement-width", {0, 10}, 2.0)),
            .speed_limit = static_cast<float>(element.number("speed-limit", {1, 100}, 13.9))};
  const std::vector<double> numbers = element.coordinates("points", "x,y,z", farthest);
  for (std::size_t index = 0; index < numbers.size(); index += 3) {
    const DVec2 point(numbers[index], numbers[index + 2]);
    if (std::abs(numbers[index + 1]) > height_range.most) {
      element.refuse(fmt::format("has a height of {} m, but the limit is {} m", numbers[index + 1],
                                 height_range.most));
    }
    if (road.points.empty() || point != road.points.back()) {
      road.points.push_back(point);
      road.heights.push_back(static_cast<float>(numbers[index + 1]));
    }
  }
  if (road.points.size() < 2) {
    element.refuse("needs at least two different points");
  }
  check_place(element, bounds_of(road.points), tile);
  if (road.structure != Structure::tunnel && element.has("open")) {
    element.refuse("has 'open', which only a tunnel takes");
  }
  constexpr auto answers = std::to_array<std::string_view>({"false", "true"});
  if (road.structure == Structure::tunnel && element.choice<int>("open", answers, "false") == 0) {
    road.heights.clear();
  }
  return road;
}

Building read_building(const XmlElement& element, Tile tile) {
  element.allow({"id", "name", "use", "wall-colour", "roof-colour"}, {"part"});
  Building building{.id = element.positive("id"),
                    .name = std::string(element.text("name", "")),
                    .use = element.choice<BuildingUse>("use", building_use_names, "house"),
                    .wall_colour = read_colour(element, "wall-colour"),
                    .roof_colour = read_colour(element, "roof-colour")};
  for (const XmlElement& part : element.children()) {
    building.parts.push_back(read_part(part));
  }
  if (building.parts.empty()) {
    element.refuse("needs at least one <part>");
  }
  check_place(element, bounds_of(building), tile);
  return building;
}

Prop read_prop(const XmlElement& element, Tile tile) {
  element.allow({"id", "prefab", "at"});
  Prop prop{.id = element.positive("id"), .prefab = std::string(element.text("prefab"))};
  if (const std::vector<double> at = element.coordinates("at", "x,z", farthest); at.size() == 2) {
    prop.position = {at[0], at[1]};
    check_place(element, {prop.position, prop.position}, tile);
  } else {
    element.refuse("needs exactly one point in 'at'");
  }
  return prop;
}

Path features_file(const Path& world, Tile tile) {
  return world / "map" / fmt::format("{}_{}.xml", tile.x, tile.z);
}

Result<Features> read_features(const Path& world, Tile tile) {
  Features features;
  if (is_absent(features_file(world, tile))) {
    return features;
  }
  XmlFile file(features_file(world, tile), "map", open_tunnels_version);
  file.root().allow({"version"}, {"road", "building", "area", "strip", "prop"});
  std::unordered_set<StableId> ids;
  for (const XmlElement& element : file.root().children()) {
    SPRAWL_TRY(file.outcome());
    if (element.name() == "area") {
      features.areas.push_back(read_area(element, tile));
      continue;
    }
    if (element.name() == "strip") {
      features.strips.push_back(read_strip(element, tile));
      continue;
    }
    if (element.name() == "road") {
      features.roads.push_back(read_road(element, tile));
    } else if (element.name() == "building") {
      features.buildings.push_back(read_building(element, tile));
    } else {
      features.props.push_back(read_prop(element, tile));
    }
    if (const StableId id = element.positive("id"); !ids.insert(id).second) {
      element.refuse(fmt::format("has id {}, which is already in use", id));
    }
  }
  SPRAWL_TRY(file.outcome());
  sort_by_id(features.roads);
  sort_by_id(features.buildings);
  sort_by_id(features.areas);
  sort_by_id(features.strips);
  sort_by_id(features.props);
  return features;
}

}  // namespace sprawl
