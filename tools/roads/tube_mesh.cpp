#include "roads/tube_mesh.hpp"

#include <algorithm>

#include "roads/road_faces.hpp"

namespace sprawl {
namespace {

constexpr double ceiling = tunnel_settings.ceiling;
constexpr double roof = tunnel_settings.roof;
constexpr double footing = 1.0;  // Metres below the road.

constexpr Material ceiling_material{Colour::hex(0x77797C), Surface::concrete};
constexpr Material lamp_material{Colour::hex(0xFFE9C4), Surface::lamp, {0, 200, 0}};
constexpr Material go_signal{Colour::hex(0x10C838), Surface::lamp, {0, 32, 0}};
constexpr Material stop_signal{Colour::hex(0xE81408), Surface::lamp, {0, 32, 0}};
constexpr Material signal_housing{Colour::hex(0x1C1E20)};
constexpr FaceUse seen{.casts_shadow = true, .solid = false};
constexpr FaceUse solid{.casts_shadow = true};

/// A band of the inner wall, from the top of the one before.
struct Band {
  double top = 0.0;    ///< Metres above the road.
  double inset = 0.0;  ///< Metres by which that edge leans in.
  Material material;
};
constexpr std::array bands{Band{0.85, 0.0, {Colour::hex(0x5C6166), Surface::concrete}},
                           Band{1.1, 0.0, {Colour::hex(0x2F7F96), Surface::concrete}},
                           Band{3.7, 0.0, {Colour::hex(0xE6E3DA), Surface::concrete}},
                           Band{ceiling, 0.85, {Colour::hex(0x9A9B9A), Surface::concrete}}};

DVec3 raised(const DVec3& point, double metres) {
  return point + DVec3(0.0, metres, 0.0);
}

VergePoint between(const VergePoint& from, const VergePoint& to, double share) {
  return {glm::mix(from.kerb, to.kerb, share), glm::mix(from.outward, to.outward, share),
          from.width};
}

class TubeBuilder {
 public:
  TubeBuilder(const Network& network, const Tubes& tubes, const Surfaces& surfaces,
              const HeightGrid& ground, TileGeometry& geometry)
      : network_(network),
        tubes_(tubes),
        surfaces_(surfaces),
        ground_(ground),
        geometry_(geometry) {}

  void add_ceiling(const Facet& floor) {
    const bool exposed = is_exposed(floor.outline());
    const auto corner = [&](int index, double height) {
      return RoadCorner{raised(floor.corners[index], height), {1.0F, 0.5F}};
    };
    for (int last = 2; last < floor.corner_count; ++last) {
      add_road_face(geometry_,
                    {corner(0, ceiling), corner(last, ceiling), corner(last - 1, ceiling)},
                    ceiling_material, solid);
      if (exposed) {
        add_road_face(geometry_, {corner(0, roof), corner(last - 1, roof), corner(last, roof)},
                      concrete_material, solid);
      }
    }
  }

  void add_side(const Verge& verge) {
    double along = 0.0;
    const VergePoint* from = verge.points.data();
    for (const VergePoint& to : std::span(verge.points).subspan(1)) {
      if (!to.shapes) {
        continue;
      }
      if (!from->paved) {
        add_bed(*from, to);
      }
      const double length = glm::distance(from->kerb, to.kerb);
      double done = 0.0;
      for (const auto& [first, last] : openings(*from, to)) {
        if (first > done) {
          add_lining(between(*from, to, done), between(*from, to, first),
                     Vec2(along + DVec2(done, first) * length));
        }
        done = std::max(done, last);
        if (last > first) {  // Closes the step from this ceiling up to the other tube's.
          add_upright(between(*from, to, first), between(*from, to, last), 0.0, {ceiling, roof},
                      seen);
        }
      }
      along += length;
      from = &to;
    }
  }

  void add_lamp(const TubeSpan& span) {
    const DVec3 middle = raised((span.start + span.end) / 2.0, ceiling - 0.1);
    const DVec3 ahead = glm::normalize(span.end - span.start) * 1.1;
    const DVec3 right = at_height(right_of(from_above(ahead)) * 0.2, 0.0);
    const std::array corners{middle - ahead - right, middle + ahead - right, middle + ahead + right,
                             middle - ahead + right};
    add_road_face(geometry_, {{corners[0]}, {corners[1]}, {corners[2]}, {corners[3]}},
                  lamp_material, {.solid = false});
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const DVec3& from = corners[side];
      const DVec3& to = corners[(side + 1) % corners.size()];
      add_road_face(geometry_, {{to}, {from}, {raised(from, 0.15)}, {raised(to, 0.15)}},
                    lamp_material, {.solid = false});
    }
  }

