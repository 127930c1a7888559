#include "roads/road_works.hpp"

#include <algorithm>

#include "roads/carriageway_mesh.hpp"
#include "roads/earthworks.hpp"
#include "roads/lane_builder.hpp"
#include "roads/tube_mesh.hpp"
#include "roads/verge_mesh.hpp"

namespace sprawl {
namespace {

constexpr double shaped_margin = 256.0;    // Metres round the tile that have their surfaces.
constexpr double laid_out_margin = 420.0;  // Metres round the tile whose roads can affect those.

bool belongs_to(const Road& road, Tile tile) {
  return Tile::containing(bounds_of(road.points).centre()) == tile;
}

RoadPatch patch_of(const Facet& facet) {
  const auto [lowest, highest] = std::ranges::minmax(facet.outline(), {}, &DVec3::y);
  RoadPatch patch{Polygon{Ring(facet.outline().size())}, static_cast<float>(lowest.y),
                  static_cast<float>(highest.y), facet.carriageway, facet.on_bridge};
  std::ranges::transform(facet.outline(), patch.shape.outer.begin(), from_above<double>);
  return patch;
}

/// The ground climbs from the road to the roof there.
bool is_at_portal(const Portal& portal, const DVec2& point, double margin) {
  constexpr double depth = 9.0;  // Metres.
  constexpr double wing = 4.5;
  const DVec2 right = from_above(portal.mouth.right);
  const DVec2 offset = point - from_above(portal.mouth.centre);
  return std::abs(glm::dot(offset, right)) < portal.road->half_width() + wing + margin &&
         std::abs(glm::dot(offset, right_of(right)) + depth / 2.0) < depth / 2.0 + margin;
}

}  // namespace

struct RoadWorks::Parts {
  Tile tile;
  std::vector<Road> roads;
  Network network;
  std::vector<Verge> verges;
  Surfaces surfaces;  ///< Carriageways and pavements.
  Tubes tubes;
};

RoadWorks::RoadWorks(std::span<const Road> roads, DrivingSide side, Tile tile) {
  auto parts = std::make_unique<Parts>(tile);
  std::ranges::copy_if(roads, std::back_inserter(parts->roads), [&](const Road& road) {
    return bounds_of(road.points).overlaps(tile.area().grown(laid_out_margin));
  });
  std::vector<const Road*> nearby;
  nearby.reserve(parts->roads.size());
  Rect shaped = tile.area().grown(shaped_margin);
  for (Road& road : parts->roads) {
    if (is_closed(road)) {
      continue;
    }
    road.pavement_width = is_tunnel(road) ? 0.0F : road.pavement_width;
    nearby.push_back(&road);
    if (belongs_to(road, tile)) {  // Its lanes need their turns, however long it was drawn.
      shaped.add(bounds_of(road.points).grown(RoadSettings{}.widest_junction));
    }
  }
  parts->network = make_network(std::move(nearby), side, shaped);
  std::vector<Facet> facets = carriageway_facets(parts->network, shaped);
  parts->verges = find_verges(parts->network, Surfaces(facets), shaped);
  facets.append_range(pavement_facets(parts->verges, parts->network.settings));
  parts->surfaces = Surfaces(std::move(facets));
  parts->tubes = find_tubes(parts->network, parts->surfaces, parts->verges);
  parts_ = std::move(parts);
}

RoadWorks::RoadWorks(RoadWorks&&) noexcept = default;
RoadWorks::~RoadWorks() = default;

void RoadWorks::shape_ground(HeightGrid& ground) const {
  cut_and_fill(ground, parts_->network);
  bury(parts_->tubes, parts_->surfaces, ground);
  keep_below(ground);
}

void RoadWorks::keep_below(HeightGrid& ground) const {
  lower_under(ground, parts_->surfaces.all(), parts_->network.settings);
}

void RoadWorks::add_geometry(const HeightGrid& ground, TileGeometry& geometry) const {
  add_carriageways(parts_->network, parts_->surfaces, ground, geometry);
  const Rect nearby = parts_->tile.area().grown(sector_overhang / 2.0);
  for (const Verge& verge : parts_->verges) {
    if (std::ranges::any_of(verge.points, [&](const VergePoint& point) {
          return nearby.contains(from_above(point.kerb));
        })) {
      add_verge(verge, parts_->surfaces, ground, parts_->network.settings, geometry);
    }
  }
  add_tubes(parts_->network, parts_->tubes, parts_->surfaces, parts_->verges, ground, geometry);
  std::vector<DVec2> tunnel_ends;
  for (const Road& road : parts_->roads) {
    if (is_closed(road)) {
      tunnel_ends.insert(tunnel_ends.end(), {road.points.front(), road.points.back()});
    }
  }
  add_tunnel_mouths(parts_->network, tunnel_ends, parts_->surfaces, geometry);
}

LaneTile RoadWorks::lanes() const {
  return make_lanes(parts_->network, parts_->verges, parts_->tile);
}

void RoadWorks::count(TileSummary& summary) const {
  const std::vector<Road>& roads = parts_->roads;
  for (const Junction& junction : parts_->network.layout.junctions) {
    const bool own = Tile::containing(junction.place) == parts_->tile;
    summary.junctions += own && junction.arms.size() >= 3 ? 1 : 0;
  }
  for (const Road& road : roads) {
    // A long one is stored in pieces, of which only the first counts.
    const auto leads_to_it = [&](const Road& other) {
      return other.structure == road.structure && is_closed(other) == is_closed(road) &&
             other.points.back() == road.points.front();
    };
    if ((road.structure == Structure::bridge || is_closed(road)) &&
        belongs_to(road, parts_->tile) && std::ranges::none_of(roads, leads_to_it)) {
      ++(road.structure == Structure::bridge ? summary.bridges : summary.closed_tunnels);
    }
  }
}

std::vector<RoadPatch> RoadWorks::patches(const Rect& area) const {
  std::vector<RoadPatch> found;
  parts_->surfaces.any(area, [&](const Facet& facet) {
    if (!facet.in_tunnel) {
      found.push_back(patch_of(facet));
    }
    return false;
  });
  return found;
}

std::vector<RoadPatch> RoadWorks::tunnel_patches(const Rect& area) const {
  std::vector<RoadPatch> found;
  parts_->tubes.floors.any(area, [&](const Facet& floor) {
    found.emplace_back(patch_of(floor)).highest += tunnel_height;
    return false;
  });
  return found;
}

const Tubes& RoadWorks::tubes() const {
  return parts_->tubes;
}

bool RoadWorks::covers(const DVec2& point, double margin) const {
  if (std::ranges::any_of(parts_->tubes.portals, [&](const Portal& portal) {
        return is_at_portal(portal, point, margin);
      })) {
    return true;
  }
  return parts_->surfaces.any(Rect{point, point}.grown(margin), [&](const Facet& facet) {
    if (facet.in_tunnel) {
      return false;
    }
    const std::span<const DVec3> outline = facet.outline();
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
      if (distance_to_segment(from_above(outline[corner]),
                              from_above(outline[(corner + 1) % outline.size()]),
                              point) <= margin) {
        return true;
      }
    }
    return facet.overlaps(std::array{point});
  });
}

