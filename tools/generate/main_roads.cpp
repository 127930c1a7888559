#include "generate/main_roads.hpp"

#include <algorithm>
#include <cmath>

#include "generate/street_laying.hpp"

namespace sprawl::city {
namespace {

constexpr double waterside = 32.0;      ///< Metres from the water to the middle of its road.
constexpr double corner_radius = 42.0;  ///< Metres.
constexpr double point_spacing = 24.0;  ///< Metres.

Ring smoothed(const Ring& rough) {
  Ring ring = Track(closed_line(rough)).resampled(14.0);
  ring.pop_back();
  for (int pass = 0; pass < 4; ++pass) {
    const Ring before = ring;
    for (std::size_t index = 0; index < ring.size(); ++index) {
      ring[index] = before[index] / 2.0 + (before[(index + 1) % ring.size()] +
                                           before[(index + ring.size() - 1) % ring.size()]) /
                                              4.0;
    }
  }
  return ring;
}

class MainRoads {
 public:
  MainRoads(const Landscape& landscape, const Polygons& banks, Random& random)
      : landscape_(&landscape),
        banks_(&banks),
        random_(&random),
        district_(std::min(170.0 + landscape.side() * 0.085, 720.0)),
        bend_seed_(random.next()),
        bearing_(random.between(-0.3F, 0.3F)) {
    for (const Polygon& bank : banks) {
      graph_.add_loop(bank.outer, label(StreetKind::avenue));
    }
  }

  /// The two that cross in the middle of downtown.
  void lay_axes() {
    for (const double angle : {0.0, full_turn / 4.0}) {
      lay_spoke(angle, -1.5 * landscape_->side(), StreetKind::boulevard);
    }
  }

  /// Rings of growing size, and more spokes wherever the last ones have drawn too far apart.
  void lay_rings_and_spokes() {
    std::vector<double> radii;
    for (double radius = 1.05 * district_; radius < 1.1 * landscape_->side();) {
      lay_ring(radius, radii.size() % 2 == 0 ? StreetKind::boulevard : StreetKind::avenue);
      radii.push_back(radius);
      radius += district_ * (radii.size() < 2 ? 1.2 : random_->between(1.7F, 2.3F));
    }
    int spokes = 4;
    for (const double radius : radii) {
      if (full_turn * radius / spokes > (spokes == 4 ? 1.5 : 2.2) * district_) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
          lay_spoke(full_turn * (spoke + random_->between(0.42F, 0.58F)) / spokes, 0.85 * radius,
                    spokes == 4 ? StreetKind::boulevard : StreetKind::avenue);
        }
        spokes *= 2;
      }
    }
  }

  /// Wherever the river has run too far without one. Each leads on into both banks if it can.
  void add_bridges() {
    const double half = landscape_->side() / 2.0;
    for (int step = 0; step * 20.0 < landscape_->side(); ++step) {
      const double z = half - step * 20.0;
      const DVec2 middle = landscape_->river(z);
      const DVec2 reach = right_of(landscape_->river_direction(z)) * 2.0 * district_;
      const Polyline line = subdivided(std::array{middle - reach, middle + reach}, point_spacing);
      const StreetLabel street = label(StreetKind::avenue);
      if (!has_bridge_near(middle, 0.8 * district_) && lay_bridges(line, street, middle)) {
        lay_street(graph_, line, {street, clearance(), [&](const Track& span) {
                                    const double away =
                                        glm::distance(span.at(span.nearest(middle)), middle);
                                    return away < longest_bridge(z) && on_land(span);
                                  }});
      }
    }
  }

  void divide_large_districts() {
    for (bool divided = true; std::exchange(divided, false);) {
      for (const Face& face : graph_.faces()) {
        if (signed_area(face.ring) > 1.15 * district_ * district_) {
          divided |= split_face(graph_, face, {label(StreetKind::high_street), clearance()},
                                district_ * 0.06, *random_);
        }
      }
    }
  }

  [[nodiscard]] StreetGraph take() { return std::move(graph_); }

 private:
  [[nodiscard]] double clearance() const { return std::max(0.17 * district_, 55.0); }
  [[nodiscard]] double longest_bridge(double z) const {
    return 2.5 * (landscape_->river_half_width(z) + waterside);
  }
  StreetLabel label(StreetKind kind) {
    const bool town = landscape_->side() < 900.0;  // It has no room for four lanes.
    return {town ? std::max(kind, StreetKind::avenue) : kind, random_->below(1U << 30U)};
  }

