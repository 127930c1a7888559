#include "roads/earthworks.hpp"

#include <algorithm>

#include "roads/tunnel_settings.hpp"
#include "world/terrain.hpp"

namespace sprawl {
namespace {

constexpr double shoulder = 1.5;      // Metres of level ground beside a road.
constexpr double slope_reach = 13.0;  // Metres beyond the shoulder.

/// How far the ground may lie above or below a road. It steepens, so that it always ends.
double slope_allowance(double metres) {
  return metres * (0.45 + 0.012 * metres * metres);
}

/// The heights between which the roads want each sample. Where they disagree, the lower wins.
struct Limits {
  const HeightGrid& ground;
  std::vector<float> floors;
  std::vector<float> ceilings;

  /// `fill` is the most metres that it may raise the ground.
  void add_bed(const DVec3& start, const DVec3& end, double half_width, float fill) {
    Rect area;
    area.add(from_above(start));
    area.add(from_above(end));
    const Bounds<IVec2> samples =
        ground.samples_in(area.grown(half_width + shoulder + slope_reach));
    for (IVec2 sample = samples.min; sample.y <= samples.max.y; ++sample.y) {
      for (sample.x = samples.min.x; sample.x <= samples.max.x; ++sample.x) {
        const DVec2 place = ground.position(sample);
        const double share = share_along(from_above(start), from_above(end), place);
        const DVec3 nearest = glm::mix(start, end, std::clamp(share, 0.0, 1.0));
        const DVec2 offset = place - from_above(nearest);
        // Past its ends a bed has no shoulder, or it would flatten the road's own grade.
        const double beyond = glm::length(offset) - half_width - shoulder;
        const double overrun =
            glm::distance(from_above(nearest), from_above(glm::mix(start, end, share)));
        if (beyond < slope_reach) {
          const double allowance = slope_allowance(std::max(beyond, 0.0)) + 0.2 * overrun;
          const std::size_t index = sample.y * ground.side + sample.x;
          ceilings[index] = std::min(ceilings[index], static_cast<float>(nearest.y + allowance));
          floors[index] = std::max(
              floors[index],
              std::min(static_cast<float>(nearest.y - allowance), ground.heights[index] + fill));
        }
      }
    }
  }
};

}  // namespace

void cut_and_fill(HeightGrid& ground, const Network& network) {
  const std::size_t count = ground.heights.size();
  Limits limits{ground, std::vector(count, std::numeric_limits<float>::lowest()),
                std::vector(count, std::numeric_limits<float>::max())};
  const auto fill_under = [&](const Road& road) {
    return road.pavement_width > 0.0F ? network.settings.deepest_fill
                                      : network.settings.deepest_embankment;
  };
  for (std::size_t index = 0; index < network.ribbons.size(); ++index) {
    const Road& road = *network.layout.stretches[index].road;
    const Station* from = nullptr;
    for (const Station& to : network.ribbons[index].stations) {
      if (to.shapes && from != nullptr && !is_tunnel(road)) {
        limits.add_bed(from->centre, to.centre, road.half_width() + road.pavement_width,
                       road.structure == Structure::ground ? fill_under(road) : 0.0F);
      }
      from = to.shapes ? &to : from;
    }
  }
  for (std::size_t index = 0; index < network.shapes.size(); ++index) {
    const JunctionShape& shape = network.shapes[index];
    if (!shape.surface.empty() && !shape.in_tunnel) {
      for (const Arm& arm : network.layout.junctions[index].arms) {
        const Road& road = network.road_of(arm);
        limits.add_bed(shape.plane.origin, network.mouth_of(arm).centre,
                       road.half_width() + road.pavement_width + 1.0,
                       shape.on_bridge ? 0.0F : fill_under(road));
      }
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    float& height = ground.heights[index];
    height = std::min(std::max(height, limits.floors[index]), limits.ceilings[index]);
  }
}

void lower_under(HeightGrid& ground, std::span<const Facet> facets, const RoadSettings& settings) {
  const double reach = ground.spacing;
  for (const Facet& facet : facets) {
    const Bounds<IVec2> samples = ground.samples_in(facet.bounds().grown(reach));
    if (facet.in_tunnel || glm::any(glm::greaterThan(samples.min, samples.max))) {
      continue;
    }
    const Plane plane = facet.plane_below();
    const double gap = settings.ground_gap * std::sqrt(reach / terrain_spacing);
    for (IVec2 sample = samples.min; sample.y <= samples.max.y; ++sample.y) {
      for (sample.x = samples.min.x; sample.x <= samples.max.x; ++sample.x) {
        const DVec2 place = ground.position(sample);
        const auto highest = static_cast<float>(plane.height_at(place) - gap);
        if (ground.at(sample) > highest &&
            facet.overlaps(std::array{place - reach, place + DVec2(reach, -reach), place + reach,
                                      place + DVec2(-reach, reach)})) {
          ground.at(sample) = highest;
        }
      }
    }
  }
}

}  // namespace sprawl
