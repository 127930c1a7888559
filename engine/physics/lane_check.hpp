// Sweeps a car's outline along every lane of a cooked world, to find what would stop a driver.
#pragma once

#include <memory>
#include <vector>

#include "core/jobs.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

/// Lengths are metres.
struct LaneCheckSettings {
  float stride = 1.0F;
  float half_track = 0.8F;  ///< From the middle of the lane to each wheel.
  float half_width = 0.9F;
  float ground_clearance = 0.3F;
  float height = 2.5F;
  float highest_step = 0.1F;  ///< Beyond the lane's own rise, from one stride to the next.
  float steepest = 0.3F;      ///< Rise over run.
};

enum class LaneFault : std::uint8_t { gap, step, steep, obstacle };

/// An unbroken run of faults on one lane, named after the first.
struct BadPlace {
  LaneFault fault = LaneFault::gap;
  Hit met = Hit::terrain;  ///< For an obstacle, what it is.
  DVec3 position{};
  float metres = 0.0F;
  StableId road = 0;
};

struct LaneReport {
  double metres = 0.0;  ///< Of vehicle lanes, those across junctions included.
  double bad_metres = 0.0;
  std::vector<BadPlace> places;  ///< The longest first.
};

[[nodiscard]] Result<LaneReport> check_lanes(const std::shared_ptr<const CookedWorld>& world,
                                             Jobs& jobs, const LaneCheckSettings& settings = {});

}  // namespace sprawl