  [[nodiscard]] bool on_land(const Track& span) const {
    const DVec2 middle = span.at(span.length() / 2.0);
    return std::ranges::any_of(*banks_,
                               [&](const Polygon& bank) { return contains(bank, middle); });
  }

  [[nodiscard]] bool has_bridge_near(const DVec2& point, double metres) const {
    return std::ranges::any_of(
        bridges_, [&](const DVec2& bridge) { return glm::distance(bridge, point) < metres; });
  }

  bool lay_bridges(const Polyline& line, StreetLabel street, std::optional<DVec2> only_at = {}) {
    street.over_river = true;
    const std::vector<DVec2> built = lay_street(
        graph_, line, {street, 30.0, [&](const Track& span) {
                         const DVec2 middle = span.at(span.length() / 2.0);
                         return landscape_->from_river(middle) < 0.0 &&
                                span.length() < longest_bridge(middle.y) &&
                                glm::distance(middle, only_at.value_or(middle)) < waterside &&
                                !has_bridge_near(middle, 0.4 * district_);
                       }});
    bridges_.insert(bridges_.end(), built.begin(), built.end());
    return !built.empty();
  }

  /// `line` is about downtown's middle, where it stays straight; farther out it bends.
  void lay(Polyline line, StreetKind kind) {
    for (DVec2& point : line) {
      const double freedom = glm::smoothstep(district_, 4.0 * district_, glm::length(point));
      point = warped(landscape_->centre() + point, 0.36 * district_ * freedom, 2.4 * district_,
                     bend_seed_);
    }
    const StreetLabel street = label(kind);
    lay_street(graph_, line,
               {street, clearance(), [&](const Track& span) { return on_land(span); }});
    lay_bridges(line, street);
  }

  void lay_spoke(double angle, double from, StreetKind kind) {
    const DVec2 outward = heading(bearing_ + angle);
    lay(subdivided(std::array{outward * from, outward * 1.5 * landscape_->side()}, point_spacing),
        kind);
  }

  /// Between a circle and a square. It overlaps itself, so that no span is lost where it starts.
  void lay_ring(double radius, StreetKind kind) {
    const auto points = static_cast<int>(full_turn * radius / point_spacing);
    Polyline line;
    for (int point = 0; point < points * 3 / 2; ++point) {
      const double angle = full_turn * point / points + 0.4;
      line.push_back(heading(bearing_ + angle) * radius * (1.0 - 0.05 * std::cos(4.0 * angle)));
    }
    lay(std::move(line), kind);
  }

  const Landscape* landscape_;
  const Polygons* banks_;
  Random* random_;
  double district_;  ///< Metres; the side of a usual one.
  std::uint64_t bend_seed_;
  double bearing_;  ///< Radians; of downtown's streets.
  StreetGraph graph_;
  std::vector<DVec2> bridges_;
};

}  // namespace

Polygons banks_of(const Landscape& landscape, Random& random) {
  const double half = landscape.side() / 2.0;
  const double sway = std::min(half * 0.02, 70.0);
  const Rect square{DVec2(-half), DVec2(half)};
  Ring limit = subdivided(closed_line(polygon_of(square.grown(-sway - 24.0)).outer), point_spacing);
  limit.pop_back();
  const std::uint64_t seed = random.next();
  for (DVec2& point : limit) {
    point = warped(point, sway, 9.0 * sway + 150.0, seed);
  }
  Polygons wet;
  for (const Polygon& water : landscape.water(square.grown(100.0))) {
    std::ranges::move(offset(water, waterside), std::back_inserter(wet));
  }
  Polygons banks;
  for (const Polygon& land : difference({limit}, wet)) {
    for (const Polygon& core : offset(land, -corner_radius)) {
      if (area(core) > corner_radius * corner_radius) {
        banks.push_back(
            {smoothed(widened(std::array{closed_line(core.outer)}, corner_radius)[0].outer)});
      }
    }
  }
  return banks;
}

StreetGraph lay_main_roads(const Landscape& landscape, const Polygons& banks, Random& random) {
  MainRoads roads(landscape, banks, random);
  roads.lay_axes();
  roads.lay_rings_and_spokes();
  roads.add_bridges();
  roads.divide_large_districts();
  return roads.take();
}

}  // namespace sprawl::city
