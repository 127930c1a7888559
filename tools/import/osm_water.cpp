#include "import/osm_water.hpp"

#include <algorithm>
#include <set>

#include "import/coastline.hpp"
#include "import/remnants.hpp"
#include "import/shores.hpp"

namespace sprawl::osm {
namespace {

constexpr StableId sea_id = 4;          ///< No element's id ends in 4.
constexpr float lake_freeboard = 0.7F;  ///< Metres from a lake's level up to its low shore.
constexpr float highest_tidal = 4.0F;   ///< Metres; lower water that meets the sea has its level.
constexpr double least_area = 40.0;     ///< Square metres.
constexpr double narrowest = 3.0;       ///< Metres.

bool is_hidden(const Tags& tags) {
  return tags.has("tunnel") || tags.has("covered") || tags.has("intermittent") ||
         tags.has("building") || is_underground(tags);
}

bool flows(const Tags& tags) {
  return tags.is("waterway", {"riverbank"}) ||
         tags.is("water", {"river", "canal", "stream", "ditch", "drain", "rapids"});
}

/// Metres; zero for what is not a waterway that a world can show.
double waterway_width(const Tags& tags) {
  if (!tags.is("waterway", {"river", "canal", "stream", "tidal_channel"}) || tags.has("bridge")) {
    return 0.0;
  }
  const double usual = tags["waterway"] == "river" ? 12.0 : tags["waterway"] == "canal" ? 8.0 : 0.0;
  const double width = parse_length(tags["width"]).value_or(usual);
  return width < narrowest ? 0.0 : std::min(width, 500.0);
}

/// Adds piers and breakwaters as paved areas, and returns them.
Polygons add_piers(const Extract& extract, Map& map) {
  const Rect room = map.info.tiles.area();
  Polygons piers;
  for (const std::vector<Element>* elements : {&extract.lines, &extract.areas}) {
    for (const Element& element : *elements) {
      if (!element.tags.is("man_made", {"pier", "breakwater"}) || element.tags.has("floating")) {
        continue;
      }
      const double width =
          std::clamp(parse_length(element.tags["width"]).value_or(0.0), narrowest, 40.0);
      Polygons shapes = widened(parts_within(element.line, room), width / 2.0);
      shapes.append_range(element.shapes);
      for (const Polygon& drawn : shapes) {
        for (Polygon& shape : intersection(drawn, polygon_of(room))) {
          piers.push_back(shape);
          map.features.areas.push_back(
              {element.id, std::string(element.tags["name"]), LandUse::square, std::move(shape)});
        }
      }
    }
  }
  return piers;
}

class Waters {
 public:
  Waters(Map& map, Polygons piers) : map_(&map), piers_(std::move(piers)) {}

  void add_sea(const Polygons& sea) {
    for (const Polygon& shape : sea) {
      for (const DVec2& point : shape.outer) {
        shore_.emplace(point.x, point.y);
      }
      add({.id = sea_id, .use = LandUse::water, .shape = shape, .water_level = 0.0F});
    }
  }

  void add_area(const Element& element) {
    for (const Polygon& drawn : element.shapes) {
      for (Polygon& shape : intersection(drawn, polygon_of(map_->info.tiles.area()))) {
        const std::optional<float> level = level_of(shape, flows(element.tags));
        add({element.id, std::string(element.tags["name"]), LandUse::water, std::move(shape),
             level});
      }
    }
  }

  /// Only where no water is mapped as an area.
  void add_waterway(const Element& way, double width) {
    const Rect room = map_->info.tiles.area();
    for (const Polygon& ribbon : widened(parts_within(way.line, room), width / 2.0)) {
      for (const Polygon& rest : difference(ribbon, areas_)) {
        for (Polygon& shape : intersection(rest, polygon_of(room))) {
          if (area(shape) >= std::max(least_area, 2.0 * width * width)) {
            map_->features.areas.push_back(
                {way.id, std::string(way.tags["name"]), LandUse::water, std::move(shape)});
          }
        }
      }
    }
  }

 private:
  void add(const Area& water) {
    if (area(water.shape) >= least_area) {
      areas_.push_back(water.shape);
      for (Polygon& rest : difference(water.shape, piers_)) {
        map_->features.areas.push_back(
            {water.id, water.name, water.use, std::move(rest), water.water_level});
      }
    }
  }

  [[nodiscard]] std::optional<float> level_of(const Polygon& shape, bool flowing) const {
    std::vector<float> heights;
    for (const DVec2& point : subdivided(closed_line(shape.outer), 16.0)) {
      heights.push_back(map_->elevation(point));
    }
    std::ranges::sort(heights);
    const float low = heights[heights.size() / 10];
    const float middle = heights[heights.size() / 2];
    const bool meets_sea = std::ranges::any_of(
        shape.outer, [&](const DVec2& point) { return shore_.contains({point.x, point.y}); });
    if (meets_sea && middle < highest_tidal) {
      return 0.0F;
    }
    return flowing ? std::nullopt : std::optional(low - lake_freeboard);
  }

  Map* map_;
  Polygons piers_;
  Polygons areas_;
  std::set<std::pair<double, double>> shore_;
};

}  // namespace

std::vector<Polyline> coastlines_of(const Extract& extract) {
  std::vector<Polyline> lines;
  for (const std::vector<Element>* elements : {&extract.lines, &extract.areas}) {
    for (const Element& element : *elements) {
      if (element.tags["natural"] != "coastline") {
        continue;
      }
      if (element.shapes.empty()) {
        lines.push_back(element.line);
      } else if (Ring island = element.shapes[0].outer; island.size() >= 3) {
        if (signed_area(island) > 0.0) {  // Drawn the wrong way round.
          std::ranges::reverse(island);
        }
        lines.push_back(closed_line(island));
      }
    }
  }
  return lines;
}

bool is_water(const Tags& tags) {
  return !tags.is("amenity", {"fountain"}) && !tags.is("leisure", {"swimming_pool"}) &&
         (tags.is("natural", {"water"}) || tags.is("waterway", {"riverbank", "dock"}) ||
          tags.is("landuse", {"reservoir"}));
}

void convert_water(Conversion& conversion, const Rect& mapped) {
  const Extract& extract = conversion.extract;
  Map& map = conversion.map;
  const Polygons sea = sea_from_coastlines(coastlines_of(extract), map.info.tiles.area(), mapped,
                                           settled_places(conversion));
  if (!sea.empty()) {
    lower_shores(map, sea, conversion.elevation_spacing);
  }
  Waters waters(map, add_piers(extract, map));
  waters.add_sea(sea);
  for (const Element& element : extract.areas) {
    if (is_water(element.tags) && !is_hidden(element.tags)) {
      waters.add_area(element);
    }
  }
  for (const Element& way : extract.lines) {
    if (const double width = waterway_width(way.tags); width > 0.0 && !is_hidden(way.tags)) {
      waters.add_waterway(way, width);
    }
  }
}

}  // namespace sprawl::osm
