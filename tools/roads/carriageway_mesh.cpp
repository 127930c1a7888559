#include "roads/carriageway_mesh.hpp"

#include <algorithm>

#include "roads/road_faces.hpp"

namespace sprawl {
namespace {

constexpr Material plain_asphalt{asphalt_colour, Surface::asphalt};

Material marked_asphalt(const Road& road, DrivingSide side) {
  if (road.road_class == RoadClass::service) {
    return plain_asphalt;
  }
  const bool keeps_right = side == DrivingSide::right || road.lanes_backward == 0;
  const glm::vec<3, std::uint8_t> detail(keeps_right ? road.lanes_backward : road.lanes_forward,
                                         keeps_right ? road.lanes_forward : road.lanes_backward,
                                         std::round(road.lane_width * 10.0F));
  return {asphalt_colour, Surface::lanes, {detail.x, detail.y, detail.z}};
}

/// Whether another carriageway lies in the same place, so that markings would fight with it.
bool shares_surface(const Surfaces& surfaces, const Station& from, const Station& to, double half) {
  const double inner = half - 0.3;
  const auto inside = [&](double share, double metres) {
    return from_above(glm::mix(from.at(metres), to.at(metres), share));
  };
  const std::array shape{inside(0.2, -inner), inside(0.2, inner), inside(0.8, inner),
                         inside(0.8, -inner)};
  const DVec3 middle = (from.centre + to.centre) / 2.0;
  return surfaces.any(bounds_of(shape), [&](const Facet& facet) {
    return facet.carriageway && facet.corners[0] != from.at(half) && facet.overlaps(shape) &&
           std::abs(facet.plane_below().height_at(from_above(middle)) - middle.y) < 1.0;
  });
}

void add_ribbon(const Network& network, std::size_t index, const Surfaces& surfaces,
                TileGeometry& geometry) {
  const Road& road = *network.layout.stretches[index].road;
  const Ribbon& ribbon = network.ribbons[index];
  const double half = road.half_width();
  const bool on_bridge = road.structure == Structure::bridge;
  const Station* from = ribbon.stations.data();
  for (const Station& to : std::span(ribbon.stations).subspan(1)) {
    if (!to.shapes) {
      continue;
    }
    Material material = marked_asphalt(road, network.side);
    Vec2 first(0.0, from->along);
    Vec2 last(road.lanes_forward + road.lanes_backward, to.along);
    if (shares_surface(surfaces, *from, to, half)) {
      material = plain_asphalt;
    } else if ((ribbon.crossings[0] && from == &ribbon.stations.front()) ||
               (ribbon.crossings[1] && &to == &ribbon.stations.back())) {
      material = {asphalt_colour, Surface::crossing};
      first = {0.0, 0.0};
      last = {2.0 * half, 1.0};
    }
    add_road_face(geometry,
                  {{from->at(half), {last.x, first.y}},
                   {to.at(half), last},
                   {to.at(-half), {first.x, last.y}},
                   {from->at(-half), first}},
                  material, {.casts_shadow = on_bridge, .seen_from_afar = on_bridge});
    from = &to;
  }
}

void add_piers(const Network& network, std::size_t index, const Surfaces& surfaces,
               const HeightGrid& ground, TileGeometry& geometry) {
  const RoadSettings& settings = network.settings;
  const double half = 0.6 * network.layout.stretches[index].road->half_width();
  double due = settings.pier_spacing / 2.0;
  for (const Station& station : network.ribbons[index].stations) {
    const DVec3 top = station.centre - DVec3(0.0, settings.deck_depth, 0.0);
    const double foot = ground.height_at(from_above(top)) - 2.0;
    if (station.along < due || top.y - foot < 3.0) {
      continue;
    }
    const DVec3 ahead = at_height(-right_of(from_above(station.right)) * 0.6, 0.0);
    const DVec3 across = station.right * half;
    const std::array corners{top + across - ahead, top + across + ahead, top - across + ahead,
                             top - across - ahead};
    std::array<DVec2, 4> shape{};
    std::ranges::transform(corners, shape.begin(), from_above<double>);
    if (!surfaces.obstructed_by(shape, foot, top.y - 0.2, settings.headroom)) {
      add_block(geometry, corners, foot, {.casts_shadow = true, .seen_from_afar = true});
      due = station.along + settings.pier_spacing;
    }
  }
}

void add_underside(const Facet& facet, double depth, TileGeometry& geometry) {
  const DVec3 down(0.0, -depth, 0.0);
  for (int corner = 2; corner < facet.corner_count; ++corner) {
    add_road_face(geometry,
                  {{facet.corners[0] + down},
                   {facet.corners[corner] + down},
                   {facet.corners[corner - 1] + down}},
                  concrete_material, {.casts_shadow = true});
  }
}

}  // namespace

void add_carriageways(const Network& network, const Surfaces& surfaces, const HeightGrid& ground,
                      TileGeometry& geometry) {
  const Rect nearby = geometry.tile().area().grown(sector_overhang);
  for (std::size_t index = 0; index < network.ribbons.size(); ++index) {
    const Stretch& stretch = network.layout.stretches[index];
    if (!stretch.inner && bounds_of(stretch.road->points).overlaps(nearby)) {
      add_ribbon(network, index, surfaces, geometry);
      if (stretch.road->structure == Structure::bridge) {
        add_piers(network, index, surfaces, ground, geometry);
      }
    }
  }
  for (const Facet& facet : surfaces.all()) {
    if (facet.corner_count == 3) {  // A piece of a junction.
      add_road_face(geometry, {{facet.corners[0]}, {facet.corners[1]}, {facet.corners[2]}},
                    plain_asphalt,
                    {.casts_shadow = facet.on_bridge, .seen_from_afar = facet.on_bridge});
    }
    if (facet.on_bridge) {
      const float kerb = facet.carriageway ? 0.0F : network.settings.kerb_height;
      add_underside(facet, network.settings.deck_depth + kerb, geometry);
    }
  }
}

void add_tunnel_mouths(const Network& network, std::span<const DVec2> tunnel_ends,
                       const Surfaces& surfaces, TileGeometry& geometry) {
  constexpr double height = 1.1;  // Metres.
  for (const Junction& junction : network.layout.junctions) {
    if (junction.arms.size() != 1 || !std::ranges::contains(tunnel_ends, junction.place)) {
      continue;
    }
    const Station mouth = network.mouth_of(junction.arms[0]);
    const double half = network.road_of(junction.arms[0]).half_width();
    const DVec3 beyond = at_height(right_of(from_above(mouth.right)), 0.0);
    const DVec3 up(0.0, height, 0.0);
    const std::array top{mouth.at(half) + beyond + up, mouth.at(-half) + beyond + up,
                         mouth.at(-half) + beyond * 1.6 + up, mouth.at(half) + beyond * 1.6 + up};
    std::array<DVec2, 4> shape{};
    std::ranges::transform(top, shape.begin(), from_above<double>);
    const double foot = mouth.centre.y - height;
    if (!surfaces.obstructed_by(shape, foot, top[0].y, network.settings.headroom)) {
      add_block(geometry, top, foot, {.casts_shadow = true});
    }
  }
}

}  // namespace sprawl
