// Keeps an autopilot off what lies ahead, on a client, which has no traffic to advise it.
#pragma once

#include <span>

#include "vehicles/autopilot.hpp"

namespace sprawl {

/// `others` are in world metres, and do not include the car itself.
[[nodiscard]] TrafficAdvice keep_headway(const Course& course, std::span<const DVec3> others);

}  // namespace sprawl
