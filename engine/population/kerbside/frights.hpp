// What makes the crowd run: dangers, and vehicles that come at it.
#pragma once

#include "population/kerbside/steering.hpp"

namespace sprawl::kerbside {

/// Frightens those within reach of the `Danger` events after `seen`, which it advances.
void heed_dangers(Scene& scene, std::uint64_t& seen, std::span<Pedestrian> people);

/// Frightens those in the path of a fast vehicle that the traffic does not guide.
void heed_vehicles(const Scene& scene, std::span<Pedestrian> people);

}  // namespace sprawl::kerbside
