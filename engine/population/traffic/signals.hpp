// Traffic lights. What one shows follows from the clock alone, so a light holds no state.
#pragma once

#include <cstdint>

#include "population/traffic.hpp"

namespace sprawl::traffic {

/// A junction gives each of its phases green, then amber, then a moment of red for all.
struct Phasing {
  std::uint8_t phases = 0;   ///< In the junction's cycle; none where it has no lights.
  std::uint8_t own = 0;      ///< A bit for each of them in which this has green.
  std::uint16_t offset = 0;  ///< Ticks by which the cycle is ahead of the clock.

  /// Green where there are no lights.
  [[nodiscard]] Aspect aspect(std::uint64_t tick) const;
  /// Likewise for a crossing, whose green ends early enough to get over.
  [[nodiscard]] bool lets_walk(std::uint64_t tick) const;
};

}  // namespace sprawl::traffic
