// Where things were a moment ago, so that a shot is judged against what its shooter saw.
#pragma once

#include <functional>

#include "scene/entity.hpp"
#include "scene/pose.hpp"

namespace sprawl {

/// The most ticks by which a shot looks back. A player with more lag must lead the target.
inline constexpr int longest_hindsight = 24;

/// A resource, on a server.
struct Hindsight {
  /// A root's pose that many ticks before the present one.
  std::function<Pose(Entity root, int ticks)> pose_before;
};

}  // namespace sprawl
