#include "import/shores.hpp"

#include <algorithm>
#include <memory>

#include "import/osm_water.hpp"

namespace sprawl::osm {
namespace {

constexpr StableId harbour_id = 5;    ///< No element's id ends in 5.
constexpr float lowest_shore = 1.5F;  ///< Metres above the sea.

/// The segments of some lines, found by place.
class Segments {
 public:
  void add(std::span<const DVec2> line) {
    for (std::size_t next = 1; next < line.size(); ++next) {
      index_.add(bounds_of(line.subspan(next - 1, 2)), ends_.size());
      ends_.emplace_back(line[next - 1], line[next]);
    }
  }

  /// Metres to the nearest, or `reach` if none is nearer.
  [[nodiscard]] double distance_to(const DVec2& point, double reach) const {
    for (const std::uint32_t segment : index_.near(point, reach)) {
      const auto& [from, to] = ends_[segment];
      const double share = glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
      reach =
          std::min(reach, glm::distance(point, glm::mix(from, to, std::clamp(share, 0.0, 1.0))));
    }
    return reach;
  }

 private:
  std::vector<std::pair<DVec2, DVec2>> ends_;
  CellIndex index_{128.0};
};

}  // namespace

void lower_shores(Map& map, const Polygons& sea, double sample_spacing) {
  const double reach = std::min(1.1 * sample_spacing, 100.0);
  const auto coast = std::make_shared<Segments>();
  for (const Polygon& shape : sea) {
    std::vector<Ring> rings = shape.holes;
    rings.push_back(shape.outer);
    for (const Ring& ring : rings) {
      for (const Polyline& part :
           parts_within(closed_line(ring), map.info.tiles.area().grown(-1.0))) {
        coast->add(part);
      }
    }
  }
  map.elevation = [bare = std::move(map.elevation), coast, reach](const DVec2& point) {
    const float height = std::max(bare(point), lowest_shore);
    if (height <= flat_land_height || reach <= 0.0) {
      return height;
    }
    const double inland = glm::smoothstep(0.0, reach, coast->distance_to(point, reach));
    return glm::mix(flat_land_height, height, static_cast<float>(inland));
  };
}

void pave_harbours(Conversion& conversion, const Surroundings& surroundings) {
  // Metres.
  constexpr double shortest_quay = 20.0;
  constexpr double road_reach = 25.0;
  constexpr double paved_width = 18.0;
  constexpr double hinterland = 40.0;
  constexpr float highest_hinterland = 12.0F;  // Else it is a cliff.
  Map& map = conversion.map;
  Segments roads;
  for (const Road& road : map.features.roads) {
    if (road.structure == Structure::ground && road.road_class >= RoadClass::residential) {
      roads.add(road.points);
    }
  }
  std::vector<Polyline> quays;
  for (const Polyline& coast : coastlines_of(conversion.extract)) {
    for (const Polyline& part : parts_within(coast, conversion.kept)) {
      for (std::size_t next = 1; next < part.size(); ++next) {
        const DVec2 step = part[next] - part[next - 1];
        const DVec2 middle = part[next] - step / 2.0;
        if (glm::length(step) > shortest_quay &&
            map.elevation(middle - right_of(glm::normalize(step)) * hinterland) <
                highest_hinterland &&
            (surroundings.is_in_town(middle) ||
             roads.distance_to(middle, road_reach) < road_reach)) {
          quays.push_back({part[next - 1], part[next]});
        }
      }
    }
  }
  for (Polygon& shape : widened(quays, paved_width)) {
    map.features.areas.push_back({harbour_id, "", LandUse::industrial, std::move(shape)});
  }
}

}  // namespace sprawl::osm
