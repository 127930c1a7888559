#include "roads/verge_mesh.hpp"

#include "roads/road_faces.hpp"

namespace sprawl {
namespace {

/// What stands at the outer edge, from one point to the next.
struct Side {
  bool paved = false;
  bool walled = false;   ///< Down to the ground, or to the underside of a deck.
  bool guarded = false;  ///< By a parapet.

  bool operator==(const Side&) const = default;
};

class VergeBuilder {
 public:
  VergeBuilder(const Verge& verge, const Surfaces& surfaces, const HeightGrid& ground,
               const RoadSettings& settings, TileGeometry& geometry)
      : verge_(verge),
        surfaces_(surfaces),
        ground_(ground),
        settings_(settings),
        geometry_(geometry) {}

  void build() {
    const std::vector<VergePoint>& points = verge_.points;
    std::vector<Side> sides;
    for (std::size_t index = 0; index + 1 < points.size(); ++index) {
      sides.push_back(side_between(points[index], points[index + 1]));
    }
    double along = 0.0;
    for (std::size_t first = 0, last = 1; last < points.size(); ++last) {
      const bool changes = last == sides.size() || sides[last] != sides[first];
      if (!changes && !points[last].shapes) {
        continue;
      }
      const std::span<const VergePoint> run = std::span(points).subspan(first, last - first + 1);
      const Side before = first > 0 ? sides[first - 1] : Side{};
      const Side after = last < sides.size() ? sides[last] : Side{};
      const double length = glm::distance(run.front().kerb, run.back().kerb);
      if (sides[first].paved) {
        add_pavement(run.front(), run.back(), Vec2(along, along + length), before, after);
      }
      if (sides[first].walled) {
        add_outer_wall(run, sides[first].paved);
      }
      if (sides[first].guarded) {
        add_parapet(run.front(), run.back(), sides[first].paved, before, after);
      }
      along += length;
      first = last;
    }
  }

 private:
  [[nodiscard]] DVec3 edge(const VergePoint& point, bool paved) const {
    return paved ? pavement_edge(point, settings_) : point.kerb;
  }

  [[nodiscard]] double ground_beside(const VergePoint& point, bool paved, double metres) const {
    return ground_.height_at(from_above(edge(point, paved)) + point.outward * metres);
  }

  [[nodiscard]] Side side_between(const VergePoint& from, const VergePoint& to) const {
    const bool paved = from.paved;
    if (verge_.in_tunnel) {
      return {.paved = paved};
    }
    const auto strip = [&](double near, double far) {
      const DVec2 edges = paved ? DVec2(from.width, to.width) : DVec2(0.0);
      return strip_beside(from, to, {edges.x + near, edges.y + near},
                          {edges.x + far, edges.y + far});
    };
    const double top = (edge(from, paved).y + edge(to, paved).y) / 2.0;
    const double ground = std::min(ground_beside(from, paved, 1.0), ground_beside(to, paved, 1.0));
    const double foot = verge_.on_bridge ? top - settings_.deck_depth : ground;
    const bool high = verge_.on_bridge || top - ground > settings_.guarded_drop;
    // A parapet needs room on both sides: a wall across a merging lane is worse than no wall.
    return {.paved = paved,
            .walled = paved && !high ? true
                                     : !surfaces_.obstructed_by(strip(0.1, 0.15), foot, top + 0.1,
                                                                settings_.headroom),
            .guarded = high && !surfaces_.obstructed_by(strip(0.2, 1.0), top - settings_.deck_depth,
                                                        top + settings_.parapet_height,
                                                        settings_.headroom)};
  }

  void add_pavement(const VergePoint& from, const VergePoint& to, Vec2 along, Side before,
                    Side after) {
    const DVec3 near_start = from.out(0.0, settings_.kerb_height);
    const DVec3 near_end = to.out(0.0, settings_.kerb_height);
    const DVec3 far_start = pavement_edge(from, settings_);
    const DVec3 far_end = pavement_edge(to, settings_);
    add_road_face(geometry_,
                  {{far_start, {from.width, along.x}},
                   {far_end, {to.width, along.y}},
                   {near_end, {0.0F, along.y}},
                   {near_start, {0.0F, along.x}}},
                  paving_material,
                  {.casts_shadow = verge_.on_bridge, .seen_from_afar = verge_.on_bridge});
    add_wall(geometry_, near_end, near_start, to.kerb.y - 0.02, from.kerb.y - 0.02, {});
    // A corner's pavement carries on along the arms, so only a break in it needs closing.
    const auto foot = [&](const VergePoint& point) {
      return verge_.on_bridge ? point.kerb.y - settings_.deck_depth
                              : std::min(point.kerb.y, ground_beside(point, true, 0.0)) - 0.3;
    };
    if (!before.paved) {
      add_wall(geometry_, near_start, far_start, foot(from), foot(from), {.solid = false});
    }
    if (!after.paved) {
      add_wall(geometry_, far_end, near_end, foot(to), foot(to), {.solid = false});
    }
  }

  void add_outer_wall(std::span<const VergePoint> run, bool paved) {
    constexpr double buried = 0.6;  // Metres, so that coarser ground leaves no gap.
    double height = 0.0;
    for (const VergePoint& point : run) {
      height = std::max(height, edge(point, paved).y - ground_beside(point, paved, 0.0));
    }
    const bool tall = verge_.on_bridge || height > 1.0;
    const double depth = verge_.on_bridge
                             ? settings_.deck_depth + (paved ? settings_.kerb_height : 0.0F)
                             : height + buried;
    const DVec3 start = edge(run.front(), paved);
    const DVec3 end = edge(run.back(), paved);
    add_wall(geometry_, start, end, start.y - depth, end.y - depth,
             {.casts_shadow = tall, .solid = height > 0.35, .seen_from_afar = verge_.on_bridge});
  }

  void add_parapet(const VergePoint& from, const VergePoint& to, bool paved, Side before,
                   Side after) {
    const DVec3 up(0.0, settings_.parapet_height, 0.0);
    const auto outside = [&](const VergePoint& point) {
      return at_height(point.outward * double{settings_.parapet_width}, 0.0);
    };
    const DVec3 inner_start = edge(from, paved) + up;
    const DVec3 inner_end = edge(to, paved) + up;
    const DVec3 outer_start = inner_start + outside(from);
    const DVec3 outer_end = inner_end + outside(to);
    const auto wall = [&](const DVec3& start, const DVec3& end) {
      add_wall(geometry_, start, end, start.y - up.y - 0.1, end.y - up.y - 0.1,
               {.casts_shadow = true});
    };
    wall(inner_end, inner_start);
    wall(outer_start, outer_end);
    if (!before.guarded || before.paved != paved) {
      wall(inner_start, outer_start);
    }
    if (!after.guarded || after.paved != paved) {
      wall(outer_end, inner_end);
    }
    add_road_face(geometry_, {{outer_start}, {outer_end}, {inner_end}, {inner_start}},
                  concrete_material, {.casts_shadow = true});
  }

  const Verge& verge_;
  const Surfaces& surfaces_;
  const HeightGrid& ground_;
  const RoadSettings& settings_;
  TileGeometry& geometry_;
};

}  // namespace

void add_verge(const Verge& verge, const Surfaces& surfaces, const HeightGrid& ground,
               const RoadSettings& settings, TileGeometry& geometry) {
  VergeBuilder(verge, surfaces, ground, settings, geometry).build();
}

}  // namespace sprawl
