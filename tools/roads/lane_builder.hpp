// Makes a tile's share of the lane graph. Ids follow from the map alone, so a tile can name its
// neighbours' lanes without their being cooked.
#pragma once

#include "roads/verges.hpp"

namespace sprawl {

[[nodiscard]] LaneTile make_lanes(const Network& network, std::span<const Verge> verges, Tile tile);

}  // namespace sprawl
