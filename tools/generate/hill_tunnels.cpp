#include "generate/hill_tunnels.hpp"

#include <algorithm>

namespace sprawl::city {
namespace {

/// Metres, unless stated.
struct HillTunnelSettings {
  double smallest_hill = 170.0;  ///< Its radius.
  double shortest = 260.0;       ///< From street to street.
  double longest = 1000.0;
  double cutting = 48.0;        ///< From a street to the portal.
  double free_run = 72.0;       ///< From that street, along which no other may come
  double free_width = 20.0;     ///< within this.
  double from_junction = 30.0;  ///< To either end of that street.
  double cleared = 15.0;        ///< On each side of a cutting.
  double least_cover = 8.0;     ///< Of land over the middle.
  double steepest = 0.04;       ///< Rise over run.
  double squareness = 0.85;     ///< The sine of the sharpest angle with a street.
};
constexpr HillTunnelSettings settings;

/// A place on a street where a cutting could start.
struct Start {
  std::size_t road = 0;
  std::size_t segment = 0;  ///< Its first point.
  DVec2 place{};
  DVec2 along{};
  double height = 0.0;
};

double distance_to_line(std::span<const DVec2> line, const DVec2& point) {
  double least = std::numeric_limits<double>::max();
  for (std::size_t index = 1; index < line.size(); ++index) {
    least = std::min(least,
                     glm::distance(point, nearest_on_segment(line[index - 1], line[index], point)));
  }
  return least;
}

class HillTunnel {
 public:
  HillTunnel(Features& features, const Landscape& landscape, const Hill& hill)
      : features_(&features), landscape_(&landscape) {
    const Rect around = Rect{hill.top, hill.top}.grown(settings.longest * 0.7);
    for (std::size_t index = 0; index < features.roads.size(); ++index) {
      const Road& road = features.roads[index];
      if (bounds_of(road.points).overlaps(around.grown(settings.free_run))) {
        nearby_.push_back(index);
        add_starts(index, around);
      }
    }
  }

  void build() {
    std::optional<std::array<Start, 2>> best;
    double best_score = 0.0;
    for (std::size_t first = 0; first < starts_.size(); ++first) {
      for (const Start& other : std::span(starts_).first(first)) {
        const Start& one = starts_[first];
        if (const double found = score(one, other);
            found > best_score && has_room(one, other) && has_room(other, one)) {
          best = {one, other};
          best_score = found;
        }
      }
    }
    if (best) {
      lay(*best);
    }
  }

 private:
  void add_starts(std::size_t index, const Rect& around) {
    const Road& road = features_->roads[index];
    for (std::size_t segment = 0; segment + 1 < road.points.size(); ++segment) {
      const DVec2 step = road.points[segment + 1] - road.points[segment];
      const DVec2 place = road.points[segment] + step / 2.0;
      if (road.structure == Structure::ground && around.contains(place) &&
          glm::length(step) > 10.0 &&
          glm::distance(place, road.points.front()) > settings.from_junction &&
          glm::distance(place, road.points.back()) > settings.from_junction) {
        starts_.push_back({index, segment, place, glm::normalize(step), landscape_->height(place)});
      }
    }
  }

  /// Deep tunnels between important streets are best. Zero if it will not do.
  [[nodiscard]] double score(const Start& one, const Start& other) const {
    const double length = glm::distance(one.place, other.place);
    const DVec2 way = (other.place - one.place) / length;
    if (one.road == other.road || length < settings.shortest || length > settings.longest ||
        std::abs(cross(way, one.along)) < settings.squareness ||
        std::abs(cross(way, other.along)) < settings.squareness ||
        std::abs(one.height - other.height) > settings.steepest * length) {
      return 0.0;
    }
    const double cover =
        landscape_->height((one.place + other.place) / 2.0) - (one.height + other.height) / 2.0;
    const auto weight = [&](const Start& start) {
      return features_->roads[start.road].road_class <= RoadClass::tertiary ? 2.0 : 1.0;
    };
    return cover < settings.least_cover ? 0.0 : cover * weight(one) * weight(other);
  }

  [[nodiscard]] bool is_near_water(const DVec2& point) const {
    return std::ranges::any_of(features_->areas, [&](const Area& area) {
      return area.use == LandUse::water &&
             (contains(area.shape, point) ||
              distance_to_line(closed_line(area.shape.outer), point) < settings.free_width);
    });
  }

  [[nodiscard]] bool has_room(const Start& start, const Start& goal) const {
    const DVec2 way = glm::normalize(goal.place - start.place);
    return std::ranges::all_of(std::array{0.2, 0.4, 0.6, 0.8, 1.0}, [&](double share) {
      const DVec2 point = start.place + way * (share * settings.free_run);
      return !is_near_water(point) && std::ranges::all_of(nearby_, [&](std::size_t road) {
        return distance_to_line(features_->roads[road].points, point) >
               (road == start.road ? 0.5 * share * settings.free_width : settings.free_width);
      });
    });
  }

  void clear_along(const std::array<DVec2, 2>& line) {
    const auto touches = [&](std::span<const DVec2> points) {
      return bounds_of(points).overlaps(bounds_of(line).grown(settings.cleared)) &&
             std::ranges::any_of(subdivided(points, 4.0), [&](const DVec2& point) {
               return distance_to_line(line, point) < settings.cleared;
             });
    };
    std::erase_if(features_->buildings, [&](const Building& building) {
      return std::ranges::any_of(building.parts, [&](const BuildingPart& part) {
        return touches(closed_line(part.shape.outer));
      });
    });
    std::erase_if(features_->strips, [&](const Strip& strip) { return touches(strip.points); });
    std::erase_if(features_->props, [&](const Prop& prop) {
      return distance_to_line(line, prop.position) < settings.cleared;
    });
  }

  void lay(const std::array<Start, 2>& ends) {
    std::vector<Road>& roads = features_->roads;
    const std::string& street = roads[ends[0].road].name;
    const std::string name = street.substr(0, street.find(' ')) + " Tunnel";
    const auto add = [&](const DVec2& from, const DVec2& to, Structure structure) {
      roads.push_back({.id = roads.size() + 1,
                       .name = name,
                       .points = {from, to},
                       .road_class = RoadClass::secondary,
                       .structure = structure,
                       .layer = structure == Structure::tunnel ? -1 : 0,
                       .lane_width = 3.6F,
                       .pavement_width = 0.0F,
                       .speed_limit = 60.0F / 3.6F});
    };
    std::array<DVec2, 2> portals{};
    for (const int end : {0, 1}) {
      const Start& start = ends[end];
      const DVec2 way = glm::normalize(ends[1 - end].place - start.place);
      std::vector<DVec2>& points = roads[start.road].points;
      points.insert(points.begin() + static_cast<std::ptrdiff_t>(start.segment) + 1, start.place);
      portals[end] = start.place + way * settings.cutting;
      add(start.place, portals[end], Structure::ground);
      clear_along({start.place + way * settings.cleared, start.place + way * settings.free_run});
    }
    add(portals[0], portals[1], Structure::tunnel);
  }

  Features* features_;
  const Landscape* landscape_;
  std::vector<std::size_t> nearby_;  ///< Roads.
  std::vector<Start> starts_;
};

}  // namespace

void add_hill_tunnels(Features& features, const Landscape& landscape) {
  for (const Hill& hill : landscape.hills()) {
    if (hill.radius >= settings.smallest_hill) {
      HillTunnel(features, landscape, hill).build();
    }
  }
}

}  // namespace sprawl::city
