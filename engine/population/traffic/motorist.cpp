#include "population/traffic/motorist.hpp"

#include <algorithm>

#include "scene/tick.hpp"

namespace sprawl::traffic {
namespace {

float eased(double from, double to, double at) {
  const auto share =
      static_cast<float>(std::clamp((at - from) / std::max(to - from, 0.01), 0.0, 1.0));
  return share * share * (3.0F - 2.0F * share);
}

Vec3 turned_left(const Vec3& direction, float angle) {
  return glm::angleAxis(angle, Vec3(0.0F, 1.0F, 0.0F)) * direction;
}

/// Forwards through 70 degrees, back through 40 and forwards through 70, which ends abreast of the
/// start and 0.63 radii aside. What is left of the way to `end` is spread over it.
Spot in_turnabout(const Turnabout& turn, const Spot& end, std::uint64_t tick) {
  constexpr float radius = 4.2F;  // Metres.
  constexpr std::array<float, 4> angles{0.0F, 7.0F * pi / 18.0F, 11.0F * pi / 18.0F, pi};
  constexpr std::array<double, 4> times{0.0, 0.38, 0.62, 1.0};
  const double time = static_cast<double>(tick - turn.began) / Turnabout::ticks;
  const Vec2 ahead = glm::normalize(from_above(turn.heading));
  const float side = cross(ahead, Vec2(from_above(end.position - turn.from))) < 0.0F ? -1.0F : 1.0F;
  const auto moved_by = [&](double until, float& angle) {
    Vec2 moved{};
    for (std::size_t leg = 0; leg < 3 && times[leg] <= until; ++leg) {
      angle = std::lerp(angles[leg], angles[leg + 1], eased(times[leg], times[leg + 1], until));
      moved += (ahead * (std::sin(angle) - std::sin(angles[leg])) +
                right_of(ahead) * side * (std::cos(angles[leg]) - std::cos(angle))) *
               (leg == 1 ? -radius : radius);
    }
    return DVec3(at_height(moved, glm::dot(moved, ahead) * turn.heading.y));
  };
  float angle = 0.0F;
  const DVec3 rest = end.position - turn.from - moved_by(1.0, angle);
  const DVec3 position = turn.from + moved_by(time, angle) + rest * double{eased(0.0, 1.0, time)};
  Vec3 direction = turned_left(turn.heading, -side * angle);
  direction.y *= std::cos(angle);
  return {position, glm::normalize(glm::mix(direction, end.direction, eased(0.8, 1.0, time)))};
}

}  // namespace

float Detour::aside_at(double odometer) const {
  return std::lerp(from, aside, eased(start, out, odometer)) * (1.0F - eased(back, end, odometer));
}

float Motorist::travelled(std::uint64_t tick) const {
  return speed * static_cast<float>(tick - stepped) * tick_seconds;
}

DVec3 Motorist::lane_point(float ahead) const {
  float metres = along + ahead;
  const Link* link = way.front();
  for (const Link* earlier : behind) {
    if (metres < 0.0F && earlier != nullptr) {
      link = earlier;
      metres += link->length;
    }
  }
  for (std::size_t index = 1; index < way.size() && metres > link->length; ++index) {
    metres -= link->length;
    link = way[index];
  }
  const float beyond = metres - std::clamp(metres, 0.0F, link->length);
  const DVec3 point = link->lane.position_at(metres);
  return beyond == 0.0F ? point : point + DVec3(link->lane.direction_at(metres) * beyond);
}

Spot Motorist::lane_spot(float ahead) const {
  const float to_axle = 0.6F * model->half_length;
  const DVec3 rear = lane_point(ahead - to_axle);
  const DVec3 front = lane_point(ahead + to_axle);
  const Vec3 chord = front - rear;
  return {(rear + front) / 2.0, glm::length(from_above(chord)) > 0.01F
                                    ? glm::normalize(chord)
                                    : way.front()->lane.direction_at(along)};
}

Spot Motorist::spot(std::uint64_t tick) const {
  Spot spot = lane_spot(travelled(tick));
  if (turnabout) {
    return in_turnabout(*turnabout, spot, tick);
  }
  if (const double at = odometer + travelled(tick); at < detour.end) {
    const float aside = detour.aside_at(at);
    const float slope = (detour.aside_at(at + 1.0) - detour.aside_at(at - 1.0)) / 2.0F;
    const float rise =
        detour.aside == 0.0F ? 0.0F : detour.rise * std::min(1.0F, std::abs(aside / detour.aside));
    spot.position += at_height(right_of(from_above(spot.direction)) * aside, rise);
    // It starts as it stood, whatever the slope ahead.
    const float begun = eased(detour.start, detour.start + 1.0, at);
    const float askew = detour.askew * (1.0F - eased(detour.start, detour.out, at));
    spot.direction = turned_left(spot.direction, askew - begun * std::atan(slope));
  }
  return spot;
}

}  // namespace sprawl::traffic