std::vector<KerbSpot> RoadWorks::kerb_spots() const {
  constexpr double from_kerb = 0.7;  // Metres.
  constexpr double room = 0.55;      // Metres round a spot that no carriageway may enter.
  const RoadSettings& settings = parts_->network.settings;
  std::vector<KerbSpot> spots;
  for (const Verge& verge : parts_->verges) {
    if (verge.at_junction || verge.in_tunnel) {
      continue;
    }
    // Each side runs from its own end, so the lamps of a street are staggered.
    double due = settings.lamp_spacing / 6.0;
    double along = 0.0;
    for (std::uint64_t index = 1, count = 0; index + 1 < verge.points.size(); ++index) {
      const VergePoint& point = verge.points[index];
      along += glm::distance(verge.points[index - 1].kerb, point.kerb);
      if (along < due) {
        continue;
      }
      due += settings.lamp_spacing / 2.0;
      const bool for_lamp = count++ % 2 == 0;
      const DVec3 position = point.out(from_kerb, point.paved ? settings.kerb_height : -0.15F);
      const DVec2 place = from_above(position);
      const DVec2 out = point.outward * room;
      const std::array shape{place + out, place + right_of(out), place - out,
                             place - right_of(out)};
      if (Tile::containing(place) == parts_->tile &&
          (!verge.on_bridge || (point.paved && for_lamp)) &&
          !parts_->surfaces.obstructed_by(shape, position.y, position.y + 9.0, settings.headroom)) {
        spots.push_back({hash_pair(verge.id, index), position, -Vec2(glm::normalize(point.outward)),
                         verge.road->road_class, for_lamp, point.paved ? point.width : 0.0F});
      }
    }
  }
  return spots;
}

}  // namespace sprawl
