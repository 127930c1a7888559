#include "map/feature_text.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/xml_reader.hpp"
#include "map/source_format.hpp"

namespace sprawl {
namespace {

/// Adding zero turns -0 into 0.
double rounded(double metres) {
  return std::round(metres * 100.0) / 100.0 + 0.0;
}

DVec2 rounded(const DVec2& point) {
  return {rounded(point.x), rounded(point.y)};
}

/// Empty if it has no area left.
Ring rounded(const Ring& ring) {
  Ring result;
  for (const DVec2& exact : ring) {
    if (const DVec2 point = rounded(exact); result.empty() || point != result.back()) {
      result.push_back(point);
    }
  }
  if (result.size() > 1 && result.front() == result.back()) {
    result.pop_back();
  }
  return result.size() >= 3 && std::abs(signed_area(result)) > 1e-3 ? result : Ring{};
}

template <class... Arguments>
void append(std::string& line, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  fmt::format_to(std::back_inserter(line), format, std::forward<Arguments>(arguments)...);
}

std::string opening(std::string_view element, StableId id, std::string_view name) {
  return name.empty() ? fmt::format(R"(<{} id="{}")", element, id)
                      : fmt::format(R"(<{} id="{}" name="{}")", element, id, escaped(name));
}

void append_outline(std::string& line, const Ring& ring) {
  line += " outline=\"";
  for (const DVec2& point : ring) {
    append(line, "{},{} ", point.x, point.y);
  }
  line.back() = '"';
}

/// Adds the outline and the holes, and closes the element.
void append_shape(FeatureText& text, std::string_view element, const Ring& outer,
                  std::span<const Ring> holes) {
  text.bounds.add(bounds_of(outer));
  append_outline(text.line, outer);
  std::string inside;
  for (const Ring& exact : holes) {
    if (const Ring hole = rounded(exact); !hole.empty()) {
      inside += "<hole";
      append_outline(inside, hole);
      inside += "/>";
    }
  }
  text.line += inside.empty() ? "/>" : fmt::format(">{}</{}>", inside, element);
}

void append_colour(std::string& line, std::string_view name, const std::optional<Colour>& colour) {
  if (colour) {
    append(line, R"( {}="#{:02x}{:02x}{:02x}")", name, colour->red, colour->green, colour->blue);
  }
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t size = xml_character_size(text);
    const std::string_view character = text.substr(0, size);
    if (size == 0) {
      result += "\uFFFD";
    } else if (character == "&") {
      result += "&amp;";
    } else if (character == "<") {
      result += "&lt;";
    } else if (character == "\"") {
      result += "&quot;";
    } else if (character < " ") {
      append(result, "&#{};", int{character.front()});
    } else {
      result += character;
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

FeatureText text_of(const Road& road) {
  const bool closed = road.structure == Structure::tunnel && road.heights.empty();
  require(closed || road.heights.size() == road.points.size(), "a stored road has its heights");
  FeatureText text{opening("road", road.id, road.name)};
  append(text.line, R"( class="{}")", road_class_names[std::to_underlying(road.road_class)]);
  if (road.structure != Structure::ground) {
    append(text.line, R"( structure="{}")", structure_names[std::to_underlying(road.structure)]);
  }
  if (road.structure == Structure::tunnel && !closed) {
    text.line += R"( open="true")";
    text.version = open_tunnels_version;
  }
  if (road.layer != 0) {
    append(text.line, R"( layer="{}")", road.layer);
  }
  append(text.line, R"( lanes-forward="{}" lanes-backward="{}" lane-width="{}")",
         road.lanes_forward, road.lanes_backward, rounded(road.lane_width));
  append(text.line, R"( pavement-width="{}" speed-limit="{}" points=")",
         rounded(road.pavement_width), rounded(road.speed_limit));
  for (std::size_t index = 0; index < road.points.size(); ++index) {
    const DVec2 point = rounded(road.points[index]);
    text.bounds.add(point);
    append(text.line, "{},{},{} ", point.x, closed ? 0 : rounded(road.heights[index]), point.y);
  }
  text.line.back() = '"';
  text.line += "/>";
  return text.bounds.empty() || text.bounds.min == text.bounds.max ? FeatureText{} : text;
}

FeatureText text_of(const Building& building) {
  FeatureText text{opening("building", building.id, building.name)};
  append(text.line, R"( use="{}")", building_use_names[std::to_underlying(building.use)]);
  append_colour(text.line, "wall-colour", building.wall_colour);
  append_colour(text.line, "roof-colour", building.roof_colour);
  text.line += '>';
  for (const BuildingPart& part : building.parts) {
    const Ring outer = rounded(part.shape.outer);
    if (outer.empty()) {
      continue;
    }
    text.line += "<part";
    if (part.bottom != 0.0F) {
      append(text.line, R"( bottom="{}")", rounded(part.bottom));
    }
    append(text.line, R"( top="{}" storeys="{}")", rounded(part.top), part.storeys);
    if (part.roof != Roof::flat) {
      append(text.line, R"( roof="{}")", roof_names[std::to_underlying(part.roof)]);
    }
    append_shape(text, "part", outer, part.shape.holes);
  }
  text.line += "</building>";
  return text.bounds.empty() ? FeatureText{} : text;
}

FeatureText text_of(const Prop& prop) {
  const DVec2 point = rounded(prop.position);
  return {fmt::format(R"(<prop id="{}" prefab="{}" at="{},{}"/>)", prop.id, escaped(prop.prefab),
                      point.x, point.y),
          {point, point}};
}

FeatureText text_of(const Strip& strip, std::span<const DVec2> cut) {
  FeatureText text{opening("strip", strip.id, "")};
  append(text.line, R"( use="{}" width="{}" points=")",
         strip_use_names[std::to_underlying(strip.use)], rounded(strip.width));
  for (const DVec2& exact : cut) {
    const DVec2 point = rounded(exact);
    text.bounds.add(point);
    append(text.line, "{},{} ", point.x, point.y);
  }
  text.line.back() = '"';
  text.line += "/>";
  return text.bounds.min == text.bounds.max ? FeatureText{} : text;
}

FeatureText text_of(const Area& area, const Polygon& cut) {
  const Ring outer = rounded(cut.outer);
  if (outer.empty()) {
    return {};
  }
  FeatureText text{opening("area", area.id, area.name)};
  append(text.line, R"( use="{}")", land_use_names[std::to_underlying(area.use)]);
  if (area.water_level) {
    append(text.line, R"( water-level="{}")", rounded(*area.water_level));
  }
  append_shape(text, "area", outer, cut.holes);
  return text;
}

}  // namespace sprawl
