#include "import/world_extent.hpp"

#include <algorithm>
#include <map>

#include "import/osm_roads.hpp"
#include "map/map.hpp"
#include "world/projection.hpp"

namespace sprawl::osm {
namespace {

constexpr double margin = 48.0;              ///< Metres of ground around what is wanted.
constexpr double base_reach = 2000.0;        ///< Metres from the rest at which any site is kept.
constexpr double reach_per_site = 100.0;     ///< Metres more for each site in the same square.
constexpr double stray_node_reach = 5000.0;  ///< Metres.
constexpr double most_stray_share = 0.02;
constexpr std::size_t strays_always_allowed = 3;

/// A building or a road, in degrees.
struct Site {
  DVec2 place{};
  std::span<const DVec2> points;
};

std::vector<Site> sites_of(const Extract& extract) {
  std::vector<Site> sites;
  for (const Element& area : extract.areas) {
    if (area.tags.has("building") && !area.shapes.empty() && !area.shapes[0].outer.empty()) {
      sites.push_back({area.shapes[0].outer[0], area.shapes[0].outer});
    }
  }
  // Extracts keep whole the roads that leave them, so the loose ends of roads do not count.
  const auto order = [](const DVec2& point) { return std::pair(point.x, point.y); };
  std::vector<std::pair<double, double>> road_points;
  std::vector<std::span<const DVec2>> roads;
  for (const Element& line : extract.lines) {
    if (is_drivable(line.tags)) {
      roads.emplace_back(line.line);
      std::ranges::transform(line.line, std::back_inserter(road_points), order);
    }
  }
  std::ranges::sort(road_points);
  constexpr std::size_t roads_in_a_town = 100;
  for (const std::span<const DVec2> road : roads) {
    const auto counts = [&](const DVec2& point) {
      if (!extract.stated_bounds.empty() && roads.size() >= roads_in_a_town) {
        return extract.stated_bounds.contains(point);
      }
      return roads.size() < roads_in_a_town ||
             std::ranges::equal_range(road_points, order(point)).size() > 1;
    };
    const auto first = std::ranges::find_if(road, counts);
    const auto last = std::find_if(road.rbegin(), road.rend(), counts).base();
    if (first != road.end()) {
      sites.push_back({*first, {first, last}});
    }
  }
  return sites;
}

std::size_t most_strays_among(std::size_t sites) {
  return std::max(strays_always_allowed, static_cast<std::size_t>(most_stray_share * sites));
}

DVec2 median_place(std::span<const Site> sites) {
  std::vector<DVec2> places;
  std::ranges::transform(sites, std::back_inserter(places), &Site::place);
  const auto middle = places.begin() + std::ssize(places) / 2;
  std::ranges::nth_element(places, middle, {}, [](const DVec2& place) { return place.x; });
  return *middle;
}

/// Grows from the fullest square kilometre. The fuller another is, the farther away it may lie.
std::vector<Site> without_strays(std::span<const Site> sites, const Projection& projection) {
  constexpr double farthest = 1e9;
  std::map<Tile, std::vector<Site>> by_square;
  for (const Site& site : sites) {
    const DVec2 place = glm::clamp(projection.to_world(site.place), -farthest, farthest);
    by_square[Tile::containing(place)].push_back(site);
  }
  std::vector<std::pair<Tile, std::vector<Site>>> left(by_square.begin(), by_square.end());
  std::ranges::stable_sort(left, std::greater(), [](auto& square) { return square.second.size(); });
  std::vector<Site> kept;
  while (kept.empty() || sites.size() - kept.size() > most_strays_among(sites.size())) {
    Rect covered = left.front().first.area();
    const auto join = [&](const auto& square) {
      const DVec2 centre = square.first.area().centre();
      const bool near = glm::distance(centre, covered.nearest(centre)) <=
                        base_reach + reach_per_site * square.second.size();
      if (near) {
        covered.add(square.first.area());
        kept.insert(kept.end(), square.second.begin(), square.second.end());
      }
      return near;
    };
    while (std::erase_if(left, join) > 0) {
    }
  }
  return kept;
}

/// A few roads or buildings with a node far from every site are cut short.
std::vector<DVec2> points_of(std::span<const Site> sites, const Projection& projection) {
  Rect places;
  for (const Site& site : sites) {
    places.add(projection.to_world(site.place));
  }
  const auto is_far = [&, near = places.grown(stray_node_reach)](const DVec2& point) {
    return !near.contains(projection.to_world(point));
  };
  std::vector<DVec2> points;
  std::size_t strays = 0;
  for (const Site& site : sites) {
    points.append_range(site.points);
    strays += std::ranges::any_of(site.points, is_far) ? 1 : 0;
  }
  if (strays <= most_strays_among(sites.size()) && 2 * strays < sites.size()) {
    std::erase_if(points, is_far);
  }
  return points;
}

Rect projected_bounds(std::span<const DVec2> lonlats, const DVec2& origin) {
  const Projection projection(origin);
  Rect bounds;
  for (const DVec2& lonlat : lonlats) {
    bounds.add(projection.to_world(lonlat));
  }
  return bounds;
}

/// Takes the fewest tiles, and moves the origin so that the points are in the middle of them.
Result<WorldExtent> extent_around(std::span<const DVec2> lonlats, const DVec2& somewhere_inside) {
  const DVec2 centre =
      Projection(somewhere_inside).to_lonlat(projected_bounds(lonlats, somewhere_inside).centre());
  const Rect bounds = projected_bounds(lonlats, centre);
  const DVec2 tiles = glm::ceil((bounds.size() + 2.0 * margin) / double{tile_size});
  if (!(std::max(tiles.x, tiles.y) <= largest_world_tiles)) {
    return fail("spans {:.0f} x {:.0f} km, but a world may be at most {} km a side",
                bounds.size().x / 1000.0, bounds.size().y / 1000.0, largest_world_tiles);
  }
  const IVec2 first = -IVec2(tiles) / 2;
  const IVec2 last = first + IVec2(tiles) - 1;
  const TileRange range{{first.x, first.y}, {last.x, last.y}};
  DVec2 origin = Projection(centre).to_lonlat(bounds.centre() - range.area().centre());
  origin.x = std::remainder(origin.x, 360.0);
  origin = glm::round(origin * 1e6) / 1e6;
  return WorldExtent{origin, range, projected_bounds(lonlats, origin)};
}

}  // namespace

Result<WorldExtent> extent_of_box(const Rect& lonlat) {
  Rect box = lonlat;
  box.max.x += box.max.x < box.min.x ? 360.0 : 0.0;
  const double step = std::max(box.size().x, box.size().y) / 16.0;
  return extent_around(subdivided(closed_line(polygon_of(box).outer), step), box.centre());
}

Result<WorldExtent> built_up_extent(const Extract& extract) {
  const std::vector<Site> all = sites_of(extract);
  if (all.empty()) {
    return fail("holds no roads and no buildings");
  }
  const DVec2 middle = median_place(all);
  const Projection projection(middle);
  const std::vector<DVec2> points = points_of(without_strays(all, projection), projection);
  return extent_around(points, middle).transform_error([](const Error& error) {
    return Error{fmt::format("the built-up area {}; choose a part with --bounds", error.message)};
  });
}

WorldExtent in_frame_of(const WorldInfo& earlier, const WorldExtent& extent) {
  constexpr double nearby = 10.0;  // Degrees; a projection does not reach round the Earth.
  const DVec2 step = extent.origin_lonlat - earlier.origin_lonlat;
  const double apart = std::hypot(std::remainder(step.x, 360.0), step.y);
  if (!earlier.on_earth || apart == 0.0 || apart > nearby) {
    return extent;
  }
  std::vector<DVec2> corners = polygon_of(extent.wanted).outer;
  const Projection projection(extent.origin_lonlat);
  for (DVec2& corner : corners) {
    corner = projection.to_lonlat(corner);
  }
  const Rect wanted = projected_bounds(corners, earlier.origin_lonlat);
  const TileRange tiles = TileRange::touching(wanted.grown(margin));
  const bool fits = std::max(tiles.columns(), tiles.rows()) <= largest_world_tiles;
  return fits && wanted.overlaps(earlier.tiles.area())
             ? WorldExtent{earlier.origin_lonlat, tiles, wanted}
             : extent;
}

}  // namespace sprawl::osm
