// Makes the map of a city from a seed.
#pragma once

#include <cstdint>

#include "core/jobs.hpp"
#include "map/map.hpp"

namespace sprawl {

struct GenerateSettings {
  double kilometres = 10.24;  ///< The side of the square, about the origin, that the city fills.
  std::uint64_t seed = 1;
  bool empty = false;  ///< Flat, bare land instead.
};

/// The same settings give the same map, whatever the number of threads.
[[nodiscard]] Result<Map> generate_map(const GenerateSettings& settings, Jobs& jobs);

}  // namespace sprawl
