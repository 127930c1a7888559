#include "import/remnants.hpp"

#include <algorithm>
#include <array>

#include "import/coastline.hpp"
#include "import/osm_land.hpp"
#include "import/osm_roads.hpp"
#include "import/osm_water.hpp"

namespace sprawl::osm {
namespace {

constexpr double most_flooded_share = 0.1;  ///< Of the map's buildings and roads.
constexpr double widest_gap = 30.0;         ///< Metres; loose ends so near each other are joined.

/// The points at which an odd number of the lines end.
std::vector<LooseEnd> loose_ends_of(std::span<const Polyline> lines) {
  std::vector<LooseEnd> loose;
  const auto toggle = [&](const DVec2& end, const DVec2& before) {
    if (std::erase_if(loose, [&](const LooseEnd& other) { return other.point == end; }) == 0) {
      loose.push_back({end, glm::normalize(end - before)});
    }
  };
  for (const Polyline& line : lines) {
    toggle(line.front(), line[1]);
    toggle(line.back(), line[line.size() - 2]);
  }
  return loose;
}

/// With no loose end left in the world.
std::vector<Polyline> closed_off(std::vector<Polyline> lines, const Rect& mapped,
                                 const Rect& world) {
  std::vector<LooseEnd> loose = loose_ends_of(lines);
  std::erase_if(loose, [&](const LooseEnd& end) { return !world.contains(end.point); });
  while (!loose.empty()) {
    const LooseEnd end = loose.back();
    loose.pop_back();
    const auto partner = std::ranges::find_if(loose, [&](const LooseEnd& other) {
      return glm::distance(other.point, end.point) < widest_gap;
    });
    if (partner == loose.end()) {
      lines.push_back(way_out(end, mapped, world));
    } else {
      lines.push_back({end.point, partner->point});
      loose.erase(partner);
    }
  }
  return lines;
}

/// Zero or one: every crossing of a line, on the way from `from`, changes the side.
int side_of(const DVec2& point, const DVec2& from, std::span<const Polyline> lines) {
  int crossings = 0;
  for (const Polyline& line : lines) {
    for (std::size_t index = 1; index < line.size(); ++index) {
      const DVec2 start = line[index - 1];
      const DVec2 end = line[index];
      crossings += int{
          (cross(point - from, start - from) > 0.0) != (cross(point - from, end - from) > 0.0) &&
          (cross(end - start, from - start) > 0.0) != (cross(end - start, point - start) > 0.0)};
    }
  }
  return crossings % 2;
}

/// Nothing if both sides of the lines are settled.
std::optional<Polygons> empty_side(const Remnant& remnant, std::span<const DVec2> settled,
                                   const Rect& mapped, const Rect& world) {
  std::vector<Polyline> lines = remnant.outer;
  lines.append_range(remnant.inner);
  lines = closed_off(std::move(lines), mapped, world);
  const DVec2 start = world.centre() + 0.37;  // Off any line that is drawn along an axis.
  const auto beyond = std::ranges::count_if(
      settled, [&](const DVec2& place) { return side_of(place, start, lines) == 1; });
  const int side = 2 * beyond > std::ssize(settled) ? 0 : 1;
  const auto flooded = static_cast<double>(side == 1 ? beyond : std::ssize(settled) - beyond);
  if (flooded >= most_flooded_share * static_cast<double>(settled.size())) {
    return std::nullopt;
  }
  std::vector<Polyline> borders = lines;
  borders.push_back(closed_line(polygon_of(world).outer));
  Polygons faces = faces_between(borders);
  std::erase_if(faces, [&](const Polygon& face) {
    const std::vector<Triangle> triangles = triangulate(face);
    if (triangles.empty()) {
      return true;
    }
    const auto [first, second, third] = std::ranges::max(triangles, {}, [](const Triangle& one) {
      return std::abs(cross(one[1] - one[0], one[2] - one[0]));
    });
    const DVec2 inside = (first + second + third) / 3.0;
    return !world.contains(inside) || side_of(inside, start, lines) != side;
  });
  return faces;
}

Polygons enclosed(const Remnant& remnant) {
  const Polygons holes = faces_between(remnant.inner);
  Polygons shapes;
  for (const Polygon& outline : united(faces_between(remnant.outer))) {
    shapes.append_range(difference(outline, holes));
  }
  return shapes;
}

}  // namespace

std::vector<DVec2> settled_places(const Conversion& conversion) {
  constexpr std::size_t wanted = 400;
  std::vector<DVec2> places;
  for (const Element& area : conversion.extract.areas) {
    if (area.tags.has("building")) {
      places.push_back(area.bounds().centre());
    }
  }
  for (const Element& way : conversion.extract.lines) {
    if (is_drivable(way.tags) && !way.tags.has("bridge") && !way.tags.has("tunnel")) {
      places.push_back(way.line[way.line.size() / 2]);
    }
  }
  const std::size_t stride = places.size() / wanted + 1;
  std::erase_if(places, [&, index = std::size_t{0}](const DVec2& place) mutable {
    return index++ % stride != 0 || !conversion.kept.contains(place);
  });
  return places;
}

void mend_remnants(Conversion& conversion, const Rect& mapped) {
  const std::vector<DVec2> settled = settled_places(conversion);
  for (const Remnant& remnant : conversion.extract.remnants) {
    const Tags& tags = remnant.tags;
    const bool wild = is_water(tags) || land_use_of(tags) == LandUse::wood;
    if (!wild && !land_use_of(tags) && !tags.has("building")) {
      continue;
    }
    std::optional<Polygons> shapes;
    if (!remnant.outer.empty() && loose_ends_of(remnant.outer).empty()) {
      shapes = enclosed(remnant);
    } else if (wild) {
      shapes = empty_side(remnant, settled, mapped, conversion.map.info.tiles.area());
    }
    if (!shapes) {
      ++conversion.skipped[fmt::format("{} whose outline is not closed",
                                       tags.has("building") ? "building" : "area")];
    } else if (!shapes->empty()) {
      conversion.extract.areas.push_back({remnant.id, tags, {}, std::move(*shapes)});
    }
  }
}

}  // namespace sprawl::osm
