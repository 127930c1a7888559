#include "generate/outskirts.hpp"

#include <algorithm>

#include "generate/industry.hpp"

namespace sprawl::city {
namespace {

constexpr double field_size = 256.0;  ///< Metres.

/// Metres of coast on each side of the harbour's middle.
double harbour_reach(const Landscape& landscape) {
  return std::min(0.1 * landscape.side(), 900.0);
}

/// Returns the land that they win from the sea.
Polygons add_piers(const Landscape& landscape, const Rect& world, Site& site) {
  const double length = std::min(40.0 + 0.02 * landscape.side(), 210.0);
  const double width = std::min(0.5 * length, 56.0);
  const auto each_side = static_cast<int>(harbour_reach(landscape) / (3.0 * width));
  Polygons piers;
  for (int index = -each_side; index <= each_side; ++index) {
    const double x = landscape.harbour().x + index * 3.0 * width;
    const Frame pier{
        {x, landscape.coast(x) + length / 2.0 - 10.0}, {0, 1}, {length / 2.0 + 10.0, width / 2}};
    if (landscape.from_river({x, landscape.coast(x)}) > 2.0 * width &&
        pier.grown(8.0).lies_in(polygon_of(world).outer)) {
      piers.push_back({pier.corners()});
      site.add_area(LandUse::square, pier.corners());
      add_hall(pier.part({0.3, 0.0}, {0.5, 0.55}), site);
    }
  }
  return piers;
}

/// A band of `use` along the coast, which stops short of the coast road.
void add_shore(const Landscape& landscape, double from, double to, LandUse use, Site& site) {
  constexpr double inland = 30.0;  // Metres.
  if (to - from < 20.0) {
    return;
  }
  Polyline shore = subdivided(std::array{DVec2(from, 0.0), DVec2(to, 0.0)}, 12.0);
  for (DVec2& point : shore) {
    point.y = landscape.coast(point.x);
  }
  for (Polygon& band : widened(std::array{shore}, inland)) {
    site.add_area(use, std::move(band.outer));
  }
}

void add_countryside(const Landscape& landscape, const Polygons& banks, const Rect& world,
                     Site& site) {
  const std::uint64_t seed = site.random.next();
  const Rect city = Rect{DVec2(-0.5), DVec2(0.5)}.grown(0.5 * landscape.side() - 250.0);
  const IVec2 count = IVec2(world.size() / field_size) + 2;
  for (int index = 0; index < count.x * count.y; ++index) {
    const DVec2 corner =
        world.min + field_size * (DVec2(IVec2(index % count.x, index / count.x)) - 1.0);
    const Rect square{corner, corner + field_size};
    if ((city.contains(square.min) && city.contains(square.max)) ||
        corner.y > landscape.coast(corner.x) + field_size) {
      continue;
    }
    Polygon field = polygon_of(square);
    for (DVec2& point : field.outer) {
      point = warped(point, 0.3 * field_size, 0.7 * field_size, seed);
    }
    const LandUse use = site.random.pick(std::array{LandUse::wood, LandUse::wood, LandUse::farmland,
                                                    LandUse::farmland, LandUse::grass});
    for (Polygon& piece : difference(field, banks)) {
      site.features.areas.push_back(
          {.id = site.random.next(), .use = use, .shape = std::move(piece)});
    }
  }
}

}  // namespace

void build_outskirts(const Landscape& landscape, const Polygons& banks, const Rect& world,
                     Site& site) {
  const Polygons piers = add_piers(landscape, world, site);
  for (const Polygon& water : landscape.water(world)) {
    for (Polygon& shape : difference(water, piers)) {
      site.features.areas.push_back(
          {site.random.next(), "", LandUse::water, std::move(shape), 0.0F});
    }
  }
  const double quay_start = landscape.harbour().x - harbour_reach(landscape);
  const double quay_end = landscape.harbour().x + harbour_reach(landscape);
  add_shore(landscape, world.min.x, quay_start, LandUse::beach, site);
  add_shore(landscape, quay_start, quay_end, LandUse::square, site);
  add_shore(landscape, quay_end, world.max.x, LandUse::beach, site);

  Polyline river = subdivided(std::array{DVec2(0.0, world.min.y), DVec2(0.0, world.max.y)}, 24.0);
  for (DVec2& point : river) {
    point = landscape.river(point.y);
  }
  for (const Polygon& valley :
       widened(std::array{river}, landscape.river_half_width(world.max.y) + 40.0)) {
    for (Polygon& shape : difference(valley, banks)) {
      site.features.areas.push_back({site.random.next(), "", LandUse::park, std::move(shape)});
    }
  }
  add_countryside(landscape, banks, world, site);
}

}  // namespace sprawl::city