  /// A beam over the mouth, which is a parapet too unless a road runs over it, with a signal for
  /// each lane.
  void add_beam(const Portal& portal) {
    constexpr double parapet = 0.9;  // Metres.
    const Road& road = *portal.road;
    const double half = road.half_width() + tunnel_settings.walkway + tunnel_settings.wall;
    const DVec3 out = at_height(right_of(from_above(portal.mouth.right)) * 0.3, 0.0);
    const DVec3 left = portal.mouth.at(-half);
    const DVec3 right = portal.mouth.at(half);
    std::array top{left + out, right + out, right - out, left - out};
    const double under = portal.mouth.centre.y + ceiling - 0.15;
    const bool crossed = blocks_road(top, under, under + 2.0);
    for (DVec3& corner : top) {
      corner.y = portal.mouth.centre.y + roof + (crossed ? 0.03 : parapet);
    }
    add_block(geometry_, top, under, {.casts_shadow = true, .seen_from_afar = true});
    const auto below = [&](int corner) { return at_height(from_above(top[corner]), under); };
    add_road_face(geometry_, {{below(3)}, {below(2)}, {below(1)}, {below(0)}}, concrete_material,
                  seen);
    for (int lane = 0; lane < road.lanes_forward + road.lanes_backward; ++lane) {
      const auto add_square = [&](double half_side, double proud, const Material& material) {
        const auto corner = [&](double across, double up) {
          const double offset = network_.lane_offset(road, lane) + across * half_side;
          const DVec3 point = portal.mouth.at(offset) + out * proud;
          return RoadCorner{at_height(from_above(point), under + 0.4 + up * half_side)};
        };
        add_road_face(geometry_, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)},
                      material, {.solid = false});
      };
      add_square(0.33, 1.1, signal_housing);
      add_square(0.17, 1.2, lane < portal.lanes_in ? go_signal : stop_signal);
    }
  }

  /// The mass of concrete beside a portal, which holds back the earth. `end` is the verge's.
  void add_wing(const Verge& verge, int end) {
    constexpr double depth = 6.0;  // Metres, at least.
    const std::vector<VergePoint>& points = verge.points;
    double along = 0.0;
    for (std::size_t step = 0; step + 1 < points.size() && along < depth; ++step) {
      const std::size_t first = end == 0 ? step : points.size() - 2 - step;
      const VergePoint& from = points[first];
      const VergePoint& to = points[first + 1];
      along += glm::distance(from.kerb, to.kerb);
      for (const double width : {3.6, 2.2, 1.1, tunnel_settings.wall}) {
        const double inner = from.width + 0.03;
        const std::array top{from.out(inner + width, roof + 0.02),
                             to.out(inner + width, roof + 0.02), to.out(inner, roof + 0.02),
                             from.out(inner, roof + 0.02)};
        const std::array shape =
            strip_beside(from, to, {inner, inner}, {inner + width, inner + width});
        const double foot = std::min<double>(from.kerb.y, ground_.height_at(shape[1])) - footing;
        if (!blocks_road(top, foot, top[0].y) && !enters_tube(shape, foot, top[0].y)) {
          add_block(geometry_, top, foot, {.casts_shadow = true, .seen_from_afar = true});
          break;
        }
      }
    }
  }

 private:
  /// Whether the roof over these points of the floor may be out of the ground.
  [[nodiscard]] bool is_exposed(std::span<const DVec3> points) const {
    for (std::size_t index = 0; index < points.size(); ++index) {
      const DVec3& next = points[(index + 1) % points.size()];
      const int steps = 1 + static_cast<int>(glm::distance(points[index], next) / ground_.spacing);
      for (int step = 0; step < steps; ++step) {
        const DVec3 point = glm::mix(points[index], next, 1.0 * step / steps);
        if (ground_.height_at(from_above(point)) < point.y + roof + 1.5) {
          return true;
        }
      }
    }
    return false;
  }

  /// Whether a prism would stand on a carriageway in the open. What only touches one does not.
  [[nodiscard]] bool blocks_road(const std::array<DVec3, 4>& shape, double bottom,
                                 double top) const {
    Rect bounds;
    for (const DVec3& corner : shape) {
      bounds.add(from_above(corner));
    }
    return surfaces_.any(bounds, [&](const Facet& facet) {
      return facet.carriageway && !facet.in_tunnel &&
             std::ranges::any_of(part_over(facet, shape, -0.02), [&](const DVec3& point) {
               const double surface = facet.plane_below().height_at(from_above(point));
               return top > surface && bottom < surface + network_.settings.headroom - 0.5;
             });
    });
  }

  [[nodiscard]] bool enters_tube(std::span<const DVec2> shape, double bottom, double top) const {
    const Rect bounds = bounds_of(shape);
    return tubes_.floors.any(bounds, [&](const Facet& floor) {
      const double surface = floor.plane_below().height_at(bounds.centre());
      return floor.overlaps(shape) && top > surface && bottom < surface + ceiling;
    });
  }

  /// The shares of the way between which a wall would stand in a tube or on a road, in order. The
  /// last is an empty one at the end.
  [[nodiscard]] std::vector<std::pair<double, double>> openings(const VergePoint& from,
                                                                const VergePoint& to) const {
    constexpr double narrowest = 0.1;  // Metres.
    const std::array line{from.out(from.width + 0.02), to.out(to.width + 0.02)};
    const std::array plan{from_above(line[0]), from_above(line[1])};
    std::vector<std::pair<double, double>> found{{1.0, 1.0}};
    const auto open = [&](const Facet& facet, double margin) {
      std::pair shares{1.0, 0.0};
      for (const DVec3& point : part_over(facet, line, margin)) {
        const double gap = facet.plane_below().height_at(from_above(point)) - point.y;
        if (std::abs(gap) < ceiling - 0.5) {
          const double share = share_along(plan[0], plan[1], from_above(point));
          shares = {std::min(shares.first, share), std::max(shares.second, share)};
        }
      }
      if ((shares.second - shares.first) * glm::distance(plan[0], plan[1]) > narrowest) {
        found.push_back(shares);
      }
      return false;
    };
    tubes_.floors.any(bounds_of(plan), [&](const Facet& floor) { return open(floor, 0.001); });
    surfaces_.any(bounds_of(plan), [&](const Facet& facet) {
      return facet.carriageway && !facet.in_tunnel && open(facet, 0.05);
    });
    std::ranges::sort(found);
    for (std::size_t index = 1; index < found.size(); ++index) {  // No sliver is left between two.
      if ((found[index].first - found[index - 1].second) * glm::distance(plan[0], plan[1]) <
          narrowest) {
        found[index - 1].second = std::max(found[index - 1].second, found[index].first);
      }
    }
    return found;
  }

  /// A face that looks outwards, `beyond` the inner wall, between two heights above the road.
  void add_upright(const VergePoint& from, const VergePoint& to, double beyond, DVec2 heights,
                   FaceUse use) {
    add_wall(geometry_, from.out(from.width + beyond, heights.y),
             to.out(to.width + beyond, heights.y), from.kerb.y + heights.x, to.kerb.y + heights.x,
             use);
  }

  /// The floor where another road leaves no room for a walkway. It lies just under both roads.
  void add_bed(const VergePoint& from, const VergePoint& to) {
    std::array corners{from.out(from.width), to.out(to.width), to.kerb, from.kerb};
    double drop = 0.0;
    surfaces_.any(Facet{corners}.bounds(), [&](const Facet& facet) {
      for (const DVec3& point : part_over(facet, corners, 0.0)) {
        const double gap = point.y - facet.plane_below().height_at(from_above(point));
        drop = facet.carriageway && gap < ceiling ? std::max(drop, gap) : drop;
      }
      return false;
    });
    for (DVec3& corner : corners) {
      corner.y -= drop + 0.02;
    }
    add_road_face(geometry_, {{corners[0]}, {corners[1]}, {corners[2]}, {corners[3]}},
                  {asphalt_colour, Surface::asphalt}, {});
    add_wall(geometry_, from.kerb, to.kerb, corners[3].y, corners[2].y, {.solid = false});
  }

  void add_lining(const VergePoint& from, const VergePoint& to, Vec2 along) {
    Band below{-footing};
    for (const Band& band : bands) {
      const auto corner = [&](const VergePoint& point, const Band& edge, float metres) {
        return RoadCorner{point.out(point.width - edge.inset, edge.top), {metres, edge.top}};
      };
      add_road_face(geometry_,
                    {corner(to, below, along.y), corner(from, below, along.x),
                     corner(from, band, along.x), corner(to, band, along.y)},
                    band.material, solid);
      below = band;
    }
    const double outer = from.width + tunnel_settings.wall;
    const std::array top{from.out(outer, roof), to.out(outer, roof), to.out(to.width, roof),
                         from.out(from.width, roof)};
    const double lowest =
        std::min({from.kerb.y, to.kerb.y, double{ground_.height_at(from_above(top[0]))},
                  double{ground_.height_at(from_above(top[1]))}});
    if (is_exposed(std::array{from.out(outer + 1.0), to.out(outer + 1.0)})) {
      const FaceUse use = blocks_road(top, lowest, top[0].y) ? seen : solid;
      add_wall(geometry_, top[0], top[1], lowest - footing, lowest - footing, use);
      add_road_face(geometry_, {{top[0]}, {top[1]}, {top[2]}, {top[3]}}, concrete_material, use);
    }
  }

  const Network& network_;
  const Tubes& tubes_;
  const Surfaces& surfaces_;
  const HeightGrid& ground_;
  TileGeometry& geometry_;
};

}  // namespace

void add_tubes(const Network& network, const Tubes& tubes, const Surfaces& surfaces,
               std::span<const Verge> verges, const HeightGrid& ground, TileGeometry& geometry) {
  TubeBuilder builder(network, tubes, surfaces, ground, geometry);
  for (const Facet& floor : tubes.floors.all()) {
    builder.add_ceiling(floor);
  }
  for (const TubeSpan& span : tubes.spans) {
    builder.add_lamp(span);
  }
  std::vector<StableId> at_portals;
  for (const Portal& portal : tubes.portals) {
    builder.add_beam(portal);
    at_portals.append_range(portal.verge_ends);
  }
  for (const Verge& verge : verges) {
    if (!verge.in_tunnel) {
      continue;
    }
    builder.add_side(verge);
    for (const int end : {0, 1}) {
      if (std::ranges::contains(at_portals, verge.ends[end])) {
        builder.add_wing(verge, end);
      }
    }
  }
}

}  // namespace sprawl
