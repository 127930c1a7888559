#include "generate/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"

namespace sprawl::city {

double noise(const DVec2& point, std::uint64_t seed) {
  const DVec2 cell = glm::floor(point);
  const DVec2 within = point - cell;
  const DVec2 blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
  const auto corner = [&](int right, int down) {
    const auto column = static_cast<std::uint32_t>(static_cast<int>(cell.x) + right);
    const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell.y) + down);
    return static_cast<double>(hash_pair(seed, row << 32U | column) >> 40U) * 0x1p-23 - 1.0;
  };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                  glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
}

DVec2 warped(const DVec2& point, double metres, double scale, std::uint64_t seed) {
  return point + metres * DVec2(noise(point / scale, seed), noise(point / scale + 0.5, ~seed));
}

DVec2 nearest_on_segment(const DVec2& from, const DVec2& to, const DVec2& point) {
  const DVec2 step = to - from;
  return from + step * std::clamp(glm::dot(point - from, step) / glm::dot(step, step), 0.0, 1.0);
}

Track::Track(Polyline points) : points_(std::move(points)), metres_{0.0} {
  for (std::size_t index = 1; index < points_.size(); ++index) {
    metres_.push_back(metres_.back() + glm::distance(points_[index - 1], points_[index]));
  }
}

std::size_t Track::segment_at(double metres) const {
  return std::upper_bound(metres_.begin() + 1, metres_.end() - 1, metres) - metres_.begin() - 1;
}

DVec2 Track::at(double metres) const {
  const std::size_t index = segment_at(metres);
  return metres >= length() ? points_.back()
                            : points_[index] + direction_at(metres) * (metres - metres_[index]);
}

DVec2 Track::direction_at(double metres) const {
  const std::size_t index = segment_at(metres);
  return (points_[index + 1] - points_[index]) / (metres_[index + 1] - metres_[index]);
}

double Track::nearest(const DVec2& point) const {
  double least = std::numeric_limits<double>::max();
  double metres = 0.0;
  for (std::size_t index = 0; index + 1 < points_.size(); ++index) {
    const DVec2 foot = nearest_on_segment(points_[index], points_[index + 1], point);
    if (const double distance = glm::distance(foot, point); distance < least) {
      least = distance;
      metres = metres_[index] + glm::distance(points_[index], foot);
    }
  }
  return metres;
}

Polyline Track::between(double from, double to, double gap) const {
  Polyline line{at(from)};
  for (std::size_t index = segment_at(from); index < points_.size() && metres_[index] < to - gap;
       ++index) {
    if (metres_[index] > from + gap) {
      line.push_back(points_[index]);
    }
  }
  line.push_back(at(to));
  return line;
}

Polyline Track::resampled(double step) const {
  const int steps = std::max(static_cast<int>(std::lround(length() / step)), 1);
  Polyline line;
  for (int index = 0; index < steps; ++index) {
    line.push_back(at(length() * index / steps));
  }
  line.push_back(points_.back());
  return line;
}

Polyline without_straight_points(const Polyline& line) {
  Polyline kept{line.front()};
  for (std::size_t index = 1; index + 1 < line.size(); ++index) {
    const DVec2 foot = nearest_on_segment(kept.back(), line[index + 1], line[index]);
    if (glm::distance(foot, line[index]) > 0.01) {
      kept.push_back(line[index]);
    }
  }
  kept.push_back(line.back());
  return kept;
}

Frame Frame::around(const Ring& ring) {
  const Ring box = smallest_rectangle({ring});
  if (box.size() < 4) {
    return {ring.front()};
  }
  DVec2 first = box[1] - box[0];
  DVec2 second = box[2] - box[1];
  if (glm::length(first) < glm::length(second)) {
    std::swap(first, second);
  }
  return {(box[0] + box[2]) / 2.0, glm::normalize(first),
          DVec2(glm::length(first), glm::length(second)) / 2.0};
}

Ring Frame::corners() const {
  return {at(-half), at({half.x, -half.y}), at(half), at({-half.x, half.y})};
}

Ring Frame::bevelled(double metres) const {
  return with_corners_cut(corners(), metres);
}

Ring Frame::oval(int sides) const {
  Ring ring;
  for (int side = 0; side < sides; ++side) {
    ring.push_back(at(half * heading(full_turn * side / sides)));
  }
  return ring;
}

bool Frame::overlaps(const Frame& other) const {
  const auto reach = [](const Frame& frame, const DVec2& axis) {
    return frame.half.x * std::abs(glm::dot(frame.along, axis)) +
           frame.half.y * std::abs(cross(frame.along, axis));
  };
  return std::ranges::all_of(std::array{along, right_of(along), other.along, right_of(other.along)},
                             [&](DVec2 axis) {
                               return std::abs(glm::dot(other.centre - centre, axis)) <
                                      reach(*this, axis) + reach(other, axis);
                             });
}

bool Frame::lies_in(const Ring& ring) const {
  for (DVec2 from = ring.back(); const DVec2& to : ring) {
    if (overlaps(
            {(from + to) / 2.0, glm::normalize(to - from), {glm::distance(from, to) / 2, 0}})) {
      return false;
    }
    from = to;
  }
  return contains(ring, centre);
}

std::optional<Frame> frame_inside(const Ring& ring, double margin) {
  constexpr double step = 1.5;  // Metres.
  Frame frame = Frame::around(ring);
  frame.half = DVec2(margin + step);
  if (!frame.lies_in(ring)) {
    return std::nullopt;
  }
  for (bool grew = true; std::exchange(grew, false);) {
    for (const DVec2 side : {DVec2(1, 0), DVec2(-1, 0), DVec2(0, 1), DVec2(0, -1)}) {
      const Frame larger{frame.at(side * step / 2.0), frame.along,
                         frame.half + glm::abs(side) * step / 2.0};
      if (larger.lies_in(ring)) {
        frame = larger;
        grew = true;
      }
    }
  }
  return frame.grown(-margin);
}

Ring clockwise(Ring ring) {
  if (signed_area(ring) < 0.0) {
    std::ranges::reverse(ring);
  }
  return ring;
}

Ring with_corners_cut(const Ring& ring, double radius) {
  constexpr double least_turn = 0.6;  // Radians.
  Ring cut;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const DVec2 corner = ring[index];
    const DVec2 in = corner - ring[(index + ring.size() - 1) % ring.size()];
    const DVec2 out = ring[(index + 1) % ring.size()] - corner;
    const double turn = std::atan2(cross(in, out), glm::dot(in, out));
    if (turn < least_turn) {
      cut.push_back(corner);
      continue;
    }
    const double back = radius * std::tan(turn / 2.0);
    cut.push_back(corner - in * std::min(back / glm::length(in), 0.48));
    cut.push_back(corner + out * std::min(back / glm::length(out), 0.48));
  }
  return cut;
}

}  // namespace sprawl::city
