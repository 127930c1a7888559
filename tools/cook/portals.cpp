#include "cook/portals.hpp"

#include <algorithm>

#include "roads/tubes.hpp"

namespace sprawl {
namespace {

constexpr double into_wall =
    0.15;  // Metres by which the ground is cut back behind a tube's lining.
constexpr Material rubble{Colour::hex(0x8F897C), Surface::roof_flat};

/// The samples at the corners of one of a cell's two triangles, counter-clockwise from above.
std::array<IVec2, 3> corners_of(IVec2 cell, bool upper) {
  return upper ? std::array{cell, cell + 1, cell + IVec2(1, 0)}
               : std::array{cell, cell + IVec2(0, 1), cell + 1};
}

std::array<DVec3, 3> on_ground(const HeightGrid& ground, const std::array<IVec2, 3>& samples) {
  std::array<DVec3, 3> corners{};
  std::ranges::transform(samples, corners.begin(), [&](IVec2 sample) {
    return at_height(ground.position(sample), ground.at(sample));
  });
  return corners;
}

/// The part of a triangle of the ground that lies within the tube over `floor`, or just under it.
std::vector<DVec3> part_within(const Facet& floor, const std::array<DVec3, 3>& triangle) {
  const Plane plane = floor.plane_below();
  const auto height = [&](const DVec3& point) {
    return point.y - plane.height_at(from_above(point));
  };
  const std::vector<DVec3> below_roof =
      clipped(part_over(floor, triangle, into_wall), [&](const DVec3& point) {
        return height(point) - (tunnel_settings.ceiling + tunnel_settings.roof) / 2.0;
      });
  return clipped(below_roof, [&](const DVec3& point) { return -height(point) - 0.03; });
}

void open_over(const Facet& floor, Site& site) {
  const HeightGrid& ground = site.ground;
  const Plane plane = floor.plane_below();
  const Bounds<IVec2> cells = ground.samples_in(floor.bounds().grown(ground.spacing + into_wall));
  for (IVec2 cell = cells.min; cell.y < cells.max.y; ++cell.y) {
    for (cell.x = cells.min.x; cell.x < cells.max.x; ++cell.x) {
      // Nothing may grow up through the floor either.
      const DVec2 place = ground.position(cell);
      if (ground.at(cell) < plane.height_at(place) + tunnel_settings.ceiling &&
          floor.overlaps(std::array{place})) {
        site.cover.at(cell) = Cover::hole;
      }
      for (const bool upper : {false, true}) {
        const std::array samples = corners_of(cell, upper);
        const std::vector<DVec3> part = part_within(floor, on_ground(ground, samples));
        DVec2 middle{};
        for (const DVec3& point : part) {
          middle += from_above(point) / static_cast<double>(part.size());
        }
        if (!part.empty()) {
          site.cover.at(std::ranges::min(samples, {}, [&](IVec2 sample) {
            return glm::distance(ground.position(sample), middle);
          })) = Cover::hole;
        }
      }
    }
  }
}

void put_back(const Tubes& tubes, const std::array<DVec3, 3>& triangle, TileGeometry& geometry) {
  const auto plan_of = [](std::span<const DVec3> points) {
    Polygon plan{Ring(points.size())};
    std::ranges::transform(points, plan.outer.begin(), from_above<double>);
    return plan;
  };
  const Polygon whole = plan_of(triangle);
  const Rect bounds = bounds_of(whole.outer);
  SectorGeometry* sector = geometry.sector_at(bounds.centre());
  if (sector == nullptr) {
    return;
  }
  Polygons cuts;
  tubes.floors.any(bounds.grown(into_wall), [&](const Facet& floor) {
    // Grown a little, so that rounding leaves no sliver along the triangle's edges.
    if (const Polygon cut = plan_of(part_within(floor, triangle));
        cut.outer.size() >= 3 && area(cut) > 1e-6) {
      cuts.append_range(offset(cut, 0.005));
    }
    return false;
  });
  const DVec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  const Plane plane{triangle[0], -from_above(normal) / normal.y};
  for (const Polygon& piece : difference(whole, cuts)) {
    for (const Triangle& corners : triangulate(piece)) {
      std::array<FaceCorner, 3> face;
      std::ranges::transform(corners, face.begin(), [&](const DVec2& corner) {
        return FaceCorner{sector->local(plane.lift(corner))};
      });
      sector->raised.add_face(face, rubble);
      sector->add_solid(Hit::terrain, face);
    }
  }
}

}  // namespace

void open_portals(Site& site) {
  for (const Facet& floor : site.roads.tubes().floors.all()) {
    open_over(floor, site);
  }
}

TunnelTile cook_tunnels(const Site& site, TileGeometry& geometry) {
  const Tubes& tubes = site.roads.tubes();
  TunnelTile tile;
  if (tubes.floors.all().empty()) {
    return tile;
  }
  for_each_sample([&](IVec2 cell) {
    for (const bool upper : {false, true}) {
      const std::array samples = corners_of(glm::min(cell, raster_side - 2), upper);
      if (std::ranges::any_of(samples, [&](IVec2 at) { return is_portal_hole(site, at); })) {
        put_back(tubes, on_ground(site.ground, samples), geometry);
      }
    }
  });
  const auto is_own = [&](const DVec3& point) {
    return Tile::containing(from_above(point)) == geometry.tile();
  };
  const DVec3 corner = at_height(geometry.tile().corner(), 0.0);
  for (const TubeSpan& span : tubes.spans) {
    if (is_own((span.start + span.end) / 2.0)) {
      tile.spans.push_back({span.start - corner, span.end - corner, span.depths, span.half_width});
    }
  }
  for (const Portal& portal : tubes.portals) {
    tile.portals += is_own(portal.mouth.centre) ? 1 : 0;
  }
  return tile;
}

}  // namespace sprawl
